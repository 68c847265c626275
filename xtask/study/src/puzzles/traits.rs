//! What can be measured of a puzzle that makes it hard or easy for a person.

use anyhow::{Context, Result};
use chess_core::{Game, Move, Position, Role};
use chess_engine::human::{self, Drawback, Features};
use chess_engine::{Engine, Limits, Line, Unwatched};
use chess_study::puzzles::Puzzle;
use chess_study::puzzles::finder::chances;

/// A move of the solution is compared with this many others, those that most catch the eye.
const RIVALS: usize = 4;
/// A hasty solver and a careful one: the plies that each looks ahead, and the care that each takes.
const SOLVERS: [(u8, f32); 2] = [(1, 0.7), (3, 1.2)];

/// The puzzle's length, whether it mates, and how full the board is. Then, for each amount that is
/// measured at every turn, its first and last value, its sum and its greatest.
pub(super) fn of(puzzle: &Puzzle, engine: &mut Engine) -> Result<Vec<f64>> {
    let (before, mistake) = puzzle.mistake().context("the puzzle follows no move")?;
    let mut game = Game::new(before.clone());
    let mut turns = Vec::new();
    engine.new_game();
    for pair in [&[mistake], puzzle.solution()].concat().chunks_exact(2) {
        turns.push(play_turn(&mut game, pair[0], pair[1], engine)?);
    }
    let men = puzzle.position().occupied();
    let pieces = men ^ puzzle.position().by_role(Role::Pawn);
    let mut traits = vec![turns.len() as f64, f64::from(puzzle.ends_in_mate())];
    traits.extend([men.len(), pieces.len()].map(f64::from));
    for index in 0..turns[0].len() {
        let amounts: Vec<f64> = turns.iter().map(|turn| turn[index]).collect();
        let greatest = amounts.iter().copied().fold(f64::MIN, f64::max);
        traits.extend([amounts[0], amounts[amounts.len() - 1], amounts.iter().sum(), greatest]);
    }
    Ok(traits)
}

/// Plays the opponent's move and the solver's, and measures them.
fn play_turn(game: &mut Game, theirs: Move, ours: Move, engine: &mut Engine) -> Result<Vec<f64>> {
    let replies = game.position().legal_move_count();
    let mut amounts = vec![surprise(&by_appeal(game), theirs), f64::from(replies)];
    game.play(theirs)?;
    amounts.extend(distractions(game, engine));
    amounts.extend(looks(game.position(), ours).map(f64::from));
    amounts.extend(temptations(game, ours, engine)?);
    game.play(ours)?;
    let position = game.position();
    let lead = position.turn().pick(-1, 1) * position.material_balance();
    let outlook = glance(game, engine).unwrap_or(0.0);
    amounts.extend([f64::from(position.is_check()), f64::from(lead), outlook]);
    Ok(amounts)
}

/// The moves, checks and captures that there are to look at, and how much there is to fear.
fn distractions(game: &Game, engine: &mut Engine) -> [f64; 4] {
    let position = game.position();
    let moves = position.legal_moves();
    let checks = moves.iter().filter(|&&it| position.after(it).is_check()).count();
    let captures = moves.iter().filter(|&&it| position.captured_by(it).is_some()).count();
    let danger = position.pass().and_then(|pass| glance(&Game::new(position.after(pass)), engine));
    [moves.len() as f64, checks as f64, captures as f64, danger.unwrap_or(100.0)]
}

/// The piece that moves, how far it goes, how near it comes to the king, and what it takes.
fn looks(position: &Position, due: Move) -> [i32; 4] {
    [
        due.role() as i32,
        due.from().distance(due.to()).into(),
        due.to().distance(position.king(!position.turn())).into(),
        position.captured_by(due).map_or(0, |victim| victim.role.points()),
    ]
}

/// How surprising the `due` move is at first sight. Then for each of the [`SOLVERS`], how
/// surprising it is after thought, and how good it and its best rival look.
fn temptations(game: &Game, due: Move, engine: &mut Engine) -> Result<Vec<f64>> {
    let appeals = by_appeal(game);
    let rivals = appeals.iter().map(|&(legal, _)| legal).filter(|&legal| legal != due);
    let candidates: Vec<Move> = rivals.take(RIVALS).chain([due]).collect();
    let mut amounts = vec![surprise(&appeals, due)];
    for (depth, care) in SOLVERS {
        let limits = Limits::depth(depth).with_lines(candidates.len()).among(candidates.clone());
        let found = engine.analyse(game, &limits, &mut Unwatched).context("there is no move")?;
        let weigh = |line: &Line| {
            let Drawback { size, visibility } = Drawback::of(game, line, found.best());
            let drawback = f64::from(care * size * visibility.weighted_sum().exp());
            (line.first_move(), merit(&appeals, line.first_move()) - drawback)
        };
        let merits: Vec<(Move, f64)> = found.lines().iter().map(weigh).collect();
        let [ours, rival] = [true, false].map(|is_due| {
            let line = found.lines().iter().find(|line| (line.first_move() == due) == is_due);
            line.map_or(0.0, |line| chances(line.score))
        });
        amounts.extend([surprise(&merits, due), ours, rival, ours - rival]);
    }
    Ok(amounts)
}

/// The legal moves, each with its appeal, the greatest first.
fn by_appeal(game: &Game) -> Vec<(Move, f64)> {
    let weigh = |(legal, features): (Move, Features)| (legal, features.weighted_sum().into());
    let mut appeals: Vec<(Move, f64)> = human::appeal(game).into_iter().map(weigh).collect();
    appeals.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    appeals
}

fn merit(merits: &[(Move, f64)], wanted: Move) -> f64 {
    merits.iter().find(|&&(legal, _)| legal == wanted).map_or(0.0, |&(_, merit)| merit)
}

/// Minus the logarithm of the chance that a person plays `chosen` among moves of these merits.
fn surprise(merits: &[(Move, f64)], chosen: Move) -> f64 {
    merits.iter().map(|(_, merit)| merit.exp()).sum::<f64>().ln() - merit(merits, chosen)
}

/// The chances of the side to move, as they look one ply ahead. `None` if it has no move.
fn glance(game: &Game, engine: &mut Engine) -> Option<f64> {
    engine.analyse(game, &Limits::depth(1), &mut Unwatched).map(|found| chances(found.score()))
}
