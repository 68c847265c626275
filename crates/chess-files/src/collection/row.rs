//! What a list needs of each game's tags, in little memory.

use std::collections::HashMap;
use std::sync::Arc;

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult};
use chess_study::filter::{Date, Folded, Header};

/// No list is wider, and a tag may be megabytes long.
const MAX_VALUE_CHARS: usize = 200;

const OTHER_TAGS: [&str; 4] = ["Event", "Site", "ECO", "Opening"];

/// The tags of one game.
#[derive(Debug)]
pub struct Row {
    /// The names, by side.
    pub players: [Arc<TagValue>; 2],
    /// The ratings, by side.
    pub ratings: [Option<u16>; 2],
    /// How it ended, if it has.
    pub result: GameResult,
    /// As much of the date as is known.
    pub date: Date,
    /// The name of the event.
    pub event: Arc<TagValue>,
    /// Site, ECO and Opening, which are searched but not shown.
    pub(super) unseen: [Arc<TagValue>; 3],
}

/// A tag's value, which all the games that have it share. It is empty if unknown.
#[derive(Debug)]
pub struct TagValue {
    /// The value, cut to what a list can show.
    pub text: Arc<str>,
    pub(super) folded: Folded,
}

/// The values of the rows made so far.
#[derive(Default)]
pub(super) struct TagValues(HashMap<Arc<str>, Arc<TagValue>>);

impl TagValues {
    fn get(&mut self, value: &str) -> Arc<TagValue> {
        let mut value = match value.trim() {
            "?" | "-" => "",
            known => known,
        };
        if value.len() > MAX_VALUE_CHARS
            && let Some((end, _)) = value.char_indices().nth(MAX_VALUE_CHARS)
        {
            value = &value[..end];
        }
        if let Some(known) = self.0.get(value) {
            return Arc::clone(known);
        }
        let shared = Arc::new(TagValue { text: value.into(), folded: Folded::new(value) });
        self.0.insert(Arc::clone(&shared.text), Arc::clone(&shared));
        shared
    }
}

impl Row {
    pub(super) fn new(game: &GameText, values: &mut TagValues) -> Self {
        let header = Header::of(game);
        let mut others = [None; OTHER_TAGS.len()];
        for tag in game.tag_pairs() {
            if let Some(place) = OTHER_TAGS.iter().position(|&name| name == tag.name) {
                others[place] = Some(tag);
            }
        }
        let [event, unseen @ ..] =
            others.map(|tag| values.get(&tag.map(|tag| tag.value()).unwrap_or_default()));
        Self {
            players: Color::ALL.map(|side| values.get(&header.player(side))),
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
