//! Putting a review's marks into its game, wherever that has got to by the time they are ready.
//!
//! A game goes from screen to screen, so marks that are owed wait in the context. Whoever holds a
//! game calls [`deliver`] as it advances.

use chess_core::tree::GameTree;
use chess_core::{Game, GameResult};
use chess_files::open_game::{Location, OpenGame, Saved};
use chess_study::review::Review;

use crate::board::reply::Reply;
use crate::context::Context;

/// Whether the main line of `tree` is `game`.
pub(crate) fn is_main_line(game: &Game, tree: &GameTree) -> bool {
    let start = game.earlier_positions().first().unwrap_or(game.position());
    let moves = tree.main_moves();
    start == tree.start() && moves.eq(game.moves().iter().copied())
}

/// Whether `game` is a finished game of the library, which keeps its review unasked.
pub(crate) fn are_stored_in(game: &OpenGame) -> bool {
    let Location::File { path, .. } = game.location() else { return false };
    game.tree().tags.result() != GameResult::Unfinished
        && game.fault().is_none()
        && (game.was_played() || game.library().has_file(path))
}

/// Adds the marks of a complete `review` to `game`, as one edit. A game of the library stores the
/// whole review, and is saved unless that would save other edits too.
pub(crate) fn add(review: &Review, game: &mut OpenGame, context: &mut Context) {
    if !are_stored_in(game) {
        game.add_review(review);
        return;
    }
    if review.is_restored() {
        return;
    }
    let has_other_edits = game.has_edits();
    game.edit(|editor| editor.store_review(review));
    if has_other_edits {
        let news = "The review will be saved with your edits to the game.";
        context.app.news.push(Reply::Answer(news.into()));
        return;
    }
    context.app.news.extend(match game.save() {
        Ok(Saved::Written { .. }) => {
            Some(Reply::Answer("The review is saved with the game.".into()))
        }
        Ok(Saved::Unchanged(_)) => None,
        Err(error) => Some(Reply::Warning(format!("The review was not saved: {error}"))),
    });
}

/// Whether marks are owed to the game of `tree`.
pub(crate) fn are_owed(tree: &GameTree, context: &Context) -> bool {
    context.app.owed_marks.iter().any(|(game, _)| is_main_line(game, tree))
}

/// Whether [`deliver`] has anything for the game of `tree`.
pub(crate) fn are_ready(tree: &GameTree, context: &Context) -> bool {
    find_ready(tree, context).is_some()
}

/// Adds the marks that are owed to `game`, if their review has ended.
pub(crate) fn deliver(game: &mut OpenGame, context: &mut Context) {
    let Some(index) = find_ready(game.tree(), context) else { return };
    let (_, pending) = context.app.owed_marks.remove(index);
    if let Some(Ok(review)) = pending.outcome() {
        if !are_stored_in(game) {
            context.app.news.push(Reply::Answer("The review's marks have been added.".into()));
        }
        add(review, game, context);
    } else {
        let warning = "The review stopped early, so its marks were not added.";
        context.app.news.push(Reply::Warning(warning.to_owned()));
    }
}

/// A stored review makes no puzzles when it is opened, so marks wait for the task that keeps them.
/// A task that asks sees only those that were started before it.
fn find_ready(tree: &GameTree, context: &Context) -> Option<usize> {
    if !context.app.tasks.is_empty() {
        return None;
    }
    let mut owed = context.app.owed_marks.iter();
    owed.position(|(game, review)| review.outcome().is_some() && is_main_line(game, tree))
}
