//! Setting engines to work on a game.
//!
//! The unit of work is a *stretch* of neighbouring positions. An engine starts each with an empty
//! memory, so the review is the same however many engines share the work. It goes through a stretch
//! backwards, so that what it learns of a later position helps with the earlier.

use std::ops::Range;
use std::sync::{Mutex, mpsc};
use std::thread;

use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::evaluation::Evaluation;
use super::schedule::Round;
use super::{Effort, Findings, Reason, Review, Scale};

impl Review {
    /// Analyses the game with each of `engines` on a thread of its own, and says whether it got to
    /// the end. Every search gets a new `monitor`, which can stop the review. `on_findings` gets all findings
    /// as they come. A [restored](Self::is_restored) review is at its end already.
    ///
    /// # Errors
    ///
    /// If an engine is another program, and that fails.
    pub fn analyse<M: Monitor>(
        &mut self,
        effort: Effort,
        engines: &mut [Box<dyn Analyser + Send>],
        monitor: impl Fn() -> M + Sync,
        mut on_findings: impl FnMut(&Findings),
    ) -> Result<bool, EngineError> {
        if self.is_restored {
            return Ok(true);
        }
        let mut earlier = vec![None; self.plies() + 1];
        for round in Round::all_for(self) {
            let stretches = round.stretches(self, &earlier);
            earlier = (0..=self.plies()).map(|ply| self.white_chances(ply)).collect();
            let work = Work {
                review: self,
                round,
                limits: round.limits(effort, self),
                share: round.progress / stretches.iter().map(Range::len).sum::<usize>() as f64,
                waiting: Mutex::new(stretches.into_iter()),
            };
            for findings in work.share_among(engines, &monitor, &mut on_findings)? {
                self.record(&findings);
            }
            if monitor().should_stop() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// One round's work.
struct Work<'a> {
    review: &'a Review,
    round: Round,
    limits: Limits,
    /// The share of the whole review that one position is.
    share: f64,
    waiting: Mutex<std::vec::IntoIter<Range<usize>>>,
}

impl Work<'_> {
    fn share_among<M: Monitor>(
        &self,
        engines: &mut [Box<dyn Analyser + Send>],
        monitor: &(impl Fn() -> M + Sync),
        on_findings: &mut impl FnMut(&Findings),
    ) -> Result<Vec<Findings>, EngineError> {
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for engine in engines {
                let sender = sender.clone();
                scope.spawn(move || {
                    while let Some(result) = self.search_next(&mut **engine, monitor).transpose() {
                        let has_failed = result.is_err();
                        if sender.send(result).is_err() || has_failed {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            results.into_iter().map(|result| result.inspect(&mut *on_findings)).collect()
        })
    }

    /// Searches the next stretch; `None` if there is none, or the monitor says to stop.
    fn search_next<M: Monitor>(
        &self,
        engine: &mut dyn Analyser,
        monitor: &impl Fn() -> M,
    ) -> Result<Option<Findings>, EngineError> {
        let next = self.waiting.lock().expect("nothing panics with the lock").next();
        let Some(stretch) = next else { return Ok(None) };
        engine.new_game()?;
        let mut findings = Findings {
            evaluations: Vec::new(),
            reasons: Vec::new(),
            scale: Scale::of(engine),
            share: self.share * stretch.len() as f64,
        };
        for ply in stretch.rev() {
            let mut monitor = monitor();
            if !self.round.finds_reasons() {
                findings.evaluations.push((ply, self.evaluate(ply, engine, &mut monitor)?));
            } else if let Some(error) = self.review.judgement(ply) {
                let reason = Reason::inquire(&error, engine, &self.limits, &mut monitor)?;
                findings.reasons.extend(reason.map(|reason| (ply, reason)));
            }
            if monitor.should_stop() {
                return Ok(None);
            }
        }
        Ok(Some(findings))
    }

    fn evaluate(
        &self,
        ply: usize,
        engine: &mut dyn Analyser,
        monitor: &mut dyn Monitor,
    ) -> Result<Evaluation, EngineError> {
        let game = self.review.game_before(ply);
        let limits = self.limits_at(ply);
        if ply == self.review.plies() || game.position().is_insufficient_material() {
            Evaluation::search_unless_over(&game, engine, &limits, monitor)
        } else {
            Evaluation::search(&game, engine, &limits, monitor)
        }
    }

    /// A move that is known to be an error is left out, even if a short search would choose it.
    /// If the game names the better move too, that is the one to explain.
    fn limits_at(&self, ply: usize) -> Limits {
        if !self.review.is_given_as_error(ply) {
            return self.limits.clone();
        }
        if let Some(best) = self.review.given_best[ply] {
            return self.limits.clone().among([best]);
        }
        let played = self.review.game().moves()[ply];
        let moves = self.review.position(ply).legal_moves();
        self.limits.clone().among(moves.into_iter().filter(|&legal| legal != played))
    }
}
