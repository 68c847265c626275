//! What each key means while nothing is typed, and how the user is told.

use chess_study::analysis::{NotePlace, Step};
use tui_kit::{KeyCode, KeyEvent, KeyModifiers};

use super::{AnalysisScreen, Purpose};
use crate::narration::analysis::help::COMMANDS;
use crate::narration::analysis::{Request, Typed};
use crate::session::analysis::{Command, Edit};
use crate::theme::Theme;
use crate::widgets::popup::Popup;

/// Keys and their meaning, with the letters that do the same while reading.
const HELP: [(&str, Option<&str>, &str); 18] = [
    ("Left, Right", None, "Step. So do the wheel, PgUp, PgDn, Home and End."),
    ("Down, Up", None, "Enter the next variation, and leave it."),
    ("23 Enter", None, "Go to move 23; 23b is Black's. Or click a move."),
    ("Space", None, "Autoplay; + and - are faster and slower."),
    ("< >", None, "Open the game before or after this one."),
    ("e4 Enter, #", Some("a, #"), "Type moves and commands; use a cursor. Or click."),
    ("=", Some("e"), "Engine on or off; + and - are more or fewer lines."),
    ("*", None, "Play an engine line into the game. Or click it."),
    (";", Some("n"), "Write or edit the comment. Enter reads a long one."),
    ("!", Some("m"), "Mark the move."),
    ("Ctrl-P, Del", None, "Promote this variation; delete from this move on."),
    ("Ctrl-T, tags", Some("t, i"), "Edit the tags; show them with the FEN."),
    ("Ctrl-U, Ctrl-Y", Some("u, Ctrl-Y"), "Undo an edit, and redo it."),
    ("Ctrl-S", Some("s"), "Save. Until then, edits are kept as a draft."),
    ("/, Ctrl-R", Some("/, r"), "Show what other games played here; review this one."),
    ("play, computer", Some("p, c"), "Play on, with a friend or against the computer."),
    ("Tab", Some("f"), "Turn the board round."),
    ("Esc, Ctrl-C", Some("Esc, q"), "Go back, and quit."),
];

/// The keys as they are for `purpose`, and then the commands.
pub(super) fn help(purpose: Purpose) -> Popup {
    let keys = HELP.map(|(key, letter, meaning)| {
        (letter.filter(|_| purpose == Purpose::Reading).unwrap_or(key), meaning)
    });
    let heading =
        [("", ""), ("To type", if purpose == Purpose::Reading { "After a:" } else { "" })];
    Popup::new("Help", keys.into_iter().chain(heading).chain(COMMANDS))
}

/// What a key does.
pub(super) enum Shortcut {
    /// The same as typing a line.
    Typed(Typed),
    Step(Step),
    Autoplay,
    /// Faster or slower, or more or fewer engine lines.
    More(isize),
    /// Restore the draft on offer, or read the comment.
    Confirm,
    OpenTypingLine,
    Escape,
    /// A letter that means nothing, and cannot be typed now.
    Unused,
}

/// `None` for a key that is part of a move or a command. While the user `is_pointing` at the board,
/// so are the arrows, Enter and Esc.
pub(super) fn shortcut(key: KeyEvent, purpose: Purpose, is_pointing: bool) -> Option<Shortcut> {
    let command = |command| Shortcut::Typed(Typed::Command(command));
    let request = |request| Shortcut::Typed(Typed::Request(request));
    let is_arrow = matches!(key.code, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down);
    if is_arrow && key.modifiers == KeyModifiers::SHIFT
        || is_pointing && (is_arrow || matches!(key.code, KeyCode::Enter | KeyCode::Esc))
    {
        return None;
    }
    Some(match key.code {
        KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
            'g' => request(Request::Games),
            'p' => command(Command::Edit(Edit::Promote)),
            'r' => request(Request::Review),
            's' => command(Command::Save(None)),
            't' => request(Request::EditTags),
            'u' => command(Command::Undo),
            'y' => command(Command::Redo),
            _ => return None,
        },
        KeyCode::Char(letter) if letter.is_alphabetic() && purpose == Purpose::Reading => {
            return reading_shortcut(letter);
        }
        KeyCode::Left | KeyCode::Char('[') => Shortcut::Step(step_by(-1)),
        KeyCode::Right | KeyCode::Char(']') => Shortcut::Step(step_by(1)),
        KeyCode::PageUp => Shortcut::Step(step_by(-10)),
        KeyCode::PageDown => Shortcut::Step(step_by(10)),
        KeyCode::Home => Shortcut::Step(Step::Start),
        KeyCode::End => Shortcut::Step(Step::End),
        KeyCode::Down => Shortcut::Step(Step::EnterVariation),
        KeyCode::Up => Shortcut::Step(Step::LeaveVariation),
        KeyCode::Char(' ') => Shortcut::Autoplay,
        KeyCode::Char('+') => Shortcut::More(1),
        KeyCode::Char('-') => Shortcut::More(-1),
        KeyCode::Char('<') => request(Request::OtherGame(-1)),
        KeyCode::Char('>') => request(Request::OtherGame(1)),
        KeyCode::Char('=') => request(Request::Eval),
        KeyCode::Char('*') => request(Request::Take(None)),
        KeyCode::Char(';') => request(Request::Note(NotePlace::After)),
        KeyCode::Char('!') => request(Request::Marks),
        KeyCode::Char('#') => request(Request::Cursor),
        KeyCode::Char('/') => request(Request::Explorer),
        KeyCode::Char('?') | KeyCode::F(1) => request(Request::Help),
        KeyCode::Tab => request(Request::Flip),
        KeyCode::Delete => command(Command::Edit(Edit::Delete)),
        KeyCode::Enter => Shortcut::Confirm,
        KeyCode::Esc => Shortcut::Escape,
        _ => return None,
    })
}

/// On, or back if `plies` is negative.
pub(super) fn step_by(plies: isize) -> Step {
    if plies < 0 { Step::Back(plies.unsigned_abs()) } else { Step::Forward(plies.unsigned_abs()) }
}

/// A letter is the command that it spells, or an arrow as in vi. A piece's capital starts a move.
fn reading_shortcut(letter: char) -> Option<Shortcut> {
    Some(match letter {
        'a' => Shortcut::OpenTypingLine,
        'h' => Shortcut::Step(step_by(-1)),
        'l' => Shortcut::Step(step_by(1)),
        'j' | 'v' => Shortcut::Step(Step::EnterVariation),
        'k' => Shortcut::Step(Step::LeaveVariation),
        'K' | 'Q' | 'R' | 'B' | 'N' | 'O' => return None,
        _ => Typed::of_word(&letter.to_string()).map_or(Shortcut::Unused, Shortcut::Typed),
    })
}

/// The footer, most useful first, since a narrow window drops from the end.
pub(super) fn hints(screen: &AnalysisScreen, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    let (session, tree) = (&screen.session, screen.session.tree());
    let pick = |unicode, ascii| theme.charset.pick(unicode, ascii);
    let is_reading = screen.purpose == Purpose::Reading;
    let key = |reading, analysing| if is_reading { reading } else { analysing };
    if screen.autoplay.is_on() {
        return vec![("Space", "stop"), ("+", "faster"), ("-", "slower"), ("?", "help")];
    } else if screen.is_pointing() {
        let arrows = pick("←↑↓→", "Arrows");
        return vec![(arrows, "cursor"), ("Enter", "pick"), ("[ ]", "step"), ("Esc", "put away")];
    } else if screen.explorer.is_some() {
        let (choose, step) =
            ((pick("↑↓", "Up/Down"), "choose"), (pick("←→", "Left/Right"), "step"));
        let games = (key("g", "Ctrl-G"), "its games");
        return vec![choose, ("Enter", "play"), games, step, ("/", "close"), ("?", "help")];
    }
    let in_variation = tree.variation_start(tree.cursor()).is_some();
    let (has_edits, is_thinking) = (session.document().has_edits(), screen.engine.is_on());
    let hints = [
        (session.offer().is_some(), "Enter", "restore"),
        (true, pick("←→", "Left/Right"), "step"),
        (in_variation, pick("↑", "Up"), "leave"),
        (session.offer().is_none() && screen.has_long_comment(), "Enter", "read"),
        (has_edits, key("s", "Ctrl-S"), "save"),
        (is_reading, "a", "analyse"),
        (is_thinking, "*", "play line"),
        (true, key("e", "="), "engine"),
        (in_variation && !is_reading, "Ctrl-P", "promote"),
        (!is_reading, ";", "note"),
        (!is_reading, "!", "mark"),
        (is_reading, "Space", "autoplay"),
        (session.listed().is_some_and(|listed| listed.place().1 > 1), "< >", "game"),
        (has_edits, key("u", "Ctrl-U"), "undo"),
        (is_thinking, "+ -", "lines"),
        (is_reading, "q", "quit"),
        (!is_reading, "Del", "delete"),
        (true, key("f", "Tab"), "flip"),
        (true, key("r", "Ctrl-R"), "review"),
        (session.listed().is_some(), "/", "explorer"),
        (is_reading, "p", "play on"),
        (!is_reading, "#", "cursor"),
        (!is_reading, "Ctrl-T", "tags"),
        (true, "?", "help"),
    ];
    hints.into_iter().filter(|hint| hint.0).map(|(_, key, action)| (key, action)).collect()
}
