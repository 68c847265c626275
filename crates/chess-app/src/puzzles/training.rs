//! Choosing the puzzle that suits a solver: a repeat that is due, or a new one near their rating.

use std::collections::HashSet;

use chess_files::input::puzzles::Row;
use chess_study::motifs::Motif;
use chess_study::puzzles::{Exercise, Progress};
use tui_kit::Waker;

use super::read_ahead::{NextRow, ReadAhead, Rows};

/// A file is read until there are this many untried puzzles to choose from, each within this many
/// points of the solver's rating.
const CHOICE: usize = 30;
const NEAR: u16 = 100;
/// It is read no further while this many untried puzzles are held, however they are rated.
const MOST_HELD: usize = 20_000;

/// The puzzles to choose from, and the motifs of those that were set last.
#[derive(Default)]
pub(super) struct Training {
    /// Those that have not been set in this session, each with its key.
    unset: Vec<(u64, Exercise)>,
    /// The rest of the file that they come from.
    file: Option<ReadAhead>,
    /// Of the last puzzle, and of both the last two.
    last_motifs: Vec<Motif>,
    stale_motifs: Vec<Motif>,
}

impl Training {
    pub(super) fn of_exercises(exercises: impl Iterator<Item = Exercise>) -> Self {
        Self { unset: exercises.map(|it| (it.key(), it)).collect(), ..Self::default() }
    }

    pub(super) fn of_rows(rows: Rows) -> Self {
        Self { file: Some(ReadAhead::Unread(rows)), ..Self::default() }
    }

    /// The first of the repeats that are `due`, or else a new puzzle. Whatever would show a motif
    /// for the third time running gives way, but the solver's own mistakes only to each other.
    pub(super) fn next(
        &mut self,
        due: &[&Exercise],
        progress: &Progress,
        waker: &Waker,
    ) -> NextRow {
        let repeat = due.iter().copied().min_by_key(|it| (!it.is_own(), self.staleness(it)));
        let exercise = match repeat {
            Some(repeat) if repeat.is_own() || self.staleness(repeat) == 0 => Some(repeat.clone()),
            _ => {
                if let Some(interruption) = self.read_more(progress, waker) {
                    return interruption;
                }
                let to_beat = repeat.map_or(usize::MAX, |repeat| self.staleness(repeat));
                self.take_suitable(progress, to_beat).or_else(|| repeat.cloned())
            }
        };
        if let Some(exercise) = &exercise {
            self.stale_motifs = std::mem::replace(&mut self.last_motifs, exercise.motifs());
            self.stale_motifs.retain(|motif| self.last_motifs.contains(motif));
        }
        exercise.into()
    }

    /// How many motifs `exercise` would show for the third time running.
    fn staleness(&self, exercise: &Exercise) -> usize {
        let has = |motif: &&Motif| exercise.puzzle.themes.iter().any(|it| it == motif.theme());
        self.stale_motifs.iter().filter(has).count()
    }

    /// Takes the puzzle that suits the solver, if it is less stale than `to_beat`. It is thus set
    /// once a session, unless it comes back as a repeat.
    fn take_suitable(&mut self, progress: &Progress, to_beat: usize) -> Option<Exercise> {
        let staleness = |index: &usize| self.staleness(&self.unset[*index].1);
        let indices = 0..self.unset.len();
        let least = indices.clone().map(|it| staleness(&it)).min().filter(|&it| it < to_beat)?;
        let freshest: Vec<usize> = indices.filter(|index| staleness(index) == least).collect();
        let candidates = freshest.iter().map(|&index| &self.unset[index]);
        let chosen = progress.choose(candidates.map(|(key, it)| (*key, it.puzzle.rating)))?;
        Some(self.unset.remove(freshest[chosen]).1)
    }

    /// Reads until there is enough to choose from. Returns whatever the solver must hear of first.
    fn read_more(&mut self, progress: &Progress, waker: &Waker) -> Option<NextRow> {
        let file = self.file.as_mut()?;
        let seen: HashSet<u64> = progress.seen.iter().copied().collect();
        let is_near = |rating: u16| rating.abs_diff(progress.rating) <= NEAR;
        let mut untried = 0;
        let mut near = 0;
        for index in 0.. {
            if index == self.unset.len() {
                match file.next(waker) {
                    NextRow::Row(Row::Good(exercise)) => {
                        self.unset.push((exercise.key(), *exercise));
                    }
                    NextRow::Exhausted => break,
                    interruption => return Some(interruption),
                }
            }
            let (key, exercise) = &self.unset[index];
            if !seen.contains(key) {
                untried += 1;
                near += usize::from(exercise.puzzle.rating.is_none_or(is_near));
            }
            if near == CHOICE || untried == MOST_HELD {
                break;
            }
        }
        None
    }
}
