//! Cutting the moves into paragraphs, and laying one out.

use std::ops::Range;

use chess_core::Color as Side;
use chess_core::pgn::Nag;
use chess_core::tree::{GameTree, ListedMove, NodeId, Notes};
use chess_study::analysis::NotePlace;
use ratatui::style::{Color, Style};
use tui_kit::PaletteColor;
use tui_kit::text::{truncate, width};

use super::rows::{Flow, Link, Row};
use crate::theme::Theme;
use crate::words::{annotation, excerpt};

/// A variation starts a new paragraph at every multiple of this move number, so none is huge.
const MOVES_IN_A_PARAGRAPH: u32 = 50;
/// It also starts one after a comment of more bytes than this.
const LONG_COMMENT: usize = 300;
/// A comment is cut short in the list after this many columns.
const LONGEST_COMMENT: usize = 2_000;
/// The columns of a main-line move, its marks and its evaluation.
const WIDEST_MOVE: u16 = 18;
/// An evaluation ends here at the latest, so that it is nearer to its own move than to the next.
const SCORE_END: u16 = 14;

/// The moves of a tree in reading order, and how to show them.
pub(super) struct Paragraphs<'a> {
    pub(super) tree: &'a GameTree,
    pub(super) moves: &'a [ListedMove],
    pub(super) selected: NodeId,
    pub(super) width: u16,
    pub(super) theme: &'a Theme,
}

impl Paragraphs<'_> {
    /// The index at which the paragraph of the move at `index` starts.
    pub(super) fn start_of(&self, index: usize) -> usize {
        (1..=index).rfind(|&index| self.starts_paragraph(index)).unwrap_or(0)
    }

    /// The index after the paragraph of the move at `index`.
    pub(super) fn end_of(&self, index: usize) -> usize {
        let count = self.moves.len();
        (index + 1..count).find(|&index| self.starts_paragraph(index)).unwrap_or(count)
    }

    /// The comment on the whole game.
    pub(super) fn introduction(&self) -> Vec<Row> {
        self.comment_rows(NodeId::ROOT, NotePlace::After)
    }

    pub(super) fn rows(&self, paragraph: Range<usize>) -> Vec<Row> {
        match &self.moves[paragraph] {
            [] => Vec::new(),
            moves @ ([first, .., last] | [first @ last]) if first.depth == 0 => {
                let mut rows = self.comment_rows(first.node, NotePlace::Before);
                rows.push(self.main_line_row(moves));
                rows.extend(self.comment_rows(last.node, NotePlace::After));
                rows
            }
            moves @ [first, ..] => self.variation_rows(*first, moves),
        }
    }

    fn starts_paragraph(&self, index: usize) -> bool {
        let previous = self.moves[index - 1];
        let listed = self.moves[index];
        let Some((before, _)) = self.tree.step_to(listed.node) else { return true };
        let is_whites = before.turn() == Side::White;
        if listed.starts_variation || listed.depth != previous.depth {
            true
        } else if listed.depth > 0 {
            let is_round = before.move_number().number.is_multiple_of(MOVES_IN_A_PARAGRAPH);
            is_whites && is_round || self.has_long_comment(previous.node)
        } else {
            is_whites
                || !self.comment(previous.node, NotePlace::After).is_empty()
                || !self.comment(listed.node, NotePlace::Before).is_empty()
        }
    }

    /// A move number, and White's move and Black's each in its column.
    fn main_line_row(&self, moves: &[ListedMove]) -> Row {
        let mut row = Row::default();
        let quiet = self.theme.quiet;
        for (index, &ListedMove { node, .. }) in moves.iter().enumerate() {
            let Some((before, played)) = self.tree.step_to(node) else { continue };
            let number = format!("{:>2}.", before.move_number().number);
            let margin = number.len() as u16;
            let room = (self.width.saturating_sub(margin) / 2).min(WIDEST_MOVE);
            if index == 0 {
                row.put(0, number, quiet, Link::About(node));
                if before.turn() == Side::Black {
                    let gap = self.theme.charset.pick("…", "...");
                    row.put(margin + 1, gap, quiet, Link::About(node));
                }
            }
            let column = margin + before.turn().pick(0, room);
            let text = format!(" {}{} ", before.san(played), self.signs(node));
            let length = width(&text) as u16;
            row.put(column, " ".repeat(room.into()), Style::new(), Link::About(node));
            row.put(column, text, self.move_style(node, Style::new().bold()), Link::Move(node));
            if let Some(score) = self.tree.notes(node).evaluation().map(annotation::short_score)
                && let Some(offset) = room.min(SCORE_END).checked_sub(score.len() as u16 + 1)
                && offset >= length
            {
                row.put(column + offset, score, quiet, Link::None);
            }
        }
        row
    }

    /// Moves and comments that run on, beside a rule for each variation that they are in.
    fn variation_rows(&self, first: ListedMove, moves: &[ListedMove]) -> Vec<Row> {
        let (rule, branch) = self.theme.charset.pick(("│", "├"), ("|", "+"));
        let most_rules = usize::from(self.width / 7).max(2);
        // Where the rules would crowd out the moves, a number says how many there are.
        let outer = match first.depth as usize {
            depth if depth > most_rules => format!("{depth:>0$}", 2 * most_rules - 1),
            depth => format!(" {}", format!("{rule} ").repeat(depth - 1)),
        };
        let mut flow = Flow::new(width(&outer) as u16 + 2, self.width);
        let mut needs_number = true;
        for &ListedMove { node, .. } in moves {
            let Some((before, played)) = self.tree.step_to(node) else { continue };
            needs_number |= self.add_comment(node, NotePlace::Before, &mut flow);
            let is_numbered = needs_number || before.turn() == Side::White;
            let number = if is_numbered { before.move_number().to_string() } else { String::new() };
            let text = format!("{number}{}{}", before.san(played), self.signs(node));
            flow.word(&text, self.move_style(node, Style::new()), Link::Move(node));
            needs_number = self.add_comment(node, NotePlace::After, &mut flow);
        }
        let mut rows = flow.into_rows();
        for (index, row) in rows.iter_mut().enumerate() {
            let inner = if index == 0 && first.starts_variation { branch } else { rule };
            row.put(0, format!("{outer}{inner}"), self.theme.quiet, Link::None);
        }
        rows
    }

    fn comment_rows(&self, node: NodeId, place: NotePlace) -> Vec<Row> {
        let mut flow = Flow::new(1, self.width);
        self.add_comment(node, place, &mut flow);
        flow.into_rows()
    }

    /// Says whether there is a comment.
    fn add_comment(&self, node: NodeId, place: NotePlace, flow: &mut Flow) -> bool {
        let comment = self.comment(node, place);
        let style = colored(0x5f_87_5f, Color::Green, self.theme).italic();
        let shown = truncate(&comment, LONGEST_COMMENT, self.theme.charset);
        flow.prose(&shown, style, Link::About(node));
        !comment.is_empty()
    }

    fn comment(&self, node: NodeId, place: NotePlace) -> String {
        annotation::comment(&self.shown_notes(node), place)
    }

    fn has_long_comment(&self, node: NodeId) -> bool {
        annotation::comments(&self.shown_notes(node)).len() > LONG_COMMENT
    }

    fn signs(&self, node: NodeId) -> String {
        annotation::signs(&self.shown_notes(node))
    }

    fn shown_notes(&self, node: NodeId) -> Notes {
        excerpt::of_notes(self.tree.notes(node))
    }

    fn move_style(&self, node: NodeId, plain: Style) -> Style {
        if node == self.selected {
            return self.theme.accent.reversed();
        }
        let color =
            self.shown_notes(node).nags.into_iter().find_map(|nag| nag_style(nag, self.theme));
        plain.patch(color.unwrap_or_default())
    }
}

/// The colour of a move with this mark.
pub(crate) fn nag_style(nag: Nag, theme: &Theme) -> Option<Style> {
    let colored = |rgb, named| colored(rgb, named, theme);
    match nag.0 {
        1 | 3 => Some(colored(0x00_af_5f, Color::Green)),
        2 => Some(colored(0xd7_5f_00, Color::Red)),
        4 => Some(theme.warning),
        5 => Some(colored(0xaf_5f_d7, Color::Magenta)),
        6 => Some(colored(0xaf_87_00, Color::Yellow)),
        _ => None,
    }
}

/// In a mid tone, which reads on a dark background and on a light one.
fn colored(rgb: u32, named: Color, theme: &Theme) -> Style {
    Style::new().fg(theme.depth.color(PaletteColor::new(rgb, named)))
}
