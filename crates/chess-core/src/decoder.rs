//! How a reader gets text from bytes that are not UTF-8.

use std::borrow::Cow;
use std::fmt;

/// A function that gives the text of bytes that are not UTF-8. This crate knows no other encoding,
/// so by default each such byte becomes U+FFFD.
pub struct Decoder(Box<Decode>);

type Decode = dyn Fn(&[u8]) -> Cow<'_, str> + Send;

impl Decoder {
    /// Wraps `decode`.
    pub fn new(decode: impl Fn(&[u8]) -> Cow<'_, str> + Send + 'static) -> Self {
        Self(Box::new(decode))
    }

    /// `bytes` as text.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        str::from_utf8(bytes).map_or_else(|_| (self.0)(bytes), Cow::Borrowed)
    }
}

impl Default for Decoder {
    fn default() -> Self {
        Self::new(String::from_utf8_lossy)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Decoder").finish_non_exhaustive()
    }
}
