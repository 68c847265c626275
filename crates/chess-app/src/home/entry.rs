//! The entries of the title screen: what each says, and where it leads.

use chess_core::tree::GameTree;
use chess_core::{Color, Position};
use chess_study::statistics::Scope;
use tui_kit::widgets::MenuItem;

use super::today::{Today, counted_if_any};
use crate::route::{Destination, Opponent};
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Resume,
    ReviewNew,
    PlayComputer,
    PlayFriend,
    Lichess,
    Puzzles,
    Openings,
    Games,
    Import,
    Progress,
    Analysis,
    OpenFile,
    Settings,
}

impl Entry {
    pub(super) const ALL: [Self; 13] = [
        Self::Resume,
        Self::ReviewNew,
        Self::PlayComputer,
        Self::PlayFriend,
        Self::Lichess,
        Self::Puzzles,
        Self::Openings,
        Self::Games,
        Self::Import,
        Self::Progress,
        Self::Analysis,
        Self::OpenFile,
        Self::Settings,
    ];

    /// Those that lead somewhere `today`. Work that is waiting comes first.
    pub(super) fn offered(today: &Today) -> Vec<Self> {
        let is_offered = |entry: &Self| {
            entry.is_waiting(today) || !matches!(entry, Self::Resume | Self::ReviewNew)
        };
        let mut entries: Vec<Self> = Self::ALL.into_iter().filter(is_offered).collect();
        entries.sort_by_key(|entry| !entry.is_waiting(today));
        entries
    }

    fn is_waiting(self, today: &Today) -> bool {
        match self {
            Self::Resume => today.unfinished.is_some(),
            Self::ReviewNew => today.counts.games_to_review > 0,
            Self::Puzzles => today.counts.mistakes_due > 0,
            Self::Openings => today.counts.opening_moves > 0,
            _ => false,
        }
    }

    pub(super) fn key(self) -> &'static str {
        self.words().0
    }

    pub(super) fn item(self, today: &Today) -> MenuItem {
        let (key, label, aside) = self.words();
        let aside = self.news(today).unwrap_or_else(|| aside.to_owned());
        MenuItem::new(label).key(key).aside(aside)
    }

    /// The key, the label and the usual aside.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Resume => ("r", "Resume", ""),
            Self::ReviewNew => ("v", "Review new games", ""),
            Self::PlayComputer => ("c", "Play the computer", "from 400 to full strength"),
            Self::PlayFriend => ("n", "Play a friend", "two people, one keyboard"),
            Self::Lichess => ("l", "Play on lichess", "anyone, or a friend"),
            Self::Puzzles => ("p", "Puzzles", "your own mistakes first"),
            Self::Openings => ("d", "Openings", "drill your repertoire"),
            Self::Games => ("s", "My games", "played here or imported"),
            Self::Import => ("i", "Import games", "from lichess or chess.com"),
            Self::Progress => ("g", "Progress", "what costs you most"),
            Self::Analysis => ("a", "Analysis board", "try moves, or type in a game"),
            Self::OpenFile => ("f", "Open a PGN file", "read or search any games"),
            Self::Settings => ("o", "Settings", "board, pieces, name and level"),
        }
    }

    /// What to say in the place of the usual aside.
    fn news(self, today: &Today) -> Option<String> {
        match self {
            Self::Resume => {
                let tags = &today.unfinished.as_ref()?.tags;
                Some(Color::ALL.map(|side| words::player(tags, side)).join(" - "))
            }
            Self::ReviewNew => counted_if_any(today.counts.games_to_review, "game"),
            Self::Puzzles => {
                counted_if_any(today.counts.mistakes_due, "mistake").map(|it| format!("{it} due"))
            }
            Self::Openings => counted_if_any(today.counts.opening_moves, "move")
                .map(|it| format!("{it} to drill")),
            Self::Games => counted_if_any(today.counts.games, "game"),
            _ => None,
        }
    }

    pub(super) fn destination(self, today: &Today) -> Option<Destination> {
        Some(match self {
            Self::Resume => Destination::Resume(today.unfinished.as_ref()?.path.clone()),
            Self::ReviewNew => Destination::ReviewNew,
            Self::PlayComputer => Destination::NewGameForm(Opponent::Computer),
            Self::PlayFriend => Destination::NewGameForm(Opponent::Friend),
            Self::Lichess => Destination::Lobby,
            Self::Puzzles => Destination::Puzzles,
            Self::Openings => Destination::Openings,
            Self::Games => Destination::SavedGames,
            Self::Import => Destination::Import,
            Self::Progress => Destination::Progress(Scope::default()),
            Self::Analysis => Destination::NewAnalysis(Box::new(GameTree::new(Position::start()))),
            Self::OpenFile => Destination::OpenFile,
            Self::Settings => Destination::Settings,
        })
    }
}
