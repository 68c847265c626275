//! Clicks and the wheel.

use tempfile::TempDir;

use super::{Play, SMALL, flags, folder_with_scores, launch, launch_at, saved};
use crate::screens::Destination;

#[test]
fn a_click_on_the_footer_acts_as_its_key() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.click_on("help").shows("Keys").click_on("close").lacks("Keys");
    player.score(SMALL, 10).click_on("pause").shows("Paused");
    assert!(player.click_on("q quit").shows("Quit?").click_on("y quit").has_ended());
    assert_eq!(saved(&folder, SMALL), ["Marisol 10?"]);
}

#[test]
fn a_footer_in_the_border_or_in_too_small_a_window_can_be_clicked() {
    let folder = TempDir::new().unwrap();
    launch(&folder, []).resize(78, 22).click_on("menu").shows("Autopilot");
    launch(&folder, []).resize(60, 18).click_on("play it").shows("Normal, 28x14");
}

#[test]
fn the_menu_and_the_settings_are_worked_by_clicks() {
    let folder = TempDir::new().unwrap();
    let mut player = launch(&folder, []);
    player.click_on("menu").click_on("Settings").click_on("Tick").click_on("►").shows("130 ms");
    player.click_on("◄").click_on("◄").shows("110 ms").wheel(1).click_on("5%").shows("6%");
}

#[test]
fn one_click_selects_a_level_or_a_score_and_another_opens_it() {
    let folder = folder_with_scores();
    let mut player = launch_at(Destination::Campaign, &folder, []);
    player.click_on("Pillars").shows("Campaign").click_on("Pillars").shows("Level 2: Pillars");
    player.write("\x1b").shows("Campaign").write("\x1b").shows("Menu");

    player.click_on("Scores").click_on("Rank").shows("lowest first");
    player.click_on("Tobiah").lacks("Speed").click_on("Tobiah").shows("Speed");
}
