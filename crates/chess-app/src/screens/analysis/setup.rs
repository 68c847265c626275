//! Setting up a position: a board, a palette of pieces beside it, and a typing line.

use chess_core::{Color, Piece, Position, Role, Square};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_kit::{KeyCode, KeyEvent, TextInput};

use crate::board::drawing::Board;
use crate::board::panel;
use crate::narration::analysis::help::SETUP_COMMANDS;
use crate::narration::analysis::setup::{self as narrate, SetupRequest};
use crate::narration::typed::LONGEST_LINE;
use crate::session::analysis::SetupBoard;
use crate::theme::Theme;
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::messages::{Message, Tone};
use crate::widgets::page::BoardPage;
use crate::widgets::popup::Popup;

const WIDEST_PANEL: u16 = 33;

/// Something in the panel that can be clicked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Brush(Option<Piece>),
    Turn(Color),
    /// A castling right, by its letter in FEN.
    Castling(&'static str),
    /// The same as typing this word.
    Command(&'static str),
}

/// The panel, row by row: a label and its buttons.
fn rows() -> Vec<(&'static str, Vec<Button>)> {
    let pieces =
        |side| Role::ALL.iter().rev().map(|role| Button::Brush(Some(role.of(side)))).collect();
    vec![
        ("White", pieces(Color::White)),
        ("Black", pieces(Color::Black)),
        ("", vec![Button::Brush(None)]),
        ("", Vec::new()),
        ("Moves", Color::ALL.map(Button::Turn).into()),
        ("White", ["K", "Q"].map(Button::Castling).into()),
        ("Black", ["k", "q"].map(Button::Castling).into()),
        ("", Vec::new()),
        ("Board", ["clear", "start"].map(Button::Command).into()),
        ("", ["done", "cancel"].map(Button::Command).into()),
    ]
}

fn buttons() -> impl Iterator<Item = Button> {
    rows().into_iter().flat_map(|(_, buttons)| buttons)
}

/// How a set-up ends.
pub(super) enum SetupOutcome {
    Done(Position),
    Cancelled,
    Quit,
}

/// A position being set up.
pub(super) struct SetupEditor {
    board: SetupBoard,
    typed: TextInput,
    /// Hidden until an arrow asks for it.
    cursor: Option<Square>,
    refusal: Option<String>,
    help: Option<Popup>,
}

impl SetupEditor {
    pub(super) fn new(position: &Position) -> Self {
        let (board, typed) = (SetupBoard::new(position), TextInput::new(LONGEST_LINE));
        Self { board, typed, cursor: None, refusal: None, help: None }
    }

    pub(super) fn update(
        &mut self,
        input: &Input,
        bottom: Color,
        context: &Context,
    ) -> Option<SetupOutcome> {
        if self.help.is_some() {
            self.help.take_if(|help| !help.update(input, context));
            return None;
        }
        match input {
            Input::Key(key) => return self.press_key(*key, bottom),
            Input::Paste(text) if self.typed.text().is_empty() => return self.enter(text),
            Input::Paste(text) => self.typed.insert(text),
            &Input::Press(Target::Square(square)) => {
                self.refusal = None;
                self.board.touch(square);
            }
            &Input::Press(Target::Seam([upper, lower])) => {
                self.refusal =
                    Some(format!("That is between {upper} and {lower}: click a square's middle."));
            }
            &Input::Press(Target::Item(index)) => return self.click(buttons().nth(index)?),
            _ => {}
        }
        None
    }

    pub(super) fn draw(&self, bottom: Color, frame: &mut Frame, theme: &Theme) -> Hotspots {
        let mut board = Board::of_pieces(|square| self.board.piece_at(square), bottom);
        board.cursor = self.cursor;
        let verdict = narrate::position(&self.board).map_or_else(
            |reason| Message(Tone::Warning, reason),
            |_| {
                Message(Tone::Important, "This position is allowed: `done` analyses it.".to_owned())
            },
        );
        let advice = "Pick a piece and click its squares, or type them: Ke1 qd8 xe4.";
        let advice = self
            .refusal
            .clone()
            .map_or(Message(Tone::Plain, advice.into()), |reason| Message(Tone::Warning, reason));
        let arrows = theme.charset.pick("←↑↓→", "Arrows");
        let enter = match self.cursor {
            Some(_) => vec![("Enter", "place"), ("Del", "remove")],
            None => vec![("Enter", "done")],
        };
        let page = BoardPage {
            heading: Message(Tone::Plain, "Setting up a position".to_owned()),
            board,
            white_share: None,
            messages: vec![verdict, advice],
            prompt: Some((theme.charset.pick("›", ">"), &self.typed)),
            keys: [(arrows, "cursor"), ("Tab", "piece")]
                .into_iter()
                .chain(enter)
                .chain([("Esc", "cancel"), ("?", "help")])
                .collect(),
            widest_panel: WIDEST_PANEL,
        };
        let (mut hotspots, area) = page.draw(frame, theme);
        let inside = panel::draw_box(panel::title("Set up"), None, frame, area, theme);
        self.draw_buttons(frame, inside, theme, &mut hotspots);
        self.help.iter().for_each(|help| help.draw(frame, theme));
        hotspots
    }

    fn press_key(&mut self, key: KeyEvent, bottom: Color) -> Option<SetupOutcome> {
        let is_idle = self.typed.text().is_empty();
        match (key.code, self.cursor) {
            (KeyCode::Enter, _) if !is_idle => {
                let line = self.typed.take();
                return self.enter(&line);
            }
            (KeyCode::Esc, _) if !is_idle => _ = self.typed.take(),
            (KeyCode::Esc, _) => return Some(SetupOutcome::Cancelled),
            (KeyCode::Char('?') | KeyCode::F(1), _) if is_idle => return self.enter("help"),
            (KeyCode::Enter, Some(square)) => self.board.touch(square),
            (KeyCode::Enter, None) => return self.enter("done"),
            (KeyCode::Delete, Some(square)) if is_idle => self.board.put(square, None),
            (KeyCode::Tab, _) => self.next_brush(1),
            (KeyCode::BackTab, _) => self.next_brush(-1),
            (KeyCode::Up, _) => self.move_cursor(0, 1, bottom),
            (KeyCode::Down, _) => self.move_cursor(0, -1, bottom),
            (KeyCode::Left, _) if is_idle => self.move_cursor(-1, 0, bottom),
            (KeyCode::Right, _) if is_idle => self.move_cursor(1, 0, bottom),
            _ => _ = self.typed.handle_key(key),
        }
        None
    }

    fn move_cursor(&mut self, right: i8, up: i8, bottom: Color) {
        let direction = bottom.pick(1, -1);
        let moved =
            |cursor: Square| cursor.offset(right * direction, up * direction).unwrap_or(cursor);
        self.cursor = self.cursor.map(moved).or(Square::new(4, 3));
    }

    fn next_brush(&mut self, distance: isize) {
        let brushes: Vec<Button> =
            buttons().filter(|button| matches!(button, Button::Brush(_))).collect();
        let index = brushes.iter().position(|&button| self.is_on(button)).unwrap_or(0);
        self.click(
            brushes[(index as isize + distance).rem_euclid(brushes.len() as isize) as usize],
        );
    }

    fn click(&mut self, button: Button) -> Option<SetupOutcome> {
        self.refusal = None;
        match button {
            Button::Brush(brush) => self.board.brush = brush,
            Button::Turn(side) => self.board.set_turn(side),
            Button::Castling(right) => {
                let rooks = self.board.castling_rooks() ^ narrate::rooks_of(right)?;
                self.refusal = self.board.set_castling(rooks).err().map(|error| error.to_string());
            }
            Button::Command(word) => return self.enter(word),
        }
        None
    }

    fn enter(&mut self, line: &str) -> Option<SetupOutcome> {
        self.refusal = None;
        match narrate::enter(&mut self.board, line) {
            Ok(SetupRequest::Verdict | SetupRequest::Board | SetupRequest::Pieces) => {}
            Ok(SetupRequest::Done) => return self.board.position().ok().map(SetupOutcome::Done),
            Ok(SetupRequest::Cancel) => return Some(SetupOutcome::Cancelled),
            Ok(SetupRequest::Help) => self.help = Some(Popup::new("Help", SETUP_COMMANDS)),
            Ok(SetupRequest::Quit) => return Some(SetupOutcome::Quit),
            Err(reason) => self.refusal = Some(reason),
        }
        None
    }

    fn is_on(&self, button: Button) -> bool {
        match button {
            Button::Brush(brush) => self.board.brush == brush,
            Button::Turn(side) => self.board.turn() == side,
            Button::Castling(right) => narrate::rooks_of(right)
                .is_some_and(|rook| (self.board.castling_rooks() & rook).any()),
            Button::Command(_) => false,
        }
    }

    fn draw_buttons(&self, frame: &mut Frame, area: Rect, theme: &Theme, hotspots: &mut Hotspots) {
        const LABEL_COLUMNS: u16 = 6;
        let mut index = 0;
        for (cells, (label, buttons)) in area.rows().zip(rows()) {
            frame.render_widget(Span::styled(label, theme.quiet), cells);
            let mut x = cells.x + LABEL_COLUMNS;
            for button in buttons {
                let face = self.face(button, theme);
                let place = Rect { x, width: face.width() as u16, ..cells }.intersection(cells);
                frame.render_widget(face, place);
                hotspots.add_item(place, index);
                (x, index) = (place.right(), index + 1);
            }
        }
    }

    fn face(&self, button: Button, theme: &Theme) -> Line<'static> {
        let is_on = self.is_on(button);
        let (open, close) = if is_on { ("[", "]") } else { (" ", " ") };
        let style = if is_on { theme.accent } else { Style::new() };
        let text = match button {
            Button::Brush(Some(piece)) => {
                let face = format!("{open}{}{close}", theme.symbol(piece));
                return Line::styled(face, theme.off_board(piece.color));
            }
            Button::Brush(None) => format!("{open}empty{close}"),
            Button::Turn(side) => format!("{open}{side}{close}"),
            Button::Castling(right) => {
                let name = if right.eq_ignore_ascii_case("k") { "O-O" } else { "O-O-O" };
                format!("[{}] {name} ", if is_on { 'x' } else { ' ' })
            }
            Button::Command(word) => return Line::styled(format!(" {word:<7}"), theme.accent),
        };
        Line::styled(text, style)
    }
}
