//! The arguments of `go`.

use std::time::Duration;

use chess_core::{Color, Position};

use super::error::CommandError;
use crate::{Clock, Limits};

/// The time for a search that was meant to have a limit, but has none that can be used.
const FALLBACK_TIME: Duration = Duration::from_secs(1);

/// A request to search. It becomes [`Limits`] once the position is known.
#[derive(Debug, Default)]
pub(super) struct Go {
    /// The limits that do not depend on the position.
    limits: Limits,
    /// By side.
    remaining: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_left: Option<u32>,
    search_moves: Vec<String>,
    has_unreadable_limit: bool,
    /// Whether the answer must wait for `stop`.
    pub(super) is_infinite: bool,
    /// Whether it must wait for `stop` or `ponderhit`.
    pub(super) is_ponder: bool,
}

impl Go {
    /// A `go` of which nothing could be read.
    pub(super) fn unreadable() -> Self {
        Self { has_unreadable_limit: true, ..Self::default() }
    }

    /// Reads what it can of `words`, and also returns the first bad value.
    pub(super) fn parse(words: &[&str]) -> (Self, Option<CommandError>) {
        let white = Color::White.index();
        let black = Color::Black.index();
        let mut go = Self::default();
        let mut error = None;
        let mut is_listing_moves = false;
        for (index, &word) in words.iter().enumerate() {
            let mut number = || {
                let text = words.get(index + 1).copied().unwrap_or_default();
                let number = parse_number(text);
                if number.is_none() && error.is_none() {
                    error = Some(CommandError::value(word, "a number", text));
                }
                number
            };
            let small = |number: u64| number.try_into().unwrap_or(u8::MAX);
            match word {
                "depth" => go.limits.depth = number().map(small),
                "mate" => go.limits.mate = number().map(small),
                "nodes" => go.limits.nodes = number(),
                "movetime" => go.limits.move_time = number().map(Duration::from_millis),
                "wtime" => go.remaining[white] = number().map(Duration::from_millis),
                "btime" => go.remaining[black] = number().map(Duration::from_millis),
                "winc" => go.increments[white] = Duration::from_millis(number().unwrap_or(0)),
                "binc" => go.increments[black] = Duration::from_millis(number().unwrap_or(0)),
                "movestogo" => {
                    go.moves_left = number().map(small).filter(|&moves| moves > 0).map(u32::from);
                }
                "infinite" => go.is_infinite = true,
                "ponder" => go.is_ponder = true,
                "searchmoves" => is_listing_moves = true,
                _ if is_listing_moves => go.search_moves.push(word.to_owned()),
                _ => {}
            }
        }
        go.has_unreadable_limit = error.is_some();
        (go, error)
    }

    /// The limits for a search of `position`, if each move loses `overhead` on its way to the clock.
    pub(super) fn limits(&self, position: &Position, overhead: Duration) -> Limits {
        let side = position.turn().index();
        let clock = self.remaining[side].map(|remaining| {
            let increment = self.increments[side];
            let moves_to_go = self.moves_left;
            Clock { remaining, increment, moves_to_go }.less_overhead(overhead)
        });
        let only_moves = self.search_moves.iter().filter_map(|text| position.read_move(text).ok());
        let mut limits = Limits { clock, ..self.limits.clone() }.among(only_moves);
        let is_meant_to_end = self.has_unreadable_limit || self.remaining != [None; 2];
        if is_meant_to_end && !self.is_infinite && !limits.has_an_end() {
            limits.move_time = Some(FALLBACK_TIME);
        }
        limits
    }
}

/// GUIs send fractions, and a negative time when a flag has fallen. The cast brings both into range.
fn parse_number(text: &str) -> Option<u64> {
    text.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(arguments: &str, position: &Position) -> Limits {
        let words: Vec<&str> = arguments.split(' ').collect();
        Go::parse(&words).0.limits(position, Duration::ZERO)
    }

    #[test]
    fn the_clock_is_that_of_the_side_to_move() {
        let line = "wtime 1000.5 btime -20 winc 30 binc 40 movestogo 5";
        let start = Position::start();
        let clock = |remaining, increment| Clock {
            remaining: Duration::from_millis(remaining),
            increment: Duration::from_millis(increment),
            moves_to_go: Some(5),
        };
        assert_eq!(limits(line, &start).clock, Some(clock(1_000, 30)));
        let after_e4 = start.after(start.read_move("e4").unwrap());
        assert_eq!(limits(line, &after_e4).clock, Some(clock(0, 40)));
    }

    #[test]
    fn the_overhead_is_charged_to_every_move_to_come() {
        let clock = |line: &str| {
            let (go, _) = Go::parse(&line.split(' ').collect::<Vec<_>>());
            let clock = go.limits(&Position::start(), Duration::from_millis(100)).clock.unwrap();
            (clock.remaining.as_millis(), clock.increment.as_millis())
        };
        assert_eq!(clock("wtime 9000 winc 500"), (8_900, 400));
        assert_eq!(clock("wtime 9000 movestogo 10"), (8_000, 0));
        assert_eq!(clock("wtime 50"), (0, 0));
    }

    #[test]
    fn every_other_limit_is_read() {
        let start = Position::start();
        let line = "searchmoves e2e4 e2e5 depth 999 nodes 99999999999999999999 movetime 7 mate 3";
        let expected = Limits {
            depth: Some(u8::MAX),
            nodes: Some(u64::MAX),
            mate: Some(3),
            only_moves: vec![start.read_move("e4").unwrap()],
            ..Limits::move_time(Duration::from_millis(7))
        };
        assert_eq!(limits(line, &start), expected);
    }

    #[test]
    fn a_search_that_was_meant_to_end_does() {
        let start = Position::start();
        for line in ["depth x", "nodes", "btime 5000", "wtime NaN"] {
            assert_eq!(limits(line, &start), Limits::move_time(FALLBACK_TIME), "{line}");
        }
        assert_eq!(limits("depth nodes 5", &start), Limits::nodes(5));
        assert_eq!(limits("infinite depth x", &start), Limits::default());
    }
}
