//! Making a move on the full screen: by typing, with a cursor or with the mouse, in any mixture.

use chess_core::tree::{Arrow, Brush};
use chess_core::{Color, Role};
use ratatui::Frame;
use ratatui::layout::Rect;
use tui_kit::widgets::{Answer, MenuItem, Popup, TextBox};
use tui_kit::{Binding, KeyEvent, Keymap};

use super::cursor;
use super::drawing::Board;
use super::move_entry::{Entered, MoveEntry, Selection, promotion_named};
use super::pointer::Pointer;
use super::premove::Premove;
use super::session::LONGEST_LINE;
use crate::target::{Input, Target};
use crate::theme::Theme;

/// What the user has finished.
#[derive(Debug)]
pub(super) enum Submission {
    /// A typed line, which may be a move or a command.
    Line(String),
    /// A touch of a square, or the choice of a promotion.
    Touch(Entered),
}

#[derive(Clone, Copy, Debug)]
enum Key {
    /// Squares to the right, and up.
    Cursor(i8, i8),
    Touch,
    Send,
    Cancel,
}

/// A typing line, a cursor and the mouse, which work on a [`MoveEntry`].
#[derive(Debug)]
pub(super) struct MoveInput {
    pub(super) typed: TextBox,
    pub(super) pointer: Pointer,
    /// Open while a pawn waits to be told what it becomes.
    promotion: Option<Popup>,
}

impl MoveInput {
    pub(super) fn new() -> Self {
        Self {
            typed: TextBox::verbatim(LONGEST_LINE),
            pointer: Pointer::default(),
            promotion: None,
        }
    }

    /// Whether the user is in the middle of a line or a promotion, so that every key is for that.
    pub(super) fn wants_every_key(&self) -> bool {
        self.is_typing() || self.promotion.is_some()
    }

    pub(super) fn is_typing(&self) -> bool {
        !self.typed.text().is_empty()
    }

    pub(super) fn is_promoting(&self) -> bool {
        self.promotion.is_some()
    }

    /// Whether the arrows, Enter and Esc belong to the board: its cursor shows, or a piece is held.
    pub(super) fn is_pointing(&self, entry: &MoveEntry) -> bool {
        self.pointer.cursor.is_some() || entry.selection() != Selection::None
    }

    /// Whether `key` is one of those that work the cursor.
    pub(super) fn is_pointing_key(&self, key: KeyEvent, entry: &MoveEntry) -> bool {
        self.keys(entry).command(key).is_some()
    }

    /// Opens or closes the choice of a promotion, as `entry` now stands.
    pub(super) fn follow(&mut self, entry: &MoveEntry, theme: &Theme) {
        if !matches!(entry.selection(), Selection::Promotion { .. }) {
            self.promotion = None;
            return;
        }
        let side = entry.side();
        let item = |role: Role| {
            let figurine = theme.glyphs.figurine(role.of(side)).unwrap_or_default();
            MenuItem::new(role.to_string())
                .key(role.letter().to_lowercase().to_string())
                .aside(figurine)
        };
        // The mark is on the piece that Enter would choose.
        let typed = promotion_named(self.typed.text().trim());
        let named = Role::PROMOTIONS.iter().position(|&role| Some(role) == typed);
        let selected = self.promotion.as_ref().and_then(Popup::selected);
        let mut popup = Popup::choice("Promote to", Role::PROMOTIONS.map(item));
        popup.select(named.or(selected).unwrap_or_default());
        self.promotion = Some(popup);
    }

    pub(super) fn update(
        &mut self,
        input: &Input,
        entry: &mut MoveEntry,
        bottom: Color,
    ) -> Option<Submission> {
        let is_click = matches!(input, Input::Press { .. });
        let is_for_typing_line = self.is_typing() || starts_text(input);
        if let Some(popup) = &mut self.promotion
            && (is_click || !is_for_typing_line)
        {
            let Answer::Chosen(index) = popup.update(input)? else {
                entry.put_back();
                return None;
            };
            self.typed.take();
            return Some(Submission::Touch(entry.promote(Role::PROMOTIONS[index])));
        }
        match *input {
            Input::Key(key) => match self.keys(entry).command(key) {
                Some(key) => return self.press_key(key, entry, bottom),
                None => _ = self.typed.update(input),
            },
            Input::Paste(_) => _ = self.typed.update(input),
            Input::Press {
                target: Some(target @ (Target::Square(_) | Target::Seam(_))), ..
            } => {
                // A square that is typed but not sent shows its moves, so it is as good as picked up.
                if let Ok(square) = self.typed.text().parse() {
                    self.typed.take();
                    entry.put_back();
                    entry.touch(square).ok();
                }
                return Some(Submission::Touch(self.pointer.press(target, entry)));
            }
            Input::Press { .. } | Input::RightPress(_) => _ = entry.take_premove(),
            Input::Drag(target) => self.pointer.drag_over(target, entry),
            Input::Release(target) => {
                return self.pointer.release(target, entry).map(Submission::Touch);
            }
            _ => {}
        }
        None
    }

    /// Shows the cursor, and the moves of the piece that is picked up or being typed.
    pub(super) fn mark(&self, board: &mut Board, entry: &MoveEntry) {
        let typed = self.typed.text().get(..2).and_then(|start| start.parse().ok());
        let held = match entry.selection() {
            Selection::Piece(square) | Selection::Promotion { from: square, .. } => Some(square),
            Selection::None => None,
        };
        if let Some(square) = typed.filter(|&square| entry.is_own(square)).or(held) {
            board.choose(square, &entry.moves_from(square));
        }
        board.arrows.extend(entry.premove().map(|Premove { chosen, .. }| Arrow {
            brush: Brush::Blue,
            from: chosen.from(),
            to: chosen.landing(),
        }));
        board.cursor = self.pointer.cursor;
    }

    /// Draws the four pieces over the board, if a pawn waits for one.
    pub(super) fn draw_promotion(&mut self, frame: &mut Frame, board: Rect, theme: &Theme) {
        if let Some(popup) = &mut self.promotion {
            popup.draw(frame, board, theme.styles());
        }
    }

    /// The keys of whatever is under way, for the footer.
    pub(super) fn footer_keys(&self, entry: &MoveEntry) -> Keymap<()> {
        match &self.promotion {
            Some(popup) if !self.is_typing() => popup.keymap(),
            _ => Keymap::default().showing(self.keys(entry)),
        }
    }

    fn keys(&self, entry: &MoveEntry) -> Keymap<Key> {
        if self.is_typing() {
            return Keymap::from([
                Binding::new("Enter", Key::Send).footer("send"),
                Binding::new("Esc", Key::Cancel).footer("clear"),
            ]);
        }
        let is_holding = entry.selection() != Selection::None;
        Keymap::from([
            cursor::arrows(Key::Cursor),
            Binding::new("Enter", Key::Touch).footer(if is_holding {
                "put down"
            } else {
                "pick up"
            }),
            Binding::new("Esc", Key::Cancel).footer(if is_holding {
                "put back"
            } else {
                "put away"
            }),
        ])
    }

    fn press_key(&mut self, key: Key, entry: &mut MoveEntry, bottom: Color) -> Option<Submission> {
        match (key, self.pointer.cursor) {
            (Key::Send, _) => return Some(Submission::Line(self.typed.take())),
            (Key::Touch, Some(square)) => return Some(Submission::Touch(entry.touch(square))),
            (Key::Touch, None) => self.pointer.move_cursor(0, 0, bottom, entry),
            (Key::Cursor(right, up), _) => self.pointer.move_cursor(right, up, bottom, entry),
            (Key::Cancel, _) if self.is_typing() || entry.selection() != Selection::None => {
                self.typed.take();
                entry.put_back();
            }
            (Key::Cancel, _) if entry.take_premove().is_some() => {}
            (Key::Cancel, _) => self.pointer.cursor = None,
        }
        None
    }
}

/// Whether `input` could be the start of a move or a command.
pub(super) fn starts_text(input: &Input) -> bool {
    match input {
        Input::Key(key) => key.code.as_char().is_some_and(char::is_alphanumeric),
        _ => matches!(input, Input::Paste(_)),
    }
}
