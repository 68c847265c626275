//! Slow work that needs no engine, done without holding up the screen.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tui_kit::Waker;

/// The result of work on a thread of its own. Once this is dropped, the result is thrown away.
#[derive(Debug)]
pub(crate) struct Background<T>(Receiver<T>);

impl<T: Send + 'static> Background<T> {
    /// Starts `work`, and calls `waker` when it has ended.
    pub(crate) fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let waker = Arc::clone(waker);
        thread::spawn(move || {
            sender.send(work()).ok();
            waker();
        });
        Self(receiver)
    }

    /// The result, the first time that it is asked for after the work has ended.
    pub(crate) fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// The same, after waiting up to `timeout` for the work to end.
    pub(crate) fn take_within(&self, timeout: Duration) -> Option<T> {
        self.0.recv_timeout(timeout).ok()
    }
}
