//! Writing a game anew, with less or more than it had.

use chess_core::pgn::GameText;
use chess_core::tree::GameTree;

use super::Unreadable;
use crate::openings;
use crate::review::Review;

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
        let (mut tree, report) = game.parse_keeping(&|comment| !self.strips_whole(comment));
        if let Some(variant) = report.skipped_variant {
            return Err(Unreadable::Variant(variant));
        }
        // Text that comes before the game is no part of it.
        let faults = report.faults().filter(|&fault| Some(fault) != game.stray_text());
        if let Some(fault) = faults.min_by_key(|fault| fault.place) {
            return Err(Box::new(fault.clone()).into());
        }
        for &unwanted in &self.strip {
            strip(&mut tree, unwanted);
        }
        if self.adds_opening
            && let Some(opening) = openings::of_main_line(&tree)
        {
            opening.write_to(&mut tree.tags);
        }
        Ok(tree)
    }

    /// Whether nothing of `comment` would stay, so that it need not be put in the tree. A server's
    /// games have one such after every move.
    fn strips_whole(&self, comment: &str) -> bool {
        self.strip.contains(&Annotation::Comments)
            || (self.strip.contains(&Annotation::Clocks) && is_lone_clock(comment))
    }
}

/// Whether `comment` is just such as `[%clk 0:03:00]`.
fn is_lone_clock(comment: &str) -> bool {
    let time = comment.trim_ascii().strip_prefix("[%clk ").and_then(|rest| rest.strip_suffix(']'));
    time.is_some_and(|time| time.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.')))
}

fn strip(tree: &mut GameTree, unwanted: Annotation) {
    match unwanted {
        Annotation::Variations => tree.remove_variations(),
        Annotation::Comments => {
            tree.escape_lines.clear();
            for notes in tree.all_notes_mut() {
                notes.before.clear();
                notes.comments.clear();
            }
            Review::forget_if_stale(tree);
        }
        Annotation::Nags => tree.all_notes_mut().for_each(|notes| notes.nags.clear()),
        Annotation::Clocks => tree.all_notes_mut().for_each(|notes| {
            for name in CLOCK_COMMANDS {
                notes.remove_command(name);
            }
        }),
    }
}
