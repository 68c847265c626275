//! Keeping the copies of lichess studies that are repertoires.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use chess_core::Color;
use chess_files::repertoires::{Added, Origin, Sources};
use chess_online::http::Network;
use chess_online::import::fetch_study;
use chess_online::lichess::StudyId;
use cli_support::Store;

use crate::words::repertoire_contents;

/// The studies among the repertoires of a data folder.
#[derive(Debug)]
pub struct Studies {
    data_folder: PathBuf,
    network: Network,
}

impl Studies {
    /// Reads and fetches nothing yet.
    pub fn new(data_folder: &Path, network: Network) -> Self {
        Self { data_folder: data_folder.to_owned(), network }
    }

    /// Whether none is remembered. If the list cannot be read, [`refresh`](Self::refresh) says why.
    pub fn is_empty(&self) -> bool {
        let Ok(sources) = Sources::open(&self.data_folder) else { return false };
        !sources.list().iter().any(|source| matches!(source.origin, Origin::Study { .. }))
    }

    /// Fetches a study, and remembers it as a repertoire for `side`.
    ///
    /// # Errors
    ///
    /// If it does not come whole, or has nothing to learn. An earlier copy then stays.
    pub fn add(&self, id: &StudyId, side: Color) -> Result<Added> {
        let pgn = fetch_study(&self.network, id, &mut Store::peek(&self.data_folder)?)?;
        Sources::open(&self.data_folder)?.add_study(&id.to_string(), &pgn, side)
    }

    /// Fetches each again for as long as `goes_on` says so, and has a sentence for each outcome.
    pub fn refresh(&self, mut goes_on: impl FnMut(&Origin) -> bool) -> Vec<Result<String>> {
        let sources = match Sources::open(&self.data_folder) {
            Ok(sources) => sources,
            Err(error) => return vec![Err(error)],
        };
        let mut outcomes = Vec::new();
        for source in sources.list() {
            let Origin::Study { id, name } = &source.origin else { continue };
            if !goes_on(&source.origin) {
                break;
            }
            let added = id.parse().map_err(Into::into).and_then(|id| self.add(&id, source.side));
            outcomes.push(match added {
                Ok(Added { source, summary, .. }) => {
                    Ok(format!("{}: {}", source.origin, repertoire_contents(&summary)))
                }
                Err(error) => Err(anyhow!("{name}: {error:#}. Your copy stays as it was.")),
            });
        }
        outcomes
    }
}
