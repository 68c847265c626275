//! A stand-in, a data folder, and a library that is only a set of games.

use std::collections::BTreeMap;

use chess_online::accounts::Accounts;
use chess_online::http::Network;
use chess_online::import::{ImportError, Reach, Receiver, Status, import};
use chess_online::{Account, Cause, OwnGame, Site};
use cli_support::Store;
use stand_in::{StandIn, games};
use tempfile::TempDir;

pub(crate) struct Bench {
    pub(crate) site: StandIn,
    pub(crate) network: Network,
    pub(crate) account: Account,
    pub(crate) shelf: Shelf,
    folder: TempDir,
}

#[derive(Default)]
pub(crate) struct Shelf {
    /// By the number that ends their address.
    pub(crate) games: BTreeMap<u32, OwnGame>,
    pub(crate) status: Status,
    pub(crate) is_full: bool,
    pub(crate) is_stopped: bool,
}

impl Receiver for Shelf {
    fn store(&mut self, games: Vec<OwnGame>) -> anyhow::Result<usize> {
        anyhow::ensure!(!self.is_full, "the disk is full");
        let before = self.games.len();
        for game in games {
            let address = game.tree.tags.get("Link").or(game.tree.tags.get("Site")).unwrap();
            self.games.insert(address[address.len() - 7..].parse()?, game);
        }
        Ok(self.games.len() - before)
    }

    fn show(&mut self, status: &Status) {
        self.status = status.clone();
    }

    /// No test waits out a pause.
    fn is_stopped(&self) -> bool {
        self.is_stopped || self.status.pause.is_some()
    }
}

impl Bench {
    /// The user has the games with these `numbers` on `site`.
    pub(crate) fn new(site: Site, numbers: impl IntoIterator<Item = u32>) -> Self {
        let stand_in = StandIn::start();
        stand_in.add_user(games::USER);
        let bench = Self {
            network: Network::at(&stand_in.address()),
            site: stand_in,
            account: Account { site, user: games::USER.parse().unwrap() },
            shelf: Shelf::default(),
            folder: tempfile::tempdir().unwrap(),
        };
        bench.play(numbers);
        bench
    }

    pub(crate) fn play(&self, numbers: impl IntoIterator<Item = u32>) {
        match self.account.site {
            Site::Lichess => self.site.add_lichess_games(numbers.into_iter().map(games::lichess)),
            Site::ChessCom => {
                self.site.add_chesscom_games(numbers.into_iter().map(games::chesscom));
            }
        }
    }

    /// The accounts as another run of the program would find them.
    pub(crate) fn accounts(&self) -> Store<Accounts> {
        let mut store = Store::in_folder(self.folder.path());
        store.refresh().unwrap();
        store
    }

    pub(crate) fn try_import(&mut self, reach: Reach) -> Result<(), ImportError> {
        self.shelf.status = Status::default();
        import(&self.network, &self.account, reach, &mut self.accounts(), &mut self.shelf)
    }

    #[track_caller]
    pub(crate) fn import(&mut self, reach: Reach) -> Status {
        self.try_import(reach).unwrap();
        self.shelf.status.clone()
    }

    /// Why the site failed an import.
    #[track_caller]
    pub(crate) fn failure(&mut self, reach: Reach) -> Cause {
        match self.try_import(reach) {
            Err(ImportError::Site(error)) => error.cause,
            other => panic!("the import ended with {other:?}"),
        }
    }

    /// Checks that just the games with these `numbers` are stored.
    #[track_caller]
    pub(crate) fn has(&self, numbers: impl IntoIterator<Item = u32>) {
        let stored: Vec<_> = self.shelf.games.keys().copied().collect();
        assert_eq!(stored, Vec::from_iter(numbers));
    }
}
