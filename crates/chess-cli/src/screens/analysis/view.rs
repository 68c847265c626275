//! Drawing a recorded game.

use std::time::Duration;

use chess_core::live::{TimeControl, recorded_time};
use chess_core::{Color, GameResult};
use ratatui::Frame;

use super::Viewer;
use super::cursor::Cursor;
use crate::narration;
use crate::screens::{Hotspots, Marks, Message, Scene, Theme, Tone};
use crate::session::engine::Analysis;

pub(crate) fn draw(viewer: &Viewer, frame: &mut Frame, theme: &Theme) -> Hotspots {
    let cursor = &viewer.cursor;
    let record = cursor.record();
    let is_over = is_at_last_move(viewer) && record.tags.result() != GameResult::Unfinished;
    let is_typing = !viewer.destination.text().is_empty();
    let scene = Scene {
        heading: match &viewer.fault {
            Some(_) => {
                Message(Tone::Warning, "This game has a fault, and is shown as far as that.".into())
            }
            None => Message(Tone::Plain, narration::occasion(&record.tags)),
        },
        record,
        nodes: cursor.nodes(),
        line: cursor.line(),
        shown: cursor.shown(),
        bottom: viewer.bottom,
        marks: Marks::default(),
        clocks: Color::ALL.map(|side| clock(cursor, side)),
        turn: (!is_over).then(|| cursor.shown().position().turn()),
        result: is_over.then(|| format!("Game over  {}", record.tags.result())),
        activity: match (viewer.next_step, cursor.depth()) {
            (Some(_), _) => Some(format!("Playing, {} s a move", viewer.pace().as_secs_f64())),
            (None, 0) => None,
            (None, 1) => Some("Variation".to_owned()),
            (None, depth) => Some(format!("Variation, {depth} deep")),
        },
        evaluation: viewer.analysis.as_ref().map(Analysis::evaluation),
        messages: messages(viewer, theme),
        typing: is_typing.then_some(("Go to move", &viewer.destination)),
        keys: keys(viewer, theme),
    };
    let hotspots = scene.draw(frame, theme);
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
    recorded_time(record, cursor.path(), side).or_else(|| {
        recorded_time(record, cursor.nodes(), side)?;
        Some(TimeControl::from_tag(record.tags.get("TimeControl")?)?.base())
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
