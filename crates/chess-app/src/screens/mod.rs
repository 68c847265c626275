//! The full screens, and the loop that shows them.
//!
//! A [`Screen`] is state with an `update` and a `view`. It leaves by returning a [`Route`], and never
//! imports another screen. Screens stack, so leaving a game that was opened from a list returns to
//! the list.

mod analysis;
mod list;
mod new_game;
mod play;
mod puzzles;
mod review;
mod route;
mod router;
mod settings;
#[cfg(test)]
mod testing;
mod title;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use chess_study::openings;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::{Event, KeyCode, KeyEvent, KeyModifiers, Options, Session, widgets};

pub use self::route::{Destination, Purpose, Route};
use crate::engine::EngineChoice;
use crate::exit_message::ExitMessage;
use crate::preferences::{self, Preference};
use crate::theme::ThemeArguments;
use crate::widgets::event::{Context, Hotspots, Input};

/// The smallest window that every screen fits.
const SMALLEST_WINDOW: Size = Size::new(60, 18);

/// One full-window page of the program.
trait Screen {
    /// Reacts to `input`, and says where to go.
    fn update(&mut self, input: Input, context: &Context) -> Route;

    /// Draws the screen in a window of at least [`SMALLEST_WINDOW`].
    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots;

    /// When the screen will next change by itself.
    fn deadline(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// Saves what must outlive the screen.
    fn close(&mut self, _now: Instant) -> ExitMessage {
        ExitMessage::default()
    }
}

/// The open screens, of which the last is on show.
#[derive(Default)]
struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// From those that have been closed.
    exit_message: ExitMessage,
}

impl Stack {
    /// Gives `input` to the screen on show, and follows its routes until one stays.
    fn update(&mut self, mut input: Input, context: &mut Context) {
        while let Some(screen) = self.screens.last_mut() {
            let (destination, closes) = match screen.update(input, context) {
                Route::Stay => return,
                Route::Quit => return self.close_all(context.now),
                Route::Prefer(preference) => {
                    input = prefer(preference, context);
                    continue;
                }
                Route::Back => (None, true),
                Route::Open(destination) => (Some(destination), false),
                Route::Replace(destination) => (Some(destination), true),
            };
            input = match destination.map(|next| router::open(next, context)).transpose() {
                Err(error) => Input::Failure(format!("{error:#}")),
                Ok(next) => {
                    if closes {
                        self.exit_message.extend(screen.close(context.now));
                        self.screens.pop();
                    }
                    let input = if next.is_some() { Input::Tick } else { Input::Returned };
                    self.screens.extend(next);
                    input
                }
            };
        }
    }

    fn close_all(&mut self, now: Instant) {
        for mut screen in self.screens.drain(..) {
            self.exit_message.extend(screen.close(now));
        }
    }
}

/// Puts `preference` into effect and saves it, and says how that went.
fn prefer(preference: Preference, context: &mut Context) -> Input {
    let mut arguments = context.theme.arguments;
    arguments.take_on(&preference);
    context.theme = arguments.theme(context.theme.depth);
    preference.clone().apply(&mut context.preferences);
    cli_support::data_folder()
        .and_then(|folder| preferences::save(&folder, preference))
        .map_or_else(|error| Input::Failure(format!("{error:#}")), |()| Input::Tick)
}

/// Whether standard output can show a full screen.
pub fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Takes over the terminal and shows the last of `destinations`, until the user has left them all.
pub fn run(
    destinations: Vec<Destination>,
    theme: ThemeArguments,
    engine: EngineChoice,
) -> Result<ExitCode> {
    let (preferences, warnings) = preferences::load(&cli_support::data_folder()?);
    let mut session = Session::start(Options { mouse: true })?;
    let poster = session.poster();
    let mut context = Context {
        theme: theme.or(&preferences).theme(session.color_depth()),
        preferences,
        window: session.size(),
        now: Instant::now(),
        waker: Arc::new(move || poster.post(())),
        engine,
        library: chess_files::library::Library::new(Some(&cli_support::data_folder()?)),
    };
    let waker = Arc::clone(&context.waker);
    thread::spawn(move || {
        openings::load();
        waker();
    });
    let screens = destinations.into_iter().map(|destination| router::open(destination, &context));
    let exit_message = ExitMessage::new(warnings, false);
    let mut stack = Stack { screens: screens.collect::<Result<_>>()?, exit_message };
    let mut next = Some(Input::Tick);
    while let Some(input) = next {
        (context.window, context.now) = (session.size(), Instant::now());
        let is_visible = widgets::fits(SMALLEST_WINDOW, context.window);
        stack.update(if is_visible { input } else { Input::Hidden }, &mut context);
        next = stack.screens.last().and_then(|screen| show(&mut session, &**screen, &context));
    }
    stack.close_all(Instant::now());
    let finished = session.finish();
    let exit_code = stack.exit_message.print();
    finished?;
    Ok(exit_code)
}

/// Draws `screen` and waits for its next input; `None` if the program must end.
fn show(session: &mut Session<()>, screen: &dyn Screen, context: &Context) -> Option<Input> {
    let mut hotspots = Hotspots::default();
    session.draw(|frame| hotspots = draw(screen, frame, context));
    Some(match session.wait(screen.deadline(context.now)) {
        Some(Event::Terminate) => return None,
        // A line that was typed before the program had started ends in a line feed.
        Some(Event::Key(key))
            if key == KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL) =>
        {
            Input::Key(KeyCode::Enter.into())
        }
        Some(Event::Key(key)) => Input::Key(key),
        Some(Event::Paste(text)) => Input::Paste(text),
        Some(Event::Mouse(mouse)) => hotspots.input(mouse).unwrap_or(Input::Tick),
        Some(Event::Suspend) => Input::Hidden,
        _ => Input::Tick,
    })
}

fn draw(screen: &dyn Screen, frame: &mut Frame, context: &Context) -> Hotspots {
    if widgets::fits(SMALLEST_WINDOW, frame.area().as_size()) {
        screen.view(frame, context)
    } else {
        widgets::too_small(frame, SMALLEST_WINDOW);
        Hotspots::default()
    }
}
