//! The analysis board, driven by keys.

use std::fs;
use std::time::Duration;

use chess_core::{Color, Position};
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::library::Library;
use chess_files::open_game::OpenGame;
use insta::assert_snapshot;
use tempfile::TempDir;
use tui_kit::{MouseButton, MouseEventKind, Screen};

use super::keys::keys;
use super::{AnalysisScreen, set_up};
use crate::analysis::setup::SetupBoard;
use crate::context::Interface;
use crate::exit::Ownership;
use crate::play::setup::Setup;
use crate::route::{Destination, Purpose};
use crate::target::Input;
use crate::testing::{self, Bench};

const ANNOTATED: &str = include_str!("../../../../../fixtures/replay/annotated-input.pgn");

/// The screen, and the folder of its file and its drafts.
fn open(pgn: &str, purpose: Purpose) -> (Bench, TempDir) {
    let folder = folder_with(pgn);
    (open_again(&folder, purpose), folder)
}

fn open_again(folder: &TempDir, purpose: Purpose) -> Bench {
    Bench::new(|_| screen(folder, 1, purpose))
}

fn folder_with(pgn: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), pgn).unwrap();
    folder
}

fn screen(folder: &TempDir, number: u64, purpose: Purpose) -> AnalysisScreen {
    let files = [folder.path().join("games.pgn")];
    let listed = Collection::open_at(&files, Some(number), EncodingOption::default()).unwrap();
    let game = OpenGame::open(listed, &Library::new(Some(folder.path()))).unwrap();
    AnalysisScreen::new(game, Ownership::Owned, purpose)
}

#[test]
fn the_screens_look_like_this() {
    let (mut bench, _folder) = open(ANNOTATED, Purpose::Reading);
    assert_snapshot!("comment", bench.write("3b\n").text());
    assert_snapshot!("end", bench.press("End").text());
    assert_snapshot!("setup", bench.write("asetup\nclear\nKe1 Rh1\n").text());
}

#[test]
fn it_draws_at_every_size() {
    let (mut bench, _folder) = open(ANNOTATED, Purpose::Analysing);
    bench.press("End").write("lines 5\n").shows_at_every_size("Qxf7#");
    bench.write("$").shows_at_every_size("remove the marks");
    bench.press("Esc").press("Ctrl-T").shows_at_every_size("Round");
    bench.press("Esc").write("setup\n").shows_at_every_size("cancel");
}

#[test]
fn variations_are_entered_in_turn_and_left() {
    let (mut bench, _folder) = open(ANNOTATED, Purpose::Reading);
    bench.write("3\n").shows("for 3... g6, 3... Qe7").lacks("Variation");
    bench.press("Down").shows(" Variation ").press("Right Down").shows("Variation, 2 deep");
    bench.press("Up Left Down").write("i").shows("r1b1kbnr/ppppqppp/").press("Esc");
    bench.press("Up").lacks("Variation").shows("Attacks the queen, and overlooks");
    bench.click_on("4.Qd1").shows("Variation, 2 deep");
    bench.press("Home End").shows("Game over  1-0");
}

#[test]
fn autoplay_steps_on_time_and_stops_at_the_end() {
    let (mut bench, _folder) = open("1. e4 {one} e5 {two} 2. f4 {three} *", Purpose::Reading);
    bench.write(" ").shows("\n one").wait(999).shows("\n one").write("+").wait(1).shows("\n two");
    assert_eq!(bench.sleep(), Some(Duration::from_millis(500)));
    assert_eq!(bench.wait(500).shows("\n three").shows("C30 King's Gambit").sleep(), None);
}

#[test]
fn a_long_comment_can_be_read_in_full() {
    let (mut bench, _folder) =
        open(&format!("{{ {} finally }} 1. e4 *", "word ".repeat(900)), Purpose::Reading);
    bench.shows("…").lacks("finally").press("Enter").press(&["PgDn"; 9].join(" ")).shows("finally");
}

#[test]
fn the_commands_at_the_end_of_a_very_long_comment_count_and_none_of_it_is_lost() {
    let words = "word ".repeat(2_000);
    let pgn = format!("1. e4 {{ {words}finally [%clk 0:04:59] [%eval 1.5] }} *");
    let (mut bench, folder) = open(&pgn, Purpose::Analysing);
    bench.press("End").shows("4:59").shows("+1.5").press("Enter End").shows("finally");
    bench.press("Esc").write("; more\n");
    assert!(saved_movetext(&mut bench, &folder).contains(&format!("{words}finally more")));
}

#[test]
fn a_finished_position_cannot_be_played_on() {
    open(ANNOTATED, Purpose::Reading).0.press("End").write("v").shows("step back to play on");
}

#[test]
fn letters_are_keys_in_a_replay_until_the_typing_line_opens() {
    let (mut bench, _folder) = open("1. d4 *", Purpose::Reading);
    bench.write("d").shows(": to type a command").write("af4\n").shows("├ 1.f4").shows("unsaved");
    bench.press("Esc").write("u").lacks("f4").lacks("unsaved");
}

#[test]
fn a_move_is_made_with_the_cursor_or_the_mouse() {
    let (mut bench, _folder) = open("*", Purpose::Analysing);
    bench.write("#").press("Enter Up Up Enter Esc").shows("1. e4");
    bench.click(15, 4).click(15, 8).shows("c5").press("Left").shows("Black to move");
}

#[test]
fn a_promotion_takes_its_letter_before_any_command_does() {
    for (purpose, keys) in [(Purpose::Reading, "aa8\nq\n"), (Purpose::Analysing, "a8\nq\n")] {
        open("[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"] *", purpose).0.write(keys).shows("a8=Q+");
    }
}

#[test]
fn a_move_is_annotated_promoted_and_deleted_by_keys() {
    let (mut bench, _folder) = open("1. e4 (1. d4 {solid}) *", Purpose::Analysing);
    bench.press("Down").write("; enough\n").shows("1.d4 solid enough");
    bench.write("$?!\n").shows("1.d4?!").write("$").press("Enter").shows("1.d4! ");
    bench.press("Ctrl-P").shows("1. d4!").shows("├ 1.e4");
    bench.press("Del").shows("Deleted 1. d4;").lacks("solid");
    bench.press("Ctrl-U").shows("solid enough").press("Ctrl-Y").lacks("solid");
}

/// The moves and notes of the game as it is saved, on one line.
fn saved_movetext(bench: &mut Bench, folder: &TempDir) -> String {
    bench.press("Ctrl-S");
    let saved = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    saved.trim().rsplit("\n\n").next().unwrap().replace('\n', " ")
}

#[test]
fn the_pen_draws_with_the_keys() {
    let (mut bench, folder) = open("*", Purpose::Reading);
    bench.write("@").shows("Drawing in green").press("Down Down Enter Up Up");
    assert_snapshot!("drawing", bench.text());
    bench.press("Enter").shows("Drew the green arrow from e2 to e4.");
    bench.press("Tab @ Down Right Enter Enter").shows("Drew the red square d5.");
    bench.press("Enter Up Esc Backspace").shows("Erased").press("Ctrl-U Esc").lacks("Drawing in");
    assert_eq!(saved_movetext(&mut bench, &folder), "{ [%cal Ge2e4] } { [%csl Rd5] } *");
    bench.write("@#").lacks("Drawing in").shows("pick up").write("@").press("Esc").lacks("pick up");
}

#[test]
fn a_move_gives_up_a_half_drawn_arrow() {
    let (mut bench, _folder) = open("*", Purpose::Analysing);
    bench.write("@").press("Enter Up").shows("arrow ends");
    bench.write("d4\n").lacks("arrow ends").shows("Drawing in green");
}

#[test]
fn down_is_not_offered_for_a_variation_while_it_moves_the_pen() {
    let (mut bench, _folder) = open("1. e4 (1. d4) *", Purpose::Reading);
    bench.press("Right").shows("↓ for").write("@").lacks("↓ for").press("Esc").shows("↓ for");
}

#[test]
fn the_right_button_draws_and_so_does_the_left_with_the_pen() {
    let (mut bench, folder) = open("*", Purpose::Analysing);
    let c7 = (15, 4);
    let c5 = (15, 8);
    let off_the_board = (0, 0);
    for end in [c5, c7, off_the_board] {
        bench.mouse(MouseEventKind::Down(MouseButton::Right), c7.into());
        bench.mouse(MouseEventKind::Drag(MouseButton::Right), c5.into());
        bench.mouse(MouseEventKind::Up(MouseButton::Right), end.into());
    }
    bench.write("@@").drag(c5, c7).shows("Drew the red arrow from c5 to c7.");
    assert_eq!(saved_movetext(&mut bench, &folder), "{ [%csl Gc7] } { [%cal Gc7c5,Rc5c7] } *");
}

#[test]
fn tags_are_filled_in_on_a_form() {
    let (mut bench, _folder) = open("1. e4 *", Purpose::Analysing);
    bench.press("Ctrl-T").write("Pike\nQuill\nwon\n").shows("`won` is no result");
    bench.press("Ctrl-U").write("1-0").press("Esc End").shows("Game over  1-0").shows("Quill");
}

#[test]
fn a_paste_loads_and_a_slip_stays_on_the_typing_line() {
    let (mut bench, _folder) = open("*", Purpose::Analysing);
    bench.paste("1. e4 e5 2. Nf3\n").shows("2. Nf3").shows("C40");
    bench
        .write("Nc5 Bc4 Bc5 c3 Nf6\n")
        .shows("no black knight can reach c5")
        .shows("› Nc5 Bc4 Bc5 c3 Nf6")
        .press("Esc");
    bench.paste(ANNOTATED).shows("Loaded Pike, Odile against Quill, Tomas");
    bench.paste("delete").shows("› delete").press("Esc");
    bench.press("Ctrl-U").shows("2. Nf3");
}

#[test]
fn a_position_is_set_up_with_the_palette_and_says_why_not() {
    let (mut bench, _folder) = open("*", Purpose::Analysing);
    bench.write("setup\n").click_on("clear").shows("White has 0 kings");
    bench.write("Ke1 ke8 Q\n").press("Up Enter").shows("Black is in check, but it is not");
    bench.click_on("done").shows("Set up");
    bench.press("]").write("black\ndone\nfen\n").shows("4k3/8/8/8/4Q3/8/8/4K3 b - - 0 1");
}

#[test]
fn an_engine_line_is_played_into_the_game() {
    let (mut bench, _folder) = open("1. f3 e5 2. g4 *", Purpose::Analysing);
    bench.press("End").write("=");
    bench.wait_for("#-1");
    bench.write("*1").shows("Game over  0-1").shows("Qh4#");
}

#[test]
fn editing_a_comment_keeps_the_rest_of_it_and_takes_a_long_paste_whole() {
    let comment = "Plans:\n\n- a4\u{a0}now \u{200f}x";
    let (mut bench, folder) = open(&format!("1. e4 {{{comment}}} *"), Purpose::Analysing);
    bench.press("End").write(";\n").press("Ctrl-S").shows("Saved already");
    let pasted = "\n- more".repeat(1_000);
    bench.write(";").paste(&pasted).press("Enter Ctrl-S");
    let saved = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert!(saved.contains(&format!("{{ {comment}{pasted} }}")), "{saved}");
}

#[test]
fn a_paste_on_the_typing_line_keeps_its_lines_only_in_a_note() {
    let (mut bench, folder) = open("1. e4 *", Purpose::Analysing);
    bench.press("End").write("note ").paste("Plans:\r\r- a4\u{a0}now").shows("Plans:  - a4");
    bench.write("\ntag Site ").paste("\u{202a}Old\nHarbour").press("Enter Ctrl-S");
    let saved = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert!(saved.contains("{ Plans:\n\n- a4\u{a0}now }"), "{saved}");
    assert!(saved.contains("[Site \"Old Harbour\"]"), "{saved}");
}

#[test]
fn unsaved_edits_are_offered_next_time() {
    let (mut bench, folder) = open("1. e4 *", Purpose::Analysing);
    bench.write("d4\n;half a thought\n").press("Esc").shows("Keep them as a draft");
    assert!(bench.press("Enter").has_ended());
    drop(bench);
    let mut bench = open_again(&folder, Purpose::Reading);
    bench.shows("has unsaved edits").lacks("d4").press("Enter").shows("1.d4 half a thought");
    bench.press("Esc Up Enter");
    assert_eq!(folder.path().join("chess/drafts").read_dir().unwrap().count(), 0);
}

#[test]
fn one_key_goes_to_the_next_game_that_can_be_shown() {
    let games =
        "[White \"Pike\"] 1. e4 *\n\n[Variant \"Atomic\"] 1. e4 *\n\n[White \"Quill\"] 1. d4 *";
    let (mut bench, _folder) = open(games, Purpose::Analysing);
    bench.shows("games.pgn 1/3").write("c4\n>").shows("games.pgn 3/3").shows("Quill");
    bench.shows("kept as a draft").shows("Passed over 1 game").write(">").shows("no later game");
    bench.write("<").press("Enter").shows("1.c4").press("Ctrl-S").shows("Saved to");
    bench.write(">").shows("Quill").lacks("draft");
}

#[test]
fn the_explorer_plays_a_move_and_lists_its_games() {
    let games = "1. e4 e5 1-0\n\n1. e4 c5 0-1\n\n[White \"Quill\"] 1. d4 d5 1-0";
    let (mut bench, _folder) = open(games, Purpose::Reading);
    bench.write("/");
    bench.wait_for("3 games");
    bench.press("Down").write("g").shows("Games with 1. d4").wait_for("Quill");
    bench.press("Enter").shows("Black to move").press("Esc Esc");
    bench.press("Enter").shows("├ 1.d4").shows_at_every_size("Explorer");
}

#[test]
fn no_key_has_two_meanings() {
    let folder = folder_with(ANNOTATED);
    let mut context = testing::context(Interface::Screen, folder.path());
    for purpose in [Purpose::Reading, Purpose::Analysing] {
        let mut screen = screen(&folder, 1, purpose);
        for letter in "] = /]a/=".chars() {
            screen.update(Input::Key(tui_kit::KeyCode::Char(letter).into()), &mut context);
            screen.pane.set_typed("");
            let clashes = keys(screen.pane.session(), &screen.state).keymap().clashes();
            assert!(clashes.is_empty(), "after {letter:?}: {clashes:?}");
        }
    }
    let mut board = SetupBoard::new(&Position::start());
    for cursor in [None, "e4".parse().ok()] {
        board.cursor = cursor;
        assert!(set_up::keys(&board, Color::White).keymap().clashes().is_empty());
    }
}

#[test]
fn a_game_with_no_file_asks_for_one_and_stays() {
    let folder = tempfile::tempdir().unwrap();
    let tree = chess_core::tree::GameTree::new(Position::start());
    let mut bench = Bench::at(Destination::NewAnalysis(Box::new(tree)));
    bench.write("e4\n").press("Esc Down Enter").shows("has no file yet").shows("› save");
    let path = folder.path().join("new.pgn");
    assert!(bench.write(&format!("{}\n", path.display())).press("Esc").has_ended());
    assert!(fs::read_to_string(path).unwrap().contains("1. e4 *"));
}

#[test]
fn a_game_in_play_is_borrowed_and_goes_back_with_its_saved_note() {
    let setup = Setup::new(Position::start(), false);
    let mut bench = Bench::at(Destination::NewGame(Box::new(setup)));
    bench.write("e4\n").press("Ctrl-A").write(";the king's pawn\n>").shows("go back first");
    bench.press("Ctrl-S").shows("Saved to").press("Esc").shows("Note: the king's pawn");
    bench.write("e5\n");
    let paths = Library::new(Some(bench.data_folder())).paths();
    assert_eq!(paths.len(), 1);
    assert!(fs::read_to_string(&paths[0]).unwrap().contains("{ the king's pawn } 1... e5"));
}

#[test]
fn a_note_made_by_way_of_the_review_is_saved_in_place() {
    let others = "1. c4   c5 *\n\n1. d4   d5 *\n\n";
    let folder = folder_with(&format!("{others}1. f3 e5 2. g4 Qh4# 0-1\n"));
    let mut bench = Bench::new(|_| screen(&folder, 3, Purpose::Reading));
    bench.resize(200, 30).shows("< > game").write("ra").wait_for("; note").lacks("< > game");
    bench.resize(80, 24).write(";mind the diagonal\n");
    bench.press("Ctrl-S").shows("Saved to").shows("game 3");
    let saved = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert!(saved.starts_with(others) && saved.contains("diagonal"), "{saved}");
    assert_eq!(saved.matches("1. f3").count(), 1, "{saved}");
    bench.press("Esc Esc").shows("games.pgn 3/3").shows("a analyse").lacks("unsaved");
}

#[test]
fn marks_that_were_asked_for_come_after_the_review_has_been_left() {
    let (mut bench, _folder) = open("1. f3 e5 2. g4 Qh4# 0-1\n", Purpose::Reading);
    bench.write("ra").press("Esc").wait_for("g4??").shows("unsaved");
}

#[test]
fn a_review_gives_the_game_back_at_the_move_that_was_in_view() {
    let (mut bench, _folder) = open("1. f3 e5 (1... d5) 2. g4 Qh4# 0-1\n", Purpose::Reading);
    bench.press("Right Down").write("r").shows("Review").press("End Esc");
    bench.write(":fen\n").shows("ppp1pppp/8/3p4/8/5P2");
}
