//! The one way to the network.
//!
//! Every request names the program, and gives up on a site that stays silent. An answer is judged
//! by its status first, since the body of an error may be a proxy's HTML. What is read has a limit.

use std::io::{self, BufRead, BufReader, Read};
use std::marker::PhantomData;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt};

use serde::de::DeserializeOwned;
use ureq::http::{self, Uri};
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, BodyReader, Timeout};

use crate::error::{Cause, Error};
use crate::site::{Site, UserName};

/// The time to look up a host, and then again to connect to it.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// Twice the time between the empty lines that keep lichess's streams alive.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(15);
/// The pause after HTTP 429, which a `Retry-After` header may lengthen.
const SHORTEST_PAUSE: Duration = Duration::from_secs(60);
pub(crate) const LONGEST_PAUSE: Duration = Duration::from_secs(15 * 60);
/// An analysed game of 300 moves takes under a tenth of this.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// Enough for a month of some 25,000 games on chess.com.
const MAX_BODY_BYTES: u64 = 128 << 20;

/// Where the sites are, and how long they may be silent.
#[derive(Clone, Debug)]
pub struct Network {
    lichess: String,
    chesscom: String,
    /// How long an open connection may bring nothing.
    pub silence_timeout: Duration,
}

impl Network {
    /// The real sites, but for those whose [variable](Site::variable) is set.
    pub fn from_environment() -> Self {
        let address = |site: Site| match env::var_os(site.variable()) {
            Some(value) if !value.is_empty() => value.to_string_lossy().into_owned(),
            _ => site.address().to_owned(),
        };
        Self {
            lichess: address(Site::Lichess),
            chesscom: address(Site::ChessCom),
            silence_timeout: SILENCE_TIMEOUT,
        }
    }

    /// Both sites at one `address`, as a stand-in has them.
    pub fn at(address: &str) -> Self {
        Self { lichess: address.into(), chesscom: address.into(), silence_timeout: SILENCE_TIMEOUT }
    }

    /// A client that tells `site` which `user` it reads, if any. Nothing is sent yet.
    ///
    /// # Errors
    ///
    /// If the site's address is not that of a web server.
    pub fn client(&self, site: Site, user: Option<&UserName>) -> Result<Client, Error> {
        let address = match site {
            Site::Lichess => &self.lichess,
            Site::ChessCom => &self.chesscom,
        };
        let address = address.trim().trim_end_matches('/').to_owned();
        let host =
            host(&address).ok_or(Error { site, cause: Cause::BadAddress(site.variable()) })?;
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but is the smaller build"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let about = user.map(|user| format!(" (user {user})")).unwrap_or_default();
        let mut config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .user_agent(format!("linked-games/{}{about}", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(self.silence_timeout))
            .timeout_per_write(Some(self.silence_timeout));
        if is_loopback(&host) {
            // A proxy would take this for its own machine.
            config = config.proxy(None);
        }
        let peer = Peer { site, silence_timeout: self.silence_timeout };
        Ok(Client { agent: config.build().into(), address, peer })
    }
}

fn host(address: &str) -> Option<String> {
    let uri: Uri = address.parse().ok()?;
    if !matches!(uri.scheme_str(), Some("http" | "https")) {
        return None;
    }
    uri.host().map(str::to_owned)
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback())
}

/// Makes requests of one site. Clones share their connections.
#[derive(Clone, Debug)]
pub struct Client {
    agent: Agent,
    address: String,
    peer: Peer,
}

impl Client {
    /// Asks for `path`, which starts with a slash and may have a query. Whatever a user has typed
    /// goes into it as a type that is safe there, such as [`UserName`].
    ///
    /// # Errors
    ///
    /// If no answer comes, or its status is neither a success nor "not modified".
    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> Result<Response, Error> {
        let mut request = self.agent.get(format!("{}{path}", self.address));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let inner = request.call().map_err(|error| self.peer.transport_error(error))?;
        Response { inner, peer: self.peer }.checked()
    }
}

/// An answer whose status is good, and whose body is yet to be read.
#[derive(Debug)]
pub struct Response {
    inner: http::Response<Body>,
    peer: Peer,
}

impl Response {
    fn checked(self) -> Result<Self, Error> {
        let cause = match self.inner.status().as_u16() {
            200..300 | 304 => return Ok(self),
            429 => {
                let seconds = self.header("Retry-After").and_then(|value| value.parse().ok());
                let asked = Duration::from_secs(seconds.unwrap_or(0));
                Cause::RateLimited(asked.clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
            }
            status => Cause::Status(status),
        };
        Err(self.peer.error(cause))
    }

    /// The value of a header, if it is there and is ASCII.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.inner.headers().get(name)?.to_str().ok()
    }

    /// Whether the `If-None-Match` header named what the site still has, so that there is no body.
    pub fn is_not_modified(&self) -> bool {
        self.inner.status() == http::StatusCode::NOT_MODIFIED
    }

    /// The whole body.
    ///
    /// # Errors
    ///
    /// If it is cut short or too large.
    pub fn bytes(self) -> Result<Vec<u8>, Error> {
        let body = self.inner.into_body().into_with_config().limit(MAX_BODY_BYTES);
        body.read_to_vec().map_err(|error| self.peer.transport_error(error))
    }

    /// The body as one JSON value.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes), or if it is not a `T`.
    pub fn json<T: DeserializeOwned>(self) -> Result<T, Error> {
        let peer = self.peer;
        peer.parse(&self.bytes()?)
    }

    /// The body as ND-JSON: a value on each line, read as it comes.
    pub fn json_lines<T: DeserializeOwned>(self) -> JsonLines<T> {
        let source = Some(BufReader::new(self.inner.into_body().into_reader()));
        JsonLines { source, peer: self.peer, item: PhantomData }
    }
}

/// The values of an ND-JSON stream. Empty lines are passed over, and an error is the last item.
pub struct JsonLines<T> {
    source: Option<BufReader<BodyReader<'static>>>,
    peer: Peer,
    item: PhantomData<fn() -> T>,
}

impl<T> fmt::Debug for JsonLines<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("JsonLines").field("peer", &self.peer).finish_non_exhaustive()
    }
}

impl<T: DeserializeOwned> JsonLines<T> {
    fn read(&self, source: &mut impl BufRead) -> Result<Option<T>, Error> {
        loop {
            // A `LineReader` would skip to the end of a long line, and this one may have none.
            let mut line = Vec::new();
            let outcome = source.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
            let len = outcome.map_err(|error| self.peer.transport_error(error.into()))?;
            if len == 0 {
                return Ok(None);
            }
            if len as u64 > MAX_LINE_BYTES {
                return Err(self.peer.error(Cause::TooLarge(MAX_LINE_BYTES)));
            }
            if !line.trim_ascii().is_empty() {
                return self.peer.parse(&line).map(Some);
            }
        }
    }
}

impl<T: DeserializeOwned> Iterator for JsonLines<T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut source = self.source.take()?;
        let item = self.read(&mut source).transpose()?;
        if item.is_ok() {
            self.source = Some(source);
        }
        Some(item)
    }
}

/// What an error has to say about the other end.
#[derive(Clone, Copy, Debug)]
struct Peer {
    site: Site,
    silence_timeout: Duration,
}

impl Peer {
    fn error(self, cause: Cause) -> Error {
        Error { site: self.site, cause }
    }

    fn parse<T: DeserializeOwned>(self, json: &[u8]) -> Result<T, Error> {
        serde_json::from_slice(json).map_err(|error| {
            if error.is_eof() {
                return self.error(Cause::Cut);
            }
            // serde quotes a value of the wrong type whole, however long it is.
            self.error(Cause::Malformed(error.to_string().chars().take(100).collect()))
        })
    }

    fn transport_error(self, error: ureq::Error) -> Error {
        use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};

        self.error(match error {
            ureq::Error::Timeout(Timeout::Resolve | Timeout::Connect) => {
                Cause::Unreachable("the attempt timed out".to_owned())
            }
            ureq::Error::Timeout(_) => Cause::Silent(self.silence_timeout),
            ureq::Error::BodyExceedsLimit(limit) => Cause::TooLarge(limit),
            ureq::Error::Protocol(error) => Cause::Malformed(error.to_string()),
            ureq::Error::Io(error) => match error.kind() {
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => Cause::Cut,
                _ => Cause::Unreachable(error.to_string()),
            },
            other => Cause::Unreachable(other.to_string()),
        })
    }
}
