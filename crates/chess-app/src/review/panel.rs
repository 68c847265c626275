//! What stands beside the board: how each side played, the graph and the moves.

use chess_core::{Color, Role};
use chess_files::open_game::Outline;
use chess_study::review::Mark;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tui_kit::text::fit;

use super::focus::{Focus, LineKind};
use super::graph::{Graph, mark_style};
use super::live_review::{LiveReview, Stage};
use super::session::ReviewSession;
use crate::board::move_list::MoveTree;
use crate::board::panel;
use crate::context::Context;
use crate::target::{Hotspots, Target};
use crate::theme::Theme;
use crate::words;

/// The columns that the figures of a player take.
const FIGURES_WIDTH: usize = 14;

pub(super) fn draw(
    session: &ReviewSession,
    frame: &mut Frame,
    area: Rect,
    context: &Context,
    hotspots: &mut Hotspots,
) {
    let theme = &context.app.theme;
    let live_review = &session.live_review;
    // An even number of rows puts level chances on the edge between two, and one more holds the dots.
    let graph_rows = (area.height / 8 * 2).clamp(2, 10) + 1;
    let heights = [Constraint::Length(3), Constraint::Length(graph_rows), Constraint::Fill(1)];
    let [figures, graph, moves] = Layout::vertical(heights).areas(area);
    let rows = Color::ALL.map(|side| player_row(live_review, side, area.width, theme));
    for (row, line) in figures.rows().zip([legend(theme)].into_iter().chain(rows)) {
        frame.render_widget(line, row);
    }
    let chances = Graph {
        review: &live_review.review,
        error_plies: live_review.error_plies(),
        ply: session.ply(),
        theme,
    };
    for (index, column) in graph.columns().enumerate() {
        hotspots.add(column, Target::Item(chances.ply_of_column(index, graph.width)));
    }
    frame.render_widget(chances, graph);

    let game = |ply| MoveTree {
        tree: &live_review.marked,
        outline: &live_review.outline,
        selected: live_review.node(ply),
    };
    let (title, list) = match &session.focus {
        Focus::Game => {
            (format!("Moves  {}", live_review.marked.tags.result()), game(session.ply()))
        }
        Focus::Retry { .. } => {
            let (number, count) = session.round.place(&live_review.review, session.side);
            (format!("Retry {number}/{count}"), game(session.ply() - 1))
        }
        Focus::Line(kind, line) => {
            let title = if *kind == LineKind::Refutation { "Best answer" } else { "Best line" };
            (
                title.to_owned(),
                MoveTree { tree: line, outline: &Outline::of(line), selected: line.cursor() },
            )
        }
    };
    let activity = match live_review.stage {
        Stage::Running(done) => Some(format!("Reviewing {:.0}%", (done * 100.0).min(99.0))),
        _ if !context.app.tasks.is_empty() => Some("Making puzzles".to_owned()),
        _ => session.side.map(|side| format!("{side}'s mistakes")),
    };
    let inside = panel::draw_box(panel::title(&title), activity.as_deref(), frame, moves, theme);
    for (place, node) in list.draw(frame.buffer_mut(), inside, theme) {
        hotspots.add(place, Target::Move(node));
    }
}

fn legend(theme: &Theme) -> Line<'static> {
    let sign = |mark: Mark| {
        Span::styled(format!("{:>3}", mark.nag().to_string()), mark_style(mark, theme))
    };
    let mut line = Line::from(Span::styled("Accuracy", theme.quiet)).right_aligned();
    line.extend(Mark::ALL.map(sign));
    line
}

fn player_row(live_review: &LiveReview, side: Color, width: u16, theme: &Theme) -> Line<'static> {
    let name = words::short_name(&live_review.marked.tags, side);
    let king =
        Span::styled(format!("{} ", theme.symbol(Role::King.of(side))), theme.off_board(side));
    let room = usize::from(width).saturating_sub(FIGURES_WIDTH + 3);
    let mut line =
        Line::from(vec![king, " ".into(), fit(&printable(name), room, theme.charset).bold()]);
    if let Some(performance) = live_review.performance(side) {
        // A figure that may yet change is not made to stand out.
        let style =
            if live_review.stage == Stage::Complete { Style::new().bold() } else { theme.quiet };
        line.push_span(Span::styled(format!("{:>4.0}%", performance.accuracy), style));
        line.extend(Mark::ALL.map(|mark| match performance.count(mark) {
            0 => Span::styled("  0", theme.quiet),
            count => Span::styled(format!("{count:>3}"), mark_style(mark, theme)),
        }));
    }
    line
}
