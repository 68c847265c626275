//! The catalogue itself, which the `esca` crate carries. Nothing else here knows of that crate.

use std::cell::RefCell;
use std::fmt::Write;
use std::sync::Once;

use chess_core::Position;

use super::Opening;

/// No catalogued position has fewer pieces.
const MIN_PIECES: u32 = 22;

/// How many answers a thread remembers.
const SLOTS: usize = 1 << 15;

static LOADED: Once = Once::new();

thread_local! {
    static ANSWERS: RefCell<Answers> = RefCell::default();
}

/// Builds the catalogue, or waits for the thread that is building it.
pub fn load() {
    LOADED.call_once(|| _ = esca::openings::count());
}

/// Whether a question would be answered without waiting.
pub fn is_loaded() -> bool {
    LOADED.is_completed()
}

/// The opening that has exactly this position, if there is one.
pub fn at(position: &Position) -> Option<Opening> {
    if position.occupied().len() < MIN_PIECES {
        return None;
    }
    ANSWERS.with_borrow_mut(|answers| answers.get(position))
}

/// Recent answers by position key. The catalogue is asked by FEN, which is slow beside replaying
/// a move, and games share their first positions.
struct Answers {
    slots: Vec<(u64, Option<Opening>)>,
    fen: String,
}

impl Default for Answers {
    fn default() -> Self {
        load();
        Self { slots: vec![(0, None); SLOTS], fen: String::new() }
    }
}

impl Answers {
    fn get(&mut self, position: &Position) -> Option<Opening> {
        let slot = &mut self.slots[position.key() as usize % SLOTS];
        if slot.0 != position.key() {
            self.fen.clear();
            write!(self.fen, "{position}").expect("a string takes any text");
            let found = esca::Position::from_fen(&self.fen).ok();
            let found = found.as_ref().and_then(esca::openings::lookup);
            *slot = (position.key(), found.map(|it| Opening { eco: it.eco, name: it.name }));
        }
        slot.1
    }
}
