//! The running stand-in, and what a test can tell it and ask it.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem, thread};

use serde_json::Value;

use crate::games;
use crate::message::Request;
use crate::server::Fault;
use crate::state::Shared;
use crate::streams::Disturbance;

/// An address on loopback at which nothing can listen, for tests that are to reach no site.
pub const DEAD_ADDRESS: &str = "http://127.0.0.1:0";

/// Both sites on a loopback port, which closes when this is dropped.
///
/// A method that waits panics after twenty seconds.
#[derive(Debug)]
pub struct StandIn {
    socket: SocketAddr,
    pub(crate) shared: Arc<Shared>,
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

    /// Starts on a free port, with the first `count` [invented games](games) on both sites.
    pub fn with_games(count: u32) -> Self {
        let stand_in = Self::start();
        stand_in.add_lichess_games((0..count).map(games::lichess));
        stand_in.add_chesscom_games((0..count).map(games::chesscom));
        stand_in
    }

    /// Starts on `port`, or on any free one for 0.
    ///
    /// # Errors
    ///
    /// If the port is taken.
    pub fn on_port(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let stand_in = Self { socket: listener.local_addr()?, shared: Arc::default() };
        let shared = Arc::clone(&stand_in.shared);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if shared.lock().is_closed {
                    return;
                }
                let shared = Arc::clone(&shared);
                thread::spawn(move || shared.serve(&stream).ok());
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
        let mut state = self.shared.lock();
        state.lichess.add_user(name);
        state.chesscom.add_user(name);
    }

    /// Gives lichess these `GameJson`s and their players. One with a known `id` replaces that game.
    pub fn add_lichess_games(&self, games: impl IntoIterator<Item = Value>) {
        let mut state = self.shared.lock();
        games.into_iter().for_each(|game| state.lichess.add_game(game));
    }

    /// Gives chess.com these games, as its archives have them, and their players.
    pub fn add_chesscom_games(&self, games: impl IntoIterator<Item = Value>) {
        let mut state = self.shared.lock();
        games.into_iter().for_each(|game| state.chesscom.add_game(&game));
    }

    /// Gives lichess a public study with the PGN of these `chapters`, in place of any of that `id`.
    pub fn set_study(&self, id: &str, chapters: &[&str]) {
        let chapters = chapters.iter().map(ToString::to_string).collect();
        self.shared.lock().lichess.studies.insert(id.to_owned(), chapters);
    }

    /// Spoils the answer to the next request whose path or query contains `text`.
    pub fn fail(&self, text: &str, fault: Fault) {
        self.shared.lock().faults.push((text.to_owned(), fault));
    }

    /// Forgets the faults that no request has met yet.
    pub fn cancel_faults(&self) {
        self.shared.lock().faults.clear();
    }

    /// Waits this long after each game of a stream, as lichess does.
    pub fn throttle(&self, delay: Duration) {
        self.shared.lock().delay = delay;
    }

    /// Disturbs the open streams whose path contains `text`, as soon as there is a sound one.
    pub fn disturb(&self, text: &str, disturbance: Disturbance) {
        self.shared.wait_for(text, move |state| {
            state.lichess.board.streams.disturb(text, &disturbance).then_some(())
        });
    }

    /// Waits until just `count` sound streams are open whose path contains `text`.
    pub fn wait_for_streams(&self, text: &str, count: usize) {
        self.shared.wait_for(&format!("{count} of {text}"), |state| {
            (state.lichess.board.streams.count(text) == count).then_some(())
        });
    }

    /// Sets how long the streams that open from now on are idle before they send an empty line.
    pub fn set_keep_alive(&self, interval: Duration) {
        self.shared.lock().lichess.board.streams.keep_alive = interval;
    }

    /// Waits for a request whose path or query contains `text`, and that no earlier call gave.
    pub fn wait_for_request(&self, text: &str) -> Request {
        self.shared.wait_for(text, |state| {
            let index = state.unclaimed.iter().position(|request| request.target.contains(text))?;
            Some(state.unclaimed.remove(index))
        })
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        mem::take(&mut self.shared.lock().requests)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        // The listening thread wakes only when someone connects.
        TcpStream::connect(self.socket).ok();
    }
}
