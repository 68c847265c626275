//! The daily board, its history and its calendar.

use jiff::ZonedDateTime;
use snake_core::{Autopilot, Daily};
use tempfile::TempDir;

use super::{
    COUNTDOWN, Play, Player, SMALL, clock, flags, folder_with_scores, key_for, saved, saved_scores,
    start,
};
use crate::narration::share_line;
use crate::screens::Destination;
use crate::session::{Mode, Profile};

/// The seed of the day that [`clock`] gives.
const TODAY: u64 = 20_270_131;

fn daily(folder: &TempDir, clock: fn() -> ZonedDateTime) -> Player {
    start(Profile::open(folder.path(), flags(SMALL), clock), Destination::Play(Mode::Daily))
}

fn pilot(seed: u64) -> Autopilot {
    Autopilot::new(Daily::SETTINGS, seed)
}

/// What `daily --share` would say of today, after the date.
fn todays_result(folder: &TempDir) -> String {
    let mut profile = Profile::open(folder.path(), [], clock);
    profile.refresh();
    share_line(&profile, profile.daily()).unwrap().replace("Snake daily 2027-01-31: ", "")
}

#[test]
fn the_daily_board_follows_utc_and_keeps_a_streak() {
    let folder = folder_with_scores();
    let play = |clock: fn() -> ZonedDateTime, seed, score| {
        let mut player = daily(&folder, clock);
        player.follow(&mut pilot(seed), score).crash().run_for(999);
        player
    };
    let line = "Snake daily 2026-12-25: 10 points, length 4, streak of 2 days";
    play(|| "2026-12-26T09:00+13:00[+13:00]".parse().unwrap(), 20_261_225, 10)
        .shows("Streak of 2 days")
        .shows(line);
    let mut again = play(|| "2026-12-25T23:00Z[UTC]".parse().unwrap(), 20_261_225, 20);
    again.shows("Practice: 20").lacks(line);
    assert_eq!(again.context().app.share_line.as_deref(), Some(line));
    assert_eq!(saved(&folder, "daily-2026-12-25"), ["Marisol 10", "Marisol 20?"]);
    play(clock, TODAY, 10).shows("Streak of 1 day ").write("t").shows("Longest 2");
}

#[test]
fn removing_the_days_score_keeps_its_result_and_gives_no_second_try() {
    let folder = folder_with_scores();
    let mut player = daily(&folder, clock);
    player.follow(&mut pilot(TODAY), 10).crash().run_for(999).write("t\nxy").shows("No scores yet");
    player.write("\x1b").shows("31 January: 10 points").write("p").shows("(practice)");
    player.follow(&mut pilot(TODAY), 30).crash();
    assert_eq!(todays_result(&folder), "10 points, length 4, streak of 1 day");
}

#[test]
fn the_run_that_moves_first_counts_even_with_no_points_yet() {
    let folder = folder_with_scores();
    let mut first = daily(&folder, clock);
    let mut second = daily(&folder, clock);
    let first_pilot = &mut pilot(TODAY);
    first_pilot.step();
    first.steps(key_for(first_pilot.game().snake().heading())).write("qy");
    second.lacks("practice").follow(&mut pilot(TODAY), 30).shows("(practice)").crash();
    assert_eq!(todays_result(&folder), "0 points, length 3, streak of 1 day");

    let mut resumed = daily(&folder, clock);
    resumed.write("cp").run_for(COUNTDOWN).follow(first_pilot, 20).crash();
    assert_eq!(saved(&folder, "daily-2027-01-31"), ["Marisol 20", "Marisol 30?"]);
    assert_eq!(todays_result(&folder), "20 points, length 5, streak of 1 day");
}

#[test]
fn the_date_as_a_seed_is_the_days_run_or_else_a_rehearsal() {
    for (settings, result) in [
        ("38x20-o5-t120", "10 points, length 4, streak of 1 day"),
        ("38x20-o5-t500", "30 points in practice, length 6, streak of 1 day"),
    ] {
        let folder = folder_with_scores();
        let profile = Profile::open(folder.path(), flags(settings), clock).with_seed(Some(TODAY));
        start(profile, Destination::Play(Mode::Classic)).follow(&mut pilot(TODAY), 10).crash();
        daily(&folder, clock).shows("(practice)").follow(&mut pilot(TODAY), 30).crash();
        assert_eq!(todays_result(&folder), result);
        assert_eq!(saved_scores(&folder).daily().rehearsed().count(), 0);
    }
}
