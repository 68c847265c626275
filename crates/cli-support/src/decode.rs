//! Turning bytes into text, and text back into bytes of the same encoding.
//!
//! Most encodings leave ASCII alone, so a file in one of them can be cut into records first, and
//! each record given to [`text`]. That matters because joined files mix encodings. The others, such
//! as UTF-16 and Big5, cannot be cut before they are decoded, and go through [`stream`].

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Text, and the encoding that it was read in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded<'a> {
    /// Bytes that mean nothing in the encoding have become U+FFFD.
    pub text: Cow<'a, str>,
    /// For plain ASCII, it is UTF-8.
    pub encoding: &'static Encoding,
}

/// `bytes` as UTF-8 if they are that, and otherwise in the `named` encoding or a guessed one.
///
/// ```
/// let decoded = cli_support::decode::text(b"M\xFCller", None);
/// assert_eq!((&*decoded.text, decoded.encoding.name()), ("Müller", "windows-1252"));
/// ```
pub fn text<'a>(bytes: &'a [u8], named: Option<&'static Encoding>) -> Decoded<'a> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Decoded { text: text.into(), encoding: UTF_8 };
    }
    let encoding = named.unwrap_or_else(|| guess(bytes));
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    Decoded { text, encoding }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow. It skips the ASCII at the start, and is spared the ASCII lines at the end.
    let last = bytes.iter().rposition(|byte| !byte.is_ascii()).unwrap_or(0);
    let rest_of_line = bytes[last..].iter().take_while(|&&byte| byte != b'\n').count();
    detector.feed(&bytes[..last + rest_of_line], true);
    // Where the bytes leave it open, a Western domain makes the answer Latin-1.
    detector.guess(Some(b"de"), Utf8Detection::Deny)
}

/// The encoding in which a stream must be decoded whole, if it must: the one that a byte-order mark
/// at its `start` gives, or else the `named` one.
pub fn stream_encoding(
    start: &[u8],
    named: Option<&'static Encoding>,
) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    marked.or(named).filter(|&encoding| encoding != UTF_8 && !encoding.is_single_byte())
}

/// `source` without its byte-order mark, and turned into UTF-8 from `encoding`, or from UTF-16 if
/// the mark says so. Any other bytes pass unchanged.
pub fn stream<R: Read>(source: R, encoding: Option<&'static Encoding>) -> impl Read + use<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(source)
}

/// An encoding lacks a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}, which has no `{character}`", encoding.name())]
pub struct Unmappable {
    encoding: &'static Encoding,
    character: char,
}

/// `text` in `encoding`.
///
/// # Errors
///
/// If the encoding lacks one of its characters.
pub fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, Unmappable> {
    // The library writes what the web does, and the web writes no UTF-16.
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_unmappable) = encoding.encode(text);
    let is_unmappable = |character: &char| encoding.encode(&character.to_string()).2;
    if has_unmappable && let Some(character) = text.chars().find(is_unmappable) {
        return Err(Unmappable { encoding, character });
    }
    Ok(bytes.into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, WINDOWS_1250};

    use super::*;

    #[test]
    fn a_named_encoding_settles_only_what_is_not_utf8() {
        assert_eq!(text(b"L\xE1zni\xE8ka", Some(WINDOWS_1250)).text, "Láznička");
        assert_eq!(text("Láznička".as_bytes(), Some(WINDOWS_1250)).text, "Láznička");
        assert_eq!(text(b"Caf\xE9", None).text, "Café");
        assert_eq!(text(b"M\xFCller \xC5s", None).text, "Müller Ås");
    }

    #[test]
    fn a_mark_or_a_two_byte_encoding_decodes_the_whole_stream() {
        assert_eq!(stream_encoding(b"abc", Some(WINDOWS_1250)), None);
        assert_eq!(stream_encoding(b"abc", Some(BIG5)), Some(BIG5));
        assert_eq!(stream_encoding(b"\xEF\xBB\xBFabc", Some(BIG5)), None);
        assert_eq!(stream_encoding(b"\xFF\xFEa\0", Some(WINDOWS_1250)), Some(UTF_16LE));
        for (bytes, encoding, expected) in [
            (&b"\xFF\xFE\xE9\0"[..], None, "é".as_bytes()),
            (b"\xEF\xBB\xBF\xE9", None, b"\xE9"),
            (b"\xB6\x7D", Some(BIG5), "開".as_bytes()),
        ] {
            let mut read = Vec::new();
            stream(bytes, encoding).read_to_end(&mut read).unwrap();
            assert_eq!(read, expected);
        }
    }

    #[test]
    fn text_is_encoded_whole_or_not_at_all() {
        assert_eq!(encode("č", WINDOWS_1250), Ok(vec![0xE8]));
        assert_eq!(encode("č", UTF_16BE), Ok(vec![0x01, 0x0D]));
        let error = encode("čч", WINDOWS_1250).unwrap_err();
        assert_eq!(error.to_string(), "windows-1250, which has no `ч`");
    }
}
