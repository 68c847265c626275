//! The keys of the analysis board, the most useful first, since a narrow footer drops from the end.

use chess_core::tree::Step;
use chess_study::analysis::NotePlace;
use tui_kit::{Binding, Keymap};

use super::state::ScreenState;
use crate::analysis::command::{Command, Edit, List, Tool};
use crate::analysis::session::AnalysisSession;
use crate::analysis::words;
use crate::board::keys::{KeyMode, Keys};
use crate::route::{Opponent, Purpose};

/// A longer comment may not fit under the board.
const LONG_COMMENT: usize = 100;

pub(super) fn keys(session: &AnalysisSession, state: &ScreenState) -> Keys<Command> {
    let mode = match state.purpose {
        Purpose::Reading => KeyMode::Reading,
        Purpose::Analysing => KeyMode::Analysing,
    };
    let keys = Keys::new(mode, panel_keys(state).chain(game_keys(session, state)));
    let keys = if state.autoplay.is_on() { keys } else { keys.with_steps_first() };
    if state.explorer.is_some() || state.purpose != state.opened_for {
        keys.without_escape()
    } else {
        keys
    }
}

/// `keys`, and in front of them `letter` where letters are keys.
fn with_letter(letter: &str, keys: &str, state: &ScreenState) -> String {
    if state.purpose == Purpose::Reading { format!("{letter} {keys}") } else { keys.to_owned() }
}

/// The keys that only apply while something is running or open.
fn panel_keys(state: &ScreenState) -> Keymap<Command> {
    let is_playing = state.autoplay.is_on();
    let is_exploring = state.explorer.is_some();
    let changes_lines = state.engine.is_on() && !is_playing;
    Keymap::from([
        Binding::new("Space", Tool::Autoplay.into()).when(is_playing).footer("stop"),
        Binding::new("+", Tool::Faster(1).into())
            .when(!changes_lines)
            .footer_if(is_playing, "faster"),
        Binding::new("-", Tool::Faster(-1).into())
            .when(!changes_lines)
            .footer_if(is_playing, "slower"),
        Binding::new("Up", Tool::SelectExplored(-1).into())
            .and("Down", Tool::SelectExplored(1).into())
            .when(is_exploring)
            .footer("choose"),
        Binding::new("Enter", Tool::PlayExplored.into()).when(is_exploring).footer("play"),
        Binding::new(&with_letter("g", "Ctrl-G", state), Tool::ExploredGames.into())
            .footer_if(is_exploring, "its games"),
        Binding::new(&with_letter("q", "Esc", state), Tool::Explorer.into())
            .named("Esc")
            .when(is_exploring)
            .footer("close")
            .pinned(),
        Binding::new("Esc", Tool::ToggleLetters.into())
            .when(!is_exploring && state.purpose != state.opened_for)
            .footer("back")
            .pinned(),
    ])
}

fn game_keys(session: &AnalysisSession, state: &ScreenState) -> Keymap<Command> {
    let tree = session.tree();
    let listed = session.games.opened().listed();
    let is_reading = state.purpose == Purpose::Reading;
    let is_exploring = state.explorer.is_some();
    let is_playing = state.autoplay.is_on();
    let is_thinking = state.engine.is_on();
    let is_in_variation = session.games.depth() > 0;
    let has_edits = session.games.current.has_edits();
    let has_offer = session.games.offer().is_some();
    let comment = words::short_comment(tree).unwrap_or_default();
    let key = |letter, keys, command| Binding::new(&with_letter(letter, keys, state), command);
    let keymap = Keymap::from([
        Binding::new("Enter", Command::Restore(None))
            .when(has_offer && !is_exploring)
            .footer("restore"),
        Binding::new("Down", Tool::Step(Step::EnterVariation).into())
            .when(!is_exploring)
            .help("Enter the next variation."),
        Binding::new("Up", Tool::Step(Step::LeaveVariation).into())
            .when(!is_exploring)
            .footer_if(is_in_variation, "leave")
            .help("Leave this variation."),
        Binding::note("23, Enter").help("Go to move 23; 23b is Black's."),
        Binding::new("Enter", Tool::ReadComment.into())
            .when(!comment.is_empty() && !has_offer && !is_exploring)
            .footer_if(comment.len() > LONG_COMMENT, "read")
            .help("Read a long comment."),
        key("s", "Ctrl-S", Command::Save(None))
            .footer_if(has_edits, "save")
            .help("Save. Until then, edits are kept as a draft."),
    ]);
    let analyse = Binding::new("a Ctrl-A", Tool::ToggleLetters.into())
        .footer("analyse")
        .help("Type moves and commands, until Esc.");
    let mut keymap = if is_reading { keymap.with(analyse) } else { keymap };
    keymap = keymap.chain(Keymap::from([
        key("e", "=", Tool::Engine.into())
            .footer_if(!is_thinking, "engine")
            .help("Turn the engine on or off."),
        Binding::new("*", Tool::Take(None).into())
            .footer_if(is_thinking, "play line")
            .help("Play an engine line into the game. Or click it."),
        Binding::new("+", Tool::MoreLines(1).into())
            .and("-", Tool::MoreLines(-1).into())
            .when(is_thinking && !is_playing)
            .footer("lines")
            .help("Show more or fewer lines."),
        Binding::new("Ctrl-P", Edit::Promote.into())
            .footer_if(is_in_variation && !is_reading, "promote")
            .help("Promote this variation."),
        Binding::new(";", Tool::Note(NotePlace::After).into())
            .footer_if(!is_reading, "note")
            .help("Write or edit the comment."),
        key("m", "$", Tool::Marks.into()).footer_if(!is_reading, "mark").help("Mark the move."),
        Binding::new("@", Tool::Pen.into())
            .footer_if(!is_reading, "draw")
            .help("Draw arrows and squares. Or drag with the right button."),
        Binding::new("Space", Tool::Autoplay.into())
            .when(!is_playing)
            .footer_if(is_reading, "autoplay")
            .help("Autoplay; + and - are then faster and slower."),
        Binding::new("<", Command::OtherGame(-1))
            .and(">", Command::OtherGame(1))
            .footer_if(session.has_other_games(), "game")
            .help("Open the game before or after this one."),
        key("u", "Ctrl-U", Command::Undo).footer_if(has_edits, "undo").help("Undo an edit."),
        Binding::new("Ctrl-Y", Command::Redo).help("Make it again."),
        key("r", "Ctrl-R", Command::Review).footer("review").help("Review the game."),
        Binding::new("Del", Edit::Delete.into())
            .footer_if(!is_reading, "delete")
            .help("Delete this move and all after it."),
        key("x", "/", Tool::Explorer.into())
            .footer_if(listed.is_some() && !is_exploring, "explorer")
            .help("Show what other games played here."),
        Binding::new("Ctrl-T", Tool::Tags.into())
            .footer_if(!is_reading, "tags")
            .help("Edit the tags."),
    ]));
    if !is_reading {
        return keymap;
    }
    keymap.chain(Keymap::from([
        Binding::new("i", Command::List(List::Tags)).help("Show the tags and the FEN."),
        Binding::new("v", Command::PlayOn(Opponent::Friend))
            .and("c", Command::PlayOn(Opponent::Computer))
            .help("Play on, with a friend or against the computer."),
    ]))
}
