//! What was played in the open files, from whatever position is in view.

use chess_core::{Move, Position};
use chess_study::explorer::{Index, Statistics, Visit};

use super::{Collection, Files, GameId, Selection, are_same, derived};
use crate::engine::Waker;

/// The index takes about 400 bytes a game, and is searched from end to end for each position.
const MAX_GAMES: usize = 2_000_000;

/// The explorer of a collection, and which of its moves is selected.
pub struct Explorer {
    collection: Collection,
    files: Files,
    findings: Findings,
    selected: usize,
}

/// What the explorer has to show.
pub enum Findings {
    /// So many percent of the games have been read.
    Indexing(usize),
    /// There are more games than this.
    TooManyGames(usize),
    Ready(Box<Statistics>),
}

impl Explorer {
    /// Nothing is read until it first [follows](Self::follow) a position.
    pub fn new(collection: Collection) -> Self {
        Self { collection, files: Files::new(), findings: Findings::Indexing(0), selected: 0 }
    }

    /// Turns to `position`. While the index is being made, `waker` says when to call again.
    pub fn follow(&mut self, position: &Position, waker: &Waker) {
        let files = self.collection.files();
        if files.iter().map(|file| file.rows.len()).sum::<usize>() > MAX_GAMES {
            self.findings = Findings::TooManyGames(MAX_GAMES);
            return;
        }
        if !are_same(&files, &self.files) {
            derived::start::<Index>(&files, waker);
            self.files = files;
        } else if self.statistics().is_some_and(|known| known.position() == position) {
            return;
        }
        self.selected = 0;
        self.findings = if let Some(percent) = derived::percent_done::<Index>(&self.files) {
            Findings::Indexing(percent)
        } else {
            let mut statistics = Statistics::new(position.clone());
            self.visits(position).for_each(|(_, visit)| statistics.add(visit));
            Findings::Ready(Box::new(statistics))
        };
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The selected move's place among the continuations.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Selects the move at `place`, or else the last.
    pub fn select(&mut self, place: usize) {
        let count = self.statistics().map_or(0, |known| known.continuations().len());
        self.selected = place.min(count.saturating_sub(1));
    }

    pub fn selected_move(&self) -> Option<Move> {
        Some(self.statistics()?.continuations().get(self.selected)?.played)
    }

    /// The games in which the selected move was played or, with no move, those that ended here.
    pub fn selected_games(&self) -> Option<Selection> {
        let (before, played) = (self.statistics()?.position(), self.selected_move());
        let visits = self.visits(before).filter(|(_, visit)| visit.played == played);
        let games: Vec<GameId> = visits.map(|(game, _)| game).collect();
        let position = played.map_or_else(|| before.clone(), |played| before.after(played));
        (!games.is_empty()).then(|| Selection {
            collection: self.collection.clone(),
            games: Some(games),
            position: Some(position.into()),
        })
    }

    fn statistics(&self) -> Option<&Statistics> {
        if let Findings::Ready(statistics) = &self.findings { Some(statistics) } else { None }
    }

    fn visits<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = (GameId, Visit)> {
        (0..).zip(&self.files).flat_map(move |(file, listed)| {
            listed.index.parts().flat_map(move |(first, part)| {
                let id = move |number| GameId { file, index: (first + number) as u32 };
                part.visits(position).map(move |(number, visit)| (id(number), visit))
            })
        })
    }
}
