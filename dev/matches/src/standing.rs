//! The score of a match.

use std::fmt;

use chess_core::GameResult;

use crate::referee::Played;

/// The results of the engine under test. It prints as `+60 =20 -20, 70.0% ± 7.8`.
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
                GameResult::Draw | GameResult::Unfinished => standing.draws += 1,
            }
        }
        standing
    }

    /// Its percentage of the points.
    pub(crate) fn percent(&self) -> f64 {
        f64::from(100 * self.wins + 50 * self.draws) / self.games()
    }

    /// Half the width of the 95% confidence interval, by the normal approximation.
    fn margin(&self) -> f64 {
        let mean_square = f64::from(10_000 * self.wins + 2_500 * self.draws) / self.games();
        1.96 * ((mean_square - self.percent().powi(2)).max(0.0) / self.games()).sqrt()
    }

    fn games(&self) -> f64 {
        f64::from(self.wins + self.draws + self.losses)
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses } = self;
        write!(
            formatter,
            "+{wins} ={draws} -{losses}, {:.1}% ± {:.1}",
            self.percent(),
            self.margin()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_is_half_a_point() {
        // The points have a mean of 0.7 and a deviation of 0.4, so the standard error is 0.04.
        let standing = Standing { wins: 60, draws: 20, losses: 20 };
        assert_eq!(standing.to_string(), "+60 =20 -20, 70.0% ± 7.8");
    }
}
