//! A review in words.

use chess_core::pgn::Tags;
use chess_core::{Color, Move, Position};
use chess_study::puzzles::{Kept, OwnMistake};
use chess_study::review::{Judgement, Mark, Performance, RetryResult, winning_chances};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use crate::words::{date, dropped_puzzles, line, mark_counts, numbered, player};

/// `Ann Vale - Bo Reed, 1-0`.
pub fn title(tags: &Tags) -> String {
    format!("{} - {}, {}", player(tags, Color::White), player(tags, Color::Black), tags.result())
}

/// `10. Nc3??`.
pub fn marked_move(judgement: &Judgement) -> String {
    let sign = judgement.mark().map(|mark| mark.nag().to_string()).unwrap_or_default();
    numbered(judgement.position(), judgement.played) + &sign
}

/// `White's chances fall from 50% to 8%`, or the scores where chances hardly move, as near a mate.
pub fn cost(error: &Judgement) -> String {
    let side = error.mover();
    if error.fall() < 5.0 {
        let [before, after] = [error.before, error.after].map(|score| score.for_white(side));
        return format!("the score goes from {before} to {after}");
    }
    let [before, after] = [error.before, error.after].map(winning_chances);
    format!("{side}'s chances fall from {before:.0}% to {after:.0}%")
}

/// `10. Qc3 O-O 11. Nd2`.
pub fn better_line(error: &Judgement) -> String {
    line(error.position(), error.best_line().iter().copied())
}

/// `accuracy 85%, 7 inaccuracies, 1 mistake, 0 blunders`.
pub fn performance(performance: &Performance) -> String {
    format!(
        "accuracy {:.0}%, {}",
        performance.accuracy,
        mark_counts(|mark| performance.count(mark))
    )
}

/// What came of trying `tried` in `position`.
pub fn retry_result(position: &Position, tried: Move, result: &RetryResult) -> String {
    let san = position.san(tried);
    match result {
        RetryResult::Best => format!("Yes: {san} is the best move."),
        RetryResult::Good => format!("Yes: {san} is a good move."),
        RetryResult::Played => format!("{san} is the move of the game."),
        RetryResult::Poor { allows: Some(allows), .. } => format!("No: {san} {allows}."),
        RetryResult::Poor { is_improvement: true, .. } => {
            format!("{san} improves on the game, but there is better.")
        }
        RetryResult::Poor { .. } => format!("No: {san} is not good enough."),
    }
}

/// `mistakes`, each with the name and the date of the game that has these `tags`.
pub fn from_game(mut mistakes: Vec<OwnMistake>, tags: &Tags) -> Vec<OwnMistake> {
    let players = Color::ALL.map(|side| player(tags, side)).join(" - ");
    let game = date(tags).map_or(players.clone(), |date| format!("{players}, {date}"));
    let day = date(tags).and_then(|date| Date::strptime("%Y.%m.%d", date).ok());
    let played_at = day.and_then(|day| Offset::UTC.to_timestamp(day.into()).ok());
    for mistake in &mut mistakes {
        mistake.game.clone_from(&game);
        if let Some(origin) = &mut mistake.origin {
            origin.played_at = played_at.map(Timestamp::as_second);
        }
    }
    mistakes
}

/// Names the blunders among `errors` that gave none of these `puzzles`, if there are any.
pub fn blunders_without_puzzle<'a>(
    errors: impl Iterator<Item = Judgement<'a>>,
    puzzles: &[OwnMistake],
) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let has_puzzle = |error: &Judgement| {
        puzzles
            .iter()
            .any(|own| own.played == error.played && own.puzzle.position() == error.position())
    };
    let blunders = errors.filter(|error| error.mark() == Some(Mark::Blunder) && !has_puzzle(error));
    let names: Vec<String> = blunders.map(|blunder| marked_move(&blunder)).collect();
    let subject = match &names[..] {
        [] => return None,
        [only] => only.clone(),
        _ if names.len() > MOST_NAMED => format!("{} blunders", names.len()),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    };
    Some(format!("{subject} made no puzzle, since a second search left the answer in doubt."))
}

/// What became of the puzzles in a player's mistakes.
pub fn kept(Kept { new, known, dropped }: Kept) -> String {
    let news = match (known, new) {
        (0, 0) => "There is no mistake to keep as a puzzle.".to_owned(),
        (_, 0) => "These mistakes are among your puzzles already.".to_owned(),
        (_, 1) => "1 mistake is kept as a puzzle.".to_owned(),
        _ => format!("{new} mistakes are kept as puzzles."),
    };
    if dropped == 0 { news } else { format!("{news} {}", dropped_puzzles(dropped)) }
}
