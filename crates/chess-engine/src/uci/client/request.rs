//! The commands that start a search, and how long its answer may take.

use std::time::Duration;

use chess_core::{CastlingNotation, Game, Move, MoveKind, Position};

use crate::Limits;

/// Some engines read a line into 8 KiB. This many plies fit, and are far more than repetition needs.
const MAX_PLIES: usize = 1_000;
/// A depth that every engine takes, and that is reached only where there is nothing left to find.
const FAR_DEPTH: u8 = 100;
/// An engine's own timing gets this much slack before it is told to stop.
const SLACK: Duration = Duration::from_millis(100);

/// A game as an engine is told of it.
pub(super) struct History<'a> {
    start: &'a Position,
    moves: &'a [Move],
}

impl<'a> History<'a> {
    /// Few engines read a pass, so the history starts after the last one.
    pub(super) fn of(game: &'a Game) -> Self {
        let moves = game.moves();
        let last_pass = moves.iter().rposition(|played| played.kind() == MoveKind::Pass);
        let first = last_pass.map_or(0, |at| at + 1).max(moves.len().saturating_sub(MAX_PLIES));
        let start = game.earlier_positions().get(first).unwrap_or(game.position());
        Self { start, moves: &moves[first..] }
    }

    pub(super) fn is_chess960(&self) -> bool {
        self.start.has_chess960_castling()
    }

    /// The `position` command.
    pub(super) fn command(&self, castling: CastlingNotation) -> String {
        let start = if *self.start == Position::start() {
            "startpos".to_owned()
        } else {
            format!("fen {}", self.start)
        };
        format!("position {start}{}", list("moves", self.moves, castling))
    }
}

/// The `go` command.
pub(super) fn go(position: &Position, limits: &Limits, castling: CastlingNotation) -> String {
    let remaining = limits.clock.map(|clock| clock.remaining.as_millis());
    let increment = limits.clock.map(|clock| clock.increment.as_millis());
    // To many engines a limit of 0 means none.
    let at_least_one = |value: Option<u128>| value.map(|value| value.max(1));
    // Given both, some engines ignore the clock, so then it is we who enforce the move time.
    let move_time = limits.move_time.filter(|_| limits.clock.is_none());
    // An engine that knows neither `nodes` nor `mate` would take them for an empty clock, and
    // answer at once. With a depth as well it searches on, and we stop it.
    let needs_depth = !limits.is_timed() && (limits.nodes.is_some() || limits.mate.is_some());
    let depth = limits.depth.or(needs_depth.then_some(FAR_DEPTH));
    let arguments = [
        ("wtime", at_least_one(remaining)),
        ("btime", at_least_one(remaining)),
        ("winc", increment),
        ("binc", increment),
        ("movestogo", limits.clock.and_then(|clock| clock.moves_to_go).map(u128::from)),
        ("movetime", at_least_one(move_time.map(|time| time.as_millis()))),
        ("depth", at_least_one(depth.map(u128::from))),
        ("nodes", at_least_one(limits.nodes.map(u128::from))),
        ("mate", at_least_one(limits.mate.map(u128::from))),
    ];
    let arguments: Vec<String> = arguments
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name} {}", value?)))
        .collect();
    let arguments = if arguments.is_empty() { "infinite".to_owned() } else { arguments.join(" ") };
    let only_moves: Vec<Move> =
        limits.only_moves.iter().copied().filter(|&only| position.is_legal(only)).collect();
    format!("go {arguments}{}", list("searchmoves", &only_moves, castling))
}

/// The time after which an engine that is still searching is told to stop.
pub(super) fn time_allowed(limits: &Limits, timeout: Duration) -> Duration {
    // Even a slow engine visits a node in a millisecond.
    let for_nodes = |nodes| Duration::from_millis(nodes) + timeout;
    let times = [
        limits.move_time.map(|time| time.saturating_add(SLACK)),
        limits.clock.map(|clock| clock.remaining),
        limits.nodes.map(for_nodes),
    ];
    times.into_iter().flatten().min().unwrap_or(Duration::MAX)
}

/// A space, a `keyword` and the `moves`, or nothing if there are none.
fn list(keyword: &str, moves: &[Move], castling: CastlingNotation) -> String {
    if moves.is_empty() {
        return String::new();
    }
    let texts: Vec<String> = moves.iter().map(|listed| listed.coordinates(castling)).collect();
    format!(" {keyword} {}", texts.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clock;

    #[test]
    fn go_has_only_limits_that_engines_agree_on() {
        let go = |limits| go(&Position::start(), &limits, CastlingNotation::Standard);
        assert_eq!(go(Limits::default()), "go infinite");
        assert_eq!(go(Limits::nodes(0)), "go depth 100 nodes 1");
        let clock = Clock { remaining: Duration::from_secs(9), ..Clock::default() };
        assert_eq!(go(Limits::for_play(Some(clock))), "go wtime 9000 btime 9000 winc 0 binc 0");
    }
}
