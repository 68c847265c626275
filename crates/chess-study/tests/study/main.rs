//! The study crate, as its callers see it.

mod drill;
mod duplicates;
mod explorer;
mod filter;
mod finder;
mod games;
mod identity;
mod other_engines;
mod public_data;
mod puzzle_files;
mod puzzle_solving;
mod repertoire_book;
mod reserve;
mod statistics;
mod stored_review;
