//! The lobby's place in the context, from the time that the user enters it until they leave.

use std::task::Poll;

use anyhow::{Result, anyhow, ensure};
use chess_online::board::FeedThreads;
use chess_online::login;

use super::session::{Lobby, Start};
use super::words;
use crate::context::{Context, Task};

/// Connects a lobby and has it carry out `start`. Says whether there was a token to do so with.
pub(super) fn enter(start: Option<Start>, context: &mut Context) -> Result<bool> {
    let chess = &mut context.app;
    let client = login::client(&chess.network, chess.data_folder()?);
    let Some(client) = client.map_err(|error| anyhow!(chess.profile.explain(&error)))? else {
        return Ok(false);
    };
    let lobby = chess.lobby.insert(Lobby::new(client, &context.waker));
    if let Some(start) = start {
        lobby.start(start)?;
    }
    Ok(true)
}

/// The user is back from a game, perhaps with the wish for a rematch.
pub(super) fn come_back(context: &mut Context) -> Result<()> {
    let rematch = context.app.rematch.take();
    let Some(lobby) = &mut context.app.lobby else { return Ok(()) };
    lobby.come_back();
    lobby.advance(context.now);
    rematch.map_or(Ok(()), |game| lobby.rematch(game))
}

/// Disconnects, which cancels any offer, and notes for the way out which clocks run on.
pub(crate) fn leave(context: &mut Context) {
    let Some(mut lobby) = context.app.lobby.take() else { return };
    lobby.advance(context.now);
    if !lobby.games.has_open() {
        // The game that was left earlier may be over by now, and the lobby knows better.
        context.app.unfinished_game_notice = None;
    }
    let profile = &context.app.profile;
    context.exit_messages.extend(words::farewell(&lobby, profile));
    for threads in lobby.close() {
        context.app.tasks.push(Box::new(CancelChallenge(threads)));
    }
}

/// A challenge that was left open could be accepted, and its game lost, after the user has gone.
#[derive(Debug)]
struct CancelChallenge(FeedThreads);

impl Task for CancelChallenge {
    fn purpose(&self) -> &'static str {
        "cancel your challenge"
    }

    fn advance(&mut self, _: &mut Context) -> Poll<()> {
        if self.0.have_ended() { Poll::Ready(()) } else { Poll::Pending }
    }
}

/// Checks that no game on lichess forbids the user the rest of the program.
///
/// # Errors
///
/// With the reason, while a clock is running in any game but the open one, which guards itself.
pub(crate) fn ensure_fair_play(context: &mut Context) -> Result<()> {
    let Some(lobby) = &mut context.app.lobby else { return Ok(()) };
    lobby.advance(context.now);
    ensure!(!lobby.is_clock_running(), words::fair_play(lobby));
    Ok(())
}
