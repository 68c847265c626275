//! Checks against lichess's own analysis, which is not ours to ship. They run with `--ignored` when
//! `CHESS_TEST_DATA` names the folder of public files.

use std::env;
use std::fs::File;
use std::path::PathBuf;

use chess_core::Color;
use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};
use chess_study::openings;
use chess_study::review::{Mark, Review};

fn analysed_games() -> Vec<GameTree> {
    let folder = env::var_os("CHESS_TEST_DATA").expect("CHESS_TEST_DATA names the folder");
    let file = File::open(PathBuf::from(folder).join("analysed/lichess-2025.pgn")).unwrap();
    Reader::new(file).map(|text| text.unwrap().parse().0).collect()
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn opening_names_agree_with_lichess() {
    let games = analysed_games();
    let names = games.iter().map(|game| {
        (openings::of_main_line(game).map(|opening| opening.name), game.tags.get("Opening"))
    });
    let different: Vec<_> = names.filter(|(ours, theirs)| ours != theirs).collect();
    assert_eq!(games.len(), 80);
    assert!(different.len() <= 4, "{different:#?}");
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn lichess_scores_give_lichess_marks_and_accuracies() {
    for game in analysed_games() {
        let nodes: Vec<NodeId> = game.line_after(NodeId::ROOT).collect();
        let scores = nodes.iter().map(|&node| game.notes(node).evaluation());
        let review = Review::from_scores(game.game_at(game.end_of_line(NodeId::ROOT)), scores);
        // Where lichess gives no mark, the move may have been its engine's choice.
        for (ply, &node) in nodes.iter().enumerate() {
            if let Some(&theirs) = game.notes(node).nags.first() {
                let judgement = review.judgement(ply).unwrap();
                let ours = Mark::between(judgement.before, judgement.after);
                assert_eq!(ours.map(Mark::nag), Some(theirs), "{:?} {ply}", game.tags);
            }
        }
        for side in Color::ALL {
            let tag =
                |name| game.tags.get(&format!("{side}{name}")).unwrap().parse::<f64>().unwrap();
            let ours = review.performance(side).unwrap();
            assert!((ours.accuracy - tag("Accuracy")).abs() <= 0.5, "{ours:?} {:?}", game.tags);
            assert!((ours.acpl - tag("ACPL")).abs() <= 0.5, "{ours:?} {:?}", game.tags);
        }
    }
}
