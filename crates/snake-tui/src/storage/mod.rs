//! The files in the data folder, and level and replay files anywhere.

pub(crate) mod files;
mod matches;
mod preferences;
mod progress;
mod put_aside_run;
mod score_change;
mod score_file;
mod stored_day;
mod stored_entry;

pub(crate) use cli_support::Store;
pub(crate) use matches::{Matches, entry_rounds};
pub use preferences::Preferences;
pub(crate) use preferences::{Choice, Shade, SizeChoice};
pub use progress::CampaignProgress;
pub(crate) use progress::Clearance;
pub(crate) use put_aside_run::PutAsideRun;
pub(crate) use score_change::ScoreChange;
pub use score_file::ScoreFile;
