//! Leaving no gap in lichess's export.

use chess_online::import::Reach;
use chess_online::{Cause, Site};
use serde_json::Value;
use stand_in::{Fault, games};

use crate::support::Bench;

fn ongoing(number: u32) -> Value {
    let mut game = games::lichess(number);
    game["status"] = "started".into();
    game["winner"] = Value::Null;
    game
}

#[test]
fn cuts_leave_no_gap_however_many_games_are_played_between_them() {
    let mut bench = Bench::new(Site::Lichess, 0..250);
    bench.site.fail("clocks=", Fault::CutAfter(30));
    assert_eq!(bench.failure(Reach::Latest), Cause::Cut);
    bench.has(220..250);

    bench.play(250..500);
    bench.site.fail("since=", Fault::CutAfter(10));
    assert_eq!(bench.failure(Reach::Owed), Cause::Cut);
    bench.has((50..250).chain(490..500));

    bench.play(500..505);
    assert_eq!(bench.import(Reach::Owed).received, 240 + 5 + 1);
    bench.has(50..505);
}

#[test]
fn a_cut_at_any_game_leaves_no_gap_among_games_that_began_together() {
    for cut in 0..6 {
        let mut bench = Bench::new(Site::Lichess, []);
        bench.site.add_lichess_games((0..6).map(|number| {
            let mut game = games::lichess(number);
            game["createdAt"] = games::time(number / 3).into();
            game
        }));
        bench.site.fail("clocks=", Fault::CutAfter(cut));
        assert_eq!(bench.failure(Reach::Since(0)), Cause::Cut);
        bench.import(Reach::Owed);
        bench.has(0..6);
    }
}

#[test]
fn a_stream_that_ends_early_is_not_taken_for_the_whole_history() {
    let mut bench = Bench::new(Site::Lichess, 0..210);
    bench.site.fail("clocks=", Fault::EndAfter(7));
    assert_eq!(bench.import(Reach::Latest).received, 200);
    bench.import(Reach::Owed);
    bench.has(10..210);
}

#[test]
fn a_game_that_ends_late_comes_then_even_from_before_the_latest() {
    let mut bench = Bench::new(Site::Lichess, 0..210);
    bench.site.add_lichess_games([ongoing(2), ongoing(100)]);
    assert_eq!(bench.import(Reach::Latest).ongoing, 2);
    bench.has((9..100).chain(101..210));

    bench.play([100, 210]);
    assert_eq!(bench.import(Reach::Owed).received, 2);
    bench.play([2]);
    bench.site.fail("until=", Fault::CutAfter(0));
    assert_eq!(bench.failure(Reach::Owed), Cause::Cut);
    assert_eq!(bench.import(Reach::Owed).received, 1);
    bench.has([2].into_iter().chain(9..211));

    bench.site.take_requests();
    assert_eq!(bench.import(Reach::Owed).received, 0);
    assert_eq!(bench.site.take_requests().len(), 2);
}

#[test]
fn a_line_has_a_limit() {
    let mut bench = Bench::new(Site::Lichess, []);
    bench.site.fail("", Fault::Body("x".repeat(2 << 20)));
    assert_eq!(bench.failure(Reach::Latest), Cause::TooLarge(1 << 20));
}
