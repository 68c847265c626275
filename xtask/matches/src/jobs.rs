//! Running numbered tasks on several threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use anyhow::Result;
use indicatif::ProgressBar;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Jobs {
    /// How many games or positions to work on at once; give each a core when time is the limit
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    jobs: u8,
    /// Varies our engine's choices, and any random start positions
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
}

impl Jobs {
    /// The results of tasks `0..count`, in order. The first error ends the run.
    ///
    /// Each thread `starts` its own engines from a seed, and takes a fixed share of the tasks, so
    /// that what an engine has seen does not depend on timing.
    pub(crate) fn run<Engines, T: Send>(
        self,
        count: usize,
        start: impl Fn(u64) -> Result<Engines> + Sync,
        task: impl Fn(&mut Engines, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let progress = ProgressBar::new(count as u64);
        let has_failed = AtomicBool::new(false);
        let work = |job: u8| -> Result<Vec<(usize, T)>> {
            let mut engines = start(self.seed.wrapping_shl(8) | u64::from(job))?;
            let share = (usize::from(job)..count).step_by(self.jobs.into());
            share
                .take_while(|_| !has_failed.load(Ordering::Relaxed))
                .map(|index| Ok((index, task(&mut engines, index)?)))
                .inspect(|_| progress.inc(1))
                .collect()
        };
        let watched = |job| work(job).inspect_err(|_| has_failed.store(true, Ordering::Relaxed));
        let shares: Result<Vec<_>> = thread::scope(|scope| {
            let threads: Vec<_> =
                (0..self.jobs).map(|job| scope.spawn(move || watched(job))).collect();
            let joined = threads.into_iter().map(thread::ScopedJoinHandle::join);
            joined.map(|share| share.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
        });
        progress.finish_and_clear();
        let mut results: Vec<_> = shares?.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
