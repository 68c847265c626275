//! `--train`: keeping the user's own mistakes from the games of some files.

use anyhow::Result;
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::review::words;
use chess_app::words::counted;
use chess_core::Color;
use chess_core::pgn::Tags;
use chess_files::mistakes;
use chess_study::identity::Identity;
use chess_study::puzzles::{Intake, OwnMistake};
use chess_study::scheduler::Helping;

use super::arguments::Arguments;
use super::game::ReviewedGame;

/// Which of the `sides` that were asked for are the user's. In a game that does not show who the
/// user is, naming a player does.
pub(super) fn own_sides(
    sides: &[Color],
    tags: &Tags,
    identity: &Identity,
    arguments: &Arguments,
) -> Vec<Color> {
    let own = identity.side(tags);
    let is_own = |&side: &Color| own.map_or(arguments.player.is_some(), |own| own == side);
    sides.iter().copied().filter(is_own).collect()
}

/// The mistakes so far. They are kept together at the end, since keeping any rewrites them all.
pub(super) struct Training {
    identity: Identity,
    puzzles: Vec<OwnMistake>,
    /// For each game that has any, the blunders that made no puzzle.
    passed_over: Vec<String>,
    own_games: usize,
    other_games: usize,
}

impl Training {
    pub(super) fn new(identity: Identity) -> Self {
        Self {
            identity,
            puzzles: Vec::new(),
            passed_over: Vec::new(),
            own_games: 0,
            other_games: 0,
        }
    }

    pub(super) fn add(&mut self, game: ReviewedGame, arguments: &Arguments) {
        let sides = own_sides(&game.sides, &game.tree.tags, &self.identity, arguments);
        if sides.is_empty() {
            self.other_games += 1;
            return;
        }
        self.own_games += 1;
        let errors = game.errors().filter(|error| sides.contains(&error.mover()));
        if let Some(blunders) = words::blunders_without_puzzle(errors, &game.puzzles) {
            self.passed_over.push(format!("{}, game {}: {blunders}", game.file, game.number));
        }
        self.puzzles.extend(words::from_game(game.puzzles, &game.tree.tags));
    }

    /// Keeps the mistakes, and returns what there is to say.
    pub(super) fn finish(self, arguments: &Arguments) -> Result<Vec<String>> {
        let mut lines = self.passed_over;
        if self.other_games > 0 {
            let games = counted(self.other_games as u64, "game");
            lines.push(match &arguments.player {
                Some(player) => format!(
                    "Only your own mistakes become puzzles, and `{player}` was your opponent in \
                     {games}. A pupil's go with --profile NAME."
                ),
                None => format!(
                    "Only your own mistakes become puzzles, and no player is known to be you in \
                     {games}. Say who you are with --player NAME."
                ),
            });
        }
        if self.own_games > 0 {
            lines.push(keep(self.puzzles, &arguments.profile)?);
        }
        Ok(lines)
    }
}

fn keep(puzzles: Vec<OwnMistake>, profile: &Profile) -> Result<String> {
    let found = puzzles.len();
    let intake = if found > Helping::SIZE { Intake::Daily } else { Intake::AtOnce };
    let kept = mistakes::keep(&profile.data_folder()?, puzzles, intake)?;
    warn(&kept.damage);
    let kept = words::kept(kept.value);
    let command = profile.command("puzzles");
    Ok(match intake {
        _ if found == 0 => kept,
        Intake::AtOnce => format!("{kept} Solve with `{command}`."),
        Intake::Daily => format!("{kept} Solve {} a day with `{command}`.", Helping::SIZE),
    })
}
