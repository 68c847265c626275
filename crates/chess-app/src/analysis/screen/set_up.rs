//! A set-up on the full screen: its board, the palette beside it, and the pane's typing line.

use chess_core::{Color, Square};
use chess_study::analysis::Paste;
use ratatui::Frame;
use tui_kit::{Binding, Keymap};

use super::palette;
use crate::analysis::command::Command;
use crate::analysis::session::AnalysisSession;
use crate::analysis::setup::{self, Change, SetupBoard, SetupCommand};
use crate::board::commands::Command as AnyCommand;
use crate::board::cursor;
use crate::board::drawing::Board;
use crate::board::keys::{KeyMode, Keys};
use crate::board::messages::{Message, Tone};
use crate::board::pane::BoardPane;
use crate::board::panel;
use crate::board::reply::Reply;
use crate::context::Context;
use crate::target::{Hotspots, Input, Target};
use crate::theme::Theme;

const WIDEST_PANEL: u16 = 33;
const ADVICE: &str = "Pick a piece and click its squares, or type them: Ke1 qd8 xe4.";

/// Draws the set-up that the session in `pane` has under way.
pub(super) fn draw(
    pane: &mut BoardPane<AnalysisSession>,
    frame: &mut Frame,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let Some(board) = &pane.session().setup else { return };
    let mut layout = pane.page(&keys(board, pane.bottom()), theme);
    layout.heading = Some(Message(Tone::Plain, "Setting up a position".into()));
    layout.board = Board::of_pieces(|square| board.piece_at(square), pane.bottom());
    layout.board.cursor = board.cursor;
    layout.widest_panel = WIDEST_PANEL;
    if layout.messages.is_empty() {
        layout.messages.push(Message(Tone::Plain, ADVICE.into()));
    }
    let verdict = match board.position() {
        Ok(_) => Message(Tone::Important, "This position is allowed: `done` analyses it.".into()),
        Err(reason) => Message(Tone::Warning, format!("{reason:#}")),
    };
    // It is also the refusal of `done`.
    if !layout.messages.contains(&verdict) {
        layout.messages.insert(0, verdict);
    }
    let areas = layout.draw(frame, theme, hotspots);
    let inside = panel::draw_box(panel::title("Set up"), None, frame, areas.panel, theme);
    palette::draw(board, frame, inside, theme, hotspots);
    pane.draw_popups(frame, areas, theme);
}

/// The command that `input` completes, if any.
pub(super) fn read(
    input: &Input,
    pane: &mut BoardPane<AnalysisSession>,
    context: &mut Context,
) -> Option<AnyCommand<Command>> {
    let board = pane.session().setup.as_ref()?;
    let command = match *input {
        Input::Paste(ref text) if pane.is_idle() && Paste::is_fen(text) => setup::placement(text),
        Input::Press { target: Some(target), .. } if !pane.has_popup() => match target {
            Target::Square(square) => SetupCommand::Change(Change::Touch(square)),
            Target::Item(index) => palette::command(index, board)?,
            Target::Seam([upper, lower]) => {
                let advice =
                    format!("That is between {upper} and {lower}: click a square's middle.");
                pane.clear_messages();
                pane.show(Reply::Refusal(advice));
                return None;
            }
            Target::Move(_) => return None,
        },
        _ => return pane.read(input, &keys(board, pane.bottom()), context),
    };
    pane.clear_messages();
    Some(AnyCommand::Session(Command::Setup(command)))
}

pub(super) fn keys(board: &SetupBoard, bottom: Color) -> Keys<Command> {
    let change = SetupCommand::Change;
    let move_cursor = |right, up| {
        change(Change::Cursor(match board.cursor {
            Some(square) => cursor::step(square, right, up, bottom).unwrap_or(square),
            None => Square::at(4, 3),
        }))
    };
    let brush = |step| change(Change::Brush(palette::next_brush(board.brush, step)));
    let keymap = Keymap::from([
        cursor::arrows(move_cursor)
            .help("Move a cursor, at which Enter places a piece and Del removes one."),
        Binding::new("[", brush(-1))
            .and("]", brush(1))
            .footer("piece")
            .help("Step through the pieces."),
    ]);
    let keymap = match board.cursor {
        Some(square) => keymap
            .with(Binding::new("Enter", change(Change::Touch(square))).footer("place"))
            .with(Binding::new("Del", change(Change::Remove(square))).footer("remove")),
        None => keymap.with(Binding::new("Enter", SetupCommand::Done).footer("done")),
    };
    let cancel = Binding::new("Esc", SetupCommand::Cancel).footer("cancel").pinned();
    Keys::new(KeyMode::SettingUp, keymap.with(cancel).map(Command::Setup)).without_escape()
}
