//! The numbered marks of an annotator.

use std::fmt;

use crate::notation::nag_sign;

/// A Numeric Annotation Glyph. `Display` gives its usual sign, such as `!?`, or else `$N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nag(pub u8);

impl fmt::Display for Nag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match nag_sign(self.0) {
            Some(sign) => formatter.write_str(sign),
            None => write!(formatter, "${}", self.0),
        }
    }
}
