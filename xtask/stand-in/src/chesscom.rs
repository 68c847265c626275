//! chess.com's paths.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::message::{Request, Response};

#[derive(Debug, Default)]
pub(crate) struct ChessCom {
    /// The games of each user, whose name is in lower case, by when they ended.
    users: BTreeMap<String, Vec<Value>>,
}

impl ChessCom {
    pub(crate) fn add_user(&mut self, name: &str) -> &mut Vec<Value> {
        self.users.entry(name.to_lowercase()).or_default()
    }

    pub(crate) fn add_game(&mut self, game: &Value) {
        for side in ["white", "black"] {
            let games = self.add_user(game[side]["username"].as_str().unwrap_or_default());
            let index = games.partition_point(|other| end_time(other) <= end_time(game));
            games.insert(index, game.clone());
        }
    }

    pub(crate) fn answer(&self, request: &Request) -> Response {
        if request.header("User-Agent").is_none_or(str::is_empty) {
            return Response::html(403);
        }
        match self.body(request) {
            Some(body) => with_etag(Response::json(200, &body), request),
            None => Response::json(404, &json!({ "code": 0, "message": "Not found." })),
        }
    }

    fn body(&self, request: &Request) -> Option<Value> {
        let ["pub", "player", name, "games", ref rest @ ..] = request.segments()[..] else {
            return None;
        };
        let games = self.users.get(name)?;
        match rest {
            ["archives"] => {
                let host = request.header("Host")?;
                let address =
                    |game| format!("http://{host}/pub/player/{name}/games/{}", month(game));
                Some(json!({ "archives": games.iter().map(address).collect::<BTreeSet<_>>() }))
            }
            [year, number] => {
                let wanted = format!("{year}/{number}");
                let games: Vec<_> = games.iter().filter(|game| month(game) == wanted).collect();
                Some(json!({ "games": games }))
            }
            _ => None,
        }
    }
}

fn end_time(game: &Value) -> i64 {
    game["end_time"].as_i64().unwrap_or(0)
}

fn month(game: &Value) -> String {
    Timestamp::from_second(end_time(game)).unwrap_or_default().strftime("%Y/%m").to_string()
}

fn with_etag(mut response: Response, request: &Request) -> Response {
    let mut hasher = DefaultHasher::new();
    response.pieces.hash(&mut hasher);
    let etag = format!("W/\"{:032x}\"", hasher.finish());
    if request.header("If-None-Match") == Some(&etag) {
        response.status = 304;
    }
    response.headers.push(("ETag", etag));
    response.headers.push(("Cache-Control", "public, max-age=5".to_owned()));
    response
}
