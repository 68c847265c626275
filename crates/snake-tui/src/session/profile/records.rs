//! What a run does to the player's records as it begins, is put aside, goes on and ends.

use cli_support::FileLock;
use snake_core::{Daily, DailyResult, Ending, GameEntry, KeptReplay, ReplayError, TableId};

use super::Profile;
use crate::session::run::Run;
use crate::storage::{Clearance, Matches, ScoreChange, entry_rounds};

/// What a finished run has added to the player's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Achievement {
    /// The last level that was left has been cleared.
    CampaignComplete,
    /// This many more stars in the campaign.
    Stars(u8),
    BestScore,
}

/// Why a run that was put aside cannot go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ResumeError {
    #[error("it is being played in another window")]
    InUse,
    #[error("it has ended")]
    Ended,
    #[error(transparent)]
    Damaged(#[from] ReplayError),
}

impl Profile {
    /// The entry of `run` and its rank, if it is in its table.
    pub(crate) fn entry_of(&self, run: &Run) -> Option<(usize, &GameEntry)> {
        self.scores().table(run.table()).find_run(run.id())
    }

    /// Makes practice of a daily run whose board another game has had first.
    pub(crate) fn mark_if_board_is_known(&self, run: &mut Run) {
        if let &TableId::Daily(daily) = run.table()
            && self.scores().daily().is_practice(daily, run.id())
        {
            run.mark_as_practice();
        }
    }

    /// Notes that `run` is about to move on a daily board, if it is. This cannot wait for its end,
    /// or a run that was abandoned would leave the next one to count as the day's first.
    pub(crate) fn begin(&mut self, run: &mut Run) {
        let game = run.game();
        let Some(daily) = Daily::shown_by(game.ruleset(), game.seed()) else { return };
        if *run.table() != TableId::Daily(daily) {
            if daily >= self.daily() {
                self.change_scores([ScoreChange::Rehearse(daily.date())]);
            }
            return;
        }
        self.refresh();
        self.mark_if_board_is_known(run);
        let result = DailyResult {
            run_id: Some(run.id()),
            score: run.game().score(),
            length: run.game().snake().length(),
            is_practice: run.is_practice(),
        };
        self.change_scores([ScoreChange::day(daily, result)]);
    }

    /// Takes up the put-aside run with this `id`. No other window can until it is dropped.
    pub(crate) fn resume(&mut self, id: u64) -> Result<Run, ResumeError> {
        let lock = match FileLock::try_take(&self.folder.join(format!("snake-run-{id}.lock"))) {
            Ok(None) => return Err(ResumeError::InUse),
            Ok(lock) => lock,
            // Where no file can be made, no other window can save its game either.
            Err(_) => None,
        };
        // Only with the lock is it certain that nobody has played on since this reading.
        self.refresh();
        let stored = self.scores().put_aside().iter().find(|stored| stored.run == id);
        let mut run = Run::resume(stored.ok_or(ResumeError::Ended)?, lock)?;
        if !run.is_under_way() {
            return Err(ResumeError::Ended);
        }
        self.mark_if_board_is_known(&mut run);
        Ok(run)
    }

    /// Records a run that will not go on.
    pub(crate) fn finish(&mut self, run: &Run) -> Option<Achievement> {
        self.refresh();
        let was_complete = self.progress().is_complete();
        let new_stars = self.record_clearance(run);
        let mut changes = Vec::from_iter(self.score_of(run));
        if let Some(ending) = run.game().ending()
            && !run.is_practice()
        {
            changes.extend(Matches::of(run.table(), ending).map(ScoreChange::Matches));
        }
        if self.is_put_aside(run) {
            changes.push(ScoreChange::EndRun(run.id()));
        }
        self.change_scores(changes);

        if self.progress().is_complete() && !was_complete {
            return Some(Achievement::CampaignComplete);
        }
        if new_stars > 0 {
            return Some(Achievement::Stars(new_stars));
        }
        self.has_best_score(run).then_some(Achievement::BestScore)
    }

    /// Whether anything would be lost with `run`. Without points it is empty, unless it is the one
    /// that counts for a day, or has been kept before.
    pub(crate) fn is_worth_keeping(&self, run: &Run) -> bool {
        let counts_for_a_day = matches!(run.table(), TableId::Daily(_)) && !run.is_practice();
        run.has_points() || counts_for_a_day || self.is_put_aside(run)
    }

    /// Keeps a run to be resumed, and says whether it did. Its score counts at once, in case it
    /// never is.
    pub(crate) fn put_aside(&mut self, run: &Run) -> bool {
        self.refresh();
        if !self.is_worth_keeping(run) {
            return false;
        }
        let stored = run.to_put_aside();
        let is_kept = stored.is_some();
        self.change_scores(self.score_of(run).into_iter().chain(stored.map(ScoreChange::PutAside)));
        is_kept && self.are_scores_saved()
    }

    fn is_put_aside(&self, run: &Run) -> bool {
        self.scores().put_aside().iter().any(|stored| stored.run == run.id())
    }

    /// Notes the steps if `run` has cleared a level of the campaign, and returns the stars gained.
    fn record_clearance(&mut self, run: &Run) -> u8 {
        let game = run.game();
        let &TableId::Campaign(level) = run.table() else { return 0 };
        let is_usual_board = game.ruleset().fixed_seed() == Some(game.seed());
        if game.ending() != Some(Ending::Won) || !is_usual_board {
            return 0;
        }
        let before = self.progress().stars(level);
        let result = self.progress.change([Clearance { level, steps: game.ticks() }]);
        self.note_failures([result]);
        self.progress().stars(level).saturating_sub(before)
    }

    /// Whether `run` holds the record of its table. A daily board is measured against the other
    /// days, and a duel has its tally of matches instead.
    fn has_best_score(&self, run: &Run) -> bool {
        let best_run = match run.table() {
            TableId::Duel(..) => None,
            TableId::Daily(_) => self.scores().daily().best().and_then(|(_, best)| best.run_id),
            table => self.scores().table(table).best().and_then(GameEntry::run_id),
        };
        run.has_points() && best_run == Some(run.id())
    }

    /// The name for a score, whose run may have an entry from an `earlier` stage.
    fn name_for(&self, earlier: Option<&GameEntry>) -> String {
        let given = self.given_name.as_deref();
        match given.or(earlier.map(GameEntry::name)).or(self.scores().last_name()) {
            Some(name) => name.to_owned(),
            None => whoami::username().unwrap_or_else(|_| "Player".to_owned()),
        }
    }

    /// The change that adds the run's score, if that makes the table.
    fn score_of(&self, run: &Run) -> Option<ScoreChange> {
        let snake = run.scoring_snake()?;
        let earlier = self.entry_of(run);
        let name = self.name_for(earlier.map(|(_, entry)| entry));
        let entry = GameEntry::new(name, snake.score(), snake.length(), (self.clock)().date())
            .with_practice(run.is_practice())
            .with_rounds(entry_rounds(run.table(), run.game()))
            .with_run_id(Some(run.id()))
            .with_replay(run.replay().as_ref().map_or(KeptReplay::Missing, KeptReplay::from));
        if earlier.is_none() {
            self.scores().table(run.table()).rank_for(&entry)?;
        }
        Some(ScoreChange::add(run.table(), &entry))
    }
}
