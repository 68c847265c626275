//! The tags that say who played a game, when, and how it ended.

use std::borrow::Cow;

use chess_core::pgn::{GameText, TagPair, Warning};
use chess_core::{Color, GameResult};

use super::Unreadable;
use super::date::{Date, DateTag};

/// A tag that a game may lack.
pub(super) type Field<'a> = Option<TagPair<'a>>;

/// The usual tags of one game, found in one pass and interpreted when asked for.
#[derive(Debug)]
pub struct Header<'a> {
    game: &'a GameText,
    pub(super) players: [Field<'a>; 2],
    pub(super) ratings: [Field<'a>; 2],
    pub(super) date: Field<'a>,
    /// What lichess may give in place of the date.
    utc_date: Field<'a>,
    utc_time: Field<'a>,
    round: Field<'a>,
    result: Field<'a>,
}

impl<'a> Header<'a> {
    /// The header of `game`.
    pub fn of(game: &'a GameText) -> Self {
        let players = [None; 2];
        let ratings = [None; 2];
        let mut header = Self {
            game,
            players,
            ratings,
            date: None,
            utc_date: None,
            utc_time: None,
            round: None,
            result: None,
        };
        for tag in game.tag_pairs() {
            let field = match tag.name {
                "White" => &mut header.players[0],
                "Black" => &mut header.players[1],
                "WhiteElo" => &mut header.ratings[0],
                "BlackElo" => &mut header.ratings[1],
                "Date" => &mut header.date,
                "UTCDate" => &mut header.utc_date,
                "UTCTime" => &mut header.utc_time,
                "Round" => &mut header.round,
                "Result" => &mut header.result,
                _ => continue,
            };
            *field = Some(tag);
        }
        header
    }

    /// The name of the player of `side`; empty if there is no such tag.
    pub fn player(&self, side: Color) -> Cow<'a, str> {
        value(self.players[side.index()])
    }

    /// The rating of the player of `side`. A provisional one, such as `1500?`, counts.
    pub fn rating(&self, side: Color) -> Option<u16> {
        let value = value(self.ratings[side.index()]);
        value.trim().trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
    }

    /// As much as is certain of when the game was played.
    pub fn date(&self) -> Date {
        self.date_tag().certain_part()
    }

    /// What the Date tag says, unless only the `UTCDate` tag is clear.
    pub(super) fn date_tag(&self) -> DateTag {
        let is_clear = |tag| matches!(tag, DateTag::Clear(date) if date.is_known());
        let local = DateTag::read(&self.date_text());
        if is_clear(local) {
            return local;
        }
        let universal = DateTag::read(&value(self.utc_date));
        if is_clear(universal) { universal } else { local }
    }

    pub(super) fn date_text(&self) -> Cow<'a, str> {
        value(self.date.or(self.utc_date))
    }

    pub(super) fn round(&self) -> Cow<'a, str> {
        value(self.round)
    }

    /// When a server's game began.
    pub(super) fn time_text(&self) -> Cow<'a, str> {
        value(self.utc_time)
    }

    /// That time, in seconds after midnight.
    pub fn time(&self) -> Option<u32> {
        let text = self.time_text();
        let mut parts = text.trim().split(':').map(|part| part.parse::<u8>().ok().map(u32::from));
        let hours = parts.next()??;
        let minutes = parts.next()??;
        let seconds = parts.next().flatten().unwrap_or(0);
        Some(3600 * hours + 60 * minutes + seconds)
    }

    pub(super) fn result_text(&self) -> Cow<'a, str> {
        value(self.result)
    }

    pub(super) fn result_tag(&self) -> Option<GameResult> {
        self.result_text().parse().ok()
    }

    /// What the Result tag says or, where that is missing or `*`, what follows the moves.
    ///
    /// # Errors
    ///
    /// If there is no Result tag, and the moves cannot be read to their end.
    pub fn result(&self) -> Result<GameResult, Unreadable> {
        match self.result_tag() {
            Some(GameResult::Unfinished) => {
                Ok(self.result_after_moves().unwrap_or(GameResult::Unfinished))
            }
            Some(result) => Ok(result),
            None => self.result_after_moves(),
        }
    }

    fn result_after_moves(&self) -> Result<GameResult, Unreadable> {
        let mut line = self.game.main_line()?;
        while line.next_move()?.is_some() {}
        Ok(line.result())
    }
}

fn value(field: Field<'_>) -> Cow<'_, str> {
    field.map(|tag| tag.value()).unwrap_or_default()
}

/// Passes on an `answer` that rests on some `fields` of `game`. A no is not to be trusted if one of
/// them is missing, and the game has a tag that is beyond reading.
pub(super) fn confirm(
    answer: bool,
    fields: &[Field<'_>],
    game: &GameText,
) -> Result<bool, Unreadable> {
    if answer || fields.iter().all(Option::is_some) || !game.has_damaged_tag() {
        return Ok(answer);
    }
    let mut damaged = game.check().warnings;
    damaged.retain(|warning| matches!(warning.cause, Warning::DamagedTag(_)));
    let salvaged = game.tag_pairs().filter(|tag| tag.is_damaged).count();
    let unreadable = damaged.into_iter().nth(salvaged);
    unreadable.map_or(Ok(answer), |tag| Err(Unreadable::Tag(Box::new(tag))))
}
