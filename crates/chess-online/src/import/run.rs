//! An import from its start to its end, whichever the site.

use std::thread;

use cli_support::Store;
use jiff::Timestamp;

use super::ledger::{Ledger, POLL_INTERVAL};
use super::report::{ImportError, Reach, Receiver};
use super::{chesscom, lichess};
use crate::accounts::{Accounts, Change, Latest, Step};
use crate::error::{Cause, Error};
use crate::http::Network;
use crate::site::{Account, Site};

/// How many games [`Reach::Latest`] asks for. Those that are skipped count.
pub const LATEST_GAMES: u32 = 200;

/// Gives `receiver` the games of `account` that are new, still owed or within `reach`, newest first.
/// The account is remembered in `accounts` once the site has shown that it exists.
///
/// If the site has lately asked for a pause, the rest of that is waited out first.
///
/// # Errors
///
/// If it ended early. What had come by then is stored.
pub fn import(
    network: &Network,
    account: &Account,
    reach: Reach,
    accounts: &mut Store<Accounts>,
    receiver: &mut dyn Receiver,
) -> Result<(), ImportError> {
    accounts.refresh().map_err(ImportError::Storage)?;
    let client = network.client(account.site, Some(&account.user))?;
    let mut ledger = Ledger::new(account, accounts, receiver);
    wait_out_pause(&mut ledger)?;
    // The first request may be slow, and none is made for a user who has already stopped.
    ledger.poll()?;
    let history = ledger.history();
    let wanted = match reach {
        Reach::Owed => None,
        Reach::Latest if history.latest.is_some() || history.since == Some(0) => None,
        Reach::Latest => Some(Step::Latest(Latest { games: LATEST_GAMES, before: None })),
        // A day in the future must not keep out the games that are played until then.
        Reach::Since(time) => Some(Step::Since(time.min(Timestamp::now().as_millisecond()).max(0))),
    };
    let outcome = match account.site {
        Site::Lichess => lichess::fetch(&client, wanted, &mut ledger),
        Site::ChessCom => chesscom::fetch(&client, wanted, &mut ledger),
    };
    if let Err(ImportError::Site(Error { site, cause: Cause::RateLimited(pause) })) = &outcome {
        let change = Change::pause_from_now(*site, *pause);
        ledger.accounts.change([change]).map_err(ImportError::Storage)?;
    }
    ledger.commit()?;
    outcome
}

fn wait_out_pause(ledger: &mut Ledger) -> Result<(), ImportError> {
    while let Some(left) = ledger.accounts.get().pause_left(ledger.account.site) {
        ledger.status.pause = Some(left);
        ledger.poll()?;
        thread::sleep(POLL_INTERVAL);
    }
    ledger.status.pause = None;
    Ok(())
}
