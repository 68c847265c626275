//! The ways to play, and the game that each gives next.

use snake_core::{Daily, Level, Rival, Ruleset, Size, TableId, campaign};

use super::entropy::random_seed;
use super::past_game::PastGame;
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
    /// The campaign's level with this number, which must exist.
    Campaign(usize),
    /// A level of the player's own, even if it is drawn just as one of the campaign's.
    Level(Level),
    /// A race with this game, on its own board.
    Ghost(Box<PastGame>),
}

impl Mode {
    /// The mode that has more games like `run`.
    pub(crate) fn of(run: &Run, profile: &Profile) -> Self {
        if let Some(ghost) = run.ghost() {
            let ghost = PastGame::look_up(ghost.replay().clone(), run.table().clone(), profile);
            return Self::Ghost(Box::new(ghost));
        }
        match (run.game().ruleset(), run.table()) {
            (_, TableId::Daily(_)) => Self::Daily,
            (_, &TableId::Campaign(number)) if campaign::level(number).is_some() => {
                Self::Campaign(number)
            }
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
        let today = profile.daily();
        let is_todays_board =
            settings == Daily::SETTINGS && profile.chosen_seed() == Some(today.seed());
        let (ruleset, table) = match self {
            Self::Daily => return daily_run(profile),
            Self::Classic if is_todays_board => return daily_run(profile),
            Self::Ghost(ghost) => return Run::against_ghost(&ghost.replay, ghost.table.clone()),
            Self::Classic => (Ruleset::Classic(settings), TableId::Classic(settings.into())),
            Self::Arcade => (Ruleset::Arcade(settings), TableId::Arcade(settings.into())),
            &Self::Duel(rival) => (Ruleset::Duel(settings), TableId::Duel(rival, settings.into())),
            &Self::Campaign(number) => {
                (campaign::levels()[number - 1].clone().into(), TableId::Campaign(number))
            }
            Self::Level(level) => (level.clone().into(), TableId::Level(level.id())),
        };
        let seed = ruleset.fixed_seed().or(profile.chosen_seed()).unwrap_or_else(random_seed);
        let is_practice = ruleset.fixed_seed().is_none() && profile.chosen_seed().is_some();
        Run::new(ruleset, seed, table).with_practice(is_practice)
    }
}

fn daily_run(profile: &Profile) -> Run {
    let today = profile.daily();
    let mut run = Run::new(Daily::SETTINGS.into(), today.seed(), TableId::Daily(today));
    profile.mark_if_board_is_known(&mut run);
    run
}
