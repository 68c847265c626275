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

/// Whether `game` has just been played to its end here, so that its marks are saved unasked.
pub(crate) fn are_saved_in(game: &OpenGame) -> bool {
    game.was_played()
        && game.tree().tags.result() != GameResult::Unfinished
        && matches!(game.location(), Location::File { .. })
        && !game.has_edits()
}

/// Adds the marks of a complete `review` to `game`, as one edit.
pub(crate) fn add(review: &Review, game: &mut OpenGame, context: &mut Context) {
    let should_save = are_saved_in(game);
    game.add_review(review);
    if !should_save {
        return;
    }
    context.app.news.extend(match game.save() {
        Ok(Saved::Written { .. }) => Some(Reply::Answer("The marks are saved in the game.".into())),
        Ok(Saved::Unchanged(_)) => None,
        Err(error) => Some(Reply::Warning(format!("The marks were not saved: {error}"))),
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
        if !are_saved_in(game) {
            context.app.news.push(Reply::Answer("The review's marks have been added.".into()));
        }
        add(review, game, context);
    } else {
        let warning = "The review stopped early, so its marks were not added.";
        context.app.news.push(Reply::Warning(warning.to_owned()));
    }
}

fn find_ready(tree: &GameTree, context: &Context) -> Option<usize> {
    let mut owed = context.app.owed_marks.iter();
    owed.position(|(game, review)| review.outcome().is_some() && is_main_line(game, tree))
}
