//! The `endings` command: mating with a queen or a rook against the best defence.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use chess_core::{Color, Game, Move, Position, Role, Setup};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::common::CommonArguments;
use crate::mate_table::{MateTable, Placement};
use crate::pace::Pace;
use crate::player::Player;

/// Mate with K+Q and K+R against a king that defends perfectly, by default at 0.05 s a move
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of random positions of each ending
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..))]
    positions: u16,
    #[command(flatten)]
    common: CommonArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut is_perfect = true;
    for role in [Role::Queen, Role::Rook] {
        is_perfect &= run_ending(role, arguments)?;
    }
    Ok(if is_perfect { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints how the engine does with one `role`, and returns whether it always mated.
fn run_ending(role: Role, arguments: &Arguments) -> Result<bool> {
    let pace = arguments.common.pace.or(Pace::MoveTime(Duration::from_millis(50)));
    let table = MateTable::new(role);
    let won: Vec<(Placement, u8)> =
        Placement::all().filter_map(|start| Some((start, table.moves_to_mate(start)?))).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(arguments.common.jobs.seed);
    let starts: Vec<_> = won.sample(&mut random, arguments.positions.into()).collect();
    let start = |seed| Player::start(&arguments.common.engine.entrant(seed)?);
    let games = arguments.common.jobs.run(starts.len(), start, |player, index| {
        let start = set_up(starts[index].0, role, Color::ALL[index % 2])?;
        play(player, start, &table, pace)
    })?;

    let mut lengths = Vec::new();
    let mut perfect_total = 0;
    for (game, &&(_, perfect)) in games.iter().zip(&starts) {
        if game.position().is_checkmate() {
            lengths.push(game.moves().len().div_ceil(2));
            perfect_total += usize::from(perfect);
        } else {
            writeln!(io::stdout(), "No mate from {}", game.earlier_positions()[0])?;
        }
    }
    let mean = |total: usize| total as f64 / lengths.len().max(1) as f64;
    writeln!(
        io::stdout(),
        "K+{} at {pace}: mated in {} of {}, in {:.1} moves (perfect play {:.1}), at most {}",
        role.letter(),
        lengths.len(),
        games.len(),
        mean(lengths.iter().sum()),
        mean(perfect_total),
        lengths.iter().max().unwrap_or(&0),
    )?;
    Ok(lengths.len() == games.len())
}

/// The defender claims any draw, so a mate always comes within fifty moves.
fn play(player: &mut Player, start: Position, table: &MateTable, pace: Pace) -> Result<Game> {
    player.new_game()?;
    let attacker = start.turn();
    let mut game = Game::new(start);
    while game.ending_or_claim().is_none() {
        let chosen = if game.position().turn() == attacker {
            player.choose(&game, pace)?.0
        } else {
            best_defence(game.position(), table).context("the game is not over")?
        };
        game.play(chosen)?;
    }
    Ok(game)
}

/// Takes the piece if it can, and otherwise puts off mate for longest.
fn best_defence(position: &Position, table: &MateTable) -> Option<Move> {
    let king = position.king(!position.turn());
    let piece = (position.occupied() ^ position.by_role(Role::King)).first()?;
    position.legal_moves().into_iter().max_by_key(|step| {
        table.moves_to_mate(Placement { king, piece, lone_king: step.to() }).unwrap_or(u8::MAX)
    })
}

fn set_up(placement: Placement, role: Role, attacker: Color) -> Result<Position> {
    let mut setup = Setup { turn: attacker, ..Setup::empty() };
    setup.board[placement.king.index()] = Some(Role::King.of(attacker));
    setup.board[placement.piece.index()] = Some(role.of(attacker));
    setup.board[placement.lone_king.index()] = Some(Role::King.of(!attacker));
    Ok(setup.validate()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defender_takes_a_loose_piece_and_avoids_a_quick_mate() {
        let table = MateTable::new(Role::Rook);
        let defence = |fen: &str| {
            let position: Position = fen.parse().unwrap();
            position.san(best_defence(&position, &table).unwrap())
        };
        assert_eq!(defence("8/8/8/3k4/3R4/8/8/K7 b - - 0 1"), "Kxd4");
        // Kh8 would allow Ra8 mate.
        assert_eq!(defence("6k1/8/6K1/8/8/8/8/R7 b - - 0 1"), "Kf8");
    }
}
