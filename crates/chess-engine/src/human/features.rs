//! What is counted of one move.

use super::Feature;
use super::weights::weight;

/// The features of a move, each with its amount.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Features(Vec<(Feature, f32)>);

impl Features {
    /// Each feature and its amount, which is 1 for those that are either there or not.
    pub fn iter(&self) -> impl Iterator<Item = (Feature, f32)> {
        self.0.iter().copied()
    }

    pub(super) fn add(&mut self, feature: Feature, amount: f32) {
        if amount != 0.0 {
            self.0.push((feature, amount));
        }
    }

    /// Adds a feature that is either there or not.
    pub(super) fn mark(&mut self, feature: Feature) {
        self.add(feature, 1.0);
    }

    pub(super) fn mark_if(&mut self, feature: Feature, is_present: bool) {
        self.add(feature, f32::from(is_present));
    }

    /// The sum of the amounts, each times its fitted weight.
    pub fn weighted_sum(&self) -> f32 {
        self.iter().map(|(feature, amount)| weight(feature) * amount).sum()
    }
}
