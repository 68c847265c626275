//! The keys that mean the same on several screens.

use tui_kit::Binding;

use super::destination::{Destination, Route};

pub(super) const UP: &str = "Up w k";
pub(super) const DOWN: &str = "Down s j";
pub(super) const LEFT: &str = "Left a h";
pub(super) const RIGHT: &str = "Right d l";

/// Up and Down, which give `command` a step of -1 or 1.
pub(super) fn vertical<C>(command: fn(isize) -> C) -> Binding<C> {
    Binding::new(UP, command(-1)).and(DOWN, command(1)).help_name("Up, Down")
}

/// Left and Right, which give `command` a step of -1 or 1.
pub(super) fn horizontal<C>(command: fn(isize) -> C) -> Binding<C> {
    Binding::new(LEFT, command(-1)).and(RIGHT, command(1)).help_name("Left, Right")
}

/// The ways out of a list. Any of `back_keys` goes back.
pub(super) fn ways_out<C>(back_keys: &str, command: fn(Route) -> C) -> [Binding<C>; 3] {
    [
        Binding::new(back_keys, command(Route::Back)).footer("back").help("go back").pinned(),
        Binding::new("m", command(Destination::Menu.route())).help("open the menu"),
        Binding::new("q", command(Route::Quit)).footer("quit").help("quit"),
    ]
}
