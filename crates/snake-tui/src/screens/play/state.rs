//! The phases of a game, and how time moves it through them.

use std::time::{Duration, Instant};

use snake_core::{Ending, Snake, TableId, campaign};
use tui_kit::widgets::{TextBox, fits};

use super::effects::Effects;
use crate::narration;
use crate::screens::destination::Destination;
use crate::screens::shared::{Context, Shared, fitting_size};
use crate::session::{Achievement, Mode, Run, Ticker};
use crate::widgets::board::Scale;
use crate::widgets::layout;

/// How long steering must have ceased before the end screen takes keys. It outlasts both a
/// late reaction and the delay before a held key repeats.
pub(super) const SETTLING_TIME: Duration = Duration::from_millis(700);
const COUNTDOWN_FROM: u8 = 3;
const COUNTDOWN_STEP: Duration = Duration::from_millis(400);
/// How long the end of a round stays on the screen.
const ROUND_BREAK: Duration = Duration::from_millis(1_600);

/// What would interrupt a run, and so is asked about first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interruption {
    Quit,
    NewBoard,
    SameBoard,
}

#[derive(Debug)]
pub(super) enum Phase {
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
    /// The game is over, and keys are ignored until this instant: they were meant for the snake.
    Settling(Instant),
    Over,
    Renaming(TextBox),
}

#[derive(Debug)]
pub(crate) struct PlayScreen {
    pub(super) mode: Mode,
    pub(super) run: Run,
    pub(super) phase: Phase,
    /// What the run earned, once it is over.
    pub(super) achievement: Option<Achievement>,
    pub(super) effects: Effects,
}

impl PlayScreen {
    pub(crate) fn new(mode: Mode, context: &mut Context) -> Self {
        context.app.profile.refresh();
        let run = mode.new_run(&context.app.profile, fitting_size(context.window));
        Self::showing(mode, run, Phase::Ready)
    }

    /// The put-aside run with this `id`, paused, or else a new game with a warning.
    pub(crate) fn resume(id: u64, context: &mut Context) -> Self {
        match context.app.profile.resume(id) {
            Ok(run) => Self::showing(Mode::of(&run, &context.app.profile), run, Phase::Paused),
            Err(reason) => {
                Shared::warn(context, format!("Cannot continue the run: {reason}"));
                Self::new(Mode::Classic, context)
            }
        }
    }

    pub(super) fn showing(mode: Mode, run: Run, phase: Phase) -> Self {
        Self { mode, run, phase, achievement: None, effects: Effects::None }
    }

    /// Where Enter leads once a level of the campaign is cleared.
    pub(super) fn next_level(&self, context: &Context) -> Option<Destination> {
        let &TableId::Campaign(number) = self.run.table() else { return None };
        if self.run.game().ending() != Some(Ending::Won) {
            return None;
        }
        let progress = context.app.profile.progress();
        let is_last = number == campaign::levels().len();
        if self.achievement == Some(Achievement::CampaignComplete)
            || (is_last && progress.is_complete())
        {
            return Some(Destination::Finale);
        }
        if campaign::level(number + 1).is_some() && progress.is_open(number + 1) {
            return Some(Destination::Play(Mode::Campaign(number + 1)));
        }
        Some(Destination::CampaignAt(progress.next_level()))
    }

    /// Whether `asked` would cost enough to be worth a question. A level is made to be tried again
    /// and again, unless it has no target and so is played for its points.
    pub(super) fn needs_confirming(&self, asked: Interruption) -> bool {
        let is_level = self.run.game().ruleset().level().is_some();
        let is_cheap = is_level && (self.run.has_target() || !self.run.has_points());
        self.run.is_under_way() && (asked == Interruption::Quit || !is_cheap)
    }

    /// The list that this game's level is in, if it is one of the campaign.
    pub(super) fn level_list(&self) -> Option<Destination> {
        let &TableId::Campaign(number) = self.run.table() else { return None };
        Some(Destination::CampaignAt(number))
    }

    /// Whether the game goes on by itself, so that it can be paused.
    pub(super) fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Running(_) | Phase::Countdown(..) | Phase::RoundOver(_))
    }

    /// A smaller board to offer, if this one has not begun and is too large for the window.
    pub(super) fn fitting_offer(&self, context: &Context) -> Option<snake_core::Size> {
        if !matches!(self.phase, Phase::Ready) {
            return None;
        }
        let can_show = |body| fits(layout::window_for(body), context.window);
        let is_too_large = !can_show(Scale::Small.size(self.run.game().board()));
        let size = fitting_size(context.window);
        if is_too_large && can_show(Scale::Small.size_of(size.width(), size.height())) {
            Some(size)
        } else {
            None
        }
    }

    pub(super) fn pass_time(&mut self, context: &mut Context) {
        let now = context.now;
        self.effects.pass_time(now);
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
            Phase::Countdown(digit, _) => {
                self.phase = Phase::Countdown(*digit - 1, now + COUNTDOWN_STEP);
            }
            Phase::RoundOver(_) => self.count_down(now),
            Phase::Settling(_) => self.phase = Phase::Over,
            _ => {}
        }
    }

    fn step(&mut self, now: Instant, context: &mut Context) {
        if self.run.game().ticks() == 0 {
            context.app.profile.begin(&mut self.run);
        }
        let beats = self.run.game().next_step_beats();
        let scores: Vec<u32> = self.run.game().snakes().iter().map(Snake::score).collect();
        self.run.step();
        let game = self.run.game();
        for (snake, score_before) in game.snakes().iter().zip(scores) {
            if snake.score() > score_before {
                self.effects = Effects::Meal { cell: snake.head(), tick: game.ticks() };
                break;
            }
        }
        if game.ending().is_some() {
            let has_beaten_rival = game.ending() == Some(Ending::Won) && game.duel().is_some();
            self.finish(context);
            let is_good_news = self.achievement.is_some() || has_beaten_rival;
            self.effects = if is_good_news { Effects::celebration(now) } else { Effects::None };
            self.phase = Phase::Settling(now + SETTLING_TIME);
        } else if game.is_between_rounds() {
            self.effects = Effects::None;
            self.phase = Phase::RoundOver(now + ROUND_BREAK);
        } else if game.next_step_beats() != beats {
            // The beat was set before it was known that a dash starts or ends here.
            self.start_moving(now);
        }
    }

    pub(super) fn start_moving(&mut self, now: Instant) {
        self.phase = Phase::Running(Ticker::start(now, self.run.game().tick_interval()));
    }

    pub(super) fn count_down(&mut self, now: Instant) {
        if self.run.game().is_between_rounds() {
            self.run.drop_queued_turns();
            self.run.step();
        }
        self.phase = Phase::Countdown(COUNTDOWN_FROM, now + COUNTDOWN_STEP);
    }

    /// Queued turns are dropped: after a pause the player steers by what the screen shows.
    pub(super) fn pause(&mut self) {
        if self.is_moving() {
            self.run.drop_queued_turns();
            self.effects = Effects::None;
            self.phase = if self.run.is_under_way() { Phase::Paused } else { Phase::Ready };
        }
    }

    pub(super) fn finish(&mut self, context: &mut Context) {
        self.achievement = context.app.profile.finish(&self.run);
        self.note_daily_result(context);
    }

    pub(super) fn put_aside(&self, context: &mut Context) {
        let is_kept = context.app.profile.put_aside(&self.run);
        self.note_daily_result(context);
        let mut sentences = Vec::from_iter(self.saved_score(context));
        if is_kept {
            sentences.push("The run is put aside".to_owned());
        }
        if !sentences.is_empty() {
            context.app.closing_news = Some(sentences.join(". "));
        }
    }

    fn note_daily_result(&self, context: &mut Context) {
        if let &TableId::Daily(daily) = self.run.table() {
            context.app.share_line = narration::share_line(&context.app.profile, daily);
        }
    }

    /// A sentence on the run's entry, if it has one that is safe on disk.
    pub(super) fn saved_score(&self, context: &Context) -> Option<String> {
        let profile = &context.app.profile;
        if !profile.are_scores_saved() {
            return None;
        }
        let (rank, entry) = profile.entry_of(&self.run)?;
        let points = narration::points(entry.score(), entry.is_practice());
        Some(format!("Saved {points} for {}: rank {rank}", entry.name()))
    }

    /// A board that has not begun follows the settings, and the window if it is to fit that.
    pub(super) fn follow_settings(&mut self, context: &Context) {
        let wanted = context.app.profile.preferences().settings(fitting_size(context.window));
        let is_stale = self.run.game().ruleset().settings() != Some(wanted);
        if matches!(self.phase, Phase::Ready) && self.mode.follows_settings() && is_stale {
            self.run = self.mode.new_run(&context.app.profile, fitting_size(context.window));
        }
    }
}
