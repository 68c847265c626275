//! Writing a review into a game tree.

use chess_core::Color;
use chess_core::pgn::Nag;
use chess_core::tree::{Comment, GameTree, NodeId};

use super::{Cause, Judgement, Mark, Review, lichess};

impl Review {
    /// Adds scores, marks, reasons, causes and better lines to the main line of `tree`, which must be
    /// the game reviewed, and tags for the opening and the accuracies.
    ///
    /// Whatever the tree says already stays, and is not said again: a move keeps its own score, its
    /// own mark and its own better move. So annotating twice changes nothing.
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
    let (Some(mark), Some(reason), Some(best)) = (error.mark(), error.reason(), error.best())
    else {
        return;
    };
    let given_best = lichess::better_move(tree, node);
    let notes = tree.notes_mut(node);
    if notes.has_command("cause") || notes.comments.iter().any(is_verdict) {
        return;
    }
    let is_marked = given_best.is_some() || notes.nags.iter().any(|nag| matches!(nag, Nag(1..=6)));
    let prefix = if is_marked { error.san() } else { format!("{}:", mark.title()) };
    let words = match given_best {
        None if !reason.names_best() => {
            Some(format!("{reason}. {} was best", error.position().san(best)))
        }
        Some(given) if given != best => reason.fault().map(str::to_owned),
        _ => Some(reason.to_string()),
    };
    let Some(words) = words else { return };
    if !is_marked {
        notes.nags.insert(0, mark.nag());
    }
    notes.comments.push(Comment::from_note(&format!("{prefix} {words}.")));
    notes.comments.push(Cause::comment(reason.cause()));

    let parent = tree.parent(node).expect("a move has a position before it");
    if given_best.is_none() && tree.child(parent, best).is_none() {
        // A full tree takes no more, and loses nothing that it had.
        error.best_line().iter().try_fold(parent, |at, &next| tree.add_move(at, next)).ok();
    }
}

/// Whether a comment holds the verdict of an earlier review.
fn is_verdict(comment: &Comment) -> bool {
    Mark::ALL.iter().any(|mark| comment.as_str().contains(&format!("{}: ", mark.title())))
}
