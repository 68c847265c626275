//! What must hold of each parser, whatever bytes it is given. Each target panics if it does not.

mod documents;
mod files;
mod filter;
mod paste;
mod pgn;
mod position;
mod puzzles;
mod queries;
mod records;
mod sites;
mod snake;
mod split;
mod typed;
mod uci;

/// Checks one input.
pub type Target = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: [(&str, Target); 14] = [
    ("documents", documents::check),
    ("files", files::check),
    ("filter", filter::check),
    ("paste", paste::check),
    ("pgn", pgn::check),
    ("position", position::check),
    ("puzzles", puzzles::check),
    ("queries", queries::check),
    ("records", records::check),
    ("sites", sites::check),
    ("snake", snake::check),
    ("split", split::check),
    ("typed", typed::check),
    ("uci", uci::check),
];

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// `seeds` holds the fuzzer's starting points, and every input that once made a target fail.
    #[test]
    fn every_target_holds_for_every_seed() {
        for seed in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds")).unwrap() {
            let bytes = fs::read(seed.unwrap().path()).unwrap();
            for (_, target) in TARGETS {
                target(&bytes);
            }
        }
    }
}
