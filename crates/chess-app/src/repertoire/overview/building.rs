//! Building a first repertoire from the player's games, while the overview waits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use chess_core::Color;
use chess_files::repertoires::Sources;
use cli_support::{OutputFile, Overwrite};

use crate::background::Background;
use crate::context::Context;
use crate::repertoire::build::{BuildJob, build};

/// A build for some colours, one after the other. Dropping it stops it.
#[derive(Debug)]
pub(super) struct Building {
    report: Background<Vec<(String, String)>>,
    status: Arc<Mutex<String>>,
    stop: Arc<AtomicBool>,
}

impl Building {
    pub(super) fn start(sides: Vec<Color>, context: &Context) -> Result<Self> {
        let chess = &context.app;
        let mut job = BuildJob {
            library: chess.library(),
            data_folder: chess.data_folder()?.to_owned(),
            side: Color::White,
            engine: chess.engine.clone(),
        };
        let status = Arc::new(Mutex::new("Reading your games...".to_owned()));
        let stop = Arc::<AtomicBool>::default();
        let shared_status = Arc::clone(&status);
        let shared_stop = Arc::clone(&stop);
        let waker = Arc::clone(&context.waker);
        let report = Background::start(&context.waker, move || {
            let mut report = Vec::new();
            for side in sides {
                job.side = side;
                let show = |done, total| {
                    let text = format!("Checking your moves as {side}: {done} of {total}...");
                    *shared_status.lock().expect("nothing panics with the lock") = text;
                    waker();
                };
                let sentence = build_new_file(&job, &shared_stop, show)
                    .unwrap_or_else(|error| format!("Not built: {error:#}."));
                report.push((side.to_string(), sentence));
            }
            report
        });
        Ok(Self { report, status, stop })
    }

    /// What it is doing.
    pub(super) fn status(&self) -> String {
        self.status.lock().expect("nothing panics with the lock").clone()
    }

    /// What came of it for each colour, once it has ended.
    pub(super) fn take_report(&self) -> Option<Vec<(String, String)>> {
        self.report.take()
    }
}

impl Drop for Building {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

fn build_new_file(
    job: &BuildJob,
    stop: &AtomicBool,
    show: impl FnMut(usize, usize) + Send,
) -> Result<String> {
    let path = Sources::open(&job.data_folder)?.unused_path(job.side)?;
    let file = OutputFile::create(&path, &[], Overwrite::Never)?;
    let built = build(job, file, stop, show)?;
    Ok([vec![built.to_string()], built.damage].concat().join(" "))
}
