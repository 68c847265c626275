//! One line of a game in two columns, as players write it down.

use chess_core::tree::{GameTree, NodeId};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::target::{Hotspots, Target};
use crate::theme::Theme;
use crate::words::{annotation, excerpt};

/// The moves from the start of `tree` to `last`.
pub(crate) struct Scoresheet<'a> {
    pub tree: &'a GameTree,
    pub last: NodeId,
    /// The move that the board shows.
    pub shown: NodeId,
}

impl Scoresheet<'_> {
    /// Draws one row a move pair, scrolled so that the move shown has some of its sequel under it.
    pub(crate) fn draw(
        &self,
        frame: &mut Frame,
        area: Rect,
        theme: &Theme,
        hotspots: &mut Hotspots,
    ) {
        let nodes = self.tree.path_to(self.last);
        let first = self.tree.start().move_number();
        // A game that Black starts leaves the first place empty.
        let skipped = first.turn.index();
        let row_of = |plies: usize| (plies + skipped).saturating_sub(1) / 2;
        let height = usize::from(area.height);
        let shown = self.tree.path_to(self.shown).len();
        let last_row = (row_of(shown) + height / 2).min(row_of(nodes.len()));
        let first_row = (last_row + 1).saturating_sub(height);
        let column_width = (area.width - 5) / 2;

        for (row, cells) in (first_row..).zip(area.rows()) {
            for column in 0..2_u16 {
                let index = (2 * row + usize::from(column)).checked_sub(skipped);
                let Some(&node) = index.and_then(|index| nodes.get(index)) else { continue };
                let number = format!("{:>3}.", u64::from(first.number) + row as u64);
                frame.render_widget(Span::styled(number, theme.quiet), cells);
                let place =
                    Rect { x: cells.x + 4 + column * column_width, width: column_width, ..cells };
                frame.render_widget(self.entry(node, theme), place);
                hotspots.add(place, Target::Move(node));
            }
        }
    }

    fn entry(&self, node: NodeId, theme: &Theme) -> Line<'static> {
        let tree = self.tree;
        let san = tree.step_to(node).map(|(before, played)| before.san(played)).unwrap_or_default();
        let notes = excerpt::of_notes(tree.notes(node));
        let judgement = annotation::judgement(&notes);
        let style = if node == self.shown { theme.accent.reversed() } else { Style::new() };
        let mut line = Line::from(Span::styled(format!(" {san}{judgement} "), style));
        if !annotation::prose(&notes).is_empty() {
            line.push_span(Span::styled("*", theme.accent));
        }
        if tree.parent(node).is_some_and(|parent| tree.children(parent).len() > 1) {
            line.push_span(Span::styled(theme.charset.pick("↓", "v"), theme.accent));
        }
        line
    }
}
