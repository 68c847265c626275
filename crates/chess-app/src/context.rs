//! What every feature knows of the world.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use chess_core::Game;
use chess_files::library::Library;
pub use chess_files::open_game::Audience;
use chess_files::open_game::OpenGame;
use chess_online::board::NewGame;
use chess_online::http::Network;
use chess_study::review::{Effort, Review};
use ratatui::layout::Size;
use tui_kit::ColorDepth;

use crate::board::reply::Reply;
use crate::engine::{EngineChoice, Pending};
use crate::online::lobby::session::Lobby;
use crate::online::lobby::words::during_game;
use crate::preferences::{self, Preference, Preferences};
use crate::profile::Profile;
use crate::route::Destination;
use crate::target::Target;
use crate::theme::{Theme, ThemeArguments};

/// The smallest window that every screen fits.
pub const SMALLEST_WINDOW: Size = Size::new(60, 18);

/// The program's state, with the time and the means to wake it.
pub type Context = tui_kit::Context<Chess>;

/// How the user meets the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    /// On the full screen, which is always a person's.
    Screen,
    /// A line at a time.
    Lines(Audience),
}

impl Interface {
    /// The full screen if there is a terminal at both ends, unless the user `wants_plain` text.
    pub fn detect(wants_plain: bool) -> Self {
        if !io::stdin().is_terminal() {
            Self::Lines(Audience::Script)
        } else if wants_plain || !Self::has_screen() {
            Self::Lines(Audience::Person)
        } else {
            Self::Screen
        }
    }

    /// Whether standard output can show a full screen.
    pub fn has_screen() -> bool {
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    /// Who is at the keyboard.
    pub fn audience(self) -> Audience {
        match self {
            Self::Screen => Audience::Person,
            Self::Lines(audience) => audience,
        }
    }
}

/// Work that outlives the screen that asked for it. The program waits for it before it ends.
pub(crate) trait Task: Debug {
    /// What it is to do, in words that can follow "Waiting to".
    fn purpose(&self) -> &'static str;

    /// Does what it can without waiting. It is called after every event until it is ready.
    fn advance(&mut self, context: &mut Context) -> Poll<()>;
}

/// What the features share.
#[derive(Debug)]
pub struct Chess {
    /// How the user meets the program.
    pub interface: Interface,
    /// What boards are drawn with.
    pub theme: Theme,
    /// A person's settings. A script has the defaults.
    pub preferences: Preferences,
    /// The engine for whatever thinks.
    pub engine: EngineChoice,
    /// Whose data this is.
    pub profile: Profile,
    /// Where lichess and chess.com are.
    pub(crate) network: Network,
    /// The connection to lichess, while the lobby or a game above it is open.
    pub(crate) lobby: Option<Lobby>,
    /// About how long the review of a game takes.
    pub(crate) review_time: Duration,
    /// `None` if the system names no such folder.
    data_folder: Option<PathBuf>,
    /// A game that a closing screen had borrowed, for the screen below to take back.
    pub(crate) returned_game: Option<OpenGame>,
    /// The game that a closing game on lichess asks the lobby to offer.
    pub(crate) rematch: Option<NewGame>,
    /// What to say on the way out if the last game on lichess was left before its end.
    pub(crate) unfinished_game_notice: Option<String>,
    /// The work that belongs to no screen.
    pub(crate) tasks: Vec<Box<dyn Task>>,
    /// What such work has to say. The next board shows it, or else it is printed on the way out.
    pub(crate) news: Vec<Reply>,
    /// The games that are to get the marks of a review when it ends.
    pub(crate) owed_marks: Vec<(Game, Pending<Review>)>,
    /// The drafts that were left behind. One may yet be restored and saved before the program ends.
    pub(crate) drafts: BTreeSet<PathBuf>,
    /// The worst that has happened: 1 for a fault in the input, and 2 for a loss.
    pub(crate) exit_status: u8,
}

impl tui_kit::App for Chess {
    type Destination = Destination;
    type Target = Target;

    fn tick(context: &mut Context) {
        for mut task in std::mem::take(&mut context.app.tasks) {
            match task.advance(context) {
                Poll::Pending => context.app.tasks.push(task),
                // The screen has had its tick, and needs another to show the news.
                Poll::Ready(()) => (context.waker)(),
            }
        }
    }
}

impl Chess {
    /// The state at the start, with a sentence for each thing that is wrong with the settings file.
    pub fn load(
        interface: Interface,
        theme: ThemeArguments,
        engine: EngineChoice,
        data_folder: Option<PathBuf>,
    ) -> (Self, Vec<String>) {
        let (preferences, warnings) = match (interface.audience(), &data_folder) {
            (Audience::Person, Some(folder)) => preferences::load(folder),
            _ => Default::default(),
        };
        let depth = match interface {
            Interface::Screen => ColorDepth::detect(),
            Interface::Lines(_) => ColorDepth::None,
        };
        let chess = Self {
            interface,
            theme: theme.or(&preferences).theme(depth),
            preferences,
            engine,
            profile: Profile::default(),
            network: Network::from_environment(),
            lobby: None,
            data_folder,
            review_time: Effort::DEFAULT_TIME,
            returned_game: None,
            rematch: None,
            unfinished_game_notice: None,
            tasks: Vec::new(),
            news: Vec::new(),
            owed_marks: Vec::new(),
            drafts: BTreeSet::new(),
            exit_status: 0,
        };
        (chess, warnings)
    }

    /// Who is at the keyboard.
    pub fn audience(&self) -> Audience {
        self.interface.audience()
    }

    /// Where games, progress and settings are kept.
    ///
    /// # Errors
    ///
    /// If the system names no such folder.
    pub fn data_folder(&self) -> Result<&Path> {
        self.data_folder.as_deref().context("there is no data folder; set XDG_DATA_HOME")
    }

    /// The games and drafts in the data folder.
    pub fn library(&self) -> Library {
        Library::new(self.data_folder.as_deref()).with_name(self.preferences.name())
    }

    /// What the lobby has to say on a board that is open above it.
    pub(crate) fn lobby_news(&mut self, now: Instant) -> Vec<Reply> {
        let Some(lobby) = &mut self.lobby else { return Vec::new() };
        lobby.advance(now);
        std::iter::from_fn(|| lobby.next_event()).filter_map(|event| during_game(&event)).collect()
    }

    /// Puts `preference` into effect on every screen, and saves it for later launches.
    pub(crate) fn prefer(&mut self, preference: Preference) -> Result<()> {
        let mut arguments = self.theme.arguments;
        arguments.take_on(&preference);
        self.theme = arguments.theme(self.theme.depth);
        preference.clone().apply(&mut self.preferences);
        preferences::save(self.data_folder()?, preference)
    }
}
