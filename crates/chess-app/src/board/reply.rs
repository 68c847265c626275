//! What is said to the user, for the board pane and line mode to show in their own ways.

/// One thing said. Its text is untrusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Something that a screen shows anyway, such as a move.
    Narration(String),
    /// What was asked for, or what a command has done.
    Answer(String),
    /// Something has gone wrong by itself.
    Warning(String),
    /// A warning that is no part of the dialogue, so that line mode prints it to standard error.
    Notice(String),
    /// Why nothing was done.
    Refusal(String),
    /// Labelled paragraphs under a title.
    Listing(&'static str, Vec<(String, String)>),
    /// Commands and their meanings, to which a screen adds its keys.
    Help(Vec<(String, String)>),
}
