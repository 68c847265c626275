//! Reading no more of chess.com's archives than is needed. January has games 0 to 123, and February
//! those to 239.

use chess_online::import::Reach;
use chess_online::{Cause, Site, Skip};
use stand_in::{Fault, games};

use crate::support::Bench;

#[test]
fn only_an_open_month_is_asked_for_again_and_then_by_its_etag() {
    let mut bench = Bench::new(Site::ChessCom, 0..130);
    bench.import(Reach::Latest);
    bench.site.take_requests();
    assert_eq!(bench.import(Reach::Owed).received, 0);
    let requests = bench.site.take_requests();
    let [_archives, month] = &requests[..] else { panic!("{requests:?}") };
    assert_eq!(month.target, "/pub/player/odilepike/games/2024/02");
    assert!(month.header("If-None-Match").is_some());
}

#[test]
fn a_cut_leaves_no_gap_in_the_latest_or_in_a_month_that_was_open() {
    let mut bench = Bench::new(Site::ChessCom, 0..250);
    bench.site.fail("2024/02", Fault::CutAfter(0));
    assert_eq!(bench.failure(Reach::Latest), Cause::Cut);
    bench.has(240..250);

    bench.play(250..500);
    bench.site.fail("2024/03", Fault::Status(502));
    assert_eq!(bench.failure(Reach::Owed), Cause::Status(502));
    bench.import(Reach::Owed);
    bench.has(50..500);
}

#[test]
fn a_game_that_reaches_the_archive_late_comes_and_a_variant_is_counted_once() {
    let mut bench = Bench::new(Site::ChessCom, [0, 3]);
    let mut variant = games::chesscom(1);
    variant["rules"] = "bughouse".into();
    bench.site.add_chesscom_games([variant]);
    assert_eq!(bench.import(Reach::Latest).skipped, [(Skip::Variant, 1)].into());
    bench.play([2]);
    assert_eq!(bench.import(Reach::Owed).skipped, [].into());
    bench.has([0, 2, 3]);
}

#[test]
fn only_a_month_of_games_may_be_large() {
    let mut bench = Bench::new(Site::ChessCom, 0..1);
    bench.site.fail("archives", Fault::Body(" ".repeat(2 << 20)));
    assert_eq!(bench.failure(Reach::Latest), Cause::TooLarge(1 << 20));
    bench.site.fail("2024/01", Fault::Body(format!("{}{{\"games\":[]}}", " ".repeat(2 << 20))));
    assert_eq!(bench.import(Reach::Latest).received, 0);
}
