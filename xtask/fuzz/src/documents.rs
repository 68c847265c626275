//! Every JSON document of the data folder, and the changes that wait beside one.

use chess_files::{puzzle_progress, repertoires};
use cli_support::Document;
use serde::Deserialize;

/// The input is a document, or a pending file, or the one and then the other after a blank line.
pub(crate) fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (json, pending) = text.split_once("\n\n").unwrap_or((&text, &text));
    check_as::<chess_app::preferences::Preferences>(json, pending);
    check_as::<chess_online::accounts::Accounts>(json, pending);
    check_as::<puzzle_progress::StoredProgress>(json, pending);
    check_as::<repertoires::SourceList>(json, pending);
    check_as::<repertoires::progress::StoredProgress>(json, pending);
    check_as::<snake_tui::CampaignProgress>(json, pending);
    check_as::<snake_tui::Preferences>(json, pending);
    check_as::<snake_tui::ScoreFile>(json, pending);
}

/// Whatever opens, and whatever changes make of it, is saved in a form that opens to the same.
fn check_as<T: Document>(json: &str, pending: &str) {
    #[derive(Deserialize)]
    struct Pending<Change> {
        changes: Vec<Change>,
    }

    let mut document = T::from_json(json).inspect(assert_survives_saving).unwrap_or_default();
    if let Ok(Pending { changes }) = serde_json::from_str::<Pending<T::Change>>(pending) {
        for change in &changes {
            document.apply(change);
        }
        assert_survives_saving(&document);
    }
}

fn assert_survives_saving<T: Document>(document: &T) {
    let saved = document.to_json();
    assert_eq!(T::from_json(&saved).map(|again| again.to_json()).as_ref(), Ok(&saved));
}
