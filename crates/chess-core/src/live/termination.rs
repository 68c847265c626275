//! An ending in a game's tags. PGN gives a result, and hardly a reason.

use crate::pgn::Tags;
use crate::tree::GameTree;
use crate::{Color, Ending, GameResult};

const TERMINATION: &str = "Termination";

/// Who resigned, where the result is a draw all the same.
const RESIGNED: &str = "Resigned";

/// Records `ending`. Another program's words for the same result stay.
pub(super) fn write(ending: Ending, tags: &mut Tags) {
    if tags.result() == ending.result() && tags.get(TERMINATION).is_some() {
        return;
    }
    write_result(ending.result(), tags);
    tags.set(
        TERMINATION,
        match ending {
            Ending::Timeout { .. } | Ending::TimeoutWithoutMaterial { .. } => "time forfeit",
            Ending::Recorded { .. } => "adjudication",
            _ => "normal",
        },
    );
    if let Ending::ResignationWithoutMaterial { resigned } = ending {
        tags.set(RESIGNED, resigned.adjective());
    }
}

/// Records that the game is still going.
pub(super) fn clear(tags: &mut Tags) {
    write_result(GameResult::Unfinished, tags);
    tags.set(TERMINATION, "unterminated");
    tags.remove(RESIGNED);
}

/// A tag that means the same already, such as `+/-` or `adjourned`, stays.
fn write_result(result: GameResult, tags: &mut Tags) {
    if tags.result() != result || tags.get("Result").is_none() {
        tags.set("Result", result.to_string());
    }
}

/// The ending that the tags of `tree` give, at its cursor. Where the reason cannot be told, none is
/// given.
pub(super) fn read(tree: &GameTree) -> Option<Ending> {
    let tags = &tree.tags;
    let position = tree.position();
    let reason = reason(tags);
    let says = |wanted: &[&str]| reason.split_whitespace().any(|word| wanted.contains(&word));
    let on_time = says(&["time", "timeout"]);
    let by_choice = says(&["normal", "resignation", "resigned", "resigns", "agreement", "agreed"]);
    let resigned = Color::ALL.into_iter().find(|side| tags.get(RESIGNED) == Some(side.adjective()));
    match tags.result() {
        GameResult::Unfinished => None,
        GameResult::DoubleForfeit => Some(Ending::DoubleForfeit),
        GameResult::Win(winner) => Some(if on_time && position.could_mate(winner) {
            Ending::Timeout { winner }
        } else if by_choice {
            Ending::Resignation { winner }
        } else {
            Ending::Recorded { winner: Some(winner) }
        }),
        GameResult::Draw => Some(if let Some(resigned) = resigned {
            Ending::ResignationWithoutMaterial { resigned }
        } else if on_time && !position.could_mate(!position.turn()) {
            Ending::TimeoutWithoutMaterial { flagged: position.turn() }
        } else if let Some(claim) = tree.claim_at(tree.cursor()) {
            Ending::Claimed(claim)
        } else if by_choice {
            Ending::Agreement
        } else {
            Ending::Recorded { winner: None }
        }),
    }
}

/// The Termination tag in lower case, without the name that may lead it. A player called
/// Time must not make a resignation read as a loss on time.
fn reason(tags: &Tags) -> String {
    let lowered = |name| tags.get(name).unwrap_or_default().to_lowercase();
    let whole = lowered(TERMINATION);
    let after_a_name = ["White", "Black"].into_iter().find_map(|side| {
        whole.strip_prefix(&lowered(side))?.strip_prefix(' ').filter(|&rest| rest != "forfeit")
    });
    let after_the_winner = whole.rsplit_once(" won ").map(|(_, rest)| rest);
    after_the_winner.or(after_a_name).unwrap_or(&whole).replace(['.', ',', '(', ')'], " ")
}
