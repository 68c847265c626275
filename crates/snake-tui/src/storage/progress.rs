//! How far the player has come in the campaign.

use std::collections::BTreeMap;

use cli_support::{Document, FormatError};
use serde::{Deserialize, Serialize};
use snake_core::{Level, campaign};

/// The fewest steps in which each level has been cleared. Stars and open levels follow from that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampaignProgress {
    best_steps: BTreeMap<usize, u32>,
}

/// The level with this number was cleared in that many steps.
#[derive(Debug, Serialize, Deserialize)]
pub struct Clearance {
    pub(crate) level: usize,
    pub(crate) steps: u32,
}

impl CampaignProgress {
    pub(crate) fn best_steps(&self, number: usize) -> Option<u32> {
        self.best_steps.get(&number).copied()
    }

    /// The stars that there are to earn.
    pub(crate) fn most_stars() -> usize {
        campaign::levels().len() * usize::from(Level::MAX_STARS)
    }

    /// 0 for a level that has not been cleared.
    pub(crate) fn stars(&self, number: usize) -> u8 {
        let stars = || campaign::level(number)?.stars_for(self.best_steps(number)?);
        stars().unwrap_or(0)
    }

    pub(crate) fn total_stars(&self) -> usize {
        self.best_steps.keys().map(|&number| usize::from(self.stars(number))).sum()
    }

    pub(crate) fn is_complete(&self) -> bool {
        (1..=campaign::levels().len()).all(|number| self.best_steps.contains_key(&number))
    }

    pub(crate) fn is_open(&self, number: usize) -> bool {
        campaign::is_open(number, |number| self.best_steps.contains_key(&number))
    }

    /// The first level that has not been cleared, or else the first.
    pub(crate) fn next_level(&self) -> usize {
        (1..=campaign::levels().len())
            .find(|number| self.best_steps(*number).is_none())
            .unwrap_or(1)
    }
}

impl Document for CampaignProgress {
    const FILE_STEM: &str = "snake-campaign";
    const WHAT: &str = "campaign progress";
    const VERSION: u64 = 1;

    type Change = Clearance;

    fn apply(&mut self, &Clearance { level, steps }: &Clearance) {
        let best = self.best_steps.entry(level).or_insert(steps);
        *best = steps.min(*best);
    }

    fn from_version(_version: u64, json: &str) -> Result<Self, FormatError> {
        Ok(serde_json::from_str(json)?)
    }

    fn fields(&self) -> impl Serialize {
        self
    }
}
