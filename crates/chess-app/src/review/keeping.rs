//! Keeping a player's mistakes as puzzles, whether or not the review is still on show.

use std::task::Poll;

use anyhow::Result;
use chess_core::Color;
use chess_core::pgn::Tags;
use chess_engine::Monitor;
use chess_files::mistakes;
use chess_study::puzzles::{OwnMistake, Pace};
use chess_study::review::Review;

use super::progress::Progress;
use super::reviewer::Reviewer;
use super::words;
use crate::board::reply::Reply;
use crate::context::{Context, Task};
use crate::engine::Pending;

/// Why mistakes are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    Asked,
    /// The game is the user's own. If it has no puzzle and no blunder, nothing is said.
    Unasked,
}

/// Waits for a review to end, makes puzzles of one side's mistakes, and stores them.
#[derive(Debug)]
pub(super) struct Keeping {
    review: Pending<Review>,
    tags: Tags,
    side: Color,
    occasion: Occasion,
    puzzles: Option<Pending<Vec<OwnMistake>>>,
}

impl Keeping {
    pub(super) fn start(
        progress: &Progress,
        side: Color,
        occasion: Occasion,
        context: &mut Context,
    ) {
        let review = progress.whole.clone();
        let tags = progress.marked.tags.clone();
        context.app.tasks.push(Box::new(Self { review, tags, side, occasion, puzzles: None }));
    }

    /// The puzzles, once they are made.
    fn make_puzzles(&mut self, context: &Context) -> Result<Option<Vec<OwnMistake>>> {
        if self.puzzles.is_none()
            && let Some(review) = self.review.outcome().cloned().transpose()?
        {
            let engine = context.app.engine.clone();
            let time = context.app.review_time;
            let side = self.side;
            self.puzzles = Some(Pending::start(&context.waker, move |link| {
                let mut reviewer = Reviewer::start(&engine, 1, time)?;
                reviewer.puzzles(&review, side, &|| link.should_stop())
            }));
        }
        Ok(self.puzzles.as_ref().and_then(Pending::outcome).cloned().transpose()?)
    }

    fn keep(&mut self, context: &mut Context) -> Result<Poll<()>> {
        let Some(puzzles) = self.make_puzzles(context)? else { return Ok(Poll::Pending) };
        let found = puzzles.len();
        let review = self.review.outcome().and_then(|outcome| outcome.as_ref().ok());
        let errors = review.into_iter().flat_map(|review| review.errors(Some(self.side)));
        let passed_over = words::blunders_without_puzzle(errors, &puzzles);
        if found > 0 || (self.occasion == Occasion::Asked && passed_over.is_none()) {
            let puzzles = words::from_game(puzzles, &self.tags);
            let kept = mistakes::keep(context.app.data_folder()?, puzzles, Pace::AtOnce)?;
            context.app.news.push(Reply::Answer(words::kept(found, kept)));
        }
        context.app.news.extend(passed_over.map(Reply::Answer));
        Ok(Poll::Ready(()))
    }
}

impl Task for Keeping {
    fn purpose(&self) -> &'static str {
        "keep the mistakes as puzzles"
    }

    fn advance(&mut self, context: &mut Context) -> Poll<()> {
        self.keep(context).unwrap_or_else(|error| {
            context.app.news.push(Reply::Warning(format!("The mistakes were not kept: {error:#}")));
            Poll::Ready(())
        })
    }
}
