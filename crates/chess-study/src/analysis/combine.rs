//! Combining two records of one game, so that what either says is said once.

use std::collections::HashMap;

use chess_core::GameResult;
use chess_core::tree::{Comment, GameTree, NodeId, Notes};

use crate::review::Review;

/// The commands that no review writes, and that a reviewed game may therefore still gain.
const PLAYERS_COMMANDS: [&str; 3] = ["clk", "cal", "csl"];

/// Adds to `game` what only `other` has: tags, notes, variations, and the end of a game that was
/// unfinished. Where the two differ, `game` stands. Doing it again adds nothing.
pub fn combine(game: &mut GameTree, other: &GameTree) {
    if game.start() != other.start() {
        return;
    }
    Review::forget_if_stale(game);
    let is_reviewed = Review::is_stored(&game.tags);
    let mut counterparts = HashMap::from([(NodeId::ROOT, NodeId::ROOT)]);
    for node in other.nodes() {
        if let Some(parent) = other.parent(node) {
            let found = counterparts.get(&parent).and_then(|&at| follow(game, at, other, node));
            // The tree is full.
            let Some(counterpart) = found else { continue };
            counterparts.insert(node, counterpart);
        }
        add_notes(game.notes_mut(counterparts[&node]), other.notes(node), is_reviewed);
    }

    let result = other.tags.result();
    if game.tags.result() == GameResult::Unfinished
        && result != GameResult::Unfinished
        && let Some(&end) = counterparts.get(&other.end_of_line(NodeId::ROOT))
    {
        game.make_main_line(end);
        game.tags.set("Result", result.to_string());
        game.tags.remove("Termination");
        game.update_derived_tags();
    }
    for (name, value) in other.tags.distinct() {
        // Accuracies go with the review that they are of.
        let is_replaced =
            !is_reviewed && Review::is_stored(&other.tags) && name.ends_with("Accuracy");
        if is_replaced || game.tags.known(name).is_none() && other.tags.known(name).is_some() {
            game.tags.set(name, value);
        }
    }
    Review::forget_if_stale(game);
}

/// The node after `parent` in `game` that stands for `node` of `other`, which is added if need be.
fn follow(game: &mut GameTree, parent: NodeId, other: &GameTree, node: NodeId) -> Option<NodeId> {
    let played = other.move_to(node)?;
    let first = game.add_move(parent, played).ok()?;
    // A variation may start with the very move that it is an alternative to.
    let earlier = other.siblings(node).iter().take_while(|&&sibling| sibling != node);
    let repetitions = earlier.filter(|&&sibling| other.move_to(sibling) == Some(played)).count();
    let children = game.children(parent).iter().copied();
    let known = children.filter(|&child| game.move_to(child) == Some(played)).nth(repetitions);
    known.or_else(|| game.repeat_move(first).ok())
}

fn add_notes(notes: &mut Notes, other: &Notes, is_reviewed: bool) {
    if notes.nags.is_empty() {
        notes.nags.clone_from(&other.nags);
    }
    let news = |comments: &[Comment]| -> Vec<Comment> {
        comments.iter().flat_map(|comment| news_in(comment, notes, is_reviewed)).collect()
    };
    let before = news(&other.before);
    let after = news(&other.comments);
    notes.before.extend(before);
    notes.comments.extend(after);
}

/// The words and the commands of `comment` that `notes` lack.
fn news_in(comment: &Comment, notes: &Notes, is_reviewed: bool) -> Vec<Comment> {
    let mut news = Vec::new();
    let known: Vec<_> = notes.before.iter().chain(&notes.comments).map(Comment::prose).collect();
    if !known.join(" ").contains(&comment.prose()) {
        news.push(Comment::new(&comment.prose_as_written()));
    }
    for (name, argument) in comment.names_and_arguments() {
        if !notes.has_command(name) && (!is_reviewed || PLAYERS_COMMANDS.contains(&name)) {
            news.push(Comment::new(&format!("[%{name} {argument}]")));
        }
    }
    news
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::tree;

    #[test]
    fn a_game_gains_only_what_it_lacks_and_only_once() {
        for (game, other, expected) in [
            (
                "1. e4 { [%clk 0:03:00] } e5 $2 1-0",
                "1. e4 { mine [%clk 0:02:59] [%eval 0.2] } (1. d4 { or } d5) e5 $4 1-0",
                "1. e4 { [%clk 0:03:00] } { mine } { [%eval 0.2] } (1. d4 { or } d5) e5 $2 1-0",
            ),
            ("1. e4 { a long\nnote } *", "1. e4 { a long note } *", "1. e4 { a long\nnote } *"),
            (
                "1. e4 e5 (1... e5 { if } 2. f4) *",
                "1. e4 e5 (1... e5 { if } 2. f4) *",
                "1. e4 e5 (1... e5 { if } 2. f4) *",
            ),
            ("1. e4 e5 *", "1. e4 e5 (1... e5 2. f4) *", "1. e4 e5 (1... e5 2. f4) *"),
            ("1. e4 e5 *", "1. e4 c5 2. c3 0-1", "1. e4 c5 (1... e5) 2. c3 0-1"),
            ("1. e4 e5 1-0", "1. e4 *", "1. e4 e5 1-0"),
            (
                "[Event \"A\"]\n1. e4 *",
                "[Event \"B\"]\n[Round \"2\"]\n1. e4 *",
                "[Event \"A\"]\n[Round \"2\"]\n1. e4 *",
            ),
        ] {
            let expected = tree(expected).to_string();
            let mut game = tree(game);
            for _ in 0..2 {
                combine(&mut game, &tree(other));
                assert_eq!(game.to_string(), expected);
            }
        }
    }
}
