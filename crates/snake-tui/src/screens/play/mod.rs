//! One game played by people, from the waiting board to the end screen.

mod commands;
mod effects;
mod end_box;
mod keys;
mod state;
mod view;

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::{Hidden, Keymap};

use self::effects::Effects;
use self::keys::Command;
use self::state::Phase;
pub(crate) use self::state::PlayScreen;
use super::destination::Route;
use super::page::{KeyUse, Page};
use super::shared::{Context, Input};
use crate::widgets::layout::Layout;

impl Page for PlayScreen {
    type Command = Command;

    fn keymap(&self, context: &Context) -> Keymap<Command> {
        keys::keymap(self, context)
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        self.run_command(command, context)
    }

    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        match (&mut self.phase, input) {
            (_, Input::Tick) => self.pass_time(context),
            (Phase::Renaming(name), _) => _ = name.update(input),
            (_, Input::Hidden(Hidden::FocusLost)) => self.pause(),
            (_, Input::Resized | Input::Returned) => self.follow_settings(context),
            _ => {}
        }
        Route::Stay
    }

    fn body_size(&self, context: &Context) -> Size {
        self.arrangement(context).size()
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        self.draw(frame, layout, context);
    }

    fn has_outer_wall(&self) -> bool {
        !self.run.game().board().wraps()
    }

    fn key_use(&self) -> KeyUse {
        match self.phase {
            Phase::Confirming(_) => KeyUse::Answer,
            Phase::Renaming(_) => KeyUse::Text,
            Phase::Settling(_) => KeyUse::Nothing,
            _ => KeyUse::Commands,
        }
    }

    fn status(&self, context: &Context) -> Option<String> {
        self.status_line(context)
    }

    fn deadline(&self) -> Option<Instant> {
        let of_phase = match self.phase {
            Phase::Running(ticker) => Some(ticker.deadline()),
            Phase::Countdown(_, until) | Phase::RoundOver(until) | Phase::Settling(until) => {
                Some(until)
            }
            _ => None,
        };
        of_phase.into_iter().chain(self.effects.deadline()).min()
    }

    fn hide(&mut self) {
        // No tick would end the settling while the window is too small.
        if let Phase::Settling(_) = self.phase {
            self.phase = Phase::Over;
        }
        self.effects = Effects::None;
        self.pause();
    }

    fn close(&mut self, context: &mut Context) {
        if self.run.is_under_way() {
            self.put_aside(context);
        }
    }
}
