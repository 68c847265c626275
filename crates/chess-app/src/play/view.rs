//! Drawing a game in progress.

use std::time::Instant;

use chess_core::{Color, GameResult};
use chess_online::board::ChatLine;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use tui_kit::text::{truncate, wrap};

use super::game::PlayedGame;
use super::remote;
use super::scene::{Panel, Scene};
use super::session::{Game, PlaySession};
use crate::board::messages::{Message, Tone};
use crate::board::move_list::Scoresheet;
use crate::board::pane::BoardPane;
use crate::board::panel;
use crate::board::players::PlayerRows;
use crate::context::Context;
use crate::engine::LiveAnalysis;
use crate::target::Hotspots;
use crate::theme::Theme;
use crate::words::{self, annotation, excerpt};

pub(super) fn draw(
    pane: &mut BoardPane<PlaySession>,
    analysis: Option<&LiveAnalysis>,
    frame: &mut Frame,
    context: &Context,
    hotspots: &mut Hotspots,
) {
    let theme = &context.app.theme;
    let session = pane.session();
    let scene = match &session.game {
        Game::Local(game) => local_scene(game, context.now),
        Game::Remote(game) => remote::scene(game, context),
    };

    let mut layout = pane.page(&session.keys(), theme);
    layout.heading = Some(scene.heading);
    layout.white_share = analysis.map(LiveAnalysis::white_share);
    layout.board.suggested = scene.hint;
    layout.messages.extend(scene.messages);
    if layout.messages.is_empty() && !pane.is_promoting() {
        layout.messages.extend(scene.invitation);
    }
    let areas = layout.draw(frame, theme, hotspots);

    if let Some(Panel { tree, node, clocks, turn, result, activity, chat }) = scene.panel {
        let players = PlayerRows { tags: &tree.tags, game: &tree.game(), clocks, turn };
        let between = players.draw(pane.bottom(), frame, areas.panel, theme);
        let title = match result.filter(|_| tree.cursor() == node) {
            Some(GameResult::Unfinished) => panel::title("Game over"),
            Some(result) => panel::title(&format!("Game over  {result}")),
            None => panel::status(tree.position(), theme),
        };
        let mut inside = panel::draw_box(title, activity, frame, between, theme);
        if let Some(analysis) = analysis {
            inside = panel::draw_evaluation(analysis, tree.position(), frame, inside, theme);
        }
        inside = draw_chat(chat, frame, inside, theme);
        Scoresheet { tree, last: node, shown: tree.cursor() }.draw(frame, inside, theme, hotspots);
    }
    pane.draw_popups(frame, areas, theme);
}

/// When a clock or a countdown next reads differently.
pub(super) fn next_change(session: &PlaySession, now: Instant) -> Option<Instant> {
    match &session.game {
        Game::Local(game) => {
            let clock = game.live().clock()?;
            Some(now + words::until_clock_changes(clock.remaining(clock.running()?, now)))
        }
        Game::Remote(game) => remote::next_change(game, now),
    }
}

/// Draws the end of `chat` in at most the lower half of `area`, and returns the room above.
fn draw_chat(chat: &[ChatLine], frame: &mut Frame, area: Rect, theme: &Theme) -> Rect {
    let most_rows = usize::from(area.height / 2).saturating_sub(1).max(1);
    let columns = usize::from(area.width);
    let mut rows = Vec::new();
    for ChatLine { from, text } in chat.iter().rev() {
        let line = format!("{from}: {text}");
        let line = printable(&line);
        // Only a speaker's name starts at the edge, so that nobody can write in another's.
        let mut wrapped: Vec<String> =
            wrap(&line, columns - 1).into_iter().map(String::from).collect();
        for row in wrapped.iter_mut().skip(1) {
            row.insert(0, ' ');
        }
        if rows.len() + wrapped.len() > most_rows {
            if !rows.is_empty() {
                break;
            }
            let rest = wrapped.split_off(most_rows - 1).concat();
            wrapped.push(truncate(&rest, columns, theme.charset).into_owned());
        }
        rows.splice(..0, wrapped.into_iter().map(Line::from));
    }
    if rows.is_empty() {
        return area;
    }
    panel::draw_foot(rows.len() as u16, rows, frame, area, theme)
}

fn local_scene(game: &PlayedGame, now: Instant) -> Scene<'_> {
    let live = game.live();
    let tree = live.tree();
    Scene {
        heading: heading(game),
        messages: messages(game),
        invitation: invitation(game),
        hint: game.hint.filter(|&(node, _)| node == tree.cursor()).map(|(_, hint)| hint),
        panel: Some(Panel {
            tree,
            node: live.node(),
            clocks: Color::ALL.map(|side| live.clock().map(|clock| clock.remaining(side, now))),
            turn: live.ending().is_none().then(|| live.position().turn()),
            result: live.ending().map(chess_core::Ending::result),
            activity: activity(game),
            chat: &[],
        }),
    }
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
    let note = annotation::prose(&excerpt::of_notes(tree.notes(tree.cursor())));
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
