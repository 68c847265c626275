//! Where the user left their repertoire in the games under review.

use anyhow::Result;
use chess_app::exit::warn;
use chess_core::Color;
use chess_core::tree::GameTree;
use chess_files::repertoires::Repertoires;
use chess_study::identity::Identity;
use chess_study::repertoire::Departure;

use super::arguments::Arguments;
use super::training::own_sides;

/// The user, with their repertoires.
pub(super) struct LapseFinder {
    repertoires: Repertoires,
    identity: Identity,
}

impl LapseFinder {
    /// Reads the repertoires, and names any that cannot be; `None` if the user has none.
    pub(super) fn load(arguments: &Arguments) -> Result<Option<Self>> {
        // Files can be reviewed where there is no data folder.
        let Ok(folder) = arguments.profile.data_folder() else { return Ok(None) };
        let repertoires = Repertoires::load(&folder);
        warn(&repertoires.problems);
        if repertoires.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self { repertoires, identity: arguments.profile.library()?.identity() }))
    }

    /// The user's lapse in `game`, if they had one of the `sides` that were asked for.
    pub(super) fn find(
        &self,
        game: &GameTree,
        sides: &[Color],
        arguments: &Arguments,
    ) -> Option<Departure> {
        let own = own_sides(sides, &game.tags, &self.identity, arguments);
        let departure = |side| Departure::of_game(self.repertoires.of(side), game);
        own.into_iter().filter_map(departure).find(Departure::is_lapse)
    }
}
