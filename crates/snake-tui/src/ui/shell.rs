//! The event loop, and what it does for every screen: help, the footer, and a window too small.

use std::ops::ControlFlow;
use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use terminal_session::widgets::{self, Dialog, fits};
use terminal_session::{Charset, ColorDepth, Event, KeyEvent, Session, text};

use super::keys::{Command, Hint, Keymap};
use super::page::{self, Page};
use super::theme::Theme;

/// What a screen is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Command(Command),
    /// A key, under [`Keymap::Typing`].
    Typed(KeyEvent),
    Pasted(String),
    Resized(Size),
    /// The screen cannot be seen, so nothing should move.
    Hidden,
    FocusLost,
    /// The program is about to end.
    Closing,
    /// The deadline may have come.
    Time,
}

/// What the shell runs.
pub(crate) trait Program {
    /// Breaks to end the program.
    fn update(&mut self, input: Input, now: Instant) -> ControlFlow<()>;
    fn deadline(&self) -> Option<Instant>;
    fn keymap(&self) -> Keymap;
    fn charset(&self) -> Charset;
    fn body_size(&self) -> Size;
    fn hints(&self) -> &'static [Hint];
    fn view(&self, frame: &mut Frame, page: &Page);
}

/// Shows `program` until it ends, gives the terminal back, and returns it as it ended.
pub(crate) fn run<P: Program>(mut session: Session, program: P) -> P {
    let mut shell = Shell::new(program, session.size(), session.color_depth());
    loop {
        session.draw(|frame| shell.view(frame));
        let event = session.wait(shell.program.deadline());
        if matches!(event, Some(Event::Resize | Event::Resume)) {
            shell.window = session.size();
        }
        if shell.handle(event, Instant::now()).is_break() {
            return shell.program;
        }
    }
}

pub(super) struct Shell<P> {
    pub(super) program: P,
    pub(super) window: Size,
    depth: ColorDepth,
    shows_help: bool,
}

impl<P: Program> Shell<P> {
    pub(super) fn new(program: P, window: Size, depth: ColorDepth) -> Self {
        Self { program, window, depth, shows_help: false }
    }

    /// Acts on `event`, where `None` is a deadline.
    pub(super) fn handle(&mut self, event: Option<Event>, now: Instant) -> ControlFlow<()> {
        let flow = self.dispatch(event, now);
        if flow.is_break() {
            _ = self.program.update(Input::Closing, now);
            return flow;
        }
        // The clock is looked at after every event, so a stream of keys cannot hold a tick back.
        let can_be_seen = !self.shows_help && fits(self.needed_window(), self.window);
        self.program.update(if can_be_seen { Input::Time } else { Input::Hidden }, now)
    }

    pub(super) fn view(&self, frame: &mut Frame) {
        let theme = Theme { depth: self.depth, charset: self.program.charset() };
        let window = frame.area();
        let footer = if fits(self.needed_window(), window.as_size()) {
            let page = Page::new(window, self.program.body_size(), theme);
            self.program.view(frame, &page);
            if self.shows_help {
                page.dialog(frame, help(self.program.keymap(), theme), Rect::ZERO);
            }
            page.footer()
        } else {
            widgets::too_small(frame, self.needed_window());
            // The keys still work, and one of them leads to a smaller board.
            window.rows().skip(4).last().unwrap_or_default()
        };
        let mut hints = self.program.hints().to_vec();
        if self.shows_help {
            hints = vec![("Any key", "closes the help")];
        } else if !fits(self.needed_window(), window.as_size()) {
            hints.retain(|(key, _)| matches!(*key, "o" | "q" | "y" | "n"));
        }
        frame.render_widget(
            widgets::key_hints(&hints, theme.accent(), footer.width).centered(),
            footer,
        );
    }

    fn dispatch(&mut self, event: Option<Event>, now: Instant) -> ControlFlow<()> {
        let input = match event {
            Some(Event::Terminate) => return ControlFlow::Break(()),
            Some(Event::Key(key)) => self.interpret(key),
            Some(Event::Paste(text)) => Some(Input::Pasted(text)),
            Some(Event::Resize) => Some(Input::Resized(self.window)),
            Some(Event::Suspend) => Some(Input::Hidden),
            Some(Event::Resume) => {
                self.program.update(Input::Resized(self.window), now)?;
                Some(Input::Hidden)
            }
            Some(Event::FocusLost) => Some(Input::FocusLost),
            _ => None,
        };
        input.map_or(ControlFlow::Continue(()), |input| self.program.update(input, now))
    }

    fn interpret(&mut self, key: KeyEvent) -> Option<Input> {
        let keymap = self.program.keymap();
        if std::mem::take(&mut self.shows_help) {
            return None;
        }
        if keymap == Keymap::Typing {
            // Nobody means to type into a field that they cannot see.
            return fits(self.needed_window(), self.window).then_some(Input::Typed(key));
        }
        let command = keymap.command(key)?;
        self.shows_help = command == Command::Help;
        Some(Input::Command(command))
    }

    fn needed_window(&self) -> Size {
        page::window_for(self.program.body_size())
    }
}

fn help(keymap: Keymap, theme: Theme) -> Dialog<'static> {
    let widest = keymap.help().iter().map(|(keys, _)| keys.len()).max().unwrap_or(0);
    let lines = keymap.help().iter().map(|&(keys, action)| {
        Line::from_iter([Span::styled(text::pad(keys, widest + 2), theme.accent()), action.into()])
    });
    Dialog::new("Keys", lines.collect::<Text>(), theme.charset)
}
