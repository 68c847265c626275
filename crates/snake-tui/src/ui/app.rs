//! The game as a whole: which screen is up, and what passes between the screens and the files.

use std::ops::ControlFlow;
use std::time::Instant;

use cli_support::DataFile;
use ratatui::Frame;
use ratatui::layout::Size;
use snake_core::Replay;
use terminal_session::Charset;

use super::field;
use super::keys::{Command, Hint, Keymap};
use super::page::{self, Notice, Page};
use super::play::{self, Play};
use super::scores::{self, ScoresScreen};
use super::settings::{self, SettingsScreen};
use super::shell::{Input, Program};
use super::watch::Watch;
use crate::preferences::{Choice, Preferences};
use crate::scorekeeper::Scorekeeper;
use crate::setup::{Boards, Deal, Setup};

#[derive(Debug)]
enum Screen {
    Play,
    Scores(ScoresScreen),
    Settings(SettingsScreen),
    /// A replay, and the screen to go back to.
    Watch(Box<Watch>, Box<Screen>),
}

#[derive(Debug)]
pub(crate) struct App {
    screen: Screen,
    /// The game, which waits while another screen is up.
    play: Play,
    setup: Setup,
    keeper: Scorekeeper,
    settings_file: DataFile<Preferences>,
    window: Size,
    notice: Option<Notice>,
    parting_messages: Vec<String>,
}

impl App {
    pub(crate) fn new(
        keeper: Scorekeeper,
        mut settings_file: DataFile<Preferences>,
        flags: impl IntoIterator<Item = Choice>,
        boards: Boards,
        window: Size,
    ) -> Self {
        let remembered = settings_file.read();
        let preferences = remembered.as_ref().copied().unwrap_or_default().with(flags);
        let setup = Setup { preferences, boards };
        let mut app = Self {
            screen: Screen::Play,
            play: Play::new(setup.deal(page::board_to_fill(window))),
            setup,
            keeper,
            settings_file,
            window,
            notice: None,
            parting_messages: Vec::new(),
        };
        if let Err(error) = remembered {
            app.warn(error.to_string());
        }
        app.collect_warnings();
        app
    }

    /// Shows a line of news, unless a warning is showing.
    pub(crate) fn remark(&mut self, message: &str) {
        if !matches!(self.notice, Some(Notice::Warning(_))) {
            self.notice = Some(Notice::Remark(message.to_owned()));
        }
    }

    /// What to print once the screen is gone: each warning in full, and the fate of a quit run.
    pub(crate) fn parting_messages(&self) -> &[String] {
        &self.parting_messages
    }

    fn warn(&mut self, message: String) {
        if !self.parting_messages.contains(&message) {
            self.parting_messages.push(message.clone());
        }
        self.notice = Some(Notice::Warning(message));
    }

    fn collect_warnings(&mut self) {
        for message in [self.settings_file.take_warnings(), self.keeper.take_warnings()].concat() {
            self.warn(message);
        }
    }

    fn deal(&self) -> Deal {
        self.setup.deal(page::board_to_fill(self.window))
    }

    /// Ends the game where it stands. If that saved a new entry, returns a line that says so.
    fn abandon_game(&mut self) -> Option<String> {
        let (entry, table) = (self.play.abandon(&mut self.keeper)?, self.play.table());
        let rank = self.keeper.scores().table(table).rank_of(&entry)?;
        let (score, name) = (entry.score(), entry.name());
        self.keeper
            .is_saved()
            .then(|| format!("Saved {score} points for {name}: rank {rank} in {table}"))
    }

    fn dispatch(&mut self, input: Input, now: Instant) -> ControlFlow<()> {
        match (&mut self.screen, input) {
            (_, Input::Closing) => {
                let news = self.abandon_game();
                self.parting_messages.extend(news);
                self.keeper.close();
            }
            (_, Input::Resized(window)) => {
                self.window = window;
                let fitted = self.play.game().settings().size() == page::board_to_fill(window);
                if self.play.is_waiting() && self.setup.fits_window() && !fitted {
                    self.play = Play::new(self.deal());
                }
            }
            (Screen::Play, input) => {
                if let Some(request) = self.play.update(input, now, &mut self.keeper) {
                    return self.serve_play(request, now);
                }
            }
            (Screen::Scores(screen), Input::Command(command)) => {
                if let Some(request) = screen.update(command, self.keeper.scores()) {
                    return self.serve_scores(request, now);
                }
            }
            (Screen::Settings(screen), Input::Command(Command::Go(way))) => {
                if let Some(choice) = screen.go(way, self.setup.preferences) {
                    self.choose(choice);
                }
            }
            (Screen::Settings(_), Input::Command(Command::Back)) => self.screen = Screen::Play,
            (Screen::Settings(_), Input::Command(Command::Quit)) => return self.quit(),
            (Screen::Watch(watch, back), input) => {
                let has_left = watch.update(input, now).is_break();
                if has_left {
                    self.screen = std::mem::replace(back, Screen::Play);
                }
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn serve_play(&mut self, request: play::Request, now: Instant) -> ControlFlow<()> {
        match request {
            play::Request::Quit => return ControlFlow::Break(()),
            play::Request::Restart => {
                self.notice = self.abandon_game().map(Notice::Remark);
                self.play = Play::new(self.deal());
            }
            play::Request::Scores => {
                self.keeper.refresh();
                let board = self.keeper.scores().table(self.play.table());
                let rank = self.play.entry().and_then(|entry| board.rank_of(entry));
                self.screen =
                    Screen::Scores(ScoresScreen::new(self.play.table(), rank.unwrap_or(1)));
            }
            play::Request::Settings => self.screen = Screen::Settings(SettingsScreen::default()),
            play::Request::Watch => self.watch(self.play.replay(), now),
        }
        ControlFlow::Continue(())
    }

    fn serve_scores(&mut self, request: scores::Request, now: Instant) -> ControlFlow<()> {
        match request {
            scores::Request::Quit => return self.quit(),
            scores::Request::Back => self.screen = Screen::Play,
            scores::Request::Watch(entry) => self.watch(entry.replay().cloned(), now),
            scores::Request::Remove(table, entry) => self.keeper.remove(table, entry),
        }
        ControlFlow::Continue(())
    }

    /// Quits from another screen, by way of the game's question if a run is waiting.
    fn quit(&mut self) -> ControlFlow<()> {
        self.screen = Screen::Play;
        self.play
            .confirm(play::Request::Quit)
            .map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }

    fn watch(&mut self, replay: Option<Replay>, now: Instant) {
        let Some(replay) = replay else { return self.remark("This game has no replay") };
        if let Err(error) = replay.verify() {
            return self.warn(format!("Cannot show it: {error}"));
        }
        let watch = Box::new(Watch::replay(replay, self.charset(), now));
        let back = std::mem::replace(&mut self.screen, Screen::Play);
        self.screen = Screen::Watch(watch, Box::new(back));
    }

    fn choose(&mut self, choice: Choice) {
        self.setup.preferences = self.setup.preferences.with([choice]);
        if let Err(error) = self.settings_file.change(|saved| *saved = saved.with([choice])) {
            self.warn(error.to_string());
        }
        let deal = self.deal();
        if self.play.is_waiting() && deal.settings != self.play.game().settings() {
            self.play = Play::new(deal);
        }
    }

    fn settings_outlook(&self) -> String {
        if self.setup.is_daily() {
            "The daily board does not change".to_owned()
        } else {
            format!("Next game: {}", self.deal().table)
        }
    }
}

impl Program for App {
    fn update(&mut self, input: Input, now: Instant) -> ControlFlow<()> {
        // A notice goes at the next key, but not at one that was meant for a snake now dead.
        if matches!(input, Input::Command(_)) && !self.play.is_settling() {
            self.notice = None;
        }
        let flow = self.dispatch(input, now);
        self.collect_warnings();
        flow
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.screen {
            Screen::Watch(watch, _) => watch.deadline(),
            _ => self.play.deadline(),
        }
    }

    fn keymap(&self) -> Keymap {
        match &self.screen {
            Screen::Play => self.play.keymap(),
            Screen::Scores(_) => Keymap::Scores,
            Screen::Settings(_) => Keymap::Settings,
            Screen::Watch(watch, _) => watch.keymap(),
        }
    }

    fn charset(&self) -> Charset {
        self.setup.preferences.charset
    }

    fn body_size(&self) -> Size {
        match &self.screen {
            Screen::Play => field::size(self.play.game()),
            Screen::Scores(_) => scores::SIZE,
            Screen::Settings(_) => settings::SIZE,
            Screen::Watch(watch, _) => watch.body_size(),
        }
    }

    fn hints(&self) -> &'static [Hint] {
        match &self.screen {
            Screen::Play => self.play.hints(),
            Screen::Scores(screen) => screen.hints(),
            Screen::Settings(_) => settings::HINTS,
            Screen::Watch(watch, _) => watch.hints(),
        }
    }

    fn view(&self, frame: &mut Frame, page: &Page) {
        let scores = self.keeper.scores();
        match &self.screen {
            Screen::Play => self.play.view(frame, page, scores.table(self.play.table())),
            Screen::Scores(screen) => screen.view(frame, page, scores),
            Screen::Settings(screen) => {
                screen.view(frame, page, self.setup.preferences, &self.settings_outlook());
            }
            Screen::Watch(watch, _) => watch.view(frame, page),
        }
        if let Some(notice) = &self.notice {
            page.notice(frame, notice);
        }
    }
}
