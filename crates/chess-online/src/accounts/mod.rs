//! The accounts that are remembered, each with what has been fetched of it and what is still owed.

mod history;

use std::collections::BTreeMap;
use std::time::Duration;

use cli_support::{Document, FormatError};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use self::history::{History, Latest, MonthRead, Step};
use crate::http::LONGEST_PAUSE;
use crate::site::{Account, Site, UnixMillis};

/// The file `chess-accounts.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accounts {
    accounts: Vec<Entry>,
    /// When each site that has answered 429 may be asked again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    paused_until: BTreeMap<Site, UnixMillis>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    account: Account,
    #[serde(flatten)]
    history: History,
}

/// One edit of [`Accounts`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Adds an account, unless it is there.
    Remember(Account),
    /// Removes an account, with its history.
    Forget(Account),
    /// Adds to an account's history, unless it has been forgotten.
    Advance(Account, Step),
    /// Leaves a site alone until this instant.
    Pause(Site, UnixMillis),
}

impl Change {
    pub(crate) fn pause_from_now(site: Site, pause: Duration) -> Self {
        Self::Pause(site, Timestamp::now().as_millisecond() + pause.as_millis() as i64)
    }
}

impl Accounts {
    /// The accounts, in the order in which they were first imported.
    pub fn list(&self) -> Vec<Account> {
        self.accounts.iter().map(|entry| entry.account.clone()).collect()
    }

    /// What is known of `account`, if it is remembered.
    pub fn history(&self, account: &Account) -> Option<&History> {
        let entry = self.accounts.iter().find(|entry| entry.account == *account)?;
        Some(&entry.history)
    }

    /// How much longer `site` is to be left alone, if at all.
    pub(crate) fn pause_left(&self, site: Site) -> Option<Duration> {
        let millis =
            self.paused_until.get(&site)?.saturating_sub(Timestamp::now().as_millisecond());
        let left = Duration::from_millis(millis.max(0) as u64);
        // No pause is longer, so the clock has been put back since.
        if left.is_zero() || left > LONGEST_PAUSE {
            return None;
        }
        Some(left)
    }
}

impl Document for Accounts {
    const FILE_STEM: &str = "chess-accounts";
    const WHAT: &str = "accounts";
    const VERSION: u64 = 1;

    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Remember(account) => {
                if self.history(account).is_none() {
                    let history = History::default();
                    self.accounts.push(Entry { account: account.clone(), history });
                }
            }
            Change::Forget(account) => self.accounts.retain(|entry| entry.account != *account),
            Change::Advance(account, step) => {
                let mut entries = self.accounts.iter_mut();
                if let Some(entry) = entries.find(|entry| entry.account == *account) {
                    entry.history.advance(step);
                }
            }
            Change::Pause(site, until) => {
                self.paused_until.insert(*site, *until);
            }
        }
    }

    fn from_version(_: u64, json: &str) -> Result<Self, FormatError> {
        Ok(serde_json::from_str(json)?)
    }

    fn fields(&self) -> impl Serialize {
        self
    }
}
