//! The menu, and each mode that it leads to.

use std::fs;

use jiff::ZonedDateTime;
use snake_core::{Autopilot, Daily, Rival};
use tempfile::TempDir;
use tui_kit::{Event, KeyCode};

use super::{
    COUNTDOWN, FIRST_LEVEL, Player, SMALL, clock, flags, folder_with_scores, launch, launch_at,
    saved, saved_scores,
};
use crate::screens::Route;
use crate::session::{Mode, Profile};
use crate::storage::Choice;

#[test]
fn the_menu_leads_everywhere() {
    let folder = TempDir::new().unwrap();
    let destinations = [
        "Snake  Normal",
        "First Bite",
        "Arcade, normal",
        "Duel with the normal rival",
        "Daily 2027-01-31",
        "Choose a ghost",
        "Draw a maze",
        "Autopilot: Normal",
        "High scores",
        "Difficulty",
    ];
    for (row, destination) in destinations.into_iter().enumerate() {
        launch(&folder, [])
            .sees("m menu")
            .keys("m")
            .keys(&"s".repeat(row))
            .keys("\n")
            .sees(destination);
    }
    assert!(launch(&folder, []).keys("mw\n").has_left);
    launch(&folder, []).keys("msssdd\n").sees("Duel with a friend");
}

#[test]
fn a_cleared_level_earns_stars_and_opens_another_for_good() {
    let folder = folder_with_scores();
    let mut player = launch_at(Route::Campaign(None), &folder, []);
    player.keys("sss\n").sees("Locked").keys("www\n").sees("Eat every apple");
    player.steps(&FIRST_LEVEL[..20]).crash().wait(999).sees(" of 6 apples");
    assert!(saved(&folder, "campaign-1").is_empty());

    // Four times round a square is 16 steps too many for the third star.
    player.keys("\n").steps(&"wasd".repeat(4)).steps(FIRST_LEVEL).wait(999).sees("★★☆  56 steps");
    player.keys("r").steps(FIRST_LEVEL).wait(999).sees("★★★  40 steps");
    player.keys("\n").sees("Level 2: Pillars").keys("\x1b").sees("3 of 84");
    assert_eq!(saved(&folder, "campaign-1"), ["Marisol 620", "Marisol 604"]);

    let mut player = launch_at(Route::Campaign(None), &folder, []);
    player.keys("w").sees("Your best 40").keys("sss\n").sees("Level 4: Two Rooms");
}

#[test]
fn the_menu_lists_own_levels_and_their_faults() {
    let folder = folder_with_scores();
    let levels = folder.path().join("snake-levels");
    fs::create_dir(&levels).unwrap();
    fs::write(levels.join("broken.txt"), "S.x").unwrap();
    fs::write(levels.join("Short Lap.txt"), "apples: 1\n..S..*.\n.......").unwrap();
    let mut player = launch_at(Route::OwnLevels, &folder, []);
    player.keys("s\n").sees("line 1, column 3").keys("w\n").sees("Short Lap");
    player.steps("ddd").wait(999).sees("The level is cleared").sees("1  Marisol");
}

#[test]
fn a_chosen_board_is_practice_and_a_new_one_is_not() {
    let folder = folder_with_scores();
    let profile = Profile::open(folder.path(), flags(SMALL), clock);
    let mut player = Player::new(profile, Route::Play(Mode::Classic));
    let board = |player: &Player| player.text().lines().skip(1).take(21).collect::<String>();
    let first = board(player.lacks("practice"));
    player.keys("d").crash().wait(999).keys("b").resize(100, 24).sees("(practice)");
    assert_eq!(board(player.resize(80, 24)), first);
    player.keys("r").resize(100, 24).lacks("practice");
}

#[test]
fn a_ghost_is_raced_on_its_own_board_with_the_lead_shown() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, 20).keys("ry");
    let mut player = launch(&folder, []);
    player.keys("tdd").sees("12x10").keys("g").sees("The ghost scores 20").sees("Lead +0");
    player.score(SMALL, 30).sees("Lead +10").crash().wait(999).sees("You beat the ghost by 10");
    assert_eq!(saved(&folder, SMALL), ["Marisol 30?", "Marisol 20?"]);

    player.keys("g").steps(&"wasd".repeat(4)).sees("░░").sees("Lead -");
}

#[test]
fn a_dash_quickens_the_next_steps() {
    let folder = TempDir::new().unwrap();
    let flags = flags("30x20-o0-t120").into_iter().chain([Choice::Ascii(true)]);
    let mut player = launch_at(Route::Play(Mode::Arcade), &folder, flags);
    let (x, y) = player.head();
    assert_eq!(player.keys("df").wait(120 + 6 * 40).head(), (x + 7, y));
    assert_eq!(player.wait(119).head(), (x + 7, y));
}

#[test]
fn two_players_have_their_own_keys_and_queues() {
    let folder = folder_with_scores();
    let flags = flags("30x20-o0-t100").into_iter().chain([Choice::Ascii(true)]);
    let mut player = launch_at(Route::Play(Mode::Duel(None)), &folder, flags);
    let (left, right) = (player.head(), player.find("&&"));
    player.keys("d").wait(COUNTDOWN).keys("s");
    player.event(Event::Key(KeyCode::Up.into())).keys("a").event(Event::Key(KeyCode::Right.into()));
    player.wait(200);
    assert_eq!(
        (player.head(), player.find("&&")),
        ((left.0 - 1, left.1 + 1), (right.0 + 1, right.1 - 1))
    );

    player.wait(700).sees("The round is a draw");
    for round in 2..=4 {
        while !player.text().contains(&format!("Round {round}: 1")) {
            player.next_deadline();
        }
        player.keys("w");
    }
    player.crash().wait(999).sees("The match goes to the arrows").sees("3 rounds to 0");
    assert_eq!(saved(&folder, "duel-friend-30x20-o0-t100").len(), 1);
}

#[test]
fn the_rival_beats_a_snake_that_nobody_steers() {
    let folder = folder_with_scores();
    let mut player = launch_at(Route::Play(Mode::Duel(Some(Rival::Hard))), &folder, []);
    player.keys("d").wait(6_000).keys("qy");
    let run = saved_scores(&folder).put_aside()[0].run;
    let mut player = launch_at(Route::Resume(run), &folder, []);
    player.sees("Rival ●○○").keys("p").crash().wait(999).sees("The match goes to the rival");
    player.keys("g").sees("no ghost").keys("v").wait(60_000).sees("Right ●●●");
}

#[test]
fn the_daily_board_follows_utc_and_keeps_a_streak() {
    let folder = folder_with_scores();
    let play = |clock: fn() -> ZonedDateTime, seed, score| {
        let profile = Profile::open(folder.path(), flags(SMALL), clock);
        let mut player = Player::new(profile, Route::Play(Mode::Daily));
        player.follow(&mut Autopilot::new(Daily::SETTINGS, seed), score).crash().wait(999);
        player
    };
    play(|| "2026-12-26T09:00+13:00[+13:00]".parse().unwrap(), 20_261_225, 10)
        .sees("Streak of 2 days");
    let mut again = play(|| "2026-12-25T23:00Z[UTC]".parse().unwrap(), 20_261_225, 20);
    let line = "Snake daily 2026-12-25: 10 points, length 4, streak of 2 days";
    assert_eq!(again.sees(line).event_loop.app.share_line(), Some(line));
    assert_eq!(saved(&folder, "daily-2026-12-25"), ["Marisol 20?", "Marisol 10"]);
    play(clock, 20_270_131, 10).sees("Streak of 1 day ");
}
