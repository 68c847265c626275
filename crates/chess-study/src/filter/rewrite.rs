//! Writing a game anew, with less or more than it had.

use chess_core::pgn::GameText;
use chess_core::tree::{GameTree, NodeId, Notes};

use super::Unreadable;
use crate::openings;

/// The commands that record time: on the clock, spent on the move, and spent on the game.
const CLOCK_COMMANDS: [&str; 4] = ["clk", "emt", "egt", "mct"];

/// A kind of thing that is added to the moves of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// Comments, with the clock times and other commands in them.
    Comments,
    /// All but the main line.
    Variations,
    /// Signs such as `!?` and `$14`.
    Nags,
    /// Clock times.
    Clocks,
}

/// What to change in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rewrite {
    /// What to take out.
    pub strip: Vec<Annotation>,
    /// Sets the `ECO` and `Opening` tags, if the moves have a name.
    pub adds_opening: bool,
}

impl Rewrite {
    /// `game` with the changes made.
    ///
    /// # Errors
    ///
    /// If it has a fault that would cost it anything else.
    pub fn apply(&self, game: &GameText) -> Result<GameTree, Unreadable> {
        let (mut tree, report) = game.parse();
        if let Some(variant) = report.skipped_variant {
            return Err(Unreadable::Variant(variant));
        }
        if let Some(fault) = Unreadable::first_in(&report, game) {
            return Err(fault);
        }
        let nodes: Vec<NodeId> = tree.nodes().collect();
        for node in nodes {
            self.strip.iter().for_each(|&unwanted| strip(&mut tree, node, unwanted));
        }
        if self.adds_opening
            && let Some(opening) = openings::of_main_line(&tree)
        {
            opening.write_to(&mut tree.tags);
        }
        Ok(tree)
    }
}

fn strip(tree: &mut GameTree, node: NodeId, unwanted: Annotation) {
    match unwanted {
        Annotation::Variations => {
            while let [_, .., last] = *tree.children(node) {
                tree.delete(last);
            }
        }
        _ if *tree.notes(node) == Notes::default() => {}
        Annotation::Comments => {
            let notes = tree.notes_mut(node);
            notes.before.clear();
            notes.comments.clear();
        }
        Annotation::Nags => tree.notes_mut(node).nags.clear(),
        Annotation::Clocks => {
            for name in CLOCK_COMMANDS {
                tree.notes_mut(node).remove_command(name);
            }
        }
    }
}
