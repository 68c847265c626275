//! The Adam optimiser, which gives rare and common features steps of a like size.

use chess_engine::evaluation::weight::COLUMNS;

use crate::model::Weight;

pub(crate) struct Adam {
    /// For each weight, the running means of its gradient and of that gradient's square.
    moments: Vec<(Weight, Weight)>,
}

impl Adam {
    pub(crate) fn new(weights: usize) -> Self {
        Self { moments: vec![([0.0; COLUMNS], [1.0; COLUMNS]); weights] }
    }

    /// Each column moves by at most about its one of the `steps`.
    pub(crate) fn descend(&mut self, weights: &mut [Weight], gradient: &[Weight], steps: Weight) {
        let rows = weights.iter_mut().zip(gradient).zip(&mut self.moments);
        for ((weight, slope), (mean, square)) in rows {
            for column in 0..COLUMNS {
                mean[column] += 0.1 * (slope[column] - mean[column]);
                square[column] += 0.005 * (slope[column].powi(2) - square[column]);
                weight[column] -= steps[column] * mean[column] / (square[column].sqrt() + 0.01);
            }
        }
    }
}
