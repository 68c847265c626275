//! What holds for both sites, and above all when they fail.

use std::time::Duration;

use chess_online::accounts::Change;
use chess_online::http::Network;
use chess_online::import::{ImportError, Reach};
use chess_online::{Cause, Site};
use stand_in::{DEAD_ADDRESS, Fault, games};

use crate::support::Bench;

#[test]
fn the_latest_come_first_then_all_that_are_new_and_then_those_asked_for() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..330);
        assert_eq!(bench.import(Reach::Latest).new, 200);
        bench.has(130..330);
        assert_eq!(bench.import(Reach::Latest).new, 0);
        bench.play(330..600);
        assert_eq!(bench.import(Reach::Owed).new, 270);
        bench.import(Reach::Since(games::time(100)));
        bench.has(100..600);
        bench.import(Reach::Since(0));
        bench.has(0..600);
    }
}

#[test]
fn a_date_takes_the_place_of_the_latest_until_those_are_asked_for() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..230);
        bench.import(Reach::Since(games::time(220)));
        bench.import(Reach::Owed);
        bench.has(220..230);
        bench.import(Reach::Latest);
        bench.has(30..230);
    }
}

#[test]
fn an_account_with_no_games_is_remembered_and_later_misses_none() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, []);
        bench.import(Reach::Latest);
        assert_eq!(bench.accounts().get().list(), [bench.account.clone()]);
        bench.play(0..210);
        bench.import(Reach::Owed);
        bench.has(0..210);
    }
}

#[test]
fn each_failure_has_its_cause_and_leaves_the_account_unknown() {
    let silence = Duration::from_millis(20);
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..3);
        bench.site.fail("", Fault::Status(502));
        assert_eq!(bench.failure(Reach::Latest), Cause::Status(502));
        bench.site.fail("", Fault::Body("<html>Log in to use this network</html>".into()));
        assert!(matches!(bench.failure(Reach::Latest), Cause::Malformed(_)));

        bench.account.user = "nobody".parse().unwrap();
        assert_eq!(bench.failure(Reach::Latest), Cause::UnknownUser(bench.account.user.clone()));
        bench.site.fail("", Fault::Silent);
        bench.network.request_timeout = silence;
        assert_eq!(bench.failure(Reach::Latest), Cause::Silent(silence));
        bench.network = Network::at(DEAD_ADDRESS);
        assert!(matches!(bench.failure(Reach::Latest), Cause::Unreachable(_)));
        bench.network = Network::at("127.0.0.1:0");
        assert_eq!(bench.failure(Reach::Latest), Cause::BadAddress(site.variable()));
        assert_eq!(bench.accounts().get().list(), []);
    }
}

#[test]
fn after_a_429_the_next_run_waits_before_it_asks() {
    for (site, request) in [(Site::Lichess, "max="), (Site::ChessCom, "2024/01")] {
        let mut bench = Bench::new(site, 0..150);
        bench.site.fail(request, Fault::Status(429));
        assert_eq!(bench.failure(Reach::Latest), Cause::RateLimited(Duration::from_secs(60)));
        bench.site.take_requests();
        assert!(matches!(bench.try_import(Reach::Owed), Err(ImportError::Stopped)));
        assert!(bench.site.take_requests().is_empty());

        bench.accounts().change([Change::Pause(site, 0)]).unwrap();
        bench.import(Reach::Owed);
        bench.has(0..150);
    }
}

#[test]
fn games_that_could_not_be_stored_are_still_owed() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..5);
        bench.shelf.is_full = true;
        assert!(matches!(bench.try_import(Reach::Latest), Err(ImportError::Storage(_))));
        bench.shelf.is_full = false;
        bench.import(Reach::Owed);
        bench.has(0..5);
    }
}

#[test]
fn every_request_names_the_program_and_the_account() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..1);
        bench.import(Reach::Latest);
        let requests = bench.site.take_requests();
        let expected = format!("linked-games/{} (user OdilePike)", env!("CARGO_PKG_VERSION"));
        assert!(requests.len() > 1);
        assert!(requests.iter().all(|request| request.header("User-Agent") == Some(&expected)));
    }
}
