//! Putting a finished game into the library, where an import will know it again.

use anyhow::{Context as _, Result};
use chess_core::GameResult;
use chess_core::tree::{GameTree, NodeId};
use chess_files::library::{Handle, Lapses, Library, NewGame};
use chess_files::open_game::OpenGame;
use chess_online::board::{BoardClient, GameSetup};

use super::event::Event;
use super::mirror::Mirror;
use crate::background::Background;
use crate::context::{Context, Interface};
use crate::marks;

/// How far a game has got on its way into the library.
#[derive(Debug, Default)]
pub(super) enum Record {
    /// It is being played, or was aborted.
    #[default]
    None,
    Storing(Background<Result<(Handle, Lapses)>>),
    /// It is open, for the review and the analysis board to borrow. It is in no file if it could
    /// not be stored.
    Open(OpenGame),
    Closed,
}

impl Record {
    /// Starts to store the game of `mirror`, if it is over and was not aborted.
    pub(super) fn of(mirror: &Mirror, client: &BoardClient, context: &Context) -> Self {
        if !mirror.is_over() || !mirror.is_worth_keeping() {
            return Self::None;
        }
        let tree = mirror.tree.clone();
        let lacks_clocks = mirror.is_real_time()
            && tree.line_after(NodeId::ROOT).any(|node| tree.notes(node).clock().is_none());
        let is_incomplete = lacks_clocks || mirror.state.result() == GameResult::Unfinished;
        let source = is_incomplete.then(|| client.clone());
        let setup = mirror.setup.clone();
        let library = context.app.library();
        Self::Storing(Background::start(&context.waker, move || {
            store(tree, &setup, source.as_ref(), &library)
        }))
    }

    pub(super) fn is_storing(&self) -> bool {
        matches!(self, Self::Storing(_))
    }

    /// Opens the game once it is stored, and takes in what other screens have done with it.
    pub(super) fn advance(&mut self, mirror: &Mirror, context: &mut Context) -> Option<Event> {
        match self {
            Self::None | Self::Closed => None,
            Self::Storing(work) => {
                let library = context.app.library();
                let open = |(handle, lapses)| Ok((library.open(&handle)?, lapses));
                let (game, event) = match work.take()?.and_then(open) {
                    Ok((game, lapses)) => {
                        // The screen may be closing, or have room for only the start of them.
                        if context.app.interface == Interface::Screen {
                            context.exit_messages.extend_from_slice(&lapses.warnings);
                        }
                        (game, Event::Kept(lapses))
                    }
                    Err(error) => {
                        (OpenGame::new(mirror.tree.clone(), &library), Event::NotKept(error))
                    }
                };
                *self = Self::Open(game);
                Some(event)
            }
            Self::Open(game) => {
                if let Some(returned) = context.app.returned_game.take() {
                    *game = returned;
                }
                marks::deliver(game, context);
                None
            }
        }
    }
}

/// Adds the game as it was seen, and then what only the export of a `source` has: the times of the
/// moves that were made while no stream was open.
fn store(
    tree: GameTree,
    setup: &GameSetup,
    source: Option<&BoardClient>,
    library: &Library,
) -> Result<(Handle, Lapses)> {
    let address = tree.tags.get("Site").map(str::to_owned);
    let mut importer = library.importer();
    importer.add(vec![NewGame::new(tree, setup.side)?])?;
    // If the export fails, the next import brings the same.
    let exported = source.and_then(|client| client.export(&setup.id).ok());
    if let Some(game) = exported.and_then(|game| game.to_own_game(&setup.me).ok()) {
        importer.add(vec![NewGame::new(game.tree, game.side)?])?;
    }
    let found = library
        .scan(|game, _| (game.tags.get("Site") == address.as_deref()).then(|| game.handle.clone()));
    let handle = found.value.into_iter().next().context("it cannot be found there")?;
    Ok((handle, importer.take_lapses()))
}
