//! Work on every core, with results in the order of the input.
//!
//! Each thread owns one batch, and over and over fills it, processes it and delivers it. Filling
//! takes turns under a lock. Delivering takes turns too: the right to deliver is a baton, which
//! each batch receives from the one filled before it. So memory is one batch a thread whatever the
//! input's size, and a thread that fails stops the others simply by dropping the baton.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{LazyLock, Mutex};
use std::{panic, thread};

use anyhow::{Context, Result};

/// The `--threads` option.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Threads {
    /// How many threads to use; the output is the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    /// This many, or at least one.
    pub fn exactly(count: usize) -> Self {
        Self { threads: Some(count.max(1) as u16) }
    }

    /// No more than there are `batches`, since a thread costs more to start than a small one takes.
    pub(crate) fn at_most(self, batches: usize) -> Self {
        Self::exactly(self.count().min(batches))
    }

    /// The number that was given, or else the number of cores.
    pub fn count(self) -> usize {
        // Asking the system reads several files, and there may be thousands of inputs.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or_else(|| *CORES, usize::from)
    }
}

/// Runs batches through the three stages until `fill` returns `false`, or a stage fails.
///
/// # Errors
///
/// The error of the stage that failed. Every batch filled before a failing `fill` is still
/// delivered.
pub fn run<Batch: Default>(
    threads: Threads,
    fill: impl FnMut(&mut Batch) -> Result<bool> + Send,
    process: impl Fn(&mut Batch) + Sync,
    deliver: impl FnMut(&mut Batch) -> Result<()> + Send,
) -> Result<()> {
    let (start, baton) = sync_channel(1);
    start.send(deliver).ok();
    let intake = Mutex::new(Intake { fill, baton: Some(baton) });
    let work = || work(&intake, &process);
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.count())
            .map(|_| thread::Builder::new().spawn_scoped(scope, work))
            .collect::<Result<_, _>>()
            .context("cannot start a thread; try a lower --threads")?;
        let outcome = work();
        let finish = |helper: thread::ScopedJoinHandle<'_, _>| {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        };
        helpers.into_iter().map(finish).fold(outcome, Result::and)
    })
}

struct Intake<Fill, Deliver> {
    fill: Fill,
    /// Where the next batch will get the baton from; `None` once there are no more batches.
    baton: Option<Receiver<Deliver>>,
}

fn work<Batch, Fill, Deliver>(
    intake: &Mutex<Intake<Fill, Deliver>>,
    process: impl Fn(&mut Batch),
) -> Result<()>
where
    Batch: Default,
    Fill: FnMut(&mut Batch) -> Result<bool>,
    Deliver: FnMut(&mut Batch) -> Result<()>,
{
    let mut batch = Batch::default();
    loop {
        let Ok(mut intake) = intake.lock() else { return Ok(()) };
        let Some(from_previous) = intake.baton.take() else { return Ok(()) };
        if !(intake.fill)(&mut batch)? {
            return Ok(());
        }
        let (to_next, baton) = sync_channel(1);
        intake.baton = Some(baton);
        drop(intake);

        process(&mut batch);

        let Ok(mut deliver) = from_previous.recv() else { return Ok(()) };
        deliver(&mut batch)?;
        // After the last batch, nobody is waiting.
        to_next.send(deliver).ok();
    }
}

#[cfg(test)]
mod tests {
    use anyhow::ensure;

    use super::*;

    /// Numbers batches from 1 to 500; filling or delivering may fail at one of them.
    fn deliveries(threads: u16, bad_fill: u32, bad_delivery: u32) -> (Vec<u32>, bool) {
        let mut filled = 0;
        let mut delivered = Vec::new();
        let outcome = run(
            Threads { threads: Some(threads) },
            |batch: &mut u32| {
                filled += 1;
                *batch = filled;
                ensure!(filled != bad_fill);
                Ok(filled <= 500)
            },
            |batch| (0..*batch % 7).for_each(|_| thread::yield_now()),
            |batch| {
                ensure!(*batch != bad_delivery);
                delivered.push(*batch);
                Ok(())
            },
        );
        (delivered, outcome.is_ok())
    }

    #[test]
    fn batches_arrive_in_order_up_to_any_failure() {
        for threads in [1, 2, 9] {
            assert_eq!(deliveries(threads, 0, 0), ((1..=500).collect(), true));
            assert_eq!(deliveries(threads, 100, 0), ((1..100).collect(), false));
            assert_eq!(deliveries(threads, 0, 100), ((1..100).collect(), false));
        }
    }
}
