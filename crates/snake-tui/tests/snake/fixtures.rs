//! Files of each format version, which every later release must open whole. The games in them also
//! pin the generators and the rules: if one stops verifying, stored replays have been broken.

use std::fs;

use cli_support::Document;
use snake_tui::{CampaignProgress, ScoreFile};

use crate::{Home, SCORES, fixture};

const SECOND_SCORES: &str = "v2/snake-scores.json";

#[test]
fn the_files_are_written_back_with_nothing_lost() {
    let first = ScoreFile::from_json(&fixture(SCORES)).unwrap();
    assert_eq!(ScoreFile::from_json(&first.to_json()), Ok(first));
    let text = fixture(SECOND_SCORES);
    assert_eq!(ScoreFile::from_json(&text).unwrap().to_json(), text);
    let text = fixture("v2/snake-campaign.json");
    assert_eq!(CampaignProgress::from_json(&text).unwrap().to_json(), text);
}

#[test]
fn every_stored_game_still_gives_its_score() {
    for (name, replays) in [(SCORES, 6), (SECOND_SCORES, 7)] {
        let home = Home::with_file(SCORES, fixture(name));
        let rows = home.json("scores --json");
        let with_replay = rows.as_array().unwrap().iter().filter(|row| row["has_replay"] == true);
        assert_eq!(with_replay.clone().count(), replays);
        for row in with_replay {
            let (table, rank) = (row["table"].as_str().unwrap(), &row["rank"]);
            home.stdout(&format!("scores export {table} {rank} out"));
            let verdict = home.stdout("replay out --verify");
            let score = verdict.split([' ', ',']).nth(2).unwrap();
            assert_eq!(score, row["score"].to_string(), "{verdict}");
        }
    }
}

#[test]
fn each_replay_file_is_what_an_export_writes() {
    assert_eq!(Home::with_scores().stdout("scores export normal 1 -"), fixture("marisol.replay"));
    let home = Home::with_file(SCORES, fixture(SECOND_SCORES));
    for (table, name) in
        [("arcade-normal", "arcade"), ("duel-easy", "duel"), ("campaign-28", "level")]
    {
        assert_eq!(
            home.stdout(&format!("scores export {table} 1 -")),
            fixture(&format!("v2/{name}.replay"))
        );
    }
}

#[test]
fn a_pending_file_shows_at_once_and_is_merged_by_the_next_save() {
    let (home, name) = (Home::with_scores(), "snake-scores.pending-1.json");
    fs::write(home.data(name), fixture(&format!("v2/{name}"))).unwrap();
    assert_eq!(home.entries()[..2], ["Marisol 240", "Odile 150"]);
    home.stdout("scores remove normal 1");
    assert_eq!((&*home.entries()[0], home.data(name).exists()), ("Odile 150", false));
}

#[cfg(unix)]
#[test]
fn the_settings_files_open_whole() {
    for (name, theme) in [("snake-settings.json", "dark"), ("v2/snake-settings.json", "light")] {
        let home = Home::with_file("snake-settings.json", fixture(name));
        let mut terminal = home.launch("").spawn();
        terminal.wait_for("====@@");
        terminal.send("o");
        terminal.wait_for("90 ms, 10% obstacles, 30x20, open edges");
        terminal.wait_for(theme);
    }
}

#[cfg(unix)]
#[test]
fn the_put_aside_run_and_the_campaign_open_whole() {
    let home = Home::with_file(SCORES, fixture(SECOND_SCORES));
    fs::write(home.data("snake-campaign.json"), fixture("v2/snake-campaign.json")).unwrap();
    let mut terminal = home.launch("--resume").spawn();
    for text in ["Paused", "Score 60", "Lead"] {
        terminal.wait_for(text);
    }
    terminal.send("m");
    terminal.wait_for("6 of 84 stars");
}
