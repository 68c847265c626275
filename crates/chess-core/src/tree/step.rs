//! The ways of going from one move of a tree to another.

use super::{GameTree, NodeId};
use crate::Color;

/// Where to go from the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// On along the line by this many plies, or as many as it has.
    Forward(usize),
    /// Back by this many plies, or to the start.
    Back(usize),
    /// To the position before the first move.
    Start,
    /// To the end of the line.
    End,
    /// To the line's move with this number: this side's, or else the first. Number 0 is the start.
    ToNumber(u32, Option<Color>),
    /// To this node.
    To(NodeId),
    /// To the first of the [`variations_at`] the cursor.
    EnterVariation,
    /// To the move that the innermost variation replaces.
    LeaveVariation,
}

/// Why a [`Step`] leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// There is no move to go back over.
    #[error("this is the start of the game")]
    AtStart,
    /// There is no move to go on to.
    #[error("this is the end of the line")]
    AtEnd,
    /// The line has no move of this number and side.
    #[error("this line has no move {0}{dots}", dots = if *.1 == Some(Color::Black) { "..." } else { "" })]
    NoSuchMove(u32, Option<Color>),
    /// There is no variation to enter.
    #[error("no variation starts here")]
    NoVariation,
    /// There is no variation to leave.
    #[error("this is the main line")]
    OnMainLine,
}

impl Step {
    /// The node that this step leads to from the cursor of `tree`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn destination(self, tree: &GameTree) -> Result<NodeId, StepError> {
        let here = tree.cursor();
        match self {
            Self::Forward(plies) => {
                tree.line_after(here).take(plies).last().ok_or(StepError::AtEnd)
            }
            Self::Back(plies) => {
                tree.ancestors(here).skip(1).take(plies).last().ok_or(StepError::AtStart)
            }
            Self::Start | Self::ToNumber(0, _) => Ok(NodeId::ROOT),
            Self::End => Ok(tree.end_of_line(here)),
            Self::ToNumber(number, side) => {
                let mut line = tree.path_to(here).into_iter().chain(tree.line_after(here));
                let found = line.find(|&node| {
                    tree.step_to(node).is_some_and(|(before, _)| {
                        before.move_number().number == number
                            && side.is_none_or(|side| side == before.turn())
                    })
                });
                found.ok_or(StepError::NoSuchMove(number, side))
            }
            Self::To(node) => Ok(node),
            Self::EnterVariation => {
                variations_at(tree, here).first().copied().ok_or(StepError::NoVariation)
            }
            Self::LeaveVariation => {
                let start = tree.variation_start(here).ok_or(StepError::OnMainLine)?;
                Ok(tree.siblings(start)[0])
            }
        }
    }
}

/// The variations that can be entered from `node`, in turn: those still to see in place of its
/// move or, if there are none, those in place of the next.
pub fn variations_at(tree: &GameTree, node: NodeId) -> &[NodeId] {
    let siblings = tree.siblings(node);
    match siblings.iter().position(|&sibling| sibling == node) {
        Some(index) if index + 1 < siblings.len() => &siblings[index + 1..],
        _ => tree.children(node).get(1..).unwrap_or_default(),
    }
}
