//! The questions before the first import of an account.

use anyhow::{Result, anyhow, ensure};
use chess_online::import::{LATEST_GAMES, Reach};
use chess_online::{Account, Site};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use tui_kit::widgets::{Field, Form, FormEvent, FormState, TextBox};

use crate::fields;
use crate::target::Input;
use crate::theme::Theme;

/// Room for the address of a profile page.
const LONGEST_TEXT: usize = 200;
const REACHES: [Reach; 2] = [Reach::Latest, Reach::Since(0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Site,
    User,
    Games,
}

pub(super) struct AccountForm {
    pub(super) state: FormState<Question>,
    site: Site,
    pub(super) reach: Reach,
}

impl AccountForm {
    pub(super) fn new() -> Self {
        let name = TextBox::new(LONGEST_TEXT).placeholder("your name on the site");
        let mut state = FormState::new([
            Field::choice(Question::Site, "Site"),
            Field::text(Question::User, "User name", name),
            Field::choice(Question::Games, "Games"),
        ])
        .with_button("Import");
        state.focus(&Question::User);
        Self { state, site: Site::Lichess, reach: Reach::Latest }
    }

    pub(super) fn update(&mut self, input: &Input) -> Option<FormEvent<Question>> {
        let event = self.state.update(input)?;
        match event {
            FormEvent::Stepped(Question::Site, step) => {
                self.site = fields::cycled(&Site::ALL, self.site, step);
            }
            FormEvent::Stepped(Question::Games, step) => {
                self.reach = fields::cycled(&REACHES, self.reach, step);
            }
            _ => {}
        }
        Some(event)
    }

    /// The account that has been filled in.
    pub(super) fn account(&self) -> Result<Account> {
        let typed = self.state.text(&Question::User);
        ensure!(!typed.trim().is_empty(), "Type your user name on {}.", self.site);
        let user = typed.parse().map_err(|error| anyhow!("That cannot be right: {error}."))?;
        Ok(Account { site: self.site, user })
    }

    /// What there is to know about the field in focus.
    pub(super) fn explanation(&self) -> &'static str {
        match (self.state.focused(), self.site) {
            (Question::Games, Site::Lichess) => {
                "lichess sends 20 games a second. You can stop at any time, and go on later."
            }
            (Question::Games, Site::ChessCom) => "You can stop at any time, and go on later.",
            _ => "The site can be lichess or chess.com. No password is needed.",
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let site = self.site;
        let reach = self.reach;
        let value = |question: &Question| match (question, reach) {
            (Question::Site, _) => Line::from(site.to_string()),
            (Question::User, _) => Line::default(),
            (Question::Games, Reach::Latest) => format!("the latest {LATEST_GAMES}").into(),
            (Question::Games, _) => "all".into(),
        };
        Form::new(value, theme.styles()).draw(frame, area, &mut self.state);
    }
}
