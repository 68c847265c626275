//! The tags that describe a game's main line, and so go out of date as that changes.

use chess_core::tree::{GameTree, NodeId};
use chess_study::openings;
use chess_study::review::Review;

/// Brings those tags up to date, where they were written for a main line that ended at `tagged_end`.
///
/// Another program's name for the opening stays until the moves lead to another.
pub(super) fn update(tree: &mut GameTree, tagged_end: NodeId) {
    if tree.end_of_line(NodeId::ROOT) != tagged_end {
        tree.update_derived_tags();
    }
    Review::forget_if_stale(tree);
    let Some(opening) = openings::of_main_line(tree) else { return };
    let tag = |name| tree.tags.get(name).filter(|value| !matches!(value.trim(), "" | "?"));
    let is_unnamed = tag("Opening").is_none() && tag("ECO").is_none_or(|eco| eco == opening.eco);
    let has_changed = openings::of_line(tree, tagged_end).is_some_and(|old| old != opening);
    if is_unnamed || has_changed {
        opening.write_to(&mut tree.tags);
    }
}
