//! Writing a game in the encoding that its file has.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use chess_core::Place;
use chess_core::pgn::{Encoding, GameLocation, GameText};

use super::SaveError;
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;

/// How text becomes the bytes of one file.
pub(super) struct FileEncoding<'a> {
    path: &'a Path,
    /// The game that the text replaces.
    old: Option<&'a GameText>,
    given: EncodingOption,
    /// The file starts with a byte-order mark of this encoding and length.
    mark: Option<(&'static Encoding, usize)>,
}

/// The two ways of writing UTF-16.
#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

impl<'a> FileEncoding<'a> {
    pub(super) fn of(
        path: &'a Path,
        old: Option<&'a GameText>,
        given: EncodingOption,
    ) -> io::Result<Self> {
        let mut start = Vec::new();
        File::open(path)?.take(3).read_to_end(&mut start)?;
        Ok(Self { path, old, given, mark: Encoding::for_bom(&start) })
    }

    /// `text` as a game that is cut from the file has it, which is in UTF-8 for a file in UTF-16.
    ///
    /// A game in plain ASCII does not show the file's encoding, so the first one that does is asked.
    pub(super) fn encode(&self, text: &str) -> Result<Vec<u8>, SaveError> {
        let is_telling = |game: &GameText| !game.bytes().is_ascii();
        let model = match self.old {
            Some(old) if is_telling(old) => Some(Cow::Borrowed(old)),
            _ if text.is_ascii() || self.mark.is_some() => None,
            old => {
                let mut games = Games::open_quietly(self.path, self.given)?;
                let found = games.find_map(|game| game.ok().filter(is_telling));
                found.map(Cow::Owned).or(old.map(Cow::Borrowed))
            }
        };
        let Some(model) = model else { return Ok(text.into()) };
        let bytes = model.encode(text)?;
        let location =
            GameLocation { range: 0..bytes.len() as u64, number: 1, place: Place::START };
        let read_again = GameText::from_bytes(bytes.clone(), location, self.given.of_games());
        if read_again.text() == text {
            Ok(bytes)
        } else {
            Err(SaveError::Misread(model.encoding().name()))
        }
    }

    /// What the file holds for [encoded](Self::encode) text.
    pub(super) fn to_file<'b>(&self, bytes: &'b [u8]) -> Cow<'b, [u8]> {
        let Some(order) = self.utf16() else { return bytes.into() };
        let write = match order {
            ByteOrder::Little => u16::to_le_bytes,
            ByteOrder::Big => u16::to_be_bytes,
        };
        String::from_utf8_lossy(bytes).encode_utf16().flat_map(write).collect()
    }

    /// Where a game's `range` is in the file. Games in UTF-16 are cut from its text as UTF-8.
    pub(super) fn file_range(&self, range: Range<u64>) -> io::Result<Range<u64>> {
        let read = match self.utf16() {
            None => return Ok(range),
            Some(ByteOrder::Little) => u16::from_le_bytes,
            Some(ByteOrder::Big) => u16::from_be_bytes,
        };
        let mark_length = self.mark.map_or(0, |(_, length)| length);
        let mut bytes =
            BufReader::new(File::open(self.path)?).bytes().skip(mark_length).map_while(Result::ok);
        let units = std::iter::from_fn(|| Some(read([bytes.next()?, bytes.next()?])));
        let mut letters =
            char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER));
        let (mut in_text, mut in_file) = (0, mark_length as u64);
        let mut advance_to = |offset| {
            while in_text < offset {
                let letter = letters.next().ok_or(io::ErrorKind::UnexpectedEof)?;
                in_text += letter.len_utf8() as u64;
                in_file += 2 * letter.len_utf16() as u64;
            }
            io::Result::Ok(in_file)
        };
        Ok(advance_to(range.start)?..advance_to(range.end)?)
    }

    fn utf16(&self) -> Option<ByteOrder> {
        match self.given.of_stream().or(self.mark.map(|(marked, _)| marked))?.name() {
            "UTF-16LE" => Some(ByteOrder::Little),
            "UTF-16BE" => Some(ByteOrder::Big),
            _ => None,
        }
    }
}
