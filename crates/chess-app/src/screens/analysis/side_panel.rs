//! What stands beside the board: the players, the moves, the engine's lines and the explorer.

use std::time::Duration;

use chess_core::live::{TimeControl, recorded_time};
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, GameResult};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::AnalysisScreen;
use crate::board::move_list::MoveTree;
use crate::board::panel;
use crate::board::players::PlayerRows;
use crate::narration::analysis::MOST_LINES;
use crate::theme::Theme;
use crate::widgets::event::{Hotspots, Target};
use crate::widgets::explorer;

/// Room for two columns, each as wide as is easy to read.
pub(super) const WIDEST: u16 = 120;
/// From this width on, the engine and the explorer have a column of their own.
const TWO_COLUMNS: u16 = 76;
/// A lower panel has no rows for captured pieces while the moves share their column.
const ROOMY: u16 = 24;
/// The explorer's border, and two rows inside it.
const LOWEST_EXPLORER: u16 = 4;

/// The engine's lines are the first [`MOST_LINES`] items, and the explorer's moves the rest.
pub(super) fn draw(
    screen: &AnalysisScreen,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let (engine, position) = (&screen.engine, screen.session.tree().position());
    let has_extras = engine.is_on() || screen.explorer.is_some();
    let explorer_area = if has_extras && area.width >= TWO_COLUMNS {
        let [first, second] = Layout::horizontal([Fill(1); 2]).spacing(1).areas(area);
        let between = draw_players(screen, frame, first, true, theme);
        let moves = draw_box(screen, frame, between, theme);
        draw_moves(screen, frame, moves, theme, hotspots);
        let height = if engine.is_on() {
            engine.height(if between.height < 20 { 1 } else { 2 }) + 2
        } else {
            0
        };
        let second = Rect { y: between.y, height: between.height, ..second };
        let [lines, rest] = Layout::vertical([Length(height), Fill(1)]).areas(second);
        let inside = panel::draw_box(panel::title(&engine.title()), None, frame, lines, theme);
        engine.draw(position, frame, inside, theme, hotspots);
        rest
    } else {
        let between = draw_players(screen, frame, area, !has_extras || area.height >= ROOMY, theme);
        let height = if screen.explorer.is_some() {
            (between.height.saturating_sub(engine.height(1)) / 2).max(LOWEST_EXPLORER)
        } else {
            0
        };
        let [upper, rest] = Layout::vertical([Fill(1), Length(height)]).areas(between);
        let inside = draw_box(screen, frame, upper, theme);
        let moves = draw_lines_at_foot(screen, frame, inside, theme, hotspots);
        draw_moves(screen, frame, moves, theme, hotspots);
        rest
    };
    if let Some(explorer) = &screen.explorer {
        for (row, place) in explorer::draw(
            explorer,
            (!screen.is_pointing()).then_some(screen.explored),
            frame,
            explorer_area,
            theme,
        ) {
            hotspots.add_item(row, MOST_LINES + place);
        }
    }
}

/// Returns the room between them.
fn draw_players(
    screen: &AnalysisScreen,
    frame: &mut Frame,
    area: Rect,
    shows_captures: bool,
    theme: &Theme,
) -> Rect {
    let tree = screen.session.tree();
    let players = PlayerRows {
        tags: &tree.tags,
        game: screen.session.game(),
        clocks: Color::ALL.map(|side| clock(tree, side)),
        turn: result(screen).is_none().then(|| tree.position().turn()),
    };
    if shows_captures {
        return players.draw(screen.bottom, frame, area, theme);
    }
    let [top, between, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    players.draw_name(!screen.bottom, frame, top, theme);
    players.draw_name(screen.bottom, frame, bottom, theme);
    between
}

/// The box of the moves. Returns the room inside.
fn draw_box(screen: &AnalysisScreen, frame: &mut Frame, area: Rect, theme: &Theme) -> Rect {
    let title = match result(screen) {
        Some(result) => panel::title(&format!("Game over  {result}")),
        None => panel::status(screen.session.tree().position(), theme),
    };
    panel::draw_box(title, activity(screen).as_deref(), frame, area, theme)
}

fn draw_moves(
    screen: &AnalysisScreen,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let tree = screen.session.tree();
    let moves = MoveTree { tree, selected: tree.cursor() };
    for (place, node) in moves.draw(frame.buffer_mut(), area, theme) {
        hotspots.add(place, Target::Move(node));
    }
}

/// Returns the room above the engine's lines, which is all of it while the engine is off.
fn draw_lines_at_foot(
    screen: &AnalysisScreen,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) -> Rect {
    let engine = &screen.engine;
    if !engine.is_on() {
        return area;
    }
    let rows_a_line = if area.height >= 3 * engine.height(2) { 2 } else { 1 };
    let height = engine.height(rows_a_line).min(area.height.saturating_sub(2));
    let [above, rule, lines] = Layout::vertical([Fill(1), Length(1), Length(height)]).areas(area);
    let dashes = theme.charset.pick("─", "-").repeat(rule.width.into());
    frame.render_widget(Line::styled(format!("{} {dashes}", engine.title()), theme.quiet), rule);
    engine.draw(screen.session.tree().position(), frame, lines, theme, hotspots);
    above
}

/// The game's result, if the board shows its end.
fn result(screen: &AnalysisScreen) -> Option<GameResult> {
    let result = screen.session.tree().tags.result();
    (result != GameResult::Unfinished && screen.session.is_at_last_move()).then_some(result)
}

fn activity(screen: &AnalysisScreen) -> Option<String> {
    if screen.autoplay.is_on() {
        return Some(format!("Playing, {} s a move", screen.autoplay.pace().as_secs_f64()));
    }
    let tree = screen.session.tree();
    match tree.ancestors(tree.cursor()).filter(|&node| tree.starts_variation(node)).count() {
        0 => None,
        1 => Some("Variation".to_owned()),
        depth => Some(format!("Variation, {depth} deep")),
    }
}

/// Before its first move a side has the full time, if the game goes on to record any.
fn clock(tree: &GameTree, side: Color) -> Option<Duration> {
    recorded_time(tree, tree.cursor(), side).or_else(|| {
        recorded_time(tree, tree.end_of_line(NodeId::ROOT), side)?;
        Some(TimeControl::from_tags(&tree.tags)?.base())
    })
}
