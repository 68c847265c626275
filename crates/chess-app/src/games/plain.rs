//! The library's list as text.

use std::sync::Arc;

use chess_files::collection::{Collection, Listing, Sort, SortKey, Waker};
use chess_files::library::Library;
use cli_support::text::printable;
use tui_kit::text::{pad, width};

use super::columns::{LIBRARY, cell, is_number, title};
use crate::profile::Profile;

/// A line of titles and one for each game of `library`, newest first; nothing if it has no game.
pub fn table(library: &Library) -> Vec<String> {
    let waker: Waker = Arc::new(|| ());
    let mut listing = Listing::new(Collection::of_library(library, None).into(), &waker);
    if listing.all().len() == 0 {
        return Vec::new();
    }
    listing.set_sort(Sort::by(SortKey::Played));
    listing.wait_for_outlines(&waker);
    let keys = LIBRARY.keys;
    let mut rows: Vec<Vec<String>> = vec![keys.iter().map(|&key| title(key).to_owned()).collect()];
    for entry in listing.all() {
        rows.push(keys.iter().map(|&key| printable(&cell(key, &entry)).into_owned()).collect());
    }
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..keys.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(keys).zip(&widths).map(|((text, &key), &room)| {
            if is_number(key) { format!("{text:>room$}") } else { pad(text, room) }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// What an empty library says: how to fill it.
pub fn how_to_fill(profile: &Profile) -> Vec<String> {
    let imports = ["--lichess USER", "--chesscom USER", "FILE --player NAME"];
    let commands =
        imports.map(|source| format!("  {}", profile.command(&format!("import {source}"))));
    let advice = ["There are no games yet.", "Play one here, or bring yours in:", ""];
    advice.into_iter().map(str::to_owned).chain(commands).collect()
}
