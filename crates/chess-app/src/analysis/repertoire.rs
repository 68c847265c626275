//! The `repertoire` command, which adds the line in view to the player's repertoire.

use std::path::Path;

use anyhow::{Context as _, Result};
use chess_core::Color;
use chess_files::open_game::{Location, OpenGame};
use chess_files::repertoires::{Repertoires, Sources};
use chess_study::repertoire::NewLine;

use super::event::Event;
use crate::context::Chess;

/// Adds the moves up to the cursor, for `side` or else for the one that the user played. A game
/// that was typed only for this then needs no draft.
pub(super) fn add_line(
    open_game: &mut OpenGame,
    side: Option<Color>,
    file: Option<&Path>,
    chess: &Chess,
) -> Result<Event> {
    let game = open_game.tree();
    let side = side
        .or_else(|| chess.library().identity().side(&game.tags))
        .context("for which colour? Type `repertoire white` or `repertoire black`")?;
    let folder = chess.data_folder()?;
    let line = NewLine::of(game, game.cursor(), Repertoires::load(folder).of(side))?;
    let file = Sources::open(folder)?.add_line(&line, file)?;
    let nodes = line.new_nodes().collect();
    if open_game.location() == Location::Nowhere
        && Repertoires::load(folder).of(side).has_all_of(game)
    {
        open_game.abandon_edits();
    }
    Ok(Event::AddedToRepertoire { side, file, nodes })
}
