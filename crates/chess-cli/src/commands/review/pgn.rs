//! Reviews as annotated PGN, and knowing such a file again.
//!
//! Each game carries a tag with a checksum of the rest of its text. A file in which every checksum
//! holds has nothing of the user's in it, and so may be replaced.

use std::io::Read;

use chess_core::pgn::Reader;
use cli_support::Fingerprint;

use super::ReviewedGame;

const TAG: &str = "ReviewChecksum";

/// The game with its review, in export format.
pub(super) fn text(game: &ReviewedGame) -> String {
    let mut tree = game.tree.clone();
    game.review.annotate(&mut tree);

    let sum = checksum(tree.to_string().as_bytes());
    tree.tags.set(TAG, sum);
    tree.to_string()
}

/// Whether `file` holds only games as [`text`] gave them.
pub(super) fn is_untouched_output(file: impl Read) -> bool {
    Reader::new(file).all(|game| {
        game.is_ok_and(|game| {
            game.stray_text().is_none() && game.tags().get(TAG) == Some(&checksum(game.bytes()))
        })
    })
}

/// The sum of a game's lines, but for blank ones and the one that holds the sum.
fn checksum(game: &[u8]) -> String {
    let own_line = format!("[{TAG} ");
    let lines = game.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines: Vec<&[u8]> = lines.filter(|line| !line.starts_with(own_line.as_bytes())).collect();
    format!("{:08x}", Fingerprint::of(&lines.concat()).crc32())
}
