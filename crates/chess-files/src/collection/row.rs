//! What a list needs of each game's tags, in little memory.

use std::collections::HashMap;
use std::sync::Arc;

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult};
use chess_study::filter::{Date, Folded, Header};
use chess_study::identity::Identity;
use chess_study::review::Review;

/// No list is wider, and a tag may be megabytes long.
const MAX_VALUE_CHARS: usize = 200;

const OTHER_TAGS: [&str; 4] = ["Event", "Site", "ECO", "Opening"];

/// The tags of one game.
#[derive(Clone, Debug)]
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
    /// The user's part in it, if it is listed as a game of the library and they had one.
    pub own: Option<OwnSide>,
}

/// The user's part in a game.
#[derive(Clone, Copy, Debug)]
pub struct OwnSide {
    /// Their pieces.
    pub side: Color,
    /// In percent, if the game has a review.
    accuracy: Option<u8>,
}

impl OwnSide {
    pub(super) fn of(game: &GameText, identity: &Identity) -> Option<Self> {
        let tags = game.tags();
        let side = identity.side(&tags)?;
        let accuracy = tags.get(side.pick("WhiteAccuracy", "BlackAccuracy"));
        let accuracy = accuracy.filter(|_| Review::is_in(game, &tags));
        Some(Self { side, accuracy: accuracy.and_then(|percent| percent.parse().ok()) })
    }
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
            own: None,
        }
    }

    /// The user's accuracy in percent, if the game is theirs and has a review.
    pub fn accuracy(&self) -> Option<u8> {
        self.own?.accuracy
    }

    /// The rating of the user's opponent.
    pub fn opponent_rating(&self) -> Option<u16> {
        self.ratings[(!self.own?.side).index()]
    }

    /// The result from the user's side or, if they had none, as PGN writes it.
    pub fn outcome(&self) -> &'static str {
        match (self.result, self.own) {
            (GameResult::Unfinished, _) => "Ongoing",
            (GameResult::Draw, _) => "Drawn",
            (GameResult::Win(winner), Some(own)) if winner == own.side => "Won",
            (_, Some(_)) => "Lost",
            (GameResult::Win(winner), None) => winner.pick("1-0", "0-1"),
            (GameResult::DoubleForfeit, None) => "0-0",
        }
    }

    /// The user's wins come first, then the draws, and then their losses.
    pub(super) fn outcome_rank(&self) -> Option<u8> {
        let rank = self.result_rank()?;
        Some(self.own?.side.pick(rank, 2 - rank))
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
