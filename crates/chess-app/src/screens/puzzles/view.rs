//! Drawing a puzzle.

use chess_core::tree::{Brush, Highlight, NodeId};
use chess_study::puzzles::{Attempt, Hint, Outcome};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::PuzzleScreen;
use crate::board::drawing::Board;
use crate::board::move_list::Scoresheet;
use crate::board::panel;
use crate::narration::puzzle as words;
use crate::session::puzzle::PuzzleSession;
use crate::theme::Theme;
use crate::widgets::event::Hotspots;
use crate::widgets::messages::{Message, Tone};
use crate::widgets::page::BoardPage;

const WIDEST_PANEL: u16 = 40;

pub(super) fn draw(screen: &PuzzleScreen, frame: &mut Frame, theme: &Theme) -> Hotspots {
    let session = &screen.session;
    let heading = session.attempt().map(|it| words::heading(session.number(), it.exercise()));
    let is_solving = session.is_solving();
    let page = BoardPage {
        heading: Message(Tone::Plain, heading.unwrap_or("Puzzles".to_owned())),
        board: board(screen),
        white_share: None,
        messages: messages(screen),
        prompt: is_solving.then(|| (theme.charset.pick("›", ">"), screen.input.typed())),
        keys: screen
            .input
            .keys(theme)
            .filter(|_| is_solving)
            .unwrap_or_else(|| keys(session, theme)),
        widest_panel: WIDEST_PANEL,
    };
    let (mut hotspots, panel) = page.draw(frame, theme);
    draw_panel(screen, frame, panel, theme, &mut hotspots);
    screen.input.draw_promotion(frame, theme, &mut hotspots);
    if let Some(popup) = &screen.popup {
        popup.draw(frame, theme);
    }
    hotspots
}

fn board(screen: &PuzzleScreen) -> Board {
    let Some(attempt) = screen.session.attempt() else {
        return Board::of_pieces(|_| None, screen.bottom());
    };
    let mut board = Board::at(attempt.tree(), screen.shown, screen.bottom());
    if screen.shown == attempt.tree().cursor() {
        match attempt.hint() {
            Some(&Hint::Piece(square)) => {
                board.highlights.push(Highlight { brush: Brush::Green, square });
            }
            Some(&Hint::Move(due)) => board.suggested = Some(due),
            _ => {}
        }
        if !attempt.is_over() {
            screen.input.mark(&mut board);
        }
    }
    board
}

fn draw_panel(
    screen: &PuzzleScreen,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let session = &screen.session;
    let row = |y| Rect { y, height: 1, ..area };
    let figure = |label, value: String| {
        Line::from(vec![Span::styled(label, theme.quiet), Span::styled(value, Style::new().bold())])
    };
    frame.render_widget(figure(" Rating ", words::rating(session)), row(area.y));
    let streak = figure("Streak ", format!("{} ", session.progress().streak));
    frame.render_widget(streak.right_aligned(), row(area.y));
    frame.render_widget(marks(session.outcomes(), area.width, theme), row(area.bottom() - 1));

    let between = Rect { y: area.y + 1, height: area.height - 2, ..area };
    let attempt = session.attempt();
    let title = match attempt.map(|it| (it, it.outcome().filter(|_| it.is_over()))) {
        Some((_, Some(outcome))) => panel::title(words::outcome(outcome)),
        Some((attempt, None)) => panel::status(attempt.tree().position(), theme),
        None => Line::default(),
    };
    let activity = session.is_searching().then_some("Searching");
    let inside = panel::draw_box(title, activity, frame, between, theme);
    if let Some(attempt) = attempt {
        let (tree, shown) = (attempt.tree(), screen.shown);
        let last = if attempt.is_over() { tree.end_of_line(NodeId::ROOT) } else { shown };
        Scoresheet { tree, last, shown }.draw(frame, inside, theme, hotspots);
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

/// How things stand, after any answer to the last thing done.
fn messages(screen: &PuzzleScreen) -> Vec<Message> {
    let session = &screen.session;
    let mut messages = screen.messages.clone();
    match session.attempt() {
        Some(attempt) if attempt.is_over() => messages.splice(..0, ending(attempt)).for_each(drop),
        Some(_) if screen.reply_time.is_some() => {
            messages.push(Message(Tone::Important, "Right.".into()));
        }
        Some(attempt) => messages.extend(standing(attempt)),
        None if session.is_searching() => {
            messages.push(Message(Tone::Plain, "Looking for the next puzzle.".into()));
        }
        None => {
            let tally = words::tally(session.outcomes()).unwrap_or_default();
            let text = format!("{} {tally}", words::exhausted(session));
            messages.insert(0, Message(Tone::Important, text));
        }
    }
    messages
}

fn standing(attempt: &Attempt) -> Vec<Message> {
    let (tree, exercise) = (attempt.tree(), attempt.exercise());
    let situation = match attempt.wrong_move().map(|played| tree.position().san(played)) {
        Some(wrong) => Message(
            Tone::Warning,
            format!("Missed: {wrong} is not the move. Try again, or press . for the solution."),
        ),
        None if tree.position() == exercise.puzzle.position() => {
            Message(Tone::Plain, words::task(exercise))
        }
        None => {
            let reply = crate::words::move_at(tree, tree.cursor()).unwrap_or_default();
            Message(Tone::Important, format!("Right. The reply is {reply}. Go on."))
        }
    };
    let hint =
        attempt.hint().map(|hint| Message(Tone::Important, words::hint(hint, tree.position())));
    [situation].into_iter().chain(hint).collect()
}

fn ending(attempt: &Attempt) -> Vec<Message> {
    let solution = words::solution(attempt).unwrap_or_default();
    let verdict = match attempt.outcome() {
        Some(Outcome::Missed) | None => format!("The solution is {solution}."),
        Some(outcome) => format!("{}: {solution}.", words::outcome(outcome)),
    };
    vec![Message(Tone::Important, verdict), Message(Tone::Plain, words::reason(attempt))]
}

fn keys(session: &PuzzleSession, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    let (leave, help, stats) = (("Esc", "leave"), ("?", "help"), ("s", "stats"));
    match session.attempt() {
        None => vec![leave, stats],
        Some(attempt) if attempt.is_over() => {
            let steps = (theme.charset.pick("←→", "Arrows"), "step");
            vec![("Enter", "next"), ("a", "analyse"), steps, stats, leave, help]
        }
        Some(_) => {
            let cursor = (theme.charset.pick("←↑↓→", "Arrows"), "cursor");
            vec![("!", "hint"), (".", "solution"), (">", "skip"), help, leave, cursor]
        }
    }
}
