//! Leaving a game on lichess, which never resigns it and drops nothing that is on its way.

use std::mem;
use std::task::Poll;
use std::time::Instant;

use super::event::Event;
use super::game::RemoteGame;
use super::record::Record;
use super::words;
use crate::board::reply::Reply;
use crate::context::{Context, Task};
use crate::exit::{self, Ownership};

/// Lets go of `game`. It is followed for as long as a request or its record is on its way.
pub(in crate::play) fn leave(game: &mut RemoteGame, context: &mut Context) {
    let blank = RemoteGame::unconnected(game.client.clone(), game.interface);
    let mut game = mem::replace(game, blank);
    game.intent = None;
    let mut leaving = Leaving(game);
    if leaving.advance(context).is_pending() {
        context.app.tasks.push(Box::new(leaving));
    }
}

/// A game that no screen shows.
#[derive(Debug)]
struct Leaving(RemoteGame);

impl Task for Leaving {
    fn purpose(&self) -> &'static str {
        if self.0.is_over() { "put the game in your library" } else { "hear from lichess" }
    }

    fn advance(&mut self, context: &mut Context) -> Poll<()> {
        let Self(game) = self;
        // No screen keeps the time once the last has closed.
        context.now = context.now.max(Instant::now());
        game.advance(context);
        for event in mem::take(&mut game.events).iter().filter(|event| is_last_word(event)) {
            for reply in words::describe(event, game, context) {
                if let Reply::Narration(text) | Reply::Warning(text) | Reply::Refusal(text) = reply
                {
                    context.exit_messages.push(text);
                }
            }
        }
        // An open record would take in the games that later screens hand back.
        if let Record::Open(open) = &mut game.record {
            exit::release(open.take(), Ownership::Owned, context);
            game.record = Record::Closed;
        }
        if game.mirror.is_some() && game.is_busy() {
            return Poll::Pending;
        }
        if game.is_finished() || game.is_scripts_move_missing() {
            context.app.exit_status = 2;
        }
        let farewell = words::farewell(game, context);
        context.exit_messages.extend(farewell);
        context.app.unfinished_game_notice = words::unfinished_game_notice(game, context);
        Poll::Ready(())
    }
}

/// Whether `event` matters to someone who has left.
fn is_last_word(event: &Event) -> bool {
    matches!(
        event,
        Event::Retracted(..) | Event::Failed(_) | Event::Ended | Event::Kept(_) | Event::NotKept(_)
    )
}
