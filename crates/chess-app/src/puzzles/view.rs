//! Drawing a puzzle.

use std::time::Instant;

use chess_core::tree::{Brush, Highlight, NodeId};
use chess_study::puzzles::{Attempt, Hint, Outcome};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::keys::keys;
use super::run::PuzzleRun;
use super::session::PuzzleSession;
use super::words;
use crate::board::drawing::Board;
use crate::board::messages::{Message, Tone};
use crate::board::move_list::Scoresheet;
use crate::board::pane::BoardPane;
use crate::board::panel;
use crate::target::Hotspots;
use crate::theme::Theme;
use crate::words::move_at;

/// While there is a `reply_time`, the opponent's reply is kept out of sight.
pub(super) fn draw(
    board_pane: &mut BoardPane<PuzzleSession>,
    reply_time: Option<Instant>,
    frame: &mut Frame,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let run = &board_pane.session().run;
    let mut page = board_pane.page(&keys(run), theme);
    let heading = run.attempt().map(|attempt| words::heading(run.number, attempt.exercise()));
    page.heading = Some(Message(Tone::Plain, heading.unwrap_or("Puzzles".to_owned())));
    mark_double_step(run, &mut page.board);
    mark_hint(run, &mut page.board);
    if reply_time.is_some() {
        page.messages.insert(0, Message(Tone::Important, "Right.".to_owned()));
    } else {
        page.messages.insert(0, situation(run));
        page.messages.extend(run.attempt().and_then(help));
    }
    let areas = page.draw(frame, theme, hotspots);

    let [figures, middle, results] =
        Layout::vertical([Length(1), Fill(1), Length(1)]).areas(areas.panel);
    draw_figures(run, frame, figures, theme);
    frame.render_widget(marks(&run.outcomes, results.width, theme), results);
    let activity = run.is_searching().then_some("Searching");
    let inside = panel::draw_box(title(run, theme), activity, frame, middle, theme);
    if let Some(tree) = run.view() {
        let shown = tree.cursor();
        let last = if reply_time.is_some() { shown } else { tree.end_of_line(NodeId::ROOT) };
        Scoresheet { tree, last, shown }.draw(frame, inside, theme, hotspots);
    }
    board_pane.draw_popups(frame, areas, theme);
}

/// A puzzle that starts with no move still shows the one that allows en passant.
fn mark_double_step(run: &PuzzleRun, board: &mut Board) {
    let Some(puzzle) = run.attempt().map(|attempt| &attempt.exercise().puzzle) else { return };
    if run.view().is_some_and(|tree| tree.position() == puzzle.position()) {
        board.last_move = board.last_move.or(puzzle.double_step());
    }
}

fn mark_hint(run: &PuzzleRun, board: &mut Board) {
    if run.is_looking_away() {
        return;
    }
    match run.attempt().and_then(Attempt::hint) {
        Some(&Hint::Piece(square)) => {
            board.highlights.push(Highlight { brush: Brush::Green, square });
        }
        Some(&Hint::Move(due)) => board.suggested = Some(due),
        Some(Hint::Idea(_)) | None => {}
    }
}

fn draw_figures(run: &PuzzleRun, frame: &mut Frame, row: Rect, theme: &Theme) {
    let figure = |label, value| panel::figure(label, value, theme);
    frame.render_widget(figure(" Rating ", words::rating(run)), row);
    let streak = figure("Streak ", format!("{} ", run.saved.progress().streak));
    frame.render_widget(streak.right_aligned(), row);
}

fn title(run: &PuzzleRun, theme: &Theme) -> Line<'static> {
    let Some(attempt) = run.attempt() else { return Line::default() };
    match attempt.outcome() {
        Some(outcome) if attempt.is_over() => panel::title(words::outcome(outcome)),
        _ => panel::status(attempt.tree().position(), theme),
    }
}

/// A mark for each of the latest puzzles.
fn marks(outcomes: &[Outcome], width: u16, theme: &Theme) -> Line<'static> {
    let latest = &outcomes[outcomes.len().saturating_sub(usize::from(width / 2))..];
    let mark = |outcome: &Outcome| match outcome {
        Outcome::Solved => Span::styled(theme.charset.pick(" ✓", " +"), theme.accent),
        Outcome::Helped => Span::styled(" ~", theme.quiet),
        Outcome::Missed => Span::styled(theme.charset.pick(" ✗", " x"), theme.warning),
    };
    latest.iter().map(mark).collect()
}

/// How things stand.
fn situation(run: &PuzzleRun) -> Message {
    let Some(attempt) = run.attempt() else {
        if run.is_searching() {
            return Message(Tone::Plain, "Looking for the next puzzle.".to_owned());
        }
        let tally = words::tally(&run.outcomes).unwrap_or_default();
        return Message(Tone::Important, format!("{} {tally}", words::exhausted(run)));
    };
    let tree = attempt.tree();
    if attempt.is_over() {
        Message(Tone::Important, verdict(attempt))
    } else if run.is_looking_away() {
        Message(Tone::Plain, "Looking back. Press End to go on.".to_owned())
    } else if let Some(wrong) = words::wrong_move(attempt) {
        let advice = "Try again, or press . for the solution.";
        Message(Tone::Warning, format!("Missed: {wrong} {advice}"))
    } else if tree.position() == attempt.exercise().puzzle.position() {
        Message(Tone::Plain, words::task(attempt.exercise()))
    } else {
        let reply = move_at(tree, tree.cursor()).unwrap_or_default();
        Message(Tone::Important, format!("Right. The reply is {reply}. Go on."))
    }
}

fn verdict(attempt: &Attempt) -> String {
    let solution = words::solution(attempt);
    match attempt.outcome() {
        Some(Outcome::Missed) | None => format!("The solution is {solution}."),
        Some(outcome) => format!("{}: {solution}.", words::outcome(outcome)),
    }
}

/// The last hint, or why the solution works once that is known.
fn help(attempt: &Attempt) -> Option<Message> {
    if attempt.is_over() {
        return Some(Message(Tone::Plain, words::reason(attempt)));
    }
    Some(Message(Tone::Important, words::hint(attempt.hint()?, attempt.tree().position())))
}
