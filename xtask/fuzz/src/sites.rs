//! What lichess, chess.com and a browser send. The answers are made in memory.

use std::fmt::Display;

use chess_core::Position;
use chess_online::board::{
    Challenge, GameEvent, GameState, GameStream, GameSummary, GamesInProgress, LobbyEvent,
    NewChallenge,
};
use chess_online::http::Network;
use chess_online::login::Query;
use chess_online::{Error, OwnGame, Site, UserName, chesscom, lichess};
use cli_support::text::is_printable;
use serde::Deserialize;
use serde_json::Value;

use crate::pgn::reread;

/// No server can listen on port 0, and no request is made anyway.
pub(crate) const NOWHERE: &str = "http://127.0.0.1:0";
const TOKEN: &str = "lip_secret";

/// The input is a browser's request, a refusal, and a stream whose lines may be of any kind.
pub(crate) fn check(bytes: &[u8]) {
    browser_request(bytes);
    let read = |status| Network::at(NOWHERE).read_answer(TOKEN.parse().unwrap(), status, bytes);
    let [Err(refusal)] = &read(400)[..] else { panic!("it is no refusal") };
    assert_fit_to_show(refusal);

    let user = "Odile".parse().unwrap();
    let mut stream = GameStream::default();
    let mut start = None;
    for line in read(200) {
        let line = match line {
            Ok(line) => line,
            Err(error) => return assert_fit_to_show(&error),
        };
        exported_game(&line, &user);
        month_list(&line);
        lobby_answer(&line, &user);
        match stream.event(line, &user) {
            Ok(Some(event)) => game_event(event, &mut start),
            Ok(None) => {}
            Err(cause) => {
                assert_fit_to_show(&Error { site: Site::Lichess, cause });
                // The program would go on with a new connection.
                stream = GameStream::default();
            }
        }
    }
}

/// Whatever code a request carries is read the same when each of its bytes is escaped.
fn browser_request(bytes: &[u8]) {
    let code_in = |request: &[u8]| Query::read(request)?.parameter("code");
    // A longer one, escaped, might be over the limit of a request.
    let Some(code) = code_in(bytes).filter(|code| code.len() <= 1000) else { return };
    let escaped = code.bytes().map(|byte| format!("%{byte:02X}")).collect::<Vec<_>>().concat();
    let request = format!("GET /?state=code&code={escaped} HTTP/1.1\r\n\r\n");
    assert_eq!(code_in(request.as_bytes()), Some(code));
}

/// A game that is kept can be read back from the library.
fn exported_game(json: &Value, user: &UserName) {
    let from_lichess = lichess::Game::deserialize(json).map(|game| game.to_own_game(user));
    let from_chesscom = chesscom::Game::deserialize(json).map(|game| game.to_own_game(user));
    let month = chesscom::GameList::deserialize(json).map(chesscom::GameList::newest_first);
    let from_month = month.into_iter().flatten().map(|game| game.to_own_game(user));
    let games = [from_lichess, from_chesscom].into_iter().flatten().chain(from_month);
    for OwnGame { tree, .. } in games.flatten() {
        let (written, _) = reread(&tree).parse();
        assert!(written.main_moves().eq(tree.main_moves()));
    }
}

fn month_list(json: &Value) {
    match chesscom::MonthList::deserialize(json).map(chesscom::MonthList::newest_first) {
        Ok(Ok(months)) => {
            for month in months {
                let span = month.widest_span();
                assert!(span.start <= span.end);
                assert_fit_to_show(&month);
            }
        }
        Ok(Err(error)) => assert_fit_to_show(&error),
        Err(_) => {}
    }
}

fn lobby_answer(json: &Value, user: &UserName) {
    for event in LobbyEvent::read(json, user) {
        match event {
            LobbyEvent::GameStarted(game) => game_summary(&game),
            LobbyEvent::Challenged(offered) => challenge(&offered),
            LobbyEvent::Unplayable(offered, forbidden) => {
                challenge(&offered);
                assert_fit_to_show(&forbidden);
            }
            LobbyEvent::ChallengeDeclined { reason, .. } => assert_fit_to_show(&reason),
            _ => {}
        }
    }
    if let Ok(GamesInProgress { now_playing }) = GamesInProgress::deserialize(json) {
        now_playing.iter().for_each(game_summary);
    }
    if let Ok(NewChallenge { id }) = NewChallenge::deserialize(json) {
        // It becomes a part of an address.
        assert!(id.to_string().bytes().all(|byte| byte.is_ascii_alphanumeric()));
    }
}

fn game_summary(game: &GameSummary) {
    assert_fit_to_show(&format!("{} {} {}", game.opponent, game.variant, game.speed));
}

fn challenge(Challenge { challenger, variant, pace, .. }: &Challenge) {
    assert_fit_to_show(&format!("{challenger} {variant} {pace} {}", pace.speed()));
}

fn game_event(event: GameEvent, start: &mut Option<Position>) {
    match event {
        GameEvent::Full(setup, state) => {
            assert_fit_to_show(&format!("{} {} {}", setup.white, setup.black, setup.pace));
            let tags = setup.tags(&state);
            assert!(tags.get("Result").is_none() || tags.result() == state.result());
            assert_legal(start.insert(setup.start), &state);
        }
        GameEvent::State(state) => assert_legal(start.as_ref().expect("it comes first"), &state),
        GameEvent::Chat(line) => assert_fit_to_show(&format!("{} {}", line.from, line.text)),
        _ => {}
    }
}

fn assert_legal(start: &Position, state: &GameState) {
    let mut position = start.clone();
    for &played in &state.moves {
        assert!(position.is_legal(played));
        position = position.after(played);
    }
}

fn assert_fit_to_show(said: &dyn Display) {
    let text = said.to_string();
    assert!(text.chars().all(is_printable) && !text.contains(TOKEN), "{text:?}");
}
