//! What is kept in PGN: saved games, stored reviews and repertoires.

use std::time::Instant;

use chess_core::Color;
use chess_core::live::LiveGame;
use chess_core::pgn::{GameText, Reader};
use chess_core::tree::GameTree;
use chess_study::identity::Identity;
use chess_study::players::Players;
use chess_study::repertoire::Repertoire;
use chess_study::review::Review;
use chess_study::statistics::{Record, Scope, Statistics};

use crate::pgn::reread;

/// Each game is tried as a saved one and as a reviewed one, and all together as a repertoire.
pub(crate) fn check(bytes: &[u8]) {
    let mut records = Vec::new();
    for game in Reader::new(bytes).flatten() {
        let (tree, report) = game.parse();
        let side = Identity::default().side(&tree.tags).unwrap_or(Color::White);
        records.push(Record::read(&game, &game.tags(), side));
        if report.fault.is_none() && report.position.is_some() {
            stored_review(&game, &tree);
            saved_game(tree);
        }
    }
    statistics(&records);
    for side in Color::ALL {
        repertoire(side, &String::from_utf8_lossy(bytes));
    }
}

/// Each game is counted once, and for one side if it was finished.
fn statistics(records: &[Record]) {
    let Statistics { totals, unfinished, .. } = Statistics::of(records, Scope::default());
    assert_eq!(totals.results.games() + unfinished, records.len());
    assert_eq!(totals.sides[0].games() + totals.sides[1].games(), totals.results.games());
}

/// A game that is resumed and saved is resumed again at the same position, with the same players.
fn saved_game(tree: GameTree) {
    let now = Instant::now();
    let live = LiveGame::from_record(tree, now);
    let Some(record) = live.to_record(now) else { return };
    let (saved, _) = reread(&record).parse();
    // A control code is saved as a blank, which makes another name or result.
    if record.tags.iter().any(|(_, value)| value.contains(char::is_control)) {
        return;
    }
    assert_eq!(Players::own_engine(&saved.tags), Players::own_engine(&record.tags));
    let resumed = LiveGame::from_record(saved, now);
    assert_eq!(resumed.position(), live.position());
    assert_eq!(resumed.ending(), live.ending());
}

/// A review that opens is seen by the quick test too, and has the same scores when stored again.
fn stored_review(game: &GameText, tree: &GameTree) {
    let Some(review) = Review::stored(tree) else { return };
    assert!(Review::is_in(game, &tree.tags));
    let mut annotated = tree.clone();
    review.store(&mut annotated);
    let (written, _) = reread(&annotated).parse();
    let again = Review::stored(&written).expect("it was just stored");
    for ply in 0..=review.plies() {
        assert_eq!(again.score(ply), review.score(ply));
    }
}

/// Each position is there once, and each of its moves leads to another of them.
fn repertoire(side: Color, pgn: &str) {
    let book = Repertoire::from_pgn(side, pgn);
    for (index, entry) in book.entries().iter().enumerate() {
        assert_eq!(book.index_of(&entry.position), Some(index));
        for known in &entry.moves {
            assert!(entry.position.is_legal(known.played));
            assert!(entry.warning(known.played).is_none());
            assert!(book.get(&entry.position.after(known.played)).is_some());
        }
    }
}
