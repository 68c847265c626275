use std::fs::{self, File};
use std::thread;

use serde::{Deserialize, Serialize};

use super::sources::{MAX_PENDING_FILES, SMALL_FILE_BYTES};
use super::*;

/// A change to this counts each time that it is applied.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Tally {
    wins: u32,
}

impl Document for Tally {
    const FILE_STEM: &str = "tally";
    const WHAT: &str = "wins";
    const VERSION: u64 = 2;
    const MAX_BYTES: usize = 4 << 20;

    type Change = u32;

    fn apply(&mut self, wins: &u32) {
        self.wins += wins;
    }

    fn from_version(version: u64, json: &str) -> Result<Self, FormatError> {
        #[derive(Deserialize)]
        struct First {
            won: u32,
        }

        Ok(match version {
            1 => Self { wins: serde_json::from_str::<First>(json)?.won },
            _ => serde_json::from_str(json)?,
        })
    }

    fn fields(&self) -> impl Serialize {
        self
    }
}

fn win(folder: &Path) -> Result<()> {
    Store::<Tally>::in_folder(folder).change([1])
}

fn wins(folder: &Path) -> Result<u32> {
    Ok(open(folder)?.get().wins)
}

fn open(folder: &Path) -> Result<Store<Tally>> {
    let mut store = Store::in_folder(folder);
    store.refresh()?;
    Ok(store)
}

/// Writes a large file with no wins, and returns its text. A save makes it small.
fn write_large_file(folder: &Path) -> Result<String> {
    let text = r#"{"version": 2, "wins": 0}"#.to_owned() + &" ".repeat(SMALL_FILE_BYTES as usize);
    fs::write(folder.join("tally.json"), &text)?;
    Ok(text)
}

fn hold_lock(folder: &Path) -> Result<File> {
    let lock = File::create(folder.join("tally.lock"))?;
    lock.lock()?;
    Ok(lock)
}

#[test]
fn an_older_version_is_migrated_and_a_newer_one_is_left() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("tally.json");
    fs::write(&path, r#"{"version": 1, "won": 4}"#)?;
    win(folder.path())?;
    assert_eq!(fs::read_to_string(&path)?, "{\n  \"version\": 2,\n  \"wins\": 5\n}\n");

    fs::write(&path, r#"{"version": 3}"#)?;
    assert!(win(folder.path()).unwrap_err().to_string().contains("newer version"));
    assert_eq!(fs::read_to_string(&path)?, r#"{"version": 3}"#);
    Ok(())
}

#[test]
fn a_peek_sees_pending_changes_and_leaves_a_damaged_file_where_it_is() -> Result<()> {
    let folder = tempfile::tempdir()?;
    win(folder.path())?;
    let lock = hold_lock(folder.path())?;
    win(folder.path())?;
    drop(lock);
    assert_eq!(Store::<Tally>::peek(folder.path())?.get().wins, 2);

    let path = folder.path().join("tally.json");
    fs::write(&path, "{")?;
    let error = Store::<Tally>::peek(folder.path()).unwrap_err();
    assert!(error.to_string().contains("mend or remove tally.json"), "{error}");
    assert_eq!(fs::read_to_string(&path)?, "{");
    Ok(())
}

#[test]
fn a_locked_file_is_not_touched_and_the_change_is_not_lost() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("tally.json");
    fs::write(&path, "damaged")?;
    let lock = hold_lock(folder.path())?;
    win(folder.path())?;
    assert_eq!(wins(folder.path())?, 1);
    assert_eq!(fs::read_to_string(&path)?, "damaged");

    drop(lock);
    win(folder.path())?;
    assert_eq!(wins(folder.path())?, 2);
    assert_eq!(fs::read_to_string(folder.path().join("tally.damaged-1.json"))?, "damaged");
    assert_eq!(fs::read_dir(folder.path())?.count(), 2);
    Ok(())
}

#[test]
fn a_pending_file_that_outlives_its_merge_counts_once() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let pending = folder.path().join("tally.pending-1.json");
    for expected in [11, 12, 13] {
        // It is there again after each merge, as if the writer had been killed before removing it.
        fs::write(&pending, r#"{"version": 1, "changes": [10]}"#)?;
        assert_eq!(wins(folder.path())?, expected - 1);
        win(folder.path())?;
        assert_eq!(wins(folder.path())?, expected);
        assert!(!pending.exists());
    }
    Ok(())
}

#[test]
fn changes_made_together_each_count_once() -> Result<()> {
    let folder = tempfile::tempdir()?;
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..5).for_each(|_| win(folder.path()).unwrap()));
        }
    });
    assert_eq!(wins(folder.path())?, 40);
    win(folder.path())?;
    assert_eq!(wins(folder.path())?, 41);
    assert_eq!(fs::read_dir(folder.path())?.count(), 1);
    Ok(())
}

#[test]
fn a_change_that_cannot_be_written_goes_with_the_next() -> Result<()> {
    let root = tempfile::tempdir()?;
    let folder = root.path().join("data");
    fs::write(&folder, "a file in the way")?;
    let mut store = Store::<Tally>::in_folder(&folder);
    assert!(store.change([1]).is_err());
    assert_eq!(store.get().wins, 1);

    fs::remove_file(&folder)?;
    store.change([2])?;
    assert_eq!(wins(&folder)?, 3);

    store.detach();
    store.change([4])?;
    assert_eq!((store.get().wins, wins(&folder)?), (7, 3));
    Ok(())
}

#[test]
fn a_file_is_parsed_again_only_once_it_has_changed() -> Result<()> {
    let folder = tempfile::tempdir()?;
    win(folder.path())?;
    let mut store = open(folder.path())?;
    // Only parsing the file would undo this.
    store.get_mut().wins = 100;
    fs::write(folder.path().join("tally.pending-2.json"), r#"{"version": 1, "changes": [20]}"#)?;
    for _ in 0..2 {
        store.refresh()?;
        assert_eq!(store.get().wins, 120);
    }

    // Changes are applied in the order of their files, so an earlier one means starting again.
    fs::write(folder.path().join("tally.pending-1.json"), r#"{"version": 1, "changes": [10]}"#)?;
    store.refresh()?;
    assert_eq!(store.get().wins, 31);

    let path = folder.path().join("tally.json");
    fs::write(&path, fs::read_to_string(&path)?.replace('1', "7"))?;
    store.refresh()?;
    assert_eq!(store.get().wins, 37);
    Ok(())
}

#[test]
fn changes_to_a_large_file_show_everywhere_and_wait_for_a_save() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let text = write_large_file(folder.path())?;
    let mut first = open(folder.path())?;
    let mut second = open(folder.path())?;
    first.change([1])?;
    second.change([10])?;
    first.change([100])?;
    for store in [&mut first, &mut second] {
        store.refresh()?;
        assert_eq!(store.get().wins, 111);
    }
    assert_eq!(wins(folder.path())?, 111);
    assert_eq!(fs::read_to_string(folder.path().join("tally.json"))?, text);

    // The second has not seen that the file was replaced.
    first.save()?;
    second.change([1_000])?;
    second.save()?;
    first.refresh()?;
    assert_eq!([first.get().wins, wins(folder.path())?], [1_111; 2]);
    assert_eq!(fs::read_dir(folder.path())?.count(), 1);
    Ok(())
}

#[test]
fn pending_files_do_not_pile_up_beside_a_large_file() -> Result<()> {
    let folder = tempfile::tempdir()?;
    write_large_file(folder.path())?;
    for number in 1..MAX_PENDING_FILES {
        let path = folder.path().join(format!("tally.pending-0{number}.json"));
        fs::write(path, r#"{"version": 1, "changes": [1]}"#)?;
    }
    let mut store = open(folder.path())?;
    store.change([1])?;
    assert_eq!(fs::read_dir(folder.path())?.count(), 1 + MAX_PENDING_FILES);
    store.change([1])?;
    assert_eq!(fs::read_dir(folder.path())?.count(), 1);
    assert_eq!(wins(folder.path())? as usize, MAX_PENDING_FILES + 1);
    Ok(())
}
