//! Writing the weights as the engine's Rust source.

use chess_core::engine::evaluation::Term;

use crate::fit::{Weight, first_index, row_width};

const HEADER: &str = "\
//! The weights, as `dev/tuning` fitted them to the engine's own games. That program writes this
//! file; [`Term`] says what each number is for.

use super::Term;

impl Term {
    /// Its weights in centipawns, each for the middlegame and for the endgame.
    #[inline]
    pub const fn weights(self) -> &'static [(i16, i16)] {
        WEIGHTS[self as usize]
    }
}

#[rustfmt::skip]
const WEIGHTS: [&[(i16, i16)]; Term::ALL.len()] = [
";

pub(crate) fn weights_file(weights: &[Weight]) -> String {
    let tables =
        Term::ALL.map(|term| table(term, &weights[first_index(term)..][..term.weights().len()]));
    format!("{HEADER}{}];\n", tables.concat())
}

fn table(term: Term, weights: &[Weight]) -> String {
    let row = |weights: &[Weight]| {
        let rounded = weights.iter().map(|weight| weight.map(|value| value.round() as i16));
        let pairs = rounded.map(|[middlegame, endgame]| format!("({middlegame:4}, {endgame:4})"));
        pairs.collect::<Vec<_>>().join(", ")
    };
    let width = if row_width(term) <= 6 { row_width(term) } else { 5 };
    let body = weights.chunks(width).map(row).collect::<Vec<_>>().join(",\n      ");
    format!("    // {term:?}\n    &[{body}],\n")
}
