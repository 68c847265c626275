//! Making the shards of labelled positions.

use anyhow::Result;
use chess_core::Position;
use chess_engine::uci::EngineCommand;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::folder::{Folder, SHARD_SAMPLES};
use crate::games::{OnePlyGames, SearchedGames};
use crate::sample::Sample;
use crate::teacher::Teacher;

/// Makes whichever of the shards from 0 to `last` are missing. A shard's number is its seed.
/// The even shards come from searched games, and the odd ones from one-ply games.
pub(crate) fn make_shards(folder: &Folder, last: u64, stockfish: EngineCommand) -> Result<()> {
    let missing: Vec<u64> = (0..=last).filter(|&shard| !folder.has_shard(shard)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let mut teacher = Teacher::start(stockfish, folder.path(), &trials())?;
    for shard in missing {
        let mut searched = SearchedGames::new(shard);
        let mut one_ply = OnePlyGames::new(shard);
        let mut samples = Vec::new();
        while samples.len() < SHARD_SAMPLES {
            let keep =
                |position: &Position| samples.push(Sample::new(position, teacher.label(position)));
            if shard.is_multiple_of(2) {
                searched.play(keep);
            } else {
                one_ply.play(keep);
            }
        }
        samples.truncate(SHARD_SAMPLES);
        samples.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(shard));
        folder.write_shard(shard, &samples)?;
        eprintln!("Labelled shard {shard} of {last}");
    }
    Ok(())
}

/// A few hundred positions of all kinds, on which the teacher is checked.
fn trials() -> Vec<Position> {
    let mut games = OnePlyGames::new(u64::MAX);
    let mut positions = Vec::new();
    for _ in 0..100 {
        games.play(|position| positions.push(position.clone()));
    }
    positions.into_iter().step_by(70).collect()
}
