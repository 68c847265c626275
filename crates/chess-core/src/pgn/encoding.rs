//! Turning a game's bytes into text, and text back into bytes of the same encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EncoderResult, Encoding, UTF_8};

/// Why text cannot take the place of a game in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    /// The encoding of this name lacks this character.
    #[error("the game is in {0}, which has no `{1}`")]
    Unmappable(&'static str, char),
    /// Some of the game's own bytes did not survive being read in the encoding of this name.
    #[error("some of the game's bytes are not {0}, and would be lost")]
    Lossy(&'static str),
}

/// Bytes and their text. Joined databases mix encodings, so each game is decoded by itself.
#[derive(Clone, Debug)]
pub(super) enum Decoded {
    Utf8(String),
    Legacy { bytes: Vec<u8>, text: String, encoding: &'static Encoding },
}

impl Decoded {
    /// Bytes that are not UTF-8 are in the `given` encoding, or else in one that is guessed.
    pub(super) fn new(bytes: Vec<u8>, given: Option<&'static Encoding>) -> Self {
        String::from_utf8(bytes).map_or_else(
            |error| {
                let bytes = error.into_bytes();
                let encoding = given.unwrap_or_else(|| guess(&bytes));
                let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
                Self::Legacy { bytes, text, encoding }
            },
            Self::Utf8,
        )
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Utf8(text) => text.as_bytes(),
            Self::Legacy { bytes, .. } => bytes,
        }
    }

    pub(super) fn text(&self) -> &str {
        let (Self::Utf8(text) | Self::Legacy { text, .. }) = self;
        text
    }
}

fn guess(game: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and ASCII words tell it nothing.
    for word in game.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii()) {
        detector.feed(word, false);
    }
    detector.feed(b"", true);
    // A Western domain, since the standard asks for Latin-1.
    detector.guess(Some(b"de"), Utf8Detection::Deny)
}

pub(super) fn encode(mut text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, EncodeError> {
    if encoding == UTF_8 {
        return Ok(text.into());
    }
    let (mut encoder, mut bytes) = (encoding.new_encoder(), Vec::new());
    loop {
        bytes.reserve(text.len() + 8);
        match encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true) {
            (EncoderResult::InputEmpty, _) => return Ok(bytes),
            (EncoderResult::OutputFull, read) => text = &text[read..],
            (EncoderResult::Unmappable(character), _) => {
                return Err(EncodeError::Unmappable(encoding.name(), character));
            }
        }
    }
}
