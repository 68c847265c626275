//! The ways to play, and the game that each gives next.

use snake_core::{Daily, Level, Replay, Rival, Ruleset, Size, TableId};

use super::entropy::random_seed;
use super::profile::Profile;
use super::run::Run;

/// A source of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Classic,
    Arcade,
    /// Against this rival, or between two people.
    Duel(Option<Rival>),
    Daily,
    /// One of the campaign's, or the player's own.
    Level(Level),
    /// A race with this replay on its own board, for that table.
    Ghost(Box<Replay>, TableId),
}

impl Mode {
    /// The mode that has more games like `run`.
    pub(crate) fn of(run: &Run) -> Self {
        if let Some(ghost) = run.ghost() {
            return Self::Ghost(Box::new(ghost.replay().clone()), run.table().clone());
        }
        match (run.game().ruleset(), run.table()) {
            (_, TableId::Daily(_)) => Self::Daily,
            (Ruleset::Classic(_), _) => Self::Classic,
            (Ruleset::Arcade(_), _) => Self::Arcade,
            (Ruleset::Duel(_), _) => Self::Duel(run.rival()),
            (Ruleset::Level(level), _) => Self::Level(level.clone()),
        }
    }

    /// Whether the board is made from the player's settings.
    pub(crate) fn follows_settings(&self) -> bool {
        matches!(self, Self::Classic | Self::Arcade | Self::Duel(_))
    }

    /// The next game. `fitting` is the size of the board that would fill the window.
    pub(crate) fn new_run(&self, profile: &Profile, fitting: Size) -> Run {
        let settings = profile.preferences().settings(fitting);
        let (ruleset, rival) = match self {
            Self::Classic => (Ruleset::Classic(settings), None),
            Self::Arcade => (Ruleset::Arcade(settings), None),
            &Self::Duel(rival) => (Ruleset::Duel(settings), rival),
            Self::Level(level) => (Ruleset::Level(level.clone()), None),
            Self::Ghost(replay, table) => return Run::against_ghost(replay, table.clone()),
            Self::Daily => {
                let table = TableId::Daily(profile.daily());
                // Whoever has a score in the table has seen the board.
                let is_practice = !profile.scores().table(&table).is_empty();
                return Run::new(
                    Daily::SETTINGS.into(),
                    profile.daily().seed(),
                    table,
                    is_practice,
                );
            }
        };
        let table = TableId::of(&ruleset, rival);
        let own_seed = ruleset.level().and_then(Level::seed);
        let seed = own_seed.or(profile.chosen_seed()).unwrap_or_else(random_seed);
        Run::new(ruleset, seed, table, own_seed.is_none() && profile.chosen_seed().is_some())
    }
}
