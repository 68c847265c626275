//! Answering a player's questions about the game.

use std::collections::HashSet;
use std::time::Instant;

use chess_core::live::LiveGame;
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Refusal};

use super::command::Question;
use crate::narration::Reply;
use crate::session::play::PlaySession;
use crate::words::{self, position};

pub(super) fn answer(
    question: Question,
    session: &PlaySession,
    now: Instant,
) -> Result<Reply, Refusal> {
    let (live, node) = (session.live(), session.in_view());
    let tree = live.tree();
    let no_moves = || "No move has been played.".to_owned();
    Ok(Reply::Answer(match question {
        Question::Moves(square) => {
            session.ensure_view_is_open()?;
            position::legal_moves(tree.position_at(node), square)?
        }
        Question::Notes => return Ok(notes(live)),
        Question::Pieces => {
            return Ok(Reply::Listing("Pieces", position::pieces(&tree.game_at(node))));
        }
        Question::Fen => tree.position_at(node).to_string(),
        Question::History => history(live).unwrap_or_else(no_moves),
        Question::LastMove => describe_move(tree, live.node(), None).unwrap_or_else(no_moves),
        Question::Opening => position::opening(tree, node),
        Question::Clocks => clocks(live, now).unwrap_or_else(|| "This game is untimed.".to_owned()),
    }))
}

/// Whose turn it is and the clocks, or how the game ended.
pub fn status(live: &LiveGame, now: Instant) -> String {
    live.ending().map_or_else(
        || {
            let sentences = [Some(position::status(live.position())), clocks(live, now)];
            sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
        },
        words::announcement,
    )
}

/// The moves so far, if there are any.
pub(super) fn history(live: &LiveGame) -> Option<String> {
    (live.node() != NodeId::ROOT).then(|| moves_between(live.tree(), NodeId::ROOT, live.node()))
}

/// The moves that lead from `earlier` to `later`.
pub(super) fn moves_between(tree: &GameTree, earlier: NodeId, later: NodeId) -> String {
    let steps: Vec<NodeId> = tree.ancestors(later).take_while(|&node| node != earlier).collect();
    words::line(
        tree.position_at(earlier),
        steps.into_iter().rev().filter_map(|node| tree.move_to(node)),
    )
}

/// `12. Nxe5+ (takes a pawn; White is up 1; check)`, with `aside` last in the brackets.
pub(super) fn describe_move(
    tree: &GameTree,
    node: NodeId,
    aside: Option<String>,
) -> Option<String> {
    let ((before, played), after) = (tree.step_to(node)?, tree.position_at(node));
    let taken = before.captured_by(played);
    let remarks = [
        taken.map(|piece| format!("takes a {}", piece.role)),
        (taken.is_some() || played.promotion().is_some()).then(|| position::material(after)),
        (after.is_check() && !after.is_checkmate()).then(|| "check".to_owned()),
        aside,
    ];
    let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join("; ");
    let name = words::numbered(before, played);
    Some(if remarks.is_empty() { name } else { format!("{name} ({remarks})") })
}

fn clocks(live: &LiveGame, now: Instant) -> Option<String> {
    let clock = live.clock()?;
    let [white, black] = Color::ALL.map(|side| words::clock(clock.remaining(side, now)));
    Some(format!("White has {white}, Black {black}."))
}

fn notes(live: &LiveGame) -> Reply {
    let tree = live.tree();
    let played: HashSet<NodeId> = tree.ancestors(live.node()).collect();
    let entry = |node| {
        let text = Some(crate::words::annotation::prose(tree.notes(node)))
            .filter(|text| !text.is_empty())?;
        let label = match words::move_at(tree, node) {
            None => "The game".to_owned(),
            Some(label) if played.contains(&node) => label,
            Some(label) => format!("{label} (not played)"),
        };
        Some((label, text))
    };
    let entries: Vec<_> = tree.nodes().filter_map(entry).collect();
    if entries.is_empty() {
        Reply::Answer("There are no notes.".to_owned())
    } else {
        Reply::Listing("Notes", entries)
    }
}
