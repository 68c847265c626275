//! Many mistakes, kept at once and set a helping a day.

use chess_core::Position;
use chess_study::puzzles::{Exercise, Intake, Kept, Origin, Outcome, Progress, Puzzle, Repeat};
use chess_study::review::{Kind, Phase};
use chess_study::scheduler::{Helping, Schedule};

const DAY: i64 = 24 * 60 * 60;
const NOW: i64 = 1000 * DAY;

/// `count` mistakes in different positions, each a day older than the one before.
fn mistakes(count: usize) -> Vec<Exercise> {
    let onward = |position: Position| {
        position.legal_moves().into_iter().map(move |next| position.after(next))
    };
    let start = [Position::start()].into_iter();
    let positions = start.flat_map(onward).flat_map(onward).flat_map(onward).flat_map(onward);
    let mut keys = std::collections::HashSet::new();
    let exercises = positions.filter_map(|position| {
        let first = *position.legal_moves().first()?;
        Some(Exercise { played: Some(first), ..Puzzle::new(position, vec![first]).ok()?.into() })
    });
    let distinct = exercises.filter(|exercise| keys.insert(exercise.key())).take(count);
    let dated = |(exercise, age): (Exercise, i64)| {
        let played_at = Some(NOW - age * DAY);
        let kind = Kind::Unexplained;
        let origin = Origin { kind, phase: Phase::Opening, opening: None, cost: 20, played_at };
        Exercise { origin: Some(origin), ..exercise }
    };
    distinct.zip(0..).map(dated).collect()
}

fn due(progress: &Progress, now: i64) -> Vec<Exercise> {
    progress.due(now).into_iter().map(|repeat| repeat.exercise.clone()).collect()
}

#[test]
fn a_helping_a_day_is_due_with_the_recent_and_costly_first() {
    let mut all = mistakes(100);
    // Four times the cost makes up for two months, and no more.
    all[50].origin.as_mut().unwrap().cost = 80;
    all[90].origin.as_mut().unwrap().cost = 80;
    let mut progress = Progress::default();
    progress.keep(all.iter().rev().cloned(), Intake::Daily, NOW);
    let today = due(&progress, NOW);
    assert_eq!(today, [&all[50..=50], &all[..Helping::SIZE - 1]].concat());

    for (done, mistake) in today.iter().enumerate() {
        assert_eq!(due(&progress, NOW), today[done..]);
        progress.record(mistake, Outcome::Solved, NOW);
    }
    assert_eq!(due(&progress, NOW + 3600), []);
    let tomorrow = due(&progress, NOW + DAY);
    assert_eq!(tomorrow[Helping::SIZE..], all[Helping::SIZE - 1..][..Helping::SIZE]);
}

#[test]
fn a_mistake_that_is_asked_for_leaves_the_reserve_and_is_not_doubled() {
    let all = mistakes(30);
    let mut progress = Progress::default();
    progress.keep(all.clone(), Intake::Daily, NOW);
    let known = |known| Kept { known, ..Kept::default() };
    assert_eq!(progress.keep([all[29].clone()], Intake::AtOnce, NOW), known(1));
    assert_eq!(progress.keep(all.clone(), Intake::Daily, NOW), known(30));
    assert_eq!((progress.repeats.len(), &due(&progress, NOW)[0]), (30, &all[29]));
}

#[test]
fn a_full_list_gives_up_the_end_of_the_reserve_and_nothing_that_is_being_learnt() {
    let mut all = mistakes(Progress::MAX_REPEATS + 500);
    let learnt = Repeat {
        exercise: all.pop().unwrap(),
        schedule: Schedule { due: NOW, solved: 5 },
        is_in_reserve: false,
    };
    let mut progress = Progress { repeats: vec![learnt.clone()], ..Progress::default() };
    let kept = progress.keep(all.clone(), Intake::Daily, NOW);
    assert_eq!(kept, Kept { new: all.len(), known: 0, dropped: 500 });
    assert_eq!(progress.repeats[0], learnt);
    assert_eq!(progress.repeats.last().unwrap().exercise, all[Progress::MAX_REPEATS - 2]);
}
