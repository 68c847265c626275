//! Letting games go, and what the program says about them on its way out.

use std::io::{self, Write};
use std::process::ExitCode;

use chess_files::open_game::{Closing, OpenGame};
use cli_support::text::printable;

use crate::context::Context;

/// Whose a screen's game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// The screen opened it, and closes it.
    Owned,
    /// The screen below lent it, and takes it back from the context.
    Borrowed,
}

/// Lets go of `game`: hands it back if it is borrowed, and closes it otherwise.
pub(crate) fn release(mut game: OpenGame, ownership: Ownership, context: &mut Context) {
    match ownership {
        Ownership::Borrowed => context.app.returned_game = Some(game),
        Ownership::Owned => report_closing(game.close(), context),
    }
}

/// Notes for the way out where closed games are. One that could be saved nowhere is given in full.
pub(crate) fn report_closing(closings: Vec<Closing>, context: &mut Context) {
    let messages = &mut context.exit_messages;
    for closing in closings {
        match closing {
            Closing::Saved(path) => messages.push(format!("Saved to {}", path.display())),
            Closing::Failed(cause) => messages.push(format!("Not saved: {cause}")),
            Closing::Drafted(path) => _ = context.app.drafts.insert(path),
            Closing::Unsaved(game) => {
                let lines = ["Here is the game:", ""].into_iter().chain(game.lines());
                messages.extend(lines.map(String::from));
                context.app.exit_status = 2;
            }
        }
    }
}

/// Prints the exit messages, once the terminal is as it was found, and returns the exit code.
pub(crate) fn finish(context: &Context) -> ExitCode {
    warn(&context.exit_messages);
    for draft in context.app.drafts.iter().filter(|path| path.exists()) {
        let draft = draft.display();
        warn(&[format!("Unsaved edits are kept, and will be offered next time: {draft}")]);
    }
    context.app.exit_status.into()
}

/// Prints `lines` of untrusted text to standard error, which may be a closed terminal by now.
pub fn warn(lines: &[String]) {
    for line in lines {
        writeln!(io::stderr(), "{}", printable(line)).ok();
    }
}
