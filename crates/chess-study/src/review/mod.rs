//! Game review: which moves were errors, and why.

mod chances;

pub use self::chances::winning_chances;
