//! Listing some files in turn, so many games at a time.

use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, vec};

use anyhow::Result;

use super::listed_file::{FileReader, Files};
use super::usage::Usage;
use crate::input::Showing;
use crate::input::encoding::EncodingOption;

/// The listing of some files, which can stop and go on later.
pub(super) struct Lister {
    listed: Files,
    current: Option<Box<FileReader>>,
    waiting: vec::IntoIter<PathBuf>,
    encoding: EncodingOption,
    showing: Showing,
    usage: Usage,
}

impl Lister {
    pub(super) fn new(paths: &[PathBuf], encoding: EncodingOption, showing: Showing) -> Self {
        Self {
            listed: Files::new(),
            current: None,
            waiting: Vec::from(paths).into_iter(),
            encoding,
            showing,
            usage: Usage::default(),
        }
    }

    /// Lists up to `count` more games. After an error, the next call goes on with the next file.
    pub(super) fn advance(&mut self, count: usize) -> Result<()> {
        let goal = self.games().saturating_add(count);
        while self.games() < goal {
            let Some(mut reader) = self.next_reader()? else { break };
            let has_more = reader.read_game(&mut self.usage);
            if let Ok(true) = has_more {
                self.current = Some(reader);
            } else {
                self.listed.push(Arc::new(reader.finish()));
                has_more?;
            }
        }
        Ok(())
    }

    /// How many games have been listed.
    pub(super) fn games(&self) -> usize {
        self.usage.games()
    }

    pub(super) fn is_done(&self) -> bool {
        self.current.is_none() && self.waiting.len() == 0
    }

    /// The files as far as they have been listed.
    pub(super) fn files(&self) -> Files {
        let head = self.current.as_ref().map(|reader| Arc::new(reader.head()));
        self.listed.iter().cloned().chain(head).collect()
    }

    fn next_reader(&mut self) -> Result<Option<Box<FileReader>>> {
        if let Some(reader) = self.current.take() {
            return Ok(Some(reader));
        }
        let open = |path: PathBuf| FileReader::open(&path, self.encoding, None, self.showing);
        Ok(self.waiting.next().map(open).transpose()?.map(Box::new))
    }
}

impl fmt::Debug for Lister {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Lister").field("games", &self.games()).finish_non_exhaustive()
    }
}
