//! Values that several formats have.

use super::error::RowError;

/// What people write for a rating that is not known.
const NO_RATING: [&str; 11] =
    ["", "-", "–", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unrated"];

/// Whether the first word of `text` looks like the first field of a FEN.
pub(super) fn starts_with_board(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.matches('/').count() == 7)
}

/// A rating, even as a spreadsheet leaves it: `1,784`, `1784.0` or `1.78E+03`.
pub(super) fn read_rating(text: &str) -> Result<Option<u16>, RowError> {
    if NO_RATING.iter().any(|none| text.eq_ignore_ascii_case(none)) {
        return Ok(None);
    }
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, fraction)) if fraction.len() < 3 && fraction.bytes().all(|it| it == b'0') => {
            whole
        }
        _ => text,
    };
    let ungrouped = || {
        let (thousands, rest) =
            whole.split_once([',', '.', '\'', '’', ' ', '\u{A0}', '\u{202F}'])?;
        if rest.len() != 3 {
            return None;
        }
        format!("{thousands}{rest}").parse().ok()
    };
    let rating = whole.parse().ok().or_else(ungrouped).or_else(|| read_scientific(text));
    rating.map(Some).ok_or_else(|| RowError::Rating(chess_core::excerpt(text.as_bytes())))
}

/// A whole number with an exponent, whose decimal sign may be a comma.
fn read_scientific(text: &str) -> Option<u16> {
    if !text.contains(['e', 'E']) {
        return None;
    }
    let number: f64 = text.replace(',', ".").parse().ok()?;
    number.to_string().parse().ok()
}
