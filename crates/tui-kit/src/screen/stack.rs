//! The open screens, and the loop that shows them.

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;

use super::context::{App, Context};
use super::hotspots::Hotspots;
use super::input::{Hidden, Input};
use super::interface::{Route, Screen};
use crate::event::Event;
use crate::session::{Session, ring_bell};
use crate::widgets::fits;

/// Makes the screen for a destination. It is the only part of a program that names its screens.
pub type Router<A> = fn(<A as App>::Destination, &mut Context<A>) -> Result<Box<dyn Screen<A>>>;

/// The open screens, of which the last is on show. The [crate's example](crate) runs one.
pub struct Stack<A: App> {
    /// What the screens share. It outlives them, with their exit messages.
    pub context: Context<A>,
    screens: Vec<Box<dyn Screen<A>>>,
    router: Router<A>,
    hotspots: Hotspots<A::Target>,
}

impl<A: App> Stack<A> {
    /// A stack with no screen yet.
    pub fn new(context: Context<A>, router: Router<A>) -> Self {
        Self { context, screens: Vec::new(), router, hotspots: Hotspots::default() }
    }

    /// Puts a ready-made screen on top.
    pub fn push(&mut self, screen: impl Screen<A> + 'static) {
        self.screens.push(Box::new(screen));
    }

    /// Puts the screen for `destination` on top.
    ///
    /// # Errors
    ///
    /// If the router cannot make it.
    pub fn open(&mut self, destination: A::Destination) -> Result<()> {
        let screen = (self.router)(destination, &mut self.context)?;
        self.screens.push(screen);
        Ok(())
    }

    /// Shows the screens until all have closed, and gives the terminal back.
    ///
    /// # Errors
    ///
    /// If keys could no longer be read. The screens have been closed even then.
    pub fn run(&mut self, mut session: Session) -> Result<()> {
        let mut event = None;
        loop {
            self.context.window = session.size();
            self.context.now = Instant::now();
            self.handle(event);
            if self.is_empty() {
                return session.finish();
            }
            session.draw(|frame| self.draw(frame));
            if std::mem::take(&mut self.context.is_bell_due) {
                ring_bell();
            }
            event = session.wait(self.deadline());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    pub(crate) fn hotspots(&self) -> &Hotspots<A::Target> {
        &self.hotspots
    }

    pub(crate) fn top(&self) -> Option<&dyn Screen<A>> {
        self.screens.last().map(Box::as_ref)
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        // A screen that cannot be seen gets no tick, so its deadline would never move on.
        if !self.is_visible() {
            return None;
        }
        self.top()?.deadline(&self.context)
    }

    /// Acts on `event`, where `None` is a deadline.
    pub(crate) fn handle(&mut self, event: Option<Event>) {
        match event {
            Some(Event::Terminate) => self.close_down_to(0),
            Some(Event::Key(key)) => self.act(Input::Key(with_enter_for_line_feed(key))),
            Some(Event::Paste(text)) => self.act(Input::Paste(text)),
            Some(Event::Mouse(mouse)) => {
                if let Some(input) = self.hotspots.input(mouse) {
                    self.act(input);
                }
            }
            Some(Event::Resize) => self.update(Input::Resized),
            Some(Event::Suspend) => self.update(Input::Hidden(Hidden::Suspended)),
            Some(Event::Resume) => {
                self.update(Input::Resized);
                self.update(Input::Hidden(Hidden::Suspended));
            }
            Some(Event::FocusLost) => self.update(Input::Hidden(Hidden::FocusLost)),
            Some(Event::FocusGained | Event::Wake) | None => {}
        }
        // A tick follows every event, so that a stream of keys cannot hold one back.
        self.update(self.tick());
        A::tick(&mut self.context);
    }

    /// Gives `input` to the screen on show, and follows routes until a screen stays.
    pub(crate) fn update(&mut self, mut input: Input<A::Target>) {
        while let Some(screen) = self.screens.last_mut() {
            let route = screen.update(input, &mut self.context);
            match self.follow(route) {
                Ok(Some(next)) => input = next,
                Ok(None) => return,
                Err(error) if self.is_empty() => {
                    self.context.exit_messages.push(format!("{error:#}"));
                    return;
                }
                Err(error) => input = Input::Failure(format!("{error:#}")),
            }
        }
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame) {
        // The window may have changed since the last event.
        self.context.window = frame.area().as_size();
        self.hotspots.clear();
        let is_visible = self.is_visible();
        let Some(screen) = self.screens.last_mut() else { return };
        if is_visible {
            screen.view(frame, &self.context, &mut self.hotspots);
        } else {
            screen.view_too_small(frame, &self.context, &mut self.hotspots);
        }
    }

    /// Passes on what the user did, unless they cannot see what it would do.
    fn act(&mut self, input: Input<A::Target>) {
        let takes_keys_unseen = self.top().is_some_and(Screen::takes_keys_unseen);
        if self.is_visible() || (takes_keys_unseen && matches!(input, Input::Key(_))) {
            self.update(input);
        }
    }

    /// Returns the input for the screen that is then on show, if that is another.
    fn follow(&mut self, route: Route<A::Destination>) -> Result<Option<Input<A::Target>>> {
        let below = self.screens.len().saturating_sub(1);
        match route {
            Route::Stay => Ok(None),
            Route::Open(destination) => {
                self.open(destination)?;
                Ok(Some(self.tick()))
            }
            Route::Replace(destination) => {
                let screen = (self.router)(destination, &mut self.context)?;
                self.close_down_to(below);
                self.screens.push(screen);
                Ok(Some(self.tick()))
            }
            Route::Unwind { keep, then } => {
                self.close_down_to(keep.min(self.screens.len()));
                self.follow(Route::Open(then))
            }
            Route::Back => {
                self.close_down_to(below);
                Ok(Some(Input::Returned))
            }
            Route::Quit => {
                self.close_down_to(0);
                Ok(None)
            }
        }
    }

    /// Closes screens from the top until `count` are left.
    fn close_down_to(&mut self, count: usize) {
        for mut screen in self.screens.drain(count..).rev() {
            screen.close(&mut self.context);
        }
    }

    fn tick(&self) -> Input<A::Target> {
        if self.is_visible() { Input::Tick } else { Input::Hidden(Hidden::TooSmall) }
    }

    fn is_visible(&self) -> bool {
        let context = &self.context;
        self.top().is_some_and(|screen| fits(screen.minimum_size(context), context.window))
    }
}

impl<A: App> fmt::Debug for Stack<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Stack").field("depth", &self.screens.len()).finish_non_exhaustive()
    }
}

/// A line that was typed before the program had started ends in a line feed, which is Ctrl-J.
fn with_enter_for_line_feed(key: KeyEvent) -> KeyEvent {
    let line_feed = KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL);
    if key == line_feed { KeyCode::Enter.into() } else { key }
}
