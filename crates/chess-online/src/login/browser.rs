//! Logging in through a browser: OAuth's authorization code flow with PKCE (RFC 7636).
//!
//! The browser takes the hash of a secret to lichess, and comes back to a loopback port with a code.
//! Only the code and the secret together obtain the token, so neither the address nor the browser's
//! history gives it away.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, bail};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ring::digest::{SHA256, digest};
use ring::rand::{SecureRandom, SystemRandom};
use serde_json::Value;

use super::redirect::Visit;
use super::session::{LoggedIn, SCOPE, TOKEN_VARIABLE, store};
use crate::board::BoardClient;
use crate::feed::{Feed, Source, Waker};
use crate::http::{Client, Network};
use crate::site::Site;
use crate::token::Token;
use crate::untrusted::shown;

const CLIENT_ID: &str = "linked-games";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A login that waits for the user's browser. Dropping it ends the wait.
#[derive(Debug)]
pub struct Browser {
    address: String,
    command: Option<String>,
    outcome: Option<Feed<Result<LoggedIn>>>,
    port: SocketAddr,
}

impl Browser {
    /// Begins to listen. A token that comes is stored in `data_folder`, and `waker` is called.
    ///
    /// # Errors
    ///
    /// If no port can be opened, or lichess's address in `network` is not fit for a token.
    pub fn start(network: &Network, data_folder: &Path, waker: Waker) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .context("cannot open a port for the browser's answer")?;
        let port = listener.local_addr()?;
        let pending = PendingLogin {
            http: network.confidential_client(None)?,
            network: network.clone(),
            data_folder: data_folder.to_owned(),
            redirect: format!("http://{port}/"),
            verifier: random_text()?,
            state: random_text()?,
            is_answered: AtomicBool::new(false),
        };
        let address = pending.address();
        let outcome = Feed::of(waker, move |source| pending.listen(listener, source));
        Ok(Self { address, command: network.browser.clone(), outcome: Some(outcome), port })
    }

    /// The page of lichess where the user agrees.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Shows that page with the command in `BROWSER`, or in the desktop's browser. Returns whether
    /// there was one to start.
    pub fn open(&self) -> bool {
        let Some(commands) = &self.command else { return false };
        env::split_paths(commands).any(|command| launch(&command, &self.address))
    }

    /// Who has logged in, or why nobody has, once that is known.
    pub fn try_outcome(&self) -> Option<Result<LoggedIn>> {
        self.outcome.as_ref()?.try_next()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // The listener sees that its feed has gone only when someone connects.
        self.outcome = None;
        TcpStream::connect_timeout(&self.port, Duration::from_millis(100)).ok();
    }
}

/// `command` is a program, or one with arguments in which `%s` may stand for the address.
fn launch(command: &Path, address: &str) -> bool {
    let text = command.to_string_lossy();
    let mut words: Vec<&str> =
        if command.is_file() { vec![&text] } else { text.split_whitespace().collect() };
    if !text.contains("%s") {
        words.push("%s");
    }
    let [program, arguments @ ..] = words.as_slice() else { return false };
    let started = Command::new(program)
        .args(arguments.iter().map(|argument| argument.replace("%s", address)))
        .env_remove(TOKEN_VARIABLE)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    started.map(|mut child| thread::spawn(move || child.wait())).is_ok()
}

fn random_text() -> Result<String> {
    let mut bytes = [0; 32];
    SystemRandom::new().fill(&mut bytes).map_err(|_| anyhow!("the system gives no randomness"))?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}

fn code_challenge(verifier: &str) -> String {
    URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes()))
}

struct PendingLogin {
    http: Client,
    network: Network,
    data_folder: PathBuf,
    redirect: String,
    verifier: String,
    /// Tells lichess's answer from a request that any page or program could make.
    state: String,
    is_answered: AtomicBool,
}

impl PendingLogin {
    fn address(&self) -> String {
        let query = [
            ("response_type", "code"),
            ("client_id", CLIENT_ID),
            ("redirect_uri", &self.redirect),
            ("code_challenge_method", "S256"),
            ("code_challenge", &code_challenge(&self.verifier)),
            ("scope", SCOPE),
            ("state", &self.state),
        ]
        .map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, RESERVED)));
        format!("{}/oauth?{}", self.network.address(Site::Lichess), query.join("&"))
    }

    /// Each connection has a thread, so that an idle one holds up no other.
    fn listen(&self, listener: TcpListener, source: &Source<Result<LoggedIn>>) {
        thread::scope(move |scope| {
            for stream in listener.incoming().take_while(|_| !source.is_closed()) {
                match stream {
                    Ok(stream) => drop(scope.spawn(move || self.serve(stream, source))),
                    Err(_) => source.sleep(self.network.first_retry),
                }
            }
        });
    }

    fn serve(&self, stream: TcpStream, source: &Source<Result<LoggedIn>>) {
        let Some(visit) = Visit::read(stream) else { return };
        let has_answer = visit.parameter("code").or(visit.parameter("error")).is_some();
        let is_ours = has_answer && visit.parameter("state").as_ref() == Some(&self.state);
        if !is_ours || source.is_closed() || self.is_answered.swap(true, Ordering::SeqCst) {
            return visit.answer("400 Bad Request", "chess-cli is not waiting for this page.\n");
        }
        let outcome = self.finish(&visit);
        let page = match &outcome {
            Ok(LoggedIn { user, .. }) => {
                format!("You are logged in as {user}. Go back to the terminal to play.\n")
            }
            Err(error) => format!("You are not logged in: {error:#}.\n"),
        };
        visit.answer("200 OK", &page);
        source.emit(outcome);
    }

    fn finish(&self, visit: &Visit) -> Result<LoggedIn> {
        match visit.parameter("error").as_deref() {
            None => {}
            Some("access_denied") => bail!("the login was denied in the browser"),
            Some(error) => {
                let reason = visit.parameter("error_description").unwrap_or(error.to_owned());
                bail!("lichess refused the login: {}", shown(&reason));
            }
        }
        let token = self.exchange(visit.parameter("code").unwrap_or_default())?;
        let user = BoardClient::new(&self.network, token.clone())?.account()?;
        store(&self.network, &self.data_folder, token, user)
    }

    fn exchange(&self, code: String) -> Result<Token> {
        let form = [
            ("grant_type", "authorization_code".to_owned()),
            ("code", code),
            ("code_verifier", self.verifier.clone()),
            ("redirect_uri", self.redirect.clone()),
            ("client_id", CLIENT_ID.to_owned()),
        ];
        // Read as any JSON, since a complaint about its shape would quote the token.
        let answer: Value = self.http.post("/api/token", &form)?.json()?;
        let token = answer["access_token"].as_str().and_then(|text| text.parse().ok());
        token.context("lichess sent no token")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_challenge_is_that_of_the_example_in_rfc_7636() {
        let verifier = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
        assert_eq!(code_challenge(verifier), "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
    }
}
