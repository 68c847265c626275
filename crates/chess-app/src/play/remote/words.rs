//! Saying what has happened in a game on lichess.

use std::time::{Duration, Instant};

use chess_core::tree::NodeId;
use chess_core::{Color, Ending};
use chess_online::board::{GameSetup, Status, Variant};

use super::event::{Event, Offer, Retraction};
use super::game::RemoteGame;
use super::mirror::Mirror;
use crate::board::reply::Reply::{self, Answer, Narration, Refusal, Warning};
use crate::context::Context;
use crate::preferences::Bell;
use crate::words::{self, departure, position};

/// What to say about `event`, which is among the latest of `game`.
pub(in crate::play) fn describe(event: &Event, game: &RemoteGame, context: &Context) -> Vec<Reply> {
    let reply = match event {
        Event::Disconnected(error) => Narration(format!("Reconnecting: {error}.")),
        Event::Reconnected => Narration("Connected again.".to_owned()),
        Event::BellSwitched(Bell::On) => Answer("The bell rings on your turn.".to_owned()),
        Event::BellSwitched(Bell::Off) => Answer("The bell is off.".to_owned()),
        Event::Failed(error) if error.is_refusal() => Refusal(error.to_string()),
        Event::Failed(error) => Warning(format!("That may not have been done: {error}")),
        Event::Said(line) => Narration(format!("{} says: {}", line.from, line.text)),
        Event::ChatAsked if game.chat.is_empty() => Answer("Nothing has been said.".to_owned()),
        Event::ChatAsked => {
            let lines = game.chat.iter().map(|line| (line.from.clone(), line.text.clone()));
            Reply::Listing("Chat", lines.collect())
        }
        Event::ResignationAsked => {
            Narration("Resign this game? Type `resign` again to give up.".to_owned())
        }
        Event::ResignationDropped => Narration("Play goes on.".to_owned()),
        Event::Kept(lapses) => {
            let kept = Narration("The game is in your library.".to_owned());
            return [kept]
                .into_iter()
                .chain(departure::lapses_made_due(lapses).map(Answer))
                .chain(lapses.warnings.iter().cloned().map(Warning))
                .collect();
        }
        Event::NotKept(error) => Warning(format!(
            "The game is not in your library: {error:#}. An import from lichess fetches it."
        )),
        Event::Saved(path) => Answer(format!("Saved to {}", path.display())),
        _ => {
            return game
                .mirror
                .iter()
                .flat_map(|mirror| describe_play(event, mirror, context))
                .collect();
        }
    };
    vec![reply]
}

/// What to say about an `event` that concerns the board or the players.
fn describe_play(event: &Event, mirror: &Mirror, context: &Context) -> Vec<Reply> {
    let now = context.now;
    let tree = &mirror.tree;
    let opponent = opponent(mirror);
    let reply = match *event {
        Event::Joined => return introduction(mirror, now).into_iter().map(Narration).collect(),
        Event::Moved(node) => {
            let aside = tree.notes(node).clock().map(|left| format!("{} left", words::clock(left)));
            Narration(words::described_move(tree, node, aside).unwrap_or_default())
        }
        Event::Retracted(node, ref reason) => {
            let played = words::move_at(tree, node).unwrap_or_default();
            Warning(match reason {
                Retraction::Failed(error) => {
                    format!("{played} was taken back: {}", context.app.profile.explain(error))
                }
                Retraction::Overtaken => format!("{played} was taken back: it came too late."),
            })
        }
        Event::TookBack { from, to } => {
            Answer(format!("Took back {}.", words::moves_between(tree, to, from)))
        }
        Event::Offered(offer, side) => Narration(standing_offer(offer, side, mirror)),
        Event::Declined(offer, side) => {
            let subject = match offer {
                Offer::Draw => "draw",
                Offer::Takeback => "takeback",
            };
            Answer(if side == mirror.side() {
                format!("{opponent} declines the {subject}.")
            } else {
                format!("The {subject} is declined.")
            })
        }
        Event::OpponentLeft(wait) => Narration(absence(mirror, wait)),
        Event::ClaimArose => Narration(claim_advice(mirror)),
        Event::OpponentReturned => Answer(format!("{opponent} is back.")),
        Event::Ended => Narration(outcome(mirror)),
        Event::ClocksAsked => Answer(words::both_clocks(clocks(mirror, now))),
        _ => return Vec::new(),
    };
    vec![reply]
}

/// Whose turn it is and the clocks, or how the game ended.
pub(in crate::play) fn status(game: &RemoteGame, now: Instant) -> Option<String> {
    game.mirror.as_ref().map(|mirror| status_of(mirror, now))
}

/// What someone who leaves `game` should know.
pub(super) fn farewell(game: &RemoteGame, context: &Context) -> Vec<String> {
    let mut lines =
        Vec::from_iter(game.connection.loss().map(|error| context.app.profile.explain(error)));
    let Some(mirror) = game.mirror.as_ref().filter(|mirror| !mirror.is_over()) else {
        return lines;
    };
    if mirror.is_ahead() {
        let played = words::move_at(&mirror.tree, mirror.node()).unwrap_or_default();
        lines.push(format!("lichess has not confirmed {played}, so it may still be your turn."));
    }
    lines
}

/// What to say on the way out if `game` goes on.
pub(super) fn unfinished_game_notice(game: &RemoteGame, context: &Context) -> Option<String> {
    let mirror = game.mirror.as_ref().filter(|mirror| !mirror.is_over())?;
    let clock = if mirror.remaining(mirror.side(), context.now).is_some() {
        ", and your clock runs on"
    } else {
        ""
    };
    let opponent = opponent(mirror);
    Some(format!("The game against {opponent} is not over{clock}. Rejoin it from the lobby."))
}

/// `rated 10+5, Chess960`.
pub(super) fn terms(setup: &GameSetup) -> String {
    let mode = if setup.rated { "rated" } else { "casual" };
    match &setup.variant {
        Variant::Standard => format!("{mode}, {}", setup.pace),
        variant => format!("{mode}, {}, {variant}", setup.pace),
    }
}

/// How the game ended, by the server's word. The board only says which kind of draw it was.
pub(super) fn outcome(mirror: &Mirror) -> String {
    let result = mirror.state.result();
    let node = mirror.node();
    let ending = match (&mirror.state.status, mirror.state.winner) {
        (Status::Aborted | Status::NoStart, _) => return "The game was aborted.".to_owned(),
        (Status::Left, Some(winner)) => {
            return format!("{winner} wins, since {} has left the game. {result}", !winner);
        }
        (Status::Left, None) => return format!("Draw, since a player has left the game. {result}"),
        (Status::Cheat, Some(winner)) => {
            return format!("{winner} wins, since lichess has detected cheating. {result}");
        }
        (Status::Mate, Some(winner)) => Ending::Checkmate { winner },
        (Status::Resigned, Some(winner)) => Ending::Resignation { winner },
        (Status::OutOfTime, Some(winner)) => Ending::Timeout { winner },
        (_, Some(winner)) => Ending::Recorded { winner: Some(winner) },
        (Status::OutOfTime, None) => {
            Ending::TimeoutWithoutMaterial { flagged: mirror.position().turn() }
        }
        (Status::Stalemate, None) => Ending::Stalemate,
        (Status::InsufficientMaterial, None) => Ending::Recorded { winner: None },
        (Status::Draw, None) => {
            let claimed = mirror.tree.claim_at(node).map(Ending::Claimed);
            mirror.tree.ending_at(node).or(claimed).unwrap_or(Ending::Agreement)
        }
        (_, None) => return "The game is over, and lichess gives no result.".to_owned(),
    };
    words::announcement(ending)
}

/// What to say for as long as this `offer` of `side` stands.
pub(super) fn standing_offer(offer: Offer, side: Color, mirror: &Mirror) -> String {
    let opponent = opponent(mirror);
    match (offer, side == mirror.side()) {
        (Offer::Draw, true) => "You have offered a draw.".to_owned(),
        (Offer::Takeback, true) => "You have asked to take back your move.".to_owned(),
        (Offer::Draw, false) => format!("{opponent} offers a draw. Type accept or decline."),
        (Offer::Takeback, false) => {
            format!("{opponent} asks to take back a move. Type accept or decline.")
        }
    }
}

/// The opponent has left, and the game can be claimed after `wait`.
pub(super) fn absence(mirror: &Mirror, wait: Option<Duration>) -> String {
    let left = format!("{} has left the game.", opponent(mirror));
    match wait.filter(|wait| !wait.is_zero()) {
        Some(wait) => format!("{left} You can claim it in {}.", seconds(wait)),
        None => left,
    }
}

pub(super) fn claim_advice(mirror: &Mirror) -> String {
    format!("{} has not come back. Type claim to win, or claim draw.", opponent(mirror))
}

/// The game is aborted unless the side to move does so within `limit`.
pub(super) fn first_move_limit(mirror: &Mirror, limit: Duration) -> String {
    let subject =
        if mirror.is_users_turn() { "You have".to_owned() } else { opponent(mirror) + " has" };
    format!("{subject} {} for the first move.", seconds(limit))
}

/// Rounded up, so that a countdown reaches 0 when it ends.
fn seconds(time: Duration) -> String {
    words::counted(time.as_millis().div_ceil(1000) as u64, "second")
}

fn opponent(mirror: &Mirror) -> String {
    words::player(&mirror.tree.tags, !mirror.side())
}

/// Who plays, and where the game has got to.
fn introduction(mirror: &Mirror, now: Instant) -> Vec<String> {
    let setup = &mirror.setup;
    let [white, black] = Color::ALL.map(|side| {
        let name = words::player(&mirror.tree.tags, side);
        match setup.player(side).rating {
            Some(rating) => format!("{name} ({rating})"),
            None => name,
        }
    });
    let mut lines =
        vec![format!("{white} against {black}, {}. You are {}.", terms(setup), setup.side)];
    if setup.variant != Variant::Standard {
        lines.push(format!("The game starts from {}", setup.start));
    }
    if mirror.node() != NodeId::ROOT {
        lines.push(words::moves_between(&mirror.tree, NodeId::ROOT, mirror.node()));
    }
    lines.push(status_of(mirror, now));
    let offers = Offer::ALL.into_iter().filter_map(|offer| Some((offer, mirror.offerer(offer)?)));
    lines.extend(offers.map(|(offer, side)| standing_offer(offer, side, mirror)));
    lines
}

fn status_of(mirror: &Mirror, now: Instant) -> String {
    if mirror.is_over() {
        return outcome(mirror);
    }
    position::timed_status(mirror.position(), clocks(mirror, now))
}

fn clocks(mirror: &Mirror, now: Instant) -> Option<[Duration; 2]> {
    let [white, black] = Color::ALL.map(|side| mirror.remaining(side, now));
    Some([white?, black?])
}
