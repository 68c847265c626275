//! An import on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use anyhow::Result;
use chess_files::library::{Lapses, Library};
use chess_files::repertoires::Origin;
use chess_online::Account;
use chess_online::import::Reach;
use tui_kit::Waker;

use super::job::{ImportJob, Report};
use super::studies::Studies;
use super::words;
use crate::background::Background;

/// What an import has left.
pub(super) struct Finished {
    /// What came of each study.
    pub(super) studies: Vec<Result<String>>,
    pub(super) reports: Vec<Report>,
    pub(super) warnings: Vec<String>,
    pub(super) lapses: Lapses,
    /// How many games of the library now await a review.
    pub(super) to_review: usize,
}

/// An import in progress. It stops when this is dropped.
pub(super) struct Running {
    work: Background<Finished>,
    stop: Arc<AtomicBool>,
    news: mpsc::Receiver<String>,
    /// The last of the `news`.
    pub(super) progress: String,
}

impl Running {
    pub(super) fn start(
        mut job: ImportJob,
        library: Library,
        studies: Option<Studies>,
        accounts: Vec<Account>,
        reach: Reach,
        waker: &Waker,
    ) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let (sender, news) = mpsc::channel();
        let is_stopped = Arc::clone(&stop);
        let wake = Arc::clone(waker);
        let mut last_told = String::new();
        let mut tell = move |progress: String| {
            if progress != last_told {
                last_told.clone_from(&progress);
                sender.send(progress).ok();
                wake();
            }
        };
        let work = Background::start(waker, move || {
            let goes_on = |study: &Origin| {
                tell(format!("{study}: asking for its chapters"));
                !is_stopped.load(Ordering::Relaxed)
            };
            let studies = studies.map(|studies| studies.refresh(goes_on)).unwrap_or_default();
            let import = |account| {
                job.import(account, reach, &is_stopped, |now| tell(words::progress(account, now)))
            };
            let reports = accounts.iter().map(import).collect();
            let to_review = library.summary().to_review;
            Finished {
                studies,
                reports,
                warnings: job.take_warnings(),
                lapses: job.take_lapses(),
                to_review,
            }
        });
        Self { work, stop, news, progress: String::new() }
    }

    /// Catches up with the import, and returns what it has left once it has ended.
    pub(super) fn poll(&mut self) -> Option<Finished> {
        if let Some(progress) = self.news.try_iter().last() {
            self.progress = progress;
        }
        self.work.take()
    }

    /// Has it store what has come, and end.
    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}
