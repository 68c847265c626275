//! Telling a real difference from chance.

/// Fewer games than this are a handful, from which nothing is concluded.
pub const ENOUGH_GAMES: usize = 10;

/// How many standard errors make a difference clear. The usual two would do for one comparison, but
/// a report makes a dozen.
const CLEAR: f64 = 2.5;

/// Some values, as far as their mean and spread need them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    count: usize,
    sum: f64,
    sum_of_squares: f64,
}

impl Sample {
    /// Adds `value` so many `times`.
    pub(super) fn add(&mut self, value: f64, times: usize) {
        self.count += times;
        self.sum += value * times as f64;
        self.sum_of_squares += value * value * times as f64;
    }

    /// How many values there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// Their mean, or 0 if there are none.
    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// Whether both are more than a handful, and their means differ by more than chance explains.
    pub fn differs_from(self, other: Self) -> bool {
        if self.count.min(other.count) < ENOUGH_GAMES {
            return false;
        }
        // A pooled spread keeps a short run of equal values from passing for certainty.
        let variance = (self.scatter() + other.scatter()) / (self.count + other.count - 2) as f64;
        let error = (variance / self.count as f64 + variance / other.count as f64).sqrt();
        (self.mean() - other.mean()).abs() > (CLEAR * error).max(1e-9)
    }

    /// The sum of the squared distances from the mean.
    fn scatter(self) -> f64 {
        (self.sum_of_squares - self.sum * self.mean()).max(0.0)
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        for value in values {
            sample.add(value, 1);
        }
        sample
    }
}
