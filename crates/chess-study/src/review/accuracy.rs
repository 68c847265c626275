//! How well one side played a game, by lichess's formulas.

use chess_core::{Color, Score};

use super::{Mark, Review, winning_chances};

/// Beyond this lead, in centipawns, more makes no difference. A mate counts as this much.
const CEILING: i32 = 1000;

/// One side's play in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Performance {
    /// From 0 to 100.
    pub accuracy: f64,
    /// The average centipawn loss.
    pub acpl: f64,
    marks: [usize; 3],
}

impl Performance {
    /// How many of its moves have this mark.
    pub fn count(&self, mark: Mark) -> usize {
        self.marks[mark as usize]
    }
}

impl Review {
    /// How `side` played, as far as the game is analysed without a gap; `None` before its first move.
    pub fn performance(&self, side: Color) -> Option<Performance> {
        let lead = |ply: usize| {
            let score = self.scores[ply]?;
            Some(if self.position(ply).turn() == side { score } else { -score })
        };
        let leads: Vec<Score> = (0..=self.plies()).map_while(lead).collect();
        let ends_in_mate = leads.len() > self.plies() && self.game().position().is_checkmate();
        let moves_first = self.position(0).turn() == side;
        let (accuracy, acpl) = accuracy_and_acpl(&leads, moves_first, ends_in_mate)?;
        let mut marks = [0; 3];
        for mark in self.errors(Some(side)).filter_map(|error| error.mark()) {
            marks[mark as usize] += 1;
        }
        Some(Performance { accuracy, acpl, marks })
    }
}

/// The accuracy and the average centipawn loss of the side that has these `leads`, one for each
/// position; `None` if it made no move.
pub(crate) fn accuracy_and_acpl(
    leads: &[Score],
    moves_first: bool,
    ends_in_mate: bool,
) -> Option<(f64, f64)> {
    // lichess leaves the mating move out, which will not do if it is the side's only one.
    let counted = leads.len() - usize::from(ends_in_mate && leads.len() > 3);
    let leads: Vec<i32> = leads[..counted].iter().copied().map(clamped).collect();
    let first = usize::from(!moves_first);
    let plies: Vec<usize> = (first..leads.len().saturating_sub(1)).step_by(2).collect();
    if plies.is_empty() {
        return None;
    }
    let losses = plies.iter().map(|&ply| f64::from((leads[ply] - leads[ply + 1]).max(0)));
    Some((accuracy(&leads, &plies), mean(losses)))
}

fn clamped(score: Score) -> i32 {
    match score {
        Score::Centipawns(lead) => lead.clamp(-CEILING, CEILING),
        Score::Mate(moves) => CEILING * moves.signum(),
    }
}

/// The average of two means of the moves' accuracies: the harmonic one, which a single blunder pulls
/// far down, and one that weighs each move by how sharp the game was around it.
fn accuracy(leads: &[i32], plies: &[usize]) -> f64 {
    let chances: Vec<f64> =
        leads.iter().map(|&lead| winning_chances(Score::Centipawns(lead))).collect();
    let window = ((chances.len() - 1) / 10).clamp(2, 8);
    let weight = |&ply: &usize| {
        let start = (ply + 2).saturating_sub(window);
        standard_deviation(&chances[start..start + window]).clamp(0.5, 12.0)
    };
    let of_move = |&ply: &usize| move_accuracy(chances[ply] - chances[ply + 1]);
    let weighted =
        mean(plies.iter().map(|ply| of_move(ply) * weight(ply))) / mean(plies.iter().map(weight));
    let harmonic = mean(plies.iter().map(|ply| of_move(ply).max(1.0).recip())).recip();
    f64::midpoint(weighted, harmonic)
}

fn move_accuracy(fall: f64) -> f64 {
    (103.1668 * (-0.043_544 * fall).exp() - 2.1669).clamp(0.0, 100.0)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn standard_deviation(values: &[f64]) -> f64 {
    let centre = mean(values.iter().copied());
    mean(values.iter().map(|value| (value - centre).powi(2))).sqrt()
}
