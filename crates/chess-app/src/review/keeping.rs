//! Keeping a player's mistakes as puzzles, whether or not the review is still on show.

use std::path::Path;
use std::task::Poll;

use anyhow::Result;
use chess_core::Color;
use chess_core::pgn::Tags;
use chess_engine::Monitor;
use chess_files::mistakes;
use chess_study::puzzles::{Intake, OwnMistake};
use chess_study::review::Review;

use super::live_review::LiveReview;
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

/// Whose mistakes to keep, and why.
#[derive(Clone, Debug)]
struct Request {
    tags: Tags,
    side: Color,
    occasion: Occasion,
}

/// Waits for a review to end, makes puzzles of one side's mistakes, and stores them.
#[derive(Debug)]
pub(super) struct Keeping {
    review: Pending<Review>,
    request: Request,
    /// What to say of it. The work starts when the review has ended.
    news: Option<Pending<Vec<Reply>>>,
}

impl Keeping {
    pub(super) fn start(
        live_review: &LiveReview,
        side: Color,
        occasion: Occasion,
        context: &mut Context,
    ) {
        let request = Request { tags: live_review.marked.tags.clone(), side, occasion };
        let keeping = Self { review: live_review.whole.clone(), request, news: None };
        context.app.tasks.push(Box::new(keeping));
    }

    /// What to say, once the puzzles are on disk.
    fn poll(&mut self, context: &Context) -> Result<Option<Vec<Reply>>> {
        if self.news.is_none()
            && let Some(review) = self.review.outcome().cloned().transpose()?
        {
            self.news = Some(self.request.clone().start(review, context)?);
        }
        Ok(self.news.as_ref().and_then(Pending::outcome).cloned().transpose()?)
    }
}

impl Request {
    fn start(self, review: Review, context: &Context) -> Result<Pending<Vec<Reply>>> {
        let engine = context.app.engine.clone();
        let time = context.app.review_time;
        let data_folder = context.app.data_folder()?.to_owned();
        Ok(Pending::start(&context.waker, move |link| {
            let mut reviewer = Reviewer::start(&engine, 1, time)?;
            let puzzles = reviewer.puzzles(&review, self.side, &|| link.should_stop())?;
            // A search that was cut short proves no puzzle.
            if link.should_stop() {
                return Ok(Vec::new());
            }
            Ok(self.keep(puzzles, &review, &data_folder).unwrap_or_else(|error| not_kept(&error)))
        }))
    }

    fn keep(
        &self,
        puzzles: Vec<OwnMistake>,
        review: &Review,
        data_folder: &Path,
    ) -> Result<Vec<Reply>> {
        let found = puzzles.len();
        let passed_over = words::blunders_without_puzzle(review.errors(Some(self.side)), &puzzles);
        let mut news = Vec::new();
        if found > 0 || (self.occasion == Occasion::Asked && passed_over.is_none()) {
            let puzzles = words::from_game(puzzles, &self.tags);
            let kept = mistakes::keep(data_folder, puzzles, Intake::AtOnce)?;
            news.extend(kept.damage.into_iter().map(Reply::Warning));
            news.push(Reply::Answer(words::kept(kept.value)));
        }
        news.extend(passed_over.map(Reply::Answer));
        Ok(news)
    }
}

impl Task for Keeping {
    fn purpose(&self) -> &'static str {
        "keep the mistakes as puzzles"
    }

    fn advance(&mut self, context: &mut Context) -> Poll<()> {
        let news = match self.poll(context) {
            Ok(None) => return Poll::Pending,
            Ok(Some(news)) => news,
            Err(error) => not_kept(&error),
        };
        context.app.news.extend(news);
        Poll::Ready(())
    }
}

fn not_kept(error: &anyhow::Error) -> Vec<Reply> {
    vec![Reply::Warning(format!("The mistakes were not kept: {error:#}"))]
}
