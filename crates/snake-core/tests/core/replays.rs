use proptest::prelude::*;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{
    Crash, Direction, Ending, GameResult, Playback, Recording, Replay, ReplayError, Turns,
};

use crate::{any_settings, seeded, settings, winning_directions};

fn won_game() -> Replay {
    let settings = settings("8x8-o10-t120");
    let mut recording = Recording::new(settings, 1);
    for direction in winning_directions(settings, 1) {
        recording.step(direction);
    }
    recording.replay().unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_game_comes_back_from_its_text(
        settings in any_settings(11),
        seed: u64,
        good_moves in 0..400_usize,
        random_moves in prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..9),
    ) {
        let mut recording = Recording::new(settings, seed);
        let moves = winning_directions(settings, seed).into_iter().take(good_moves);
        moves.chain(random_moves).for_each(|direction| recording.step(direction));
        let replay = recording.replay().unwrap();
        prop_assert_eq!(&Replay::from_text(&replay.to_text())?, &replay);

        let mut playback = Playback::new(replay);
        for tick in [u32::MAX, 2, u32::MAX] {
            playback.seek(tick);
        }
        let original = recording.game();
        let again = playback.game();
        prop_assert_eq!(again.snake().joints(), original.snake().joints());
        prop_assert_eq!(again.ending(), original.ending().or(Some(Ending::Quit)));
    }
}

#[test]
fn turns_are_spelled_as_gaps() {
    let mut recording = Recording::new(settings("20x20-o0-t120"), 1);
    for direction in [Right, Left, Right, Up, Left, Left, Down] {
        recording.step(direction);
    }
    assert!(recording.replay().unwrap().to_text().contains("\nturns 4U 1L 2D\n"));
    for bad in ["0U", "U", "4", "4X", "4294967295U 1L"] {
        assert!(bad.parse::<Turns>().is_err(), "{bad}");
    }
}

/// The checksum comes from a separate implementation of FNV-1a.
#[test]
fn each_version_checks_its_own_text() {
    let body = "settings 8x8-o0-t120\nseed 1\nscore 0\nticks 1\nending quit\n";
    let second = format!("snake-replay 2\nrules classic\n{body}checksum f70fd544\n");
    let first = Replay::from_text(&second).unwrap().to_text();
    assert_eq!(first, format!("snake-replay 1\n{body}checksum 9c28afb8\n"));
    let as_arcade = second.replace("classic", "arcade");
    assert_eq!(Replay::from_text(&as_arcade), Err(ReplayError::Edited));
}

#[test]
fn a_text_cut_anywhere_is_truncated() {
    let text = won_game().to_text();
    for end in "snake-replay 1".len()..text.trim_end().len() {
        assert_eq!(Replay::from_text(&text[..end]), Err(ReplayError::Truncated), "cut at {end}");
    }
}

#[test]
fn line_ends_and_spacing_do_not_matter() {
    let loose = won_game().to_text().replace(' ', " \t").replace('\n', " \r\n\r\n");
    assert_eq!(Replay::from_text(&loose), Ok(won_game()));
    assert_eq!(Replay::from_text(&loose.replace('\n', "")), Ok(won_game()));
}

#[test]
fn each_edit_gets_its_message() {
    // 64 cells, less 8 of obstacle and 3 of snake, hold 53 apples.
    for (old, new, message) in [
        ("score 530", "score 990", "claims score 990"),
        ("seed 1", "seed 2", "but playing it gives"),
        ("ending won", "ending quit", "but playing it gives score 530"),
        ("-t120", "-t40", "has been edited"),
        ("snake-replay 1", "snake-replay 3", "format version 3"),
        ("snake-replay 1", "[Event]", "not a Snake replay"),
        ("ticks ", "ticks 100000", "too long"),
        ("seed 1", "seed -1", "line 3: expected a whole number"),
        ("8x8", "9x8", "line 2: expected WxH"),
        ("turns ", "turns x ", "line 7: expected a turn"),
    ] {
        let error = Replay::from_text(&won_game().to_text().replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(message), "{new}: {error}");
    }
    let twice = Replay::from_text(&won_game().to_text().repeat(2)).unwrap_err();
    assert!(twice.to_string().contains("expected the end of the file"));
    assert_eq!(Replay::from_text(&" ".repeat(Replay::MAX_BYTES + 1)), Err(ReplayError::TooLarge));
}

#[test]
fn a_snake_that_circles_for_ever_stops_at_the_limit() {
    let endless = |ticks| {
        let claim = GameResult::new(0, ticks, Ending::Crash(Crash::Wall));
        Replay::new(settings("8x8-o0-t120-wrap"), 1, Default::default(), claim)
    };
    assert_eq!(endless(Replay::MAX_TICKS + 1), Err(ReplayError::TooLong));
    let Err(ReplayError::FalseClaim { played, .. }) = endless(Replay::MAX_TICKS).unwrap().verify()
    else {
        panic!("a snake with no wall to hit cannot hit one");
    };
    assert_eq!((played.ticks, played.ending), (Replay::MAX_TICKS, Ending::Quit));
}

#[test]
fn the_longest_replay_fits_the_size_limit() {
    // Gaps of 10 and 100 spend the fewest ticks on each further digit.
    let long_gaps = (Replay::MAX_TICKS as usize - 10 * Replay::MAX_TURNS) / 90;
    let turns = "100U ".repeat(long_gaps) + &"10U ".repeat(Replay::MAX_TURNS - long_gaps);
    let claim = GameResult::new(0, Replay::MAX_TICKS, Ending::Quit);
    let replay =
        Replay::new(settings("8x8-o0-t120"), 1, [turns.parse().unwrap(), Turns::default()], claim)
            .unwrap();
    assert!(replay.to_text().len() < Replay::MAX_BYTES);
}
