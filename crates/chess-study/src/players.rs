//! Who plays which side, and how that is written in a game's tags.

use chess_core::Color;
use chess_core::pgn::Tags;
use chess_engine::Level;

/// The tag that holds the computer's side and level, such as `black 3`.
const COMPUTER_TAG: &str = "Computer";

/// The computer, as one of the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computer {
    /// Its pieces.
    pub side: Color,
    /// How well it plays.
    pub level: Level,
}

/// The two players.
#[derive(Clone, Debug, Default)]
pub struct Players {
    /// By side.
    pub names: [Option<String>; 2],
    /// `None` between two people.
    pub computer: Option<Computer>,
}

impl Players {
    /// The players that a game's tags name.
    pub fn of(tags: &Tags) -> Self {
        let computer = tags.get(COMPUTER_TAG).and_then(|value| {
            let (side, level) = value.split_once(' ')?;
            let side = Color::ALL.into_iter().find(|color| color.adjective() == side)?;
            Some(Computer { side, level: level.parse().ok()? })
        });
        let name = |side: Color| {
            let name = tags
                .get(side.pick("White", "Black"))
                .filter(|name| !matches!(name.trim(), "" | "?"))?;
            // A name that only states the level is made again, since the level may change.
            let is_made =
                computer.is_some_and(|computer| computer.side == side) && is_made_name(name);
            (!is_made).then(|| name.to_owned())
        };
        Self { names: Color::ALL.map(name), computer }
    }

    /// The computer of the game with these `tags`, unless its name says that another program moved.
    pub fn own_engine(tags: &Tags) -> Option<Computer> {
        let computer = Self::of(tags).computer?;
        let name = tags.get(computer.side.pick("White", "Black")).unwrap_or_default();
        let states_level = name.contains("(level ") || name.contains("(rated ");
        (states_level || !is_made_name(name)).then_some(computer)
    }

    /// The same players, each with the other's pieces.
    pub fn swapped(self) -> Self {
        let [white, black] = self.names;
        let computer = self.computer.map(|computer| Computer { side: !computer.side, ..computer });
        Self { names: [black, white], computer }
    }

    /// With `computer` at the table. It never passes for the person whose pieces it takes over.
    pub fn with_computer(self, computer: Computer) -> Self {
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
    pub fn write(&self, tags: &mut Tags) {
        if let Some(before) = Self::of(tags).computer {
            tags.remove(rating_tag(before.side));
        }
        for (side, name) in Color::ALL.into_iter().zip(&self.names) {
            tags.set(side.pick("White", "Black"), name.as_deref().unwrap_or("?"));
        }
        if let Some(computer @ Computer { side, level }) = self.computer {
            tags.set(COMPUTER_TAG, format!("{} {level}", side.adjective()));
            computer.sign(None, tags);
        }
    }
}

impl Computer {
    /// Gives its rating in `tags`, and a name unless it has been given one: by the `engine` if that is
    /// another program, and else by its level.
    pub fn sign(self, engine: Option<&str>, tags: &mut Tags) {
        if Players::of(tags).names[self.side.index()].is_none() {
            let level = self.level.number().map(|number| format!("level {number}"));
            let kind = engine.map(str::to_owned).or(level).unwrap_or_else(|| self.level.label());
            tags.set(self.side.pick("White", "Black"), format!("Computer ({kind})"));
        }
        match self.level.rating() {
            Some(rating) => tags.set(rating_tag(self.side), rating.to_string()),
            None => tags.remove(rating_tag(self.side)),
        }
    }
}

fn is_made_name(name: &str) -> bool {
    name.starts_with("Computer (") && name.ends_with(')')
}

fn rating_tag(side: Color) -> &'static str {
    side.pick("WhiteElo", "BlackElo")
}
