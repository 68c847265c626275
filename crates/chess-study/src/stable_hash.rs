//! The hash of whatever is stored, which is the same in every release.

use std::fmt;

use chess_core::Position;

/// FNV-1a of the text that is written to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StableHash(pub(crate) u64);

impl Default for StableHash {
    fn default() -> Self {
        Self(0xCBF2_9CE4_8422_2325)
    }
}

impl StableHash {
    pub(crate) fn add(&mut self, text: impl fmt::Display) {
        fmt::write(self, format_args!("{text}")).expect("hashing cannot fail");
    }

    /// The same for a text that is at hand, which is several times quicker.
    pub(crate) fn add_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }
}

impl fmt::Write for StableHash {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add_bytes(text.as_bytes());
        Ok(())
    }
}

/// The hash of the FEN without its counters. The engine's own key may change between releases.
pub(crate) fn position_key(position: &Position) -> u64 {
    let fen = position.to_string();
    let mut hash = StableHash::default();
    fen.split(' ').take(4).for_each(|field| hash.add(field));
    hash.0
}
