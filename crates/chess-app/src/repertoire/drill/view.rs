//! Drawing the drill.

use chess_core::tree::NodeId;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use tui_kit::KeyCode;
use tui_kit::text::wrap;

use super::event::{Outcome, Turn};
use super::keys::keys;
use super::session::{DrillSession, Phase};
use super::words;
use crate::board::messages::{Message, Tone};
use crate::board::move_list::Scoresheet;
use crate::board::pane::BoardPane;
use crate::board::panel;
use crate::target::Hotspots;
use crate::theme::Theme;
use crate::words::{grouped, opening};

/// Comments read better in a panel that is wider than one for moves alone.
const WIDEST_PANEL: u16 = 56;

/// The moves keep this many rows, however long the comments are.
const FEWEST_MOVE_ROWS: u16 = 2;

/// While it `is_playing_out`, the moves after the one in view are kept out of sight.
pub(super) fn draw(
    board_pane: &mut BoardPane<DrillSession>,
    is_playing_out: bool,
    frame: &mut Frame,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let session = board_pane.session();
    let mut page = board_pane.page(&keys(session), theme);
    page.widest_panel = WIDEST_PANEL;
    page.heading = Some(Message(Tone::Plain, heading(session)));
    page.messages.splice(..0, situation(session, is_playing_out));
    if is_playing_out {
        page.board.arrows.clear();
        page.board.highlights.clear();
    }
    let areas = page.draw(frame, theme, hotspots);

    let [figures, middle] = Layout::vertical([Length(1), Fill(1)]).areas(areas.panel);
    draw_figures(session, frame, figures, theme);
    let inside = panel::draw_box(title(session, theme), None, frame, middle, theme);
    let comments = if is_playing_out { Vec::new() } else { session.comments() };
    let above = draw_comments(&comments, frame, inside, theme, hotspots);
    let tree = &session.line;
    let shown = tree.cursor();
    let last = if is_playing_out { shown } else { tree.end_of_line(NodeId::ROOT) };
    Scoresheet { tree, last, shown }.draw(frame, above, theme, hotspots);
    board_pane.draw_popups(frame, areas, theme);
}

fn turn_in_view(session: &DrillSession) -> Option<&Turn> {
    match &session.phase {
        Phase::Telling(turn) if !session.is_looking_back() => Some(turn),
        _ => None,
    }
}

/// It names the opening so far, and not the chapter, whose title often holds the answer.
fn heading(session: &DrillSession) -> String {
    let name = opening(&session.line, session.line.cursor());
    format!("As {}: {}", session.side, name.as_deref().unwrap_or("your repertoire"))
}

fn title(session: &DrillSession, theme: &Theme) -> Line<'static> {
    match turn_in_view(session).map(|turn| &turn.outcome) {
        Some(Outcome::Shown) => panel::title("New move"),
        Some(Outcome::Right) => panel::title("Right"),
        Some(Outcome::GaveUp | Outcome::Wrong(..)) => panel::title("Missed"),
        None if matches!(session.phase, Phase::Done) => panel::title("Done"),
        None => panel::status(session.line.position(), theme),
    }
}

fn draw_figures(session: &DrillSession, frame: &mut Frame, row: Rect, theme: &Theme) {
    let figure = |label, value| panel::figure(label, value, theme);
    frame.render_widget(figure(" To do ", grouped(session.sitting.moves_left() as u64)), row);
    let tally = session.tally;
    if tally.asked > 0 {
        let score = figure("Right ", format!("{} of {} ", tally.right, tally.asked));
        frame.render_widget(score.right_aligned(), row);
    }
}

/// Draws as much of `comments` as fits at the foot of `area`, and returns the room above.
fn draw_comments(
    comments: &[(String, String)],
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) -> Rect {
    let rule = theme.charset.pick("─", "-");
    let mut lines = Vec::new();
    for (name, comment) in comments {
        let label = Span::styled(format!("{name} "), theme.accent);
        lines.push(Line::from(vec![
            label,
            Span::styled(rule.repeat(area.width.into()), theme.quiet),
        ]));
        let comment = printable(comment);
        lines.extend(
            wrap(&comment, area.width.into()).into_iter().map(|it| Line::from(it.to_owned())),
        );
    }
    let room = usize::from(area.height.saturating_sub(FEWEST_MOVE_ROWS));
    let is_cut = lines.len() > room;
    if is_cut {
        lines.truncate(room.saturating_sub(1));
        let prompt = vec![Span::styled("m", theme.accent), Span::styled(" read on", theme.quiet)];
        lines.push(Line::from(prompt).right_aligned());
    }
    let [above, below] = Layout::vertical([Fill(1), Length(lines.len() as u16)]).areas(area);
    if is_cut {
        hotspots.add_key(below, KeyCode::Char('m').into());
    }
    frame.render_widget(Text::from(lines), below);
    above
}

/// How things stand.
fn situation(session: &DrillSession, is_playing_out: bool) -> Vec<Message> {
    let openings = &session.openings;
    let headline = |turn| Message(Tone::Important, words::headline(turn, openings));
    let plain = |text: &str| Message(Tone::Plain, text.to_owned());
    match &session.phase {
        Phase::Asking(_, Some(answered)) if is_playing_out => vec![headline(answered)],
        Phase::Ready => Vec::new(),
        _ if is_playing_out => Vec::new(),
        _ if session.is_looking_back() => vec![plain("Looking back. Press End to return.")],
        Phase::Asking(task, answered) => {
            let question = plain(&words::question(session.line.position(), *task));
            answered.iter().map(headline).chain([question]).collect()
        }
        Phase::Telling(turn) => match turn.outcome {
            Outcome::Shown => {
                vec![headline(turn), plain("You will be asked for it when this line ends.")]
            }
            Outcome::Right => vec![headline(turn), plain("That is all for this line.")],
            Outcome::GaveUp | Outcome::Wrong(..) => {
                let missed = Message(Tone::Warning, words::headline(turn, openings));
                let verdict = words::verdict(turn, openings).map(|text| Message(Tone::Plain, text));
                [missed].into_iter().chain(verdict).collect()
            }
        },
        Phase::Done => {
            vec![
                Message(Tone::Important, "Done.".to_owned()),
                plain(&words::summary(session.tally)),
            ]
        }
    }
}
