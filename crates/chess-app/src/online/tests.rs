//! The import screen, against the stand-in for both sites.

use chess_core::Color;
use chess_files::repertoires::Sources;
use stand_in::{Fault, StandIn, games};

use super::ImportScreen;
use crate::testing::{self, Bench};

fn bench(site: &StandIn) -> Bench {
    Bench::new(|context| {
        context.app.network = testing::network(site);
        ImportScreen::new(&context.app).unwrap()
    })
}

#[test]
fn a_wrong_name_is_mended_in_the_form_and_then_only_new_games_come() {
    let site = StandIn::with_games(3);
    let mut bench = bench(&site);
    bench.shows("chess-cli import FILE --player NAME");
    bench.shows_in_every_window("User name");
    bench.press("Enter").shows("Type your user name on lichess.");
    assert!(site.take_requests().is_empty());

    bench.write("OdilePik").press("Enter").wait_for("lichess has no user named OdilePik.");
    bench.write("e").press("Enter").wait_for("OdilePike on lichess: imported 3 new games");
    bench.shows("Review 3 games");

    site.add_lichess_games([games::lichess(3)]);
    bench.press("Down Enter").wait_for("imported 1 new game").shows("Review 4 games");
    bench.shows_in_every_window("Fetch new games");
}

#[test]
fn escape_stops_an_import_from_a_silent_site_and_keeps_what_came() {
    let site = StandIn::with_games(5);
    site.fail("max=", Fault::SilentAfter(2));
    let mut bench = bench(&site);
    bench.write(games::USER).press("Enter").wait_for("2 games so far, back to 2024.01.01");
    bench.press("Enter").press("Esc").wait_for("the import was stopped");
    bench.shows("imported 2 new games");
    bench.press("Down Enter").wait_for("imported 3 new games");
}

#[test]
fn an_account_is_forgotten_only_when_asked_twice() {
    let site = StandIn::with_games(1);
    let mut bench = bench(&site);
    bench.write(games::USER).press("Up Right Enter").wait_for("on chess.com: imported 1 new game");
    bench
        .press("Up Enter")
        .shows("again to forget")
        .press("Down Up Enter")
        .shows("again to forget");
    bench.press("Enter").shows("is forgotten").shows("User name");
    assert_eq!(bench.context().app.library().summary().games, 1);
}

#[test]
fn studies_are_fetched_again_even_with_no_account() {
    let site = StandIn::start();
    site.set_study("AbCd1234", &["1. e4 e5 2. f4 *\n"]);
    let mut bench = Bench::new(|context| {
        context.app.network = testing::network(&site);
        let mut sources = Sources::open(context.app.data_folder().unwrap()).unwrap();
        sources.add_study("AbCd1234", b"1. e4 *\n", Color::White).unwrap();
        ImportScreen::new(&context.app).unwrap()
    });
    bench.shows("Fetch your studies");
    assert!(site.take_requests().is_empty());
    bench.press("Enter").wait_for("2 moves to learn").shows("Add an account");
}
