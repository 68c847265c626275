//! The drill put into words.

use chess_core::tree::{GameTree, ListedMove, NodeId};
use chess_core::{Color, Position};
use chess_study::repertoire::drill::Task;
use chess_study::review::Mark;

use super::event::{Event, Outcome, Tally, Turn, Verdict};
use crate::board::reply::Reply;
use crate::repertoire::openings::Openings;
use crate::words::{annotation, counted, line, move_at, numbered};

/// How much is told of the line that punishes a warning.
const PLIES_AFTER_A_WARNING: usize = 9;

pub(super) fn describe(event: &Event, openings: &Openings, tally: Tally) -> Vec<Reply> {
    let lines = match event {
        Event::Warning(text) => return vec![Reply::Notice(text.clone())],
        Event::Comments(comments) => return vec![Reply::Listing("Comments", comments.clone())],
        Event::Began(side) => vec![format!("A new line, with you as {side}.")],
        Event::Passed(from, moves) => {
            vec![format!("Played: {}", line(from, moves.iter().copied()))]
        }
        Event::Asked(position, task) => vec![question(position, *task), format!("FEN: {position}")],
        Event::Told(turn) => vec![in_full(turn, openings)],
        Event::Ended => vec![summary(tally)],
    };
    lines.into_iter().map(Reply::Narration).collect()
}

/// What the player is to do.
pub(super) fn question(position: &Position, task: Task) -> String {
    let request = match task {
        Task::AskAgain => "You missed this one before: play your move.",
        Task::Show | Task::Ask => "Play your move.",
    };
    format!("{} to move. {request}", position.turn())
}

/// `Missed. Your move is 3. c3.`, with any other moves that are right.
pub(super) fn headline(turn: &Turn, openings: &Openings) -> String {
    let Turn { position, played, outcome } = turn;
    let book = openings.book_at(position);
    let moves = book.get(position).map_or(&[][..], |entry| &entry.moves);
    let others = moves.iter().filter(|other| other.played != *played);
    let others: Vec<String> = others.map(|other| numbered(position, other.played)).collect();
    let played = numbered(position, *played);
    let headline = match outcome {
        Outcome::Shown => format!("New move: {played}."),
        Outcome::Right => format!("Right: {played}."),
        Outcome::GaveUp | Outcome::Wrong(..) => format!("Missed. Your move is {played}."),
    };
    if others.is_empty() {
        return headline;
    }
    format!("{headline} You also have {}.", others.join(" and "))
}

/// What the move is that the player tried, if it was not theirs.
pub(super) fn verdict(turn: &Turn, openings: &Openings) -> Option<String> {
    let Outcome::Wrong(tried, verdict) = &turn.outcome else { return None };
    let name = numbered(&turn.position, *tried);
    Some(match verdict {
        Verdict::Warned => {
            let (tree, node) = place_of_warning(turn, openings)?;
            format!(
                "Your repertoire warns against {name}{}",
                annotation::judgement(tree.notes(node))
            )
        }
        Verdict::Unknown => format!("{name} is not in your repertoire."),
        Verdict::Sound => format!("{name} is a sound move, but not yours."),
        Verdict::Faulty(fault) => {
            let article = if fault.mark == Mark::Inaccuracy { "an" } else { "a" };
            let refutation = line(&turn.position.after(*tried), fault.refutation.iter().copied());
            let reason = if refutation.is_empty() {
                String::new()
            } else {
                format!(", met by {refutation}")
            };
            format!("{name} is {article} {}{reason}.", fault.mark)
        }
    })
}

/// The move that the player tried, and what the repertoire says against it: its comment, and the
/// line that follows with that line's comments.
pub(super) fn warning(turn: &Turn, openings: &Openings) -> Option<(String, String)> {
    let (tree, node) = place_of_warning(turn, openings)?;
    let sequel = tree.line_after(node).take(PLIES_AFTER_A_WARNING);
    let listed = |node| ListedMove { node, depth: 0, starts_variation: false };
    let sequel = annotation::movetext(tree, &sequel.map(listed).collect::<Vec<_>>());
    let text = format!("{} {sequel}", annotation::prose(tree.notes(node)));
    labelled(tree, node, text.trim())
}

fn place_of_warning<'a>(turn: &Turn, openings: &'a Openings) -> Option<(&'a GameTree, NodeId)> {
    let Outcome::Wrong(tried, _) = turn.outcome else { return None };
    let book = openings.book_at(&turn.position);
    Some(book.place(book.get(&turn.position)?.warning(tried)?))
}

/// The comment on the move in view. After a move of the player's own `side`, that on the move which
/// it answers follows, since that was kept from them while they were asked.
pub(super) fn comments(line: &GameTree, side: Color) -> Vec<(String, String)> {
    let plies = if line.position().turn() == side { 1 } else { 2 };
    let comment = |node| labelled(line, node, &annotation::prose(line.notes(node)));
    line.ancestors(line.cursor()).take(plies).filter_map(comment).collect()
}

/// `text` with the move at `node` and its sign, unless there is no text.
fn labelled(tree: &GameTree, node: NodeId, text: &str) -> Option<(String, String)> {
    if text.is_empty() {
        return None;
    }
    Some((move_at(tree, node)? + &annotation::judgement(tree.notes(node)), text.to_owned()))
}

/// All that line mode says of a move, on one line. A right answer needs no comment, and that might
/// give the next away.
fn in_full(turn: &Turn, openings: &Openings) -> String {
    let book = openings.book_at(&turn.position);
    let known = book.get(&turn.position).and_then(|entry| entry.find(turn.played));
    let notes = known.filter(|_| turn.outcome != Outcome::Right).map(|known| book.notes(known));
    let parts = [
        Some(headline(turn, openings)),
        notes.map(annotation::prose),
        notes.and_then(annotation::arrows).map(|arrows| arrows + "."),
        notes.and_then(annotation::squares).map(|squares| squares + "."),
        verdict(turn, openings),
        warning(turn, openings).map(|(_, comment)| comment),
    ];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `You found 11 of 12 moves at the first try. You have seen 10 new moves.`
pub(super) fn summary(Tally { asked, right, new }: Tally) -> String {
    if asked == 0 {
        return "Nothing is due today.".to_owned();
    }
    let found = format!("You found {right} of {} at the first try.", counted(asked as u64, "move"));
    match new {
        0 => found,
        _ => format!("{found} You have seen {}.", counted(new as u64, "new move")),
    }
}
