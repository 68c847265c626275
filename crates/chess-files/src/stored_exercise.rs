//! A puzzle as the progress file holds it.

use chess_core::Position;
use chess_study::puzzles::{Alternative, Exercise, InvalidPuzzle, Origin, Puzzle};
use chess_study::review::{Kind, Phase};
use cli_support::json;
use serde::{Deserialize, Serialize};

/// Of a puzzle's id, game, themes and remark, only this many characters are stored, so that the
/// file stays within its limit whatever is solved.
const LONGEST_TEXT: usize = 300;

/// An [`Exercise`] that can be written and read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Fields", try_from = "Fields")]
pub struct StoredExercise(pub Exercise);

/// Moves are in SAN, parted by spaces.
#[derive(Serialize, Deserialize)]
struct Fields {
    /// Before the `lead_in`, if there is one.
    #[serde(with = "json::as_text")]
    fen: Position,
    lead_in: Option<String>,
    solution: String,
    /// Those for each of the solver's moves in turn, parted by commas.
    alternatives: String,
    played: Option<String>,
    id: String,
    rating: Option<u16>,
    themes: String,
    game: String,
    remark: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<StoredOrigin>,
}

#[derive(Serialize, Deserialize)]
struct StoredOrigin {
    kind: String,
    #[serde(with = "StoredPhase")]
    phase: Phase,
    opening: Option<String>,
    cost: u8,
    played_at: Option<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Phase", rename_all = "snake_case")]
enum StoredPhase {
    Opening,
    Middlegame,
    Endgame,
}

impl From<Origin> for StoredOrigin {
    fn from(Origin { kind, phase, opening, cost, played_at }: Origin) -> Self {
        Self { kind: kind.name(), phase, opening, cost, played_at }
    }
}

impl From<StoredOrigin> for Origin {
    fn from(StoredOrigin { kind, phase, opening, cost, played_at }: StoredOrigin) -> Self {
        // A later release may know more causes.
        Self { kind: kind.parse().unwrap_or(Kind::Unexplained), phase, opening, cost, played_at }
    }
}

impl From<StoredExercise> for Fields {
    fn from(StoredExercise(exercise): StoredExercise) -> Self {
        let puzzle = &exercise.puzzle;
        let start = puzzle.position();
        let mut reached = start.clone();
        let mut solution = Vec::new();
        let mut alternatives = Vec::new();
        for (ply, &next) in puzzle.solution().iter().enumerate() {
            if ply.is_multiple_of(2) {
                let others = exercise.alternatives.iter().filter(|other| other.ply == ply);
                let others: Vec<String> = others.map(|other| reached.san(other.played)).collect();
                alternatives.push(others.join(" "));
            }
            solution.push(reached.san(next));
            reached = reached.after(next);
        }
        Self {
            fen: puzzle.mistake().map_or(start, |(before, _)| before).clone(),
            lead_in: puzzle.mistake().map(|(before, mistake)| before.san(mistake)),
            solution: solution.join(" "),
            alternatives: alternatives.join(",").trim_end_matches(',').to_owned(),
            played: exercise.played.map(|played| start.san(played)),
            id: cut(&puzzle.id),
            rating: puzzle.rating,
            themes: cut(&puzzle.themes.join(" ")),
            game: cut(&exercise.game),
            remark: exercise.remark.as_deref().map(cut),
            origin: exercise.origin.map(StoredOrigin::from),
        }
    }
}

/// `text`, which ends in `...` if it had to be cut.
fn cut(text: &str) -> String {
    const MARK: &str = "...";
    if text.chars().count() <= LONGEST_TEXT {
        return text.to_owned();
    }
    text.chars().take(LONGEST_TEXT - MARK.len()).chain(MARK.chars()).collect()
}

impl TryFrom<Fields> for StoredExercise {
    type Error = InvalidPuzzle;

    fn try_from(fields: Fields) -> Result<Self, InvalidPuzzle> {
        let lead_in = fields.lead_in.map(|text| fields.fen.read_move(&text)).transpose()?;
        let start = match lead_in {
            Some(played) => fields.fen.after(played),
            None => fields.fen.clone(),
        };
        let mut reached = start.clone();
        let mut solution = Vec::new();
        let mut alternatives = Vec::new();
        let mut turns = fields.alternatives.split(',');
        for (ply, text) in fields.solution.split_whitespace().enumerate() {
            if ply.is_multiple_of(2) {
                for other in turns.next().unwrap_or_default().split_whitespace() {
                    alternatives.push(Alternative { ply, played: reached.read_move(other)? });
                }
            }
            let next = reached.read_move(text)?;
            reached = reached.after(next);
            solution.push(next);
        }
        let mut puzzle = match lead_in {
            Some(mistake) => Puzzle::after_mistake(fields.fen, mistake, solution)?,
            None => Puzzle::new(fields.fen, solution)?,
        };
        puzzle.id = fields.id;
        puzzle.rating = fields.rating;
        puzzle.themes = fields.themes.split_whitespace().map(str::to_owned).collect();
        Ok(Self(Exercise {
            puzzle,
            alternatives,
            game: fields.game,
            remark: fields.remark,
            played: fields.played.map(|text| start.read_move(&text)).transpose()?,
            origin: fields.origin.map(Origin::from),
        }))
    }
}
