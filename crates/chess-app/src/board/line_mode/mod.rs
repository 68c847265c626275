//! Any session in plain text, for screen readers and scripts: a command a line in, replies out.

mod console;
mod printing;

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;

use self::console::Event;
pub(crate) use self::console::{Console, Event as ConsoleEvent};
pub use self::printing::print_replies;
use super::controller::Controller;
use super::reply::Reply;
use super::session::Session;
use crate::context::{Audience, Context};
use crate::route::Route;

/// Runs `session` until it ends or leads elsewhere, and closes it however that comes about.
pub(crate) fn run<S: Session>(
    session: S,
    console: &mut Console,
    context: &mut Context,
) -> Result<Route> {
    let mut controller = Controller::new(session);
    let mut output = io::stdout().lock();
    let route = answer_lines(&mut controller, console, context, &mut output);
    context.now = Instant::now();
    controller.close(context);
    let printed = print_replies(controller.take_replies(), &mut output);
    let route = route?;
    printed?;
    Ok(route)
}

fn answer_lines<S: Session>(
    controller: &mut Controller<S>,
    console: &mut Console,
    context: &mut Context,
    output: &mut impl Write,
) -> Result<Route> {
    let mut needs_greeting = context.app.audience() == Audience::Person;
    // A script's move that waits for its turn.
    let mut held: Option<String> = None;
    loop {
        controller.advance(context);
        print_replies(controller.take_replies(), output)?;
        if std::mem::take(&mut context.is_bell_due) {
            tui_kit::ring_bell();
        }
        let session = &controller.session;
        if session.is_finished() {
            return Ok(Route::Quit);
        }
        if std::mem::take(&mut needs_greeting) {
            writeln!(output, "{}", S::GREETING)?;
        }
        let event = match held.take_if(|line| !session.is_busy() && !controller.is_early(line)) {
            Some(line) => Event::Line(line),
            None => console.next(session.is_busy() || held.is_some(), session.deadline())?,
        };
        context.now = Instant::now();
        match event {
            Event::Line(line)
                if context.app.audience() == Audience::Script && controller.is_early(&line) =>
            {
                held = Some(line);
            }
            Event::Line(line) => {
                let Some(command) = controller.read_line(&line, context) else { continue };
                let route = controller.execute(command, context);
                if !matches!(route, Route::Stay) {
                    return Ok(route);
                }
                print_replies(controller.take_replies(), output)?;
            }
            Event::Refused(reason) => print_replies([Reply::Refusal(reason)], output)?,
            Event::Wake => {}
            Event::Suspend => {
                controller.session.suspend(context);
                #[cfg(unix)]
                tui_kit::suspend();
                context.now = Instant::now();
                controller.session.resume(context);
            }
            Event::End => return Ok(Route::Quit),
        }
    }
}
