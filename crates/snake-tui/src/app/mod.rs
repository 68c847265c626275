//! The program as a whole: which screens are open, and where a route leads.

mod event_loop;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub(crate) use event_loop::run;
use ratatui::layout::Size;

use crate::screens::levels::LevelsScreen;
use crate::screens::menu::MenuScreen;
use crate::screens::play::PlayScreen;
use crate::screens::scores::ScoresScreen;
use crate::screens::settings::SettingsScreen;
use crate::screens::watch::WatchScreen;
use crate::screens::{Context, Route, Screen};
use crate::session::{Mode, Profile, Run};
use crate::widgets::keys::Input;
use crate::widgets::layout::Notice;

/// How often to try a lock that some change is waiting for.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) struct App {
    /// The last one shows. A game is always the first, and waits under the others.
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    next_save: Option<Instant>,
    exit_messages: Vec<String>,
}

impl App {
    pub(crate) fn new(profile: Profile, route: Route, window: Size, now: Instant) -> Self {
        let context = Context { profile, window, notice: None, share_line: None };
        let mut app =
            Self { screens: Vec::new(), context, next_save: None, exit_messages: Vec::new() };
        _ = app.follow(route, now);
        app.tend_files(now);
        app
    }

    /// Shows a line of news, unless a warning is showing.
    pub(crate) fn remark(&mut self, message: &str) {
        self.context.remark(message);
    }

    /// What to print once the screen is gone: each warning in full, and the fate of a quit run.
    pub(crate) fn exit_messages(&self) -> &[String] {
        &self.exit_messages
    }

    /// The result of a daily board, if one was played.
    pub(crate) fn share_line(&self) -> Option<&str> {
        self.context.share_line.as_deref()
    }

    fn screen(&self) -> &dyn Screen {
        self.screens.last().expect("the last screen stays until the program ends").as_ref()
    }

    fn deadline(&self) -> Option<Instant> {
        self.screen().deadline().into_iter().chain(self.next_save).min()
    }

    /// Breaks to end the program.
    fn update(&mut self, input: Input, now: Instant) -> ControlFlow<()> {
        // A notice goes at the next key, but not at one that was meant for a snake now dead.
        if matches!(input, Input::Command(_)) && !self.screen().is_settling() {
            self.context.notice = None;
        }
        let route =
            self.screens.last_mut().and_then(|screen| screen.update(input, now, &mut self.context));
        let flow = route.map_or(ControlFlow::Continue(()), |route| self.follow(route, now));
        self.tend_files(now);
        flow
    }

    /// Saves what there is to save, as the program ends.
    fn close(&mut self, now: Instant) {
        self.context.notice = None;
        self.close_screens(now);
        if let Some(Notice::Remark(news)) = self.context.notice.take() {
            self.exit_messages.push(news);
        }
        self.context.profile.save();
        self.tend_files(now);
        // The player has them on the terminal at least.
        let lost = self.context.profile.unsaved_scores();
        self.exit_messages
            .extend(lost.map(|(table, score)| format!("Not saved: a score of {score} in {table}")));
    }

    fn follow(&mut self, route: Route, now: Instant) -> ControlFlow<()> {
        let screen: Box<dyn Screen> = match route {
            Route::Back if self.screens.len() > 1 => {
                self.screens.pop();
                return self.update(Input::Refresh, now);
            }
            Route::Back | Route::Quit => return ControlFlow::Break(()),
            Route::Play(mode) => Box::new(self.replace_game(mode, now)),
            Route::Resume(id) => Box::new(self.resume(id, now)),
            Route::Menu => {
                if self.screens.is_empty() {
                    self.follow(Route::Play(Mode::Classic), now)?;
                }
                self.screens.truncate(1);
                Box::new(MenuScreen::new(&mut self.context))
            }
            Route::Campaign(number) => {
                // Wherever it was opened from, the campaign leads back to the menu.
                if self.screens.len() < 2 {
                    self.follow(Route::Menu, now)?;
                }
                Box::new(LevelsScreen::campaign(number, &mut self.context))
            }
            Route::OwnLevels => Box::new(LevelsScreen::own(&self.context)),
            Route::Scores(table, rank) => {
                Box::new(ScoresScreen::new(table, rank, &mut self.context))
            }
            Route::Ghosts => Box::new(ScoresScreen::choosing_ghost(&mut self.context)),
            Route::Settings => Box::new(SettingsScreen::default()),
            Route::Watch(replay) => Box::new(WatchScreen::replay(*replay, now)),
            Route::Autopilot => Box::new(WatchScreen::autopilot(&self.context, now)),
        };
        self.screens.push(screen);
        ControlFlow::Continue(())
    }

    fn replace_game(&mut self, mode: Mode, now: Instant) -> PlayScreen {
        self.close_screens(now);
        PlayScreen::new(mode, &mut self.context)
    }

    fn resume(&mut self, id: u64, now: Instant) -> PlayScreen {
        // The waiting game goes first, since it may be a later stage of the same run.
        self.close_screens(now);
        self.context.profile.refresh();
        let stored = self.context.profile.scores().put_aside().iter().find(|run| run.run == id);
        let reason = match stored.map(Run::resume) {
            Some(Ok(run)) if run.is_under_way() => return PlayScreen::resumed(run),
            Some(Err(error)) => error.to_string(),
            _ => "it has ended".to_owned(),
        };
        self.warn(format!("Cannot continue the run: {reason}"));
        self.replace_game(Mode::Classic, now)
    }

    fn close_screens(&mut self, now: Instant) {
        while let Some(mut screen) = self.screens.pop() {
            screen.update(Input::Closing, now, &mut self.context);
        }
    }

    /// Tries again for a lock if it is time to, and passes on what the files have to say.
    fn tend_files(&mut self, now: Instant) {
        if self.next_save.take_if(|due| *due <= now).is_some() {
            self.context.profile.save();
        }
        if self.context.profile.has_pending() {
            self.next_save.get_or_insert(now + SAVE_INTERVAL);
        }
        for message in self.context.profile.take_warnings() {
            self.warn(message);
        }
    }

    fn warn(&mut self, message: String) {
        if !self.exit_messages.contains(&message) {
            self.exit_messages.push(message.clone());
        }
        self.context.notice = Some(Notice::Warning(message));
    }
}
