//! The engine's evaluation again, in real numbers, with its slope for each weight.

use chess_core::Position;
use chess_engine::evaluation::weight::{
    CHANCES, COLUMNS, ENDGAME, GOOD_CHANCES, MIDDLEGAME, THEME_GRAIN, THEMES,
};
use chess_engine::evaluation::{Term, breakdown};

/// A weight of the engine, before it is rounded.
pub(crate) type Weight = [f32; COLUMNS];

/// What the evaluation needs to know about a position. The arrays have White first.
pub(crate) struct Features {
    /// The place of a weight among [`compiled_weights`], and how often it applies.
    counts: [Box<[(u16, i16)]>; 2],
    middlegame: f32,
    winnability: [f32; 2],
}

/// White's lead in centipawns, and how it changes with each side's sum of weights.
pub(crate) struct Lead {
    pub(crate) value: f32,
    slopes: [Weight; 2],
}

impl Features {
    /// `None` for a position that is judged without weights.
    pub(crate) fn of(position: &Position) -> Option<Self> {
        let parts = breakdown(position)?;
        let counts = parts.features.map(|features| {
            let place = |term, index| (first_index(term) + index) as u16;
            features.iter().map(|it| (place(it.term, it.index), it.count as i16)).collect()
        });
        Some(Self { counts, middlegame: parts.middlegame, winnability: parts.winnability })
    }

    pub(crate) fn lead(&self, weights: &[Weight]) -> Lead {
        let sums = self.counts.each_ref().map(|counts| {
            let mut sum = Weight::default();
            for &(index, count) in counts {
                add_scaled(&mut sum, weights[usize::from(index)], count.into());
            }
            sum
        });
        let mut lead = Lead { value: 0.0, slopes: Default::default() };
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            lead.add_tapered(&sums, side, sign, self.middlegame);
            lead.add_themes(&sums, side, sign);
        }
        lead.scale(&sums, self.winnability);
        lead
    }

    /// Adds `factor` times the slope of the `lead` for each weight to `gradient`.
    pub(crate) fn add_gradient(&self, lead: &Lead, factor: f32, gradient: &mut [Weight]) {
        for (counts, slope) in self.counts.iter().zip(lead.slopes) {
            for &(index, count) in counts {
                add_scaled(&mut gradient[usize::from(index)], slope, factor * f32::from(count));
            }
        }
    }
}

impl Lead {
    fn add_tapered(&mut self, sums: &[Weight; 2], side: usize, sign: f32, middlegame: f32) {
        for (column, share) in [(MIDDLEGAME, middlegame), (ENDGAME, 1.0 - middlegame)] {
            self.value += sign * share * sums[side][column];
            self.slopes[side][column] = sign * share;
        }
    }

    fn add_themes(&mut self, sums: &[Weight; 2], side: usize, sign: f32) {
        for [ours, theirs] in THEMES {
            let sum = (sums[side][ours] + sums[1 - side][theirs]).max(0.0);
            let half_slope = sign * sum / THEME_GRAIN as f32;
            self.value += half_slope * sum;
            self.slopes[side][ours] = 2.0 * half_slope;
            self.slopes[1 - side][theirs] = 2.0 * half_slope;
        }
    }

    fn scale(&mut self, sums: &[Weight; 2], winnability: [f32; 2]) {
        let (ahead, grain) = (usize::from(self.value < 0.0), GOOD_CHANCES as f32);
        let [winning, losing] = CHANCES;
        let chances = sums[ahead][winning] + sums[1 - ahead][losing];
        let divisor = grain + chances.abs();
        let factor = winnability[ahead] * (1.0 + chances / divisor);
        self.slopes = self.slopes.map(|slopes| slopes.map(|slope| slope * factor));
        let slope = self.value * winnability[ahead] * grain / divisor.powi(2);
        (self.slopes[ahead][winning], self.slopes[1 - ahead][losing]) = (slope, slope);
        self.value *= factor;
    }
}

/// The weights of every term, one after another.
pub(crate) fn compiled_weights() -> Vec<Weight> {
    Term::ALL.into_iter().flat_map(Term::weights).map(|weight| weight.map(f32::from)).collect()
}

/// Where the weights of `term` start in such a list.
pub(crate) fn first_index(term: Term) -> usize {
    const FIRST: [usize; Term::ALL.len()] = {
        let (mut first, mut at) = ([0; Term::ALL.len()], 1);
        while at < first.len() {
            first[at] = first[at - 1] + Term::ALL[at - 1].weights().len();
            at += 1;
        }
        first
    };
    FIRST[term as usize]
}

pub(crate) fn add_scaled(sum: &mut Weight, addend: Weight, factor: f32) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += addend * factor;
    }
}

#[cfg(test)]
mod tests {
    use chess_engine::evaluation::evaluate;

    use super::*;
    use crate::games;

    fn positions() -> impl Iterator<Item = (Features, Position)> {
        let positions = (0..4).flat_map(|seed| games::play(seed, 50).unwrap());
        positions.filter_map(|position| Some((Features::of(&position)?, position)))
    }

    #[test]
    fn the_lead_is_the_engines() {
        let weights = compiled_weights();
        // In a rout the engine adds a bonus that is not fitted.
        let contested = || positions().filter(|(_, position)| evaluate(position).abs() < 400);
        assert!(contested().count() > 100);
        for (features, position) in contested() {
            let lead = features.lead(&weights).value * position.turn().pick(1.0, -1.0);
            // The engine rounds at each step.
            assert!((lead - evaluate(&position) as f32).abs() < 8.0, "{position}");
        }
    }

    #[test]
    fn the_gradient_foretells_a_small_change() {
        let weights = compiled_weights();
        // A lead near zero could change sides, and with them its scale.
        for (features, position) in positions().filter(|(_, it)| evaluate(it).abs() > 20).take(40) {
            let lead = features.lead(&weights);
            let mut gradient = vec![Weight::default(); weights.len()];
            features.add_gradient(&lead, 1.0, &mut gradient);
            for column in 0..COLUMNS {
                let (mut changed, tempo) = (weights.clone(), first_index(Term::Tempo));
                changed[tempo][column] += 1.0;
                let change = features.lead(&changed).value - lead.value;
                assert!((change - gradient[tempo][column]).abs() < 0.01, "{column} in {position}");
            }
        }
    }
}
