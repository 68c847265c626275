//! Letting games go, and what the program says about them on its way out.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use chess_files::open_game::{Closing, OpenGame};
use cli_support::text::printable;
use signal_hook::consts::{SIGINT, SIGTERM};
use tui_kit::App;

use crate::board::reply::Reply;
use crate::context::{Chess, Context, Task};
use crate::marks;

/// How often the tasks and the signals are looked at, once the screens have closed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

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
        Ownership::Owned if marks::are_owed(game.tree(), context) => {
            context.app.tasks.push(Box::new(CloseWithMarks(game)));
        }
        Ownership::Owned => report_closing(game.close(), context),
    }
}

/// A game that no screen holds, which stays open until the marks that it is owed have come.
#[derive(Debug)]
struct CloseWithMarks(OpenGame);

impl Task for CloseWithMarks {
    fn purpose(&self) -> &'static str {
        "add the review's marks to the game"
    }

    fn advance(&mut self, context: &mut Context) -> Poll<()> {
        let Self(game) = self;
        marks::deliver(game, context);
        if marks::are_owed(game.tree(), context) {
            return Poll::Pending;
        }
        report_closing(game.close(), context);
        Poll::Ready(())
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

/// Once the terminal is as it was found, waits for the tasks, prints the exit messages, and returns
/// the exit code.
pub(crate) fn finish(context: &mut Context) -> ExitCode {
    wait_for_tasks(context);
    for news in &context.app.news {
        if let Reply::Answer(text) | Reply::Warning(text) = news {
            warn(std::slice::from_ref(text));
        }
    }
    if !context.app.owed_marks.is_empty() {
        warn(&["A review's marks were not added, since its game had changed by then.".to_owned()]);
    }
    warn(&context.exit_messages);
    warn(context.app.unfinished_game_notice.as_slice());
    for draft in context.app.drafts.iter().filter(|path| path.exists()) {
        let draft = draft.display();
        warn(&[format!("Unsaved edits are kept, and will be offered next time: {draft}")]);
    }
    context.app.exit_status.into()
}

/// Runs the tasks to their end, unless the user gives up on them.
fn wait_for_tasks(context: &mut Context) {
    if context.app.tasks.is_empty() {
        return;
    }
    let has_given_up = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&has_given_up)).ok();
    }
    warn(&[format!("Waiting to {}. Press Ctrl-C to give up.", purposes(context))]);
    while !context.app.tasks.is_empty() && !has_given_up.load(Ordering::Relaxed) {
        thread::sleep(POLL_INTERVAL);
        Chess::tick(context);
    }
    if !context.app.tasks.is_empty() {
        warn(&[format!("Gave up waiting to {}.", purposes(context))]);
        // A game that is owed nothing closes as it is, and says where its edits are.
        context.app.owed_marks.clear();
        Chess::tick(context);
    }
}

fn purposes(context: &Context) -> String {
    let mut purposes: Vec<&str> = context.app.tasks.iter().map(|task| task.purpose()).collect();
    purposes.dedup();
    purposes.join(" and to ")
}

/// Prints `lines` of untrusted text to standard error, which may be a closed terminal by now.
pub fn warn(lines: &[String]) {
    for line in lines {
        writeln!(io::stderr(), "{}", printable(line)).ok();
    }
}
