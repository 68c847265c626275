//! What a list needs of each game's tags, in little memory.

use std::collections::HashMap;
use std::sync::Arc;

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult};
use chess_study::filter::{Date, Header, fold};

/// No list is wider, and a tag may be megabytes long.
const MAX_PHRASE_CHARS: usize = 200;

const OTHER_TAGS: [&str; 4] = ["Event", "Site", "ECO", "Opening"];

/// The tags of one game.
#[derive(Debug)]
pub struct Row {
    pub players: [Arc<Phrase>; 2],
    pub ratings: [Option<u16>; 2],
    pub result: GameResult,
    pub date: Date,
    pub event: Arc<Phrase>,
    /// Site, ECO and Opening, which are searched but not shown.
    pub(super) unseen: [Arc<Phrase>; 3],
}

/// A tag's value, which all the games that have it share. It is empty if unknown.
#[derive(Debug)]
pub struct Phrase {
    pub text: Arc<str>,
    pub(super) folded: Box<str>,
}

/// The phrases of the rows made so far.
#[derive(Default)]
pub(super) struct Phrases(HashMap<Arc<str>, Arc<Phrase>>);

impl Phrases {
    fn get(&mut self, value: &str) -> Arc<Phrase> {
        let value = Some(value.trim()).filter(|value| !matches!(*value, "?" | "-")).unwrap_or("");
        let cut =
            (value.len() > MAX_PHRASE_CHARS).then(|| value.char_indices().nth(MAX_PHRASE_CHARS));
        let value = cut.flatten().map_or(value, |(at, _)| &value[..at]);
        if let Some(known) = self.0.get(value) {
            return Arc::clone(known);
        }
        let phrase = Arc::new(Phrase { text: value.into(), folded: fold(value).into() });
        self.0.insert(Arc::clone(&phrase.text), Arc::clone(&phrase));
        phrase
    }
}

impl Row {
    pub(super) fn new(game: &GameText, phrases: &mut Phrases) -> Self {
        let header = Header::of(game);
        let mut others = [None; OTHER_TAGS.len()];
        for tag in game.tag_pairs() {
            if let Some(place) = OTHER_TAGS.iter().position(|&name| name == tag.name) {
                others[place] = Some(tag);
            }
        }
        let [event, unseen @ ..] =
            others.map(|tag| phrases.get(&tag.map(|tag| tag.value()).unwrap_or_default()));
        Self {
            players: Color::ALL.map(|side| phrases.get(&header.player(side))),
            ratings: Color::ALL.map(|side| header.rating(side)),
            result: header.result().unwrap_or(GameResult::Unfinished),
            date: header.date(),
            event,
            unseen,
        }
    }

    /// The mean of the ratings that are given.
    pub(super) fn mean_rating(&self) -> Option<u16> {
        self.ratings.into_iter().flatten().reduce(u16::midpoint)
    }

    /// White's wins come first, then the draws, and then Black's.
    pub(super) fn result_rank(&self) -> Option<u8> {
        match self.result {
            GameResult::Win(winner) => Some(winner.pick(0, 2)),
            GameResult::Draw => Some(1),
            GameResult::Unfinished | GameResult::DoubleForfeit => None,
        }
    }
}
