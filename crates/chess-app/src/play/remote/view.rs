//! What the screen shows of a game on lichess.

use std::time::{Duration, Instant};

use chess_core::Color;

use super::connection::Health;
use super::event::Offer;
use super::game::{Intent, Presence, RemoteGame};
use super::mirror::Mirror;
use super::words;
use crate::board::messages::{Message, Tone};
use crate::context::Context;
use crate::play::scene::{Panel, Scene};
use crate::words::until_clock_changes;

pub(in crate::play) fn scene<'a>(game: &'a RemoteGame, context: &Context) -> Scene<'a> {
    let now = context.now;
    let mirror = game.mirror.as_ref();
    let mut messages =
        Vec::from_iter(trouble(game, context).map(|text| Message(Tone::Warning, text)));
    if let Some(mirror) = mirror.filter(|_| !game.is_lost()) {
        messages.extend(standing(game, mirror, now));
    }
    Scene {
        heading: heading(game),
        messages,
        invitation: None,
        hint: None,
        panel: mirror.map(|mirror| Panel {
            tree: &mirror.tree,
            node: mirror.node(),
            clocks: Color::ALL.map(|side| mirror.remaining(side, now)),
            turn: mirror.turn(),
            result: mirror.is_over().then(|| mirror.state.result()),
            activity: activity(game, mirror),
            chat: &game.chat,
        }),
    }
}

/// When a clock or a countdown next reads differently.
pub(in crate::play) fn next_change(game: &RemoteGame, now: Instant) -> Option<Instant> {
    let mirror = game.mirror.as_ref()?;
    let clock = mirror.running().and_then(|side| mirror.remaining(side, now));
    let clock = clock.filter(|left| !left.is_zero()).map(until_clock_changes);
    let countdowns = [mirror.time_for_first_move(now), time_to_claim(game, now)];
    let countdowns = countdowns.into_iter().flatten().filter(|left| !left.is_zero());
    let seconds = countdowns.map(|left| Duration::from_millis(u64::from(left.subsec_millis()) + 1));
    seconds.chain(clock).min().map(|wait| now + wait)
}

/// It never names the opening.
fn heading(game: &RemoteGame) -> Message {
    match (&game.connection.health, &game.mirror) {
        (Health::Lost(_), _) => Message(Tone::Warning, "Not connected to lichess".to_owned()),
        (Health::Reconnecting(_), _) => {
            Message(Tone::Warning, "Reconnecting to lichess".to_owned())
        }
        (Health::Sound, None) => Message(Tone::Quiet, "Joining the game on lichess".to_owned()),
        (Health::Sound, Some(mirror)) => {
            Message(Tone::Quiet, format!("lichess, {}", words::terms(&mirror.setup)))
        }
    }
}

fn trouble(game: &RemoteGame, context: &Context) -> Option<String> {
    match &game.connection.health {
        Health::Sound => None,
        Health::Reconnecting(error) => Some(format!("{error}. The game goes on meanwhile.")),
        Health::Lost(error) => Some(context.app.profile.explain(error)),
    }
}

fn activity(game: &RemoteGame, mirror: &Mirror) -> Option<&'static str> {
    if mirror.is_looking_back() {
        Some("Looking back")
    } else if game.record.is_storing() {
        Some("Saving")
    } else if mirror.is_ahead() {
        Some("Sending")
    } else {
        None
    }
}

/// Whatever stays true until the game moves on.
fn standing(game: &RemoteGame, mirror: &Mirror, now: Instant) -> Vec<Message> {
    let important = |text| Message(Tone::Important, text);
    if mirror.is_over() {
        let advice = match (game.intent == Some(Intent::Review), mirror.is_worth_keeping()) {
            (true, _) => "  The review opens once the game is saved.",
            (false, true) => "  Press Enter to see how it went, and why.",
            (false, false) => "",
        };
        let text = words::outcome(mirror) + advice;
        return if mirror.is_looking_back() { Vec::new() } else { vec![important(text)] };
    }
    let mut messages = Vec::new();
    if mirror.is_looking_back() && mirror.is_users_turn() {
        messages.push(important("It is your turn. Esc returns to the game.".to_owned()));
    }
    for offer in Offer::ALL {
        let Some(side) = mirror.offerer(offer) else { continue };
        let tone = if side == mirror.side() { Tone::Plain } else { Tone::Important };
        messages.push(Message(tone, words::standing_offer(offer, side, mirror)));
    }
    messages.extend(match game.presence {
        Presence::Here => None,
        Presence::Gone(_) => Some(important(words::absence(mirror, time_to_claim(game, now)))),
        Presence::Claimable => Some(important(words::claim_advice(mirror))),
    });
    if let Some(claim) = mirror.tree.claim_at(mirror.node()) {
        messages.push(important(format!("Type draw to claim a draw by {claim}.")));
    }
    if let Some(limit) = mirror.time_for_first_move(now) {
        messages.push(Message(Tone::Plain, words::first_move_limit(mirror, limit)));
    }
    if mirror.can_be_aborted() {
        let advice = "Type a move, or use the arrow keys or the mouse. Type say hello to chat.";
        messages.push(Message(Tone::Quiet, advice.to_owned()));
    }
    messages
}

fn time_to_claim(game: &RemoteGame, now: Instant) -> Option<Duration> {
    let Presence::Gone(Some(from)) = game.presence else { return None };
    Some(from.saturating_duration_since(now))
}
