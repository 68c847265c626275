//! Draws by the players' word: claims, offers and their answers.

use std::time::Instant;

use chess_core::{Color, Ending};

use super::event::{Event, PlayError};
use super::game::PlayedGame;

/// Claims a draw if there is one to claim, or else offers one for `side`.
pub(super) fn claim_or_offer(
    game: &mut PlayedGame,
    side: Option<Color>,
    now: Instant,
) -> Result<(), PlayError> {
    let side = game.acting_side(side)?;
    if let Some(claim) = game.available_claim() {
        // The claim may have arisen before the computer's reply.
        if game.live().available_claim().is_none() {
            game.open.live_mut().undo(now);
        }
        return game.declare(Ending::Claimed(claim), now);
    }
    game.ensure_unfinished()?;
    let Some(computer) = game.computer else {
        game.offer = Some(side);
        game.events.push(Event::DrawOffered(side));
        return Ok(());
    };
    let moves = game.open.tree().game_at(game.live().node());
    if chess_engine::accepts_draw(&moves, computer.side) {
        game.events.push(Event::ComputerAccepted);
        return game.declare(Ending::Agreement, now);
    }
    game.events.push(Event::ComputerDeclined);
    Ok(())
}

pub(super) fn accept(game: &mut PlayedGame, now: Instant) -> Result<(), PlayError> {
    take_offer(game)?;
    game.declare(Ending::Agreement, now)
}

pub(super) fn decline(game: &mut PlayedGame) -> Result<(), PlayError> {
    take_offer(game)?;
    game.events.push(Event::DrawDeclined);
    Ok(())
}

fn take_offer(game: &mut PlayedGame) -> Result<Color, PlayError> {
    game.ensure_unfinished()?;
    game.offer.take().ok_or(PlayError::NoOffer)
}
