//! Drawing the analysis board.

use chess_core::tree::{GameTree, NodeId};
use chess_study::analysis::NotePlace;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_kit::TextInput;
use tui_kit::text::{truncate, width};

use super::dialogs::Dialog;
use super::{AnalysisScreen, Purpose, keys, side_panel};
use crate::board::drawing::Board;
use crate::engine::white_share;
use crate::narration::analysis as narrate;
use crate::session::analysis::AnalysisSession;
use crate::theme::Theme;
use crate::widgets::event::Hotspots;
use crate::widgets::messages::{Message, Tone};
use crate::widgets::move_input::Mode;
use crate::widgets::page::BoardPage;
use crate::words;

pub(super) fn draw(screen: &AnalysisScreen, frame: &mut Frame, theme: &Theme) -> Hotspots {
    if let Some(Dialog::Setup(editor)) = &screen.dialog {
        return editor.draw(screen.bottom, frame, theme);
    }
    let tree = screen.session.tree();
    let mut board = Board::at(tree, tree.cursor(), screen.bottom);
    // The engine's move would hide what the annotator has drawn.
    if board.arrows.is_empty() && board.highlights.is_empty() {
        board.suggested = screen.engine.lines().first().and_then(|best| best.first().copied());
    }
    screen.input.mark(&mut board);
    let page = BoardPage {
        heading: Message(Tone::Plain, String::new()),
        board,
        white_share: screen.engine.white_share().or_else(|| recorded_share(tree)),
        messages: messages(screen, theme),
        prompt: prompt(screen, theme),
        keys: footer(screen, theme),
        widest_panel: side_panel::WIDEST,
    };
    let (mut hotspots, area) = page.draw(frame, theme);
    let left = hotspots.board_area().x.saturating_sub(2);
    draw_heading(
        &screen.session,
        frame,
        Rect::new(left, area.y - 1, area.right() - left, 1),
        theme,
    );
    side_panel::draw(screen, frame, area, theme, &mut hotspots);
    screen.input.draw_promotion(frame, theme, &mut hotspots);
    match &screen.dialog {
        Some(Dialog::Text(popup)) => popup.draw(frame, theme),
        Some(Dialog::Marks(choice) | Dialog::Lines(choice, _) | Dialog::Leave(choice)) => {
            choice.draw(frame, theme, &mut hotspots);
        }
        Some(Dialog::Tags(form)) => form.draw(&tree.tags, frame, theme, &mut hotspots),
        _ => {}
    }
    hotspots
}

/// The opening and the occasion on the left, and on the right the game's file and whether it is saved.
fn draw_heading(session: &AnalysisSession, frame: &mut Frame, row: Rect, theme: &Theme) {
    let (tree, columns) = (session.tree(), usize::from(row.width));
    let fitted =
        |text: &str, columns| truncate(&printable(text), columns, theme.charset).into_owned();
    let (file, number) = narrate::place(session);
    let mut place = Line::from(Span::styled(fitted(&file, columns / 5) + &number, theme.quiet));
    if session.document().has_edits() {
        place.push_span(Span::styled(" unsaved", theme.accent));
    }
    let room = columns.saturating_sub(place.width() + 2);
    let opening = words::opening(tree, tree.cursor());
    let opening = opening.map_or(String::new(), |name| fitted(&name, room) + "  ");
    let occasion = fitted(&words::occasion(&tree.tags), room.saturating_sub(width(&opening)));
    frame.render_widget(Line::from(vec![opening.bold(), Span::styled(occasion, theme.quiet)]), row);
    frame.render_widget(place.right_aligned(), row);
}

/// White's part of the evaluation bar by the game's own `[%eval]`.
fn recorded_share(tree: &GameTree) -> Option<f64> {
    tree.notes(tree.cursor()).evaluation().map(white_share)
}

/// The last answers, and then whatever is true of the move in view.
fn messages(screen: &AnalysisScreen, theme: &Theme) -> Vec<Message> {
    let (session, tree) = (&screen.session, screen.session.tree());
    if let Some(Dialog::Note(editor)) = &screen.dialog {
        let side = if editor.place == NotePlace::Before { "before" } else { "on" };
        let subject =
            narrate::marked_move(tree, tree.cursor()).unwrap_or_else(|| "the game".to_owned());
        return vec![Message(
            Tone::Plain,
            format!("Note {side} {subject}: {}", editor.text.text()),
        )];
    }
    let is_at_either_end =
        tree.cursor() == NodeId::ROOT || tree.cursor() == tree.end_of_line(NodeId::ROOT);
    let down = theme.charset.pick("↓", "Down");
    let evaluation = tree
        .notes(tree.cursor())
        .evaluation()
        .filter(|_| tree.variation_start(tree.cursor()).is_some());
    let standing = [
        (Tone::Warning, narrate::draft_failure(session)),
        (Tone::Important, narrate::offer(session)),
        (
            Tone::Warning,
            session
                .document()
                .fault()
                .filter(|_| is_at_either_end)
                .map(|fault| format!("Shown as far as its fault: {fault}")),
        ),
        (Tone::Important, narrate::ending(session)),
        (
            Tone::Important,
            narrate::variations(tree)
                .filter(|_| screen.explorer.is_none())
                .map(|names| format!("{down} for {names}")),
        ),
        (Tone::Plain, Some(screen.comment()).filter(|comment| !comment.is_empty())),
        (Tone::Plain, evaluation.map(|score| format!("Evaluation {score}"))),
    ];
    let mut messages = screen.messages.clone();
    messages.extend(standing.into_iter().filter_map(|(tone, text)| Some(Message(tone, text?))));
    if messages.is_empty()
        && tree.children(NodeId::ROOT).is_empty()
        && screen.purpose == Purpose::Analysing
    {
        let invitation = "Type a move or several, such as e4 e5 Nf3; or click, or press # for a cursor. \
            Paste a FEN or a game to load it, or type setup to place pieces.";
        messages.push(Message(Tone::Plain, invitation.to_owned()));
    }
    messages
}

fn prompt<'a>(screen: &'a AnalysisScreen, theme: &Theme) -> Option<(&'static str, &'a TextInput)> {
    let (typed, arrow) = (screen.input.typed(), theme.charset.pick("›", ">"));
    match &screen.dialog {
        Some(Dialog::Note(editor)) => Some((theme.charset.pick("Note ›", "Note >"), &editor.text)),
        Some(_) => None,
        None if screen.purpose == Purpose::Analysing => Some((arrow, typed)),
        None if typed.text().starts_with(|first: char| first.is_ascii_digit()) => {
            Some(("Go to move", typed))
        }
        None => (screen.input.mode() == Mode::Typing).then_some((arrow, typed)),
    }
}

fn footer(screen: &AnalysisScreen, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    let up_and_down = theme.charset.pick("↑↓", "Up/Down");
    match &screen.dialog {
        Some(Dialog::Note(_)) => vec![("Enter", "keep"), ("Ctrl-U", "clear"), ("Esc", "cancel")],
        Some(Dialog::Tags(_)) => {
            vec![("Enter", "next"), (up_and_down, "choose"), ("Ctrl-U", "clear"), ("Esc", "close")]
        }
        Some(Dialog::Text(_)) => Vec::new(),
        Some(_) => vec![(up_and_down, "choose"), ("Enter", "confirm"), ("Esc", "cancel")],
        None => screen.input.keys(theme).unwrap_or_else(|| keys::hints(screen, theme)),
    }
}
