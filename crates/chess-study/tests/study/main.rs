//! The study crate, as its callers see it.

mod public_data;
