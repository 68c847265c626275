//! The buttons beside a set-up: the pieces, the side to move and the castling rights.

use chess_core::{Color, Piece, Role};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use tui_kit::widgets::cycle;

use crate::analysis::setup::{Change, SetupBoard, SetupCommand, rooks_of};
use crate::target::{Hotspots, Target};
use crate::theme::Theme;

const LABEL_COLUMNS: u16 = 6;

#[derive(Clone, Debug)]
enum Button {
    Brush(Option<Piece>),
    Turn(Color),
    /// A castling right, by its letter in FEN.
    Castling(&'static str),
    Word(&'static str, SetupCommand),
}

/// Draws the buttons, each as an item that [`command`] knows.
pub(super) fn draw(
    board: &SetupBoard,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let mut index = 0;
    for (row, (label, buttons)) in area.rows().zip(rows()) {
        frame.render_widget(Span::styled(label, theme.quiet), row);
        let mut x = row.x + LABEL_COLUMNS;
        for button in buttons {
            let face = face(&button, board, theme);
            let place = Rect { x, width: face.width() as u16, ..row }.intersection(row);
            frame.render_widget(face, place);
            hotspots.add(place, Target::Item(index));
            x = place.right();
            index += 1;
        }
    }
}

/// What a click on the button with this `index` does.
pub(super) fn command(index: usize, board: &SetupBoard) -> Option<SetupCommand> {
    let change = match rows().into_iter().flat_map(|(_, buttons)| buttons).nth(index)? {
        Button::Brush(brush) => Change::Brush(brush),
        Button::Turn(side) => Change::Turn(side),
        Button::Castling(right) => Change::Castling(board.setup.castling_rooks ^ rooks_of(right)?),
        Button::Word(_, command) => return Some(command),
    };
    Some(SetupCommand::Change(change))
}

/// The brush that is `step` places from `brush`, going round.
pub(super) fn next_brush(brush: Option<Piece>, step: isize) -> Option<Piece> {
    let all: Vec<_> = Color::ALL.into_iter().flat_map(brushes).chain([None]).collect();
    let index = all.iter().position(|&other| other == brush).unwrap_or(0);
    all[cycle(index, step, all.len())]
}

fn brushes(side: Color) -> impl Iterator<Item = Option<Piece>> {
    Role::ALL.into_iter().rev().map(move |role| Some(role.of(side)))
}

/// Each row's label and buttons.
fn rows() -> Vec<(&'static str, Vec<Button>)> {
    let pieces = |side| brushes(side).map(Button::Brush).collect();
    let change = |word, change| Button::Word(word, SetupCommand::Change(change));
    let done = Button::Word("done", SetupCommand::Done);
    vec![
        ("White", pieces(Color::White)),
        ("Black", pieces(Color::Black)),
        ("", vec![Button::Brush(None)]),
        ("", Vec::new()),
        ("Moves", Color::ALL.map(Button::Turn).into()),
        ("White", ["K", "Q"].map(Button::Castling).into()),
        ("Black", ["k", "q"].map(Button::Castling).into()),
        ("", Vec::new()),
        ("Board", vec![change("clear", Change::Clear), change("start", Change::Start)]),
        ("", vec![done, Button::Word("cancel", SetupCommand::Cancel)]),
    ]
}

fn face(button: &Button, board: &SetupBoard, theme: &Theme) -> Span<'static> {
    let style = |is_on| if is_on { theme.accent } else { Style::new() };
    let option = |text: &str, is_on| {
        Span::styled(if is_on { format!("[{text}]") } else { format!(" {text} ") }, style(is_on))
    };
    match *button {
        Button::Brush(Some(piece)) => {
            let face = option(&theme.symbol(piece), board.brush == Some(piece));
            face.style(theme.off_board(piece.color))
        }
        Button::Brush(None) => option("empty", board.brush.is_none()),
        Button::Turn(side) => option(&side.to_string(), board.setup.turn == side),
        Button::Castling(right) => {
            let rooks = board.setup.castling_rooks;
            let is_on = rooks_of(right).is_some_and(|rook| (rooks & rook).any());
            let name = if right.eq_ignore_ascii_case("k") { "O-O" } else { "O-O-O" };
            Span::styled(format!("[{}] {name} ", if is_on { 'x' } else { ' ' }), style(is_on))
        }
        Button::Word(word, _) => Span::styled(format!(" {word:<7}"), theme.accent),
    }
}
