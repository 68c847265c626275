//! What the screen of a review says: about what has happened, and about the position on show.

use chess_core::Color;
use chess_core::tree::GameTree;
use chess_engine::EngineError;
use chess_study::review::{Judgement, RetryResult};

use super::command::Command;
use super::focus::LineKind;
use super::live_review::{LiveReview, Stage};
use super::retry::Retry;
use super::words as review_words;
use crate::board::messages::{Message, Tone};
use crate::board::reply::Reply;
use crate::words;

/// Which way a mistake was looked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Direction {
    Earlier,
    Later,
    /// On through a round of retries, which is not in the game's order.
    Further,
}

/// What has happened in a review.
#[derive(Debug)]
pub(super) enum Event {
    /// There is no mistake in this direction.
    NoError(Direction),
    NothingToRetry,
    SideChosen,
    RetryStarted,
    WhoseMistakes,
    /// This will be done as soon as it can be.
    Postponed(Command),
    Stopped(EngineError),
    NotJudged(EngineError),
}

pub(super) fn describe(
    event: &Event,
    live_review: &LiveReview,
    side: Option<Color>,
) -> Option<Reply> {
    let answer = match event {
        Event::NoError(direction) => {
            let direction = match direction {
                Direction::Earlier => "earlier",
                Direction::Later => "later",
                Direction::Further => "further",
            };
            let whose = side.map(|side| format!(" of {side}'s")).unwrap_or_default();
            let yet = if live_review.is_running() { " yet" } else { "" };
            format!("There is no {direction} mistake{whose}{yet}.")
        }
        Event::NothingToRetry => match (live_review.stage, side) {
            (Stage::Failed, _) => "No mistake was found to retry.".to_owned(),
            (_, Some(side)) => format!("There is nothing to retry: {side} made no mistake."),
            (_, None) => "There is nothing to retry: neither side made a mistake.".to_owned(),
        },
        Event::SideChosen => {
            let whose = side.map_or("both sides'".to_owned(), |side| format!("{side}'s"));
            format!("n, p and r now stop at {whose} mistakes.")
        }
        Event::Postponed(Command::Analyse) => {
            "The analysis board will open when the review ends.".to_owned()
        }
        Event::Postponed(Command::Retry) => {
            "The retry will start with the worst mistake when the review ends.".to_owned()
        }
        Event::Postponed(Command::Train) => {
            "The puzzles will open when the mistakes are kept.".to_owned()
        }
        Event::Postponed(_) => "They will be kept when the review ends, even if you leave.".into(),
        Event::Stopped(error) => {
            return Some(Reply::Warning(format!("The review stopped: {error}.")));
        }
        Event::NotJudged(error) => {
            return Some(Reply::Warning(format!("That move was not judged: {error}.")));
        }
        Event::RetryStarted | Event::WhoseMistakes => return None,
    };
    Some(Reply::Answer(answer))
}

pub(super) fn overview(live_review: &LiveReview, side: Option<Color>) -> Vec<Message> {
    let review = &live_review.review;
    let worst = live_review.errors(side).max_by(|one, other| one.fall().total_cmp(&other.fall()));
    let whose = side.map_or("The".to_owned(), |side| format!("{side}'s"));
    let finding = match (live_review.stage, worst, side) {
        _ if review.plies() == 0 => "There are no moves to review.".to_owned(),
        (Stage::Running(_), ..) => "Reviewing. You can look through the game meanwhile.".to_owned(),
        (Stage::Failed, ..) => "This review is not complete.".to_owned(),
        (_, Some(worst), _) => {
            format!("{whose} costliest move was {}", review_words::marked_move(&worst))
        }
        (_, None, Some(side)) => format!("{side} made no mistake."),
        (_, None, None) => "Neither side made a mistake.".to_owned(),
    };
    let advice = "Press n to be shown each mistake, or r to find the better moves yourself.";
    let advice = worst.map(|_| Message(Tone::Plain, advice.to_owned()));
    [Message(Tone::Important, finding)].into_iter().chain(advice).collect()
}

pub(super) fn about_move(live_review: &LiveReview, last: &Judgement) -> Vec<Message> {
    let played = review_words::marked_move(last);
    let Some(mark) = last.mark() else {
        let verdict = match last.best_san() {
            _ if last.hastened_mate().is_some() => format!("{played} brings the mate nearer."),
            _ if last.is_book() => format!("{played} is a book move."),
            Some(best) if best == last.san() => format!("{played} is the engine's choice too."),
            Some(best) => format!("{played} gives little away. The engine's choice is {best}."),
            None => played,
        };
        let review = &live_review.review;
        let outcome = (last.ply + 1 == review.plies())
            .then(|| words::outcome(review.game(), &live_review.marked.tags));
        let outcome = outcome.flatten().map(|outcome| Message(Tone::Important, outcome));
        return [Message(Tone::Plain, verdict)].into_iter().chain(outcome).collect();
    };
    let reason = last.reason().map(|reason| format!(" {reason}.")).unwrap_or_default();
    let better = last.best().map(|best| words::numbered(last.position(), best));
    let better = better.map(|better| Message(Tone::Important, format!("Better was {better}.")));
    let cost = Message(Tone::Plain, format!("{}: {}.", mark.title(), review_words::cost(last)));
    [Message(Tone::Important, played + &reason)].into_iter().chain(better).chain([cost]).collect()
}

pub(super) fn about_line(kind: LineKind, line: &GameTree, last: &Judgement) -> Vec<Message> {
    let moves = line.main_moves();
    let moves = words::line(line.start(), moves);
    let played = review_words::marked_move(last);
    let (text, score) = match kind {
        LineKind::Refutation => (format!("After {played} comes {moves}"), last.after),
        LineKind::Better | LineKind::Answer if last.mark().is_some() => {
            (format!("Better than {played} is {moves}"), last.before)
        }
        LineKind::Better | LineKind::Answer => {
            (format!("The engine's line is {moves}"), last.before)
        }
    };
    let text = Message(Tone::Important, format!("{text} ({})", score.for_white(last.mover())));
    [text]
        .into_iter()
        .chain(last.explanation().map(|reason| Message(Tone::Plain, reason)))
        .collect()
}

pub(super) fn about_retry(retry: &Retry, error: &Judgement) -> Vec<Message> {
    let position = error.position();
    let task = format!(
        "{} played {} here. Find a better move.",
        error.mover(),
        review_words::marked_move(error)
    );
    match retry {
        Retry::Open(None) => vec![Message(Tone::Important, task)],
        Retry::Open(Some((tried, result))) => vec![
            Message(
                Tone::Warning,
                review_words::retry_result(position, *tried, result) + " Try again.",
            ),
            Message(Tone::Plain, task),
        ],
        Retry::Judging(tried, _) => {
            vec![Message(Tone::Plain, format!("Weighing {}.", position.san(*tried)))]
        }
        Retry::Solved(tried, result) => {
            let mut praise = review_words::retry_result(position, *tried, result);
            if let (RetryResult::Good, Some(best)) = (result, error.best_san()) {
                praise = format!("{praise} The engine's choice is {best}.");
            }
            let reason = error.explanation().map(|reason| Message(Tone::Plain, reason));
            [Message(Tone::Important, praise)].into_iter().chain(reason).collect()
        }
    }
}

/// The latest of this many `hints`: the piece, and then the move.
pub(super) fn hint(hints: usize, error: &Judgement) -> Option<Message> {
    let text = match hints {
        0 => return None,
        1 => format!("Hint: move the piece on {}.", error.best()?.from()),
        _ => format!("Hint: play {}.", error.best_san()?),
    };
    Some(Message(Tone::Important, text))
}
