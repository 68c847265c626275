//! Which opening moves a sitting shows and asks, and in what order.

use chess_core::{Color, Position};
use chess_study::repertoire::drill::{Agenda, Course, Sitting, Task};
use chess_study::repertoire::{Progress, ProgressKey, Repertoire, Stage};
use chess_study::scheduler::Helping;

use crate::games::after;

const DAY: i64 = 24 * 60 * 60;
const NOW: i64 = 1000 * DAY;

fn white(pgn: &str) -> Repertoire {
    Repertoire::from_pgn(Color::White, pgn)
}

fn sitting(book: &Repertoire, chapter: Option<usize>, agenda: Agenda) -> Sitting {
    let mut course = Course::default();
    course.add(book, chapter, |_| 0);
    Sitting::new(course, agenda)
}

/// Everything was learnt today, and the positions after these `lines` have lapsed since.
fn with_due(book: &Repertoire, lines: &[&str]) -> Progress {
    let mut progress = Progress::default();
    book.questions().for_each(|it| progress.record(ProgressKey::of(&it.position), true, NOW));
    for line in lines {
        progress.lapse(ProgressKey::of(&after(line)), NOW);
    }
    progress
}

/// Each task, with the moves before it. The answer is the book's last move, but the first time
/// after `missed` there is none.
fn transcript(
    book: &Repertoire,
    mut sitting: Sitting,
    missed: Option<&str>,
) -> Vec<(Task, String)> {
    let mut tasks = Vec::new();
    while let Some(task) = sitting.continue_line().or_else(|| sitting.start_line()) {
        let mut position = sitting.start().clone();
        let mut line = Vec::new();
        for &played in sitting.moves() {
            line.push(position.san(played));
            position = position.after(played);
        }
        let line = line.join(" ");
        if task == Task::Show || task == Task::Ask && missed == Some(&line) {
            sitting.reveal();
        } else {
            sitting.answer(book.get(&position).unwrap().moves.last().unwrap().played);
        }
        tasks.push((task, line));
    }
    assert_eq!(sitting.moves_left(), 0);
    tasks
}

fn lines(tasks: &[(Task, String)], wanted: Task) -> Vec<&str> {
    tasks.iter().filter(|(task, _)| *task == wanted).map(|(_, line)| line.as_str()).collect()
}

#[test]
fn a_line_of_new_moves_is_shown_and_then_asked() {
    let book = white("1. e4 e5 (1... c5 2. c3) 2. Nf3 *");
    let tasks =
        transcript(&book, sitting(&book, None, Agenda::Today(&Progress::default(), NOW)), None);
    let (show, ask) = (Task::Show, Task::Ask);
    let expected =
        [(show, ""), (show, "e4 e5"), (ask, ""), (ask, "e4 e5"), (show, "e4 c5"), (ask, "e4 c5")];
    assert_eq!(tasks, expected.map(|(task, line)| (task, line.to_owned())));
}

#[test]
fn a_day_brings_the_moves_that_opponents_play_and_those_that_lead_to_them() {
    let replies = ["a6", "a5", "b6", "b5", "c6", "d6", "e6", "f6", "g6", "h6", "h5"];
    let rare = replies.map(|reply| format!("(1... {reply} 2. d4)")).join(" ");
    let book = white(&format!("1. e4 e5 {rare} (1... c5 2. c3 d5 3. exd5) 2. Nf3 *"));
    let met = ["", "e4", "e4 c5", "e4 c5 c3", "e4 c5 c3 d5"].map(after);
    let shown = |progress: &Progress, now| {
        let mut course = Course::default();
        course.add(&book, None, |position| met.iter().any(|it| it.repeats(position)).into());
        let tasks = transcript(&book, Sitting::new(course, Agenda::Today(progress, now)), None);
        lines(&tasks, Task::Show).into_iter().map(str::to_owned).collect::<Vec<_>>()
    };
    let mut progress = Progress::default();
    let today = shown(&progress, NOW);
    assert_eq!(today.len(), Helping::SIZE);
    assert_eq!(today[..3], ["", "e4 c5", "e4 c5 c3 d5"]);
    for line in &today {
        progress.record(ProgressKey::of(&after(line)), true, NOW);
    }
    assert!(shown(&progress, NOW + 60).is_empty());
    assert_eq!(shown(&progress, NOW + DAY), ["e4 e6", "e4 f6", "e4 g6", "e4 h6", "e4 h5"]);
}

#[test]
fn known_moves_are_passed_and_a_miss_comes_back_after_other_lines() {
    let book = white("1. e4 e5 (1... c5 2. c3 d5 3. exd5) 2. Nf3 Nc6 3. Bb5 *");
    let due = ["e4 e5 Nf3 Nc6", "e4 c5 c3 d5"];
    let progress = with_due(&book, &due);
    let tasks =
        transcript(&book, sitting(&book, None, Agenda::Today(&progress, NOW)), Some(due[0]));
    let expected = [(Task::Ask, due[0]), (Task::Ask, due[1]), (Task::AskAgain, due[0])];
    assert_eq!(tasks, expected.map(|(task, line)| (task, line.to_owned())));
}

#[test]
fn a_test_asks_each_position_once_through_choices_transpositions_and_repetitions() {
    let book = white(
        "1. d4 (1. c4 e6 2. d4 d5 3. Nc3) (1. Nf3 Nf6 2. Ng1 Ng8 3. d4) (1. g4? d5 2. h3) \
         1... e6 2. c4 d5 3. Nc3 *",
    );
    for missed in [None, Some(""), Some("d4 e6")] {
        let tasks = transcript(&book, sitting(&book, None, Agenda::Test), missed);
        assert_eq!(tasks.len(), 5);
        let asked: Vec<Position> = lines(&tasks, Task::Ask).into_iter().map(after).collect();
        for line in ["", "d4 e6", "c4 e6", "Nf3 Nf6", "d4 e6 c4 d5"] {
            assert!(asked.iter().any(|it| it.repeats(&after(line))), "{line} is not in {tasks:?}");
        }
    }
}

#[test]
fn a_chapter_is_drilled_alone_whichever_right_move_is_given() {
    let book = white("1. e4 e5 2. Nf3 *\n\n1. d4 d5 2. c4 *");
    let tasks = transcript(&book, sitting(&book, Some(0), Agenda::Test), None);
    assert_eq!(lines(&tasks, Task::Ask), ["", "e4 e5"]);
}

#[test]
fn a_rehearsal_asks_what_is_learnt_and_nothing_new() {
    let book = white("1. e4 e5 2. Nf3 *");
    let mut progress = Progress::default();
    progress.record(ProgressKey::of(&after("")), true, NOW);
    let tasks = transcript(&book, sitting(&book, None, Agenda::Rehearsal(&progress)), None);
    assert_eq!(tasks, [(Task::Ask, String::new())]);
}

#[test]
fn a_move_is_due_from_a_miss_until_it_is_found_and_again_a_day_later() {
    let key = ProgressKey::of(&after(""));
    let mut progress = Progress::default();
    assert_eq!(progress.stage(key, NOW), Stage::New);
    progress.record(key, false, NOW);
    assert_eq!(progress.stage(key, NOW), Stage::Due);
    progress.record(key, true, NOW);
    let stages = [NOW + DAY - 1, NOW + DAY].map(|now| progress.stage(key, now));
    assert_eq!(stages, [Stage::Learnt, Stage::Due]);
}
