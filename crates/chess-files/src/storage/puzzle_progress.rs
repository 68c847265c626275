//! The file that holds a solver's progress, and their own mistakes.

use std::collections::BTreeMap;

use anyhow::Result;
use chess_core::{Move, Position};
use chess_study::puzzles::{Exercise, InvalidPuzzle, Progress, Puzzle, Repeat, Results};
use cli_support::{DataFile, Document, FormatError, json};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// Of a puzzle's id, game, themes and remark, only this many characters are stored, so that the
/// file stays within its limit whatever is solved.
const LONGEST_TEXT: usize = 300;

/// [`Progress`], as a [`DataFile`] holds it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct StoredProgress(pub Progress);

/// The file in the user's data folder.
pub fn file() -> Result<DataFile<StoredProgress>> {
    Ok(DataFile::in_folder(&cli_support::data_folder()?))
}

/// The time as [`Progress`] counts it.
pub fn now() -> i64 {
    Timestamp::now().as_second()
}

impl Document for StoredProgress {
    const FILE_STEM: &str = "chess-puzzles";
    const WHAT: &str = "puzzle progress";
    const VERSION: u64 = 1;
    const MAX_BYTES: usize = 32 << 20;

    fn from_version(_: u64, json: &str) -> Result<Self, FormatError> {
        let fields: Fields = serde_json::from_str(json)?;
        let damaged = |cause: &dyn std::error::Error| FormatError::Damaged(cause.to_string());
        let seen = fields.seen.iter().map(|key| u64::from_str_radix(key, 16));
        let repeats = fields.repeats.into_iter().map(StoredRepeat::restore);
        Ok(Self(Progress {
            rating: fields.rating,
            rated: fields.rated,
            streak: fields.streak,
            best_streak: fields.best_streak,
            total: fields.total.into(),
            motifs: fields.motifs.into_iter().map(|(name, it)| (name, it.into())).collect(),
            seen: seen.collect::<Result<_, _>>().map_err(|cause| damaged(&cause))?,
            repeats: repeats.collect::<Result<_, _>>().map_err(|cause| damaged(&cause))?,
        }))
    }

    fn fields(&self) -> impl Serialize {
        let Self(progress) = self;
        Fields {
            rating: progress.rating,
            rated: progress.rated,
            streak: progress.streak,
            best_streak: progress.best_streak,
            total: progress.total.into(),
            motifs: progress.motifs.iter().map(|(name, &it)| (name.clone(), it.into())).collect(),
            repeats: progress.repeats.iter().map(StoredRepeat::new).collect(),
            seen: progress.seen.iter().map(|key| format!("{key:016x}")).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    rating: u16,
    rated: u32,
    streak: u32,
    best_streak: u32,
    total: StoredResults,
    motifs: BTreeMap<String, StoredResults>,
    repeats: Vec<StoredRepeat>,
    seen: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredResults {
    solved: u32,
    tried: u32,
}

impl From<Results> for StoredResults {
    fn from(Results { solved, tried }: Results) -> Self {
        Self { solved, tried }
    }
}

impl From<StoredResults> for Results {
    fn from(StoredResults { solved, tried }: StoredResults) -> Self {
        Self { solved, tried }
    }
}

/// Moves are in SAN, parted by spaces.
#[derive(Serialize, Deserialize)]
struct StoredRepeat {
    #[serde(with = "json::as_text")]
    due: Timestamp,
    solved: u32,
    /// Before the `lead_in`, if there is one.
    #[serde(with = "json::as_text")]
    fen: Position,
    lead_in: Option<String>,
    solution: String,
    alternatives: String,
    played: Option<String>,
    id: String,
    rating: Option<u16>,
    themes: String,
    game: String,
    remark: Option<String>,
}

impl StoredRepeat {
    fn new(Repeat { exercise, due, solved }: &Repeat) -> Self {
        let (puzzle, start) = (&exercise.puzzle, exercise.puzzle.position());
        let solution = puzzle.solution().iter().scan(start.clone(), |position, &next| {
            Some(std::mem::replace(position, position.after(next)).san(next))
        });
        let alternatives = exercise.alternatives.iter().map(|&other| start.san(other));
        let cut = |text: &str| text.chars().take(LONGEST_TEXT).collect();
        Self {
            due: Timestamp::from_second(*due).unwrap_or(Timestamp::MAX),
            solved: *solved,
            fen: puzzle.mistake().map_or(start, |(before, _)| before).clone(),
            lead_in: puzzle.mistake().map(|(before, mistake)| before.san(mistake)),
            solution: solution.collect::<Vec<_>>().join(" "),
            alternatives: alternatives.collect::<Vec<_>>().join(" "),
            played: exercise.played.map(|played| start.san(played)),
            id: cut(&puzzle.id),
            rating: puzzle.rating,
            themes: cut(&puzzle.themes.join(" ")),
            game: cut(&exercise.game),
            remark: exercise.remark.as_deref().map(cut),
        }
    }

    fn restore(self) -> Result<Repeat, InvalidPuzzle> {
        let lead_in = self.lead_in.map(|text| self.fen.read_move(&text)).transpose()?;
        let start = lead_in.map_or_else(|| self.fen.clone(), |played| self.fen.after(played));
        let (mut reached, mut solution) = (start.clone(), Vec::new());
        for text in self.solution.split_whitespace() {
            let next = reached.read_move(text)?;
            reached = reached.after(next);
            solution.push(next);
        }
        let mut puzzle = match lead_in {
            Some(mistake) => Puzzle::after_mistake(self.fen, mistake, solution)?,
            None => Puzzle::new(self.fen, solution)?,
        };
        (puzzle.id, puzzle.rating) = (self.id, self.rating);
        puzzle.themes = self.themes.split_whitespace().map(str::to_owned).collect();
        let alternatives = self.alternatives.split_whitespace().map(|text| start.read_move(text));
        let exercise = Exercise {
            puzzle,
            alternatives: alternatives.collect::<Result<Vec<Move>, _>>()?,
            game: self.game,
            remark: self.remark,
            played: self.played.map(|text| start.read_move(&text)).transpose()?,
        };
        Ok(Repeat { exercise, due: self.due.as_second(), solved: self.solved })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_opens_whole() {
        let json = include_str!("../../../../fixtures/chess-puzzles/version-1.json");
        let stored = StoredProgress::from_json(json).unwrap();
        assert_eq!(stored.to_json(), json);
        let Progress { rating, streak, motifs, seen, repeats, .. } = stored.0;
        assert_eq!((rating, streak, motifs["fork"]), (1342, 2, Results { solved: 3, tried: 4 }));
        let [own, missed] = &repeats[..] else { panic!("{repeats:?}") };
        assert_eq!((own.due, own.exercise.puzzle.solution().len()), (1_798_761_600, 3));
        assert!(own.exercise.is_own() && !missed.exercise.is_own());
        assert_eq!(seen, [own.exercise.key(), missed.exercise.key()]);
    }
}
