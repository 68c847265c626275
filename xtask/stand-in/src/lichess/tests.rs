//! That the stand-in refuses what lichess refuses, since a sound client never shows it.

use std::sync::mpsc::TryRecvError;

use serde_json::Value;

use super::Lichess;
use super::board::terms::Terms;
use crate::message::{Request, Response};

/// The example of RFC 7636, appendix B.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

/// `line` is a method and a target.
fn ask(lichess: &mut Lichess, token: Option<&str>, line: &str) -> Response {
    let (method, target) = line.split_once(' ').unwrap();
    let mut headers = vec![("user-agent".to_owned(), "test".to_owned())];
    headers.extend(token.map(|token| ("authorization".to_owned(), format!("Bearer {token}"))));
    lichess.answer(&Request {
        method: method.to_owned(),
        target: target.to_owned(),
        body: String::new(),
        headers: headers.into_iter().collect(),
    })
}

fn log_in(lichess: &mut Lichess, verifier: &str) -> Option<String> {
    let client = "client_id=test&redirect_uri=/back";
    let proof = format!("code_challenge_method=S256&code_challenge={CHALLENGE}");
    let page = format!("GET /oauth?response_type=code&scope=challenge:read&{client}&{proof}");
    let (_, location) = ask(lichess, None, &page).headers.pop().unwrap();
    let code = location.strip_prefix("/back?").unwrap();
    let form = format!("grant_type=authorization_code&{code}&{client}&code_verifier={verifier}");
    let answer = ask(lichess, None, &format!("POST /api/token?{form}"));
    let answer: Value = serde_json::from_str(&answer.pieces[0]).unwrap();
    answer["access_token"].as_str().map(str::to_owned)
}

#[test]
fn a_token_needs_the_verifier_has_only_its_scopes_and_can_be_revoked() {
    let mut lichess = Lichess::default();
    assert_eq!(log_in(&mut lichess, &VERIFIER.to_lowercase()), None);
    let token = log_in(&mut lichess, VERIFIER).unwrap();
    assert_eq!(ask(&mut lichess, None, "GET /api/account").status, 401);
    for (line, status) in [
        ("GET /api/challenge", 200),
        ("POST /api/board/seek?time=10&increment=0", 403),
        ("DELETE /api/token", 204),
        ("GET /api/challenge", 401),
    ] {
        assert_eq!(ask(&mut lichess, Some(&token), line).status, status, "{line}");
    }
}

#[test]
fn paces_moves_and_endings_are_checked() {
    let mut lichess = Lichess::default();
    let token = lichess.oauth.issue(["board:play"].into_iter());
    lichess.board.start("AbCd1234", Terms::default(), "friend");
    for (path, status) in [
        ("board/seek?time=7&increment=1", 400),
        ("board/seek?time=8&increment=0", 200),
        ("challenge/Ada?clock.limit=120&clock.increment=1", 400),
        ("challenge/Ada?clock.limit=180&clock.increment=0", 200),
        ("board/game/AbCd1234/move/e4", 400),
        ("board/game/AbCd1234/move/e2e5", 400),
        ("board/game/AbCd1234/move/e2e4", 200),
        ("board/game/AbCd1234/move/e7e5", 400),
        ("board/game/AbCd1234/claim-victory", 400),
        ("board/game/AbCd1234/abort", 200),
        ("board/game/AbCd1234/resign", 400),
    ] {
        let answer = ask(&mut lichess, Some(&token), &format!("POST /api/{path}"));
        assert_eq!(answer.status, status, "{path}");
    }
}

#[test]
fn a_second_event_stream_ends_the_first_and_begins_with_the_games() {
    let mut lichess = Lichess::default();
    let token = lichess.oauth.issue(["board:play"].into_iter());
    lichess.board.start("AbCd1234", Terms::default(), "friend");
    let [first, second] =
        [(); 2].map(|()| ask(&mut lichess, Some(&token), "GET /api/stream/event"));
    assert!(second.pieces[0].contains("gameStart"));
    assert_eq!(first.feed.unwrap().receiver.try_recv(), Err(TryRecvError::Disconnected));
    assert_eq!(second.feed.unwrap().receiver.try_recv(), Err(TryRecvError::Empty));
}
