//! Gradient boosting: many small regression trees, each fitted to what those before it got wrong.

/// How many trees there are, and the share of its answer that each adds.
const TREES: usize = 450;
const LEARNING_RATE: f64 = 0.04;
const DEPTH: usize = 4;
/// No leaf rests on fewer samples.
const SMALLEST_LEAF: usize = 20;
/// Each tree sees one trait in this many, in turn, so that the trees differ.
const TRAIT_STRIDE: usize = 3;

/// Traits, and the value to be predicted from them.
pub(super) type Sample<'a> = (&'a [f64], f64);

/// A fitted model.
pub(super) struct Forest {
    mean: f64,
    trees: Vec<Tree>,
}

enum Tree {
    Leaf(f64),
    Branch { split: Split, below: Box<Tree>, above: Box<Tree> },
}

#[derive(Clone, Copy)]
struct Split {
    /// Of the trait.
    index: usize,
    /// The least amount that counts as above.
    threshold: f64,
    /// The greater this is, the less squared error is left.
    merit: f64,
}

impl Forest {
    /// There must be a sample, and all must have the same number of traits.
    pub(super) fn fit(samples: &[Sample]) -> Self {
        let mean = mean(samples);
        let mut residuals: Vec<Sample> =
            samples.iter().map(|&(traits, value)| (traits, value - mean)).collect();
        let mut trees = Vec::new();
        for round in 0..TREES {
            let visible = (round % TRAIT_STRIDE..samples[0].0.len()).step_by(TRAIT_STRIDE);
            let tree = Tree::fit(&residuals, &visible.collect::<Vec<_>>(), DEPTH);
            for (traits, residual) in &mut residuals {
                *residual -= tree.predict(traits);
            }
            trees.push(tree);
        }
        Self { mean, trees }
    }

    pub(super) fn predict(&self, traits: &[f64]) -> f64 {
        self.mean + self.trees.iter().map(|tree| tree.predict(traits)).sum::<f64>()
    }
}

impl Tree {
    fn fit(samples: &[Sample], visible: &[usize], depth: usize) -> Self {
        let splits = visible.iter().filter_map(|&index| best_split(samples, index));
        if depth > 0
            && let Some(split) = splits.max_by(|one, other| one.merit.total_cmp(&other.merit))
        {
            let (below, above): (Vec<Sample>, Vec<Sample>) =
                samples.iter().partition(|(traits, _)| traits[split.index] < split.threshold);
            let fit = |samples: &[Sample]| Box::new(Self::fit(samples, visible, depth - 1));
            return Self::Branch { split, below: fit(&below), above: fit(&above) };
        }
        Self::Leaf(LEARNING_RATE * mean(samples))
    }

    fn predict(&self, traits: &[f64]) -> f64 {
        match self {
            Self::Leaf(value) => *value,
            Self::Branch { split, below, .. } if traits[split.index] < split.threshold => {
                below.predict(traits)
            }
            Self::Branch { above, .. } => above.predict(traits),
        }
    }
}

fn best_split(samples: &[Sample], index: usize) -> Option<Split> {
    let mut sorted: Vec<(f64, f64)> =
        samples.iter().map(|&(traits, value)| (traits[index], value)).collect();
    sorted.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let total: f64 = sorted.iter().map(|&(_, value)| value).sum();
    let mut sum = 0.0;
    let mut best: Option<Split> = None;
    for below in 1..sorted.len() {
        let (amount, value) = sorted[below - 1];
        let (threshold, _) = sorted[below];
        let above = sorted.len() - below;
        sum += value;
        let merit = sum.powi(2) / below as f64 + (total - sum).powi(2) / above as f64;
        let is_possible = amount < threshold && below.min(above) >= SMALLEST_LEAF;
        if is_possible && best.is_none_or(|best| merit > best.merit) {
            best = Some(Split { index, threshold, merit });
        }
    }
    best
}

fn mean(samples: &[Sample]) -> f64 {
    samples.iter().map(|&(_, value)| value).sum::<f64>() / samples.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_a_step_in_each_of_two_traits() {
        let value = |traits: &[f64]| {
            700.0 + 300.0 * f64::from(traits[0] >= 5.0) - 100.0 * f64::from(traits[1] >= 3.0)
        };
        let grid: Vec<[f64; 2]> = (0..100).map(|it| [it / 10, it % 10].map(f64::from)).collect();
        let samples: Vec<Sample> = grid.iter().map(|traits| (&traits[..], value(traits))).collect();
        let forest = Forest::fit(&samples);
        for unseen in [[1.5, 0.5], [7.5, 0.5], [1.5, 20.0], [7.5, 6.5]] {
            assert!((forest.predict(&unseen) - value(&unseen)).abs() < 2.0, "{unseen:?}");
        }
    }
}
