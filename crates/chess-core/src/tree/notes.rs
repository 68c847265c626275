//! Everything that is said about one move.

use std::time::Duration;

use super::{Arrow, Comment, Highlight, command};
use crate::Score;
use crate::pgn::Nag;

/// Everything said about one move, or about a game before its first move.
///
/// Commands such as `[%clk]` stay in the comments as they were written, so none is lost, known or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Comments in front of the move, as at the start of a variation.
    pub before: Vec<Comment>,
    /// Judgements such as `!?`.
    pub nags: Vec<Nag>,
    /// Comments after the move.
    pub comments: Vec<Comment>,
}

impl Notes {
    /// The mover's remaining time, from `[%clk]`.
    pub fn clock(&self) -> Option<Duration> {
        self.arguments("clk").filter_map(command::read_time).last()
    }

    /// Records the mover's remaining time to the millisecond, in place of any other.
    pub fn set_clock(&mut self, remaining: Duration) {
        self.set_command("clk", &command::write_time(remaining));
    }

    /// How White stands after the move, from `[%eval]`.
    pub fn evaluation(&self) -> Option<Score> {
        self.arguments("eval").filter_map(command::read_score).last()
    }

    /// Records how White stands, in place of any other evaluation.
    pub fn set_evaluation(&mut self, for_white: Score) {
        self.set_command("eval", &command::write_score(for_white));
    }

    /// The arrows of `[%cal]`.
    pub fn arrows(&self) -> impl Iterator<Item = Arrow> {
        self.arguments("cal").flat_map(|list| list.split(',')).filter_map(command::read_arrow)
    }

    /// The squares of `[%csl]`.
    pub fn highlights(&self) -> impl Iterator<Item = Highlight> {
        self.arguments("csl").flat_map(|list| list.split(',')).filter_map(command::read_highlight)
    }

    /// Whether a comment on either side of the move has a command of this name, readable or not.
    pub fn has_command(&self, name: &str) -> bool {
        let mut comments = self.before.iter().chain(&self.comments);
        comments.any(|comment| comment.arguments(name).next().is_some())
    }

    /// Removes every command of this name, such as `clk`, and any comment that held nothing else.
    pub fn remove_command(&mut self, name: &str) {
        for comments in [&mut self.before, &mut self.comments] {
            comments.retain_mut(|comment| comment.remove_command(name));
        }
    }

    fn set_command(&mut self, name: &str, argument: &str) {
        self.remove_command(name);
        self.comments.push(Comment::new(&format!("[%{name} {argument}]")));
    }

    fn arguments(&self, name: &str) -> impl Iterator<Item = &str> {
        self.comments.iter().flat_map(move |comment| comment.arguments(name))
    }
}
