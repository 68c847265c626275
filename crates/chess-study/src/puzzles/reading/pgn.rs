//! Exercises in PGN: a FEN tag, and the solution as the main line.

use chess_core::pgn::{GameText, Nag, Tags};
use chess_core::tree::{Comment, GameTree, NodeId};
use chess_core::{GameResult, Move};

use super::RowError;
use super::fields::read_rating;
use crate::puzzles::exercise::{ALSO_RIGHT, tag};
use crate::puzzles::{Exercise, Puzzle};

/// `!` and `!!`.
const GOOD_MOVES: [Nag; 2] = [Nag(1), Nag(3)];

pub(super) fn read(game: &GameText) -> Result<Exercise, RowError> {
    let (tree, report) = game.parse();
    if let Some(variant) = report.skipped_variant {
        return Err(RowError::Game(format!("the game is {variant}, not chess")));
    }
    if let Some(fault) = report.fault {
        return Err(RowError::Game(fault.to_string()));
    }
    if let Some(cut) =
        report.warnings.iter().find(|it| it.cause == chess_core::pgn::Warning::CutOff)
    {
        return Err(RowError::Game(cut.to_string()));
    }
    let tags = &tree.tags;
    tags.known("FEN").ok_or(RowError::WholeGame)?;
    let nodes: Vec<NodeId> = tree.line_after(NodeId::ROOT).collect();
    let moves: Vec<Move> = nodes.iter().filter_map(|&node| tree.move_to(node)).collect();
    let start = tree.start().clone();
    let (mut puzzle, first) = if starts_with_mistake(&tree, &nodes) {
        (Puzzle::after_mistake(start, moves[0], moves[1..].to_vec())?, nodes[1])
    } else {
        (Puzzle::new(start, moves)?, nodes[0])
    };
    let text = |name| tags.known(name).unwrap_or_default();
    text(tag::ID).clone_into(&mut puzzle.id);
    puzzle.rating = read_rating(text(tag::RATING))?;
    puzzle.themes = text(tag::THEMES).split_whitespace().map(str::to_owned).collect();
    let remark = prose(&tree, first);
    Ok(Exercise {
        alternatives: alternatives(&tree, first),
        game: tags.known(tag::GAME).map_or_else(|| describe(tags), str::to_owned),
        remark: (!remark.is_empty()).then_some(remark),
        ..puzzle.into()
    })
}

/// Some collections begin with the loser's last move, as lichess does.
fn starts_with_mistake(tree: &GameTree, line: &[NodeId]) -> bool {
    let second_player_wins = |&last: &NodeId| {
        tree.position_at(last).is_checkmate()
            || tree.tags.result() == GameResult::Win(!tree.start().turn())
    };
    line.len().is_multiple_of(2) && line.last().is_some_and(second_player_wins)
}

/// The variations in place of `first` that are said to be good. Any other may be a failed try.
fn alternatives(tree: &GameTree, first: NodeId) -> Vec<Move> {
    let is_good = |&&node: &&NodeId| {
        tree.notes(node).nags.iter().any(|nag| GOOD_MOVES.contains(nag))
            || prose(tree, node) == ALSO_RIGHT
    };
    let variations = tree.parent(first).map_or(&[][..], |parent| &tree.children(parent)[1..]);
    let moves = variations.iter().filter(is_good).filter_map(|&node| tree.step_to(node));
    moves.filter(|&(before, played)| before.is_legal(played)).map(|(_, played)| played).collect()
}

fn prose(tree: &GameTree, node: NodeId) -> String {
    let comments: Vec<String> = tree.notes(node).comments.iter().map(Comment::prose).collect();
    comments.join(" ").trim().to_owned()
}

/// `Ada - Ben, Oslo 1990`, as far as that is known.
fn describe(tags: &Tags) -> String {
    let join = |parts: [Option<&str>; 2], between| {
        parts
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(between)
    };
    let year =
        tags.known("Date").and_then(|date| date.split('.').next().filter(|year| *year != "????"));
    let players = join([tags.known("White"), tags.known("Black")], " - ");
    let occasion = join([tags.known("Site"), year], " ");
    join([Some(&players), Some(&occasion)], ", ")
}
