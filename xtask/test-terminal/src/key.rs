//! What a terminal sends for keys that are not text.

/// The up arrow.
pub const UP: &str = "\x1b[A";
/// The down arrow.
pub const DOWN: &str = "\x1b[B";
/// The right arrow.
pub const RIGHT: &str = "\x1b[C";
/// The left arrow.
pub const LEFT: &str = "\x1b[D";
/// Home.
pub const HOME: &str = "\x1b[H";
/// End.
pub const END: &str = "\x1b[F";
/// Enter.
pub const ENTER: &str = "\r";
/// Tab.
pub const TAB: &str = "\t";
/// Escape. Wait for its effect before sending more, or the two are read as one key with Alt.
pub const ESCAPE: &str = "\x1b";
/// Backspace.
pub const BACKSPACE: &str = "\x7f";
/// Ctrl-C.
pub const CTRL_C: &str = "\x03";
/// Ctrl-R.
pub const CTRL_R: &str = "\x12";
/// Ctrl-Z.
pub const CTRL_Z: &str = "\x1a";
/// A turn of the wheel towards the user, with the pointer in the top left corner.
pub const WHEEL_DOWN: &str = "\x1b[<65;1;1M";
/// The report that the window lost the focus.
pub const FOCUS_LOST: &str = "\x1b[O";
