//! Results, as people spell them.

use std::str::FromStr;

use super::words::ends_word;
use crate::text::{after_char, after_dash, is_blank};
use crate::{Color, GameResult};

/// The result that `text` starts with, and its length.
///
/// `0-0` is none here: only its place in the game tells it from castling.
pub(super) fn leading(text: &[u8]) -> Option<(GameResult, usize)> {
    scores(text).filter(|&(result, _)| result != GameResult::DoubleForfeit)
}

/// Whether `text` starts with the word `0-0`, and its length then.
pub(super) fn double_forfeit_len(text: &[u8]) -> Option<usize> {
    scores(text).filter(|&(result, _)| result == GameResult::DoubleForfeit).map(|(_, len)| len)
}

/// What the value of a Result tag says. Tournament programs write forfeits with `+` and `-`.
pub(super) fn of_tag(value: &str) -> Option<GameResult> {
    let value = value.trim();
    match value {
        "+-" | "+/-" | "+:-" | "+--" | "+ -" => Some(GameResult::Win(Color::White)),
        "-+" | "-/+" | "-:+" | "--+" | "- +" => Some(GameResult::Win(Color::Black)),
        "-/-" | "-:-" => Some(GameResult::DoubleForfeit),
        "=" | "=-=" | "draw" | "Draw" => Some(GameResult::Draw),
        _ => scores(value.as_bytes()).map(|(result, _)| result),
    }
}

/// The text is no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a result such as 1-0, 0-1, 1/2-1/2 or *")]
pub struct UnknownResult;

/// Reads any spelling that a Result tag may have.
impl FromStr for GameResult {
    type Err = UnknownResult;

    fn from_str(text: &str) -> Result<Self, UnknownResult> {
        of_tag(text).ok_or(UnknownResult)
    }
}

/// The result, `0-0` included, that `text` starts with as a whole word, and its length.
fn scores(text: &[u8]) -> Option<(GameResult, usize)> {
    if text.starts_with(b"*") {
        return Some((GameResult::Unfinished, 1));
    }
    let (white, after_white) = half_points(text)?;
    let separator = skip_space(after_white);
    let black = after_dash(separator).or_else(|| separator.strip_prefix(b":"));
    let (result, rest) = match (white, black.map(skip_space).and_then(half_points)) {
        (2, Some((0, rest))) => (GameResult::Win(Color::White), rest),
        (0, Some((2, rest))) => (GameResult::Win(Color::Black), rest),
        (0, Some((0, rest))) => (GameResult::DoubleForfeit, rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        // `1/2` or `½` alone is a draw too, but `0.5` alone could be any number.
        (1, None) if !text.starts_with(b"0") => (GameResult::Draw, after_white),
        _ => return None,
    };
    let is_whole = ends_word(rest.strip_prefix(b".").unwrap_or(rest)) || !rest[0].is_ascii();
    is_whole.then_some((result, text.len() - rest.len()))
}

/// One player's score in half points, and what follows it.
fn half_points(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [b'1', b'/', b'2', rest @ ..] | [b'0', b'.' | b',', b'5', rest @ ..] => Some((1, rest)),
        [b'1', rest @ ..] => Some((2, rest)),
        [b'0', rest @ ..] => Some((0, rest)),
        _ => after_char(text, |half| half == '½').map(|rest| (1, rest)),
    }
}

/// Skips one blank, which may be a line end.
fn skip_space(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\r\n").or_else(|| after_char(text, is_blank)).unwrap_or(text)
}
