//! Fetching a study, under the same pauses as an import of games.

use cli_support::Store;

use super::report::ImportError;
use crate::accounts::{Accounts, Change};
use crate::error::{Cause, Error};
use crate::http::Network;
use crate::lichess::{StudyId, export_study};
use crate::site::Site;

/// The PGN of a lichess study. `accounts` says whether the site has asked to be left alone.
///
/// # Errors
///
/// If it has, or the whole study does not come.
pub fn fetch_study(
    network: &Network,
    id: &StudyId,
    accounts: &mut Store<Accounts>,
) -> Result<Vec<u8>, ImportError> {
    let site = Site::Lichess;
    accounts.refresh().map_err(ImportError::Storage)?;
    if let Some(left) = accounts.get().pause_left(site) {
        return Err(Error { site, cause: Cause::RateLimited(left) }.into());
    }
    let outcome = export_study(&network.client(site, None)?, id);
    if let Err(Error { cause: Cause::RateLimited(pause), .. }) = outcome {
        accounts.change([Change::pause_from_now(site, pause)]).map_err(ImportError::Storage)?;
    }
    Ok(outcome?)
}
