//! What stands beside the board: the players, their clocks and captures, and the moves.

use chess_core::Color;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Padding;
use terminal_session::text::{truncate, width, wrap};

use crate::narration::{self, LOW_TIME};
use crate::screens::{Hotspots, Scene, Theme};
use crate::session::engine::Evaluation;

const EVALUATION_ROWS: u16 = 4;

pub(crate) fn draw(
    scene: &Scene,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let [top_name, top_captures, list, bottom_captures, bottom_name] =
        Layout::vertical([1, 1, area.height - 4, 1, 1].map(Constraint::Length)).areas(area);
    for (side, name, captures) in
        [(!scene.bottom, top_name, top_captures), (scene.bottom, bottom_name, bottom_captures)]
    {
        draw_player(scene, side, frame, name, theme);
        frame.render_widget(captured_by(scene, side, theme), captures);
    }

    let mut block = theme.charset.block().border_style(theme.quiet).padding(Padding::horizontal(1));
    block = block.title(status(scene, theme));
    if let Some(activity) = &scene.activity {
        block = block.title_bottom(Line::styled(format!(" {activity} "), theme.accent).centered());
    }
    let mut inside = block.inner(list);
    frame.render_widget(block, list);
    if let Some(evaluation) = scene.evaluation {
        inside.height -= EVALUATION_ROWS;
        let below = Rect { y: inside.bottom(), height: EVALUATION_ROWS, ..inside };
        draw_evaluation(evaluation, frame, below, theme);
    }
    draw_moves(scene, frame, inside, theme, hotspots);
}

fn draw_player(scene: &Scene, side: Color, frame: &mut Frame, row: Rect, theme: &Theme) {
    let is_to_move = scene.turn == Some(side);
    let clock = scene.clocks[side.index()].map_or(Span::default(), |remaining| {
        let style = if remaining < LOW_TIME { theme.warning } else { Style::new().bold() };
        let text = format!(" {} ", narration::clock(remaining));
        Span::styled(text, if is_to_move { style.reversed() } else { style })
    });
    let name = narration::player(&scene.record.tags, side);
    let rating = scene.record.tags.get(side.pick("WhiteElo", "BlackElo"));
    let rating = rating.and_then(|rating| rating.parse::<u16>().ok());
    let rating = rating.map_or(String::new(), |rating| format!(" {rating}"));
    let room = usize::from(row.width).saturating_sub(clock.width() + width(&rating) + 3);
    let pointer = if is_to_move { theme.charset.pick("▸ ", "> ") } else { "  " };
    let line = Line::from(vec![
        Span::styled(pointer, theme.accent),
        truncate(&printable(&name), room, theme.charset).into_owned().bold(),
        Span::styled(rating, theme.quiet),
    ]);
    frame.render_widget(line, row);
    frame.render_widget(Line::from(clock).right_aligned(), row);
}

/// What `side` has taken, the most valuable first, and its lead in material.
fn captured_by(scene: &Scene, side: Color, theme: &Theme) -> Line<'static> {
    let mut pieces: Vec<_> = scene.shown.captured_by(side).iter().copied().collect();
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.role));
    let mut line = Line::from("  ");
    for &piece in &pieces {
        line.push_span(Span::styled(theme.symbol(piece), theme.off_board(piece.color)));
    }
    if !pieces.is_empty() {
        line.extend([Span::styled(" ", theme.off_board(!side)), " ".into()]);
    }
    let lead = scene.shown.position().material_balance() * side.pick(1, -1);
    if lead > 0 {
        line.push_span(format!("+{lead}"));
    }
    line
}

fn status(scene: &Scene, theme: &Theme) -> Line<'static> {
    let plain = Style::reset().bold();
    if let Some(result) = &scene.result {
        return Line::from(Span::styled(format!(" {result} "), plain));
    }
    let position = scene.shown.position();
    let turn = position.turn();
    let disc = theme.charset.pick(turn.pick("⚪ ", "⚫ "), "");
    let mut line = Line::from(Span::styled(format!(" {disc}{turn} to move "), plain));
    if position.is_check() {
        line.push_span(Span::styled(theme.charset.pick(" ⚠ Check ", " ! Check "), theme.warning));
    }
    line
}

fn draw_evaluation(evaluation: &Evaluation, frame: &mut Frame, area: Rect, theme: &Theme) {
    let depth = evaluation.depth.map_or(String::new(), |depth| format!("  depth {depth}"));
    let rule = Line::styled(theme.charset.pick("─", "-").repeat(area.width.into()), theme.quiet);
    let verdict = Line::from(vec![
        Span::styled(&evaluation.score, theme.accent),
        Span::styled(depth, theme.quiet),
    ]);
    let mut lines = vec![rule, verdict];
    lines.extend(wrap(&evaluation.best_line, area.width.into()).into_iter().map(Line::from));
    for (row, line) in area.rows().zip(lines) {
        frame.render_widget(line, row);
    }
}

/// One row a move pair, scrolled so that the move shown has some of its sequel under it.
fn draw_moves(
    scene: &Scene,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let first = scene.record.start().move_number();
    // A game that Black starts leaves the first place empty.
    let skipped = first.turn.index();
    let row_of = |plies: usize| (plies + skipped).saturating_sub(1) / 2;
    let (height, shown) = (usize::from(area.height), scene.shown.moves().len());
    let last_row = (row_of(shown) + height / 2).min(row_of(scene.nodes.len()));
    let first_row = (last_row + 1).saturating_sub(height);
    let column_width = (area.width - 5) / 2;

    for (row, cells) in (first_row..).zip(area.rows()) {
        for column in 0..2_u16 {
            let index = (2 * row + usize::from(column)).checked_sub(skipped);
            let Some(index) = index.filter(|&index| index < scene.nodes.len()) else { continue };
            let number = format!("{:>3}.", u64::from(first.number) + row as u64);
            frame.render_widget(Span::styled(number, theme.quiet), cells);
            let place =
                Rect { x: cells.x + 4 + column * column_width, width: column_width, ..cells };
            frame.render_widget(listed_move(scene, index, theme), place);
            hotspots.add_item(place, index + 1);
        }
    }
}

fn listed_move(scene: &Scene, index: usize, theme: &Theme) -> Line<'static> {
    let (record, node) = (scene.record, scene.nodes[index]);
    let san = scene.line.earlier_positions()[index].san(scene.line.moves()[index]);
    let judgement = narration::judgement(record.notes(node));
    let is_shown = index + 1 == scene.shown.moves().len();
    let style = if is_shown { theme.accent.reversed() } else { Style::new() };
    let mut line = Line::from(Span::styled(format!(" {san}{judgement} "), style));
    if !narration::prose(record.notes(node)).is_empty() {
        line.push_span(Span::styled("*", theme.accent));
    }
    if record.parent(node).is_some_and(|parent| record.children(parent).len() > 1) {
        line.push_span(Span::styled(theme.charset.pick("↓", "v"), theme.accent));
    }
    line
}
