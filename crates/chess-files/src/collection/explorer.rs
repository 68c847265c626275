//! What was played in the open files, from whatever position is in view.

use chess_core::{Move, Position};
use chess_study::explorer::{Statistics, Visit};

use super::background::INDEX;
use super::derived::Waker;
use super::files::{Collection, GameId, Selection};
use super::listed_file::{Files, are_same, count_games, is_head};

/// The index takes about 400 bytes a game, and is searched from end to end for each position.
const MAX_GAMES: usize = 2_000_000;

/// The opening explorer of a collection.
#[derive(Debug)]
pub struct Explorer {
    collection: Collection,
    files: Files,
    findings: Findings,
}

/// What the explorer has to show.
#[derive(Debug)]
pub enum Findings {
    /// So many percent of the games have been read.
    Indexing(usize),
    /// There are more games than this.
    TooManyGames(usize),
    /// What was played from the position.
    Ready(Box<Statistics>),
}

impl Explorer {
    /// Nothing is read until it first [follows](Self::follow) a position.
    pub fn new(collection: Collection) -> Self {
        Self { collection, files: Files::new(), findings: Findings::Indexing(0) }
    }

    /// Turns to `position`, and says whether the findings are new. While the index is being made,
    /// `waker` says when to call again.
    pub fn follow(&mut self, position: &Position, waker: &Waker) -> bool {
        let files = self.collection.files();
        if is_head(&files) {
            self.collection.start_listing_the_rest(waker);
            return false;
        }
        if count_games(&files) > MAX_GAMES {
            self.findings = Findings::TooManyGames(MAX_GAMES);
            return true;
        }
        if !are_same(&files, &self.files) {
            INDEX.start(&files, waker);
            self.files = files;
        } else if self.statistics().is_some_and(|known| known.position() == position) {
            return false;
        }
        self.findings = match INDEX.percent_done(&self.files) {
            Some(percent) => Findings::Indexing(percent),
            None => Findings::Ready(Box::new(self.count_visits(position))),
        };
        true
    }

    /// What there is to show for the position last followed.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// How many different moves were played from there.
    pub fn move_count(&self) -> usize {
        self.statistics().map_or(0, |known| known.continuations().len())
    }

    /// The move in this row of the findings, from 0.
    pub fn move_at(&self, row: usize) -> Option<Move> {
        Some(self.statistics()?.continuations().get(row)?.played)
    }

    /// The games that went on with `played` or, with no move, those that ended there.
    pub fn games_with(&self, played: Option<Move>) -> Option<Selection> {
        let before = self.statistics()?.position();
        let visits = self.visits(before).filter(|(_, visit)| visit.played == played);
        let games: Vec<GameId> = visits.map(|(game, _)| game).collect();
        if games.is_empty() {
            return None;
        }
        let position = played.map_or_else(|| before.clone(), |played| before.after(played));
        Some(Selection {
            collection: self.collection.clone(),
            games: Some(games),
            position: Some(position.into()),
        })
    }

    fn statistics(&self) -> Option<&Statistics> {
        match &self.findings {
            Findings::Ready(statistics) => Some(statistics),
            _ => None,
        }
    }

    fn count_visits(&self, position: &Position) -> Statistics {
        let mut statistics = Statistics::new(position.clone());
        for (_, visit) in self.visits(position) {
            statistics.add(visit);
        }
        statistics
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
