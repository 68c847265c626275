//! A game's date, round, result and ratings in eight bytes.

use chess_core::{Color, GameResult};

use crate::filter::Header;
use crate::filter::date::{Date, DateTag};

/// What a game knows besides its players and moves. Whatever is unknown is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Details {
    date: Date,
    round: u16,
    /// The 2 of round `5.2`.
    subround: u8,
    /// A bit for each result that the game claims, and for each side that has a rating. Sources
    /// differ on ratings, so their values are not compared.
    facts: u8,
}

impl Details {
    /// The details of the game with this `header`, whose moves end in `result`. What does not
    /// fit them is given to `keep_as_text`: a time of day, or an odd date, round or result.
    pub(super) fn of(
        header: &Header<'_>,
        result: GameResult,
        mut keep_as_text: impl FnMut(&str),
    ) -> Self {
        let date = header.date_tag();
        if !matches!(date, DateTag::Clear(_)) {
            keep_as_text(&header.date_text());
        }
        // Two people on a server may play the same short game twice in a day.
        let time = header.time_text();
        if is_known(&time) {
            keep_as_text(&time);
        }
        let result_tag = header.result_tag();
        if result_tag.is_none() && is_known(&header.result_text()) {
            keep_as_text(&header.result_text());
        }
        let round_text = header.round();
        let (round, subround) = read_round(&round_text).unwrap_or_else(|| {
            keep_as_text(&round_text);
            (0, 0)
        });
        let rating_bit = |side: Color| u8::from(header.rating(side).is_some()) << side.index();
        let ratings = rating_bit(Color::White) | rating_bit(Color::Black);
        let results = result_bit(result) | result_tag.map_or(0, result_bit);
        Self { date: date.certain_part(), round, subround, facts: ratings | results }
    }

    /// Whether these say all that the `later` ones do.
    pub(super) fn covers(self, later: Self) -> bool {
        self.date.implies(later.date)
            && (later.round == 0 || later.round == self.round)
            && (later.subround == 0 || later.subround == self.subround)
            && later.facts & !self.facts == 0
    }

    /// Whether nothing that both know differs.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        let agree = |one: u16, other: u16| one == 0 || other == 0 || one == other;
        let results = |details: Self| u16::from(details.facts >> Color::ALL.len());
        (self.date.implies(other.date) || other.date.implies(self.date))
            && agree(self.round, other.round)
            && agree(self.subround.into(), other.subround.into())
            && agree(results(self), results(other))
    }
}

pub(super) fn is_known(value: &str) -> bool {
    value.contains(char::is_alphanumeric)
}

/// Reads `5`, `5.2`, or a round that is unknown.
fn read_round(text: &str) -> Option<(u16, u8)> {
    let text = text.trim().trim_end_matches(['?', '.', '-']);
    match text.split_once('.') {
        Some((round, subround)) => Some((round.parse().ok()?, subround.parse().ok()?)),
        None if text.is_empty() => Some((0, 0)),
        None => Some((text.parse().ok()?, 0)),
    }
}

fn result_bit(result: GameResult) -> u8 {
    match result {
        GameResult::Unfinished => 0,
        GameResult::Win(Color::White) => 1 << 2,
        GameResult::Win(Color::Black) => 1 << 3,
        GameResult::Draw => 1 << 4,
        GameResult::DoubleForfeit => 1 << 5,
    }
}
