//! Drawing a recorded game.

use std::time::Duration;

use chess_core::live::{TimeControl, recorded_time};
use chess_core::{Color, GameResult};
use ratatui::Frame;

use super::Viewer;
use super::cursor::Cursor;
use crate::narration;
use crate::session::engine::LiveAnalysis;
use crate::widgets::board::Board;
use crate::widgets::event::Hotspots;
use crate::widgets::messages::{Message, Tone};
use crate::widgets::page::BoardPage;
use crate::widgets::panel;
use crate::widgets::players::PlayerRows;
use crate::widgets::scoresheet::Scoresheet;
use crate::widgets::theme::Theme;

pub(crate) fn draw(viewer: &Viewer, frame: &mut Frame, theme: &Theme) -> Hotspots {
    let cursor = &viewer.cursor;
    let record = cursor.record();
    let is_over = is_at_last_move(viewer) && record.tags.result() != GameResult::Unfinished;
    let is_typing = !viewer.destination.text().is_empty();
    let page = BoardPage {
        heading: match &viewer.fault {
            Some(_) => {
                Message(Tone::Warning, "This game has a fault, and is shown as far as that.".into())
            }
            None => Message(Tone::Plain, narration::occasion(&record.tags)),
        },
        board: Board::at(record, cursor.node(), viewer.bottom),
        white_share: viewer.analysis.as_ref().map(LiveAnalysis::white_share),
        messages: messages(viewer, theme),
        prompt: is_typing.then_some(("Go to move", &viewer.destination)),
        keys: keys(viewer, theme),
        widest_panel: 40,
    };
    let (mut hotspots, area) = page.draw(frame, theme);
    let position = cursor.shown().position();
    let players = PlayerRows {
        tags: &record.tags,
        game: cursor.shown(),
        clocks: Color::ALL.map(|side| clock(cursor, side)),
        turn: (!is_over).then(|| position.turn()),
    };
    let title = if is_over {
        panel::title(&format!("Game over  {}", record.tags.result()))
    } else {
        panel::status(position, theme)
    };
    let activity = match (viewer.next_step, cursor.depth()) {
        (Some(_), _) => Some(format!("Playing, {} s a move", viewer.pace().as_secs_f64())),
        (None, 0) => None,
        (None, 1) => Some("Variation".to_owned()),
        (None, depth) => Some(format!("Variation, {depth} deep")),
    };
    let between = players.draw(viewer.bottom, frame, area, theme);
    let mut inside = panel::draw_box(title, activity.as_deref(), frame, between, theme);
    if let Some(analysis) = &viewer.analysis {
        inside = panel::draw_evaluation(analysis, position, frame, inside, theme);
    }
    let last = record.end_of_line(cursor.node());
    Scoresheet { tree: record, last, shown: cursor.node() }.draw(
        frame,
        inside,
        theme,
        &mut hotspots,
    );
    if let Some(sheet) = &viewer.sheet {
        sheet.draw(frame, theme);
    }
    hotspots
}

/// Whether the board shows the true end of the game.
fn is_at_last_move(viewer: &Viewer) -> bool {
    viewer.cursor.is_at_end() && viewer.cursor.depth() == 0 && viewer.fault.is_none()
}

/// Before its first move a side has the full time, if the game goes on to record any.
fn clock(cursor: &Cursor, side: Color) -> Option<Duration> {
    let record = cursor.record();
    recorded_time(record, cursor.node(), side).or_else(|| {
        recorded_time(record, record.end_of_line(cursor.node()), side)?;
        Some(TimeControl::from_tags(&record.tags)?.base())
    })
}

fn messages(viewer: &Viewer, theme: &Theme) -> Vec<Message> {
    let cursor = &viewer.cursor;
    let fault = viewer.fault.as_ref().filter(|_| cursor.is_at_end() || cursor.path().is_empty());
    let outcome = is_at_last_move(viewer)
        .then(|| narration::outcome(cursor.shown(), &cursor.record().tags))
        .flatten();
    let variations = Some(cursor.variation_names()).filter(|names| !names.is_empty());
    let variations = variations
        .map(|names| format!("{} {}", theme.charset.pick("↓ for", "Down for"), names.join(", ")));
    let comment = narration::commentary(cursor.record().notes(cursor.node()));
    [
        (Tone::Warning, viewer.refusal.clone()),
        (Tone::Warning, fault.cloned()),
        (Tone::Important, outcome),
        (Tone::Important, variations),
        (Tone::Plain, Some(comment)),
    ]
    .into_iter()
    .filter_map(|(tone, text)| Some(Message(tone, text?)))
    .collect()
}

/// The footer, most useful first, since a narrow window drops from the end.
fn keys(viewer: &Viewer, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    /// A shorter comment always fits under the board.
    const LONG_COMMENT: usize = 100;
    let (cursor, charset) = (&viewer.cursor, theme.charset);
    if !viewer.destination.text().is_empty() {
        return vec![("Enter", "go"), ("b", "Black's move"), ("Esc", "cancel")];
    } else if viewer.next_step.is_some() {
        return vec![("Space", "stop"), ("+", "faster"), ("-", "slower"), ("?", "help")];
    }
    let has_long_comment =
        narration::commentary(cursor.record().notes(cursor.node())).len() > LONG_COMMENT;
    let mut keys = vec![(charset.pick("←→", "Left/Right"), "step")];
    keys.extend((cursor.depth() > 0).then_some((charset.pick("↑", "Up"), "leave variation")));
    keys.extend(has_long_comment.then_some(("Enter", "read")));
    keys.extend([
        ("Space", "autoplay"),
        ("e", "evaluate"),
        ("p", "play on"),
        ("q", "quit"),
        ("f", "flip"),
    ]);
    keys.extend([("Home End", "ends"), ("0-9", "go to"), ("?", "help")]);
    keys
}
