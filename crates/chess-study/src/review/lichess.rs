//! Recognising the scores and advice of lichess's analysis in a game.

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Move, Score};

/// The tag of a lichess game whose scores were written by a review of ours.
const SCORED_BY: &str = "ScoredBy";

/// White's score after each move of the main line, if lichess has analysed the game.
pub(super) fn scores(tree: &GameTree) -> Option<Vec<Option<Score>>> {
    if !is_from_lichess(tree) || tree.tags.get(SCORED_BY).is_some() {
        return None;
    }
    let nodes = tree.line_after(NodeId::ROOT);
    let scores: Vec<_> = nodes.map(|node| tree.notes(node).evaluation()).collect();
    // The last move has no score if it ends the game.
    let (_, earlier) = scores.split_last()?;
    let is_analysed = !earlier.is_empty() && earlier.iter().all(Option::is_some);
    is_analysed.then_some(scores)
}

/// The move that a comment on `node` prefers, in lichess's words: `Mistake. Nf3 was best.`
pub(super) fn better_move(tree: &GameTree, node: NodeId) -> Option<Move> {
    let (position, played) = tree.step_to(node)?;
    tree.notes(node).comments.iter().find_map(|comment| {
        let prose = comment.prose();
        let (before, _) = prose.split_once(" was best.")?;
        position.read_move(before.rsplit(' ').next()?).ok().filter(|&best| best != played)
    })
}

/// Tags a game that is about to get our scores, if they could later be taken for lichess's.
pub(super) fn tag_own_scores(tree: &mut GameTree) {
    if is_from_lichess(tree) && scores(tree).is_none() {
        tree.tags.set(SCORED_BY, "chess-cli");
    }
}

fn is_from_lichess(tree: &GameTree) -> bool {
    tree.tags.get("Site").is_some_and(|site| site.contains("lichess.org"))
}
