//! A game's moves, with its own comments, marks and variations.

use chess_app::words::{self, annotation};
use chess_core::Color;
use chess_core::tree::{GameTree, ListedMove, NodeId};
use chess_study::analysis::NotePlace;
use chess_study::review::Mark;
use cli_support::text::printable;
use maud::{Markup, html};

use super::errors::anchor;
use crate::commands::review::game::ReviewedGame;

/// Deeper variations are indented no further, so that they keep room for their moves.
const DEEPEST_INDENT: u32 = 6;

/// The moves of the page's `index`th game. Each variation is a paragraph under the move that it
/// replaces, and each error is a link.
pub(super) fn render(game: &ReviewedGame, index: usize) -> Markup {
    let tree = &game.tree;
    let moves: Vec<ListedMove> = tree.reading_order().collect();
    let paragraphs = moves.chunk_by(|one, next| one.depth == next.depth && !next.starts_variation);
    let mut judgements = (0..).map(|ply| game.review.judgement(ply));
    let mut next_error = || {
        let judgement = judgements.next()??;
        let mark = judgement.mark().filter(|_| game.sides.contains(&judgement.mover()))?;
        Some((mark, anchor(index, judgement.ply)))
    };
    html! {
        div.moves {
            p { (comment(tree, NodeId::ROOT, NotePlace::After)) }
            @for paragraph in paragraphs {
                @match paragraph[0].depth.min(DEEPEST_INDENT) {
                    0 => p { (line(tree, paragraph, &mut next_error)) },
                    depth => p.variation style={ "--depth:" (depth) } { (line(tree, paragraph, || None)) },
                }
            }
            p { b { (tree.tags.result()) } }
        }
    }
}

/// `next_error` is asked about each move in turn, for its mark and the place that explains it.
fn line(
    tree: &GameTree,
    moves: &[ListedMove],
    mut next_error: impl FnMut() -> Option<(Mark, String)>,
) -> Markup {
    let mut line = String::new();
    let mut follows_a_move = false;
    for &ListedMove { node, .. } in moves {
        let Some((position, played)) = tree.step_to(node) else { continue };
        let before = comment(tree, node, NotePlace::Before);
        let after = comment(tree, node, NotePlace::After);
        let is_reply = follows_a_move && before.0.is_empty() && position.turn() == Color::Black;
        let name = if is_reply { position.san(played) } else { words::numbered(position, played) };
        let signs = annotation::signs(tree.notes(node));
        // A move keeps the mark that its annotator gave it.
        let is_unmarked = annotation::judgement(tree.notes(node)).is_empty();
        follows_a_move = after.0.is_empty();
        let markup = html! {
            (before)
            @match next_error() {
                Some((mark, place)) => a class=(mark) href={ "#" (place) } {
                    (name) @if is_unmarked { (mark.nag()) } (signs)
                },
                None => span { (name) (signs) },
            }
            " " (after)
        };
        line += &markup.0;
    }
    maud::PreEscaped(line)
}

fn comment(tree: &GameTree, node: NodeId, place: NotePlace) -> Markup {
    let text = annotation::comment(tree.notes(node), place);
    html! { @if !text.is_empty() { span.quiet { (printable(&text)) } " " } }
}
