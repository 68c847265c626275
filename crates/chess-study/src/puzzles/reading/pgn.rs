//! Exercises in PGN: a FEN tag, and the solution as the main line.

use chess_core::pgn::{GameText, Nag, Reader, Tags};
use chess_core::tree::{Comment, GameTree, NodeId};
use chess_core::{Color, GameResult, Move, MoveKind, Position};

use super::RowError;
use super::fields::read_rating;
use crate::puzzles::exercise::{ALSO_RIGHT, tag};
use crate::puzzles::{Alternative, Exercise, InvalidPuzzle, Puzzle};

/// `!` and `!!`.
const GOOD_MOVES: [Nag; 2] = [Nag(1), Nag(3)];
/// `?` and `??`.
const BAD_MOVES: [Nag; 2] = [Nag(2), Nag(4)];

/// The exercise whose solution is `movetext`, with or without numbers, marks and variations.
pub(super) fn read_movetext(start: &Position, movetext: &str) -> Result<Exercise, RowError> {
    let text = format!("[FEN \"{start}\"]\n{movetext} *");
    let game = Reader::new(text.as_bytes()).next().and_then(Result::ok);
    read(&game.ok_or(InvalidPuzzle::NoSolution)?)
}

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
    let start = solver_start(&tree)?;
    let nodes = solution(&tree, start);
    let first = *nodes.first().ok_or(match tree.children(start) {
        [] => RowError::Invalid(InvalidPuzzle::NoSolution),
        _ => RowError::OnlyMistakes,
    })?;
    let moves: Vec<Move> = nodes.iter().filter_map(|&node| tree.move_to(node)).collect();
    let mut puzzle = match tree.step_to(start) {
        Some((before, last)) if !is_pass(&tree, start) => {
            Puzzle::after_mistake(before.clone(), last, moves)?
        }
        _ => Puzzle::new(tree.position_at(start).clone(), moves)?,
    };
    let text = |name| tags.known(name).unwrap_or_default();
    text(tag::ID).clone_into(&mut puzzle.id);
    puzzle.rating = read_rating(text(tag::RATING))?;
    puzzle.themes = text(tag::THEMES).split_whitespace().map(str::to_owned).collect();
    let remark = prose(&tree, first);
    Ok(Exercise {
        alternatives: alternatives(&tree, &nodes),
        game: tags.known(tag::GAME).map_or_else(|| describe(tags), str::to_owned),
        remark: (!remark.is_empty()).then_some(remark),
        ..puzzle.into()
    })
}

/// Where the solver is first to move: at the start, or after a move of the opponent's.
fn solver_start(tree: &GameTree) -> Result<NodeId, InvalidPuzzle> {
    let &first = tree.children(NodeId::ROOT).first().ok_or(InvalidPuzzle::NoSolution)?;
    let starts_later = is_pass(tree, first) || solver(tree, first) != tree.start().turn();
    Ok(if starts_later { first } else { NodeId::ROOT })
}

/// The side that the game points to, where its `first` move is no pass.
fn solver(tree: &GameTree, first: NodeId) -> Color {
    let mover = tree.start().turn();
    let end = tree.position_at(tree.end_of_line(first));
    let mater = end.is_checkmate().then(|| !end.turn());
    let orientation = tree.tags.known("Orientation").and_then(|name| {
        Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name))
    });
    // The result may be that of a game in which the move was missed.
    let winner = match tree.tags.result() {
        GameResult::Win(winner) if mater != Some(!winner) => Some(winner),
        _ => None,
    };
    let has_better = tree.siblings(first).iter().any(|&node| is_good(tree, node));
    let by_mark = is_bad(tree, first).then_some(if has_better { mover } else { !mover });
    let has_a_move = |&side: &Color| side == mover || !tree.children(first).is_empty();
    let by_tags = [orientation, winner].into_iter().flatten().find(has_a_move);
    by_tags.or(by_mark).or(mater).unwrap_or(mover)
}

/// The line after `start`, as far as any pass. Where the solver's move is marked as a mistake, it
/// follows a variation instead, or else ends.
fn solution(tree: &GameTree, start: NodeId) -> Vec<NodeId> {
    let solver = tree.position_at(start).turn();
    let next = |&node: &NodeId| {
        let children = tree.children(node);
        let mut chosen = *children.first()?;
        if tree.position_at(node).turn() == solver && is_bad(tree, chosen) {
            let others = children.iter().copied().filter(|&other| !is_bad(tree, other));
            chosen = others.min_by_key(|&other| !is_good(tree, other))?;
        }
        (!is_pass(tree, chosen)).then_some(chosen)
    };
    std::iter::successors(next(&start), next).collect()
}

/// The variations on the solver's moves that are said to be good. Any other may be a failed try.
fn alternatives(tree: &GameTree, solution: &[NodeId]) -> Vec<Alternative> {
    let mut alternatives = Vec::new();
    for (ply, &node) in solution.iter().enumerate().step_by(2) {
        let others = tree.siblings(node).iter().filter(|&&it| it != node && is_good(tree, it));
        let moves = others.filter_map(|&other| tree.move_to(other));
        alternatives.extend(moves.map(|played| Alternative { ply, played }));
    }
    alternatives
}

fn is_good(tree: &GameTree, node: NodeId) -> bool {
    let is_praised = has_mark(tree, node, GOOD_MOVES) || prose(tree, node) == ALSO_RIGHT;
    is_praised && !is_bad(tree, node) && !is_pass(tree, node)
}

fn is_bad(tree: &GameTree, node: NodeId) -> bool {
    has_mark(tree, node, BAD_MOVES)
}

fn has_mark(tree: &GameTree, node: NodeId, marks: [Nag; 2]) -> bool {
    tree.notes(node).nags.iter().any(|nag| marks.contains(nag))
}

fn is_pass(tree: &GameTree, node: NodeId) -> bool {
    tree.move_to(node).is_some_and(|played| played.kind() == MoveKind::Pass)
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
