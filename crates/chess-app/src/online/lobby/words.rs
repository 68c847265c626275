//! What the lobby says.

use chess_online::board::{Challenge, GameSummary, NewGame, Opponent, Variant};

use super::event::{Event, Miss};
use super::session::{Awaited, Lobby};
use crate::board::reply::Reply;
use crate::profile::Profile;
use crate::words::counted;

pub(super) const NOTHING_WAITING: &str = "You have no game in progress, and no challenge.";

/// What to say about `event` in the lobby.
pub(super) fn describe(event: &Event) -> Option<Reply> {
    Some(match event {
        Event::Disconnected(error, wait) => {
            let wait = counted(wait.as_secs().max(1), "second");
            Reply::Notice(format!("{error}. Reconnecting in {wait}."))
        }
        Event::Reconnected => Reply::Narration("Connected again.".to_owned()),
        Event::Lost(error) | Event::Failed(error) | Event::Missed(Miss::Failed(error)) => {
            Reply::Notice(format!("{error}."))
        }
        Event::Challenged(challenge) => Reply::Narration(challenged(challenge)),
        Event::Unplayable(challenge, reason) => Reply::Answer(format!(
            "A challenge from {} was declined for you: {reason}.",
            challenge.challenger
        )),
        Event::Declined(challenge) => {
            Reply::Answer(format!("You declined the challenge from {}.", challenge.challenger))
        }
        Event::Withdrawn(challenge) => {
            Reply::Answer(format!("The challenge from {} is withdrawn.", challenge.challenger))
        }
        Event::DeclineReason(reason) if reason.is_empty() => return None,
        Event::DeclineReason(reason) => {
            Reply::Answer(format!("The reason given for declining your challenge: {reason}"))
        }
        Event::Started(game) => {
            Reply::Answer(format!("A game against {} has started.", game.opponent))
        }
        Event::AlsoRunning(game) => Reply::Warning(format!(
            "Your clock also runs in a game against {}. `menu` leads to it.",
            game.opponent
        )),
        Event::Cancelled(game) => Reply::Answer(format!("Your {} is cancelled.", offer(game))),
        Event::Missed(Miss::Posted(game)) => Reply::Answer(format!(
            "Your {} stays on lichess. Once it is taken, the game is in the lobby.",
            offer(game)
        )),
        Event::Missed(Miss::Declined(game)) => {
            Reply::Notice(format!("Your {} was declined.", offer(game)))
        }
        Event::Missed(Miss::Expired(game)) => {
            Reply::Notice(format!("Your {} has ended with no game.", offer(game)))
        }
        Event::Ready(_) => return None,
    })
}

/// What to say about `event` on a board. The game reports its own connection.
pub(crate) fn during_game(event: &Event) -> Option<Reply> {
    match event {
        Event::Challenged(challenge) if challenge.rematch_of.is_some() => {
            let challenger = &challenge.challenger;
            Some(Reply::Answer(format!("{challenger} offers a rematch: `rematch` accepts it.")))
        }
        Event::Challenged(challenge) => {
            Some(Reply::Answer(format!("{} Answer in the lobby.", challenged(challenge))))
        }
        Event::Unplayable(..) | Event::Started(_) | Event::AlsoRunning(_) => describe(event),
        _ => None,
    }
}

fn challenged(challenge: &Challenge) -> String {
    format!("{} challenges you: {}.", challenge.challenger, challenge_terms(challenge))
}

/// `seek` or `challenge to Tomas`.
fn offer(game: &NewGame) -> String {
    match &game.opponent {
        Opponent::Anyone => "seek".to_owned(),
        Opponent::User(user) => format!("challenge to {user}"),
        Opponent::Ai(_) => "challenge to lichess's AI".to_owned(),
    }
}

/// `Waiting for an opponent: 10+5, casual.`
pub(super) fn waiting(awaited: &Awaited) -> String {
    let game = match awaited {
        Awaited::Unsent(game) | Awaited::Offered(game, _) => game,
        Awaited::Accepted { challenge, .. } => {
            return format!("Accepting the challenge from {}.", challenge.challenger);
        }
    };
    let opponent = match &game.opponent {
        Opponent::Anyone => "an opponent".to_owned(),
        Opponent::User(user) => user.to_string(),
        Opponent::Ai(level) => format!("lichess's AI, level {level}"),
    };
    let variant = if game.chess960 { Variant::Chess960 } else { Variant::Standard };
    let terms = terms(game.pace.to_string(), game.rated, &variant, game.side);
    format!("Waiting for {opponent}: {terms}.")
}

pub(super) fn challenge_terms(challenge: &Challenge) -> String {
    terms(challenge.pace.to_string(), challenge.rated, &challenge.variant, challenge.side)
}

pub(super) fn game_terms(game: &GameSummary) -> String {
    terms(game.speed.clone(), game.rated, &game.variant, Some(game.side))
}

/// `10+5, rated, Chess960, as White`.
fn terms(pace: String, rated: bool, variant: &Variant, side: Option<chess_core::Color>) -> String {
    let mut terms = vec![pace, if rated { "rated" } else { "casual" }.to_owned()];
    if *variant != Variant::Standard {
        terms.push(variant.to_string());
    }
    terms.extend(side.map(|side| format!("as {side}")));
    terms.join(", ")
}

pub(super) fn turn(game: &GameSummary) -> &'static str {
    if game.is_my_turn { "Your move" } else { "Their move" }
}

/// The games and challenges, a line each.
pub(super) fn list(lobby: &Lobby) -> Vec<Reply> {
    let games = lobby.games.all().iter().map(|game| {
        let GameSummary { id, opponent, .. } = game;
        format!("Game {id} against {opponent}: {}. {}.", game_terms(game), turn(game))
    });
    let mut lines: Vec<String> = games.chain(lobby.challenges.iter().map(challenged)).collect();
    if lines.is_empty() {
        lines.push(NOTHING_WAITING.to_owned());
    }
    lines.into_iter().map(Reply::Answer).collect()
}

/// That a clock runs on, for a `lobby` in which one does.
pub(super) fn clock_runs_on(lobby: &Lobby) -> String {
    match lobby.games.running().next() {
        Some(game) => goes_on(game),
        None => "Your game is not over, and the clock runs on.".to_owned(),
    }
}

fn goes_on(game: &GameSummary) -> String {
    format!("The game against {} is not over, and the clock runs on.", game.opponent)
}

/// Why the rest of the program cannot be reached.
pub(super) fn fair_play(lobby: &Lobby) -> String {
    let clock = clock_runs_on(lobby);
    format!("{clock} lichess forbids help, so the rest of the program is closed until it ends.")
}

/// What the user must know on leaving the program.
pub(super) fn farewell(lobby: &Lobby, profile: &Profile) -> Vec<String> {
    if !lobby.is_clock_running() {
        return Vec::new();
    }
    vec![format!("{} `{}` rejoins it.", clock_runs_on(lobby), profile.command("lichess"))]
}
