//! The one way to the network.
//!
//! Every request names the program, and gives up on a site that stays silent. An answer is judged
//! by its status first, since the body of an error may be a proxy's HTML. What is read has a limit.
//!
//! A request that carries a secret follows no redirect, and is encrypted unless it stays on this
//! machine. If the answer repeats the token, the token is taken out.

mod client;
mod network;
mod peer;
mod response;

pub(crate) use client::Client;
pub use network::Network;
pub(crate) use response::{JsonLines, LONGEST_PAUSE, Response};
