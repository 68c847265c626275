//! The study crate, as its callers see it.

mod duplicates;
mod explorer;
mod filter;
mod games;
mod public_data;
