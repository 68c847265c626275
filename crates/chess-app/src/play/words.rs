//! Saying what has happened in a game.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use chess_core::Color;
use chess_core::live::LiveGame;
use chess_core::tree::NodeId;
use chess_files::open_game::SaveEvent;

use super::event::Event;
use super::game::PlayedGame;
use crate::board::reply::Reply::{self, Answer, Narration};
use crate::words::{self, annotation, position};

/// What to say about `event`, which is among the latest of `game`.
pub(super) fn describe(event: &Event, game: &PlayedGame, now: Instant) -> Vec<Reply> {
    let live = game.live();
    let tree = live.tree();
    let reply = match *event {
        Event::Started => return introduction(game, now).into_iter().map(Narration).collect(),
        Event::LevelReplaced { asked, nearest } => {
            let [asked, nearest] = [asked, nearest].map(|level| {
                level.rating().map_or("full strength".to_owned(), |rating| rating.to_string())
            });
            Answer(format!("This engine cannot play at {asked}, so it plays at {nearest}."))
        }
        Event::Moved(node) => {
            let remaining = live.clock().and(tree.notes(node).clock());
            let aside = remaining.map(|remaining| format!("{} left", words::clock(remaining)));
            Narration(words::described_move(tree, node, aside).unwrap_or_default())
        }
        Event::TookBack(from) => {
            Answer(format!("Took back {}.", words::moves_between(tree, live.node(), from)))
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
        Event::WhoResigns => Narration("Who resigns: white or black?".to_owned()),
        Event::Paused => Narration("Paused: `resume` or a move goes on.".to_owned()),
        Event::Resumed => Narration("Play goes on.".to_owned()),
        Event::NotesAsked => notes(live),
        Event::ClocksAsked => Answer(words::both_clocks(clocks(live, now))),
        Event::Hinted(node, hint) => Answer(format!("Hint: {}", tree.position_at(node).san(hint))),
        Event::Evaluated(node, ref analysis) => {
            let position = tree.position_at(node);
            let score = analysis.score().for_white(position.turn());
            Answer(format!("{score} for White: {}", words::best_line(position, analysis)))
        }
        Event::EngineFailed(ref error) => Reply::Warning(error.to_string()),
        Event::Saved(ref path) => Answer(format!("Saved to {}", path.display())),
        Event::Autosave(SaveEvent::Failed(ref cause)) => Narration(format!("Not saved: {cause}")),
        Event::Autosave(SaveEvent::Recovered) => {
            Narration("The game is being saved again.".to_owned())
        }
        Event::Autosave(SaveEvent::Branched(ref path)) => {
            Answer(format!("The finished game is kept. Play goes on in {}", path.display()))
        }
    };
    vec![reply]
}

/// Whose turn it is and the clocks, or how the game ended.
pub(super) fn status(live: &LiveGame, now: Instant) -> String {
    if let Some(ending) = live.ending() {
        return words::announcement(ending);
    }
    position::timed_status(live.position(), clocks(live, now))
}

/// Who plays, and where the game has got to.
fn introduction(game: &PlayedGame, now: Instant) -> Vec<String> {
    let live = game.live();
    let [white, black] = Color::ALL.map(|side| words::player(&live.tree().tags, side));
    let control = live.clock().map_or("untimed".into(), |clock| clock.control().to_string());
    let rating = game.computer.and_then(|computer| computer.level.rating());
    let rating = rating.map_or(String::new(), |rating| format!(" The computer is rated {rating}."));
    let mut lines = vec![format!("{white} against {black}, {control}.{rating}")];
    if live.node() != NodeId::ROOT {
        lines.push(words::moves_between(live.tree(), NodeId::ROOT, live.node()));
    }
    lines.push(status(live, now));
    lines
}

fn clocks(live: &LiveGame, now: Instant) -> Option<[Duration; 2]> {
    let clock = live.clock()?;
    Some(Color::ALL.map(|side| clock.remaining(side, now)))
}

fn notes(live: &LiveGame) -> Reply {
    let tree = live.tree();
    let played: HashSet<NodeId> = tree.ancestors(live.node()).collect();
    let mut entries = Vec::new();
    for node in tree.nodes() {
        let text = annotation::prose(tree.notes(node));
        if text.is_empty() {
            continue;
        }
        let label = match words::move_at(tree, node) {
            None => "The game".to_owned(),
            Some(label) if played.contains(&node) => label,
            Some(label) => format!("{label} (not played)"),
        };
        entries.push((label, text));
    }
    if entries.is_empty() {
        Answer("There are no notes.".to_owned())
    } else {
        Reply::Listing("Notes", entries)
    }
}
