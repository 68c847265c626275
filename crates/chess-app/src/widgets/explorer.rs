//! The explorer panel: what was played in the open files from the position on the board.

use chess_study::explorer::{Continuation, Statistics, Tally};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use tui_kit::ColorDepth;
use tui_kit::text::fit;

use crate::board::panel;
use crate::theme::Theme;
use crate::words::statistics::{BAR_SHADES, bar_symbols, opening_after, rating};
use crate::words::{counted, grouped};
use chess_files::collection::{Explorer, Findings};

/// Black or white, whichever shows on each part of a bar.
const LABEL_SHADES: [u8; 3] = [16, 16, 252];
const WIDEST_BAR: usize = 24;
/// With less room than this beside the bars, only the selected move's opening is named.
const NARROWEST_OPENING: usize = 20;

/// Draws the panel, and returns the row of each move with its place among them. Any `selected` move
/// stands out.
pub fn draw(
    explorer: &Explorer,
    selected: Option<usize>,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
) -> Vec<(Rect, usize)> {
    let activity = match explorer.findings() {
        Findings::Ready(statistics) => Some(match statistics.continuations().len() as u64 {
            0 => counted(statistics.total().games, "game"),
            moves => format!(
                "{} in {}",
                counted(moves, "move"),
                counted(statistics.total().games, "game")
            ),
        }),
        _ => None,
    };
    let inside = panel::draw_box(panel::title("Explorer"), activity.as_deref(), frame, area, theme);
    let remark = match explorer.findings() {
        Findings::Indexing(percent) => format!("Reading the games: {percent}%"),
        Findings::TooManyGames(limit) => {
            format!("Over {}: use `explore`", counted(*limit as u64, "game"))
        }
        Findings::Ready(statistics) if statistics.total().games == 0 => "No game got here.".into(),
        Findings::Ready(statistics) if statistics.continuations().is_empty() => {
            "No game went further.".into()
        }
        Findings::Ready(statistics) => {
            return draw_moves(statistics, selected, frame, inside, theme);
        }
    };
    frame.render_widget(
        Span::styled(fit(&remark, inside.width.into(), theme.charset), theme.quiet),
        inside,
    );
    Vec::new()
}

/// The widths of the columns. An opening of 0 is not shown.
#[derive(Clone, Copy)]
struct Widths {
    san: usize,
    games: usize,
    bar: usize,
    rating: usize,
    opening: usize,
}

impl Widths {
    fn new(moves: &[Continuation], room: usize) -> Self {
        let widest = |width: fn(&Continuation) -> usize| moves.iter().map(width).max().unwrap_or(0);
        let (san, games) = (widest(|it| it.san.len()), widest(|it| grouped(it.tally.games).len()));
        let rating = widest(|it| if it.tally.mean_rating().is_some() { " 2000".len() } else { 0 });
        let left = room.saturating_sub(san + 1 + games + 1 + rating);
        let bar = left.min(WIDEST_BAR);
        let opening = Some(left - bar).filter(|&rest| rest > NARROWEST_OPENING).unwrap_or(0);
        Self { san, games, bar, rating, opening }
    }
}

fn draw_moves(
    statistics: &Statistics,
    selected: Option<usize>,
    frame: &mut Frame,
    mut area: Rect,
    theme: &Theme,
) -> Vec<(Rect, usize)> {
    let moves = statistics.continuations();
    let widths = Widths::new(moves, area.width.into());
    let name = |next, width| {
        let opening = opening_after(statistics, next).map(|opening| opening.to_string());
        Span::styled(fit(&opening.unwrap_or_default(), width, theme.charset), theme.quiet)
    };
    if widths.opening == 0 && area.height > 3 {
        area.height = (area.height - 1).min(moves.len() as u16);
        let last_row = Rect { y: area.bottom(), height: 1, ..area };
        frame.render_widget(name(&moves[selected.unwrap_or(0)], area.width.into()), last_row);
    }
    let height = usize::from(area.height);
    let first =
        selected.unwrap_or(0).saturating_sub(height / 2).min(moves.len().saturating_sub(height));
    let rows = moves.iter().enumerate().skip(first).zip(area.rows());
    rows.map(|((place, next), row)| {
        let Widths { san, games, .. } = widths;
        let label = format!("{:san$} {:>games$}", next.san, grouped(next.tally.games));
        let style = if selected == Some(place) { theme.accent.reversed() } else { Style::new() };
        let mut line = Line::from(vec![Span::styled(label, style), " ".into()]);
        line.extend(bar(&next.tally, widths.bar, theme));
        line.push_span(Span::styled(
            format!("{:>1$}", rating(&next.tally), widths.rating),
            theme.quiet,
        ));
        if widths.opening > 0 {
            line.extend([" ".into(), name(next, widths.opening - 1)]);
        }
        frame.render_widget(line, row);
        (row, place)
    })
    .collect()
}

/// White's wins, the draws and Black's wins. In colour, a part with the room shows its percentage.
fn bar(tally: &Tally, width: usize, theme: &Theme) -> Vec<Span<'static>> {
    let (Some(widths), Some(percentages)) = (tally.shares(width as u16), tally.shares(100)) else {
        return vec![Span::styled(fit("no result", width, theme.charset), theme.quiet)];
    };
    let part = |part: usize| {
        let width = usize::from(widths[part]);
        if theme.depth <= ColorDepth::Ansi16 {
            return Span::raw(bar_symbols(theme.charset)[part].repeat(width));
        }
        let style = Style::new()
            .fg(Color::Indexed(LABEL_SHADES[part]))
            .bg(Color::Indexed(BAR_SHADES[part]));
        let label = Some(format!("{}%", percentages[part])).filter(|label| label.len() <= width);
        Span::styled(format!("{:^width$}", label.unwrap_or_default()), style)
    };
    (0..3).map(part).collect()
}
