//! What the connections and the test share.

use std::io;
use std::net::TcpStream;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::chesscom::ChessCom;
use crate::lichess::Lichess;
use crate::message::{Request, Response};
use crate::server::{self, Fault};

/// How long a test waits for its client before it fails.
const TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Debug, Default)]
pub(crate) struct State {
    pub(crate) lichess: Lichess,
    pub(crate) chesscom: ChessCom,
    /// Each is for the next request whose target has this text.
    pub(crate) faults: Vec<(String, Fault)>,
    pub(crate) requests: Vec<Request>,
    /// The requests that no test has waited for.
    pub(crate) unclaimed: Vec<Request>,
    pub(crate) delay: Duration,
    pub(crate) is_closed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and wakes those who wait on it.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        result
    }

    /// Runs `attempt` after each change, until it gives something.
    pub(crate) fn wait_for<T>(
        &self,
        what: &str,
        mut attempt: impl FnMut(&mut State) -> Option<T>,
    ) -> T {
        let deadline = Instant::now() + TIMEOUT;
        let mut state = self.lock();
        loop {
            if let Some(found) = attempt(&mut state) {
                self.changed.notify_all();
                return found;
            }
            let left = deadline.saturating_duration_since(Instant::now());
            let asked: Vec<_> = state.requests.iter().map(|request| &request.target).collect();
            assert!(!left.is_zero(), "waited in vain for {what}; the client asked for {asked:#?}");
            state =
                self.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Answers the one request of a connection.
    pub(crate) fn serve(&self, socket: &TcpStream) -> io::Result<()> {
        let request = server::read_request(socket)?;
        let (response, fault) = self.change(|state| state.answer(request));
        let delay = self.lock().delay;
        let stream = response.feed.as_ref().map(|feed| feed.number);
        thread::scope(|scope| {
            if let Some(number) = stream {
                scope.spawn(move || {
                    server::wait_for_close(socket);
                    self.change(|state| state.lichess.board.disconnect(number));
                });
            }
            server::send(socket, response, fault.as_ref(), delay);
        });
        Ok(())
    }
}

impl State {
    fn answer(&mut self, request: Request) -> (Response, Option<Fault>) {
        let index = self.faults.iter().position(|(text, _)| request.target.contains(text));
        let fault = index.map(|index| self.faults.remove(index).1);
        let response = if fault.as_ref().is_some_and(Fault::stops_request) {
            Response::html(502)
        } else if request.segments().first() == Some(&"pub") {
            self.chesscom.answer(&request)
        } else {
            self.lichess.answer(&request)
        };
        if let (Some(feed), Some(_)) = (&response.feed, &fault) {
            self.lichess.board.streams.mark_unsound(feed.number);
        }
        self.unclaimed.push(request.clone());
        self.requests.push(request);
        (response, fault)
    }
}
