//! A run that was put aside, as the score file spells it.

use cli_support::json;
use serde::{Deserialize, Serialize};
use snake_core::TableId;

/// A run that can be resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PutAsideRun {
    pub(crate) run: u64,
    #[serde(with = "json::as_text")]
    pub(crate) table: TableId,
    pub(crate) score: u32,
    pub(crate) practice: bool,
    /// The text of a replay file, read only when the run is resumed.
    pub(crate) replay: String,
    /// The same, of the ghost that it was racing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ghost: Option<String>,
}
