//! What the analysis board says, on the full screen and in line mode.

mod answers;
mod command;
pub mod help;
pub mod setup;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Move, Position};
use chess_engine::{Analysis, Level};
use chess_study::analysis::{Arrival, EditKind, variations_at};

pub use self::answers::answer;
pub use self::command::{MOST_LINES, Question, Request, Typed, USUAL_LINES};
use super::Reply;
use crate::exit_message::ExitMessage;
use crate::session::analysis::{AnalysisSession, Event, Refusal};
use crate::session::play::setup::Setup;
use crate::words::annotation;
use crate::words::counted;
use chess_files::collection::ListedGame;
use chess_files::drafts::Draft;
use chess_files::open_game::Location;

/// How much of an engine's line is shown, and played into the tree. Its end is the least sure.
const LINE_PLIES: usize = 12;

/// What has come of a command, unless the board says it all.
pub fn reply(outcome: &Result<Event, Refusal>, session: &AnalysisSession) -> Option<Reply> {
    match outcome {
        Ok(event @ (Event::MergedInPart(_) | Event::Loaded { fault: Some(_) })) => {
            describe(event, session).map(Reply::Warning)
        }
        Ok(event) => describe(event, session).map(Reply::Answer),
        Err(refusal) => Some(Reply::Refusal(refusal.to_string())),
    }
}

fn describe(event: &Event, session: &AnalysisSession) -> Option<String> {
    let tree = session.tree();
    let here =
        || crate::words::move_at(tree, tree.cursor()).unwrap_or_else(|| "the game".to_owned());
    Some(match event {
        Event::Moved(Arrival::Known | Arrival::Continuation) => return None,
        Event::Moved(Arrival::Variation) => "New variation.".to_owned(),
        Event::MergedInPart(fault) => format!("Stopped at {fault}"),
        Event::Edited(EditKind::Mark) => format!("The move is now {}", fully_marked_move(tree)),
        Event::Edited(EditKind::Promotion) => match tree.variation_start(tree.cursor()) {
            Some(_) => format!("Promoted; {} is still in a variation.", here()),
            None => format!("Promoted; {} is on the main line.", here()),
        },
        Event::Edited(_) if annotation::comments(tree.notes(tree.cursor())).is_empty() => {
            format!("There is now no note on {}.", here())
        }
        Event::Edited(_) => format!("Noted on {}.", here()),
        Event::Tagged(name) => match tree.tags.get(name) {
            Some(value) => format!("{name}: {value}"),
            None => format!("Removed the {name} tag."),
        },
        Event::Deleted { first, count } => {
            let rest = match count - 1 {
                0 => String::new(),
                1 => " and the move after it".to_owned(),
                more => format!(" and the {more} moves after it"),
            };
            format!("Deleted {}{rest}; `undo` reverses that.", crate::words::move_at(tree, *first)?)
        }
        Event::Undone(kind) => format!("Undid {}.", edit_name(*kind)),
        Event::Redone(kind) => format!("Redid {}.", edit_name(*kind)),
        Event::Started => "A new game starts here; `undo` goes back to the last.".to_owned(),
        Event::Loaded { fault: None } => format!("Loaded {}.", players(tree)),
        Event::Loaded { fault: Some(fault) } => format!("Loaded as far as {fault}"),
        Event::WentBack => format!("Back to {}.", players(tree)),
        Event::Saved { path, number: 1 } => format!("Saved to {}", path.display()),
        Event::Saved { path, number } => format!("Saved to {}, as game {number}", path.display()),
        Event::Unchanged(path) => {
            format!("Saved already: {} has this game as it is", path.display())
        }
        Event::Restored { has_file: true } => {
            "Restored the draft; `save` writes it back.".to_owned()
        }
        Event::Restored { has_file: false } => {
            "Restored the draft; `save FILE` writes it.".to_owned()
        }
        Event::Discarded(1) => "Discarded the draft.".to_owned(),
        Event::Discarded(count) => format!("Discarded {count} drafts."),
        Event::Abandoned => "These edits will not be kept, unless you save or edit on.".to_owned(),
    })
}

/// `Pike, Odile against Quill, Tomas`.
pub fn players(tree: &GameTree) -> String {
    Color::ALL.map(|side| crate::words::player(&tree.tags, side)).join(" against ")
}

/// The move to `node` with its number and signs: `3... Nf6??`.
pub fn marked_move(tree: &GameTree, node: NodeId) -> Option<String> {
    let (before, played) = tree.step_to(node)?;
    Some(crate::words::numbered(before, played) + &annotation::signs(tree.notes(node)))
}

/// The first moves of the variations that can be entered from the cursor.
pub fn variations(tree: &GameTree) -> Option<String> {
    const MOST_NAMED: usize = 12;
    let starts = variations_at(tree, tree.cursor()).iter().take(MOST_NAMED);
    let names: Vec<String> = starts.filter_map(|&start| marked_move(tree, start)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

/// How the game ended, if the cursor is on its last move; or else an ending that the board shows.
pub fn ending(session: &AnalysisSession) -> Option<String> {
    if session.is_at_last_move() {
        crate::words::outcome(session.game(), &session.tree().tags)
    } else {
        session.game().ending().map(|ending| format!("{ending}."))
    }
}

/// The game to play on with from the cursor, against the computer if it has a `level`.
pub fn play_on(session: &AnalysisSession, level: Option<Level>) -> Result<Setup, String> {
    match session.game().ending() {
        Some(ending) => Err(format!("{ending} here, so step back to play on.")),
        None => Ok(Setup::from_line(session.tree(), session.tree().cursor(), level)),
    }
}

/// Each line of `analysis` as White's score and the moves from `position`.
pub fn engine_lines(position: &Position, analysis: &Analysis) -> Vec<(String, String)> {
    let describe = |line: &chess_engine::Line| {
        let moves = line.moves().iter().copied().take(LINE_PLIES);
        (line.score.for_white(position.turn()).to_string(), crate::words::line(position, moves))
    };
    analysis.lines().iter().map(describe).collect()
}

/// The moves of each of the [`engine_lines`].
pub fn engine_moves(analysis: &Analysis) -> Vec<Vec<Move>> {
    let moves = |line: &chess_engine::Line| line.moves().iter().copied().take(LINE_PLIES).collect();
    analysis.lines().iter().map(moves).collect()
}

/// That the engine has fewer lines than `number`.
pub fn no_such_line(number: usize) -> String {
    format!("the engine has no line {number} here")
}

/// All that the game has at its cursor, a line each, for those who do not see the board.
pub fn at_cursor(session: &AnalysisSession) -> Vec<String> {
    let (tree, node) = (session.tree(), session.tree().cursor());
    let notes = tree.notes(node);
    let aside = if tree.variation_start(node).is_some() { " (variation)" } else { "" };
    let listed = |label: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{label}: {}", items.join(", ")))
    };
    let start =
        || format!("Start of the game. {}", crate::words::position::status(tree.position()));
    let lines = [
        Some(marked_move(tree, node).map_or_else(start, |name| name + aside)),
        Some(annotation::comments(notes)).filter(|comment| !comment.is_empty()),
        notes.evaluation().map(|score| format!("Evaluation: {score}")),
        listed("Arrows", notes.arrows().map(|it| format!("{} to {}", it.from, it.to)).collect()),
        listed("Squares", notes.highlights().map(|it| it.square.to_string()).collect()),
        variations(tree).map(|names| format!("Variations: {names}")),
        ending(session),
    ];
    lines.into_iter().flatten().collect()
}

/// The file that the game is saved to, and its place in the list that it was opened from.
pub fn place(session: &AnalysisSession) -> (String, String) {
    let name = match session.document().location() {
        Location::File { path, .. } => path.file_name(),
        _ => None,
    };
    let place = session.listed().filter(|_| session.shows_listed_game()).map(ListedGame::place);
    let place =
        place.filter(|&(_, count)| count > 1).map(|(place, count)| format!(" {place}/{count}"));
    (name.unwrap_or_default().to_string_lossy().into(), place.unwrap_or_default())
}

/// Closes `session`, and puts in its place the next game in `direction`. What must be said on the
/// way out is added to `exit_message`; what is worth saying now is returned.
pub fn turn_to_other_game(
    session: &mut AnalysisSession,
    direction: isize,
    exit_message: &mut ExitMessage,
) -> Result<Vec<Reply>, String> {
    if session.document().draft_failure().is_some() {
        return Err("these edits are in no draft: `save` or `discard` them first".to_owned());
    }
    let side = if direction < 0 { "earlier" } else { "later" };
    let (next, passed) =
        session.neighbour(direction).ok_or_else(|| format!("there is no {side} game to open"))?;
    let left_behind = close(&mut std::mem::replace(session, next));
    let remarks = [
        (!left_behind.drafts.is_empty())
            .then(|| "Your edits to the game you left are kept as a draft.".to_owned()),
        (passed > 0).then(|| {
            format!("Passed over {} that cannot be shown.", counted(passed as u64, "game"))
        }),
    ];
    exit_message.extend(left_behind);
    Ok(remarks.into_iter().flatten().map(Reply::Answer).collect())
}

/// That there is a draft on offer, and what to do about it.
pub fn offer(session: &AnalysisSession) -> Option<String> {
    let when = time_of(session.offer()?);
    Some(format!("A draft of {when} has unsaved edits: `restore` it, or `discard` it."))
}

/// That the latest edits are in no draft, and why.
pub fn draft_failure(session: &AnalysisSession) -> Option<String> {
    let failure = session.document().draft_failure()?;
    Some(format!("No draft is being kept, so save soon: {failure}"))
}

/// Closes `session`, and says where its unsaved edits are. Those that are nowhere are given in full.
pub fn close(session: &mut AnalysisSession) -> ExitMessage {
    ExitMessage::of_games(session.close())
}

/// As [`marked_move`], with the marks that have no sign too.
fn fully_marked_move(tree: &GameTree) -> String {
    let named = marked_move(tree, tree.cursor()).unwrap_or_default();
    [named, annotation::worded_marks(tree.notes(tree.cursor()))].join(" ").trim_end().to_owned()
}

fn edit_name(kind: EditKind) -> &'static str {
    match kind {
        EditKind::Moves => "the new moves",
        EditKind::Promotion => "the promotion",
        EditKind::Deletion => "the deletion",
        EditKind::Note => "the change to the note",
        EditKind::Mark => "the change to the marks",
        EditKind::Tag => "the change to the tags",
        EditKind::Review => "the review",
    }
}

fn time_of(draft: &Draft) -> String {
    let time = jiff::ZonedDateTime::try_from(draft.modified);
    time.map_or("some time ago".to_owned(), |time| time.strftime("%Y-%m-%d %H:%M").to_string())
}
