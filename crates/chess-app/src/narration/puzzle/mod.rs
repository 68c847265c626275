//! Puzzles put into words.

mod command;

use chess_core::Position;
use chess_study::motifs::Motif;
use chess_study::puzzles::{Attempt, Exercise, Hint, Idea, Outcome, Progress, Results};

pub use self::command::{COMMANDS, Command, refusal};
use crate::exit_message::ExitMessage;
use crate::session::puzzle::PuzzleSession;
use crate::words::counted;
use crate::words::{line, numbered};

/// `Puzzle 3 (00a8f), rated 1450`. Nothing in it gives the solution away.
pub fn heading(number: u64, exercise: &Exercise) -> String {
    let puzzle = &exercise.puzzle;
    let id = if puzzle.id.is_empty() { String::new() } else { format!(" ({})", puzzle.id) };
    let origin = match (exercise.is_own(), puzzle.rating) {
        (true, _) => format!(", from your game {}", exercise.game),
        (false, Some(rating)) => format!(", rated {rating}"),
        (false, None) if exercise.game.is_empty() => String::new(),
        (false, None) => format!(", from {}", exercise.game),
    };
    format!("Puzzle {number}{id}{origin}").trim_end().to_owned()
}

/// What the solver is to do.
pub fn task(exercise: &Exercise) -> String {
    let (position, side) = (exercise.puzzle.position(), exercise.puzzle.position().turn());
    let lead_in = exercise.puzzle.mistake().map(|(before, played)| numbered(before, played));
    let lead_in = lead_in.map(|played| format!(" after {played}")).unwrap_or_default();
    match exercise.played.map(|played| position.san(played)) {
        Some(played) => {
            format!("{side} to move{lead_in}. You played {played}: find a better move.")
        }
        None => format!("{side} to move{lead_in}. Find the best move."),
    }
}

/// `hint` on the move that is due in `position`.
pub fn hint(hint: &Hint, position: &Position) -> String {
    let advice = match *hint {
        Hint::Idea(Idea::Mate(moves, None)) => format!("it is mate in {moves}"),
        Hint::Idea(Idea::Mate(moves, Some(motif))) => {
            format!("it is mate in {moves}; look for {}", sought(motif))
        }
        Hint::Idea(Idea::Motif(motif)) => format!("look for {}", sought(motif)),
        Hint::Idea(Idea::Check) => "look at the checks".to_owned(),
        Hint::Idea(Idea::Capture) => "look at the captures".to_owned(),
        Hint::Idea(Idea::QuietMove) => "the move is neither a check nor a capture".to_owned(),
        Hint::Piece(square) => {
            let role = position.role_at(square).map_or("piece".to_owned(), |role| role.to_string());
            format!("move the {role} on {square}")
        }
        Hint::Move(due) => format!("play {}", position.san(due)),
    };
    format!("Hint: {advice}.")
}

fn sought(motif: Motif) -> String {
    match motif {
        Motif::CapturingDefender => "a defender to capture".to_owned(),
        _ => format!("a {motif}"),
    }
}

/// How a puzzle went, as the start of a sentence.
pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "Solved",
        Outcome::Helped => "Solved with a hint",
        Outcome::Missed => "Missed",
    }
}

/// `24. Nc7+ Kd7 25. Nxa8`, once the attempt is over.
pub fn solution(attempt: &Attempt) -> Option<String> {
    Some(line(attempt.exercise().puzzle.position(), attempt.solution()?.iter().copied()))
}

/// Why the solution works, as far as that is known, and what its source says.
pub fn reason(attempt: &Attempt) -> String {
    let exercise = attempt.exercise();
    let of_motif =
        || exercise.motifs().first().map(|&motif| format!("The idea is {}.", sought(motif)));
    let why = attempt.tactic().map(ToString::to_string).or_else(of_motif);
    let best = exercise.puzzle.position().san(exercise.puzzle.solution()[0]);
    let sentences = match exercise.remark.clone() {
        // A review that names the best move has given the reason already.
        Some(remark) if exercise.is_own() && remark.contains(&format!(" {best}")) => {
            [None, Some(format!("In the game, {remark}"))]
        }
        Some(remark) if exercise.is_own() => [why, Some(format!("In the game, {remark}"))],
        remark => [why, remark],
    };
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// `1312 (+12)`.
pub fn rating(session: &PuzzleSession) -> String {
    match (session.progress().rating, session.rating_change()) {
        (rating, 0) => rating.to_string(),
        (rating, change) => format!("{rating} ({change:+})"),
    }
}

/// That `session` has run out of puzzles, or never had one.
pub fn exhausted(session: &PuzzleSession) -> &'static str {
    if session.number() == 0 { "There is no puzzle to set." } else { "No more puzzles." }
}

/// `You solved 3 of 4 puzzles.`, unless none was tried.
pub fn tally(outcomes: &[Outcome]) -> Option<String> {
    let solved = outcomes.iter().filter(|&&outcome| outcome != Outcome::Missed).count();
    let tried = counted(outcomes.len() as u64, "puzzle");
    (!outcomes.is_empty()).then(|| format!("You solved {solved} of {tried}."))
}

/// A solver's record under labels, with the weakest motif first.
pub fn stats(progress: &Progress, now: i64) -> Vec<(String, String)> {
    let percent =
        |results: Results| u64::from(results.solved) * 100 / u64::from(results.tried.max(1));
    let share = |results: Results| match results {
        Results { tried: 0, .. } => "none tried".to_owned(),
        Results { solved, tried } => format!("{solved} of {tried} unaided, {}%", percent(results)),
    };
    let waiting = |is_own| {
        let repeats = progress.repeats.iter().filter(|repeat| repeat.exercise.is_own() == is_own);
        let due = repeats.clone().filter(|repeat| repeat.due <= now).count();
        format!("{}, of which {due} due", repeats.count())
    };
    let rated = counted(progress.rated.into(), "rated puzzle");
    let mut entries = vec![
        ("Rating".to_owned(), format!("{}, after {rated}", progress.rating)),
        ("Streak".to_owned(), format!("{}, at best {}", progress.streak, progress.best_streak)),
        ("All puzzles".to_owned(), share(progress.total)),
        ("Your mistakes".to_owned(), waiting(true)),
        ("To try again".to_owned(), waiting(false)),
    ];
    let mut motifs: Vec<_> = progress.motifs.iter().collect();
    motifs.sort_by_key(|&(_, &results)| percent(results));
    entries.extend(motifs.into_iter().map(|(theme, &results)| {
        (
            theme.parse().map_or_else(|_| theme.clone(), |motif: Motif| motif.to_string()),
            share(results),
        )
    }));
    entries
}

/// Saves what is left of `session`, and says so if that fails.
pub fn close(session: &mut PuzzleSession) -> ExitMessage {
    let failure = session.close().err().map(|error| format!("{error:#}"));
    ExitMessage::new(failure.iter().cloned().collect(), failure.is_some())
}
