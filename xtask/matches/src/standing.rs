//! The score of a match.

use std::fmt;

use chess_core::GameResult;

use crate::referee::Played;

/// The results of the engine under test. It prints as `+60 =20 -20, 70.0% (60 to 78)`.
#[derive(Default)]
pub(crate) struct Standing {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Standing {
    pub(crate) fn of(games: &[Played]) -> Self {
        let mut standing = Self::default();
        for played in games {
            match played.ending.result() {
                GameResult::Win(winner) if winner == played.side => standing.wins += 1,
                GameResult::Win(_) => standing.losses += 1,
                _ => standing.draws += 1,
            }
        }
        standing
    }

    /// Its percentage of the points.
    pub(crate) fn percent(&self) -> f64 {
        f64::from(100 * self.wins + 50 * self.draws) / self.games()
    }

    /// Wilson's 95% confidence interval, which stays honest about a clean sweep. Draws make it
    /// a little wider than it need be.
    fn interval(&self) -> [f64; 2] {
        let share = self.percent() / 100.0;
        let slack = 1.96_f64.powi(2) / self.games();
        let reach = (slack * (share * (1.0 - share) + slack / 4.0)).sqrt();
        [-reach, reach].map(|offset| 100.0 * (share + slack / 2.0 + offset).abs() / (1.0 + slack))
    }

    fn games(&self) -> f64 {
        f64::from(self.wins + self.draws + self.losses)
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses } = self;
        let percent = self.percent();
        let [low, high] = self.interval();
        write!(formatter, "+{wins} ={draws} -{losses}, {percent:.1}% ({low:.0} to {high:.0})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_is_half_a_point() {
        let standing = Standing { wins: 60, draws: 20, losses: 20 };
        assert_eq!(standing.to_string(), "+60 =20 -20, 70.0% (60 to 78)");
    }

    #[test]
    fn a_short_sweep_leaves_doubt() {
        // For a sweep of n games the lower end is n / (n + 3.84).
        let standing = Standing { wins: 8, draws: 0, losses: 0 };
        assert_eq!(standing.to_string(), "+8 =0 -0, 100.0% (68 to 100)");
    }
}
