//! Drawing the analysis board.

use chess_core::tree::{GameTree, NodeId};
use chess_files::collection::ListedGame;
use chess_files::open_game::{Location, OpenGame};
use chess_study::analysis::NotePlace;
use chess_study::openings;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use tui_kit::text::{on_one_line, truncate, width};

use super::editors::Editor;
use super::keys::keys;
use super::side_panel::{self, SidePanel};
use super::state::ScreenState;
use crate::analysis::games::Games;
use crate::analysis::session::AnalysisSession;
use crate::analysis::{command, words};
use crate::board::messages::{Message, Tone};
use crate::board::page::BoardPage;
use crate::board::pane::BoardPane;
use crate::engine::white_share;
use crate::route::Purpose;
use crate::target::Hotspots;
use crate::theme::Theme;
use crate::words::{excerpt, short_occasion};

const INVITATION: &str = "Type a move or several, such as e4 e5 Nf3; or click, or press # for a \
    cursor. Paste a FEN or a game to load it, or type setup to place pieces.";

pub(super) fn draw(
    pane: &mut BoardPane<AnalysisSession>,
    state: &mut ScreenState,
    frame: &mut Frame,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let games = &pane.session().games;
    let areas = page(pane, state, theme).draw(frame, theme, hotspots);
    frame.render_widget(Heading(&games.current, theme), areas.heading);
    let panel = SidePanel { games, state, bottom: pane.bottom(), theme };
    let rest = panel.draw(frame, areas.panel, hotspots);
    if let Some(explorer) = &mut state.explorer {
        let mut styles = theme.styles();
        if pane.is_pointing() {
            styles.selected = Style::new();
        }
        explorer.draw(styles, frame, rest, theme);
    }
    if let Some(Editor::Tags(form)) = &mut state.editor {
        form.draw(frame, theme);
    }
    pane.draw_popups(frame, areas, theme);
}

fn page<'a>(
    pane: &'a BoardPane<AnalysisSession>,
    state: &'a ScreenState,
    theme: &Theme,
) -> BoardPage<'a> {
    let session = pane.session();
    let tree = session.tree();
    let mut layout = pane.page(&keys(session, state), theme);
    layout.widest_panel = side_panel::WIDEST;
    let recorded = tree.notes(tree.cursor()).evaluation();
    layout.white_share = state.engine.white_share().or(recorded.map(white_share));
    state.pen.mark(&mut layout.board);
    if state.pen.is_in_hand() && pane.is_idle() {
        layout.footer = state.pen.keymap().footer(theme.styles());
        layout.messages.push(state.pen.advice());
    }
    // The engine's move would hide what the annotator has drawn.
    if layout.board.arrows.is_empty() && layout.board.highlights.is_empty() {
        let lines = state.engine.lines(tree.position());
        layout.board.suggested = lines.first().and_then(|best| best.moves.first().copied());
    }
    layout.messages.extend(messages(&session.games, state, theme));
    let is_blank = tree.children(NodeId::ROOT).is_empty();
    if layout.messages.is_empty() && is_blank && state.purpose == Purpose::Analysing {
        layout.messages.push(Message(Tone::Plain, INVITATION.into()));
    }
    if let Some((label, typed)) = &mut layout.prompt
        && state.purpose == Purpose::Reading
        && command::move_number(typed.text()).is_some()
    {
        *label = "Go to move";
    }
    if let Some(editor) = &state.editor {
        layout.footer = editor.keymap().footer(theme.styles());
        layout.prompt = None;
    }
    if let Some(Editor::Note(place, text)) = &state.editor {
        layout.prompt = Some(("Note", text));
        layout.messages = vec![note_in_full(*place, text.text(), tree)];
    }
    layout
}

/// Whatever is true of the move in view.
fn messages(games: &Games, state: &ScreenState, theme: &Theme) -> Vec<Message> {
    let tree = games.current.tree();
    let node = tree.cursor();
    let is_at_either_end = node == NodeId::ROOT || node == games.current.outline().end();
    let fault = games.current.fault().filter(|_| is_at_either_end);
    let is_down_taken = state.explorer.is_some() || state.pen.is_in_hand();
    let variations = words::variations(tree).filter(|_| !is_down_taken);
    let down = theme.charset.pick("↓", "Down");
    // The list of moves has the scores of the main line.
    let evaluation = if games.depth() > 0 { tree.notes(node).evaluation() } else { None };
    let messages = [
        (Tone::Warning, words::draft_failure(games)),
        (Tone::Important, words::offer(games)),
        (Tone::Warning, fault.map(|fault| format!("Shown as far as its fault: {fault}"))),
        (Tone::Important, words::ending(games)),
        (Tone::Important, variations.map(|names| format!("{down} for {names}"))),
        (Tone::Plain, words::short_comment(tree)),
        (Tone::Plain, evaluation.map(|score| format!("Evaluation {score}"))),
    ];
    messages.into_iter().filter_map(|(tone, text)| Some(Message(tone, text?))).collect()
}

/// The typing line shows only the end of a long note.
fn note_in_full(place: NotePlace, text: &str, tree: &GameTree) -> Message {
    let side = if place == NotePlace::Before { "before" } else { "on" };
    let subject = words::marked_move(tree, tree.cursor()).unwrap_or_else(|| "the game".into());
    let text = on_one_line(excerpt::of_text(text));
    Message(Tone::Plain, format!("Note {side} {subject}: {text}"))
}

/// The opening and the occasion on the left, and on the right the game's file and whether it is saved.
struct Heading<'a>(&'a OpenGame, &'a Theme);

impl Widget for Heading<'_> {
    fn render(self, row: Rect, buffer: &mut Buffer) {
        let Self(game, theme) = self;
        let tree = game.tree();
        let columns = usize::from(row.width);
        let fitted =
            |text: &str, columns| truncate(&printable(text), columns, theme.charset).into_owned();

        let mut place = Line::default();
        if let Location::File { path, .. } = game.location() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            place.push_span(Span::styled(fitted(&name, columns / 5), theme.quiet));
        }
        if let Some((number, count @ 2..)) = game.listed().map(ListedGame::place) {
            place.push_span(Span::styled(format!(" {number}/{count}"), theme.quiet));
        }
        if game.has_edits() {
            place.push_span(Span::styled(" unsaved", theme.accent));
        }

        let room = columns.saturating_sub(place.width() + 2);
        let opening = openings::of_game(game.game());
        let opening = opening.map_or(String::new(), |name| fitted(&name.to_string(), room) + "  ");
        let occasion = fitted(&short_occasion(&tree.tags), room.saturating_sub(width(&opening)));
        Line::from(vec![opening.bold(), Span::styled(occasion, theme.quiet)]).render(row, buffer);
        place.right_aligned().render(row, buffer);
    }
}
