//! Games played by a real search, though a tiny one. Their positions are like those of real games.

use chess_core::{Game, Move, Position};
use chess_engine::{Engine, Limits, Score, Unwatched};
use rand::RngExt;

use super::explorer::{Explorer, MAX_HALFMOVE_CLOCK};
use super::quiet::is_quiet;
use super::start::random_start;

/// The size of the search for a move: two or three plies, and more in an ending.
const NODES: u64 = 128;
/// In this many first plies, one move in three is random, so that no two games are alike.
const OPENING_PLIES: usize = 8;
/// The number of detours from each position of a game, and the most positions that each gives.
const DETOURS: usize = 4;
const DETOUR_POSITIONS: u32 = 3;
/// So small a search blunders often. When a side gains a lead of this many centipawns, the last
/// moves are taken back, up to so many times a game, so that close games reach their endings.
const CLEAR_LEAD: i32 = 140;
const TAKEN_BACK_PLIES: usize = 3;
const MAX_TAKE_BACKS: u32 = 16;

/// An endless supply of such games.
pub(crate) struct SearchedGames {
    explorer: Explorer,
    engine: Engine,
}

impl SearchedGames {
    pub(crate) fn new(seed: u64) -> Self {
        Self { explorer: Explorer::new(seed), engine: Engine::with_hash(seed, 1) }
    }

    /// Plays a game, and shows `visit` the quiet positions in it and a few moves away from it.
    pub(crate) fn play(&mut self, mut visit: impl FnMut(&Position)) {
        let mut game = Game::new(random_start(&mut self.explorer.random));
        let mut take_backs = self.explorer.random.random_range(0..=MAX_TAKE_BACKS);
        while game.position().halfmove_clock() < MAX_HALFMOVE_CLOCK
            && game.ending_or_claim().is_none()
        {
            // The first positions are the same in many games.
            if game.moves().len() >= OPENING_PLIES {
                self.explore(game.position(), &mut visit);
            }
            let Some((best, lead)) = self.search(&game) else { return };
            if lead.abs() > CLEAR_LEAD && take_backs > 0 {
                take_backs -= 1;
                for _ in 0..TAKEN_BACK_PLIES {
                    game.undo();
                }
                continue;
            }
            if self.explorer.ends_game(game.position(), lead) {
                return;
            }
            let chosen = self.random_deviation(&game).unwrap_or(best);
            game.play(chosen).expect("the move is legal");
        }
    }

    fn explore(&mut self, position: &Position, visit: &mut impl FnMut(&Position)) {
        self.explorer.offer(position, visit);
        // Every game has an opening, and those are much alike.
        let detours = if position.occupied().len() > 28 { DETOURS / 2 } else { DETOURS };
        for _ in 0..detours {
            self.explorer.detour(position, DETOUR_POSITIONS, visit);
        }
    }

    /// The best move, and the lead of the side that makes it. `None` once a mate is in sight.
    fn search(&mut self, game: &Game) -> Option<(Move, i32)> {
        let analysis = self.engine.analyse(game, &Limits::nodes(NODES), &mut Unwatched)?;
        match analysis.score() {
            Score::Centipawns(lead) => Some((analysis.best_move(), lead)),
            Score::Mate(_) => None,
        }
    }

    /// Now and then, and often in the opening, a random move to play in place of the best.
    fn random_deviation(&mut self, game: &Game) -> Option<Move> {
        let one_in = if game.moves().len() < OPENING_PLIES { 3 } else { 32 };
        if self.explorer.random.random_ratio(1, one_in) && is_quiet(game.position()) {
            self.explorer.random_move(game.position())
        } else {
            None
        }
    }
}
