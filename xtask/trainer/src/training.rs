//! Going through the shards, a batch at a time.

use anyhow::Result;
use chess_engine::evaluation::network::Network;

use crate::adam::Adam;
use crate::folder::{Folder, SHARD_SAMPLES};
use crate::gradient::loss_and_gradient;
use crate::parameters::Parameters;

/// The samples of one step.
const BATCH: usize = 4_096;
const BATCHES_PER_SHARD: u64 = (SHARD_SAMPLES / BATCH) as u64;
/// The learning rate rises to this in the first steps, and then falls steadily to nothing.
const PEAK_RATE: f32 = 0.001;
const WARM_UP_STEPS: f32 = 200.0;
const STEPS_PER_CHECKPOINT: u64 = 4_000;
/// This shard is never trained on, and shows whether the network carries over to other games.
const HELD_OUT_SHARD: u64 = 0;

/// Goes `epochs` times through shards 1 to `shards`, from the checkpoint if there is one, and
/// otherwise from the weights at the `start`.
pub(crate) fn train(
    folder: &Folder,
    start: Parameters,
    shards: u64,
    epochs: u64,
) -> Result<Network> {
    let mut adam = folder.read_checkpoint()?.unwrap_or_else(|| Adam::new(start));
    if adam.steps > 0 {
        eprintln!("Going on from the checkpoint, at step {}", adam.steps);
    }
    let held_out = folder.read_samples(HELD_OUT_SHARD, 0, 32 * BATCH)?;
    let steps = epochs * shards * BATCHES_PER_SHARD;
    while adam.steps < steps {
        // The shards take turns, so that no stretch of training sees only a few games.
        let shard = 1 + adam.steps % shards;
        let batch = (adam.steps / shards % BATCHES_PER_SHARD) as usize;
        let samples = folder.read_samples(shard, batch * BATCH, BATCH)?;
        let (_, gradient) = loss_and_gradient(&adam.weights.quantised(), &samples);
        adam.descend(&gradient, learning_rate(adam.steps, steps));
        if adam.steps.is_multiple_of(STEPS_PER_CHECKPOINT) || adam.steps == steps {
            folder.write_checkpoint(&adam)?;
            let (loss, _) = loss_and_gradient(&adam.weights.quantised(), &held_out);
            eprintln!("Step {} of {steps}: the held-out loss is {loss:.6}", adam.steps);
        }
    }
    Ok(adam.weights.quantised())
}

fn learning_rate(step: u64, steps: u64) -> f32 {
    let warmth = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
    PEAK_RATE * warmth * (1.0 - step as f32 / steps as f32)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::games::OnePlyGames;
    use crate::sample::Sample;

    #[test]
    fn training_learns_and_goes_on_from_a_checkpoint_as_if_it_had_not_stopped() {
        let mut samples = Vec::new();
        OnePlyGames::new(1).play(|position| {
            let material = position.turn().pick(100, -100) * position.material_balance();
            samples.push(Sample::new(position, material as i16));
        });
        samples.truncate(64);
        let descend = |adam: &mut Adam| {
            let (loss, gradient) = loss_and_gradient(&adam.weights.quantised(), &samples);
            adam.descend(&gradient, 0.001);
            loss
        };
        let mut adam = Adam::new(Parameters::random(&mut Xoshiro256PlusPlus::seed_from_u64(0)));
        let losses: Vec<f32> = (0..20).map(|_| descend(&mut adam)).collect();
        assert!(losses[19] < losses[0] / 2.0, "{losses:?}");

        let mut resumed = Adam::from_bytes(&adam.to_bytes()).unwrap();
        descend(&mut adam);
        descend(&mut resumed);
        assert!(resumed == adam);
        assert!(Adam::from_bytes(&adam.to_bytes()[..1_000]).is_err());
    }
}
