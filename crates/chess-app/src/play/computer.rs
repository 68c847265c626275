//! The computer in a game: as an opponent, and as an adviser.

use std::time::{Duration, Instant};

use chess_core::live::LiveGame;
use chess_core::{Ending, Refusal};
use chess_engine::Clock;
use tui_kit::Waker;

use super::event::{Event, PlayError};
use super::game::PlayedGame;
use super::searches::Advice;

/// Time that the engine is not told of, since drawing and waking cost a little at every move.
const RESERVE: Duration = Duration::from_secs(1);

/// Asks for `advice` on the position in view.
pub(super) fn ask(game: &mut PlayedGame, advice: Advice, waker: &Waker) -> Result<(), PlayError> {
    let tree = game.open.tree();
    if !game.live().is_looking_back() {
        match advice {
            Advice::Hint => game.ensure_may_move()?,
            Advice::Evaluation => game.ensure_unfinished()?,
        }
    } else if let Some(ending) = tree.ending_at(tree.cursor()) {
        return Err(Refusal::GameOver(ending).into());
    }
    game.searches.ask(advice, tree, waker);
    Ok(())
}

/// Takes in any advice that has come, and has the computer think and move when it is its turn.
pub(super) fn advance(game: &mut PlayedGame, now: Instant, waker: &Waker) -> Result<(), PlayError> {
    if let Some(answer) = game.searches.poll_advice() {
        if let Event::Hinted(node, hint) = answer {
            game.hint = Some((node, hint));
        }
        game.events.push(answer);
    }
    let live = game.open.live();
    if !game.is_computers_turn() || live.is_paused() || live.ending().is_some() {
        return Ok(());
    }
    if !game.searches.is_choosing() {
        let moves = live.tree().game_at(live.node());
        if let Some(claim) = live.available_claim()
            && chess_engine::accepts_draw(&moves, live.position().turn())
        {
            game.events.push(Event::ComputerClaimed);
            return game.declare(Ending::Claimed(claim), now);
        }
        game.searches.start_choosing(&moves, own_clock(live, now), waker);
    }
    match game.searches.poll_choice() {
        Ok(Some(chosen)) => game.play(chosen, now)?,
        Ok(None) => {}
        // The pause keeps its flag from falling, and the end of it starts the engine again.
        Err(error) => {
            game.set_paused(true, now);
            game.events.extend([Event::EngineFailed(error), Event::Paused]);
        }
    }
    Ok(())
}

/// The clock of the side to move, as the engine is told of it.
fn own_clock(live: &LiveGame, now: Instant) -> Option<Clock> {
    let clock = live.clock()?;
    let remaining = clock.remaining(live.position().turn(), now);
    Some(Clock {
        remaining: remaining.saturating_sub(RESERVE).max(remaining / 2),
        increment: clock.control().increment(),
        moves_to_go: None,
    })
}
