//! Reading one repertoire file, in which a faulty game costs only itself.

use std::path::Path;

use anyhow::{Result, ensure};
use chess_core::Color;
use chess_core::pgn::{GameText, Warning};
use chess_core::tree::GameTree;
use chess_study::repertoire::{Contents, Repertoire};

use crate::input::encoding::EncodingOption;
use crate::input::games::{FaultyInput, Games, describe};

/// The most moves in one file, all of which are held in memory. A larger one is a database.
const MAX_MOVES: usize = 1_000_000;
/// The most text in one file, since comments are held too.
const MAX_BYTES: usize = 64 << 20;

/// What one file holds.
#[derive(Debug, Default)]
pub struct RepertoireFile {
    /// Its chapters, each as far as it can be read, and what is left out.
    pub contents: Contents,
    /// A sentence for each fault, with its place.
    pub faults: Vec<String>,
    /// A sentence that says so, if its last game lacks an end.
    pub cut: Option<String>,
}

/// What one file gives the player of one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// How many chapters it has.
    pub chapters: usize,
    /// In how many positions it has a move for the player.
    pub moves_to_learn: usize,
    /// How many model games are left out.
    pub model_games: usize,
    /// How many exercises are left out.
    pub exercises: usize,
    /// A sentence for each fault, with its place.
    pub faults: Vec<String>,
    /// A sentence that says so, if its last game lacks an end.
    pub cut: Option<String>,
}

impl RepertoireFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let games = Games::open_quietly(path, EncodingOption::default())?;
        let name = games.name.clone();
        Self::of(games, &name)
    }

    /// Reads the `games` of the file `name`.
    pub(super) fn of(games: impl Iterator<Item = Result<GameText>>, name: &str) -> Result<Self> {
        let mut file = Self::default();
        let mut trees = Vec::new();
        let mut moves = 0;
        let mut bytes = 0;
        for game in games {
            let game = match game {
                Ok(game) => game,
                Err(error) => {
                    file.faults.push(format!("{error:#}"));
                    break;
                }
            };
            bytes += game.size();
            ensure!(
                bytes <= MAX_BYTES,
                "{name} has over 64 MiB of games, which is the limit for a repertoire"
            );
            let tree = file.parse(&game, name);
            moves += tree.nodes().count();
            ensure!(
                moves <= MAX_MOVES,
                "{name} has over a million moves, which is the limit for a repertoire"
            );
            // A parsed tree has room for a whole game, and its copy has none to spare.
            trees.push(tree.clone());
        }
        file.contents = Contents::of(trees);
        Ok(file)
    }

    fn parse(&mut self, game: &GameText, name: &str) -> GameTree {
        let (tree, report) = game.parse();
        self.faults.extend(report.faults().map(|fault| describe(name, game, fault, "")));
        if let Some(variant) = &report.skipped_variant {
            let number = game.number();
            self.faults.push(format!("{name}: game {number} is {variant}, and is left out"));
        }
        for warning in &report.warnings {
            match warning.cause {
                Warning::TagsInComment(_) => self.faults.push(describe(name, game, warning, "")),
                Warning::CutOff => self.cut = Some(describe(name, game, warning, "")),
                _ => {}
            }
        }
        tree
    }

    /// Its faults in one sentence, if it has any.
    pub fn problem(&self) -> Option<String> {
        let (first, others) = self.faults.split_first()?;
        Some(match others.len() {
            0 => first.clone(),
            more => format!("{first} (and {more} more)"),
        })
    }

    /// What it gives the player of `side`.
    pub fn summary(self, side: Color) -> Summary {
        let Contents { chapters, model_games, exercises } = self.contents;
        let book = Repertoire::new(side, chapters);
        Summary {
            chapters: book.chapters().len(),
            moves_to_learn: book.questions().count(),
            model_games,
            exercises,
            faults: self.faults,
            cut: self.cut,
        }
    }
}

impl Summary {
    /// Refuses the file `name` if it has nothing for `side`.
    pub(super) fn ensure_has_moves(&self, name: &str, side: Color) -> Result<()> {
        let cause = self.faults.first().map(|fault| format!(": {fault}")).unwrap_or_default();
        ensure!(
            self.moves_to_learn > 0,
            FaultyInput(format!("{name} has no move for {side} to learn{cause}"))
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use chess_core::pgn::Reader;

    use super::*;

    #[test]
    fn a_file_with_few_moves_and_endless_comments_is_refused() {
        let text = format!("1. e4 {{{}}} *", "x".repeat(1 << 20));
        let game = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        let error = RepertoireFile::of(std::iter::repeat(game).map(Ok), "a.pgn").unwrap_err();
        assert!(error.to_string().starts_with("a.pgn has over 64 MiB"), "{error}");
    }
}
