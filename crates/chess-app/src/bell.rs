//! The bell that tells a player of their turn.

use crate::context::{Audience, Context};
use crate::preferences::Bell;

/// Rings the terminal's bell, unless the user has switched it off or is a script.
pub fn ring(context: &mut Context) {
    let chess = &context.app;
    context.is_bell_due |=
        chess.audience() == Audience::Person && chess.preferences.bell == Bell::On;
}
