//! Snake's replays and levels.

use snake_core::{Direction, Level, Recording, Replay, Ruleset, Settings};

/// Any text may be either.
pub(crate) fn check(bytes: &[u8]) {
    replay(bytes);
    level(bytes);
}

/// Random text never gets past the checksum, so its settings are also played directly, under each
/// ruleset.
fn replay(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(replay) = Replay::from_text(&text) {
        assert_survives_writing(&replay);
    }
    let settings = text.lines().find_map(|line| line.strip_prefix("settings ")?.parse().ok());
    if let Some(settings) = settings {
        let rulesets: [fn(Settings) -> Ruleset; 3] =
            [Ruleset::Classic, Ruleset::Arcade, Ruleset::Duel];
        play(rulesets[bytes.len() % rulesets.len()](settings), bytes);
    }
}

/// Whatever loads reads the same once written, and can be played.
fn level(bytes: &[u8]) {
    match String::from_utf8_lossy(bytes).parse::<Level>() {
        Ok(level) => {
            assert_eq!(level.to_string().parse().as_ref(), Ok(&level));
            play(level.into(), bytes);
        }
        Err(error) => assert!(error.line > 0 && error.column > 0),
    }
}

/// Steers by `bytes`, away from walls where it can.
fn play(ruleset: Ruleset, bytes: &[u8]) {
    let mut recording = Recording::new(ruleset, bytes.len() as u64);
    for &byte in bytes {
        let game = recording.game();
        let actions = [0, 1].map(|index| {
            let snake = game.snakes().get(index).unwrap_or(game.snake());
            let ways =
                snake.heading().onward().into_iter().cycle().skip(usize::from(byte >> index) % 3);
            let is_open = |way: &Direction| game.board().exit(snake.head(), *way).is_some();
            ways.take(3).find(is_open).map_or(snake_core::Action::Dash, Into::into)
        });
        recording.step_all(actions);
    }
    assert_survives_writing(&recording.replay().expect("the game is short"));
}

fn assert_survives_writing(replay: &Replay) {
    assert_eq!(Replay::from_text(&replay.to_text()).as_ref(), Ok(replay));
}
