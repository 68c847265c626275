//! Drawing a review: the board, and the words under it.

use chess_core::Move;
use chess_core::tree::{Arrow, Brush, Highlight};
use ratatui::Frame;

use super::focus::Focus;
use super::keys::keys;
use super::session::ReviewSession;
use super::{commentary, panel};
use crate::board::drawing::Board;
use crate::board::messages::{Message, Tone};
use crate::board::pane::BoardPane;
use crate::context::Context;
use crate::target::Hotspots;

const WIDEST_PANEL: u16 = 50;

pub(super) fn draw(
    pane: &mut BoardPane<ReviewSession>,
    frame: &mut Frame,
    context: &Context,
    hotspots: &mut Hotspots,
) {
    let theme = &context.app.theme;
    let session = pane.session();
    let opening = session.live_review.review.opening();
    let heading = opening.map_or("Review".to_owned(), |opening| format!("Review: {opening}"));

    let mut layout = pane.page(&keys(session), theme);
    layout.heading = Some(Message(Tone::Plain, heading));
    layout.widest_panel = WIDEST_PANEL;
    if matches!(session.focus, Focus::Game) {
        layout.messages.extend(session.lapse.message(session.ply()));
    }
    layout.messages.extend(messages(session));
    add_arrows(session, &mut layout.board);
    let areas = layout.draw(frame, theme, hotspots);
    panel::draw(session, frame, areas.panel, context, hotspots);
    pane.draw_popups(frame, areas, theme);
}

/// Shows the reply that punishes a mistake and the move that was better, or a hint.
fn add_arrows(session: &ReviewSession, board: &mut Board) {
    let Some(last) = session.last_move() else { return };
    match session.focus {
        Focus::Game if last.mark().is_some() => {
            let arrow =
                |brush, shown: Move| Arrow { brush, from: shown.from(), to: shown.landing() };
            let is_punished = last.reason().is_some_and(|reason| reason.is_punished());
            let reply = last.reply.first().filter(|_| is_punished);
            board.arrows.extend(reply.map(|&reply| arrow(Brush::Red, reply)));
            board.arrows.extend(last.best().map(|best| arrow(Brush::Green, best)));
        }
        Focus::Retry { hints: 1, .. } if session.focus.wants_move() => {
            let piece = last.best().map(Move::from);
            board.highlights.extend(piece.map(|square| Highlight { brush: Brush::Green, square }));
        }
        Focus::Retry { hints: 2.., .. } if session.focus.wants_move() => {
            board.suggested = last.best();
        }
        _ => {}
    }
}

fn messages(session: &ReviewSession) -> Vec<Message> {
    if session.ply() == 0 {
        return commentary::overview(&session.live_review, session.side);
    }
    let Some(last) = session.last_move() else { return Vec::new() };
    match &session.focus {
        Focus::Game => commentary::about_move(&session.live_review, &last),
        Focus::Line(kind, line) => commentary::about_line(*kind, line, &last),
        Focus::Retry { retry, hints, .. } => {
            let hint = commentary::hint(*hints, &last).filter(|_| session.focus.wants_move());
            hint.into_iter().chain(commentary::about_retry(retry, &last)).collect()
        }
    }
}
