//! Writing a review into a game tree.

use chess_core::Color;
use chess_core::pgn::Nag;
use chess_core::tree::{Comment, GameTree, NodeId};

use super::{Judgement, Mark, Review, lichess};

impl Review {
    /// Adds scores, marks, reasons and better lines to the main line of `tree`, which must be the
    /// game reviewed, and tags for the opening and the accuracies.
    ///
    /// Whatever the tree says already stays, and is not said again: a move keeps its own score and
    /// its own mark. So annotating twice changes nothing.
    pub fn annotate(&self, tree: &mut GameTree) {
        lichess::tag_own_scores(tree);
        let main_line: Vec<NodeId> = tree.line_after(NodeId::ROOT).collect();
        for (ply, node) in main_line.into_iter().enumerate() {
            if let Some(score) = self.score(ply + 1)
                && !tree.notes(node).has_command("eval")
            {
                tree.notes_mut(node).set_evaluation(score);
            }
            if let Some(judgement) = self.judgement(ply) {
                annotate_error(&judgement, tree, node);
            }
        }
        let accuracy = |side| self.performance(side).map(|it| format!("{:.0}", it.accuracy));
        let tags = [
            ("ECO", self.opening().map(|opening| opening.eco.to_owned())),
            ("Opening", self.opening().map(|opening| opening.name.to_owned())),
            ("WhiteAccuracy", accuracy(Color::White)),
            ("BlackAccuracy", accuracy(Color::Black)),
        ];
        for (name, value) in tags {
            if let (None, Some(value)) = (tree.tags.get(name), value) {
                tree.tags.set(name, value);
            }
        }
    }
}

fn annotate_error(error: &Judgement, tree: &mut GameTree, node: NodeId) {
    let (Some(mark), Some(reason), Some(best)) = (error.mark(), error.reason(), error.best_san())
    else {
        return;
    };
    let notes = tree.notes_mut(node);
    if notes.comments.iter().any(is_verdict) {
        return;
    }
    if !notes.nags.iter().any(|nag| matches!(nag, Nag(1..=6))) {
        notes.nags.insert(0, mark.nag());
    }
    let advice = if reason.names_best() { String::new() } else { format!(" {best} was best.") };
    notes.comments.push(Comment::from_note(&format!("{}: {reason}.{advice}", mark.title())));

    let parent = tree.parent(node).expect("a move has a position before it");
    if error.best().is_some_and(|best| tree.child(parent, best).is_none()) {
        // A full tree takes no more, and loses nothing that it had.
        error.best_line().iter().try_fold(parent, |at, &next| tree.add_move(at, next)).ok();
    }
}

/// Whether a comment holds the verdict of an earlier review.
fn is_verdict(comment: &Comment) -> bool {
    Mark::ALL.iter().any(|mark| comment.as_str().contains(&format!("{}: ", mark.title())))
}
