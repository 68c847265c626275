//! Recording a game, playing it back, and checking what a recording claims.

mod error;
mod kept;
mod limits;
mod lines;
mod playback;
mod record;
mod recording;
mod result;
mod text;
mod turns;

pub use error::ReplayError;
pub use kept::{KeptReplay, NoReplay, ReplayText};
pub use playback::Playback;
pub use record::Replay;
pub use recording::Recording;
pub use result::GameResult;
pub use turns::Turns;
