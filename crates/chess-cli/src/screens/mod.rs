//! What the full-screen commands share: the main loop, the board and the parts around it.
//!
//! A [`Screen`] is state with an `update` and a `view`. Screens stack, so leaving a game that was
//! opened from a list returns to the list.

pub(crate) mod analysis;
mod list;
pub(crate) mod play;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod title;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use chess_core::Square;
use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use terminal_session::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind, Options,
    Session, widgets,
};

pub(crate) use self::list::{GameList, Row, Shelf};
use crate::session::engine::Waker;
pub(crate) use crate::widgets::board::{Marks, draw_portrait};
use crate::widgets::geometry::Geometry;
pub(crate) use crate::widgets::popup::Popup;
pub(crate) use crate::widgets::scene::{Message, Scene, Tone};
pub(crate) use crate::widgets::theme::{Theme, ThemeArguments};

/// The smallest window that every screen fits.
const SMALLEST_WINDOW: Size = Size::new(60, 18);

/// One full-window page of the program.
pub(crate) trait Screen {
    /// Reacts to `input`, and says where to go.
    fn update(&mut self, input: Input, context: &Context) -> Step;

    /// Draws the screen in a window of at least [`SMALLEST_WINDOW`].
    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots;

    /// When the screen will next change by itself.
    fn deadline(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// Saves what must outlive the screen.
    fn close(&mut self, _now: Instant) -> Farewell {
        Farewell::default()
    }
}

/// What a screen knows of the world.
pub(crate) struct Context {
    pub(crate) theme: Theme,
    pub(crate) window: Size,
    pub(crate) now: Instant,
    /// Brings an [`Input::Tick`].
    pub(crate) waker: Waker,
}

/// Something that a screen may react to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyEvent),
    Paste(String),
    Press(Target),
    Drag(Target),
    Release(Target),
    /// The wheel turned: -1 is up.
    Scroll(isize),
    /// Time has passed, or another thread has news.
    Tick,
    /// The user cannot see the screen: the program is suspended, or the window is too small.
    Hidden,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Square(Square),
    /// A cell that shows half of each of two squares.
    Seam([Square; 2]),
    /// An entry of a list or menu, by its index.
    Item(usize),
}

/// Where to go after an update.
pub(crate) enum Step {
    Stay,
    Open(Box<dyn Screen>),
    /// Opens a screen in place of this one.
    Replace(Box<dyn Screen>),
    /// To the screen that opened this one, or else out of the program.
    Back,
    Quit,
}

/// The places of a drawn screen that the mouse can use.
#[derive(Debug, Default)]
pub(crate) struct Hotspots {
    pub(crate) board: Option<Geometry>,
    pub(crate) items: Vec<(Rect, usize)>,
}

impl Hotspots {
    /// Makes `area` the place of [`Target::Item`] `index`.
    pub(crate) fn add_item(&mut self, area: Rect, index: usize) {
        self.items.push((area, index));
    }

    /// Forgets the items so far, as when a dialog covers them.
    pub(crate) fn clear_items(&mut self) {
        self.items.clear();
    }

    /// Where the board's squares are.
    pub(crate) fn board_area(&self) -> Rect {
        self.board.map(|board| board.area).unwrap_or_default()
    }

    fn target(&self, cell: Position) -> Option<Target> {
        let item = self.items.iter().rfind(|(area, _)| area.contains(cell));
        item.map(|&(_, index)| Target::Item(index)).or_else(|| self.board?.target(cell))
    }

    fn input(&self, mouse: MouseEvent) -> Option<Input> {
        let target = self.target(Position::new(mouse.column, mouse.row));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => target.map(Input::Press),
            MouseEventKind::Drag(MouseButton::Left) => target.map(Input::Drag),
            MouseEventKind::Up(MouseButton::Left) => target.map(Input::Release),
            MouseEventKind::ScrollUp => Some(Input::Scroll(-1)),
            MouseEventKind::ScrollDown => Some(Input::Scroll(1)),
            _ => None,
        }
    }
}

/// What to tell the user on the way out.
#[derive(Debug, Default)]
pub(crate) struct Farewell {
    /// Safe to print.
    pub(crate) lines: Vec<String>,
    /// A game could not be saved anywhere.
    pub(crate) has_failed: bool,
}

impl Farewell {
    pub(crate) fn extend(&mut self, other: Self) {
        self.lines.extend(other.lines);
        self.has_failed |= other.has_failed;
    }

    /// Prints the lines to standard error, which may be a closed terminal by now.
    pub(crate) fn deliver(self) -> ExitCode {
        use io::Write;
        for line in self.lines {
            writeln!(io::stderr(), "{line}").ok();
        }
        ExitCode::from(if self.has_failed { 2 } else { 0 })
    }
}

/// Whether standard output can show a full screen.
pub(crate) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Takes over the terminal and shows the last of `screens`, until the user has left them all.
pub(crate) fn run(mut screens: Vec<Box<dyn Screen>>, theme: ThemeArguments) -> Result<ExitCode> {
    let mut session = Session::start(Options { mouse: true })?;
    let poster = session.poster();
    let mut context = Context {
        theme: theme.theme(session.color_depth()),
        window: session.size(),
        now: Instant::now(),
        waker: Arc::new(move || poster.post(())),
    };
    let (mut input, mut farewell) = (Input::Tick, Farewell::default());
    while let Some(screen) = screens.last_mut() {
        (context.window, context.now) = (session.size(), Instant::now());
        if !widgets::fits(SMALLEST_WINDOW, context.window) {
            input = Input::Hidden;
        }
        match screen.update(std::mem::replace(&mut input, Input::Tick), &context) {
            Step::Stay => match show(&mut session, &**screen, &context) {
                Some(next) => input = next,
                None => break,
            },
            Step::Open(next) => screens.push(next),
            Step::Replace(next) => {
                farewell.extend(std::mem::replace(screen, next).close(context.now));
            }
            Step::Back => {
                farewell.extend(screen.close(context.now));
                screens.pop();
            }
            Step::Quit => break,
        }
    }
    for screen in &mut screens {
        farewell.extend(screen.close(Instant::now()));
    }
    drop(session);
    Ok(farewell.deliver())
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
