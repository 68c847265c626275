//! The page on which the lobby offers to log in.

use anyhow::Result;
use chess_online::login::{self, Browser, LoggedIn};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use tui_kit::widgets::{Menu, MenuItem, Motion, Selection, TextBox};
use tui_kit::{Binding, Keymap};

use crate::background::Background;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context};
use crate::target::Input;

/// More than any token has, so that the token's own rules judge what is pasted.
const LONGEST_PASTE: usize = 2000;
/// The ways to log in, with their asides.
const WAYS: [(&str, &str); 2] =
    [("Log in with a browser", "on this computer"), ("Paste a token", "over SSH, for instance")];

/// How the page was left.
pub(super) enum Outcome {
    LoggedIn(LoggedIn),
    Cancelled,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    Select(isize),
    Choose,
    Back,
}

enum Step {
    Choosing,
    InBrowser(Browser),
    /// What is typed is never drawn.
    Pasting(TextBox),
    Checking(Background<Result<LoggedIn>>),
}

pub(super) struct LoginPage {
    step: Step,
    selection: Selection,
    failure: Option<String>,
}

impl LoginPage {
    /// The page, with what was wrong with the last token if there was one.
    pub(super) fn new(failure: Option<String>) -> Self {
        let mut selection = Selection::wrapping();
        selection.select(usize::from(login::is_remote()));
        Self { step: Step::Choosing, selection, failure }
    }

    pub(super) fn keymap(&self) -> Keymap<Command> {
        let is_choosing = matches!(self.step, Step::Choosing);
        let is_pasting = matches!(self.step, Step::Pasting(_));
        Keymap::from([
            Binding::new("Up Shift-Tab", Command::Select(-1))
                .and("Down Tab", Command::Select(1))
                .when(is_choosing)
                .footer("choose"),
            Binding::new("Enter", Command::Choose).when(is_choosing || is_pasting).footer("log in"),
            Binding::new("Esc", Command::Back).footer("back").pinned(),
            Binding::new("q", Command::Back).when(is_choosing),
        ])
    }

    pub(super) fn update(&mut self, input: &Input, context: &Context) -> Option<Outcome> {
        if input.is_action() {
            self.failure = None;
        }
        self.react(input, context).unwrap_or_else(|error| {
            self.step = Step::Choosing;
            self.failure = Some(context.app.profile.explain(&error));
            None
        })
    }

    fn react(&mut self, input: &Input, context: &Context) -> Result<Option<Outcome>> {
        let mut command = match *input {
            Input::Key(key) => self.keymap().command(key),
            _ => None,
        };
        let mut account = None;
        match &mut self.step {
            _ if command.is_some() => {}
            Step::Choosing => {
                command = self.selection.update(input, WAYS.len()).map(|_| Command::Choose);
            }
            Step::Pasting(token) => _ = token.update(input),
            Step::InBrowser(browser) => account = browser.try_outcome().transpose()?,
            Step::Checking(check) => account = check.take().transpose()?,
        }
        match command {
            Some(Command::Select(step)) => self.selection.go(Motion::Rows(step), WAYS.len()),
            Some(Command::Choose) => self.step = self.next_step(context)?,
            Some(Command::Back) if matches!(self.step, Step::Choosing) => {
                return Ok(Some(Outcome::Cancelled));
            }
            Some(Command::Back) => self.step = Step::Choosing,
            None => {}
        }
        Ok(account.map(Outcome::LoggedIn))
    }

    fn next_step(&self, context: &Context) -> Result<Step> {
        let network = context.app.network.clone();
        let folder = context.app.data_folder()?.to_owned();
        if let Step::Pasting(text) = &self.step {
            let token = text.text().trim().parse()?;
            let check = move || login::with_token(&network, &folder, token);
            return Ok(Step::Checking(Background::start(&context.waker, check)));
        }
        if self.selection.index() > 0 {
            return Ok(Step::Pasting(TextBox::new(LONGEST_PASTE)));
        }
        let browser = Browser::start(&network, &folder, context.waker.clone())?;
        browser.open();
        Ok(Step::InBrowser(browser))
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, chess: &Chess) {
        let theme = &chess.theme;
        let said = |tone, text: &str| Message(tone, text.to_owned());
        let [top, below] = Layout::vertical([Length(2), Fill(1)]).spacing(1).areas(area);
        let mut heading = |text: &str| {
            frame.render_widget(Line::styled(format!(" {text}"), theme.accent), top);
        };
        let mut messages = match &self.step {
            Step::Choosing => {
                let items = WAYS.map(|(label, aside)| MenuItem::new(label).aside(aside));
                let menu = Menu::new(items, theme.styles());
                frame.render_stateful_widget(menu, top, &mut self.selection);
                let aside = "Log in to play people on lichess. This program may then play your \
                             games and nothing else, and it never sees your password.";
                let mut messages = vec![said(Tone::Quiet, aside)];
                if login::is_token_in_environment() {
                    let name = login::TOKEN_VARIABLE;
                    let warning = format!("{name} is set, and is used in the place of any login.");
                    messages.insert(0, Message(Tone::Important, warning));
                }
                messages
            }
            Step::InBrowser(browser) => {
                heading("Waiting for you to agree in the browser.");
                let command = chess.profile.command("lichess login");
                let aside = format!(
                    "If no page has opened, open this address, or quit and run `{command}`, \
                     which prints one that is easier to copy."
                );
                vec![Message(Tone::Quiet, aside), said(Tone::Plain, browser.address())]
            }
            Step::Pasting(token) => {
                heading(&format!("Token: {}", "*".repeat(token.text().chars().count())));
                let aside = "Make a token at this address, paste it here, and press Enter:";
                vec![
                    said(Tone::Quiet, aside),
                    said(Tone::Plain, &login::token_page(&chess.network)),
                ]
            }
            Step::Checking(_) => {
                heading("Asking lichess whose token that is.");
                Vec::new()
            }
        };
        if let Some(failure) = &self.failure {
            messages.insert(0, said(Tone::Warning, failure));
        }
        frame.render_widget(Messages(&messages, theme), below.inner(Margin::new(1, 0)));
    }
}
