//! Saying what has happened in a game and to its file.

use std::time::Instant;

use chess_core::Color;

use super::answers::{describe_move, history, moves_between, status};
use crate::narration::Reply::{self, Answer, Narration};
use crate::session::play::{Event, PlaySession};
use crate::words;
use chess_files::open_game::SaveEvent;

/// What to say about `event`, which is among the latest of `session`.
pub(super) fn narrate(event: &Event, session: &PlaySession, now: Instant) -> Vec<Reply> {
    let (live, tree) = (session.live(), session.live().tree());
    vec![match *event {
        Event::Started => return introduction(session, now).map(Narration).collect(),
        Event::Moved(node) => {
            let remaining = live.clock().and(tree.notes(node).clock());
            let aside = remaining.map(|remaining| format!("{} left", words::clock(remaining)));
            Narration(describe_move(tree, node, aside).unwrap_or_default())
        }
        Event::TookBack(from) => {
            Answer(format!("Took back {}.", moves_between(tree, live.node(), from)))
        }
        Event::Ended(ending) => Narration(words::announcement(ending)),
        Event::Withdrew(ending) => Answer(format!("Withdrawn: {ending}.")),
        Event::ClaimArose(claim) => Narration(format!("`draw` now claims a draw by {claim}.")),
        Event::Noted(node) => {
            let subject = words::move_at(tree, node).unwrap_or_else(|| "the game".to_owned());
            Answer(format!("Noted on {subject}."))
        }
        Event::DrawOffered(side) => Narration(format!(
            "A draw is offered: `accept` agrees, and a move by {} declines.",
            !side
        )),
        Event::DrawDeclined => Answer("The draw is declined.".to_owned()),
        Event::ComputerClaimed => Answer("The computer claims the draw.".to_owned()),
        Event::ComputerAccepted => Answer("The computer accepts the draw.".to_owned()),
        Event::ComputerDeclined => Answer("The computer declines the draw.".to_owned()),
        Event::Paused => Narration("Paused: `resume` or a move goes on.".to_owned()),
        Event::Resumed => Narration("Play goes on.".to_owned()),
        Event::Hinted(node, hint) => Answer(format!("Hint: {}", tree.position_at(node).san(hint))),
        Event::Evaluated(node, ref found) => {
            let position = tree.position_at(node);
            let score = found.score().for_white(position.turn());
            Answer(format!("{score} for White: {}", words::best_line(position, found)))
        }
        Event::EngineFailed(ref error) => Reply::Warning(error.to_string()),
    }]
}

pub(super) fn narrate_saving(event: SaveEvent) -> Reply {
    match event {
        SaveEvent::Failed(cause) => Narration(format!("Not saved: {cause}")),
        SaveEvent::Recovered => Narration("The game is being saved again.".to_owned()),
        SaveEvent::Branched(path) => {
            Answer(format!("The finished game is kept. Play goes on in {}", path.display()))
        }
    }
}

/// Who plays, and where the game has got to.
fn introduction(session: &PlaySession, now: Instant) -> impl Iterator<Item = String> {
    let live = session.live();
    let [white, black] = Color::ALL.map(|side| words::player(&live.tree().tags, side));
    let control = live.clock().map_or("untimed".into(), |clock| clock.control().to_string());
    let rating = session.computer().and_then(|computer| computer.level.rating());
    let rating = rating.map_or(String::new(), |rating| format!(" The computer is rated {rating}."));
    let players = format!("{white} against {black}, {control}.{rating}");
    [Some(players), history(live), Some(status(live, now))].into_iter().flatten()
}
