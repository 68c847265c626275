//! What each command does to a game.

use snake_core::Direction;

use super::keys::Command;
use super::state::{Interruption, Phase, PlayScreen, SETTLING_TIME};
use crate::screens::destination::{Destination, Route};
use crate::screens::renaming::{name_box, renaming};
use crate::screens::shared::{Context, fitting_size};
use crate::session::{Mode, PastGame};
use crate::storage::{Choice, ScoreChange, SizeChoice};

impl PlayScreen {
    pub(super) fn run_command(&mut self, command: Command, context: &mut Context) -> Route {
        let now = context.now;
        // Each key that was meant for the snake starts the wait anew.
        if let (Phase::Settling(_), Command::Steer(..) | Command::Dash) = (&self.phase, &command) {
            self.phase = Phase::Settling(now + SETTLING_TIME);
            return Route::Stay;
        }
        match command {
            Command::Steer(snake, direction) => self.steer(snake, direction, context),
            Command::Dash => {
                if let Phase::Running(_) = self.phase {
                    self.run.dash();
                }
            }
            Command::Pause => self.pause(),
            Command::Resume => self.count_down(now),
            Command::Interrupt(asked) if self.needs_confirming(asked) => {
                self.pause();
                self.phase = Phase::Confirming(asked);
            }
            Command::Interrupt(asked) | Command::Confirm(asked) => {
                return self.interrupt(asked, context);
            }
            Command::Stay => self.phase = Phase::Paused,
            Command::FitBoard => {
                context.app.profile.choose_for_now(Choice::Size(SizeChoice::Fit));
                let mode =
                    if self.mode.follows_settings() { self.mode.clone() } else { Mode::Classic };
                return Destination::Play(mode).route();
            }
            Command::Open(destination) => {
                self.pause();
                return destination.route();
            }
            Command::WatchReplay => {
                let Some(game) = self.past_game(context) else { return Route::Stay };
                return Destination::Watch(Box::new(game)).route();
            }
            Command::RaceGhost => {
                let Some(game) = self.past_game(context) else { return Route::Stay };
                return context.app.race(game);
            }
            Command::StartRenaming => {
                if let Some((_, entry)) = context.app.profile.entry_of(&self.run) {
                    self.phase = Phase::Renaming(name_box(entry));
                }
            }
            Command::Rename => self.rename(context),
            Command::KeepName => self.phase = Phase::Over,
        }
        Route::Stay
    }

    fn steer(&mut self, snake: usize, direction: Direction, context: &mut Context) {
        let now = context.now;
        match self.phase {
            Phase::Ready if direction == self.run.game().snakes()[snake].heading().opposite() => {
                context.app.remark("The snake cannot set off backwards");
                return;
            }
            // In a duel the other snake would be taken by surprise.
            Phase::Ready if self.run.game().duel().is_none() => self.start_moving(now),
            Phase::Ready | Phase::Paused => self.count_down(now),
            Phase::Running(_) | Phase::Countdown(..) => {}
            _ => return,
        }
        if let Phase::Countdown(..) = self.phase {
            // While the snake stands still, the last key is the one that is meant.
            self.run.drop_queued_turns_of(snake);
        }
        self.run.steer(snake, direction);
    }

    fn interrupt(&mut self, interruption: Interruption, context: &mut Context) -> Route {
        if interruption == Interruption::Quit {
            return Route::Quit;
        }
        if self.run.is_under_way() {
            self.finish(context);
            if let Some(news) = self.saved_score(context) {
                context.app.remark(news);
            }
        }
        let run = match interruption {
            Interruption::SameBoard => self.run.retry(),
            _ => self.mode.new_run(&context.app.profile, fitting_size(context.window)),
        };
        *self = Self::showing(self.mode.clone(), run, Phase::Ready);
        Route::Stay
    }

    fn past_game(&self, context: &mut Context) -> Option<PastGame> {
        let Some(replay) = self.run.replay() else {
            context.app.remark("This game is too long for a replay");
            return None;
        };
        Some(PastGame {
            replay,
            table: self.run.table().clone(),
            is_practice: self.run.is_practice(),
        })
    }

    /// Whoever names the game just played is the one at the keyboard, so later scores follow.
    fn rename(&mut self, context: &mut Context) {
        let profile = &mut context.app.profile;
        if let Phase::Renaming(name) = &self.phase
            && let Some((_, entry)) = profile.entry_of(&self.run)
            && let Some(change) = renaming(self.run.table(), entry, name.text())
        {
            profile.change_scores([change, ScoreChange::Name(name.text().trim().to_owned())]);
        }
        self.phase = Phase::Over;
    }
}
