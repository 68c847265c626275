//! Colour in text that is printed to standard output.

use std::io::{self, StdoutLock};

use anstream::{AutoStream, ColorChoice};
use tui_kit::ColorDepth;

/// How many colours standard output takes: none for a pipe, unless they are forced.
pub fn depth() -> ColorDepth {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => ColorDepth::None,
        _ => ColorDepth::detect(),
    }
}

/// Standard output, which drops styles where there is no colour.
pub fn stdout() -> AutoStream<StdoutLock<'static>> {
    let choice = if depth() == ColorDepth::None { ColorChoice::Never } else { ColorChoice::Always };
    AutoStream::new(io::stdout().lock(), choice)
}
