//! What must hold of each parser, whatever bytes it is given. Each target panics if it does not.

mod filter;
mod paste;
mod uci;

use chess_core::pgn::Reader;
use chess_core::query::QueryBoard;
use chess_core::{Game, Position};
use cli_support::Document;
use snake_core::{Claim, Ending, Replay, ReplayError};
use snake_tui::ScoreFile;

/// Checks one input.
pub type Target = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: [(&str, Target); 9] = [
    ("query", query),
    ("fen", fen),
    ("san", san),
    ("pgn", pgn),
    ("paste", paste::check),
    ("filter", filter::check),
    ("uci", uci::check),
    ("scores", scores),
    ("replay", replay),
];

/// The quick reader and the general one agree.
fn query(bytes: &[u8]) {
    for line in bytes.split(|&byte| byte == b'\n') {
        let (mut quick, mut general) = (QueryBoard::new(), QueryBoard::new());
        let outcome = quick.read_line(line);
        assert_eq!(outcome, general.read_line_within(line, 8));
        if let Ok(Some(square)) = outcome {
            assert_eq!(quick.answer(square), general.answer(square));
            assert_eq!(quick.is_valid(), general.shared_squares().is_empty());
        }
    }
}

/// Whatever loads can be played from, and each move and its result survive being written.
fn fen(bytes: &[u8]) {
    let Ok(position) = String::from_utf8_lossy(bytes).parse::<Position>() else { return };
    let moves = position.legal_moves();
    assert_eq!(moves.len(), position.legal_move_count() as usize);
    for legal in moves {
        assert!(position.is_legal(legal));
        assert_eq!(position.read_move(&position.san(legal)), Ok(legal));
        let after = position.after(legal);
        assert_eq!(after.to_string().parse(), Ok(after));
    }
}

/// The first line may be a FEN. Any other line that reads as a move can be played.
fn san(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let start = text.lines().next().and_then(|line| line.parse().ok());
    let mut game = Game::new(start.unwrap_or_else(Position::start));
    for line in text.lines() {
        match game.position().read_typed_move(line) {
            Ok(chosen) => assert_eq!(game.replay(chosen), Ok(())),
            Err(refusal) => assert!(!refusal.to_string().is_empty()),
        }
    }
}

/// Whatever is read can be written, and then reads as one sound game with the same end.
fn pgn(bytes: &[u8]) {
    for text in Reader::new(bytes).flatten() {
        let (record, report) = text.parse();
        assert_eq!(report, text.check());
        if report.position.is_some() {
            let written = record.to_string();
            let reread: Vec<_> =
                Reader::new(written.as_bytes()).flatten().map(|text| text.check()).collect();
            let [again] = &reread[..] else { panic!("not one game:\n{written}") };
            assert_eq!((&again.fault, &again.position), (&None, &report.position), "{written}");
        }
    }
}

/// Whatever opens is saved in a form that opens to the same scores.
fn scores(bytes: &[u8]) {
    if let Ok(file) = ScoreFile::from_json(&String::from_utf8_lossy(bytes)) {
        let saved = file.to_json();
        assert_eq!(ScoreFile::from_json(&saved).expect("it was just saved").to_json(), saved);
    }
}

/// Random text never gets past the checksum, so its settings and turns are also played directly.
/// Whatever then proves true survives being written.
fn replay(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let field = |name: &str| text.lines().find_map(|line| line.strip_prefix(name));
    let claiming = |claim| {
        let (settings, seed) = (field("settings ")?.parse().ok()?, field("seed ")?.parse().ok()?);
        Replay::new(settings, seed, field("turns ")?.parse().ok()?, claim).ok()
    };
    let truthful = || match claiming(Claim::new(0, 2_000, Ending::Quit))?.verify() {
        Err(ReplayError::FalseClaim { played, .. }) => {
            claiming(played).filter(|replay| replay.verify().is_ok())
        }
        _ => None,
    };
    if let Some(replay) = Replay::from_text(&text).ok().or_else(truthful) {
        assert_eq!(Replay::from_text(&replay.to_text()).expect("it was just written"), replay);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// `seeds` holds the fuzzer's starting points, and every input that once made a target fail.
    #[test]
    fn every_target_holds_for_every_seed() {
        for seed in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds")).unwrap() {
            let bytes = fs::read(seed.unwrap().path()).unwrap();
            for (_, target) in TARGETS {
                target(&bytes);
            }
        }
    }
}
