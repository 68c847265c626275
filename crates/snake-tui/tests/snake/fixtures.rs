//! Files of each format version, which every later release must open whole. The games in them also
//! pin the generators and the rules: if one stops verifying, stored replays have been broken.

use std::fs;

use cli_support::{Document, Store};
use serde_json::json;
use snake_tui::{CampaignProgress, Preferences, ScoreFile};

use crate::{Home, SCORES, fixture};

const SECOND_SCORES: &str = "v2/snake-scores.json";
const THIRD_SCORES: &str = "v3/snake-scores.json";

#[test]
fn the_files_are_written_back_with_nothing_lost() {
    for name in [SCORES, SECOND_SCORES] {
        let old = ScoreFile::from_json(&fixture(name)).unwrap();
        assert_eq!(ScoreFile::from_json(&old.to_json()), Ok(old));
    }
    let text = fixture(THIRD_SCORES);
    assert_eq!(ScoreFile::from_json(&text).unwrap().to_json(), text);
    let text = fixture("v2/snake-campaign.json");
    assert_eq!(CampaignProgress::from_json(&text).unwrap().to_json(), text);
}

#[test]
fn version_2_gains_its_days_and_matches_and_loses_nothing() {
    let text = fixture(SECOND_SCORES);
    let mut expected: serde_json::Value = serde_json::from_str(&text).unwrap();
    expected["version"] = json!(3);
    expected["days"] = json!([{"date": "2027-01-31", "score": 90, "length": 12, "run": 7}]);
    expected["matches"] = json!([{"opponent": "easy", "won": 1, "lost": 0}]);
    expected["tables"][2]["entries"][0]["rounds"] = json!([3, 0]);
    let migrated = ScoreFile::from_json(&text).unwrap().to_json();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&migrated).unwrap(), expected);
}

#[test]
fn an_old_streak_carries_over_and_outlasts_its_tables() {
    let table = |day: u8| {
        let date = format!("2026-03-{day:02}");
        let entry = |score: u32, practice: bool| json!({"name": "Odile", "score": score, "length": 4, "date": date, "practice": practice});
        json!({"name": format!("daily-{date}"), "entries": [entry(900, true), entry(10, false)]})
    };
    let file = json!({"version": 2, "tables": (1..=21).map(table).collect::<Vec<_>>()});
    let home = Home::with_file(SCORES, file.to_string());
    for _ in 0..2 {
        home.stdout("scores remove daily-2026-03-19 1");
    }
    assert!(home.stdout("scores daily").contains("Longest: 21 days"));
    assert_eq!(
        home.json("scores daily --json --reverse")[2],
        json!({"date": "2026-03-19", "score": 10, "length": 4, "practice": false})
    );
    assert!(Home::with_scores().stdout("scores daily").contains("2026-12-24      70      10"));
}

#[test]
fn version_3_opens_whole_with_its_pending_changes() {
    let home = Home::with_file(SCORES, fixture(THIRD_SCORES));
    let name = "snake-scores.pending-1.json";
    fs::write(home.data(name), fixture(&format!("v3/{name}"))).unwrap();
    let duels = home.stdout("scores duel-easy");
    assert!(duels.contains("Tobiah     3-0    1160") && duels.contains("rival: 4 won, 3 lost"));
    let days = "\
Date         Score  Length
2027-01-29     130      16
2027-01-30     210      24  practice
2027-01-31      90      12
2027-02-01       0       3
";
    assert!(home.stdout("scores daily").starts_with(days));
    home.stdout("scores remove duel-easy 1");
    let saved = home.saved_scores();
    assert_eq!(saved["last_name"], "Ines");
    assert_eq!(saved["rehearsed"], json!(["2027-02-03", "2027-02-04"]));
}

#[test]
fn a_duel_that_version_2_left_pending_joins_the_tally_once() {
    let scores: serde_json::Value = serde_json::from_str(&fixture(SECOND_SCORES)).unwrap();
    let entry = &scores["tables"][2]["entries"][0];
    let pending =
        json!({"version": 1, "changes": [{"add": {"table": "duel-easy", "entry": entry}}]});
    let home = Home::with_scores();
    fs::write(home.data("snake-scores.pending-1.json"), pending.to_string()).unwrap();
    assert!(home.stdout("scores duel-easy").contains("1 won, 0 lost"));
    home.stdout("scores remove normal 1");
    assert!(home.stdout("scores duel-easy").contains("1 won, 0 lost"));
}

#[test]
fn every_stored_game_still_gives_its_score() {
    for (name, replays) in [(SCORES, 6), (SECOND_SCORES, 7), (THIRD_SCORES, 3)] {
        let home = Home::with_file(SCORES, fixture(name));
        let rows = home.json("scores --json");
        let with_replay = rows.as_array().unwrap().iter().filter(|row| row["has_replay"] == true);
        assert_eq!(with_replay.clone().count(), replays);
        for row in with_replay {
            let table = row["table"].as_str().unwrap();
            let rank = &row["rank"];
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
    let home = Home::with_scores();
    let name = "snake-scores.pending-1.json";
    fs::write(home.data(name), fixture(&format!("v2/{name}"))).unwrap();
    assert_eq!(home.entries()[..2], ["Marisol 240", "Odile 150"]);
    home.stdout("scores remove normal 1");
    assert_eq!((&*home.entries()[0], home.data(name).exists()), ("Odile 150", false));
}

#[test]
fn the_pending_changes_of_the_settings_and_the_campaign_open_whole() {
    fn opened<T: Document>() -> String {
        let name = format!("{}.pending-1.json", T::FILE_STEM);
        let home = Home::with_file(&name, fixture(&format!("v2/{name}")));
        let mut store = Store::<T>::in_folder(&home.data(""));
        store.refresh().unwrap();
        store.get().to_json()
    }

    assert_eq!(opened::<Preferences>(), fixture("v2/snake-settings.json"));
    let campaign: serde_json::Value = serde_json::from_str(&opened::<CampaignProgress>()).unwrap();
    assert_eq!(campaign["best_steps"], json!({"1": 38, "2": 500}));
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
