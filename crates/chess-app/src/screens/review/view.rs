//! Drawing a review: the board, and the words under it.

use chess_core::tree::{Arrow, Brush, GameTree, NodeId};
use chess_core::{Color, Move};
use chess_study::review::{Attempt, Judgement};
use ratatui::Frame;

use super::{Focus, LineKind, Overlay, ReviewScreen, panel};
use crate::board::drawing::Board;
use crate::narration::review;
use crate::session::review::{Retry, RetryState, ReviewSession};
use crate::theme::Theme;
use crate::widgets::event::Hotspots;
use crate::widgets::messages::{Message, Tone};
use crate::widgets::page::BoardPage;
use crate::words;

const WIDEST_PANEL: u16 = 50;

pub(super) fn draw(screen: &ReviewScreen, frame: &mut Frame, theme: &Theme) -> Hotspots {
    let (session, wants_move) = (&screen.session, screen.wants_move());
    let opening = session.review().opening().map(|opening| opening.to_string());
    let heading = opening.map_or("Review".to_owned(), |opening| format!("Review: {opening}"));
    let page = BoardPage {
        heading: Message(Tone::Plain, heading),
        board: board(screen),
        white_share: None,
        messages: messages(screen),
        prompt: wants_move.then(|| (theme.charset.pick("›", ">"), screen.input.typed())),
        keys: screen
            .input
            .keys(theme)
            .filter(|_| wants_move)
            .unwrap_or_else(|| keys(screen, theme)),
        widest_panel: WIDEST_PANEL,
    };
    let (mut hotspots, area) = page.draw(frame, theme);
    panel::draw(screen, frame, area, theme, &mut hotspots);
    if wants_move {
        screen.input.draw_promotion(frame, theme, &mut hotspots);
    }
    match &screen.overlay {
        Some(Overlay::Help(popup)) => popup.draw(frame, theme),
        Some(Overlay::WhoseMistakes(choice)) => choice.draw(frame, theme, &mut hotspots),
        None => {}
    }
    hotspots
}

fn board(screen: &ReviewScreen) -> Board {
    let (session, bottom) = (&screen.session, screen.bottom);
    match &screen.focus {
        Focus::Game => {
            let mut board = Board::at(session.marked(), session.node(session.ply()), bottom);
            let punished = session
                .last_move()
                .filter(|last| last.reason().is_some_and(|reason| reason.allowed().is_some()));
            let reply = punished.and_then(|error| error.reply.first().copied());
            board.arrows.extend(reply.map(red_arrow));
            board
        }
        Focus::Line(_, line) => Board::at(line, line.cursor(), bottom),
        Focus::Retry(retry) => {
            let mut board = Board::at(session.marked(), session.node(retry.ply), bottom);
            if let Some(tried) = retry.move_on_show() {
                board =
                    Board::of_position(&session.review().position(retry.ply).after(tried), bottom);
                board.last_move = Some(tried);
            } else {
                screen.input.mark(&mut board);
            }
            board
        }
    }
}

fn red_arrow(reply: Move) -> Arrow {
    Arrow { brush: Brush::Red, from: reply.from(), to: reply.landing() }
}

/// The notice comes first, since a small window has no room for all.
fn messages(screen: &ReviewScreen) -> Vec<Message> {
    let session = &screen.session;
    let standing = match (&screen.focus, session.last_move()) {
        (Focus::Retry(retry), Some(error)) => about_retry(retry, &error),
        (Focus::Line(kind, line), Some(last)) => about_line(*kind, line, &last),
        (_, Some(last)) => about_move(session, &last),
        _ if session.ply() == 0 => overview(session, screen.side),
        _ => Vec::new(),
    };
    screen.notice.iter().cloned().chain(standing).collect()
}

fn overview(session: &ReviewSession, side: Option<Color>) -> Vec<Message> {
    let review = session.review();
    let worst = review.errors(side).max_by(|one, other| one.fall().total_cmp(&other.fall()));
    let whose = side.map_or("The".to_owned(), |side| format!("{side}'s"));
    let finding = match worst {
        _ if review.plies() == 0 => "There are no moves to review.".to_owned(),
        _ if session.progress().is_some() => "Reviewing. There is no need to wait.".to_owned(),
        _ if !session.is_complete() => "This review is not complete.".to_owned(),
        Some(worst) => format!("{whose} costliest move was {}", review::marked_move(&worst)),
        None => side.map_or("Neither side made a mistake.".to_owned(), |side| {
            format!("{side} made no mistake.")
        }),
    };
    let advice = "Press n to be shown each mistake, or r to find the better moves yourself.";
    let advice = worst.map(|_| Message(Tone::Plain, advice.to_owned()));
    [Message(Tone::Important, finding)].into_iter().chain(advice).collect()
}

fn about_move(session: &ReviewSession, last: &Judgement) -> Vec<Message> {
    let played = review::marked_move(last);
    let Some(mark) = last.mark() else {
        let verdict = match last.best_san() {
            _ if last.hastened_mate().is_some() => format!("{played} brings the mate nearer."),
            _ if last.is_book() => format!("{played} is a book move."),
            Some(best) if best == last.san() => format!("{played} is the engine's choice too."),
            Some(best) => format!("{played} gives little away. The engine's choice is {best}."),
            None => played,
        };
        let review = session.review();
        let outcome = (session.ply() == review.plies())
            .then(|| words::outcome(review.game(), &session.marked().tags));
        let outcome = outcome.flatten().map(|outcome| Message(Tone::Important, outcome));
        return [Message(Tone::Plain, verdict)].into_iter().chain(outcome).collect();
    };
    let reason = last.reason().map(|reason| format!(" {reason}.")).unwrap_or_default();
    vec![
        Message(Tone::Important, played + &reason),
        Message(Tone::Plain, format!("{}: {}.", mark.title(), review::cost(last))),
    ]
}

fn about_line(kind: LineKind, line: &GameTree, last: &Judgement) -> Vec<Message> {
    let moves = line.line_after(NodeId::ROOT).filter_map(|node| line.move_to(node));
    let (moves, played) = (words::line(line.start(), moves), review::marked_move(last));
    let (text, score) = match kind {
        LineKind::Refutation => (format!("After {played} comes {moves}"), last.after),
        LineKind::Better { .. } if last.mark().is_some() => {
            (format!("Better than {played} is {moves}"), last.before)
        }
        LineKind::Better { .. } => (format!("The engine's line is {moves}"), last.before),
    };
    let text = Message(Tone::Important, format!("{text} ({})", score.for_white(last.mover())));
    [text]
        .into_iter()
        .chain(last.explanation().map(|reason| Message(Tone::Plain, reason)))
        .collect()
}

fn about_retry(retry: &Retry, error: &Judgement) -> Vec<Message> {
    let position = error.position();
    let task = format!(
        "{} played {} here. Find a better move.",
        error.mover(),
        review::marked_move(error)
    );
    match &retry.state {
        RetryState::Open(None) => vec![Message(Tone::Important, task)],
        RetryState::Open(Some((tried, attempt))) => vec![
            Message(Tone::Warning, review::attempt(position, *tried, attempt) + " Try again."),
            Message(Tone::Plain, task),
        ],
        RetryState::Judging(tried, _) => {
            vec![Message(Tone::Plain, format!("Weighing {}.", position.san(*tried)))]
        }
        RetryState::Solved(tried, attempt) => {
            let mut praise = review::attempt(position, *tried, attempt);
            if let (Attempt::Good, Some(best)) = (attempt, error.best_san()) {
                praise = format!("{praise} The engine's choice is {best}.");
            }
            let reason = error.explanation().map(|reason| Message(Tone::Plain, reason));
            [Message(Tone::Important, praise)].into_iter().chain(reason).collect()
        }
    }
}

fn keys(screen: &ReviewScreen, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    let step = (theme.charset.pick("←→", "Left Right"), "step");
    let (errors, retry, help) = (("n p", "mistakes"), ("r", "retry"), ("?", "help"));
    let (back, game, next) = (("Esc", "back"), ("Esc", "game"), ("Enter", "next mistake"));
    let is_error = screen.session.last_move().is_some_and(|last| last.mark().is_some());
    match screen.focus {
        Focus::Game if is_error => {
            vec![errors, ("b", "better"), ("w", "why"), retry, help, step, back]
        }
        Focus::Game => vec![errors, retry, step, help, ("a", "analyse"), ("k", "keep"), back],
        Focus::Line(..) => vec![step, next, game, help],
        Focus::Retry(_) if screen.wants_move() => {
            let cursor = (theme.charset.pick("←↑↓→", "Arrows"), "cursor");
            vec![("!", "answer"), ("]", "skip"), game, help, cursor, ("Enter", "pick")]
        }
        Focus::Retry(_) => vec![next, ("b", "best line"), game, help],
    }
}
