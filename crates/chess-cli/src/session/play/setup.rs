//! Who plays what, and how that is written in a game's tags.

use chess_core::live::{LiveGame, TimeControl};
use chess_core::pgn::Tags;
use chess_core::{Color, Position};
use chess_engine::Level;

use crate::narration;

/// The most characters in a player's name.
pub(crate) const LONGEST_NAME: usize = 100;

/// The tag that holds the computer's side and level, such as `black 3`.
const COMPUTER_TAG: &str = "Computer";

/// The computer, as one of the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Computer {
    pub(crate) side: Color,
    pub(crate) level: Level,
}

/// The two players.
#[derive(Clone, Debug, Default)]
pub(crate) struct Players {
    /// By side.
    pub(crate) names: [Option<String>; 2],
    pub(crate) computer: Option<Computer>,
}

impl Players {
    /// The players that a game's tags name.
    pub(crate) fn of(tags: &Tags) -> Self {
        let computer = tags.get(COMPUTER_TAG).and_then(|value| {
            let (side, level) = value.split_once(' ')?;
            let side = Color::ALL.into_iter().find(|color| color.adjective() == side)?;
            Some(Computer { side, level: level.parse().ok()? })
        });
        // A name that only states the level is made again, since the level may change.
        let is_chosen = |name: &&str| computer.is_none_or(|computer| *name != computer.name());
        let name = |tag| narration::known(tags, tag).filter(is_chosen).map(str::to_owned);
        Self { names: ["White", "Black"].map(name), computer }
    }

    /// The same players, each with the other's pieces.
    pub(crate) fn swapped(self) -> Self {
        let [white, black] = self.names;
        let computer = self.computer.map(|computer| Computer { side: !computer.side, ..computer });
        Self { names: [black, white], computer }
    }

    /// With `computer` at the table. It never passes for the person whose pieces it takes over.
    pub(crate) fn with_computer(self, computer: Computer) -> Self {
        let mut names = match self.computer {
            Some(before) if before.side != computer.side => self.clone().swapped().names,
            _ => self.names,
        };
        if let (None, Some(name)) = (self.computer, &mut names[computer.side.index()]) {
            *name = format!("Computer for {name}");
        }
        Self { names, computer: Some(computer) }
    }

    /// Names them in `tags`.
    pub(crate) fn write(&self, tags: &mut Tags) {
        for (side, name) in Color::ALL.into_iter().zip(&self.names) {
            let computer = self.computer.filter(|computer| computer.side == side);
            let name = name.clone().or(computer.map(Computer::name));
            tags.set(side.pick("White", "Black"), name.as_deref().unwrap_or("?"));
        }
        if let Some(Computer { side, level }) = self.computer {
            tags.set(COMPUTER_TAG, format!("{} {level}", side.adjective()));
        }
    }
}

impl Computer {
    fn name(self) -> String {
        format!("Computer (level {})", self.level)
    }
}

/// A game that has not started.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) players: Players,
    pub(crate) control: Option<TimeControl>,
    pub(crate) start: Position,
    /// Some Chess960 positions do not show it.
    pub(crate) is_chess960: bool,
}

impl Setup {
    /// The game after `live`: the same again, with the sides swapped.
    pub(crate) fn rematch(live: &LiveGame) -> Self {
        let record = live.record();
        Self {
            players: Players::of(&record.tags).swapped(),
            control: live.clock().map(chess_core::live::Clock::control),
            start: record.start().clone(),
            is_chess960: record.tags.get("Variant") == Some("Chess960"),
        }
    }

    /// The game, dated today.
    pub(crate) fn into_game(self) -> LiveGame {
        let mut live = LiveGame::new(self.start, self.control);
        let tags = live.tags_mut();
        tags.set("Event", "Casual game");
        tags.set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
        tags.set("Round", "-");
        if self.is_chess960 {
            tags.set("Variant", "Chess960");
        }
        self.players.write(tags);
        live
    }
}

/// The Chess960 start position with this number, counting round again from 960.
pub(crate) fn chess960(number: u64) -> Position {
    Position::chess960((number % 960) as u16).expect("every number below 960 has a position")
}
