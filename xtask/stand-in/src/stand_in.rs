//! The running stand-in, and what a test can tell it and ask it.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use serde_json::Value;

use crate::chesscom::ChessCom;
use crate::lichess::Lichess;
use crate::message::{Request, Response};
use crate::server::{self, Fault};

/// An address on loopback at which nothing can listen, for tests that are to reach no site.
pub const DEAD_ADDRESS: &str = "http://127.0.0.1:0";

/// Both sites on a loopback port, which closes when this is dropped.
#[derive(Debug)]
pub struct StandIn {
    socket: SocketAddr,
    state: Arc<Mutex<State>>,
}

#[derive(Debug, Default)]
struct State {
    lichess: Lichess,
    chesscom: ChessCom,
    /// Each is for the next request whose target has this text.
    faults: Vec<(String, Fault)>,
    requests: Vec<Request>,
    delay: Duration,
    is_closed: bool,
}

impl StandIn {
    /// Starts on a free port, with no users.
    ///
    /// # Panics
    ///
    /// If there is no free port.
    pub fn start() -> Self {
        Self::on_port(0).expect("loopback has a free port")
    }

    /// Starts on `port`, or on any free one for 0.
    ///
    /// # Errors
    ///
    /// If the port is taken.
    pub fn on_port(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let stand_in = Self { socket: listener.local_addr()?, state: Arc::default() };
        let state = Arc::clone(&stand_in.state);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if lock(&state).is_closed {
                    return;
                }
                let state = Arc::clone(&state);
                thread::spawn(move || serve(&stream, &state).ok());
            }
        });
        Ok(stand_in)
    }

    /// The value for `LICHESS_URL` and `CHESSCOM_URL`.
    pub fn address(&self) -> String {
        format!("http://{}", self.socket)
    }

    /// Gives both sites a user, who need have no game.
    pub fn add_user(&self, name: &str) {
        let mut state = lock(&self.state);
        state.lichess.add_user(name);
        state.chesscom.add_user(name);
    }

    /// Gives lichess these `GameJson`s and their players. One with a known `id` replaces that game.
    pub fn add_lichess_games(&self, games: impl IntoIterator<Item = Value>) {
        let mut state = lock(&self.state);
        games.into_iter().for_each(|game| state.lichess.add_game(game));
    }

    /// Gives chess.com these games, as its archives have them, and their players.
    pub fn add_chesscom_games(&self, games: impl IntoIterator<Item = Value>) {
        let mut state = lock(&self.state);
        games.into_iter().for_each(|game| state.chesscom.add_game(&game));
    }

    /// Gives lichess a public study with the PGN of these `chapters`, in place of any of that `id`.
    pub fn set_study(&self, id: &str, chapters: &[&str]) {
        let chapters = chapters.iter().map(ToString::to_string).collect();
        lock(&self.state).lichess.studies.insert(id.to_owned(), chapters);
    }

    /// Spoils the answer to the next request whose path or query contains `text`.
    pub fn fail(&self, text: &str, fault: Fault) {
        lock(&self.state).faults.push((text.to_owned(), fault));
    }

    /// Waits this long after each game of a stream, as lichess does.
    pub fn throttle(&self, delay: Duration) {
        lock(&self.state).delay = delay;
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        mem::take(&mut lock(&self.state).requests)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        lock(&self.state).is_closed = true;
        // The listening thread looks up only when someone connects.
        TcpStream::connect(self.socket).ok();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let request = server::read_request(stream)?;
    let mut state = lock(state);
    let response = state.route(&request);
    let index = state.faults.iter().position(|(text, _)| request.target.contains(text));
    let fault = index.map(|index| state.faults.remove(index).1);
    let delay = state.delay;
    state.requests.push(request);
    drop(state);
    server::send(stream, response, fault.as_ref(), delay)
}

impl State {
    fn route(&self, request: &Request) -> Response {
        match request.segments().first() {
            Some(&"pub") => self.chesscom.answer(request),
            _ => self.lichess.answer(request),
        }
    }
}
