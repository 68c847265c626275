//! lichess's paths: here those that anyone may read, and in `board` those for playing.

pub(crate) mod board;
pub(crate) mod oauth;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::Value;

use self::board::Board;
use self::oauth::OAuth;
use crate::message::{NDJSON, Request, Response};

/// The least `since` or `until` that the specification allows.
const EARLIEST: i64 = 1_356_998_400_070;
const SIDES: [&str; 2] = ["white", "black"];

#[derive(Debug, Default)]
pub(crate) struct Lichess {
    /// Their ids, which are in lower case.
    users: BTreeSet<String>,
    /// By their ids.
    games: BTreeMap<String, Value>,
    /// The PGN of the chapters of each public study, by its id.
    pub(crate) studies: BTreeMap<String, Vec<String>>,
    pub(crate) oauth: OAuth,
    pub(crate) board: Board,
}

impl Lichess {
    pub(crate) fn add_user(&mut self, name: &str) {
        self.users.insert(name.to_lowercase());
    }

    pub(crate) fn add_game(&mut self, game: Value) {
        for id in SIDES.iter().filter_map(|side| player_id(&game, side)) {
            self.add_user(id);
        }
        self.games.insert(game["id"].to_string(), game);
    }

    pub(crate) fn answer(&mut self, request: &Request) -> Response {
        if request.header("User-Agent").is_none_or(str::is_empty) {
            return Response::html(404);
        }
        if self.oauth.has_unknown_token(request) {
            return Response::error(401, "No such token");
        }
        let answer = match (request.method.as_str(), &request.segments()[..]) {
            ("GET", ["api", "games", "user", name]) => self.export(&name.to_lowercase(), request),
            ("GET", ["api", "study", file]) => {
                Ok(self.study(file).unwrap_or_else(Response::not_found))
            }
            ("GET", ["game", "export", id]) => Ok(self.export_one(id, request)),
            ("GET", ["oauth"]) => self.oauth.authorize(request),
            ("POST", ["api", "token"]) => Ok(self.oauth.exchange(request)),
            ("DELETE", ["api", "token"]) => Ok(self.oauth.revoke(request)),
            (_, ["api", "account" | "stream" | "board" | "challenge", ..]) => {
                match self.oauth.refusal(request, board::scopes(request)) {
                    Some(refusal) => Ok(refusal),
                    None => self.board.answer(request),
                }
            }
            _ => Ok(Response::not_found()),
        };
        answer.unwrap_or_else(|error| Response::error(400, &error))
    }

    /// Those that it was given, and those that were played on it.
    fn all_games(&self) -> impl Iterator<Item = Value> {
        self.games.values().cloned().chain(self.board.exports())
    }

    /// `gamePgn`, which gives the clocks and the rest unless it is asked not to.
    fn export_one(&self, id: &str, request: &Request) -> Response {
        let Some(game) = self.all_games().find(|game| game["id"] == id) else {
            return Response::not_found();
        };
        let game = trimmed(&game, request, true);
        match request.header("Accept") {
            Some("application/json") => Response::json(200, &game),
            _ => Response::new(200, "application/x-chess-pgn", vec![pgn(&game)]),
        }
    }

    /// `studyAllChaptersPgn`.
    fn study(&self, file: &str) -> Option<Response> {
        let chapters = self.studies.get(file.strip_suffix(".pgn")?)?;
        Some(Response::new(200, "application/x-chess-pgn", chapters.clone()))
    }

    /// `apiGamesUser`. An error says which parameter is not valid.
    fn export(&self, user: &str, request: &Request) -> Result<Response, String> {
        if !self.users.contains(user) && !self.board.has_played(user) {
            return Ok(Response::not_found());
        }
        let since = number(request, "since", EARLIEST)?.unwrap_or(0);
        let until = number(request, "until", EARLIEST)?.unwrap_or(i64::MAX);
        let max = number(request, "max", 1)?.unwrap_or(i64::MAX);
        let began = |game: &Value| game["createdAt"].as_i64().unwrap_or(0);
        let mut games: Vec<_> = self.all_games().collect();
        games.retain(|game| (since..until).contains(&began(game)) && passes(game, user, request));
        games.sort_by_key(began);
        if request.parameter("sort") != Some("dateAsc") {
            games.reverse();
        }
        let games = games.into_iter().take(max as usize).map(|game| trimmed(&game, request, false));
        Ok(if request.header("Accept") == Some(NDJSON) {
            Response::new(200, NDJSON, games.map(|game| format!("{game}\n")).collect())
        } else {
            Response::new(200, "application/x-chess-pgn", games.map(|game| pgn(&game)).collect())
        })
    }
}

fn player_id<'a>(game: &'a Value, side: &str) -> Option<&'a str> {
    game["players"][side]["user"]["id"].as_str()
}

fn number(request: &Request, name: &str, minimum: i64) -> Result<Option<i64>, String> {
    let Some(text) = request.parameter(name) else { return Ok(None) };
    match text.parse() {
        Ok(number) if number >= minimum => Ok(Some(number)),
        _ => Err(format!("{name} must be a whole number from {minimum}")),
    }
}

/// Whether `game` is one of `user`'s that the filters of `request` let through.
fn passes(game: &Value, user: &str, request: &Request) -> bool {
    let side_of = |name: &str| {
        SIDES.into_iter().find(|side| player_id(game, side) == Some(&name.to_lowercase()))
    };
    let Some(side) = side_of(user) else { return false };
    let is_in_state = match game["status"].as_str() {
        Some("created" | "started") => request.flag("ongoing").unwrap_or(false),
        _ => request.flag("finished").unwrap_or(true),
    };
    let has_perf =
        |perfs: &str| perfs.replace("%2C", ",").split(',').any(|perf| game["perf"] == perf);
    is_in_state
        && request.parameter("color").is_none_or(|color| color == side)
        && request.parameter("vs").is_none_or(|opponent| side_of(opponent).is_some())
        && request.parameter("perfType").is_none_or(has_perf)
        && request.flag("rated").is_none_or(|rated| game["rated"] == rated)
        && request.flag("analysed").is_none_or(|wanted| game["analysis"].is_array() == wanted)
}

/// `game` without the fields that `request` does not ask for.
fn trimmed(game: &Value, request: &Request, all_by_default: bool) -> Value {
    const OPTIONAL: [(&str, &str, bool); 5] = [
        ("moves", "moves", true),
        ("clocks", "clocks", false),
        ("evals", "analysis", false),
        ("opening", "opening", false),
        ("division", "division", false),
    ];
    let mut fields = game.as_object().cloned().unwrap_or_default();
    for (parameter, field, default) in OPTIONAL {
        if !request.flag(parameter).unwrap_or(default || all_by_default) {
            fields.remove(field);
        }
    }
    fields.into()
}

/// The players, moves and result alone: enough to show a client that it has not asked for JSON.
fn pgn(game: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or("?").to_owned();
    let result = match (game["winner"].as_str(), game["status"].as_str()) {
        (Some("white"), _) => "1-0",
        (Some(_), _) => "0-1",
        (None, Some("created" | "started" | "aborted")) => "*",
        (None, _) => "1/2-1/2",
    };
    let [white, black] = SIDES.map(|side| text(&game["players"][side]["user"]["name"]));
    let mut pgn = format!(
        "[Site \"https://lichess.org/{}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
         [Result \"{result}\"]\n\n",
        text(&game["id"])
    );
    for (ply, san) in game["moves"].as_str().unwrap_or_default().split_whitespace().enumerate() {
        if ply % 2 == 0 {
            write!(pgn, "{}. ", ply / 2 + 1).ok();
        }
        write!(pgn, "{san} ").ok();
    }
    pgn + result + "\n\n\n"
}
