//! Making the moves due that the user forgot in newly imported games.

use std::collections::HashSet;
use std::mem;
use std::path::PathBuf;

use chess_core::pgn::Reader;
use chess_core::{Color, Position};
use chess_study::repertoire::Departure;
use cli_support::text::printable;

use crate::clock;
use crate::repertoires::{Repertoires, progress};

/// The lapses of an import that have made a move due.
#[derive(Clone, Debug, Default)]
pub struct Lapses {
    /// How many new games had one.
    pub games: usize,
    /// What could not be read or saved; safe to print.
    pub warnings: Vec<String>,
    positions: HashSet<u64>,
}

impl Lapses {
    /// How many different moves are due.
    pub fn moves(&self) -> usize {
        self.positions.len()
    }
}

/// Holds new games against the repertoires, which it reads when the first comes.
#[derive(Debug)]
pub(super) struct LapseFinder {
    data_folder: PathBuf,
    repertoires: Option<Repertoires>,
    found: Lapses,
}

impl LapseFinder {
    pub(super) fn new(data_folder: PathBuf) -> Self {
        Self { data_folder, repertoires: None, found: Lapses::default() }
    }

    /// Makes due what the user forgot in these `games`, each of which is its PGN and the user's
    /// side. A failure is only a warning, so that the games are still added.
    pub(super) fn add<'a>(&mut self, games: impl Iterator<Item = (&'a str, Color)>) {
        let found = &mut self.found;
        let repertoires = &*self.repertoires.get_or_insert_with(|| {
            let repertoires = Repertoires::load(&self.data_folder);
            found.warnings.extend_from_slice(&repertoires.problems);
            repertoires
        });
        let forgotten = |(text, side): (&str, Color)| {
            let repertoire = repertoires.of(side);
            if repertoire.is_empty() {
                return None;
            }
            let game = Reader::new(text.as_bytes()).next()?.ok()?;
            let departure = Departure::of_line(repertoire, game.main_line().ok()?).ok()??;
            // Where there is only a warning, there is no move to learn.
            (departure.is_lapse() && !departure.expected.is_empty()).then_some(departure.position)
        };
        let positions: Vec<_> = games.filter_map(forgotten).collect();
        if positions.is_empty() {
            return;
        }
        match progress::lapse(&self.data_folder, &positions, clock::now()) {
            Ok(damage) => {
                found.warnings.extend(damage.iter().map(|it| printable(it).into_owned()));
                found.games += positions.len();
                found.positions.extend(positions.iter().map(Position::key));
            }
            Err(error) => {
                let warning = format!("The moves that you forgot were not made due: {error:#}");
                found.warnings.push(printable(&warning).into_owned());
            }
        }
    }

    pub(super) fn take(&mut self) -> Lapses {
        mem::take(&mut self.found)
    }
}
