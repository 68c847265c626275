//! A progress bar that shows only on a terminal, and only once the work has taken a second.

use std::io::{self, Read};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar on standard error. Clones share it, and it is erased when the last of them drops.
#[derive(Clone, Debug)]
pub struct Progress {
    bar: ProgressBar,
    delay: Duration,
}

impl Progress {
    /// For work that waits on a person, and so should never show a bar.
    pub fn never() -> Self {
        Self { bar: ProgressBar::hidden(), delay: Duration::MAX }
    }

    /// For reading `total` bytes, or a stream of unknown length.
    pub fn of_bytes(total: Option<u64>) -> Self {
        match total {
            Some(_) => Self::new(total, "[{wide_bar}] {bytes}/{total_bytes}, {eta} left"),
            None => Self::new(None, "{bytes} read, {bytes_per_sec}"),
        }
    }

    /// For `total` steps of about equal length.
    pub fn of_steps(total: u64) -> Self {
        Self::new(Some(total), "[{wide_bar}] {percent}%, {eta} left")
    }

    /// For work of unknown length, which [says](Self::say) how it stands.
    pub fn of_words() -> Self {
        Self::new(None, "{wide_msg}")
    }

    fn new(total: Option<u64>, template: &'static str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, delay: Duration::from_secs(1) }
    }

    /// Counts `amount` more bytes or steps as done.
    pub fn advance(&self, amount: u64) {
        if self.bar.is_hidden() && self.bar.elapsed() > self.delay {
            // This target stays hidden unless standard error is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(amount);
    }

    /// Shows `words` in place of the last.
    pub fn say(&self, words: String) {
        self.advance(0);
        self.bar.set_message(words);
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// `source`, with every byte that is read from it counted.
    pub fn follow<R: Read>(&self, source: R) -> impl Read + use<R> {
        Counted { source, progress: self.clone() }
    }
}

struct Counted<R> {
    source: R,
    progress: Progress,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&len| self.progress.advance(len as u64))
    }
}
