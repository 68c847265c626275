//! Saving, drafts and handing over, by what is on disk.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chess_core::live::LiveGame;
use chess_core::tree::{GameTree, NodeId, Step};
use chess_core::{Color, Position};
use chess_engine::{Analyser, Engine, Unwatched};
use chess_study::analysis::{EditKind, Editor};
use chess_study::review::{Effort, Review};
use tempfile::TempDir;

use super::*;
use crate::collection::Collection;
use crate::input::encoding::EncodingOption;
use crate::input::games::GameAddress;
use crate::library::Library;

const FIRST: &str = "[White  \"Pike\"]\r\n1.e4   e5 ; odd\r\n*\r\n\r\n";
const SECOND: &str = "[White \"Quill\"] 1. d4 d5 1/2-1/2\n\n\n";
const FOOLS_MATE: &str = "[White \"Wren\"]\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const VERDICT: &str = "Blunder: allows mate in one with Qh4#";

/// A user's folder, with a data folder in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, games: &[&str]) {
        fs::write(self.path(name), games.concat()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn library(&self) -> Library {
        Library::new(Some(&self.path("data")))
    }

    fn open(&self, name: &str, number: u64) -> OpenGame {
        let listed =
            Collection::open_at(&[self.path(name)], Some(number), EncodingOption::default());
        OpenGame::open(listed.unwrap(), &self.library()).unwrap()
    }

    fn start(&self, name: &str) -> Result<OpenGame<Playing>, SaveError> {
        let live = LiveGame::new(GameTree::new(Position::start()), "10+0".parse().ok());
        let path = self.path(name);
        OpenGame::start(live, Some(&path), Audience::Person, &self.library(), Instant::now())
    }

    /// A new game in `game.pgn`, after `moves`.
    fn played(&self, moves: &str) -> OpenGame<Playing> {
        let mut game = self.start("game.pgn").unwrap();
        play(&mut game, moves);
        game
    }

    fn resume(&self, name: &str) -> anyhow::Result<OpenGame<Playing>> {
        let path = self.path(name);
        let address =
            GameAddress { path: &path, number: None, encoding: EncodingOption::default() };
        OpenGame::resume(address, None, Audience::Person, &self.library(), Instant::now())
    }

    fn main_line(&self, name: &str) -> String {
        main_line(self.open(name, 1).tree())
    }
}

fn play(game: &mut OpenGame<Playing>, moves: &str) {
    for text in moves.split_whitespace() {
        let chosen = game.live().position().read_move(text).unwrap();
        game.live_mut().play(chosen, Instant::now()).unwrap();
        assert_eq!(game.autosave(Instant::now()), []);
    }
}

fn main_line(tree: &GameTree) -> String {
    let steps = tree.line_after(NodeId::ROOT).filter_map(|node| tree.step_to(node));
    steps.map(|(before, played)| before.san(played)).collect::<Vec<_>>().join(" ")
}

fn note(game: &mut OpenGame, text: &str) {
    game.edit(|editor| editor.add_note(text)).unwrap();
}

fn add_review(game: &mut OpenGame) {
    let mut review = Review::new(game.tree().game_at(game.tree().end_of_line(NodeId::ROOT)));
    let mut engines: [Box<dyn Analyser + Send>; 1] = [Box::new(Engine::with_hash(0, 1))];
    review.analyse(Effort::Nodes(50_000), &mut engines, || Unwatched, |_| {}).unwrap();
    game.add_review(&review);
}

/// Whether White's second move has the mark and the reason of the fool's mate.
fn is_reviewed(tree: &GameTree) -> bool {
    let notes = tree.notes(tree.line_after(NodeId::ROOT).nth(2).unwrap());
    let has_reason = notes.comments.iter().any(|comment| comment.prose().contains(VERDICT));
    has_reason && notes.nags == [chess_core::pgn::Nag(4)]
}

fn written(path: &Path, number: u64) -> Saved {
    Saved::Written { path: path.to_owned(), number }
}

#[test]
fn game_three_is_reviewed_annotated_and_saved_in_place() {
    let folder = Folder::new();
    folder.write("club.pgn", &[FIRST, SECOND, FOOLS_MATE, FIRST]);
    let mut game = folder.open("club.pgn", 3);
    add_review(&mut game);
    note(&mut game, "a short one");
    assert_eq!(game.save().unwrap(), written(&folder.path("club.pgn"), 3));

    let saved = folder.read("club.pgn");
    let third = saved.strip_prefix(&[FIRST, SECOND].concat()).unwrap().strip_suffix(FIRST).unwrap();
    assert!(third.contains("{ a short one }"), "{third}");
    assert!(is_reviewed(folder.open("club.pgn", 3).tree()), "{third}");
    assert_eq!(game.close(), []);
}

#[test]
fn the_game_follows_the_cursor_between_any_two_moves() {
    let folder = Folder::new();
    folder
        .write("club.pgn", &["1. e4 (1. d4 e5 (1... d5 2. c4) 2. dxe5) d5 2. exd5 (2. e5) Qxd5 *"]);
    let mut game = folder.open("club.pgn", 1);
    let nodes: Vec<NodeId> = game.tree().nodes().collect();
    for &from in &nodes {
        for &to in &nodes {
            game.go(Step::To(from)).and(game.go(Step::To(to))).unwrap();
            assert_eq!(game.game().moves(), game.tree().game_at(to).moves());
        }
    }
}

#[test]
fn the_outline_follows_each_edit() {
    let folder = Folder::new();
    folder.write("club.pgn", &["1. e4 (1. d4) e5 *"]);
    let mut game = folder.open("club.pgn", 1);
    game.go(Step::EnterVariation).unwrap();
    let d4 = game.tree().cursor();
    let shape = |game: &OpenGame| (game.outline().depth_of(d4), game.outline().end() == d4);
    assert_eq!(shape(&game), (1, false));
    game.edit(Editor::promote).unwrap();
    assert_eq!(shape(&game), (0, true));
    game.edit(Editor::undo).unwrap();
    assert_eq!(shape(&game), (1, false));
}

#[test]
fn a_review_is_one_edit() {
    let folder = Folder::new();
    folder.write("club.pgn", &[FOOLS_MATE]);
    let mut game = folder.open("club.pgn", 1);
    let before = game.tree().to_string();
    add_review(&mut game);
    add_review(&mut game);
    assert_eq!(game.edit(Editor::undo), Ok(EditKind::Review));
    assert_eq!(game.tree().to_string(), before);
    assert!(!game.has_edits());
    game.edit(Editor::redo).unwrap();
    assert!(is_reviewed(game.tree()));
}

#[test]
fn a_played_game_is_saved_in_place_with_its_review_and_play_keeps_that() {
    let folder = Folder::new();
    let path = folder.path("game.pgn");
    let mut game = folder.played("f3 e5 g4 Qh4#").into_editing(Instant::now());
    add_review(&mut game);
    assert_eq!(game.save().unwrap(), written(&path, 1));

    let mut played = game.into_play(Instant::now()).unwrap();
    played.live_mut().note(NodeId::ROOT, "never again");
    assert_eq!(played.autosave(Instant::now()), []);
    assert_eq!(played.close(Instant::now()), [Closing::Saved(path.clone())]);

    assert!(folder.read("game.pgn").contains("never again"));
    assert!(is_reviewed(folder.open("game.pgn", 1).tree()));
    assert!(is_reviewed(folder.resume("game.pgn").unwrap().tree()));
    assert_eq!(folder.library().paths(), [path]);
}

#[test]
fn each_move_is_on_disk_and_no_rival_can_join_until_the_game_is_dropped() {
    let folder = Folder::new();
    let game = folder.played("e4 c5");
    assert_eq!(folder.main_line("game.pgn"), "e4 c5");
    assert!(folder.resume("game.pgn").unwrap_err().to_string().contains("playing into it"));
    let mut rival = folder.open("game.pgn", 1);
    note(&mut rival, "theirs");
    assert!(rival.save().unwrap_err().to_string().contains("playing into it"));

    // Dropping a game without closing it is all that a kill does.
    drop(game);
    play(&mut folder.resume("game.pgn").unwrap(), "Nf3");
    assert_eq!(folder.main_line("game.pgn"), "e4 c5 Nf3");
}

#[test]
fn moves_tried_in_analysis_stay_in_a_draft_and_play_goes_on_where_it_stood() {
    let folder = Folder::new();
    let mut played = folder.played("e4 c5 Nf3");
    played.go(Step::Back(2)).unwrap();
    let mut game = played.into_editing(Instant::now());
    let tried = game.tree().position().read_move("e6").unwrap();
    game.edit(|editor| editor.play(&[tried])).unwrap();

    let mut played = game.into_play(Instant::now()).unwrap();
    assert!(played.live().is_paused());
    play(&mut played, "d6");
    assert!(matches!(played.close(Instant::now())[..], [Closing::Drafted(_), Closing::Saved(_)]));
    assert_eq!(folder.main_line("game.pgn"), "e4 c5 Nf3 d6");
    assert!(!folder.read("game.pgn").contains("e6"));
    let draft = folder.library().drafts().idle()[0].game().unwrap();
    assert!(draft.to_string().contains("(1... e6)"));
}

#[test]
fn moves_tried_after_the_last_one_played_are_saved_as_a_variation() {
    let folder = Folder::new();
    let mut game = folder.played("e4").into_editing(Instant::now());
    let tried = game.tree().position().read_move("e6").unwrap();
    game.edit(|editor| editor.play(&[tried])).unwrap();
    game.save().unwrap();
    assert_eq!(folder.main_line("game.pgn"), "e4");

    play(&mut game.into_play(Instant::now()).unwrap(), "c5");
    assert_eq!(folder.main_line("game.pgn"), "e4 c5");
    assert!(folder.read("game.pgn").contains("e6"));
}

#[test]
fn a_played_game_with_other_moves_or_another_result_is_saved_only_as_a_copy() {
    let edits: [fn(&mut Editor); 2] = [
        |editor| _ = editor.delete().unwrap(),
        |editor| _ = editor.set_tag("Result", "1-0").unwrap(),
    ];
    for edit in edits {
        let folder = Folder::new();
        let mut game = folder.played("e4 c5").into_editing(Instant::now());
        let played = folder.read("game.pgn");
        game.edit(edit);
        assert!(matches!(game.save(), Err(SaveError::WouldChangePlay)));
        game.save_as(&folder.path("copy.pgn")).unwrap();
        assert!(matches!(game.save_as(&folder.path("game.pgn")), Err(SaveError::WouldChangePlay)));
        assert_eq!(folder.read("game.pgn"), played);

        let copy = folder.read("copy.pgn");
        play(&mut game.into_play(Instant::now()).unwrap(), "Nf3");
        assert_eq!(folder.main_line("game.pgn"), "e4 c5 Nf3");
        assert_eq!(folder.read("copy.pgn"), copy);
    }
}

#[test]
fn a_rival_that_plays_on_during_the_analysis_keeps_its_moves_and_so_do_we() {
    let folder = Folder::new();
    let game = folder.played("e4").into_editing(Instant::now());
    play(&mut folder.resume("game.pgn").unwrap(), "c5");
    play(&mut game.into_play(Instant::now()).unwrap(), "e5");
    assert_eq!(folder.main_line("game.pgn"), "e4 c5");
    assert_eq!(folder.main_line("game-2.pgn"), "e4 e5");
}

#[test]
fn play_takes_in_a_draft_that_was_restored_and_saved_meanwhile() {
    let folder = Folder::new();
    let mut game = folder.played("e4").into_editing(Instant::now());
    note(&mut game, "mine");
    let game = game.into_play(Instant::now()).unwrap().into_editing(Instant::now());
    game.restore(&game.find_draft().unwrap()).unwrap().save().unwrap();
    play(&mut game.into_play(Instant::now()).unwrap(), "e5");
    assert_eq!(folder.main_line("game.pgn"), "e4 e5");
    assert!(folder.read("game.pgn").contains("{ mine }"));
}

#[test]
fn a_game_whose_file_was_taken_is_rescued_before_it_is_handed_on() {
    let folder = Folder::new();
    let played = folder.played("e4");
    folder.write("game.pgn", &[SECOND]);
    let mut game = played.into_editing(Instant::now());
    note(&mut game, "mine");
    game.save().unwrap();
    let [Closing::Failed(_), Closing::Saved(rescued)] = &game.close()[..] else { panic!() };
    assert!(fs::read_to_string(rescued).unwrap().contains("{ mine }"));
    assert_eq!(folder.read("game.pgn"), SECOND);
}

#[test]
fn looking_back_changes_neither_the_file_nor_the_clock_that_runs() {
    let folder = Folder::new();
    let mut game = folder.played("e4 c5 Nf3");
    let saved = folder.read("game.pgn");
    game.go(Step::Back(1)).unwrap();
    game.autosave(Instant::now() + Duration::from_secs(5));
    assert_eq!(folder.read("game.pgn"), saved);
    game.save(Instant::now()).unwrap();
    assert!(folder.read("game.pgn").contains("[Clock \"B/"));
    assert_eq!(game.live().clock().unwrap().running(), Some(Color::Black));
}

#[test]
fn after_append_or_save_as_the_game_belongs_to_its_new_place() {
    let folder = Folder::new();
    folder.write("club.pgn", &[FIRST, SECOND]);
    folder.write("best.pgn", &[SECOND]);
    let mut game = folder.open("club.pgn", 1);
    for (name, number) in [("new.pgn", 1), ("best.pgn", 2), ("club.pgn", 3)] {
        let path = folder.path(name);
        let moved = if number == 1 { game.save_as(&path) } else { game.append_to(&path) };
        assert_eq!(moved.unwrap(), written(&path, number));
        assert_eq!(game.location(), Location::File { path: &path, number });
        note(&mut game, name);
        assert_eq!(game.save().unwrap(), written(&path, number));
        assert!(folder.open(name, number).tree().to_string().contains(name));
    }
    assert!(folder.read("club.pgn").starts_with(&[FIRST, SECOND].concat()));
    assert!(!folder.read("new.pgn").contains("best.pgn"));
}

#[test]
fn two_games_of_one_file_can_be_open_and_saved_in_turn() {
    let folder = Folder::new();
    folder.write("club.pgn", &[FIRST, SECOND]);
    let mut games = [1, 2].map(|number| folder.open("club.pgn", number));
    for game in &mut games {
        note(game, "seen");
        game.save().unwrap();
    }
    assert_eq!(folder.read("club.pgn").matches("{ seen }").count(), 2);
}

#[test]
fn a_game_in_no_file_or_in_an_archive_says_so() {
    let folder = Folder::new();
    let mut typed = OpenGame::new(GameTree::new(Position::start()), &folder.library());
    assert_eq!(typed.location(), Location::Nowhere);
    assert!(matches!(typed.save(), Err(SaveError::NoFile)));

    let path = folder.path("club.pgn.gz");
    let file = fs::File::create(&path).unwrap();
    let mut archive = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
    archive.write_all(FIRST.as_bytes()).unwrap();
    archive.finish().unwrap();
    let mut packed = folder.open("club.pgn.gz", 1);
    assert_eq!(packed.location(), Location::Archive(&path));
    assert!(packed.save().unwrap_err().to_string().contains("is in an archive"));
    assert!(packed.append_to(&path).is_err());
    assert_eq!(folder.main_line("club.pgn.gz"), "e4 e5");
}

#[cfg(unix)]
#[test]
fn a_game_from_a_pipe_says_so_and_none_is_saved_into_one() {
    let folder = Folder::new();
    let path = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    let mut piped = std::thread::scope(|scope| {
        scope.spawn(|| folder.write("pipe", &[FIRST]));
        folder.open("pipe", 1)
    });
    assert_eq!(piped.location(), Location::Pipe);
    assert!(matches!(piped.save(), Err(SaveError::InPipe)));
    assert!(piped.save_as(&path).unwrap_err().to_string().contains("not a regular file"));
    assert!(folder.start("pipe").unwrap_err().to_string().contains("not a regular file"));
}

#[test]
fn a_compressed_name_is_refused() {
    let folder = Folder::new();
    let path = folder.path("g.pgn.gz");
    let mut played = folder.played("e4");
    let refusals = [
        folder.start("g.pgn.gz").unwrap_err(),
        played.save_copy(&path, Instant::now()).unwrap_err(),
        folder.open("game.pgn", 1).save_as(&path).unwrap_err(),
        folder.open("game.pgn", 1).append_to(&path).unwrap_err(),
    ];
    for refusal in refusals {
        assert!(refusal.to_string().contains("would not be compressed"), "{refusal}");
    }
    assert!(!path.exists());
}

#[test]
fn an_unsaved_edit_outlives_a_kill_and_goes_back_to_its_game() {
    let folder = Folder::new();
    folder.write("club.pgn", &[FIRST, SECOND]);
    note(&mut folder.open("club.pgn", 2), "mine");
    assert!(folder.open("club.pgn", 1).find_draft().is_none());

    let opened = folder.open("club.pgn", 2);
    let mut restored = opened.restore(&opened.find_draft().unwrap()).unwrap();
    assert_eq!(restored.save().unwrap(), written(&folder.path("club.pgn"), 2));
    assert!(folder.read("club.pgn").contains("{ mine } 1. d4"));
    assert!(folder.library().drafts().idle().is_empty());
}

#[test]
fn the_first_formats_open_whole() {
    let folder = Folder::new();
    let saved = include_str!("../../../../fixtures/saved-games/format-1.pgn");
    folder.write("game.pgn", &[saved]);
    let played = folder.resume("game.pgn").unwrap();
    let (tags, moves) = saved.split_once("\n\n").unwrap();
    let text = played.text(Instant::now()).unwrap();
    assert!(tags.lines().all(|tag| text.contains(tag)), "{text}");
    assert!(text.trim_end().ends_with(moves.trim_end()), "{text}");

    let drafted = include_str!("../../../../fixtures/drafts/format-1.pgn");
    fs::create_dir_all(folder.path("data/chess/drafts")).unwrap();
    folder.write("data/chess/drafts/old.pgn", &[drafted]);
    let draft = &folder.library().drafts().idle()[0];
    assert_eq!(draft.origin.as_ref().unwrap().game, 2);
    let tree = draft.game().unwrap();
    assert_eq!(tree.to_string(), drafted.split_once('\n').unwrap().1);
    let (before, edited) = tree.step_to(tree.cursor()).unwrap();
    assert_eq!(before.san(edited), "c5");
}
