//! How a token is obtained and kept, and where it never goes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::Result;
use chess_online::board::BoardClient;
use chess_online::http::Network;
use chess_online::login::{self, Browser, LoggedIn, Logout};
use chess_online::{Cause, Error};
use stand_in::games::USER;
use stand_in::{Fault, StandIn, visit};
use tempfile::TempDir;

use crate::signed_in::{SignedIn, TIMEOUT};

const FILE: &str = "lichess-token.json";

struct Attempt {
    site: StandIn,
    folder: TempDir,
    browser: Browser,
    calls: mpsc::Receiver<()>,
    /// Where lichess sends the browser once the user has agreed.
    redirect: String,
}

impl Attempt {
    fn start() -> Self {
        let site = StandIn::start();
        let folder = tempfile::tempdir().unwrap();
        let (sender, calls) = mpsc::channel();
        let waker = Arc::new(move || sender.send(()).unwrap_or_default());
        let browser = Browser::start(&Network::at(&site.address()), folder.path(), waker).unwrap();
        let redirect = site.authorize(browser.address());
        Self { site, folder, browser, calls, redirect }
    }

    fn outcome(&self) -> Result<LoggedIn> {
        self.calls.recv_timeout(TIMEOUT).unwrap();
        self.browser.try_outcome().unwrap()
    }

    fn port(&self) -> &str {
        self.redirect.split('/').nth(2).unwrap()
    }
}

#[test]
fn only_the_answer_with_our_state_ends_the_wait() {
    let attempt = Attempt::start();
    assert!(attempt.browser.address().contains("&scope=board%3Aplay&"));
    assert!(!attempt.browser.open());
    let _idle = TcpStream::connect(attempt.port()).unwrap();
    let strays = [
        format!("http://{}/favicon.ico", attempt.port()),
        format!("http://{}/?error=access_denied", attempt.port()),
        attempt.redirect.replace("state=", "state=x"),
    ];
    for stray in strays {
        assert!(visit(&stray).unwrap().starts_with("HTTP/1.1 400"));
        assert!(attempt.browser.try_outcome().is_none());
    }
    assert!(visit(&attempt.redirect).unwrap().contains(USER));
    assert!(attempt.outcome().unwrap().user.is(USER));
    let stored = fs::read_to_string(attempt.folder.path().join(FILE)).unwrap();
    assert!(stored.contains(&attempt.site.tokens()[0]));
}

#[test]
fn a_denial_or_a_bad_code_is_reported_and_stores_nothing() {
    for (answer, reason) in [("error=access_denied&x=", "denied"), ("code=x", "lichess refused: ")]
    {
        let attempt = Attempt::start();
        visit(&attempt.redirect.replace("code=", answer)).unwrap();
        let message = attempt.outcome().unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
        assert!(!attempt.folder.path().join(FILE).exists());
    }
}

#[test]
fn a_login_that_was_given_up_takes_no_token() {
    let Attempt { site, folder, browser, redirect, .. } = Attempt::start();
    drop(browser);
    visit(&redirect).ok();
    assert!(site.tokens().is_empty() && !folder.path().join(FILE).exists());
}

#[test]
fn no_secret_follows_a_redirect() {
    let elsewhere = StandIn::start();
    let user = SignedIn::new();
    user.site.fail("/account", Fault::Redirect(format!("{}/api/account", elsewhere.address())));
    assert_eq!(user.client.account().unwrap_err().cause, Cause::Status(302));

    let attempt = Attempt::start();
    attempt.site.fail("/api/token", Fault::Redirect(format!("{}/api/token", elsewhere.address())));
    visit(&attempt.redirect).unwrap();
    assert!(attempt.outcome().is_err());
    assert!(elsewhere.take_requests().is_empty());
}

/// Making a client sends nothing.
#[test]
fn plain_http_is_for_loopback_alone() {
    let cause = |address| {
        let client = BoardClient::new(&Network::at(address), "lip_invented".parse().unwrap());
        client.err().map(|error| error.cause)
    };
    for address in ["http://a.invalid", "http://localhost.invalid", "http://127.0.0.1@a.invalid"] {
        assert_eq!(cause(address), Some(Cause::Unencrypted), "{address}");
    }
    for address in ["https://a.invalid", "http://localhost:0", "http://[::1]:0"] {
        assert_eq!(cause(address), None, "{address}");
    }
}

/// The error that comes of one answer with this `status` and `body`.
fn error_from(status: u16, body: &str) -> Error {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let network = Network::at(&format!("http://{}", listener.local_addr().unwrap()));
    let answer = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
        stream.write_all(answer.as_bytes()).unwrap();
    });
    let client = BoardClient::new(&network, "lip_invented".parse().unwrap()).unwrap();
    assert!(!format!("{client:?}").contains("invented"));
    client.games_in_progress().unwrap_err()
}

#[test]
fn a_reason_is_a_string_or_an_object_and_never_has_the_token() {
    let cases = [
        (r#"{"error":"No lip_invented\n"}"#, r"lichess refused: No (token)\n"),
        (r#"{"error":{"days":["Too few"],"time":["Odd"]}}"#, "lichess refused: Too few; Odd"),
        (r#"{"error":"\u006cip_invented"}"#, "lichess refused: (token)"),
        ("<html>lip_invented</html>", "lichess refused the request (HTTP 400)"),
    ];
    for (body, message) in cases {
        assert_eq!(error_from(400, body).to_string(), message);
    }
    let error = error_from(200, r#"{"nowPlaying":"lip_invented"}"#);
    assert!(matches!(&error.cause, Cause::Malformed(why) if !why.contains("invented")), "{error}");
}

#[test]
fn a_token_that_cannot_play_is_not_stored() {
    let site = StandIn::start();
    let folder = tempfile::tempdir().unwrap();
    for token in ["lip_unknown".to_owned(), site.token(&[])] {
        let network = Network::at(&site.address());
        let error = login::with_token(&network, folder.path(), token.parse().unwrap()).unwrap_err();
        assert_eq!(error.downcast::<Error>().unwrap().cause, Cause::TokenRefused);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_first_version_of_the_file_opens_and_is_what_is_written() {
    let fixture = include_str!("../../../../fixtures/lichess-token/version-1.json");
    let user = SignedIn::new();
    let text = fixture
        .replace(stand_in::DEAD_ADDRESS, &user.site.address())
        .replace("lip_inventedForTheFixture", &user.token);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE);
    let network = Network::at(&user.site.address());
    login::with_token(&network, folder.path(), user.token.parse().unwrap()).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert!(matches!(login::log_out(folder.path()), Ok(Logout::Revoked)));
    assert!(user.site.tokens().is_empty() && !path.exists());
}

#[test]
fn a_later_version_of_the_file_is_left_alone() {
    let user = SignedIn::new();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE);
    let later = r#"{"version": 2, "token": {}}"#;
    fs::write(&path, later).unwrap();
    let network = Network::at(&user.site.address());
    assert!(login::with_token(&network, folder.path(), user.token.parse().unwrap()).is_err());
    assert!(login::log_out(folder.path()).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), later);
}

#[test]
fn the_pause_after_a_429_outlasts_the_client() {
    let user = SignedIn::new();
    let folder = tempfile::tempdir().unwrap();
    let network = Network::at(&user.site.address());
    login::with_token(&network, folder.path(), user.token.parse().unwrap()).unwrap();
    user.site.take_requests();
    user.site.fail("/api/account", Fault::Status(429));
    for _ in 0..2 {
        let client = login::client(&network, folder.path()).unwrap().unwrap();
        assert!(matches!(client.account().unwrap_err().cause, Cause::RateLimited(_)));
    }
    assert_eq!(user.requests_for("/"), 1);
}
