//! Work on the network that a screen can watch without waiting for it.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{fmt, mem, thread};

use crate::http::Client;

/// Called from another thread after each event.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Events from threads of their own, and a queue of requests to them.
///
/// Dropping it closes its stream at once, and waits for nothing. Requests that were already queued
/// are still made, for as long as the program runs.
pub struct Feed<Event, Request = Infallible> {
    events: Receiver<Event>,
    requests: Sender<Request>,
    control: Arc<Control>,
}

/// The threads of a [`Feed`]. They may outlive it for a moment, to withdraw what they have asked for.
#[derive(Debug)]
pub struct FeedThreads(Weak<Control>);

impl FeedThreads {
    /// Whether the feed has been dropped, and they have all ended.
    pub fn have_ended(&self) -> bool {
        self.0.strong_count() == 0
    }
}

/// The end of a [`Feed`] that its threads hold.
pub(crate) struct Source<Event> {
    events: Sender<Event>,
    waker: Waker,
    control: Arc<Control>,
}

#[derive(Default)]
struct Control {
    state: Mutex<State>,
    closing: Condvar,
}

#[derive(Default)]
struct State {
    is_closed: bool,
    is_interrupted: bool,
    /// The client whose stream is being read.
    connection: Option<Client>,
}

impl State {
    fn interrupt(&mut self) {
        self.is_interrupted = true;
        self.hang_up();
    }

    fn hang_up(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.shut_down();
        }
    }
}

/// No lock here guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Event: Send + 'static, Request: Send + 'static> Feed<Event, Request> {
    /// Runs `produce` on one thread. On another, `answer` is given the queue of requests.
    pub(crate) fn start(
        waker: Waker,
        produce: impl FnOnce(&Source<Event>) + Send + 'static,
        answer: impl FnOnce(Receiver<Request>, &Source<Event>) + Send + 'static,
    ) -> Self {
        let control = Arc::<Control>::default();
        let (sender, events) = mpsc::channel();
        let (requests, queue) = mpsc::channel();
        let producer = Arc::new(Source { events: sender, waker, control: Arc::clone(&control) });
        let answerer = Arc::clone(&producer);
        thread::spawn(move || produce(&producer));
        thread::spawn(move || answer(queue, &answerer));
        Self { events, requests, control }
    }
}

impl<Event: Send + 'static> Feed<Event> {
    /// Runs `produce` on a thread, for a feed that takes no requests.
    pub(crate) fn of(waker: Waker, produce: impl FnOnce(&Source<Event>) + Send + 'static) -> Self {
        Self::start(waker, produce, |_, _| {})
    }
}

impl<Event, Request> Feed<Event, Request> {
    /// The next event, if one has come.
    pub fn try_next(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// The next event, if one comes within `timeout`.
    pub fn next_within(&self, timeout: Duration) -> Option<Event> {
        self.events.recv_timeout(timeout).ok()
    }

    /// Queues `request`. An event will bring its answer.
    pub fn send(&self, request: Request) {
        self.requests.send(request).ok();
    }

    /// Its threads, for a program that must not end before them.
    pub fn threads(&self) -> FeedThreads {
        FeedThreads(Arc::downgrade(&self.control))
    }

    /// Opens the stream of a game or of the lobby afresh, since what it has brought may be old.
    pub fn refresh(&self) {
        lock(&self.control.state).interrupt();
    }
}

impl<Event, Request> Drop for Feed<Event, Request> {
    fn drop(&mut self) {
        let mut state = lock(&self.control.state);
        state.is_closed = true;
        state.hang_up();
        self.control.closing.notify_all();
    }
}

impl<Event, Request> fmt::Debug for Feed<Event, Request> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Feed").finish_non_exhaustive()
    }
}

impl<Event> Source<Event> {
    pub(crate) fn emit(&self, event: Event) {
        if self.events.send(event).is_ok() {
            (self.waker)();
        }
    }

    /// Whether the feed has been dropped.
    pub(crate) fn is_closed(&self) -> bool {
        lock(&self.control.state).is_closed
    }

    /// Waits for `duration`, or until the feed is dropped.
    pub(crate) fn sleep(&self, duration: Duration) {
        let state = lock(&self.control.state);
        drop(self.control.closing.wait_timeout_while(state, duration, |state| !state.is_closed));
    }

    /// A client like `client`, whose requests fail once the feed is dropped or interrupted.
    pub(crate) fn connection(&self, client: &Client) -> Client {
        let connection = client.separate();
        let mut state = lock(&self.control.state);
        state.connection = Some(connection.clone());
        state.is_interrupted = false;
        if state.is_closed {
            state.hang_up();
        }
        connection
    }

    /// Ends the stream that is being read, so that it is opened afresh.
    pub(crate) fn interrupt(&self) {
        lock(&self.control.state).interrupt();
    }

    /// Whether [`interrupt`](Self::interrupt) ended the last connection.
    pub(crate) fn take_interruption(&self) -> bool {
        mem::take(&mut lock(&self.control.state).is_interrupted)
    }
}
