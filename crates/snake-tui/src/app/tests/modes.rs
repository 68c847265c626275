//! The menu, and each mode that it leads to.

use std::fs;

use snake_core::{Rival, campaign};
use tempfile::TempDir;

use super::{
    COUNTDOWN, FIRST_LEVEL, NORMAL, Play, Player, SMALL, clock, flags, folder_with_campaign,
    folder_with_scores, launch, launch_at, saved, saved_scores, start,
};
use crate::screens::Destination;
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
        "Draw a maze",
        "Autopilot: Normal",
        "High scores",
        "Difficulty",
    ];
    for (row, destination) in destinations.into_iter().enumerate() {
        launch(&folder, [])
            .shows("m menu")
            .write("m")
            .write(&"s".repeat(row))
            .write("\n")
            .shows(destination);
    }
    assert!(launch(&folder, []).write("mw\n").has_ended());
    launch(&folder, []).write("msssdd\n").shows("Duel with a friend");
}

#[test]
fn a_cleared_level_earns_stars_and_opens_another_for_good() {
    let folder = folder_with_scores();
    let mut player = launch_at(Destination::Campaign, &folder, []);
    player.write("sss\n").shows("Locked").write("www\n").shows("Eat every apple");
    player.steps(&FIRST_LEVEL[..20]).crash().run_for(999).shows(" of 6 apples");
    player.lacks("★").lacks("ghost").write("g").shows(" of 6 apples");
    assert!(saved(&folder, "campaign-1").is_empty());

    // Four times round a square is 16 steps too many for the third star.
    player
        .write("\n")
        .steps(&FIRST_LEVEL[..20])
        .write("r")
        .steps(&"wasd".repeat(4))
        .steps(FIRST_LEVEL)
        .run_for(999)
        .shows("★★☆  56 steps")
        .shows("Three stars: 50 steps");
    player.write("r").steps(FIRST_LEVEL).run_for(999).shows("★★★  40 steps");
    player.shows("A new star!").lacks("Three stars");
    player.write("\n").shows("Level 2: Pillars").write("\x1b").shows("3 of 84");
    assert_eq!(saved(&folder, "campaign-1"), ["Marisol 620", "Marisol 604"]);

    let mut player = launch_at(Destination::Campaign, &folder, []);
    player.write("w").shows("Your best 40").write("sss\n").shows("Level 4: Two Rooms");
}

#[test]
fn clearing_the_last_level_that_is_left_leads_to_the_ending() {
    let folder = folder_with_campaign(2..=28);
    let mut player = launch_at(Destination::Campaign, &folder, []);
    player.lacks("ending").write("\n").steps(FIRST_LEVEL).run_for(999);
    // Three stars in 40 steps, and 27 levels of one star in 1000.
    let totals = "30 of 84 stars in 27040 steps";
    player.shows("The campaign is complete!").write("\n").run_for(2_000).shows(totals);
    assert_eq!(player.sleep(), None);
    launch_at(Destination::Campaign, &folder, []).write("e").run_for(2_000).shows(totals);
}

#[test]
fn the_menu_lists_own_levels_and_their_faults() {
    let folder = folder_with_scores();
    let levels = folder.path().join("snake-levels");
    fs::create_dir(&levels).unwrap();
    fs::write(levels.join("broken.txt"), "S.x").unwrap();
    fs::write(levels.join("Short Lap.txt"), "apples: 1\n..S..*.\n.......").unwrap();
    fs::write(levels.join("western.txt"), b"name: Caf\xe9\n..S..\n.....").unwrap();
    let mut player = launch_at(Destination::OwnLevels, &folder, []);
    player.shows("Café");
    player.write("s\n").shows("line 1, column 3").write("w\n").shows("Short Lap");
    player.steps("ddd").run_for(999).shows("The level is cleared").shows("1  Marisol");
}

#[test]
fn a_copy_of_a_campaign_level_earns_nothing_in_the_campaign() {
    let folder = folder_with_scores();
    let copy = campaign::level(1).unwrap().clone();
    let table = format!("level-{}", copy.id());
    let mut player = launch_at(Destination::Play(Mode::Level(copy)), &folder, []);
    player
        .steps(FIRST_LEVEL)
        .run_for(999)
        .shows("The level is cleared")
        .write("m")
        .shows("0 of 84");
    assert_eq!(saved(&folder, &table), ["Marisol 620"]);
    assert!(saved(&folder, "campaign-1").is_empty());
}

#[test]
fn practice_is_marked_and_is_never_the_best() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    player.score(NORMAL, 250).shows("Best 240").crash().run_for(999);
    player.shows("5  Marisol").shows("250  practice").lacks("best score");
    player
        .write("t")
        .resize(50, 12)
        .shows("250  practice")
        .write("x")
        .shows("250 points in practice");
}

#[test]
fn practice_is_marked_in_every_header_and_replay_and_in_a_ghosts_hint() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).write("p");
    for (columns, rows) in [(80, 24), (50, 12), (40, 12)] {
        player.resize(columns, rows).shows("Paused").shows("(practice)");
    }
    player.resize(80, 24).write("\n").crash().run_for(999).shows("Practice: 20");
    player.write("v").shows("Replay").shows("(practice)");
    player.write("qt\n").shows("Replay").shows("(practice)");
    player.write("qg").shows("The practice ghost scores 20");

    // Marisol's best game was no practice, though a race with it is.
    let mut player = launch(&folder, []);
    player.write("t\n").shows("Replay").lacks("practice");
    player.write("qg").shows("The ghost scores 240").shows("(practice)");
}

#[test]
fn a_duel_waits_for_a_key_that_is_not_backwards() {
    let folder = TempDir::new().unwrap();
    let mut player = launch_at(Destination::Play(Mode::Duel(None)), &folder, []);
    player.write("a").shows("backwards").press("Right").shows("backwards");
    assert_eq!(player.sleep(), None);
    player.press("Left").shows("Round 1: 3");
}

#[test]
fn a_chosen_board_is_practice_and_a_new_one_is_not() {
    let folder = folder_with_scores();
    let profile = Profile::open(folder.path(), flags(SMALL), clock);
    let mut player = start(profile, Destination::Play(Mode::Classic));
    let board = |player: &Player| player.text().lines().skip(1).take(21).collect::<String>();
    let first = board(player.lacks("practice"));
    player.write("d").crash().run_for(999).write("b").resize(100, 24).shows("(practice)");
    assert_eq!(board(player.resize(80, 24)), first);
    player.write("r").resize(100, 24).lacks("practice");
}

#[test]
fn a_ghost_is_raced_on_its_own_board_with_the_lead_shown() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, 20).write("ry");
    let mut player = launch(&folder, []);
    player.write("tdd").shows("12x10").write("g").shows("The practice ghost scores 20");
    player
        .score(SMALL, 30)
        .shows("Lead +10")
        .crash()
        .run_for(999)
        .shows("You beat the ghost by 10");
    assert_eq!(saved(&folder, SMALL), ["Marisol 30?", "Marisol 20?"]);

    player.write("g").steps(&"wasd".repeat(4)).shows("░░").shows("Lead -");
}

#[test]
fn a_dash_quickens_the_next_steps() {
    let folder = TempDir::new().unwrap();
    let flags = flags("30x20-o0-t120").into_iter().chain([Choice::Ascii(true)]);
    let mut player = launch_at(Destination::Play(Mode::Arcade), &folder, flags);
    let (x, y) = player.head();
    assert_eq!(player.write("df").run_for(120 + 6 * 40).head(), (x + 7, y));
    assert_eq!(player.run_for(119).head(), (x + 7, y));
}

#[test]
fn two_players_have_their_own_keys_and_queues() {
    let folder = folder_with_scores();
    let flags = flags("30x20-o0-t100").into_iter().chain([Choice::Ascii(true)]);
    let mut player = launch_at(Destination::Play(Mode::Duel(None)), &folder, flags);
    let left = player.head();
    let right = player.cell_of("&&");
    player.write("d").run_for(COUNTDOWN).write("s");
    player.press("Up").write("a").press("Right");
    player.run_for(200);
    assert_eq!(
        (player.head(), player.cell_of("&&")),
        ((left.0 - 1, left.1 + 1), (right.0 + 1, right.1 - 1))
    );

    player.run_for(700).shows("The round is a draw");
    for round in 2..=4 {
        player.run_until(&format!("Round {round}: 1"));
        player.write("w");
    }
    player.crash().run_for(999).shows("The match goes to the arrows").shows("3 rounds to 0");
    assert_eq!(saved(&folder, "duel-friend-30x20-o0-t100").len(), 1);
}

#[test]
fn the_rival_beats_a_snake_that_nobody_steers() {
    let folder = folder_with_scores();
    let mut player = launch_at(Destination::Play(Mode::Duel(Some(Rival::Hard))), &folder, []);
    player.write("d").run_for(6_000).write("qy");
    let run = saved_scores(&folder).put_aside()[0].run;
    let mut player = launch_at(Destination::Resume(run), &folder, []);
    player.shows("Rival ●○○").write("p").crash().run_for(999).shows("The match goes to the rival");
    player.write("g").shows("no ghost").write("v").run_for(60_000).shows("Right ●●●");
}

#[test]
fn a_lost_duel_adds_to_the_tally_and_is_no_record() {
    let folder = TempDir::new().unwrap();
    let profile = Profile::open(folder.path(), flags("20x12-o0-t100"), clock);
    let mut player = start(profile, Destination::Play(Mode::Duel(Some(Rival::Hard))));
    for lost in 1..=2 {
        player.write("d").crash().run_for(999).lacks("best score");
        player.shows(&format!("Matches: 0 won, {lost} lost")).write("r");
    }
    player.write("msssd").shows("With the hard rival: 0 won, 2 lost");
}
