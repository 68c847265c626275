//! The words of each feature.

pub mod analysis;
pub mod play;
pub mod puzzle;
mod reply;
pub mod review;
pub mod typed;

pub use self::reply::Reply;
