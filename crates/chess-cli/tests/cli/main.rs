//! Tests that drive the real program, in one binary so that they link once.

mod analyse;
mod check;
#[cfg(unix)]
mod engines;
mod explore;
mod filter;
mod import_sites;
mod library;
mod lichess;
mod output_files;
mod play;
mod profiles;
mod puzzles;
mod queries;
mod reading;
mod repertoire_check;
mod repertoire_drill;
mod repertoire_files;
mod replay;
mod review;
mod review_new;
mod review_page;
mod show;
mod stats;
mod support;
mod uci;
