//! Dividing a tree of lines into chapters, one an opening.

use std::mem;

use chess_core::Color;
use chess_core::tree::{GameTree, NodeId};

use crate::moves::numbered;
use crate::openings::{self, Opening};

/// The lines of `whole` as games from the start, which have the name of an opening each. What is
/// said about a move is said in the first that has it. `warnings` are the first moves of the lines
/// that stay with the move that is right in their place.
pub(super) fn split(mut whole: GameTree, warnings: &[NodeId], side: Color) -> Vec<GameTree> {
    let mut chapters: Vec<(&str, GameTree)> = Vec::new();
    for (end, named_by) in ends(&whole, warnings) {
        let name = openings::of_line(&whole, named_by).map_or("Other lines", Opening::family);
        let index = chapters.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            chapters.push((name, new_chapter(&whole, name, side)));
            chapters.len() - 1
        });
        move_line(&mut whole, end, &mut chapters[index].1);
    }
    chapters.into_iter().map(|(_, chapter)| chapter).collect()
}

/// The last node of each line, main lines first, with the node whose opening the line belongs to.
fn ends(tree: &GameTree, warnings: &[NodeId]) -> Vec<(NodeId, NodeId)> {
    let mut ends = Vec::new();
    let mut unvisited: Vec<NodeId> = tree.children(NodeId::ROOT).iter().rev().copied().collect();
    while let Some(node) = unvisited.pop() {
        if warnings.contains(&node) {
            ends.push((tree.end_of_line(node), tree.end_of_line(tree.siblings(node)[0])));
        } else if tree.children(node).is_empty() {
            ends.push((node, node));
        } else {
            unvisited.extend(tree.children(node).iter().rev());
        }
    }
    ends
}

fn new_chapter(whole: &GameTree, name: &str, side: Color) -> GameTree {
    let mut chapter = GameTree::new(whole.start().clone());
    chapter.tags.set("Event", name);
    chapter.tags.set("Orientation", side.adjective());
    chapter
}

/// Adds the line that ends at `end` to `chapter`, and takes its notes along.
fn move_line(whole: &mut GameTree, end: NodeId, chapter: &mut GameTree) {
    let mut copy = NodeId::ROOT;
    for node in whole.path_to(end) {
        let played = whole.move_to(node).expect("a path has no root");
        copy = chapter.add_move(copy, played).expect("a legal move, in a small tree");
        let notes = mem::take(whole.notes_mut(node));
        chapter.notes_mut(copy).nags.extend(notes.nags);
        chapter.notes_mut(copy).comments.extend(notes.comments);
    }
}

/// `1. e4 e5 2. Nf3`, or at the root `the start`.
pub(super) fn line_to(tree: &GameTree, node: NodeId) -> String {
    let steps = tree.path_to(node).into_iter().filter_map(|node| tree.step_to(node));
    let written = steps.map(|(before, played)| match before.turn() {
        Color::White => numbered(before, played),
        Color::Black => before.san(played),
    });
    let line = written.collect::<Vec<_>>().join(" ");
    if line.is_empty() { "the start".to_owned() } else { line }
}
