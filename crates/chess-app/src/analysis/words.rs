//! What the analysis board says, on the full screen and in line mode.

use chess_core::Color;
use chess_core::pgn::{Nag, Tags};
use chess_core::tree::{GameTree, ListedMove, NodeId, Notes, variations_at};
use chess_files::drafts::Draft;
use chess_files::open_game::{Audience, Location, Saved};
use chess_study::analysis::{Arrival, EditKind};

use super::command::List;
use super::engine::EngineLine;
use super::event::Event;
use super::games::{Games, OfferedDraft};
use super::shapes;
use crate::board::reply::Reply;
use crate::context::Interface;
use crate::words::{self, annotation, counted, excerpt, position};

/// The marks that annotators use most: on the move, on the position, and the novelty.
pub(super) const USUAL_MARKS: [u8; 15] = [1, 2, 3, 4, 5, 6, 10, 13, 14, 15, 16, 17, 18, 19, 146];

const MOST_NAMED_VARIATIONS: usize = 12;

pub(super) fn describe(event: &Event, games: &Games, interface: Interface) -> Vec<Reply> {
    let tree = games.current.tree();
    let reply = match event {
        Event::Opened => return introduction(games, interface),
        Event::Arrived(opening) => {
            let opening = opening.map(|opening| format!("Opening: {opening}"));
            return at_cursor(games).into_iter().chain(opening).map(Reply::Narration).collect();
        }
        Event::MergedInPart(fault) => Some(Reply::Warning(format!("Stopped at {fault}"))),
        Event::Loaded(Some(fault)) => Some(Reply::Warning(format!("Loaded as far as {fault}"))),
        Event::PasteRefused(reason) => Some(Reply::Refusal(reason.to_string())),
        // The screen shows this for as long as it lasts.
        Event::DraftFailed => draft_failure(games).map(Reply::Narration),
        Event::Listed(list) => Some(listing(*list, games)),
        Event::MarksAsked => {
            let row = |mark: Nag| (mark.to_string(), mark.words().unwrap_or_default());
            Some(Reply::Help(USUAL_MARKS.map(Nag).map(row).into()))
        }
        Event::Analysed(lines) => {
            let entry = |(number, line): (usize, &EngineLine)| {
                let moves = words::line(tree.position(), line.moves.iter().copied());
                (format!("Line {number}"), format!("{}  {moves}", line.score))
            };
            Some(Reply::Listing("Lines", (1..).zip(lines).map(entry).collect()))
        }
        _ => answer(event, games).map(Reply::Answer),
    };
    Vec::from_iter(reply)
}

/// What a command has done, unless the board says it all.
fn answer(event: &Event, games: &Games) -> Option<String> {
    let tree = games.current.tree();
    Some(match event {
        Event::Moved(Arrival::Variation) => "New variation.".into(),
        Event::Edited(kind) => edited(*kind, tree),
        Event::Drawn(drawn) => shapes::report(drawn, tree.notes(tree.cursor())),
        Event::Tagged(name) => match tree.tags.get(name) {
            Some(value) => format!("{name}: {value}"),
            None => format!("Removed the {name} tag."),
        },
        Event::Deleted { first, count } => {
            let rest = match count - 1 {
                0 => String::new(),
                1 => " and the move after it".into(),
                more => format!(" and the {more} moves after it"),
            };
            format!("Deleted {}{rest}; `undo` reverses that.", words::move_at(tree, *first)?)
        }
        Event::Undone(kind) => format!("Undid {}.", edit_name(*kind)),
        Event::Redone(kind) => format!("Redid {}.", edit_name(*kind)),
        Event::Started => "A new game starts here; `undo` goes back to the last.".into(),
        Event::Loaded(_) => format!("Loaded {}.", players(&tree.tags)),
        Event::WentBack => format!("Back to {}.", players(&tree.tags)),
        Event::Saved(Saved::Written { path, number: 1 }) => format!("Saved to {}", path.display()),
        Event::Saved(Saved::Written { path, number }) => {
            format!("Saved to {}, as game {number}", path.display())
        }
        Event::Saved(Saved::Unchanged(path)) => {
            format!("Saved already: {} has this game as it is", path.display())
        }
        Event::NeedsFileName => "This game has no file yet. Name a new one.".into(),
        Event::AddedToRepertoire { side, file, nodes } => {
            let moves = words::moves_between(tree, tree.parent(*nodes.first()?)?, *nodes.last()?);
            format!("Added {moves} to your repertoire as {side}, in {}", file.display())
        }
        Event::Restored => match games.current.location() {
            Location::File { .. } => "Restored the draft; `save` writes it back.".into(),
            _ => "Restored the draft; `save FILE` writes it.".into(),
        },
        Event::Discarded(1) => "Discarded the draft.".into(),
        Event::Discarded(count) => format!("Discarded {count} drafts."),
        Event::Abandoned => "These edits will not be kept, unless you save or edit on.".into(),
        Event::LeftDraft => "Your edits to the game you left are kept as a draft.".into(),
        Event::PassedOver(count) => {
            format!("Passed over {} that cannot be shown.", counted(*count as u64, "game"))
        }
        Event::NoteAsked => {
            comment(tree).unwrap_or_else(|| "There is no note here; `note TEXT` adds one.".into())
        }
        _ => return None,
    })
}

fn edited(kind: EditKind, tree: &GameTree) -> String {
    let node = tree.cursor();
    let here = words::move_at(tree, node).unwrap_or_else(|| "the game".into());
    match kind {
        EditKind::Mark => {
            let signed = marked_move(tree, node).unwrap_or_default();
            let worded = annotation::worded_marks(tree.notes(node));
            format!("The move is now {signed} {worded}").trim_end().into()
        }
        EditKind::Drawing => "Erased the arrows and squares; `undo` reverses that.".into(),
        EditKind::Promotion => match tree.variation_start(node) {
            Some(_) => format!("Promoted; {here} is still in a variation."),
            None => format!("Promoted; {here} is on the main line."),
        },
        _ => match short_comment(tree) {
            Some(_) => format!("Noted on {here}."),
            None => format!("There is now no note on {here}."),
        },
    }
}

fn edit_name(kind: EditKind) -> &'static str {
    match kind {
        EditKind::Moves => "the new moves",
        EditKind::Promotion => "the promotion",
        EditKind::Deletion => "the deletion",
        EditKind::Note => "the change to the note",
        EditKind::Mark => "the change to the marks",
        EditKind::Drawing => "the change to the arrows and squares",
        EditKind::Tag => "the change to the tags",
        EditKind::Review => "the review",
    }
}

/// A script's output does not depend on what drafts there are, so it hears of them aside.
fn introduction(games: &Games, interface: Interface) -> Vec<Reply> {
    let game = &games.current;
    let notices = game.notices().iter().cloned();
    let warning = match interface {
        Interface::Screen => return notices.map(Reply::Warning).collect(),
        Interface::Lines(Audience::Person) => Reply::Warning,
        Interface::Lines(Audience::Script) => Reply::Notice,
    };
    let heading = [players(&game.tree().tags), words::occasion(&game.tree().tags)];
    let heading = heading.into_iter().filter(|line| !line.is_empty()).map(Reply::Narration);
    let warnings = game.fault().map(String::from).into_iter().chain(notices).chain(offer(games));
    heading.chain(warnings.map(warning)).collect()
}

/// All that the game has at its cursor, a line each, for those who do not see the board.
fn at_cursor(games: &Games) -> Vec<String> {
    let tree = games.current.tree();
    let node = tree.cursor();
    let notes = tree.notes(node);
    let name = match marked_move(tree, node) {
        Some(name) if games.depth() > 0 => format!("{name} (variation)"),
        Some(name) => name,
        None => format!("Start of the game. {}", position::status(tree.position())),
    };
    let lines = [
        Some(name),
        comment(tree),
        notes.evaluation().map(|score| format!("Evaluation: {score}")),
        annotation::arrows(notes),
        annotation::squares(notes),
        variations(tree).map(|names| format!("Variations: {names}")),
        ending(games),
    ];
    lines.into_iter().flatten().collect()
}

fn listing(list: List, games: &Games) -> Reply {
    let tree = games.current.tree();
    match list {
        List::Variations => Reply::Answer(continuations(tree)),
        List::Tree => Reply::Answer(all_moves(tree)),
        List::Tags => {
            let fen = tree.position().to_string();
            let tags = tree.tags.iter().chain([("Position", fen.as_str())]);
            Reply::Listing("Game", tags.map(|(name, value)| (name.into(), value.into())).collect())
        }
        List::Drafts => match &games.drafts()[..] {
            [] => Reply::Answer("There are no other drafts.".into()),
            drafts => Reply::Listing("Drafts", (1..).zip(drafts).map(draft_entry).collect()),
        },
    }
}

fn continuations(tree: &GameTree) -> String {
    let next = tree.children(tree.cursor()).iter().filter_map(|&node| marked_move(tree, node));
    match &next.collect::<Vec<_>>()[..] {
        [] => "The game has no move from here.".into(),
        moves => format!("The game goes on {}", moves.join(", or ")),
    }
}

fn all_moves(tree: &GameTree) -> String {
    let moves: Vec<ListedMove> = tree.reading_order().collect();
    let movetext = annotation::movetext(tree, &moves);
    match annotation::comments(tree.notes(NodeId::ROOT)).as_str() {
        "" if moves.is_empty() => "The game has no moves.".into(),
        "" => movetext,
        comment => format!("{{{comment}}} {movetext}"),
    }
}

fn draft_entry((number, draft): (usize, &Draft)) -> (String, String) {
    let game = draft.game().map_or_else(|error| error.to_string(), |tree| players(&tree.tags));
    let mut parts = vec![time_of(draft), game];
    if let Some(origin) = &draft.origin
        && let Some(file) = &origin.file
    {
        parts.push(format!("game {} of {file}", origin.game));
    }
    (number.to_string(), parts.join(", "))
}

fn time_of(draft: &Draft) -> String {
    let time = jiff::ZonedDateTime::try_from(draft.modified);
    time.map_or("some time ago".into(), |time| time.strftime("%Y-%m-%d %H:%M").to_string())
}

/// `Pike, Odile against Quill, Tomas`.
fn players(tags: &Tags) -> String {
    Color::ALL.map(|side| words::short_name(tags, side)).join(" against ")
}

/// The move to `node` with its number and signs: `3... Nf6??`.
pub(super) fn marked_move(tree: &GameTree, node: NodeId) -> Option<String> {
    Some(words::move_at(tree, node)? + &annotation::signs(&excerpt::of_notes(tree.notes(node))))
}

/// What is said about the move in view.
fn comment(tree: &GameTree) -> Option<String> {
    comment_in(tree.notes(tree.cursor()))
}

/// As much of that as a screen could show.
pub(super) fn short_comment(tree: &GameTree) -> Option<String> {
    comment_in(&excerpt::of_notes(tree.notes(tree.cursor())))
}

fn comment_in(notes: &Notes) -> Option<String> {
    let comment = annotation::comments(notes);
    (!comment.is_empty()).then_some(comment)
}

/// The first moves of the variations that can be entered from the cursor.
pub(super) fn variations(tree: &GameTree) -> Option<String> {
    let starts = variations_at(tree, tree.cursor()).iter().take(MOST_NAMED_VARIATIONS);
    let names: Vec<String> = starts.filter_map(|&start| marked_move(tree, start)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

/// How the game ended, if the cursor is on its last move; or else an ending that the board shows.
pub(super) fn ending(games: &Games) -> Option<String> {
    let game = games.current.game();
    if games.is_at_last_move() {
        return words::outcome(game, &games.current.tree().tags);
    }
    game.ending().map(|ending| format!("{ending}."))
}

/// That there is a draft on offer, and what to do about it.
pub(super) fn offer(games: &Games) -> Option<String> {
    let OfferedDraft { draft, tags } = games.offer()?;
    let when = time_of(draft);
    let game = players(tags);
    Some(format!("A draft of {when} has unsaved edits to {game}: `restore` it, or `discard` it."))
}

/// That the latest edits are in no draft, and why.
pub(super) fn draft_failure(games: &Games) -> Option<String> {
    let failure = games.current.draft_failure()?;
    Some(format!("No draft is being kept, so save soon: {failure}"))
}
