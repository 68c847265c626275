//! Where the sites are, and the rules for connecting to them.

use std::env;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::TlsConfig;

use super::client::Client;
use super::peer::{Peer, Privacy};
use crate::error::{Cause, Error};
use crate::site::{Site, UserName};
use crate::token::Token;

/// The time to look up a host, and then again to connect to it.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);
/// Twice the time between the empty lines that keep lichess's streams alive.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(15);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const RATE_LIMIT_PAUSE: Duration = Duration::from_secs(60);
/// For tests of the whole program: divides the waits after a stream has failed, if lichess is a
/// stand-in on this machine. Requests keep their time, so that a slow machine fails none.
const SPEED_UP_VARIABLE: &str = "LINKED_GAMES_SPEED_UP";

/// Where the sites are, and how long to wait for them.
#[derive(Clone, Debug)]
pub struct Network {
    lichess: String,
    chesscom: String,
    /// How long a request may bring nothing.
    pub request_timeout: Duration,
    /// The same for a stream of the Board API, once it is open.
    pub silence_timeout: Duration,
    /// The wait before a broken stream is opened again. It doubles with each failure.
    pub first_retry: Duration,
    /// The pause after HTTP 429, which a `Retry-After` header may lengthen.
    pub rate_limit_pause: Duration,
    /// The command that shows a site's page, if there is one.
    pub(crate) browser: Option<String>,
}

impl Network {
    /// The real sites, but for those whose [variable](Site::variable) is set.
    pub fn from_environment() -> Self {
        let address = |site: Site| variable(site.variable()).unwrap_or(site.address().to_owned());
        let mut network = Self::at(&address(Site::Lichess));
        network.chesscom = address(Site::ChessCom);
        network.browser = variable("BROWSER");
        if !web_address(&network.lichess).is_some_and(|uri| is_loopback(&uri)) {
            network.browser = network.browser.or_else(system_browser);
        } else if let Some(factor) = speed_up() {
            network.silence_timeout /= factor.get();
            network.first_retry /= factor.get();
            network.rate_limit_pause /= factor.get();
        }
        network
    }

    /// Both sites at one `address`, as a stand-in has them. No browser is ever opened.
    pub fn at(address: &str) -> Self {
        Self {
            lichess: address.into(),
            chesscom: address.into(),
            request_timeout: REQUEST_TIMEOUT,
            silence_timeout: SILENCE_TIMEOUT,
            first_retry: FIRST_RETRY,
            rate_limit_pause: RATE_LIMIT_PAUSE,
            browser: None,
        }
    }

    /// A client that tells `site` which `user` it reads, if any. Nothing is sent yet.
    pub(crate) fn client(&self, site: Site, user: Option<&UserName>) -> Result<Client, Error> {
        self.build_client(site, user, Privacy::Public)
    }

    /// A client of lichess that sends `token` with each request or, with none, that obtains one.
    pub(crate) fn confidential_client(&self, token: Option<Token>) -> Result<Client, Error> {
        self.build_client(Site::Lichess, None, token.map_or(Privacy::SigningIn, Privacy::SignedIn))
    }

    /// The lines that a client with `token` reads from an answer of lichess with this `status` and
    /// `body`, up to the first error. No request is made, so that a fuzzer can use it.
    pub fn read_answer(&self, token: Token, status: u16, body: &[u8]) -> Vec<Result<Value, Error>> {
        let client = self.confidential_client(Some(token));
        match client.and_then(|client| client.receive(status, body)) {
            Ok(response) => response.json_lines().collect(),
            Err(error) => vec![Err(error)],
        }
    }

    /// The address of `site`, with no slash at its end.
    pub(crate) fn address(&self, site: Site) -> &str {
        let address = match site {
            Site::Lichess => &self.lichess,
            Site::ChessCom => &self.chesscom,
        };
        address.trim().trim_end_matches('/')
    }

    fn build_client(
        &self,
        site: Site,
        user: Option<&UserName>,
        privacy: Privacy,
    ) -> Result<Client, Error> {
        let address = self.address(site);
        let uri = web_address(address)
            .ok_or(Error { site, cause: Cause::BadAddress(site.variable()) })?;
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
            .timeout_per_write(Some(self.request_timeout));
        if is_loopback(&uri) {
            // A proxy would take this for its own machine.
            config = config.proxy(None);
        }
        if privacy != Privacy::Public {
            if uri.scheme_str() != Some("https") && !is_loopback(&uri) {
                return Err(Error { site, cause: Cause::Unencrypted });
            }
            config = config.max_redirects(0);
        }
        let peer = Peer {
            site,
            privacy,
            silence_timeout: self.request_timeout,
            rate_limit_pause: self.rate_limit_pause,
        };
        Ok(Client::new(config.build().into(), address, peer))
    }
}

fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

fn speed_up() -> Option<NonZeroU32> {
    variable(SPEED_UP_VARIABLE)?.parse().ok()
}

fn system_browser() -> Option<String> {
    if cfg!(windows) {
        return Some("rundll32 url.dll,FileProtocolHandler".to_owned());
    }
    if cfg!(target_os = "macos") {
        return Some("open".to_owned());
    }
    let has_desktop = variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some();
    has_desktop.then(|| "xdg-open".to_owned())
}

fn web_address(address: &str) -> Option<Uri> {
    let uri: Uri = address.trim().parse().ok()?;
    let is_web = matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some();
    is_web.then_some(uri)
}

fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default();
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback())
}
