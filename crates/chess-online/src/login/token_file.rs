//! The file `lichess-token.json`, which only its owner can read.
//!
//! It is not a `Store`, which would copy the token into pending files and backups, and would quote
//! a damaged file in its messages.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cli_support::{FormatError, create_private_folder, json, text};
use serde::{Deserialize, Serialize};

use crate::error::LOGIN_ADVICE;
use crate::token::Token;

const FILE_NAME: &str = "lichess-token.json";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 1 << 20;

/// A token, and the only address that it may be sent to.
pub(super) struct Login {
    pub(super) address: String,
    pub(super) token: Token,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u64,
    address: String,
    token: String,
}

/// It is read alone first, since nothing else in a newer file need make sense to us.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

pub(super) struct TokenFile {
    folder: PathBuf,
    path: PathBuf,
}

impl TokenFile {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), path: folder.join(FILE_NAME) }
    }

    /// `None` if there is no file.
    pub(super) fn read(&self) -> Result<Option<Login>> {
        let context = || format!("cannot read {}", self.path.display());
        let file = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.with_context(context)?,
        };
        make_private(&file);
        let text = text::read_text(file, MAX_BYTES).with_context(context)?;
        parse(&text).map(Some).with_context(context)
    }

    /// Fails if the file is one that only a later release should change.
    pub(super) fn ensure_not_newer(&self) -> Result<()> {
        match self.read() {
            Err(error) if matches!(error.downcast_ref(), Some(FormatError::Newer(_))) => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn write(&self, login: &Login) -> Result<()> {
        self.ensure_not_newer()?;
        let token = login.token.secret().to_owned();
        let record = Record { version: VERSION, address: login.address.clone(), token };
        self.replace(&json::text(&record))
            .with_context(|| format!("cannot save the token in {}", self.path.display()))
    }

    /// An `AtomicFile` would keep the old file's permissions, and follow a link.
    fn replace(&self, contents: &str) -> io::Result<()> {
        create_private_folder(&self.folder)?;
        // A temporary file is created for its owner alone.
        let mut file =
            tempfile::Builder::new().prefix(".lichess-token-").tempfile_in(&self.folder)?;
        file.write_all(contents.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }

    pub(super) fn remove(&self) -> Result<()> {
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot remove {}", self.path.display()))
    }
}

fn parse(text: &str) -> Result<Login> {
    // serde's own message could quote the token.
    let damaged = || format!("it is damaged; {LOGIN_ADVICE}");

    let Header { version } = serde_json::from_str(text).ok().with_context(damaged)?;
    if version > VERSION {
        bail!(FormatError::Newer(version));
    }
    let record: Record = serde_json::from_str(text).ok().with_context(damaged)?;
    Ok(Login { address: record.address, token: record.token.parse().ok().with_context(damaged)? })
}

/// A file that was copied or restored may have lost its permissions.
#[cfg(unix)]
fn make_private(file: &File) {
    use std::os::unix::fs::PermissionsExt;

    let is_exposed =
        |found: fs::Metadata| found.is_file() && found.permissions().mode() & 0o077 != 0;
    if file.metadata().is_ok_and(is_exposed) {
        file.set_permissions(fs::Permissions::from_mode(0o600)).ok();
    }
}

/// Elsewhere the data folder is its user's alone.
#[cfg(not(unix))]
fn make_private(_: &File) {}
