//! What stands beside the board: the players, the moves, the engine's lines and the explorer.

use std::time::Duration;

use chess_core::live::{TimeControl, recorded_time};
use chess_core::tree::GameTree;
use chess_core::{Color, GameResult};
use chess_files::open_game::OpenGame;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::state::ScreenState;
use crate::analysis::games::Games;
use crate::board::move_list::MoveTree;
use crate::board::panel;
use crate::board::players::PlayerRows;
use crate::target::{Hotspots, Target};
use crate::theme::Theme;

/// Room for two columns, each as wide as is easy to read.
pub(super) const WIDEST: u16 = 120;
/// From this width on, the engine and the explorer have a column of their own.
const TWO_COLUMNS: u16 = 76;
/// A lower panel has no rows for captured pieces while the moves share their column.
const ROOMY: u16 = 24;
/// From this height on, an engine line in a column of its own has two rows.
const TALL: u16 = 20;
/// The explorer's border, and two rows inside it.
const LOWEST_EXPLORER: u16 = 4;

/// The panel, all but the explorer.
pub(super) struct SidePanel<'a> {
    pub(super) games: &'a Games,
    pub(super) state: &'a ScreenState,
    pub(super) bottom: Color,
    pub(super) theme: &'a Theme,
}

impl SidePanel<'_> {
    /// Returns the room that is left for the explorer.
    pub(super) fn draw(&self, frame: &mut Frame, area: Rect, hotspots: &mut Hotspots) -> Rect {
        let engine = &self.state.engine;
        let is_exploring = self.state.explorer.is_some();
        let has_extras = engine.is_on() || is_exploring;
        if has_extras && area.width >= TWO_COLUMNS {
            return self.draw_two_columns(frame, area, hotspots);
        }
        let between = if has_extras && area.height < ROOMY {
            self.draw_names(frame, area)
        } else {
            self.players().draw(self.bottom, frame, area, self.theme)
        };
        let half = between.height.saturating_sub(engine.height(1)) / 2;
        let explorer_rows = if is_exploring { half.max(LOWEST_EXPLORER) } else { 0 };
        let [upper, rest] = Layout::vertical([Fill(1), Length(explorer_rows)]).areas(between);
        let mut inside = self.draw_box(frame, upper);
        if engine.is_on() {
            inside = self.draw_lines_at_foot(frame, inside, hotspots);
        }
        self.draw_moves(frame, inside, hotspots);
        rest
    }

    fn draw_two_columns(&self, frame: &mut Frame, area: Rect, hotspots: &mut Hotspots) -> Rect {
        let [first, second] = Layout::horizontal([Fill(1); 2]).spacing(1).areas(area);
        let between = self.players().draw(self.bottom, frame, first, self.theme);
        let inside = self.draw_box(frame, between);
        self.draw_moves(frame, inside, hotspots);
        let second = Rect { y: between.y, height: between.height, ..second };
        let engine = &self.state.engine;
        if !engine.is_on() {
            return second;
        }
        let rows_a_line = if between.height < TALL { 1 } else { 2 };
        let [lines, rest] =
            Layout::vertical([Length(engine.height(rows_a_line) + 2), Fill(1)]).areas(second);
        let inside = panel::draw_box(panel::title(&engine.title()), None, frame, lines, self.theme);
        engine.draw(self.tree().position(), frame, inside, self.theme, hotspots);
        rest
    }

    /// Draws the players without their captures, and returns the room between them.
    fn draw_names(&self, frame: &mut Frame, area: Rect) -> Rect {
        let [top, between, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        let players = self.players();
        players.draw_name(!self.bottom, frame, top, self.theme);
        players.draw_name(self.bottom, frame, bottom, self.theme);
        between
    }

    /// Draws the box of the moves, and returns the room inside.
    fn draw_box(&self, frame: &mut Frame, area: Rect) -> Rect {
        let title = match self.result() {
            Some(result) => panel::title(&format!("Game over  {result}")),
            None => panel::status(self.tree().position(), self.theme),
        };
        panel::draw_box(title, self.activity().as_deref(), frame, area, self.theme)
    }

    fn draw_moves(&self, frame: &mut Frame, area: Rect, hotspots: &mut Hotspots) {
        let outline = self.games.current.outline();
        let moves = MoveTree { tree: self.tree(), outline, selected: self.tree().cursor() };
        for (place, node) in moves.draw(frame.buffer_mut(), area, self.theme) {
            hotspots.add(place, Target::Move(node));
        }
    }

    /// Returns the room above the engine's lines.
    fn draw_lines_at_foot(&self, frame: &mut Frame, area: Rect, hotspots: &mut Hotspots) -> Rect {
        let engine = &self.state.engine;
        let rows_a_line = if area.height >= 3 * engine.height(2) { 2 } else { 1 };
        let height = engine.height(rows_a_line).min(area.height.saturating_sub(2));
        let [above, rule, lines] =
            Layout::vertical([Fill(1), Length(1), Length(height)]).areas(area);
        let dashes = self.theme.charset.pick("─", "-").repeat(rule.width.into());
        let title = format!("{} {dashes}", engine.title());
        frame.render_widget(Line::styled(title, self.theme.quiet), rule);
        engine.draw(self.tree().position(), frame, lines, self.theme, hotspots);
        above
    }

    fn tree(&self) -> &GameTree {
        self.games.current.tree()
    }

    fn players(&self) -> PlayerRows<'_> {
        let tree = self.tree();
        PlayerRows {
            tags: &tree.tags,
            game: self.games.current.game(),
            clocks: Color::ALL.map(|side| clock(&self.games.current, side)),
            turn: self.result().is_none().then(|| tree.position().turn()),
        }
    }

    /// The game's result, if the board shows its end.
    fn result(&self) -> Option<GameResult> {
        let result = self.tree().tags.result();
        (result != GameResult::Unfinished && self.games.is_at_last_move()).then_some(result)
    }

    fn activity(&self) -> Option<String> {
        let autoplay = &self.state.autoplay;
        if autoplay.is_on() {
            return Some(format!("Playing, {} s a move", autoplay.pace().as_secs_f64()));
        }
        match self.games.depth() {
            0 => None,
            1 => Some("Variation".to_owned()),
            depth => Some(format!("Variation, {depth} deep")),
        }
    }
}

/// Before its first move a side has the full time, if the game goes on to record any.
fn clock(game: &OpenGame, side: Color) -> Option<Duration> {
    if !game.outline().has_clocks() {
        return None;
    }
    let tree = game.tree();
    recorded_time(tree, tree.cursor(), side).or_else(|| {
        recorded_time(tree, game.outline().end(), side)?;
        Some(TimeControl::from_tags(&tree.tags)?.base())
    })
}
