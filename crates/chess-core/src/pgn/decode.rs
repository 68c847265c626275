//! Turning a game's bytes into text.

use std::borrow::Cow;
use std::cell::OnceCell;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Decodes pieces of one game. Joined databases mix encodings, so each game gets its own guess,
/// made only when some text that is not ASCII is asked for.
#[derive(Debug)]
pub(super) struct Decoder<'a> {
    game: &'a [u8],
    encoding: OnceCell<&'static Encoding>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(game: &'a [u8]) -> Self {
        Self { game, encoding: OnceCell::new() }
    }

    pub(super) fn decode<'b>(&self, piece: &'b [u8]) -> Cow<'b, str> {
        let encoding = if piece.is_ascii() {
            encoding_rs::UTF_8
        } else {
            self.encoding.get_or_init(|| self.guess())
        };
        encoding.decode_without_bom_handling(piece).0
    }

    fn guess(&self) -> &'static Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The detector is slow, and ASCII words tell it nothing.
        for word in
            self.game.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii())
        {
            detector.feed(word, false);
        }
        detector.feed(b"", true);
        // A Western domain, since the standard asks for Latin-1.
        detector.guess(Some(b"de"), Utf8Detection::Allow)
    }
}
