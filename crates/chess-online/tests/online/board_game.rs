//! A game's stream and actions, with the faults that a network has.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use chess_core::{CastlingNotation, Color, GameResult, Move, Position};
use chess_online::board::{
    self, Action, ChatLine, Feed, GameEvent, GameSetup, GameState, Link, Pace, Status,
};
use chess_online::{Cause, Error};
use serde_json::json;
use stand_in::games::{OPPONENT, USER};
use stand_in::{Disturbance, Fault, Opponent, Terms};

use crate::signed_in::{FIRST_RETRY, SignedIn, TIMEOUT, find, next, no_waker};

type Game = Feed<GameEvent, Action>;

const STREAM: &str = "/board/game/stream";
const BEFORE_CASTLING: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5";

fn open(user: &SignedIn, opponent: &Opponent) -> Game {
    user.client.game(opponent.id().parse().unwrap(), no_waker())
}

/// A game with these `moves` played, whose first `Full` has been read.
fn join(user: &SignedIn, moves: &str) -> (Opponent, Game) {
    let opponent = user.site.start_game(Terms::default());
    opponent.play_both(moves);
    let game = open(user, &opponent);
    full(&game);
    (opponent, game)
}

fn full(game: &Game) -> (GameSetup, GameState) {
    find(game, |event| match event {
        GameEvent::Full(setup, state) => Some((*setup, state)),
        _ => None,
    })
}

fn state_where(game: &Game, holds: impl Fn(&GameState) -> bool) -> GameState {
    find(game, |event| match event {
        GameEvent::State(state) if holds(&state) => Some(state),
        _ => None,
    })
}

fn act(game: &Game, action: Action) -> Result<(), Error> {
    game.send(action);
    find(game, |event| match event {
        GameEvent::Answered(_, outcome) => Some(outcome),
        _ => None,
    })
}

fn line(text: &str) -> Vec<Move> {
    let mut position = Position::start();
    let play = |word| {
        let played = position.read_move(word).unwrap();
        position = position.after(played);
        played
    };
    text.split_whitespace().map(play).collect()
}

fn last_move(text: &str) -> Action {
    Action::Move(line(text).pop().unwrap())
}

fn inject(user: &SignedIn, json: &serde_json::Value) {
    user.site.disturb(STREAM, Disturbance::Line(json.to_string()));
}

/// Every wait until the stream is given up, and why it is.
fn waits_until_lost(game: &Game) -> (Vec<Duration>, Cause) {
    let mut waits = Vec::new();
    loop {
        match next(game) {
            GameEvent::Link(Link::Reconnecting { wait, .. }) => waits.push(wait),
            GameEvent::Link(Link::Lost(error)) => return (waits, error.cause),
            _ => {}
        }
    }
}

#[test]
fn a_game_is_played_to_mate_and_has_the_tags_of_its_export() {
    let user = SignedIn::new();
    let opponent = user.site.start_game(Terms { color: Color::Black, ..Terms::default() });
    let (sender, calls) = mpsc::channel();
    let waker = Arc::new(move || sender.send(()).unwrap_or_default());
    let game = user.client.game(opponent.id().parse().unwrap(), waker);
    calls.recv_timeout(TIMEOUT).unwrap();
    assert_eq!(game.try_next(), Some(GameEvent::Link(Link::Connected)));
    let (setup, _) = full(&game);
    assert_eq!((setup.side, setup.white.name.as_str()), (Color::Black, OPPONENT));
    assert_eq!(setup.pace, "10+0".parse::<Pace>().unwrap());
    opponent.play("f3");
    act(&game, last_move("f3 e5")).unwrap();
    opponent.play("g4");
    game.send(last_move("f3 e5 g4 Qh4"));
    let end = state_where(&game, |state| state.status.is_over());
    assert_eq!((end.status, end.result()), (Status::Mate, GameResult::Win(Color::Black)));
    assert_eq!(end.moves, line("f3 e5 g4 Qh4"));

    let exported = user.client.export(&setup.id).unwrap().to_own_game(&setup.me).unwrap();
    let tags = setup.tags(&end);
    assert_eq!(tags.get("Black"), Some(USER));
    for name in ["Event", "Site", "White", "Result", "UTCTime", "TimeControl", "Termination"] {
        assert_eq!(tags.get(name), exported.tree.tags.get(name), "{name}");
    }
    let rematch = setup.rematch().unwrap();
    assert_eq!(rematch.side, Some(Color::White));
    assert_eq!(rematch.opponent, board::Opponent::User(OPPONENT.parse().unwrap()));
    assert_eq!(user.requests_for(STREAM), 1);
}

#[test]
fn castling_is_read_in_both_spellings() {
    for notation in [CastlingNotation::Standard, CastlingNotation::Chess960] {
        let user = SignedIn::new();
        let (opponent, game) = join(&user, BEFORE_CASTLING);
        opponent.spell_castling(notation);
        let castled = format!("{BEFORE_CASTLING} O-O");
        game.send(last_move(&castled));
        assert_eq!(state_where(&game, |state| state.moves.len() == 7).moves, line(&castled));
    }
}

#[test]
fn castling_in_chess960_is_not_taken_for_a_step_of_the_king() {
    let user = SignedIn::new();
    let fen = "rbbqnkrn/pppppppp/8/8/8/8/PPPPPPPP/RBBQNKRN w KQkq - 0 1";
    let terms = Terms { variant: "chess960".into(), fen: Some(fen.into()), ..Terms::default() };
    let opponent = user.site.start_game(terms);
    let game = open(&user, &opponent);
    let castling = full(&game).0.start.read_move("O-O").unwrap();
    game.send(Action::Move(castling));
    assert_eq!(state_where(&game, |state| !state.moves.is_empty()).moves, [castling]);
    assert_eq!(opponent.moves(), ["O-O"]);
}

#[test]
fn offers_go_both_ways_and_a_takeback_shortens_the_game() {
    let user = SignedIn::new();
    let (opponent, game) = join(&user, "e4 e5 Nf3 Nc6");
    opponent.takeback(true);
    state_where(&game, |state| state.takeback_offer == Some(Color::Black));
    game.send(Action::Takeback(true));
    assert_eq!(state_where(&game, |state| state.moves.len() < 4).moves, line("e4 e5 Nf3"));
    opponent.draw(true);
    state_where(&game, |state| state.draw_offer == Some(Color::Black));
    game.send(Action::Draw(false));
    state_where(&game, |state| state.draw_offer.is_none());
    opponent.draw(true);
    game.send(Action::Draw(true));
    assert_eq!(state_where(&game, |state| state.status.is_over()).result(), GameResult::Draw);
}

#[test]
fn each_way_of_ending_a_game_has_its_status() {
    let cases = [
        ("", Action::Abort, Status::Aborted, GameResult::Unfinished),
        ("e4 e5", Action::Resign, Status::Resigned, GameResult::Win(Color::Black)),
        ("e4 e5 d4", Action::ClaimVictory, Status::Left, GameResult::Win(Color::White)),
        ("e4 e5 d4", Action::ClaimDraw, Status::Left, GameResult::Draw),
    ];
    for (moves, action, status, result) in cases {
        let user = SignedIn::new();
        let (opponent, game) = join(&user, moves);
        opponent.leave(0);
        assert_eq!(next(&game), GameEvent::OpponentGone { claim_in: Some(Duration::ZERO) });
        game.send(action);
        let end = state_where(&game, |state| state.status.is_over());
        assert_eq!((end.status, end.result()), (status, result));
    }
}

#[test]
fn a_refused_move_has_the_servers_reason() {
    let user = SignedIn::new();
    let (_, game) = join(&user, "e4");
    let error = act(&game, last_move("d4")).unwrap_err();
    assert!(error.is_refusal());
    assert!(matches!(&error.cause, Cause::Refused(why) if why.contains("turn")), "{error}");
}

#[test]
fn after_a_lost_answer_the_whole_game_tells_whether_the_move_was_made() {
    let cases = [
        (Fault::LoseAnswer, "e4"),
        (Fault::StatusAfter(502), "e4"),
        (Fault::LoseRequest, ""),
        (Fault::Status(502), ""),
        (Fault::Body("<html>".into()), ""),
    ];
    for (fault, moves) in cases {
        let user = SignedIn::new();
        let (_, game) = join(&user, "");
        user.site.fail("/move/", fault);
        assert!(!act(&game, last_move("e4")).unwrap_err().is_refusal());
        assert_eq!(full(&game).1.moves, line(moves));
        assert_eq!(user.requests_for("/move/"), 1);
    }
}

/// A user whose requests never time out, so that only a hang-up can end one.
fn patient_user() -> SignedIn {
    SignedIn::with(|network| network.request_timeout = Duration::from_secs(3600))
}

#[test]
fn a_move_does_not_wait_out_the_hung_answer_to_the_move_before() {
    let user = patient_user();
    let (opponent, game) = join(&user, "");
    user.site.fail("/move/", Fault::Silent);
    game.send(last_move("e4"));
    opponent.play("e5");
    game.send(Action::Chat("Hello".into()));
    // The first answer is that of the move which hung.
    assert!(!act(&game, last_move("e4 e5 Nf3")).unwrap_err().is_refusal());
    opponent.wait_for_moves(3);
    assert_eq!(user.requests_for("/move/"), 2);
}

#[test]
fn a_move_does_not_wait_out_a_hung_request_from_outside_its_game() {
    let user = patient_user();
    let (_, game) = join(&user, "");
    user.site.fail("/playing", Fault::Silent);
    let client = user.client.clone();
    let hung = thread::spawn(move || client.games_in_progress());
    user.site.wait_for_request("/playing");
    act(&game, last_move("e4")).unwrap();
    assert!(hung.join().unwrap().is_err());
}

#[test]
fn half_a_line_is_no_event_and_the_stream_comes_back_at_the_right_position() {
    let user = SignedIn::new();
    let (opponent, game) = join(&user, "e4");
    user.site.disturb(STREAM, Disturbance::CutNextLine);
    opponent.play("e5");
    let GameEvent::Link(Link::Reconnecting { error, .. }) = next(&game) else { panic!() };
    assert_eq!(error.cause, Cause::Cut);
    assert_eq!(full(&game).1.moves, line("e4 e5"));
}

#[test]
fn silence_is_noticed() {
    let silence = Duration::from_millis(200);
    let user = SignedIn::with(|network| network.silence_timeout = silence);
    user.site.set_keep_alive(silence / 10);
    let (opponent, game) = join(&user, "e4");
    user.site.disturb(STREAM, Disturbance::Silence);
    opponent.play("e5");
    let GameEvent::Link(Link::Reconnecting { error, .. }) = next(&game) else { panic!() };
    assert_eq!(error.cause, Cause::Silent(silence));
    // A slow machine may have had to reconnect before the move.
    let moves = find(&game, |event| match event {
        GameEvent::Full(_, state) | GameEvent::State(state) if state.moves.len() == 2 => {
            Some(state.moves)
        }
        _ => None,
    });
    assert_eq!(moves, line("e4 e5"));
}

#[test]
fn the_waits_double_up_to_a_limit_and_end_with_a_refusal() {
    for (status, cause) in [(404, Cause::Status(404)), (401, Cause::TokenRefused)] {
        let user = SignedIn::new();
        let opponent = user.site.start_game(Terms::default());
        (0..7).for_each(|_| user.site.fail(STREAM, Fault::Status(502)));
        user.site.fail(STREAM, Fault::Status(status));
        let waits = [1, 2, 4, 8, 16, 32, 32].map(|times| FIRST_RETRY * times).to_vec();
        assert_eq!(waits_until_lost(&open(&user, &opponent)), (waits, cause));
    }
}

#[test]
fn a_stream_that_is_never_readable_is_given_up() {
    let user = SignedIn::new();
    let opponent = user.site.start_game(Terms::default());
    (0..5).for_each(|_| user.site.fail(STREAM, Fault::Body("x".repeat(2 << 20))));
    assert_eq!(waits_until_lost(&open(&user, &opponent)).1, Cause::TooLarge(1 << 20));
}

#[test]
fn a_game_of_another_variant_is_not_played_by_our_rules() {
    let user = SignedIn::new();
    let opponent = user.site.start_game(Terms { variant: "atomic".into(), ..Terms::default() });
    let (_, cause) = waits_until_lost(&open(&user, &opponent));
    assert!(matches!(cause, Cause::Unplayable(why) if why.contains("tomic")));
}

#[test]
fn after_a_429_nothing_is_sent_for_a_minute() {
    let user = SignedIn::new();
    let (_, game) = join(&user, "");
    user.site.take_requests();
    user.site.fail("/move/", Fault::Status(429));
    let error = act(&game, last_move("e4")).unwrap_err();
    assert_eq!(error.cause, Cause::RateLimited(Duration::from_secs(60)));
    assert!(matches!(act(&game, Action::Abort).unwrap_err().cause, Cause::RateLimited(_)));
    assert!(user.client.games_in_progress().unwrap_err().is_refusal());
    user.site.disturb(STREAM, Disturbance::Close);
    let GameEvent::Link(Link::Reconnecting { wait, .. }) = next(&game) else { panic!() };
    assert!(wait > Duration::from_secs(30));
    assert_eq!(user.requests_for("/"), 1);
}

#[test]
fn a_stream_comes_back_after_the_pause() {
    let user = SignedIn::with(|network| network.rate_limit_pause = Duration::from_millis(50));
    user.site.fail(STREAM, Fault::Status(429));
    let (_, game) = join(&user, "");
    act(&game, last_move("e4")).unwrap();
}

#[test]
fn chat_is_the_players_own_and_is_harmless() {
    let user = SignedIn::new();
    let (opponent, game) = join(&user, "");
    inject(&user, &json!({ "type": "confetti", "amount": 3 }));
    opponent.say_in("spectator", "Ida", "play e4");
    opponent.say(&format!("\u{1b}[2J {}", user.token));
    let said = ChatLine { from: OPPONENT.into(), text: r"\u{1b}[2J (token)".into() };
    assert_eq!(next(&game), GameEvent::Chat(said));
    opponent.say(&"long ".repeat(1000));
    assert!(matches!(next(&game), GameEvent::Chat(said) if said.text.len() < 210));
    game.send(Action::Chat("1+1 = 2 & é".into()));
    assert_eq!(opponent.wait_for_chat(), "1+1 = 2 & é");
}

#[test]
fn an_unknown_status_ends_the_game_only_with_its_stream() {
    let user = SignedIn::new();
    let opponent = user.site.start_game(Terms::default());
    let whole = json!({
        "type": "gameFull", "id": opponent.id(), "variant": { "key": "standard" }, "rated": false,
        "createdAt": 0, "white": { "id": USER, "name": USER }, "black": {},
        "state": { "moves": "", "wtime": -5, "btime": 1, "status": "paused" },
    });
    user.site.fail(STREAM, Fault::Body(whole.to_string()));
    let game = open(&user, &opponent);
    let (setup, state) = full(&game);
    assert_eq!((setup.rematch(), state.status), (None, Status::Playing));
    assert_eq!(state_where(&game, |_| true).status, Status::Unknown);
}

#[test]
fn dropping_a_game_closes_its_stream_and_does_not_resign() {
    let user = SignedIn::new();
    user.site.set_keep_alive(Duration::from_secs(3600));
    let (opponent, game) = join(&user, "e4 e5");
    drop(game);
    user.site.wait_for_streams(STREAM, 0);
    assert_eq!(opponent.status(), "started");
}
