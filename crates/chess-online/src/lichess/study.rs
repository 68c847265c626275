//! `/api/study/ID.pgn`, which gives all the chapters of a study.

use std::fmt;
use std::str::FromStr;

use crate::error::{Cause, Error};
use crate::http::Client;

const ID_LENGTH: usize = 8;

/// What lichess calls a study in its address. It is safe there, and as a file's name.
///
/// ```
/// use chess_online::lichess::StudyId;
///
/// let id = StudyId::in_address("https://lichess.org/study/AbCd1234/EfGh5678#12")?;
/// assert_eq!(id.to_string(), "AbCd1234");
/// # Ok::<(), chess_online::lichess::NotAStudy>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StudyId(String);

/// Text that names no study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a study's address looks like lichess.org/study/AbCd1234")]
pub struct NotAStudy;

impl StudyId {
    /// Reads the address of a study, of one of its chapters or of its PGN, with or without a scheme.
    ///
    /// # Errors
    ///
    /// If it is any other text.
    pub fn in_address(address: &str) -> Result<Self, NotAStudy> {
        let (site, rest) = address.trim().split_once("/study/").ok_or(NotAStudy)?;
        let site = site.to_ascii_lowercase();
        let host = site.split_once("://").map_or(site.as_str(), |(_, host)| host);
        if host.trim_start_matches("www.").trim_end_matches("/api") != "lichess.org" {
            return Err(NotAStudy);
        }
        rest.split(['/', '?', '#', '.']).next().unwrap_or(rest).parse()
    }
}

impl FromStr for StudyId {
    type Err = NotAStudy;

    fn from_str(text: &str) -> Result<Self, NotAStudy> {
        if text.len() != ID_LENGTH || !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(NotAStudy);
        }
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for StudyId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// The PGN of a public study, with its comments and variations.
pub(crate) fn export_study(client: &Client, id: &StudyId) -> Result<Vec<u8>, Error> {
    let path = format!("/api/study/{id}.pgn?clocks=false");
    match client.get(&path, &[("Accept", "application/x-chess-pgn")]) {
        Err(Error { site, cause: Cause::Status(401 | 403 | 404 | 410) }) => {
            Err(Error { site, cause: Cause::HiddenStudy(id.to_string()) })
        }
        response => response?.bytes(),
    }
}
