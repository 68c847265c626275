//! Files of format version 1, which every later release must open whole. The games in them also pin
//! the generator and the rules: if one stops verifying, stored replays have been broken.

use cli_support::Document;
use snake_tui::ScoreFile;

use crate::{Home, SCORES, fixture};

#[test]
fn the_score_file_is_written_back_with_nothing_lost() {
    let text = fixture(SCORES);
    assert_eq!(ScoreFile::from_json(&text).unwrap().to_json(), text);
}

#[test]
fn every_stored_game_still_gives_its_score() {
    let home = Home::with_scores();
    let rows = home.json("scores --json");
    let with_replay = rows.as_array().unwrap().iter().filter(|row| row["has_replay"] == true);
    assert_eq!(with_replay.clone().count(), 6);
    for row in with_replay {
        home.stdout(&format!(
            "scores export {} {} out",
            row["table"].as_str().unwrap(),
            row["rank"]
        ));
        let verdict = home.stdout("replay out --verify");
        assert!(verdict.starts_with(&format!("Verified: score {},", row["score"])), "{verdict}");
    }
}

#[test]
fn the_replay_file_is_what_an_export_writes() {
    assert_eq!(Home::with_scores().stdout("scores export normal 1 -"), fixture("marisol.replay"));
}

#[cfg(unix)]
#[test]
fn the_settings_file_opens_whole() {
    let home = Home::with_file("snake-settings.json", fixture("snake-settings.json"));
    let mut terminal = home.launch("").spawn();
    terminal.wait_for("30x20-o10-t90-wrap");
    terminal.wait_for("oooo@@");
}
