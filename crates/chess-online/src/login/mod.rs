//! Logging in to lichess, and out again.
//!
//! A token comes from a [`Browser`] or from the user's own hands. It is kept in the data folder with
//! the address that issued it, and is sent to no other. `LICHESS_TOKEN` takes its place.

mod browser;
mod redirect;
mod session;
mod token_file;

pub use browser::Browser;
pub use redirect::Query;
pub use session::{
    LoggedIn, Logout, NotRevoked, SECURITY_PAGE, TOKEN_VARIABLE, client, is_remote,
    is_token_in_environment, log_out, token_page, with_token,
};
