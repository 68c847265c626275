//! The characters of a drawing, as people type them.

pub(super) const WALL: char = '#';
pub(super) const FLOOR: char = '.';

/// The one character that a level is written back with for `typed`, if that is a tile.
pub(super) fn standard(typed: char) -> Option<char> {
    match typed {
        '#' | 'X' | '█' | '+' | '-' | '|' | '─'..='╰' => Some(WALL),
        // A drawing copied from a web page has spaces that do not break.
        '.' | ' ' | '\u{a0}' => Some(FLOOR),
        'S' | 's' => Some('S'),
        'V' | 'v' => Some('v'),
        '^' | '<' | '>' | '*' | '1'..='9' => Some(typed),
        _ => None,
    }
}
