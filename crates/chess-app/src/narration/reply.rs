//! What a session has to say, for a screen or line mode to show in its own way.

/// One thing said. The text may be anyone's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Something that a screen shows anyway, such as a move.
    Narration(String),
    Answer(String),
    /// Something has gone wrong by itself.
    Warning(String),
    /// Why nothing was done.
    Refusal(String),
    /// Labelled paragraphs under a title.
    Listing(&'static str, Vec<(String, String)>),
}
