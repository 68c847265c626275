//! An opening's code and name.

use std::fmt;

use chess_core::pgn::Tags;

/// A named opening. It prints as `C60 Ruy Lopez`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, from `A00` to `E99`.
    pub eco: &'static str,
    /// Its name, as `Family: Variation, Subvariation`.
    pub name: &'static str,
}

impl Opening {
    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split_once(':').map_or(self.name, |(family, _)| family)
    }

    /// Sets the `ECO` and `Opening` tags.
    pub fn write_to(self, tags: &mut Tags) {
        tags.set("ECO", self.eco);
        tags.set("Opening", self.name);
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.eco, self.name)
    }
}
