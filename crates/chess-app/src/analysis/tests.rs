//! Saving and drafts, by what is on disk.

use std::fs;
use std::path::PathBuf;

use chess_core::pgn::Nag;
use chess_core::tree::{GameTree, Step};
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::library::Library;
use chess_files::open_game::{Audience, Closing, Location, OpenGame, SaveError, Saved};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::AnalysisSession;
use super::command::{Command, Edit};
use super::event::Event;
use crate::board::session::Session;
use crate::context::{Context, Interface};
use crate::exit::Ownership;
use crate::testing;

const FIRST: &str = "[White \"Pike\"]\n1.e4   e5 *\n\n";
const SECOND: &str = "[White \"Quill\"]\n1. d4 d5 *\n\n";

/// A session in line mode.
struct Board {
    session: AnalysisSession,
    context: Context,
}

impl Board {
    /// The first event of `command`.
    fn execute(&mut self, command: Command) -> anyhow::Result<Event> {
        self.session.take_events();
        self.session.execute(command, &mut self.context)?;
        Ok(self.session.take_events().remove(0))
    }

    fn refusal_to_save(&mut self) -> SaveError {
        self.execute(Command::Save(None)).unwrap_err().downcast().unwrap()
    }

    fn game(&self) -> &OpenGame {
        &self.session.games.current
    }

    fn has_offer(&self) -> bool {
        self.session.games.offer().is_some()
    }

    fn close(&mut self) -> Vec<Closing> {
        self.session.games.close()
    }
}

struct Folder(TempDir);

impl Folder {
    fn with(games: &[&str]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(games);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, games: &[&str]) {
        fs::write(self.path("games.pgn"), games.concat()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn library(&self) -> Library {
        Library::new(Some(&self.path("data")))
    }

    fn open(&self, number: u64) -> Board {
        let game =
            Collection::open_at(&[self.path("games.pgn")], Some(number), EncodingOption::default());
        let game = OpenGame::open(game.unwrap(), &self.library()).unwrap();
        let interface = Interface::Lines(Audience::Script);
        Board {
            session: AnalysisSession::new(game, Ownership::Owned, interface),
            context: testing::context(interface, &self.path("data")),
        }
    }

    /// Game `number`, with `text` noted on it.
    fn annotate(&self, number: u64, text: &str) -> Board {
        let mut board = self.open(number);
        board.execute(note(text)).unwrap();
        board
    }
}

fn note(text: &str) -> Command {
    Command::Edit(Edit::AddNote(text.to_owned()))
}

fn movetext(tree: &GameTree) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn saving_without_an_edit_leaves_the_file_alone() {
    let folder = Folder::with(&[FIRST]);
    let mut board = folder.annotate(1, "x");
    board.execute(Command::Undo).unwrap();
    assert!(matches!(board.execute(Command::Save(None)), Ok(Event::Saved(Saved::Unchanged(_)))));
    assert_eq!((folder.read("games.pgn").as_str(), board.close().len()), (FIRST, 0));
}

#[test]
fn a_copy_can_be_saved_again_and_so_can_the_source() {
    let folder = Folder::with(&[FIRST, SECOND]);
    let mut board = folder.open(2);
    let copy = Command::Save(Some(folder.path("copy.pgn")));
    for text in ["one", "two"] {
        board.execute(note(text)).and(board.execute(copy.clone())).unwrap();
    }
    assert!(folder.read("copy.pgn").contains("{ one } { two }"));
    assert_eq!(folder.read("games.pgn"), [FIRST, SECOND].concat());
    board.execute(Command::Save(Some(folder.path("games.pgn")))).unwrap();
    assert_eq!(folder.read("games.pgn"), FIRST.to_owned() + &folder.read("copy.pgn"));
    assert!(folder.open(1).execute(copy).unwrap_err().to_string().contains("already exists"));
}

#[test]
fn a_loaded_game_never_takes_the_place_of_the_one_opened() {
    let folder = Folder::with(&[FIRST]);
    let mut board = folder.open(1);
    board.execute(Command::Paste(SECOND.to_owned())).unwrap();
    assert!(matches!(board.refusal_to_save(), SaveError::NoFile));
    assert!(board.execute(Command::Save(Some(folder.path("games.pgn")))).is_err());
    assert_eq!(folder.read("games.pgn"), FIRST);
}

#[test]
fn games_swallowed_by_a_comment_keep_their_bytes() {
    let games = ["1. c4 { never closed\n\n", FIRST, "[White \"Quill\"]\n1. d4 } *\n"];
    let folder = Folder::with(&games);
    drop(folder.annotate(1, "x"));
    let mut board = folder.open(1);
    for command in [Command::Restore(None), note("y")] {
        board.execute(command).unwrap();
        assert!(matches!(board.refusal_to_save(), SaveError::WouldMerge));
    }
    board.execute(Command::Save(Some(folder.path("new.pgn")))).unwrap();
    board.execute(note("z")).and(board.execute(Command::Save(None))).unwrap();
    assert!(folder.read("new.pgn").contains("{ x } { y } { z } 1. c4"));
    assert_eq!(folder.read("games.pgn"), games.concat());
}

#[test]
fn a_game_with_a_fault_goes_only_to_a_new_file() {
    let faulty = "1. e4 e5 2. Ke3 Nc6 {worth keeping} *";
    let folder = Folder::with(&[faulty]);
    let mut board = folder.annotate(1, "x");
    assert!(matches!(board.refusal_to_save(), SaveError::WouldCut));
    board.execute(Command::Save(Some(folder.path("mended.pgn")))).unwrap();
    board.execute(note("y")).and(board.execute(Command::Save(None))).unwrap();
    assert!(folder.read("mended.pgn").ends_with("{ x } { y } 1. e4 e5 *\n\n"));
    assert_eq!(folder.read("games.pgn"), faulty);
}

#[test]
fn the_opening_is_named_unless_the_game_has_its_own_name_for_it() {
    let folder = Folder::with(&[FIRST, "[ECO \"D00\"]\n[Opening \"Damenbauer\"]\n1. d4 d5 *"]);
    folder.annotate(1, "x").execute(Command::Save(None)).unwrap();
    let mut board = folder.annotate(2, "x");
    board.execute(Command::Save(None)).unwrap();
    let saved = folder.read("games.pgn");
    assert!(
        saved.contains("[ECO \"C20\"]\n[Opening \"King's Pawn Game\"]")
            && saved.contains("Damenbauer")
    );
    board.execute(Command::Paste("2. c4".into())).and(board.execute(Command::Save(None))).unwrap();
    assert!(folder.read("games.pgn").contains("[ECO \"D06\"]\n[Opening \"Queen's Gambit\"]"));
}

#[test]
fn a_draft_is_offered_for_its_own_game_once_nobody_is_writing_it() {
    let folder = Folder::with(&[FIRST, SECOND]);
    let board = folder.annotate(2, "mine");
    assert!(!folder.open(2).has_offer());
    drop(board);
    assert!(!folder.open(1).has_offer());

    folder.write(&[FIRST, FIRST, SECOND]);
    let mut board = folder.open(3);
    board.execute(Command::Restore(None)).unwrap();
    assert!(matches!(board.game().location(), Location::File { .. }));
    board.execute(Command::Save(None)).unwrap();
    assert!(folder.read("games.pgn").ends_with("{ mine } 1. d4 d5 *\n\n"));
    drop(board);
    assert_eq!(folder.library().drafts().idle().len(), 0);
}

#[test]
fn a_draft_follows_its_game_and_not_its_number() {
    let folder = Folder::with(&[FIRST]);
    drop(folder.annotate(1, "mine"));
    let changed = "[White \"Pike\"]\n1. e4 {theirs} c5 *\n\n";
    for games in [[SECOND, FIRST], [changed, FIRST], [SECOND, changed]] {
        folder.write(&games);
        assert!(folder.open(1).execute(Command::Discard(None)).is_err());
        let offer = super::words::offer(&folder.open(2).session.games).unwrap();
        assert!(offer.contains("edits to Pike against"), "{offer}");
    }
}

#[test]
fn a_draft_is_not_saved_over_what_another_program_has_written() {
    let folder = Folder::with(&[FIRST]);
    drop(folder.annotate(1, "mine"));
    folder.write(&["1. e4 {theirs} e5 *"]);
    let mut board = folder.open(1);
    board.execute(Command::Restore(None)).unwrap();
    assert!(matches!(board.game().location(), Location::Nowhere));
    assert!(matches!(board.refusal_to_save(), SaveError::NoFile));
}

#[test]
fn a_draft_that_is_passed_over_stays_and_one_that_is_repeated_does_not() {
    let folder = Folder::with(&[FIRST]);
    for text in ["one", "two", "two"] {
        assert!(matches!(folder.annotate(1, text).close()[..], [Closing::Drafted(_)]));
    }
    assert!(matches!(folder.open(1).execute(Command::DiscardAll), Ok(Event::Discarded(2))));
}

#[test]
fn edits_that_no_draft_can_hold_are_handed_back() {
    let folder = Folder::with(&[FIRST]);
    fs::write(folder.path("data"), "in the way").unwrap();
    assert!(matches!(folder.annotate(1, "x").close()[..], [_, Closing::Unsaved(_)]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(14), ..Default::default() })]

    /// Dropping a session without closing it is all that a kill does.
    #[test]
    fn a_kill_at_any_point_loses_nothing(actions in prop::collection::vec((0..10_u8, any::<usize>()), 1..25)) {
        let folder = Folder::with(&[FIRST, SECOND, FIRST]);
        let mut board = folder.open(2);
        for (action, choice) in actions {
            let moves = board.game().tree().position().legal_moves();
            let command = match action {
                0 | 1 => Command::Play(vec![moves[choice % moves.len()]]),
                2 => Command::Go([Step::Back(1), Step::Forward(1), Step::End][choice % 3]),
                3 => note(&choice.to_string()),
                4 => Command::Edit(Edit::Mark(vec![Nag(choice as u8)])),
                5 => Command::Edit(if choice % 2 == 0 { Edit::Promote } else { Edit::Delete }),
                6 => Command::Undo,
                7 => Command::Save(None),
                _ => {
                    let expected = movetext(board.game().tree());
                    let has_edits = board.game().has_edits();
                    drop(board);
                    board = folder.open(2);
                    if has_edits {
                        board.execute(Command::Restore(None)).unwrap();
                    }
                    prop_assert_eq!(movetext(board.game().tree()), expected);
                    continue;
                }
            };
            board.execute(command).ok();
            let expected = board.game().tree().game();
            prop_assert_eq!(board.game().game().moves(), expected.moves());
            let saved = folder.read("games.pgn");
            prop_assert!(saved.starts_with(FIRST) && saved.ends_with(FIRST));
        }
    }
}
