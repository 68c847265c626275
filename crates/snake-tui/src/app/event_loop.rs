//! The event loop, and what it does for every screen: help, the footer, and a window too small.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use tui_kit::widgets::{self, Dialog, fits};
use tui_kit::{Charset, ColorDepth, Event, KeyEvent, Session, text};

use super::App;
use crate::widgets::keys::{Command, Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout, Notice};
use crate::widgets::theme::Theme;

/// The keys that are of use while the screen itself cannot be shown.
const BLIND_KEYS: [&str; 5] = ["Enter", "m", "q", "y", "n"];
/// The rows that the message of a window too small takes.
const TOO_SMALL_HEIGHT: u16 = 3;

/// Shows `app` until it ends, gives the terminal back, and returns it as it ended.
pub(crate) fn run(mut session: Session, app: App) -> (App, Result<()>) {
    let mut event_loop = EventLoop::new(app, session.color_depth(), session.charset());
    loop {
        session.draw(|frame| event_loop.view(frame));
        let event = session.wait(event_loop.app.deadline());
        if matches!(event, Some(Event::Resize | Event::Resume)) {
            event_loop.app.context.window = session.size();
        }
        if event_loop.handle(event, Instant::now()).is_break() {
            return (event_loop.app, session.finish());
        }
    }
}

pub(super) struct EventLoop {
    pub(super) app: App,
    depth: ColorDepth,
    /// What the terminal can show.
    charset: Charset,
    shows_help: bool,
}

impl EventLoop {
    pub(super) fn new(app: App, depth: ColorDepth, charset: Charset) -> Self {
        Self { app, depth, charset, shows_help: false }
    }

    /// Acts on `event`, where `None` is a deadline.
    pub(super) fn handle(&mut self, event: Option<Event>, now: Instant) -> ControlFlow<()> {
        if self.dispatch(event, now).is_break() {
            self.app.close(now);
            return ControlFlow::Break(());
        }
        // The clock is looked at after every event, so a stream of keys cannot hold a tick back.
        let can_be_seen = !self.shows_help && fits(self.needed_window(), self.app.context.window);
        self.app.update(if can_be_seen { Input::Time } else { Input::Hidden }, now)
    }

    pub(super) fn view(&self, frame: &mut Frame) {
        let (screen, context) = (self.app.screen(), &self.app.context);
        let preferences = context.profile.preferences();
        let charset = if preferences.ascii { Charset::Ascii } else { self.charset };
        let theme = Theme { depth: self.depth, charset, shade: preferences.shade };
        let mut hints = screen.hints(context);
        if self.shows_help {
            hints = vec![("Any key", "closes the help")];
        }
        if !fits(self.needed_window(), frame.area().as_size()) {
            hints.retain(|(key, _)| self.shows_help || BLIND_KEYS.contains(key));
            return self.draw_too_small(frame, &hints, theme);
        }

        let layout = Layout::new(frame.area(), screen.body_size(context), theme);
        screen.view(frame, &layout, context);
        layout.footer(frame, &hints);
        if let Some(notice) =
            context.notice.clone().or_else(|| screen.status(context).map(Notice::Remark))
        {
            layout.notice(frame, &notice);
        }
        if self.shows_help {
            layout.popup(frame, help(screen.keymap(), theme), Rect::ZERO);
        }
    }

    pub(super) fn needed_window(&self) -> Size {
        layout::window_for(self.app.screen().body_size(&self.app.context))
    }

    /// The keys still work, and the status may offer a board that fits.
    fn draw_too_small(&self, frame: &mut Frame, hints: &[KeyHint], theme: Theme) {
        widgets::too_small(frame, self.needed_window());
        let below_message = (frame.area().height + TOO_SMALL_HEIGHT).div_ceil(2);
        let mut rows = frame.area().rows().skip(below_message.into());
        if let (Some(status), Some(row)) =
            (self.app.screen().status(&self.app.context), rows.next())
        {
            frame.render_widget(Line::styled(printable(&status), theme.accent()).centered(), row);
        }
        if let Some(row) = rows.last() {
            layout::footer(frame, row, hints, theme);
        }
    }

    fn dispatch(&mut self, event: Option<Event>, now: Instant) -> ControlFlow<()> {
        let input = match event {
            Some(Event::Terminate) => return ControlFlow::Break(()),
            Some(Event::Key(key)) => self.interpret(key),
            Some(Event::Paste(text)) => Some(Input::Pasted(text)),
            Some(Event::Resize) => Some(Input::Refresh),
            Some(Event::Suspend) => Some(Input::Hidden),
            Some(Event::Resume) => {
                self.app.update(Input::Refresh, now)?;
                Some(Input::Hidden)
            }
            Some(Event::FocusLost) => Some(Input::FocusLost),
            _ => None,
        };
        input.map_or(ControlFlow::Continue(()), |input| self.app.update(input, now))
    }

    fn interpret(&mut self, key: KeyEvent) -> Option<Input> {
        let keymap = self.app.screen().keymap();
        if std::mem::take(&mut self.shows_help) {
            return None;
        }
        if keymap == Keymap::Typing {
            // Nobody means to type into a field that they cannot see.
            return fits(self.needed_window(), self.app.context.window)
                .then_some(Input::Typed(key));
        }
        let command = keymap.command(key)?;
        self.shows_help = command == Command::Help;
        Some(Input::Command(command))
    }
}

fn help(keymap: Keymap, theme: Theme) -> Dialog<'static> {
    let hints = keymap.help();
    let widest = hints.iter().map(|(keys, _)| keys.len()).max().unwrap_or(0);
    let lines = hints.into_iter().map(|(keys, action)| {
        Line::from_iter([Span::styled(text::pad(keys, widest + 2), theme.accent()), action.into()])
    });
    Dialog::new("Keys", lines.collect::<Text>(), theme.charset)
}
