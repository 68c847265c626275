//! The explorer panel: what was played in the open files from the position on the board.

use chess_core::{Move, Position};
use chess_files::collection::{Collection, Explorer, Findings, Selection};
use chess_study::explorer::{Continuation, Statistics, Tally};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use tui_kit::text::fit;
use tui_kit::widgets::{Column, Motion, Table, TableEvent, TableState};
use tui_kit::{ColorDepth, Styles, Waker};

use crate::board::panel;
use crate::target::Input;
use crate::theme::Theme;
use crate::words::statistics::{BAR_SHADES, bar_symbols, opening_after, rating};
use crate::words::{self, counted, grouped};

/// Black or white, whichever shows on each part of a bar.
const LABEL_SHADES: [u8; 3] = [16, 16, 252];
const WIDEST_BAR: u16 = 24;
/// With less room than this beside the bars, only the selected move's opening is named.
const NARROWEST_OPENING: u16 = 20;

/// The table's columns, by their index.
const MOVE: usize = 0;
const GAMES: usize = 1;
const BAR: usize = 2;
const RATING: usize = 3;
const OPENING: usize = 4;

/// An explorer, and which of its moves is selected.
#[derive(Debug)]
pub(super) struct ExplorerPanel {
    explorer: Explorer,
    table: TableState,
}

impl ExplorerPanel {
    pub(super) fn new(collection: Collection) -> Self {
        Self { explorer: Explorer::new(collection), table: TableState::default() }
    }

    pub(super) fn follow(&mut self, position: &Position, waker: &Waker) {
        if self.explorer.follow(position, waker) {
            self.table = TableState::default();
        }
    }

    pub(super) fn move_selection(&mut self, rows: isize) {
        self.table.selection.go(Motion::Rows(rows), self.explorer.move_count());
    }

    pub(super) fn selected(&self) -> Option<Move> {
        self.explorer.move_at(self.table.selection.index())
    }

    /// The move that `press` is on.
    pub(super) fn click(&mut self, press: &Input) -> Option<Move> {
        match self.table.update(press, self.explorer.move_count())? {
            TableEvent::Row(row) => self.explorer.move_at(row),
            TableEvent::Title(_) => None,
        }
    }

    /// A heading, and the games behind the selected move of `position`.
    pub(super) fn games(&self, position: &Position) -> Option<(String, Selection)> {
        let heading = match self.selected() {
            Some(chosen) => format!("Games with {}", words::numbered(position, chosen)),
            None => "Games that ended here".to_owned(),
        };
        Some((heading, self.explorer.games_with(self.selected())?))
    }

    /// Draws the panel, whose selected move stands out by `styles`.
    pub(super) fn draw(&mut self, styles: Styles, frame: &mut Frame, area: Rect, theme: &Theme) {
        let findings = self.explorer.findings();
        let title = panel::title("Explorer");
        let inside = panel::draw_box(title, totals(findings).as_deref(), frame, area, theme);
        let remark = match findings {
            Findings::Indexing(percent) => format!("Reading the games: {percent}%"),
            Findings::TooManyGames(limit) => {
                format!("Over {}: use `explore`", counted(*limit as u64, "game"))
            }
            Findings::Ready(found) if found.total().games == 0 => "No game got here.".into(),
            Findings::Ready(found) if found.continuations().is_empty() => {
                "No game went further.".into()
            }
            Findings::Ready(found) => {
                return draw_moves(found, &mut self.table, styles, frame, inside, theme);
            }
        };
        let remark = fit(&remark, inside.width.into(), theme.charset);
        frame.render_widget(Span::styled(remark, theme.quiet), inside);
    }
}

fn totals(findings: &Findings) -> Option<String> {
    let Findings::Ready(statistics) = findings else { return None };
    let games = counted(statistics.total().games, "game");
    Some(match statistics.continuations().len() {
        0 => games,
        moves => format!("{} in {games}", counted(moves as u64, "move")),
    })
}

fn draw_moves(
    statistics: &Statistics,
    state: &mut TableState,
    styles: Styles,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
) {
    let moves = statistics.continuations();
    let opening = |next: &Continuation| {
        opening_after(statistics, next).map(|opening| opening.to_string()).unwrap_or_default()
    };
    let cell = |row: usize, column| match column {
        MOVE => Span::raw(moves[row].san.clone()),
        GAMES => Span::raw(grouped(moves[row].tally.games)),
        RATING => Span::styled(rating(&moves[row].tally), theme.quiet),
        OPENING => Span::styled(opening(&moves[row]), theme.quiet),
        _ => Span::default(),
    };
    let widest = |column| (0..moves.len()).map(|row| cell(row, column).width() as u16).max();
    let [san, games, ratings] = [MOVE, GAMES, RATING].map(|column| widest(column).unwrap_or(0));
    let spare = area.width.saturating_sub(san + games + WIDEST_BAR + ratings + 4);
    let openings = if spare >= NARROWEST_OPENING { spare } else { 0 };
    let columns = vec![
        Column::new("", san),
        Column::new("", games).right_aligned(),
        Column::new("", WIDEST_BAR).shrinking_to(1),
        Column::new("", ratings).right_aligned(),
        Column::new("", openings),
    ];

    let mut rows = area;
    if openings == 0 && area.height > 3 {
        rows.height = (area.height - 1).min(moves.len() as u16);
        let name = fit(&opening(&moves[state.selection.index()]), area.width.into(), theme.charset);
        let under = Rect { y: rows.bottom(), height: 1, ..area };
        frame.render_widget(Span::styled(name, theme.quiet), under);
    }
    let table = Table::new(columns, moves.len(), cell, styles).gap(1);
    frame.render_stateful_widget(table, rows, state);
    for (row, place) in state.cells(BAR) {
        frame.render_widget(ResultBar(&moves[row].tally, theme), place);
    }
}

/// White's wins, the draws and Black's wins. In colour, a part with the room shows its percentage.
struct ResultBar<'a>(&'a Tally, &'a Theme);

impl Widget for ResultBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(tally, theme) = self;
        // The mark of a selected row would turn the shades round.
        Clear.render(area, buffer);
        let Some((widths, percentages)) = tally.shares(area.width).zip(tally.shares(100)) else {
            return Span::styled("no result", theme.quiet).render(area, buffer);
        };
        let part = |part: usize| {
            let width = usize::from(widths[part]);
            if theme.depth <= ColorDepth::Ansi16 {
                return Span::raw(bar_symbols(theme.charset)[part].repeat(width));
            }
            let style = Style::new()
                .fg(Color::Indexed(LABEL_SHADES[part]))
                .bg(Color::Indexed(BAR_SHADES[part]));
            let label = format!("{}%", percentages[part]);
            let label = if label.len() <= width { &label } else { "" };
            Span::styled(format!("{label:^width$}"), style)
        };
        (0..3).map(part).collect::<Line>().render(area, buffer);
    }
}
