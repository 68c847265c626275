//! One game played by a person, from the waiting board to the end screen.

mod name_prompt;
mod view;

use std::time::{Duration, Instant};

use name_prompt::NamePrompt;
use snake_core::{Direction, Game, GameEntry, Recording, Replay, Table, TurnQueue};
pub(super) use view::ending_sentence;

use super::keys::{Command, Keymap};
use super::shell::Input;
use super::ticker::Ticker;
use crate::scorekeeper::Scorekeeper;
use crate::setup::Deal;

/// How long steering must have ceased before the end screen takes keys. It outlasts both a
/// late reaction and the delay before a held key repeats.
const SETTLING_TIME: Duration = Duration::from_millis(700);

/// What a game asks of the program around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Quit,
    Restart,
    Scores,
    Settings,
    Watch,
}

#[derive(Debug)]
enum Phase {
    /// Waiting for the first direction key.
    Ready,
    Running(Ticker),
    Paused,
    /// Paused, and asking whether to give up the run for this.
    Confirming(Request),
    /// Over, and deaf until then, while the keys meant for the snake run out.
    Settling(Instant),
    Naming(NamePrompt),
    Over,
}

#[derive(Debug)]
pub(super) struct Play {
    recording: Recording,
    table: Table,
    turns: TurnQueue,
    phase: Phase,
    /// This game's entry, once it is over and has made the table.
    entry: Option<GameEntry>,
}

impl Play {
    pub(super) fn new(Deal { settings, seed, table }: Deal) -> Self {
        Self {
            recording: Recording::new(settings, seed),
            table,
            turns: TurnQueue::default(),
            phase: Phase::Ready,
            entry: None,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.recording.game()
    }

    pub(super) fn table(&self) -> Table {
        self.table
    }

    pub(super) fn entry(&self) -> Option<&GameEntry> {
        self.entry.as_ref()
    }

    pub(super) fn replay(&self) -> Option<Replay> {
        self.recording.replay()
    }

    /// Whether the game can be swapped for another with nothing lost.
    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Ready)
    }

    pub(super) fn is_settling(&self) -> bool {
        matches!(self.phase, Phase::Settling(_))
    }

    pub(super) fn keymap(&self) -> Keymap {
        if matches!(self.phase, Phase::Naming(_)) { Keymap::Typing } else { Keymap::Play }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Running(ticker) => Some(ticker.deadline()),
            Phase::Settling(until) => Some(until),
            _ => None,
        }
    }

    pub(super) fn update(
        &mut self,
        input: Input,
        now: Instant,
        keeper: &mut Scorekeeper,
    ) -> Option<Request> {
        let interval = self.game().tick_interval();
        match (&mut self.phase, input) {
            (Phase::Settling(until), Input::Command(Command::Go(_))) => {
                *until = now + SETTLING_TIME;
            }
            (Phase::Settling(until), Input::Time | Input::Hidden) if now >= *until => {
                let to_name = self.entry.as_ref().filter(|_| !keeper.has_given_name());
                self.phase = to_name
                    .map_or(Phase::Over, |entry| Phase::Naming(NamePrompt::new(entry.name())));
            }
            (Phase::Naming(prompt), input) => {
                let is_answered = prompt.update(input).is_break();
                if is_answered {
                    self.finish_naming(keeper);
                }
            }
            (Phase::Running(ticker), Input::Time) => {
                let is_due = ticker.tick(now, interval);
                if is_due {
                    self.step(now, keeper);
                }
            }
            (_, Input::Hidden | Input::FocusLost) => self.pause(),
            (_, Input::Command(command)) => return self.obey(command, now),
            _ => {}
        }
        None
    }

    /// Records a run that is being cut short, or keeps a name that was half typed. Returns the
    /// entry if it is a new one.
    pub(super) fn abandon(&mut self, keeper: &mut Scorekeeper) -> Option<GameEntry> {
        self.finish_naming(keeper);
        self.game().ending().is_none().then(|| keeper.record(self.table, &self.recording)).flatten()
    }

    /// Asks first if `request` would end a run, and otherwise hands it back.
    pub(super) fn confirm(&mut self, request: Request) -> Option<Request> {
        if self.game().ticks() == 0 || self.game().ending().is_some() {
            return Some(request);
        }
        self.pause();
        self.phase = Phase::Confirming(request);
        None
    }

    fn obey(&mut self, command: Command, now: Instant) -> Option<Request> {
        use Phase::{Confirming, Over, Paused, Ready, Running, Settling};

        match (&self.phase, command) {
            (&Confirming(request), Command::Yes | Command::Accept) => return Some(request),
            (Confirming(_), Command::No | Command::Back | Command::Pause) => self.phase = Paused,
            (Settling(_), _) => {}
            (_, Command::Quit) => return self.confirm(Request::Quit),
            (_, Command::Restart) => return self.confirm(Request::Restart),
            (Over, Command::Accept) => return Some(Request::Restart),
            (Over, Command::WatchLastGame) => return Some(Request::Watch),
            // `o` sits beside `k` and `l`, and the next turn would change a setting.
            (Running(_), Command::Pause | Command::Back | Command::ShowSettings) => self.pause(),
            (_, Command::ShowScores | Command::ShowSettings) => {
                self.pause();
                let scores = command == Command::ShowScores;
                return Some(if scores { Request::Scores } else { Request::Settings });
            }
            (Running(_), Command::Go(direction)) => self.steer(direction),
            (Ready | Paused, Command::Go(direction)) => {
                self.steer(direction);
                self.resume(now);
            }
            (Paused, Command::Pause) => self.resume(now),
            _ => {}
        }
        None
    }

    fn steer(&mut self, direction: Direction) {
        self.turns.push(direction, self.recording.game().snake().heading());
    }

    fn resume(&mut self, now: Instant) {
        self.phase = Phase::Running(Ticker::start(now, self.game().tick_interval()));
    }

    /// Queued turns are dropped: after a pause the player steers by what the screen shows.
    fn pause(&mut self) {
        if let Phase::Running(_) = self.phase {
            self.turns = TurnQueue::default();
            self.phase = if self.game().ticks() == 0 { Phase::Ready } else { Phase::Paused };
        }
    }

    fn step(&mut self, now: Instant, keeper: &mut Scorekeeper) {
        let heading = self.game().snake().heading();
        self.recording.step(self.turns.pop().unwrap_or(heading));
        if self.game().ending().is_some() {
            self.entry = keeper.record(self.table, &self.recording);
            self.phase = Phase::Settling(now + SETTLING_TIME);
        }
    }

    fn finish_naming(&mut self, keeper: &mut Scorekeeper) {
        if let (Phase::Naming(prompt), Some(entry)) = (&self.phase, &mut self.entry) {
            if let Some(name) = prompt.new_name() {
                keeper.rename(self.table, entry, name);
            }
            self.phase = Phase::Over;
        }
    }
}
