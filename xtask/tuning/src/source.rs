//! Writing the weights as the engine's Rust source.

use chess_engine::evaluation::Term;

use crate::model::{Weight, first_index};

const HEADER: &str = "\
//! The weights, as `xtask/tuning` fitted them. That program writes this file; [`Term`] says what each
//! weight is for, and [`weight`](super::weight) what its columns are.

use super::Term;
use super::weight::Weight;

impl Term {
    /// Its weights, in the order that its description gives.
    #[inline]
    pub const fn weights(self) -> &'static [Weight] {
        WEIGHTS[self as usize]
    }
}

#[rustfmt::skip]
const WEIGHTS: [&[Weight]; Term::ALL.len()] = [
";

pub(crate) fn weights_file(weights: &[Weight]) -> String {
    let tables =
        Term::ALL.map(|term| table(term, &weights[first_index(term)..][..term.weights().len()]));
    format!("{HEADER}{}];\n", tables.concat())
}

fn table(term: Term, weights: &[Weight]) -> String {
    let row = |weight: &Weight| {
        format!("[{}]", weight.map(|value| format!("{:4}", value.round() as i16)).join(","))
    };
    let body = weights.iter().map(row).collect::<Vec<_>>().join(",\n      ");
    format!("    // {term:?}\n    &[{body}],\n")
}
