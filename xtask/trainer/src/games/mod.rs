//! Very quick games of the engine against itself, which supply the positions.
//!
//! There are two kinds. Searched games show the network what it will meet, but they are slow to
//! play, and it learns a few of them by heart. One-ply games are many and varied.

mod explorer;
mod one_ply;
mod quiet;
mod searched;
mod start;

pub(crate) use self::one_ply::OnePlyGames;
pub(crate) use self::searched::SearchedGames;

#[cfg(test)]
mod tests {
    use chess_core::Position;

    use super::*;

    #[test]
    fn both_kinds_reach_openings_and_endings_and_show_no_check() {
        let mut one_ply = OnePlyGames::new(1);
        let mut searched = SearchedGames::new(1);
        let mut seen: [Vec<Position>; 2] = Default::default();
        for _ in 0..12 {
            one_ply.play(|position| seen[0].push(position.clone()));
            searched.play(|position| seen[1].push(position.clone()));
        }
        for positions in seen {
            assert!(!positions.iter().any(Position::is_check));
            assert!(positions.iter().any(|position| position.occupied().len() > 28));
            assert!(positions.iter().any(|position| position.occupied().len() < 10));
        }
    }
}
