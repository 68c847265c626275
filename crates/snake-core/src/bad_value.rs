//! The error for text that does not spell a valid value.

/// Text that is not what was expected. The message quotes it and says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found:?}")]
pub struct BadValue {
    expected: String,
    found: String,
}

impl BadValue {
    /// Keeps only the start of `found`, which may be a whole line of some other kind of file.
    pub(crate) fn new(expected: impl Into<String>, found: &str) -> Self {
        let found = match found.char_indices().nth(40) {
            Some((end, _)) => format!("{}...", &found[..end]),
            None => found.to_owned(),
        };
        Self { expected: expected.into(), found }
    }

    /// The same error, for a caller that takes one more `spelling`.
    pub fn also_allowing(self, spelling: &str) -> Self {
        Self { expected: format!("{}, or {spelling}", self.expected), ..self }
    }
}
