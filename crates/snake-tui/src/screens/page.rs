//! What every screen has around its own content: a footer, a line of news, and the help.

use std::time::Instant;

use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use tui_kit::widgets::{self, Popup, fits};
use tui_kit::{Binding, Hidden, Keymap, Screen};

use super::destination::Route;
use super::shared::{Context, Hotspots, Input, Shared};
use crate::widgets::layout::{self, Layout, Notice};

/// The keys that are of use while the page itself cannot be shown.
const KEYS_OUT_OF_SIGHT: &str = "Enter m q y n";
/// The rows that the message of a window too small takes.
const TOO_SMALL_HEIGHT: u16 = 3;

/// The content of a screen.
pub(crate) trait Page {
    type Command: Clone;

    /// The keys as they are now.
    fn keymap(&self, context: &Context) -> Keymap<Self::Command>;

    fn execute(&mut self, command: Self::Command, context: &mut Context) -> Route;

    /// Reacts to any input that is not a command.
    fn update(&mut self, input: &Input, context: &mut Context) -> Route;

    /// The room that it takes between the header and the footer.
    fn body_size(&self, context: &Context) -> Size;

    /// Draws the body, and the [header](Layout::header) or else the [notice](Layout::notice).
    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context);

    /// Whether the body's border is a wall that a snake can hit.
    fn has_outer_wall(&self) -> bool {
        false
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Commands
    }

    /// A line to show while there is no other notice.
    fn status(&self, _context: &Context) -> Option<String> {
        None
    }

    /// When it next needs a tick.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Stops whatever moves, since the player cannot see it.
    fn hide(&mut self) {}

    /// Saves what must outlive the page.
    fn close(&mut self, _context: &mut Context) {}
}

/// What a page takes keys for at present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyUse {
    Commands,
    /// The answer to a question.
    Answer,
    /// A name that is being typed.
    Text,
    /// Nothing: keys may still be arriving that were meant for a snake now dead.
    Nothing,
}

#[derive(Clone, Debug)]
enum Command<C> {
    Page(C),
    Help,
}

/// A page as a screen.
#[derive(Debug)]
pub(crate) struct Framed<P> {
    page: P,
    help: Option<Popup>,
}

impl<P: Page + 'static> Framed<P> {
    pub(crate) fn boxed(page: P) -> Box<dyn Screen<Shared>> {
        Box::new(Self { page, help: None })
    }

    fn keymap(&self, context: &Context) -> Keymap<Command<P::Command>> {
        if let Some(help) = &self.help {
            return Keymap::default().showing(help.keymap());
        }
        let offers_help = self.page.key_use() == KeyUse::Commands
            && fits(self.minimum_size(context), context.window);
        let help = Binding::new("?", Command::Help).when(offers_help).footer("help").pinned();
        // Caps Lock must not cost a game.
        let keymap = self.page.keymap(context).map(Command::Page).with(help).ignoring_case();
        debug_assert_eq!(keymap.clashes(), [""; 0], "a key is bound twice");
        keymap
    }
}

impl<P: Page + 'static> Screen<Shared> for Framed<P> {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input.is_action() && self.page.key_use() != KeyUse::Nothing {
            context.app.notice = None;
        }
        if let Input::Hidden(Hidden::Suspended | Hidden::TooSmall) = input {
            self.help = None;
            self.page.hide();
            return Route::Stay;
        }
        if input.is_action()
            && let Some(help) = &mut self.help
        {
            if help.update(&input).is_some() {
                self.help = None;
            }
            return Route::Stay;
        }
        let Input::Key(key) = input else { return self.page.update(&input, context) };
        let keymap = self.keymap(context);
        match keymap.command(key) {
            Some(Command::Page(command)) => self.page.execute(command, context),
            Some(Command::Help) => {
                self.page.hide();
                self.help = Some(Popup::help("Keys", keymap.help()));
                Route::Stay
            }
            None => self.page.update(&input, context),
        }
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = context.app.theme();
        let status = || self.page.status(context).map(Notice::Remark);
        let notice = context.app.notice.clone().or_else(status);
        let layout = Layout::new(frame.area(), self.page.body_size(context), theme, notice)
            .with_outer_wall(self.page.has_outer_wall());
        self.page.view(frame, &layout, context);
        layout.footer(frame, self.keymap(context).footer(theme.styles()), hotspots);
        if let Some(help) = &mut self.help {
            layout.popup(frame, help, Rect::ZERO);
        }
    }

    fn minimum_size(&self, context: &Context) -> Size {
        layout::window_for(self.page.body_size(context))
    }

    fn deadline(&self, _context: &Context) -> Option<Instant> {
        self.page.deadline()
    }

    fn close(&mut self, context: &mut Context) {
        self.page.close(context);
    }

    /// The keys still work, and the status may offer a board that fits.
    fn view_too_small(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = context.app.theme();
        widgets::too_small(frame, self.minimum_size(context));
        let below_message = (frame.area().height + TOO_SMALL_HEIGHT).div_ceil(2);
        let mut rows = frame.area().rows().skip(below_message.into());
        if let (Some(status), Some(row)) = (self.page.status(context), rows.next()) {
            frame.render_widget(Line::styled(printable(&status), theme.accent()).centered(), row);
        }
        if let Some(row) = rows.last()
            && self.takes_keys_unseen()
        {
            let footer = self.keymap(context).footer(theme.styles());
            footer.only(KEYS_OUT_OF_SIGHT).centered().draw(frame, row, hotspots);
        }
    }

    /// Nobody means to type into a field that they cannot see.
    fn takes_keys_unseen(&self) -> bool {
        self.page.key_use() != KeyUse::Text
    }
}
