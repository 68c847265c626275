use chess_core::Position;
use chess_study::explorer::{Index, Statistics, Visit};

use crate::games::{game, random_games};

fn statistics(texts: &[&str]) -> Statistics {
    let mut index = Index::default();
    for text in texts {
        index.push(&game(text));
    }
    let mut statistics = Statistics::new(Position::start());
    index.visits(&Position::start()).for_each(|(_, visit)| statistics.add(visit));
    statistics
}

#[test]
fn moves_are_counted_once_a_game_and_ranked() {
    let statistics = statistics(&[
        "[WhiteElo \"2000\"]\n[BlackElo \"900\"]\n1. e4 1-0",
        "[WhiteElo \"2101\"]\n1. e4 0-1",
        "1. e4 1/2-1/2",
        "1. e4 *",
        "1. d4 1-0",
        "1. Nf3 Nf6 2. Ng1 Ng8 3. d4 0-1",
        "[Event \"Forfeit\"]\n1-0",
        "[Variant \"Atomic\"]\n1. e4 1-0",
    ]);
    let moves = statistics.continuations();
    let counts: Vec<_> = moves.iter().map(|it| (it.san.as_str(), it.tally.games)).collect();
    assert_eq!(counts, [("e4", 4), ("Nf3", 1), ("d4", 1)]);
    assert_eq!(statistics.total().games, 7);
    let tally = moves[0].tally;
    assert_eq!((tally.white, tally.draws, tally.black), (1, 1, 1));
    assert_eq!(tally.mean_rating(), Some(2051));
    assert_eq!(tally.shares(100), Some([34, 33, 33]));
    assert_eq!(moves[1].tally.shares(20), Some([0, 0, 20]));
    assert_eq!(moves[1].tally.mean_rating(), None);
}

#[test]
fn unfinished_games_have_no_shares() {
    assert_eq!(statistics(&["1. e4 *"]).total().shares(100), None);
}

#[test]
fn the_index_and_the_scan_agree_with_the_games() {
    let games = random_games(200);
    let mut index = Index::default();
    for (text, _) in &games {
        index.push(text);
    }
    let samples = games.iter().flat_map(|(_, positions)| [positions.get(3), positions.last()]);
    for position in samples.flatten().step_by(3) {
        let mut expected = Vec::new();
        for (number, (text, positions)) in games.iter().enumerate() {
            let ply = positions.iter().position(|reached| reached.repeats(position));
            let visit = Visit::of(text, position).unwrap();
            let next = visit.map(|visit| visit.played.map(|played| position.after(played).key()));
            assert_eq!(next, ply.map(|ply| positions.get(ply + 1).map(Position::key)));
            expected.extend(visit.map(|visit| (number, visit)));
        }
        assert_eq!(index.visits(position).collect::<Vec<_>>(), expected);
    }
}
