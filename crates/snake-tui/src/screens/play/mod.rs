//! One game played by people, from the waiting board to the end screen.

mod commands;
mod end_box;
mod view;

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Size;
use snake_core::TableId;
use tui_kit::widgets::fits;

use super::{Context, Route, Screen};
use crate::narration;
use crate::session::{Mode, Run, Ticker};
use crate::storage::ScoreChange;
use crate::widgets::board::Scale;
use crate::widgets::keys::{Input, KeyHint, Keymap};
use crate::widgets::layout::{self, Layout};
use crate::widgets::name_prompt::NamePrompt;

/// How long steering must have ceased before the end screen takes keys. It outlasts both a
/// late reaction and the delay before a held key repeats.
const SETTLING_TIME: Duration = Duration::from_millis(700);
const COUNTDOWN_FROM: u8 = 3;
const COUNTDOWN_STEP: Duration = Duration::from_millis(400);
/// How long the end of a round stays on the screen.
const ROUND_BREAK: Duration = Duration::from_millis(1_600);

/// What would interrupt a run, and so is asked about first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Interruption {
    Quit,
    NewBoard,
    SameBoard,
}

#[derive(Debug)]
enum Phase {
    /// Waiting for the first direction key.
    Ready,
    /// Showing this digit until then.
    Countdown(u8, Instant),
    Running(Ticker),
    /// Showing how a round of a duel ended, until then.
    RoundOver(Instant),
    Paused,
    /// Paused, and asking whether to do this.
    Confirming(Interruption),
    /// Over, and deaf until then, while the keys meant for the snake run out.
    Settling(Instant),
    Over,
    Renaming(NamePrompt),
}

#[derive(Debug)]
pub(crate) struct PlayScreen {
    mode: Mode,
    run: Run,
    phase: Phase,
}

impl PlayScreen {
    pub(crate) fn new(mode: Mode, context: &mut Context) -> Self {
        context.profile.refresh();
        let run = mode.new_run(&context.profile, context.fitting_size());
        Self { mode, run, phase: Phase::Ready }
    }

    pub(crate) fn resumed(run: Run) -> Self {
        Self { mode: Mode::of(&run), run, phase: Phase::Paused }
    }

    /// A smaller board to offer, if this one has not begun and is too large for the window.
    fn fitting_offer(&self, context: &Context) -> Option<snake_core::Size> {
        let shows = |body| fits(layout::window_for(body), context.window);
        let is_too_large = !shows(Scale::Small.size(self.run.game().board()));
        let size = context.fitting_size();
        let offered = Size::new(size.width() * 2 + 2, size.height() + 2);
        (matches!(self.phase, Phase::Ready) && is_too_large && shows(offered)).then_some(size)
    }

    fn pass_time(&mut self, now: Instant, context: &mut Context) {
        let interval = self.run.game().tick_interval();
        match &mut self.phase {
            Phase::Running(ticker) => {
                let is_due = ticker.tick(now, interval);
                if is_due {
                    self.step(now, context);
                }
            }
            Phase::Countdown(_, until) | Phase::RoundOver(until) | Phase::Settling(until)
                if now < *until => {}
            Phase::Countdown(1, _) => self.start_moving(now),
            Phase::Countdown(digit, until) => (*digit, *until) = (*digit - 1, now + COUNTDOWN_STEP),
            Phase::RoundOver(_) => self.count_down(now),
            Phase::Settling(_) => self.phase = Phase::Over,
            _ => {}
        }
    }

    fn step(&mut self, now: Instant, context: &mut Context) {
        let beats = self.run.game().next_step_beats();
        self.run.step();
        let game = self.run.game();
        if game.ending().is_some() {
            self.finish(context);
            self.phase = Phase::Settling(now + SETTLING_TIME);
        } else if game.is_between_rounds() {
            self.phase = Phase::RoundOver(now + ROUND_BREAK);
        } else if game.next_step_beats() != beats {
            // The beat was set before it was known that a dash starts or ends here.
            self.start_moving(now);
        }
    }

    fn start_moving(&mut self, now: Instant) {
        self.phase = Phase::Running(Ticker::start(now, self.run.game().tick_interval()));
    }

    fn count_down(&mut self, now: Instant) {
        if self.run.game().is_between_rounds() {
            self.run.drop_queued_turns();
            self.run.step();
        }
        self.phase = Phase::Countdown(COUNTDOWN_FROM, now + COUNTDOWN_STEP);
    }

    /// Queued turns are dropped: after a pause the player steers by what the screen shows.
    fn pause(&mut self) {
        if let Phase::Running(_) | Phase::Countdown(..) | Phase::RoundOver(_) = self.phase {
            self.run.drop_queued_turns();
            self.phase = if self.run.is_under_way() { Phase::Paused } else { Phase::Ready };
        }
    }

    fn finish(&self, context: &mut Context) {
        context.profile.finish(&self.run);
        self.note_daily_result(context);
    }

    fn put_aside(&self, context: &mut Context) {
        let is_kept = context.profile.put_aside(&self.run);
        self.note_daily_result(context);
        let news = [self.saved_score(context), is_kept.then(|| "The run is put aside".to_owned())];
        if news.iter().any(Option::is_some) {
            context.remark(news.into_iter().flatten().collect::<Vec<_>>().join(". "));
        }
    }

    fn note_daily_result(&self, context: &mut Context) {
        if let &TableId::Daily(daily) = self.run.table() {
            context.share_line = narration::share_line(&context.profile, daily);
        }
    }

    /// A sentence on the run's entry, if it has one that is safe on disk.
    fn saved_score(&self, context: &Context) -> Option<String> {
        let profile = &context.profile;
        let (rank, entry) = profile.entry_of(&self.run).filter(|_| profile.are_scores_saved())?;
        Some(format!("Saved {} points for {}: rank {rank}", entry.score(), entry.name()))
    }

    /// A board that has not begun follows the settings, and the window if it is to fit that.
    fn follow_settings(&mut self, context: &Context) {
        let wanted = context.profile.preferences().settings(context.fitting_size());
        let is_stale = self.run.game().ruleset().settings() != Some(wanted);
        if matches!(self.phase, Phase::Ready) && self.mode.follows_settings() && is_stale {
            self.run = self.mode.new_run(&context.profile, context.fitting_size());
        }
    }

    fn rename(&mut self, name: Option<String>, context: &mut Context) {
        if let (Some(name), Some((_, entry))) = (name, context.profile.entry_of(&self.run)) {
            context.profile.change_scores([ScoreChange::rename(self.run.table(), entry, &name)]);
        }
        self.phase = Phase::Over;
    }
}

impl Screen for PlayScreen {
    fn update(&mut self, input: Input, now: Instant, context: &mut Context) -> Option<Route> {
        match (&mut self.phase, input) {
            (Phase::Renaming(prompt), input) => {
                let name = prompt.update(input).break_value()?;
                self.rename(name, context);
            }
            (_, Input::Command(command)) => return self.execute(command, now, context),
            (_, Input::Time) | (Phase::Settling(_), Input::Hidden) => self.pass_time(now, context),
            (_, Input::Hidden | Input::FocusLost) => self.pause(),
            (_, Input::Refresh) => self.follow_settings(context),
            (_, Input::Closing) if self.run.is_under_way() => self.put_aside(context),
            _ => {}
        }
        None
    }

    fn keymap(&self) -> Keymap {
        match self.phase {
            Phase::Renaming(_) => Keymap::Typing,
            _ if self.run.has_two_players() => Keymap::TwoPlayers,
            _ if self.run.game().arcade().is_some() => Keymap::Arcade,
            _ => Keymap::Play,
        }
    }

    fn body_size(&self, context: &Context) -> Size {
        self.arrangement(context).size()
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        self.footer_hints(context)
    }

    fn view(&self, frame: &mut Frame, layout: &Layout, context: &Context) {
        self.draw(frame, layout, context);
    }

    fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Running(ticker) => Some(ticker.deadline()),
            Phase::Countdown(_, until) | Phase::RoundOver(until) | Phase::Settling(until) => {
                Some(until)
            }
            _ => None,
        }
    }

    fn status(&self, context: &Context) -> Option<String> {
        self.status_line(context)
    }

    fn is_settling(&self) -> bool {
        matches!(self.phase, Phase::Settling(_))
    }
}
