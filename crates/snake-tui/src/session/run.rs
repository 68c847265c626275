//! One game being played: who steers each snake, and which table it counts for.

use cli_support::FileLock;
use snake_core::{
    Action, Direction, Ending, Game, Playback, Recording, Replay, ReplayError, Rival, Ruleset,
    Snake, TableId, TurnQueue,
};

use super::entropy::entropy;
use crate::storage::PutAsideRun;

/// Ids have this many bits, so that tools which read JSON numbers as floats keep them.
const ID_BITS: u32 = 53;

#[derive(Debug)]
pub(crate) struct Run {
    id: u64,
    table: TableId,
    is_practice: bool,
    recording: Recording,
    /// One for each snake.
    queues: [TurnQueue; 2],
    ghost: Option<Playback>,
    /// Held by a run that was resumed, so that no other window resumes it too.
    _lock: Option<FileLock>,
}

impl Run {
    pub(super) fn new(ruleset: Ruleset, seed: u64, table: TableId) -> Self {
        Self {
            id: entropy() >> (u64::BITS - ID_BITS),
            table,
            is_practice: false,
            recording: Recording::new(ruleset, seed),
            queues: Default::default(),
            ghost: None,
            _lock: None,
        }
    }

    pub(super) fn with_practice(self, is_practice: bool) -> Self {
        Self { is_practice, ..self }
    }

    /// A race is practice, unless the board is the same for every attempt anyway.
    pub(super) fn against_ghost(replay: &Replay, table: TableId) -> Self {
        let ghost = Some(Playback::new(replay.clone()));
        let is_practice = replay.ruleset().fixed_seed() != Some(replay.seed());
        Self { is_practice, ghost, ..Self::new(replay.ruleset().clone(), replay.seed(), table) }
    }

    pub(super) fn resume(
        stored: &PutAsideRun,
        lock: Option<FileLock>,
    ) -> Result<Self, ReplayError> {
        let recording = Recording::resume(&Replay::from_text_unverified(&stored.replay)?)?;
        // The run matters more than its ghost.
        let ghost = stored.ghost.as_deref().and_then(|text| Replay::from_text(text).ok());
        let mut run = Self {
            id: stored.run,
            table: stored.table.clone(),
            is_practice: stored.practice,
            recording,
            queues: Default::default(),
            ghost: ghost.map(Playback::new),
            _lock: lock,
        };
        run.move_ghost();
        Ok(run)
    }

    /// A new run on the same board. That is practice, unless the board is always the same.
    pub(crate) fn retry(&self) -> Self {
        let ruleset = self.game().ruleset();
        let seed = self.game().seed();
        let is_new_knowledge = self.game().ticks() > 0 && ruleset.fixed_seed().is_none();
        let ghost = self.ghost.as_ref().map(|ghost| Playback::new(ghost.replay().clone()));
        let is_practice = self.is_practice || is_new_knowledge;
        Self { is_practice, ghost, ..Self::new(ruleset.clone(), seed, self.table.clone()) }
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn table(&self) -> &TableId {
        &self.table
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.is_practice
    }

    pub(super) fn mark_as_practice(&mut self) {
        self.is_practice = true;
    }

    pub(crate) fn game(&self) -> &Game {
        self.recording.game()
    }

    pub(crate) fn replay(&self) -> Option<Replay> {
        self.recording.replay()
    }

    pub(crate) fn ghost(&self) -> Option<&Playback> {
        self.ghost.as_ref()
    }

    /// The computer, if it plays the second snake.
    pub(crate) fn rival(&self) -> Option<Rival> {
        if let TableId::Duel(rival, _) = self.table { rival } else { None }
    }

    pub(crate) fn has_two_players(&self) -> bool {
        self.game().duel().is_some() && self.rival().is_none()
    }

    /// Whether it has begun and is not over.
    pub(crate) fn is_under_way(&self) -> bool {
        self.game().ticks() > 0 && self.game().ending().is_none()
    }

    /// Whether it is a level that has a number of apples to eat.
    pub(crate) fn has_target(&self) -> bool {
        self.game().ruleset().target().is_some()
    }

    /// Whether any snake has scored.
    pub(crate) fn has_points(&self) -> bool {
        self.game().snakes().iter().any(|snake| snake.score() > 0)
    }

    /// The snake whose score goes in the table, if any does. A level with a target counts only once
    /// it is cleared, and a duel once it is decided. Between two people, the winner's counts.
    pub(crate) fn scoring_snake(&self) -> Option<&Snake> {
        let game = self.game();
        match game.ending() {
            Some(Ending::Lost) if self.has_two_players() => game.snakes().last(),
            Some(Ending::Won | Ending::Lost) => Some(game.snake()),
            _ if self.has_target() || game.duel().is_some() => None,
            _ => Some(game.snake()),
        }
    }

    /// How far ahead of the ghost the snake is: in apples on a level, and otherwise in points.
    pub(crate) fn lead(&self) -> Option<i64> {
        let measure =
            if self.game().ruleset().level().is_some() { Snake::apples } else { Snake::score };
        let ghost = self.ghost.as_ref()?.game().snake();
        Some(i64::from(measure(self.game().snake())) - i64::from(measure(ghost)))
    }

    pub(crate) fn steer(&mut self, snake: usize, direction: Direction) {
        let heading = self.game().snakes()[snake].heading();
        self.queues[snake].push_turn(direction, heading);
    }

    pub(crate) fn dash(&mut self) {
        if self.game().arcade().is_some() {
            self.queues[0].push_dash();
        }
    }

    pub(crate) fn drop_queued_turns(&mut self) {
        self.queues = Default::default();
    }

    pub(crate) fn drop_queued_turns_of(&mut self, snake: usize) {
        self.queues[snake] = TurnQueue::default();
    }

    pub(crate) fn step(&mut self) {
        let mut actions = self.queues.each_mut().map(TurnQueue::pop);
        if let Some(rival) = self.rival().filter(|_| self.game().duel().is_some()) {
            actions[1] = Action::Turn(rival.choose(self.game(), 1));
        }
        self.recording.step_all(actions);
        self.move_ghost();
    }

    /// `None` if it is too long for a replay.
    pub(super) fn to_put_aside(&self) -> Option<PutAsideRun> {
        Some(PutAsideRun {
            run: self.id,
            table: self.table.clone(),
            score: self.game().score(),
            practice: self.is_practice,
            replay: self.replay()?.to_text(),
            ghost: self.ghost.as_ref().map(|ghost| ghost.replay().to_text()),
        })
    }

    fn move_ghost(&mut self) {
        if let Some(ghost) = &mut self.ghost {
            ghost.keep_up_with(self.recording.game());
        }
    }
}
