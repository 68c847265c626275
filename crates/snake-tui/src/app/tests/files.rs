//! Runs that are cut short, and files that cannot be written.

use std::fs::{self, File};

use snake_core::Autopilot;
use tui_kit::Event;

use super::{SEED, SMALL, flags, folder_with_scores, launch, saved, saved_scores};

#[test]
fn a_run_cut_short_counts() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.keys("d").wait(100).keys("ry");
    player.score(SMALL, 20).keys("ry").sees("Saved 20 points for Marisol: rank 1");
    assert!(player.score(SMALL, 10).keys("tq").has_left);
    launch(&folder, flags(SMALL)).score(SMALL, 30).event(Event::Terminate);
    assert_eq!(saved(&folder, SMALL), ["Marisol 30?", "Marisol 20?", "Marisol 10?"]);
    let put_aside: Vec<_> = saved_scores(&folder).put_aside().iter().map(|run| run.score).collect();
    assert_eq!(put_aside, [30, 10]);
}

#[test]
fn a_run_that_is_put_aside_goes_on_and_counts_once() {
    let folder = folder_with_scores();
    let pilot = &mut Autopilot::new(SMALL.parse().unwrap(), SEED);
    assert!(launch(&folder, flags(SMALL)).follow(pilot, 20).keys("qy").has_left);

    let mut player = launch(&folder, flags(SMALL));
    let mut other_window = launch(&folder, []);
    player.sees("A run of 20 points is put aside").keys("c").sees("Paused").sees("Score 20");
    other_window.keys("c");
    // Another mode puts it aside again, and the menu leads back to it.
    player.keys("p").wait(super::COUNTDOWN).follow(pilot, 40).keys("msss\n").sees("Arcade");
    assert_eq!(saved(&folder, SMALL), ["Marisol 40?"]);
    player.keys("m").sees("12x10, 40 points").keys("\np").wait(super::COUNTDOWN);
    player.follow(pilot, 70).crash();

    other_window.keys("p").crash();
    assert_eq!(saved(&folder, SMALL), ["Marisol 70?"]);
    assert!(saved_scores(&folder).put_aside().is_empty());
}

#[test]
fn the_menu_ends_a_put_aside_run_and_keeps_its_score() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, 20).event(Event::Terminate);
    launch(&folder, []).keys("mx\n").sees("Continue").keys("xy").lacks("Continue");
    assert_eq!(saved(&folder, SMALL), ["Marisol 20?"]);
}

#[test]
fn a_score_waits_for_a_held_lock_and_is_saved_when_it_is_free() {
    let folder = folder_with_scores();
    let lock = File::create(folder.path().join("snake-scores.lock")).unwrap();
    lock.lock().unwrap();
    let read = || fs::read_to_string(folder.path().join("snake-scores.json")).unwrap();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).crash().wait(1_000).keys("nInes\n").sees("1  Ines").wait(5_000);
    assert!(!read().contains("Ines"));

    drop(lock);
    player.wait(500);
    assert!(read().contains("Ines") && player.event_loop.app.deadline().is_none());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_failed_save_is_reported_shown_and_made_up_for() {
    let folder = folder_with_scores();
    let (scores, lock) =
        ["json", "lock"].map(|end| folder.path().join(format!("snake-scores.{end}"))).into();
    let before = fs::read(&scores).unwrap();
    fs::create_dir(&lock).unwrap();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).crash().keys("w").wait(1_000).sees("Cannot save scores");
    player.keys("nInes\n").sees("1  Ines").keys("t").sees("1  Ines");
    assert_eq!(fs::read(&scores).unwrap(), before);

    fs::remove_dir(&lock).unwrap();
    player.keys("q");
    assert_eq!(saved(&folder, SMALL), ["Ines 20?"]);
}
