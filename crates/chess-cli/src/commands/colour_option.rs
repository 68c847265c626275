//! The value of `--as`.

use chess_core::Color;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Reads `white` or `black`.
pub(super) fn colour() -> impl TypedValueParser<Value = Color> {
    PossibleValuesParser::new(["white", "black"])
        .map(|name| if name.eq_ignore_ascii_case("white") { Color::White } else { Color::Black })
}
