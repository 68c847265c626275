//! Requests as a user who is logged in: one at a time, and none for a while after HTTP 429.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use cli_support::Store;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::listing::GameSummary;
use super::terms::GameId;
use crate::accounts::{Accounts, Change};
use crate::error::{Cause, Error};
use crate::feed::{Source, lock};
use crate::http::{Client, JsonLines, Network, Response};
use crate::lichess::Game;
use crate::site::{Site, UserName};
use crate::token::Token;

/// A user's way to lichess. Clones take turns, and share the pause after HTTP 429, during which
/// every request fails at once.
#[derive(Clone, Debug)]
pub struct BoardClient {
    pub(super) network: Network,
    shared: Arc<Shared>,
    /// Where a pause is noted for imports and for later runs.
    data_folder: Option<PathBuf>,
}

#[derive(Debug)]
struct Shared {
    /// It is replaced after a [hang-up](BoardClient::hang_up).
    http: Mutex<Client>,
    /// Held for the whole of a request that is not a stream.
    turn: Mutex<()>,
    paused_until: Mutex<Option<Instant>>,
    user: OnceLock<UserName>,
}

/// What lichess answers when it is asked for the user's games. It is public for the fuzzer.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GamesInProgress {
    /// The most urgent come first.
    pub now_playing: Vec<GameSummary>,
}

impl BoardClient {
    /// A client that sends `token` to lichess's address in `network`. Nothing is sent yet.
    ///
    /// # Errors
    ///
    /// If that is not the address of a web server, or others could read the token on its way there.
    pub fn new(network: &Network, token: Token) -> Result<Self, Error> {
        let http = network.confidential_client(Some(token))?;
        let shared = Arc::new(Shared {
            http: Mutex::new(http),
            turn: Mutex::default(),
            paused_until: Mutex::default(),
            user: OnceLock::new(),
        });
        Ok(Self { network: network.clone(), shared, data_folder: None })
    }

    /// Keeps any pause that the accounts in `data_folder` know of, and notes its own there.
    pub(crate) fn sharing_pauses(self, data_folder: &Path) -> Self {
        // A fault in that file is the import's to report, and stops no game.
        let accounts = Store::<Accounts>::peek(data_folder).unwrap_or_default();
        let left = accounts.get().pause_left(Site::Lichess);
        *lock(&self.shared.paused_until) = left.map(|left| Instant::now() + left);
        Self { data_folder: Some(data_folder.to_owned()), ..self }
    }

    /// Whose token it is. Only the first success takes a request.
    ///
    /// # Errors
    ///
    /// If the request fails.
    pub fn account(&self) -> Result<UserName, Error> {
        #[derive(Deserialize)]
        struct Profile {
            username: UserName,
        }

        if let Some(user) = self.shared.user.get() {
            return Ok(user.clone());
        }
        let profile: Profile = self.get("/api/account")?;
        Ok(self.shared.user.get_or_init(|| profile.username).clone())
    }

    /// The user's 50 most urgent games.
    ///
    /// # Errors
    ///
    /// If the request fails.
    pub fn games_in_progress(&self) -> Result<Vec<GameSummary>, Error> {
        Ok(self.get::<GamesInProgress>("/api/account/playing?nb=50")?.now_playing)
    }

    /// A finished game as an import would fetch it, with its clocks.
    ///
    /// # Errors
    ///
    /// If the request fails.
    pub fn export(&self, id: &GameId) -> Result<Game, Error> {
        self.get(&format!("/game/export/{id}?clocks=true&evals=true&opening=true"))
    }

    /// Makes the token useless.
    pub(crate) fn revoke(&self) -> Result<(), Error> {
        self.in_turn(|http| http.delete("/api/token")).map(drop)
    }

    /// Whether the token is refused for play, although it may be good for other things.
    pub(crate) fn check_scope(&self) -> Result<(), Error> {
        self.in_turn(|http| http.get("/api/stream/event", &[])).map(drop)
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        self.in_turn(|http| http.get(path, &[("Accept", "application/json")])?.json())
    }

    pub(super) fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        form: &[(&str, String)],
    ) -> Result<T, Error> {
        self.in_turn(|http| http.post(path, form)?.json())
    }

    /// Posts a request whose answer says nothing but that it was done.
    pub(super) fn command(&self, path: &str, form: &[(&str, String)]) -> Result<(), Error> {
        self.post::<Value>(path, form).map(drop)
    }

    /// The stream that `open` asks for. It needs no turn, and ends when `source` is closed.
    pub(super) fn stream<Event>(
        &self,
        source: &Source<Event>,
        open: impl FnOnce(&Client) -> Result<Response, Error>,
    ) -> Result<JsonLines<Value>, Error> {
        let http = lock(&self.shared.http).allowing_silence(self.network.silence_timeout);
        self.unless_paused(|| open(&source.connection(&http))).map(Response::json_lines)
    }

    /// Returns once the request that has the turn, if any, has ended.
    pub(super) fn wait_until_idle(&self) {
        drop(lock(&self.shared.turn));
    }

    /// Makes the request that has the turn fail at once, as if its answer were lost.
    pub(super) fn hang_up(&self) {
        let mut http = lock(&self.shared.http);
        let fresh = http.separate();
        mem::replace(&mut *http, fresh).shut_down();
    }

    fn in_turn<T>(&self, request: impl FnOnce(&Client) -> Result<T, Error>) -> Result<T, Error> {
        let _turn = lock(&self.shared.turn);
        let http = lock(&self.shared.http).clone();
        self.unless_paused(|| request(&http))
    }

    fn unless_paused<T>(&self, request: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let left = self.pause_left();
        if !left.is_zero() {
            let whole_seconds = Duration::from_secs(left.as_secs_f64().ceil() as u64);
            return Err(Error::lichess(Cause::RateLimited(whole_seconds)));
        }
        let outcome = request();
        if let Err(Error { cause: Cause::RateLimited(pause), .. }) = &outcome {
            self.pause(*pause);
        }
        outcome
    }

    fn pause(&self, pause: Duration) {
        *lock(&self.shared.paused_until) = Some(Instant::now() + pause);
        if let Some(folder) = &self.data_folder {
            let change = Change::pause_from_now(Site::Lichess, pause);
            Store::<Accounts>::peek(folder).and_then(|mut it| it.change([change])).ok();
        }
    }

    /// How much longer requests fail at once because of HTTP 429.
    pub(super) fn pause_left(&self) -> Duration {
        let until = *lock(&self.shared.paused_until);
        until.map_or(Duration::ZERO, |until| until.saturating_duration_since(Instant::now()))
    }
}
