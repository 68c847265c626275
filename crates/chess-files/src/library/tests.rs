//! The library, over a scratch data folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use chess_core::Color::{Black, White};
use chess_core::pgn::Reader;
use chess_core::tree::GameTree;
use cli_support::{GuardedFile, Store};
use tempfile::TempDir;

use super::{Added, Library, NewGame, Summary};
use crate::repertoires::Sources;
use crate::repertoires::progress::StoredProgress;

fn library() -> (Library, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Library::new(Some(folder.path())), folder)
}

fn tree(text: &str) -> GameTree {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().parse().0
}

fn new(text: &str) -> NewGame {
    NewGame::new(tree(text), White).unwrap()
}

/// Ada's game of this `round` in March 2025.
fn round(round: usize) -> NewGame {
    new(&format!("[White \"Ada\"]\n[Date \"2025.03.04\"]\n[Round \"{round}\"]\n1. e4 e5 1-0"))
}

fn rounds(library: &Library) -> Vec<String> {
    library.scan(|game, _| game.tags.get("Round").map(str::to_owned)).value
}

fn file_names(library: &Library) -> Vec<String> {
    let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
    library.files().iter().map(name).collect()
}

#[test]
fn the_first_version_opens_whole_and_is_what_an_import_writes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/library/version-1");
    let stored = Library::new(Some(&folder));
    let games = stored.games();
    assert_eq!(games.damage, [""; 0]);
    let seen = games.value.iter().map(|game| (game.tags.get("Black").unwrap(), game.side));
    assert_eq!(
        seen.collect::<Vec<_>>(),
        [
            ("Tomas Vale", Some(Black)),
            ("quillon7", Some(Black)),
            ("Okoro, Ben", Some(White)),
            ("Valé, Tomas", Some(Black)),
        ]
    );
    assert_eq!(stored.summary(), Summary { games: 4, to_review: 3 });

    let (library, _folder) = library();
    for game in &games.value[1..] {
        let tree = game.handle.text().unwrap().parse().0;
        library.importer().add(vec![NewGame::new(tree, game.side.unwrap()).unwrap()]).unwrap();
    }
    let texts = |files: &[PathBuf]| {
        files.iter().map(|path| fs::read_to_string(path).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(texts(&library.files()), texts(&stored.files()[1..]));
}

#[test]
fn games_are_filed_by_as_much_of_their_month_as_is_known() {
    let (library, _folder) = library();
    let dated = [("2024.??.??", "a3"), ("2024.07.??", "b3"), ("??", "c3")];
    let mut games: Vec<_> = (1..=251).map(round).collect();
    games.extend(dated.map(|(date, first)| new(&format!("[Date \"{date}\"]\n1. {first} *"))));
    library.importer().add(games).unwrap();
    assert_eq!(
        file_names(&library),
        ["2024-07.pgn", "2024.pgn", "2025-03.pgn", "2025-03_2.pgn", "undated.pgn"]
    );
    assert_eq!(rounds(&library)[..2], ["251", "250"]);
    let again = library.importer().add(vec![new("[Date \"2024.07.30\"]\n1. a3 *")]).unwrap();
    assert_eq!((again.new, again.known), (0, 1));
}

#[test]
fn a_month_goes_on_in_another_file_once_its_own_is_large() {
    let (library, _folder) = library();
    let mut importer = library.importer();
    importer.add(vec![new("1. e4 *")]).unwrap();
    let padded = format!("1. e4 *{}\n", " ".repeat(8 << 20));
    fs::write(&library.files()[0], padded).unwrap();
    importer.add(vec![new("1. d4 *")]).unwrap();
    assert_eq!(importer.damage().count(), 0);
    assert_eq!(file_names(&library), ["undated.pgn", "undated_2.pgn"]);
}

#[test]
fn a_game_that_comes_again_gains_its_notes_and_its_end() {
    let (library, _folder) = library();
    let site = "[Site \"https://lichess.org/Ab3dEf7h\"]\n";
    let mut importer = library.importer();
    importer.add(vec![new(&format!("{site}1. e4 {{ mine }} *")), new("1. d4 *")]).unwrap();
    let later = new(&format!("{site}1. e4 e5 {{ new }} 0-1"));
    assert_eq!(importer.add(vec![later.clone()]).unwrap(), Added { new: 0, known: 1, enriched: 1 });
    assert_eq!(importer.add(vec![later]).unwrap(), Added { new: 0, known: 1, enriched: 0 });
    let text = fs::read_to_string(&library.files()[0]).unwrap();
    assert!(
        text.contains("1. e4 { mine } 1... e5 { new } 0-1\n\n[") && text.ends_with("1. d4 *\n\n")
    );
}

#[test]
fn imports_and_reviews_at_once_lose_nothing_and_double_nothing() {
    let (library, _folder) = library();
    library.importer().add(vec![round(1)]).unwrap();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let mut importer = library.importer();
                (2..=8).for_each(|number| _ = importer.add(vec![round(number)]).unwrap());
            });
        }
        for count in 1..=8 {
            let first = library.games().value.pop().unwrap().handle;
            library.update(&first, |tree| tree.tags.set("Count", count.to_string())).unwrap();
        }
    });
    assert_eq!(rounds(&library), ["8", "7", "6", "5", "4", "3", "2", "1"]);
    assert_eq!(library.games().value[7].tags.get("Count"), Some("8"));
}

#[test]
fn an_open_game_is_saved_to_its_place_after_others_have_come_and_gone() {
    let (library, _folder) = library();
    library.importer().add(vec![round(1), round(2)]).unwrap();
    let games = library.games().value;
    let mut open = library.open(&games[0].handle).unwrap();
    open.edit(|editor| editor.add_note("kept")).unwrap();
    library.remove(&games[1].handle).unwrap();
    library.importer().add(vec![round(3)]).unwrap();
    open.save().unwrap();
    assert_eq!(rounds(&library), ["3", "2"]);
    assert_eq!(library.scan(|_, text| Some(text.text().contains("kept"))).value, [false, true]);

    // The handle is of the text before the note, which must not be written over.
    assert!(library.update(&games[0].handle, |_| ()).is_err());
    assert!(library.remove(&games[0].handle).is_err());
}

#[test]
fn removing_a_game_deletes_no_file_of_the_users_own() {
    let (library, folder) = library();
    let own = folder.path().join("own.pgn");
    fs::write(&own, "1. e4 *").unwrap();
    library.remember(&own).unwrap();
    library.importer().add(vec![round(1)]).unwrap();
    library.games().value.iter().for_each(|game| library.remove(&game.handle).unwrap());
    assert_eq!(file_names(&library), [""; 0]);
    assert_eq!(fs::read_to_string(&own).unwrap(), "1. e4 *");
}

#[test]
fn a_damaged_file_is_named_and_left_as_it_is() {
    let (library, _folder) = library();
    library.importer().add(vec![round(1), round(2)]).unwrap();
    let path = library.files().remove(0);
    let whole = fs::read_to_string(&path).unwrap();
    let cut = whole.strip_suffix(" e5 1-0\n\n").unwrap();
    for (damaged, readable) in [(cut, 2), (&format!("{cut} {{ open"), 2), ("\0\0\0", 0)] {
        fs::write(&path, damaged).unwrap();
        library.importer().add(vec![round(3)]).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
        let games = library.games();
        assert_eq!(games.value.len(), readable + 1);
        assert!(games.damage.len() == 1 && games.damage[0].contains("2025-03.pgn"), "{damaged}");
        assert_eq!(library.damage(), games.damage);
    }
}

#[test]
fn a_game_that_has_lost_its_end_can_be_imported_again() {
    let (library, _folder) = library();
    let game = new("[Site \"https://lichess.org/Ab3dEf7h\"]\n1. e4 e5 1-0");
    library.importer().add(vec![game.clone()]).unwrap();
    let path = library.files().remove(0);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(" e5 1-0\n\n", "")).unwrap();
    assert_eq!(library.importer().add(vec![game]).unwrap().new, 1);
}

#[test]
fn kept_counts_give_way_to_a_changed_file_or_name() {
    let (library, folder) = library();
    let long = format!("[White \"Ada\"]\n1. d4 {{ {} }} 1-0", "long ".repeat(250_000));
    library.importer().add(vec![new(&long), round(1)]).unwrap();
    fs::write(folder.path().join("chess/saved.pgn"), "[Black \"Ben\"]\n1. c4 1-0").unwrap();
    let cache = folder.path().join("chess/counts.json");
    for _ in 0..2 {
        assert_eq!(library.summary(), Summary { games: 3, to_review: 2 });
        assert!(cache.exists());
    }
    library.importer().add(vec![round(2)]).unwrap();
    assert_eq!(library.summary(), Summary { games: 4, to_review: 3 });
    let library = library.with_name(Some("ben".to_owned()));
    assert_eq!(library.summary(), Summary { games: 4, to_review: 4 });
    fs::write(&cache, "{").unwrap();
    assert_eq!(library.summary(), Summary { games: 4, to_review: 4 });
}

#[test]
fn a_lapse_is_on_disk_before_its_game() {
    let (library, folder) = library();
    let repertoire = folder.path().join("white.pgn");
    fs::write(&repertoire, "1. d4 *").unwrap();
    Sources::open(folder.path()).unwrap().add_file(&repertoire, White).unwrap();
    let month = folder.path().join("chess/imported/2025-03.pgn");
    fs::create_dir_all(month.parent().unwrap()).unwrap();
    let lock = GuardedFile::lock(&month).unwrap();

    let mut importer = library.importer();
    let import = thread::spawn(move || importer.add(vec![round(1)]));
    let mut progress = Store::<StoredProgress>::in_folder(folder.path());
    while progress.get().0.schedules.is_empty() {
        assert!(!import.is_finished(), "the import waited for its file with no lapse saved");
        thread::yield_now();
        progress.refresh().unwrap();
    }
    assert!(!month.exists());
    drop(lock);
    assert_eq!(import.join().unwrap().unwrap().new, 1);
}

#[test]
fn the_latest_games_are_the_saved_ones_and_those_of_the_last_months() {
    let (library, folder) = library();
    let dated = |date: &str| new(&format!("[Date \"{date}\"]\n[Round \"{date}\"]\n1. e4 *"));
    let mut games: Vec<_> = (1..=9).map(|month| dated(&format!("2025.0{month}.01"))).collect();
    games.push(new("[Round \"undated\"]\n1. d4 *"));
    library.importer().add(games).unwrap();
    fs::write(folder.path().join("chess/saved.pgn"), "[Round \"saved\"]\n1. c4 *").unwrap();
    let latest =
        |enough| library.scan_latest(enough, |game, _| game.tags.get("Round").map(str::to_owned));
    assert_eq!(latest(3), ["2025.09.01", "2025.08.01", "2025.07.01", "2025.06.01", "saved"]);
    assert_eq!(latest(100).len(), 11);
}
