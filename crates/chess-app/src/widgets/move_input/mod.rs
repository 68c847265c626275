//! Making a move on any screen: by typing, with a cursor or with the mouse, in any mixture.

mod mouse;

use chess_core::{Color, Move, Position, Role, Square};
use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_kit::{KeyCode, KeyEvent, TextInput};

use self::mouse::Drag;
use super::choice::{Answer, Choice};
use super::event::{Hotspots, Input};
use crate::board::drawing::Board;
use crate::board::move_entry::{EntryError, MoveEntry, Selection, promotion_named};
use crate::theme::Theme;

/// What keys are being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The typing line is empty, so a screen may take keys as its own.
    Idle,
    Typing,
    /// The typing line is empty, and a pawn waits to be told what it becomes.
    Promoting,
}

/// What came of an input.
#[derive(Debug)]
pub enum Reaction {
    /// It has nothing to do with making a move.
    Ignored,
    Handled,
    /// A typed line that is not blank. If it is no command, pass it to [`MoveInput::enter`].
    Line(String),
    /// A legal move is complete.
    Move(Move),
    Refused(EntryError),
}

impl From<Result<Option<Move>, EntryError>> for Reaction {
    fn from(entered: Result<Option<Move>, EntryError>) -> Self {
        entered.map_or_else(Self::Refused, |chosen| chosen.map_or(Self::Handled, Self::Move))
    }
}

/// A typing line, a cursor and the mouse, over one position at a time.
pub struct MoveInput {
    entry: MoveEntry,
    /// The side whose back rank is drawn lowest.
    bottom: Color,
    typed: TextInput,
    /// Hidden until a key asks for it.
    cursor: Option<Square>,
    drag: Option<Drag>,
    promotion: Choice,
}

impl MoveInput {
    /// With a typing line of at most `longest_line` characters.
    pub fn new(longest_line: usize) -> Self {
        Self {
            entry: MoveEntry::default(),
            bottom: Color::White,
            typed: TextInput::new(longest_line),
            cursor: None,
            drag: None,
            promotion: promotion_choice(),
        }
    }

    /// Turns to the position on show. If it is another, a move that is half made is abandoned.
    pub fn follow(&mut self, position: &Position, bottom: Color) {
        self.entry.follow(position);
        self.bottom = bottom;
        if !self.is_promoting() {
            self.promotion = promotion_choice();
        }
    }

    pub fn mode(&self) -> Mode {
        if !self.typed.text().is_empty() {
            Mode::Typing
        } else if self.is_promoting() {
            Mode::Promoting
        } else {
            Mode::Idle
        }
    }

    /// Whether the cursor shows.
    pub fn has_cursor(&self) -> bool {
        self.cursor.is_some()
    }

    /// The move so far.
    pub fn entry(&self) -> &MoveEntry {
        &self.entry
    }

    /// The typing line, to draw.
    pub fn typed(&self) -> &TextInput {
        &self.typed
    }

    /// Puts `text` on the typing line, as if it had been typed.
    pub fn insert(&mut self, text: &str) {
        self.typed.insert(text);
    }

    /// Abandons a move that is half made.
    pub fn put_back(&mut self) {
        self.entry.put_back();
    }

    /// Takes typed `text` as a move, a square or the piece that a pawn becomes.
    pub fn enter(&mut self, text: &str) -> Reaction {
        self.entry.enter(text).into()
    }

    pub fn update(&mut self, input: &Input) -> Reaction {
        let is_click = matches!(input, Input::Press(_));
        if self.is_promoting() && (is_click || self.mode() == Mode::Promoting && !input.is_typing())
        {
            return self.choose_promotion(input);
        }
        match *input {
            Input::Key(key) => return self.press_key(key),
            Input::Paste(ref text) => self.typed.insert(text.trim_end_matches(['\r', '\n'])),
            Input::Press(target) => return self.press(target),
            Input::Drag(target) => self.drag_over(target),
            Input::Release(target) => return self.release(target),
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    /// Shows the cursor, and the moves of the piece that is picked up or being typed.
    pub fn mark(&self, board: &mut Board) {
        let typed = self.typed.text().get(..2).and_then(|start| start.parse().ok());
        let held = match self.entry.selection() {
            Selection::Piece(square) | Selection::Promotion { from: square, .. } => Some(square),
            Selection::None => None,
        };
        if let Some(square) = typed.filter(|&square| self.entry.is_own(square)).or(held) {
            board.choose(square, self.entry.position());
        }
        board.cursor = self.cursor;
    }

    /// Draws the four pieces over the board, if a pawn waits for one.
    pub fn draw_promotion(&self, frame: &mut Frame, theme: &Theme, hotspots: &mut Hotspots) {
        if !self.is_promoting() {
            return;
        }
        let side = self.entry.position().turn();
        // The mark is on the piece that Enter would choose.
        let marked = match self.typed.text().trim() {
            "" => Some(Role::PROMOTIONS[self.promotion.selected()]),
            typed => promotion_named(typed),
        };
        let rows = Role::PROMOTIONS.map(|role| {
            let style = if Some(role) == marked { theme.accent.reversed() } else { Style::new() };
            Line::from(vec![
                Span::styled(format!(" {} ", theme.symbol(role.of(side))), theme.off_board(side)),
                Span::styled(format!(" {}  {role:<7}", role.letter()), style),
            ])
        });
        self.promotion.draw_rows(rows.into(), frame, hotspots.board_area(), theme, hotspots);
    }

    /// The footer while a move is half made or typed; `None` otherwise.
    pub fn keys(&self, theme: &Theme) -> Option<Vec<(&'static str, &'static str)>> {
        Some(match self.mode() {
            Mode::Promoting => {
                vec![("Arrows or q r b n", "choose"), ("Enter", "promote"), ("Esc", "cancel")]
            }
            Mode::Typing => vec![("Enter", "send"), ("Esc", "clear")],
            Mode::Idle if self.entry.selection() == Selection::None => return None,
            Mode::Idle => {
                let arrows = theme.charset.pick("←↑↓→", "Arrows");
                vec![(arrows, "cursor"), ("Enter", "put down"), ("Esc", "put back")]
            }
        })
    }

    fn is_promoting(&self) -> bool {
        matches!(self.entry.selection(), Selection::Promotion { .. })
    }

    fn choose_promotion(&mut self, input: &Input) -> Reaction {
        match self.promotion.update(input) {
            Some(Answer::Chosen(index)) => {
                self.typed.take();
                return self.entry.promote(Role::PROMOTIONS[index]).into();
            }
            Some(Answer::Dismissed) => self.entry.put_back(),
            None if !matches!(input, Input::Key(_)) => return Reaction::Ignored,
            None => {}
        }
        Reaction::Handled
    }

    fn press_key(&mut self, key: KeyEvent) -> Reaction {
        let is_idle = self.mode() == Mode::Idle;
        match (key.code, self.cursor) {
            (KeyCode::Esc, _) if is_idle && self.entry.selection() == Selection::None => {
                return self.cursor.take().map_or(Reaction::Ignored, |_| Reaction::Handled);
            }
            (KeyCode::Esc, _) => {
                self.typed.take();
                self.entry.put_back();
            }
            (KeyCode::Enter, _) if !is_idle => {
                let line = self.typed.take();
                return if line.trim().is_empty() {
                    Reaction::Handled
                } else {
                    Reaction::Line(line)
                };
            }
            (KeyCode::Enter, Some(square)) => return self.entry.touch(square).into(),
            (KeyCode::Enter, None) => self.move_cursor(0, 0),
            (KeyCode::Up, _) => self.move_cursor(0, 1),
            (KeyCode::Down, _) => self.move_cursor(0, -1),
            (KeyCode::Left, _) if is_idle => self.move_cursor(-1, 0),
            (KeyCode::Right, _) if is_idle => self.move_cursor(1, 0),
            _ if self.typed.handle_key(key) => {}
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    /// The first press only shows the cursor, on the mover's king's pawn.
    fn move_cursor(&mut self, right: i8, up: i8) {
        let direction = self.bottom.pick(1, -1);
        self.cursor = match (self.cursor, self.entry.selection()) {
            (Some(cursor), _) => cursor.offset(right * direction, up * direction).or(self.cursor),
            (None, Selection::Piece(square)) => Some(square),
            (None, _) => Square::new(4, self.entry.position().turn().rank_ahead(1)),
        };
    }
}

fn promotion_choice() -> Choice {
    Choice::new("Promote to", Role::PROMOTIONS.map(|role| role.to_string()))
}
