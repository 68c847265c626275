//! Importing from the sites into the library.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use chess_files::library::{Importer, Lapses, Library, NewGame};
use chess_online::accounts::{Accounts, Change};
use chess_online::http::Network;
use chess_online::import::{self, ImportError, Reach, Receiver, Status};
use chess_online::{Account, OwnGame};
use cli_support::Store;

use crate::words::damaged_library;

/// A library with its remembered accounts. Only [`import`](Self::import) uses the network.
#[derive(Debug)]
pub struct ImportJob {
    network: Network,
    accounts: Store<Accounts>,
    importer: Importer,
}

/// How the import of one account ended.
#[derive(Debug)]
pub struct Report {
    /// Whose games were asked for.
    pub account: Account,
    /// What came.
    pub status: Status,
    /// Why it ended early, if it did.
    pub error: Option<ImportError>,
    /// Whether the account is remembered, so that a later import goes on with it.
    pub is_remembered: bool,
}

impl ImportJob {
    /// Reads the accounts that are remembered in `data_folder`.
    ///
    /// # Errors
    ///
    /// If their file cannot be read.
    pub fn new(library: &Library, data_folder: &Path, network: Network) -> Result<Self> {
        let mut accounts = Store::in_folder(data_folder);
        accounts.refresh()?;
        Ok(Self { network, accounts, importer: library.importer() })
    }

    /// The remembered accounts.
    pub fn accounts(&self) -> Vec<Account> {
        self.accounts.get().list()
    }

    /// Forgets `account`. Its games stay in the library.
    ///
    /// # Errors
    ///
    /// If it is not remembered, or the change cannot be saved.
    pub fn forget(&mut self, account: &Account) -> Result<()> {
        ensure!(self.accounts().contains(account), "{account} is not a remembered account");
        self.accounts.change([Change::Forget(account.clone())])
    }

    /// Imports what is new, still owed or within `reach`, until that is done or `stop` is set.
    pub fn import(
        &mut self,
        account: &Account,
        reach: Reach,
        stop: &AtomicBool,
        show: impl FnMut(&Status),
    ) -> Report {
        let importer = &mut self.importer;
        let mut receiver = IntoLibrary { importer, stop, show, status: Status::default() };
        let outcome =
            import::import(&self.network, account, reach, &mut self.accounts, &mut receiver);
        Report {
            account: account.clone(),
            status: receiver.status,
            error: outcome.err(),
            is_remembered: self.accounts().contains(account),
        }
    }

    /// The lapses from the repertoire in the games that have come since the last call.
    pub fn take_lapses(&mut self) -> Lapses {
        self.importer.take_lapses()
    }

    /// A sentence for each damaged file that has been met.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let damage = self.importer.damage();
        let mut warnings = self.accounts.take_warnings();
        warnings.extend(damage.map(damaged_library));
        warnings
    }
}

struct IntoLibrary<'a, F> {
    importer: &'a mut Importer,
    stop: &'a AtomicBool,
    show: F,
    /// The last that was shown.
    status: Status,
}

impl<F: FnMut(&Status)> Receiver for IntoLibrary<'_, F> {
    fn store(&mut self, games: Vec<OwnGame>) -> Result<usize> {
        let games = games.into_iter().map(|game| NewGame::new(game.tree, game.side));
        Ok(self.importer.add(games.collect::<Result<_>>()?)?.new)
    }

    fn show(&mut self, status: &Status) {
        self.status.clone_from(status);
        (self.show)(status);
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
