//! What each command does in each phase of a game.

use std::time::Instant;

use snake_core::{Direction, Ending, Replay, TableId, campaign};

use super::Phase::{
    Confirming, Countdown, Over, Paused, Ready, Renaming, RoundOver, Running, Settling,
};
use super::{Interruption, PlayScreen, SETTLING_TIME};
use crate::screens::{Context, Route};
use crate::session::Mode;
use crate::storage::{Choice, SizeChoice};
use crate::widgets::keys::Command;
use crate::widgets::name_prompt::NamePrompt;

impl PlayScreen {
    pub(super) fn execute(
        &mut self,
        command: Command,
        now: Instant,
        context: &mut Context,
    ) -> Option<Route> {
        match (&self.phase, command) {
            (Settling(_), Command::Go(_) | Command::SteerSecond(_) | Command::Dash) => {
                self.phase = Settling(now + SETTLING_TIME);
            }
            (Settling(_), _) => {}
            (&Confirming(asked), Command::Yes | Command::Accept) => {
                return self.interrupt(asked, context);
            }
            (Confirming(_), Command::No | Command::Back | Command::Pause) => self.phase = Paused,
            (_, Command::Quit) => return self.confirm(Interruption::Quit, context),
            (_, Command::Restart) => return self.confirm(Interruption::NewBoard, context),
            (_, Command::Retry) => return self.confirm(Interruption::SameBoard, context),
            // `o` sits beside `k` and `l`, and the next turn would change a setting.
            (
                Running(_) | Countdown(..) | RoundOver(_),
                Command::Pause | Command::Back | Command::ShowSettings,
            ) => {
                self.pause();
            }
            (_, Command::ShowMenu) => return Some(self.leave_for(Route::Menu)),
            (_, Command::ShowSettings) => return Some(self.leave_for(Route::Settings)),
            (_, Command::ShowScores) => {
                let rank = context.profile.entry_of(&self.run).map_or(1, |(rank, _)| rank);
                return Some(self.leave_for(Route::Scores(self.run.table().clone(), rank)));
            }
            (Ready | Over, Command::Resume) => {
                return context
                    .profile
                    .scores()
                    .put_aside()
                    .first()
                    .map(|run| Route::Resume(run.run));
            }
            (Ready | Paused | Over, Command::Back) => {
                return Some(self.level_list().unwrap_or(Route::Menu));
            }
            (Ready, Command::Accept) if self.fitting_offer(context).is_some() => {
                context.profile.choose_for_now(Choice::Size(SizeChoice::Fit));
                let mode =
                    if self.mode.follows_settings() { self.mode.clone() } else { Mode::Classic };
                return Some(Route::Play(mode));
            }
            (Over, _) => return self.execute_when_over(command, context),
            (_, Command::Go(direction)) => self.steer(0, direction, now),
            (_, Command::SteerSecond(direction)) => self.steer(1, direction, now),
            (Running(_), Command::Dash) => self.run.dash(),
            (Paused, Command::Pause) => self.count_down(now),
            _ => {}
        }
        None
    }

    /// Where Enter leads once a level of the campaign is cleared.
    pub(super) fn next_level(&self, context: &Context) -> Option<Route> {
        let &TableId::Campaign(number) = self.run.table() else { return None };
        let next =
            campaign::level(number + 1).filter(|_| context.profile.progress().is_open(number + 1));
        let route = next
            .map_or(Route::Campaign(Some(number)), |level| Route::Play(Mode::Level(level.clone())));
        (self.run.game().ending() == Some(Ending::Won)).then_some(route)
    }

    pub(super) fn level_list(&self) -> Option<Route> {
        let &TableId::Campaign(number) = self.run.table() else { return None };
        Some(Route::Campaign(Some(number)))
    }

    fn execute_when_over(&mut self, command: Command, context: &mut Context) -> Option<Route> {
        match command {
            Command::Accept => {
                self.next_level(context).or_else(|| self.interrupt(Interruption::NewBoard, context))
            }
            Command::WatchLastGame => Some(Route::Watch(Box::new(self.own_replay(context)?))),
            Command::RaceGhost => {
                let replay = self.own_replay(context)?;
                context.race(replay, self.run.table())
            }
            Command::No => {
                let (_, entry) = context.profile.entry_of(&self.run)?;
                self.phase = Renaming(NamePrompt::new(entry.name()));
                None
            }
            _ => None,
        }
    }

    fn own_replay(&self, context: &mut Context) -> Option<Replay> {
        let replay = self.run.replay();
        if replay.is_none() {
            context.remark("This game is too long for a replay");
        }
        replay
    }

    fn steer(&mut self, snake: usize, direction: Direction, now: Instant) {
        match self.phase {
            // In a duel the other snake would be taken by surprise.
            Ready if self.run.game().duel().is_none() => self.start_moving(now),
            Ready | Paused => self.count_down(now),
            Running(_) | Countdown(..) => {}
            _ => return,
        }
        if let Countdown(..) = self.phase {
            // While the snake stands still, the last key is the one that is meant.
            self.run.drop_queued_turns_of(snake);
        }
        self.run.steer(snake, direction);
    }

    fn leave_for(&mut self, route: Route) -> Route {
        self.pause();
        route
    }

    /// Asks first if a run is under way.
    fn confirm(&mut self, interruption: Interruption, context: &mut Context) -> Option<Route> {
        if !self.run.is_under_way() {
            return self.interrupt(interruption, context);
        }
        self.pause();
        self.phase = Confirming(interruption);
        None
    }

    fn interrupt(&mut self, interruption: Interruption, context: &mut Context) -> Option<Route> {
        if interruption == Interruption::Quit {
            return Some(Route::Quit);
        }
        if self.run.is_under_way() {
            self.finish(context);
            if let Some(news) = self.saved_score(context) {
                context.remark(news);
            }
        }
        self.run = match interruption {
            Interruption::SameBoard => self.run.retry(),
            _ => self.mode.new_run(&context.profile, context.fitting_size()),
        };
        self.phase = Ready;
        None
    }
}
