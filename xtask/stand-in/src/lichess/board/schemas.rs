//! Games and challenges in the shapes of lichess's schemas.

use std::time::Instant;

use chess_core::{Color, Position};
use serde_json::{Value, json};

use super::round::Round;
use super::terms::{Pace, Terms};
use crate::games::USER;

const USER_RATING: i32 = 1480;
const OPPONENT_RATING: i32 = 1510;
/// What the winner of a rated game gains.
const RATING_STAKE: i32 = 6;

/// `UserExtended`.
pub(super) fn account() -> Value {
    let perf = json!({ "games": 40, "rating": USER_RATING, "rd": 60, "prog": 0 });
    json!({
        "id": USER.to_lowercase(),
        "username": USER,
        "url": format!("https://lichess.org/@/{USER}"),
        "perfs": { "blitz": perf, "rapid": perf },
    })
}

/// `ChallengeJson`, as the event stream has it: with no `direction`.
pub(super) fn challenge(id: &str, terms: &Terms, is_incoming: bool, status: &str) -> Value {
    let color = if is_incoming { !terms.color } else { terms.color };
    let time_control = match terms.pace {
        Pace::Clock { seconds, increment } => {
            let show = format!("{}+{increment}", f64::from(seconds) / 60.0);
            json!({ "type": "clock", "limit": seconds, "increment": increment, "show": show })
        }
        Pace::Days(days) => json!({ "type": "correspondence", "daysPerTurn": days }),
        Pace::Unlimited => json!({ "type": "unlimited" }),
    };
    let mut challenge = json!({
        "id": id,
        "url": format!("https://lichess.org/{id}"),
        "status": status,
        "challenger": player(terms, color),
        "destUser": player(terms, !color),
        "variant": variant(terms),
        "rated": terms.rated,
        "speed": terms.pace.speed(),
        "timeControl": time_control,
        "color": side(color),
        "finalColor": side(color),
        "perf": { "icon": "", "name": perf_name(terms) },
    });
    set(&mut challenge, "initialFen", terms.fen.clone());
    challenge
}

/// `GameStateEvent`.
pub(super) fn state(round: &Round) -> Value {
    let moves: Vec<_> =
        round.game.moves().iter().map(|played| played.coordinates(round.castling)).collect();
    let increment = match round.terms.pace {
        Pace::Clock { increment, .. } => increment * 1000,
        Pace::Days(_) | Pace::Unlimited => 0,
    };
    let mut state = json!({
        "type": "gameState",
        "moves": moves.join(" "),
        "wtime": round.time_left(Color::White).as_millis() as u64,
        "btime": round.time_left(Color::Black).as_millis() as u64,
        "winc": increment,
        "binc": increment,
        "status": round.status,
    });
    set(&mut state, "winner", round.winner.map(side));
    for (offer, offerer) in [("draw", round.draw_offer), ("takeback", round.takeback_offer)] {
        if let Some(color) = offerer {
            state[format!("{}{offer}", &side(color)[..1])] = true.into();
        }
    }
    if !round.is_under_way() && !round.is_over() && round.source == "lobby" {
        state["expiration"] = json!({ "idleMillis": 0, "millisToMove": 30_000 });
    }
    state
}

/// `GameFullEvent`.
pub(super) fn full(round: &Round) -> Value {
    let terms = &round.terms;
    let mut full = json!({
        "type": "gameFull",
        "id": round.id,
        "variant": variant(terms),
        "speed": terms.pace.speed(),
        "perf": { "name": perf_name(terms) },
        "rated": terms.rated,
        "createdAt": round.created_at.as_millisecond(),
        "initialFen": initial_fen(round).unwrap_or_else(|| "startpos".to_owned()),
        "state": state(round),
    });
    for color in [Color::White, Color::Black] {
        full[side(color)] = computer(terms, color).unwrap_or_else(|| {
            let mut player = player(terms, color);
            player["title"] = Value::Null;
            player
        });
    }
    match terms.pace {
        Pace::Clock { seconds, increment } => {
            full["clock"] = json!({ "initial": seconds * 1000, "increment": increment * 1000 });
        }
        Pace::Days(days) => full["daysPerTurn"] = days.into(),
        Pace::Unlimited => {}
    }
    full
}

/// `OpponentGoneEvent`.
pub(super) fn opponent_gone(round: &Round) -> Value {
    let mut gone = json!({ "type": "opponentGone", "gone": round.claimable_at.is_some() });
    let wait = round.claimable_at.map(|time| time.saturating_duration_since(Instant::now()));
    set(&mut gone, "claimWinInSeconds", wait.map(|wait| wait.as_secs_f64().ceil() as u64));
    gone
}

/// `GameStartEvent`, or `GameFinishEvent` for a game that is over.
pub(super) fn event(round: &Round) -> Value {
    let mut game = summary(round);
    game["id"] = round.id.as_str().into();
    game["status"] = status(round);
    game["compat"] = json!({ "bot": false, "board": round.terms.suits_clients() });
    json!({ "type": if round.is_over() { "gameFinish" } else { "gameStart" }, "game": game })
}

/// A game of `apiAccountPlaying`.
pub(super) fn summary(round: &Round) -> Value {
    let terms = &round.terms;
    let name = &terms.opponent;
    let opponent = match terms.ai_level {
        Some(level) => json!({ "id": null, "username": name, "ai": level }),
        None => json!({ "id": name.to_lowercase(), "username": name, "rating": OPPONENT_RATING }),
    };
    let last_move = round.game.moves().last().map(|played| played.coordinates(round.castling));
    let has_moved = round.game.earlier_positions().iter().any(|at| at.turn() == terms.color);
    let mut game = json!({
        "gameId": round.id,
        "fullId": format!("{}full", round.id),
        "fen": round.game.position().to_string(),
        "color": side(terms.color),
        "lastMove": last_move.unwrap_or_default(),
        "source": round.source,
        "variant": variant(terms),
        "speed": terms.pace.speed(),
        "perf": perf(terms),
        "rated": terms.rated,
        "rating": USER_RATING,
        "hasMoved": has_moved,
        "opponent": opponent,
        "isMyTurn": !round.is_over() && round.turn() == terms.color,
    });
    if terms.pace != Pace::Unlimited {
        game["secondsLeft"] = round.time_left(terms.color).as_secs().into();
    }
    set(&mut game, "winner", round.winner.map(side));
    set(&mut game, "ratingDiff", rating_change(round, terms.color));
    game
}

/// The answer to `challengeAi`.
pub(super) fn against_computer(round: &Round) -> Value {
    json!({
        "id": round.id,
        "fullId": format!("{}full", round.id),
        "variant": variant(&round.terms),
        "speed": round.terms.pace.speed(),
        "perf": perf(&round.terms),
        "rated": false,
        "source": round.source,
        "createdAt": round.created_at.as_millisecond(),
        "fen": round.start().to_string(),
        "turns": 0,
        "status": status(round),
        "player": side(round.turn()),
    })
}

/// `GameJson`.
pub(super) fn export(round: &Round) -> Value {
    let terms = &round.terms;
    let mut game = json!({
        "id": round.id,
        "rated": terms.rated,
        "variant": terms.variant,
        "speed": terms.pace.speed(),
        "perf": perf(terms),
        "createdAt": round.created_at.as_millisecond(),
        "lastMoveAt": round.moved_at.as_millisecond(),
        "status": round.status,
        "source": round.source,
        "players": {},
        "moves": round.moves_in_san().join(" "),
    });
    for color in [Color::White, Color::Black] {
        game["players"][side(color)] = computer(terms, color).unwrap_or_else(|| {
            let known = player(terms, color);
            let user = json!({ "id": known["id"], "name": known["name"] });
            let mut player = json!({ "user": user, "rating": known["rating"] });
            set(&mut player, "ratingDiff", rating_change(round, color));
            player
        });
    }
    set(&mut game, "winner", round.winner.map(side));
    set(&mut game, "initialFen", initial_fen(round));
    match terms.pace {
        Pace::Clock { seconds, increment } => {
            let total = terms.pace.estimate();
            game["clock"] =
                json!({ "initial": seconds, "increment": increment, "totalTime": total });
            let times = round.clock_history.iter();
            game["clocks"] = times.map(|time| time.as_millis() as u64 / 10).collect();
        }
        Pace::Days(days) => game["daysPerTurn"] = days.into(),
        Pace::Unlimited => {}
    }
    game
}

/// lichess leaves out a field that has no value.
fn set(object: &mut Value, name: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        object[name] = value.into();
    }
}

fn side(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}

fn player(terms: &Terms, color: Color) -> Value {
    let is_user = color == terms.color;
    let name = if is_user { USER } else { &terms.opponent };
    let rating = if is_user { USER_RATING } else { OPPONENT_RATING };
    json!({ "id": name.to_lowercase(), "name": name, "rating": rating })
}

/// The schemas ask a name of every player, but in recorded games the computer has only its level.
fn computer(terms: &Terms, color: Color) -> Option<Value> {
    let level = terms.ai_level?;
    (color != terms.color).then(|| json!({ "aiLevel": level }))
}

fn rating_change(round: &Round, color: Color) -> Option<i32> {
    if !round.terms.rated || matches!(round.status, "started" | "aborted") {
        return None;
    }
    Some(match round.winner {
        Some(winner) if winner == color => RATING_STAKE,
        Some(_) => -RATING_STAKE,
        None => 0,
    })
}

fn variant(terms: &Terms) -> Value {
    json!({ "key": terms.variant, "name": terms.variant_name() })
}

/// A rating is kept for each speed of standard chess, and for each variant.
fn perf(terms: &Terms) -> &str {
    match terms.variant.as_str() {
        "standard" | "fromPosition" => terms.pace.speed(),
        variant => variant,
    }
}

fn perf_name(terms: &Terms) -> String {
    let (initial, rest) = perf(terms).split_at(1);
    initial.to_uppercase() + rest
}

fn initial_fen(round: &Round) -> Option<String> {
    let fen = round.start().to_string();
    (round.terms.is_chess960() || fen != Position::start().to_string()).then_some(fen)
}

/// `GameStatus`.
fn status(round: &Round) -> Value {
    let id = match round.status {
        "started" => 20,
        "aborted" => 25,
        "mate" => 30,
        "resign" => 31,
        "stalemate" => 32,
        "timeout" => 33,
        "draw" => 34,
        "outoftime" => 35,
        _ => 38,
    };
    json!({ "id": id, "name": round.status })
}
