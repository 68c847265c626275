//! What holds of an import, whichever the site.

use chess_online::Site;
use chess_online::import::{ImportError, Reach};

use crate::support::Bench;

#[test]
fn a_removed_game_does_not_come_back_with_the_new_ones() {
    for site in Site::ALL {
        for first in [Reach::Latest, Reach::Since(0)] {
            let mut bench = Bench::new(site, 0..4);
            bench.import(first);
            bench.shelf.games.retain(|&number, _| number % 2 == 0);
            for (number, reach) in [(4, Reach::Owed), (5, Reach::Latest), (6, Reach::Since(0))] {
                bench.play([number]);
                bench.import(reach);
            }
            bench.has([0, 2, 4, 5, 6]);
        }
    }
}

#[test]
fn a_day_in_the_future_does_not_keep_out_the_next_games() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..2);
        bench.import(Reach::Since(i64::MAX / 2));
        bench.has([]);
        let since = bench.accounts().get().history(&bench.account).unwrap().since.unwrap();
        assert!(since <= jiff::Timestamp::now().as_millisecond());
    }
}

#[test]
fn an_import_that_is_stopped_before_it_starts_asks_for_nothing() {
    for site in Site::ALL {
        let mut bench = Bench::new(site, 0..2);
        bench.shelf.is_stopped = true;
        assert!(matches!(bench.try_import(Reach::Latest), Err(ImportError::Stopped)));
        assert!(bench.site.take_requests().is_empty());
    }
}
