//! What all of a program's screens share.

use std::fmt;
use std::time::Instant;

use ratatui::layout::Size;

use crate::event::Waker;
use crate::session::Session;

/// A program's own shared state, such as its theme and settings. It also names the program's types.
pub trait App: Sized + 'static {
    /// A screen, by what it is to show. Screens name each other only through this.
    type Destination;
    /// What the pointer can be over, besides the widgets of this crate: a square, say.
    type Target: Clone;

    /// Does the work that is no screen's, such as passing on warnings. It runs after every event.
    fn tick(_context: &mut Context<Self>) {}
}

/// What a screen knows of the world.
pub struct Context<A> {
    /// The program's own state. A closing screen can leave something here for the one below.
    pub app: A,
    /// The size of the window.
    pub window: Size,
    /// When the present input arrived. Screens read no other clock, so that tests can turn this one.
    pub now: Instant,
    /// For work on other threads.
    pub waker: Waker,
    /// Lines for the program to print once the terminal is restored.
    pub exit_messages: Vec<String>,
    /// Set this to have the terminal's bell rung once.
    pub is_bell_due: bool,
}

impl<A> Context<A> {
    /// The context of screens that will be shown in `session`.
    pub fn new(app: A, session: &Session) -> Self {
        Self {
            app,
            window: session.size(),
            now: Instant::now(),
            waker: session.waker(),
            exit_messages: Vec::new(),
            is_bell_due: false,
        }
    }
}

impl<A> fmt::Debug for Context<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Context").field("window", &self.window).finish_non_exhaustive()
    }
}
