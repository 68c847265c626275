//! A game that has not started: its players, clock and first position.

use chess_core::Position;
use chess_core::live::{LiveGame, TimeControl};
use chess_core::tree::{GameTree, NodeId};
use chess_study::players::{Computer, Players};
use rand::TryRng;
use rand::rngs::SysRng;

/// A game that has not started.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Who plays.
    pub players: Players,
    /// `None` for an untimed game.
    pub control: Option<TimeControl>,
    /// Play starts at its cursor.
    pub tree: GameTree,
}

impl Setup {
    /// An untimed game between two people with no names. Some Chess960 positions do not show that
    /// they are.
    pub fn new(start: Position, is_chess960: bool) -> Self {
        let mut tree = GameTree::new(start);
        if is_chess960 {
            tree.tags.set("Variant", "Chess960");
        }
        Self { players: Players::default(), control: None, tree }
    }

    /// An untimed game that goes on from `node`, with the moves that led there.
    pub(crate) fn from_line(tree: &GameTree, node: NodeId, computer: Option<Computer>) -> Self {
        let is_chess960 =
            tree.start().has_chess960_castling() || tree.tags.get("Variant") == Some("Chess960");
        let mut setup = Self::new(tree.start().clone(), is_chess960);
        for played in tree.path_to(node).into_iter().filter_map(|step| tree.move_to(step)) {
            setup.tree.play(played).expect("another tree holds the same moves");
        }
        setup.players.computer = computer;
        setup
    }

    /// The game after `live`: the same again, with the sides swapped.
    pub(super) fn rematch(live: &LiveGame) -> Self {
        Self {
            players: Players::of(&live.tree().tags).swapped(),
            control: live.clock().map(chess_core::live::Clock::control),
            ..Self::from_line(live.tree(), live.origin(), None)
        }
    }

    /// The game, dated today. The `engine` is named if it is another program.
    pub fn into_game(mut self, engine: Option<&str>) -> LiveGame {
        let tags = &mut self.tree.tags;
        tags.set("Event", "Casual game");
        tags.set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
        tags.set("Round", "-");
        self.players.write(tags);
        if let Some(computer) = self.players.computer {
            computer.sign(engine, tags);
        }
        LiveGame::new(self.tree, self.control)
    }
}

/// The Chess960 start position with this number, counting round again from 960.
#[expect(clippy::missing_panics_doc, reason = "every number below 960 has a position")]
pub fn chess960(number: u64) -> Position {
    Position::chess960((number % 960) as u16).expect("every number below 960 has a position")
}

/// A system with no randomness to give still gets a game, though always the same one.
pub(super) fn random_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_default()
}
