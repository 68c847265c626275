//! Drawing a game in progress.

use chess_core::Color;
use ratatui::Frame;

use super::game::PlayedGame;
use super::keys::keys;
use super::session::PlaySession;
use crate::board::messages::{Message, Tone};
use crate::board::move_list::Scoresheet;
use crate::board::pane::BoardPane;
use crate::board::panel;
use crate::board::players::PlayerRows;
use crate::context::Context;
use crate::engine::LiveAnalysis;
use crate::target::Hotspots;
use crate::words::{self, annotation};

pub(super) fn draw(
    pane: &mut BoardPane<PlaySession>,
    analysis: Option<&LiveAnalysis>,
    frame: &mut Frame,
    context: &Context,
    hotspots: &mut Hotspots,
) {
    let theme = &context.app.theme;
    let game = &pane.session().game;
    let live = game.live();
    let tree = live.tree();

    let mut layout = pane.page(&keys(game), theme);
    layout.heading = Some(heading(game));
    layout.white_share = analysis.map(LiveAnalysis::white_share);
    layout.board.suggested =
        game.hint.filter(|&(node, _)| node == tree.cursor()).map(|(_, hint)| hint);
    layout.messages.extend(messages(game));
    if layout.messages.is_empty() && !pane.is_promoting() {
        layout.messages.extend(invitation(game));
    }
    let areas = layout.draw(frame, theme, hotspots);

    let players = PlayerRows {
        tags: &tree.tags,
        game: &tree.game(),
        clocks: Color::ALL.map(|side| live.clock().map(|clock| clock.remaining(side, context.now))),
        turn: live.ending().is_none().then(|| live.position().turn()),
    };
    let between = players.draw(pane.bottom(), frame, areas.panel, theme);
    let title = match live.ending() {
        Some(ending) if !live.is_looking_back() => {
            panel::title(&format!("Game over  {}", ending.result()))
        }
        _ => panel::status(tree.position(), theme),
    };
    let mut inside = panel::draw_box(title, activity(game), frame, between, theme);
    if let Some(analysis) = analysis {
        inside = panel::draw_evaluation(analysis, tree.position(), frame, inside, theme);
    }
    let moves = Scoresheet { tree, last: live.node(), shown: tree.cursor() };
    moves.draw(frame, inside, theme, hotspots);
    pane.draw_popups(frame, areas, theme);
}

fn heading(game: &PlayedGame) -> Message {
    if game.open.save_failure().is_some() {
        let advice = "Not saved. Type save FILE to keep a copy elsewhere.";
        return Message(Tone::Warning, advice.to_owned());
    }
    let tree = game.open.tree();
    let tag = |name| tree.tags.known(name).map(str::to_owned);
    let control = game.live().clock().map(|clock| clock.control().to_string());
    let parts = [tag("Event"), tag("Variant"), control, words::opening(tree, tree.cursor())];
    Message(Tone::Quiet, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn activity(game: &PlayedGame) -> Option<&'static str> {
    if game.live().is_looking_back() {
        Some("Looking back")
    } else if game.live().is_paused() {
        Some("Paused")
    } else if game.searches.is_thinking() {
        Some("Thinking")
    } else {
        None
    }
}

/// Whatever stays true until the game moves on.
fn messages(game: &PlayedGame) -> Vec<Message> {
    let mut messages = Vec::from_iter(standing(game).map(|text| Message(Tone::Important, text)));
    messages.extend(game.open.save_failure().map(|cause| Message(Tone::Warning, cause.into())));
    let tree = game.open.tree();
    let note = annotation::prose(tree.notes(tree.cursor()));
    if !note.is_empty() {
        messages.push(Message(Tone::Plain, format!("Note: {note}")));
    }
    messages
}

fn standing(game: &PlayedGame) -> Option<String> {
    let live = game.live();
    if live.is_looking_back() {
        None
    } else if let Some(ending) = live.ending() {
        Some(format!("{}  Press Enter to see how it went, and why.", words::announcement(ending)))
    } else if live.is_paused() {
        Some("Paused. Press Space to go on.".to_owned())
    } else if let Some(claim) = game.available_claim() {
        Some(format!("Type draw to claim a draw by {claim}."))
    } else if let Some(side) = game.offer {
        Some(format!("{side} offers a draw. Type accept to agree; a move by {} declines.", !side))
    } else if live.has_result() {
        Some("This game is over and kept. Another move starts a copy.".to_owned())
    } else {
        None
    }
}

/// How to move, for a player who has yet to.
fn invitation(game: &PlayedGame) -> Option<Message> {
    let position = game.live().position();
    if position.move_number().number > 1 || activity(game).is_some() {
        return None;
    }
    let examples = position.turn().pick("e4 or Nf3", "e5 or Nf6");
    let text = format!("Type a move such as {examples}, or use the arrow keys or the mouse.");
    Some(Message(Tone::Plain, text))
}
