//! Puzzles put into words.

use chess_core::Position;
use chess_files::clock;
use chess_study::motifs::Motif;
use chess_study::puzzles::{Attempt, Exercise, Hint, Idea, Outcome, Progress, Results};

use super::run::{Event, PuzzleRun};
use crate::board::reply::Reply;
use crate::context::Audience;
use crate::words::{counted, line, numbered};

pub(super) fn describe(event: &Event, run: &PuzzleRun, audience: Audience) -> Vec<Reply> {
    let lines = match (event, run.attempt()) {
        (Event::BadRow(text) | Event::Failed(text) | Event::Warning(text), _) => {
            return vec![Reply::Notice(text.clone())];
        }
        (Event::StatisticsAsked, _) => return vec![statistics(run.saved.progress())],
        (Event::Removed, _) => {
            return vec![Reply::Answer(
                "That puzzle is removed, and will not come back.".to_owned(),
            )];
        }
        (Event::Exhausted, _) => vec![exhausted(run).to_owned()],
        (Event::Closed, _) => Vec::from_iter(tally(&run.outcomes)),
        (_, None) => Vec::new(),
        (Event::Began, Some(attempt)) => {
            let exercise = attempt.exercise();
            vec![
                format!("{}: {}", heading(run.number, exercise), task(exercise)),
                format!("FEN: {}", exercise.puzzle.position()),
            ]
        }
        (Event::Right(before, played, reply), _) => {
            let reply = numbered(&before.after(*played), *reply);
            vec![format!("Right: {}. The reply is {reply}.", numbered(before, *played))]
        }
        (Event::Hinted(given), Some(attempt)) => vec![hint(given, attempt.tree().position())],
        (Event::Over, Some(attempt)) => vec![ending(attempt, run, audience)],
    };
    lines.into_iter().map(Reply::Narration).collect()
}

/// A solver's record, with the weakest motif first.
pub fn statistics(progress: &Progress) -> Reply {
    let now = clock::now();
    let waiting = |is_own| {
        let repeats = progress.repeats.iter().filter(|repeat| repeat.exercise.is_own() == is_own);
        let due = progress.due(now).iter().filter(|it| it.exercise.is_own() == is_own).count();
        format!("{}, of which {due} due", repeats.count())
    };
    let rated = counted(progress.rated.into(), "rated puzzle");
    let mut entries = vec![
        ("Rating".to_owned(), format!("{}, after {rated}", progress.rating)),
        ("Streak".to_owned(), format!("{}, at best {}", progress.streak, progress.best_streak)),
        ("All puzzles".to_owned(), share_solved(progress.total)),
        ("Your mistakes".to_owned(), waiting(true)),
        ("To try again".to_owned(), waiting(false)),
    ];
    let mut motifs: Vec<_> = progress.motifs.iter().collect();
    motifs.sort_by_key(|&(_, &results)| percent_solved(results));
    for (theme, &results) in motifs {
        let name = theme.parse().map_or_else(|_| theme.clone(), |motif: Motif| motif.to_string());
        entries.push((name, share_solved(results)));
    }
    Reply::Listing("Your puzzles", entries)
}

fn share_solved(results: Results) -> String {
    let Results { solved, tried } = results;
    if tried == 0 {
        return "none tried".to_owned();
    }
    format!("{solved} of {tried} unaided, {}%", percent_solved(results))
}

fn percent_solved(results: Results) -> u64 {
    u64::from(results.solved) * 100 / u64::from(results.tried.max(1))
}

/// `Puzzle 3 (00a8f), rated 1450`. Nothing in it gives the solution away.
pub(super) fn heading(number: u64, exercise: &Exercise) -> String {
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
pub(super) fn task(exercise: &Exercise) -> String {
    let position = exercise.puzzle.position();
    let lead_in = match (exercise.puzzle.mistake(), exercise.puzzle.double_step()) {
        (Some((before, played)), _) => format!(" after {}", numbered(before, played)),
        (None, Some(step)) => format!(" after {}-{}", step.from(), step.to()),
        (None, None) => String::new(),
    };
    let aim = match exercise.played {
        Some(played) => format!("You played {}: find a better move.", position.san(played)),
        None => "Find the best move.".to_owned(),
    };
    format!("{} to move{lead_in}. {aim}", position.turn())
}

/// `hint` on the move that is due in `position`.
pub(super) fn hint(hint: &Hint, position: &Position) -> String {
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
pub(super) fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "Solved",
        Outcome::Helped => "Solved with a hint",
        Outcome::Missed => "Missed",
    }
}

/// `Re7 is not the move.`, if a wrong move was tried where the solver stands.
pub(super) fn wrong_move(attempt: &Attempt) -> Option<String> {
    let played = attempt.tree().position().san(attempt.wrong_move()?);
    Some(format!("{played} is not the move."))
}

/// `24. Nc7+ Kd7 25. Nxa8`; empty until the attempt is over.
pub(super) fn solution(attempt: &Attempt) -> String {
    let moves = attempt.solution().unwrap_or_default();
    line(attempt.exercise().puzzle.position(), moves.iter().copied())
}

/// Why the solution works, as far as that is known, and what its source says.
pub(super) fn reason(attempt: &Attempt) -> String {
    let exercise = attempt.exercise();
    let why = match attempt.explanation() {
        Some(explanation) => Some(explanation.to_string()),
        // The themes are about the puzzle's own solution.
        None if attempt.solution() != Some(exercise.puzzle.solution()) => None,
        None => exercise.motifs().first().map(|&motif| format!("The idea is {}.", sought(motif))),
    };
    let best = exercise.puzzle.position().san(exercise.puzzle.solution()[0]);
    let reason = match exercise.remark.clone() {
        // A review that names the best move has given the reason already.
        Some(remark) if exercise.is_own() && remark.contains(&format!(" {best}")) => {
            format!("In the game, {remark}")
        }
        Some(remark) if exercise.is_own() => joined([why, Some(format!("In the game, {remark}"))]),
        remark => joined([why, remark]),
    };
    joined([other_good_moves(attempt), Some(reason)])
}

/// `Also good: Nf3, d4.`, where one of the solver's own mistakes has several answers.
fn other_good_moves(attempt: &Attempt) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let exercise = attempt.exercise();
    let given = *attempt.solution()?.first()?;
    if !exercise.is_own() || exercise.alternatives.is_empty() {
        return None;
    }
    let alternatives = exercise.alternatives.iter().map(|other| other.played);
    let answers = [exercise.puzzle.solution()[0]].into_iter().chain(alternatives);
    let others = answers.filter(|&answer| answer != given);
    let names: Vec<String> = others.map(|other| exercise.puzzle.position().san(other)).collect();
    Some(match names.len() {
        ..=MOST_NAMED => format!("Also good: {}.", names.join(", ")),
        _ => format!("Also good: {} and more.", names[..MOST_NAMED].join(", ")),
    })
}

/// The line that ends a puzzle in line mode.
fn ending(attempt: &Attempt, run: &PuzzleRun, audience: Audience) -> String {
    let standing = format!("Rating {}, streak {}.", rating(run), run.saved.progress().streak);
    joined([
        attempt.outcome().map(|result| format!("{}.", outcome(result))),
        wrong_move(attempt),
        Some(format!("The solution is {}.", solution(attempt))),
        Some(reason(attempt)),
        (audience == Audience::Person).then_some(standing),
    ])
}

fn joined<const N: usize>(sentences: [Option<String>; N]) -> String {
    let sentences = sentences.into_iter().flatten().filter(|sentence| !sentence.is_empty());
    sentences.collect::<Vec<_>>().join(" ")
}

/// `1312 (+12)`.
pub(super) fn rating(run: &PuzzleRun) -> String {
    let rating = run.saved.progress().rating;
    match run.rating_change() {
        0 => rating.to_string(),
        change => format!("{rating} ({change:+})"),
    }
}

/// That `run` is out of puzzles, or never had one.
pub(super) fn exhausted(run: &PuzzleRun) -> &'static str {
    if run.number == 0 { "There is no puzzle to set." } else { "No more puzzles." }
}

/// `You solved 3 of 4 puzzles.`, unless none was tried.
pub(super) fn tally(outcomes: &[Outcome]) -> Option<String> {
    if outcomes.is_empty() {
        return None;
    }
    let solved = outcomes.iter().filter(|&&outcome| outcome != Outcome::Missed).count();
    Some(format!("You solved {solved} of {}.", counted(outcomes.len() as u64, "puzzle")))
}
