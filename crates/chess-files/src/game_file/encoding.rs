//! Writing a game in the encoding that its file has.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use chess_core::pgn::GameText;
use cli_support::decode::{self, Encoding, Unmappable};

use crate::input::encoding::EncodingOption;
use crate::input::games::Games;

/// Why a game cannot be written in its file's encoding.
#[derive(Debug, thiserror::Error)]
pub enum EncodingError {
    /// The encoding lacks a character of the game.
    #[error("the game is in {0}; `save FILE` writes a new file, in UTF-8")]
    Unmappable(#[from] Unmappable),
    /// Bytes of the file did not survive being read in the encoding of this name.
    #[error(
        "some of its bytes are not {0}, and would be lost; `save FILE` writes a new file, in UTF-8"
    )]
    Lossy(&'static str),
    /// The game would be read back in another encoding than the one of this name.
    #[error(
        "its encoding, {0}, is a guess that the new text would upset; `save FILE` writes a new file"
    )]
    Misread(&'static str),
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A change to a file that puts a game into it.
#[derive(Debug)]
pub(super) struct Splice {
    /// The part of the file to replace.
    pub(super) range: Range<u64>,
    /// What takes its place.
    pub(super) bytes: Vec<u8>,
    /// The [bytes](GameText::bytes) that the game will have when it is read again.
    pub(super) game: Vec<u8>,
}

/// The change that puts `text` in the place of the game `old`, or else at the end of the file.
pub(super) fn splice(
    path: &Path,
    given: EncodingOption,
    old: Option<&GameText>,
    text: &str,
) -> Result<Splice, EncodingError> {
    let mut file = File::open(path)?;
    let mut contents = Vec::new();
    file.by_ref().take(3).read_to_end(&mut contents)?;
    if let Some(encoding) = decode::stream_encoding(&contents, given.named()) {
        file.read_to_end(&mut contents)?;
        return rewrite_whole(&contents, encoding, old, text);
    }
    let is_marked_utf8 = Encoding::for_bom(&contents).is_some();
    let bytes = match old {
        Some(old) if !old.bytes().is_ascii() => encode_like(old, given, text)?,
        _ if text.is_ascii() || is_marked_utf8 => text.into(),
        _ => encode_like_others(path, given, text)?,
    };
    let end = file.metadata()?.len();
    Ok(Splice { range: old.map_or(end..end, GameText::range), game: bytes.clone(), bytes })
}

/// A file that is decoded before it is cut into games is also encoded whole. The other games keep
/// their bytes, since the file is refused unless its text encodes to just what it holds.
fn rewrite_whole(
    contents: &[u8],
    encoding: &'static Encoding,
    old: Option<&GameText>,
    text: &str,
) -> Result<Splice, EncodingError> {
    let mark_len = Encoding::for_bom(contents).map_or(0, |(_, len)| len);
    let mut whole = String::new();
    decode::stream(contents, Some(encoding)).read_to_string(&mut whole)?;
    ensure_lossless(&whole, encoding, &contents[mark_len..])?;
    match old.map(GameText::range) {
        Some(range) => {
            let range = range.start as usize..range.end as usize;
            whole.get(range.clone()).ok_or(io::Error::from(io::ErrorKind::UnexpectedEof))?;
            whole.replace_range(range, text);
        }
        None => whole.push_str(text),
    }
    let bytes = decode::encode(&whole, encoding)?;
    Ok(Splice { range: mark_len as u64..contents.len() as u64, bytes, game: text.into() })
}

/// A game in plain ASCII does not show the file's encoding, so the first one that does is asked.
fn encode_like_others(
    path: &Path,
    given: EncodingOption,
    text: &str,
) -> Result<Vec<u8>, EncodingError> {
    let games = Games::open_quietly(path, given).map_err(io::Error::other)?;
    let model = games.flatten().find(|game| !game.bytes().is_ascii());
    match (model, given.named()) {
        (Some(model), _) => encode_like(&model, given, text),
        (None, Some(named)) => encode_to_read_back(text, named, given),
        (None, None) => Ok(text.into()),
    }
}

fn encode_like(
    model: &GameText,
    given: EncodingOption,
    text: &str,
) -> Result<Vec<u8>, EncodingError> {
    let decoded = decode::text(model.bytes(), given.named());
    ensure_lossless(&decoded.text, decoded.encoding, model.bytes())?;
    encode_to_read_back(text, decoded.encoding, given)
}

fn encode_to_read_back(
    text: &str,
    encoding: &'static Encoding,
    given: EncodingOption,
) -> Result<Vec<u8>, EncodingError> {
    let bytes = decode::encode(text, encoding)?;
    if decode::text(&bytes, given.named()).text != text {
        return Err(EncodingError::Misread(encoding.name()));
    }
    Ok(bytes)
}

fn ensure_lossless(
    text: &str,
    encoding: &'static Encoding,
    original: &[u8],
) -> Result<(), EncodingError> {
    if decode::encode(text, encoding).is_ok_and(|bytes| bytes == original) {
        Ok(())
    } else {
        Err(EncodingError::Lossy(encoding.name()))
    }
}
