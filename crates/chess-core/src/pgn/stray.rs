//! What lies between games: leftovers that mean nothing, and text that is not PGN.

use super::lexer::{Lexer, Token};
use super::tag_syntax;
use crate::text::{is_blank, line_len, skip_blanks, split_char};

/// The length of the blanks and leftovers that `text` starts with.
///
/// A leftover is a line, or the part of one before a tag, with no word and no syntax in it: a rule
/// of dashes, padding, or the odd bytes with which some programs end a file.
#[inline]
pub(super) fn gap_len(text: &[u8]) -> usize {
    /// A word beyond ASCII has more different letters than this.
    const MAX_LETTERS: usize = 2;
    let mut rest = text;
    let mut after_gap = text;
    let mut letters = 0;
    let mut last_letter: &[u8] = &[];
    while let Some((character, after)) = split_char(rest).filter(|&(first, _)| first != '[') {
        // A byte that is still to be decoded may well be a letter.
        let is_letter = character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER;
        let spelling = &rest[..rest.len() - after.len()];
        if is_letter && spelling != last_letter {
            letters += 1;
            last_letter = spelling;
        }
        if character.is_ascii_alphanumeric()
            || matches!(character, '{' | '}' | '(' | ')' | ';' | '%' | '*' | '$' | '½')
            || letters > MAX_LETTERS
        {
            return text.len() - after_gap.len();
        }
        if matches!(character, '\n' | '\r') || is_blank(character) && rest.len() == after_gap.len()
        {
            after_gap = after;
            letters = 0;
            last_letter = &[];
        }
        rest = after;
    }
    text.len() - rest.len()
}

/// The length of the lines that `text` starts with and that cannot begin a game, such as a title.
pub(super) fn lines_len(text: &[u8]) -> usize {
    let mut rest = text;
    while !rest.starts_with(b"[") && tag_syntax::damaged_len(rest).is_none() && is_stray(rest) {
        rest = skip_blanks(&rest[line_len(rest)..]);
    }
    text.len() - rest.len()
}

fn is_stray(line: &[u8]) -> bool {
    matches!(
        Lexer::new(first_words(line)).next(),
        Some(Token::Unknown | Token::Sign(_) | Token::CloseVariation | Token::StrayBrace)
    )
}

/// The length of a remark such as `Black resigns`, where `text` follows a result on its line. It
/// reaches to a comment, a tag or the end of the line.
pub(super) fn remark_len(text: &[u8]) -> usize {
    let begins_game = matches!(
        Lexer::new(first_words(text)).next(),
        None | Some(Token::Move(_) | Token::Number(_) | Token::BareNumber(1))
    );
    let end = text.iter().position(|byte| b"{[\r\n".contains(byte)).unwrap_or(text.len());
    let is_leftover = gap_len(&text[..end]) == end && !text[end..].starts_with(b"{");
    if begins_game || is_leftover {
        0
    } else if text[end..].starts_with(b"[") && tag_syntax::pair(&text[end..]).is_none() {
        line_len(text)
    } else {
        end
    }
}

/// Enough of the first line to tell what it is.
pub(super) fn first_words(text: &[u8]) -> &[u8] {
    let start = &text[..text.len().min(32)];
    &start[..line_len(start)]
}
