//! Runs that are cut short, and files that cannot be written.

use std::fs::{self, File};

use snake_core::Autopilot;
use tempfile::TempDir;
use tui_kit::Event;

use super::{Play, SEED, SMALL, flags, folder_with_scores, launch, saved, saved_scores};

/// A data folder with a run of 20 points to continue.
fn folder_with_run_put_aside() -> TempDir {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, 20).event(Event::Terminate);
    folder
}

#[test]
fn a_run_cut_short_counts() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.write("d").run_for(100).write("ry");
    player.score(SMALL, 20).write("ry").shows("Saved 20 points in practice for Marisol: rank 1");
    assert!(player.score(SMALL, 10).write("tq").has_ended());
    launch(&folder, flags(SMALL)).score(SMALL, 30).event(Event::Terminate);
    assert_eq!(saved(&folder, SMALL), ["Marisol 30?", "Marisol 20?", "Marisol 10?"]);
    let put_aside: Vec<_> = saved_scores(&folder).put_aside().iter().map(|run| run.score).collect();
    assert_eq!(put_aside, [30, 10]);
}

#[test]
fn a_run_that_is_put_aside_goes_on_and_counts_once() {
    let folder = folder_with_scores();
    let pilot = &mut Autopilot::new(SMALL.parse().unwrap(), SEED);
    assert!(launch(&folder, flags(SMALL)).follow(pilot, 20).write("qy").has_ended());

    let mut player = launch(&folder, flags(SMALL));
    player.shows("c continues a run of 20 points in practice");
    player.write("c").shows("Paused").shows("Score 20");
    // Another mode puts it aside again, and the menu leads back to it.
    player.write("p").run_for(super::COUNTDOWN).follow(pilot, 40).write("msss\n").shows("f dash");
    assert_eq!(saved(&folder, SMALL), ["Marisol 40?"]);
    player.write("m").shows("12x10, 40 points").write("\np").run_for(super::COUNTDOWN);
    player.follow(pilot, 70).crash();
    assert_eq!(saved(&folder, SMALL), ["Marisol 70?"]);
    assert!(saved_scores(&folder).put_aside().is_empty());
}

#[test]
fn a_run_is_played_in_one_window() {
    let folder = folder_with_run_put_aside();
    let [mut first, mut second, mut third] = [(); 3].map(|()| launch(&folder, flags(SMALL)));
    first.write("c").shows("Paused");
    second.write("c").shows("being played in another window").lacks("Paused");

    first.write("p").crash().run_for(999).write("q");
    third.write("c").shows("it has ended").lacks("Paused");
}

#[test]
fn the_menu_continues_the_run_that_this_window_holds() {
    let folder = folder_with_run_put_aside();
    launch(&folder, flags(SMALL)).write("cm\n").lacks("another window").shows("Score 20");
}

#[test]
fn an_empty_run_is_not_kept_and_no_other_is_dropped() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).steps("d").write("q").shows("no points to keep").write("y");
    assert!(saved_scores(&folder).put_aside().is_empty());
    for _ in 0..22 {
        launch(&folder, flags(SMALL)).score(SMALL, 10).event(Event::Terminate);
    }
    assert_eq!(saved_scores(&folder).put_aside().len(), 22);
}

#[test]
fn renaming_an_old_score_changes_no_other_name() {
    let folder = folder_with_run_put_aside();
    let mut player = launch(&folder, flags(SMALL));
    player.write("tnInes\n\x1bcp").crash().run_for(999).write("r").score(SMALL, 10).crash();
    assert_eq!(saved(&folder, SMALL), ["Ines 20?", "Marisol 10?"]);
}

#[test]
fn the_menu_ends_a_put_aside_run_and_keeps_its_score() {
    let folder = folder_with_run_put_aside();
    launch(&folder, []).write("mx\n").shows("Continue").write("xy").lacks("Continue");
    assert_eq!(saved(&folder, SMALL), ["Marisol 20?"]);
}

#[test]
fn a_score_waits_for_a_held_lock_and_is_merged_on_quitting() {
    let folder = folder_with_scores();
    let lock = File::create(folder.path().join("snake-scores.lock")).unwrap();
    lock.lock().unwrap();
    let read = || fs::read_to_string(folder.path().join("snake-scores.json")).unwrap();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).crash().run_for(1_000).write("nInes\n").shows("1  Ines");
    assert!(!read().contains("Ines") && player.sleep().is_none());
    assert_eq!(saved(&folder, SMALL), ["Ines 20?"]);

    drop(lock);
    player.write("q").change(|context| _ = crate::app::finish(context));
    assert!(read().contains("Ines"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_failed_save_is_reported_shown_and_made_up_for() {
    let folder = folder_with_scores();
    let scores = folder.path().join("snake-scores.json");
    let lock = folder.path().join("snake-scores.lock");
    let before = fs::read(&scores).unwrap();
    fs::create_dir(&lock).unwrap();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).crash().write("w").run_for(1_000).shows("Cannot save scores");
    player.write("nInes\n").shows("1  Ines").write("t").shows("1  Ines");
    assert_eq!(fs::read(&scores).unwrap(), before);

    fs::remove_dir(&lock).unwrap();
    player.write("q").change(|context| _ = crate::app::finish(context));
    assert_eq!(saved(&folder, SMALL), ["Ines 20?"]);
}
