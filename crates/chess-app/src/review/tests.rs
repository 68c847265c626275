//! The review's screen, over a stand-in engine that knows one game and can be held back.
//!
//! Retries and puzzles use the real engine, in positions where a piece simply hangs.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use chess_core::pgn::Reader;
use chess_core::{Color, Game, Position, Score};
use chess_engine::{Analyser, Analysis, EngineError, Limits, Line, Monitor};
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::library::NewGame;
use chess_files::open_game::OpenGame;
use chess_files::repertoires::Sources;
use chess_study::review::Effort;
use insta::assert_snapshot;
use tui_kit::Event;

use super::command::Command;
use super::keys::keys;
use super::reviewer::Reviewer;
use super::screen::ReviewScreen;
use super::session::ReviewSession;
use crate::board::pane::BoardPane;
use crate::board::session::Session;
use crate::context::{Context, Interface};
use crate::exit::{self, Ownership};
use crate::play::setup::Setup;
use crate::route::{Destination, Route};
use crate::testing::{self, Bench};

/// White gives a knight away, and Black does not take it.
const GAME: &str = "[White \"Ada\"]\n[Black \"Ben\"]\n\n1. e4 e5 2. Nf3 d6 3. Ng5 Nf6 *\n";

/// For each position of the game, the score of the side to move and the best line.
const OPINIONS: [(i32, &str); 7] = [
    (20, "e4 e5"),
    (-20, "e5 Nf3"),
    (20, "Nf3 d6"),
    (-20, "d6 d4"),
    (30, "d4 exd4"),
    (400, "Qxg5 d4 Qd8"),
    (0, "Nf3 Be7"),
];

/// The opinion of `wanted`, if that is a position of the game.
fn opinion_of(wanted: &Position) -> Option<(i32, &'static str)> {
    let mut positions = vec![Position::start()];
    for text in ["e4", "e5", "Nf3", "d6", "Ng5", "Nf6"] {
        let last = positions.last().unwrap();
        positions.push(last.after(last.read_move(text).unwrap()));
    }
    positions.iter().position(|position| position == wanted).map(|ply| OPINIONS[ply])
}

struct StandIn;

impl Analyser for StandIn {
    fn name(&self) -> &'static str {
        "Stand-in"
    }

    fn new_game(&mut self) -> Result<(), EngineError> {
        Ok(())
    }

    fn analyse(
        &mut self,
        game: &Game,
        _: &Limits,
        _: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        let Some((score, line)) = opinion_of(game.position()) else { return Ok(None) };
        let mut position = game.position().clone();
        let mut moves = Vec::new();
        for text in line.split(' ') {
            let next = position.read_move(text).unwrap();
            position = position.after(next);
            moves.push(next);
        }
        let first = moves.remove(0);
        Ok(Analysis::new(9, vec![Line::new(Score::Centipawns(score), first, moves)]))
    }
}

/// A session on game `number` of `file`. Its review runs once the sender is dropped.
fn held_session(file: &Path, number: u64, context: &Context) -> (ReviewSession, Sender<()>) {
    let files = [file.to_owned()];
    let listed = Collection::open_at(&files, Some(number), EncodingOption::default()).unwrap();
    let game = OpenGame::open(listed, &context.app.library()).unwrap();
    let (hold, released) = mpsc::channel();
    let start = move || {
        released.recv().ok();
        Ok(Reviewer { engines: vec![Box::new(StandIn)], effort: Effort::Nodes(1) })
    };
    (ReviewSession::with_reviewer(game, start, context), hold)
}

/// The screen on the last game of `text`, which is in `games.pgn` in the data folder.
fn held(text: &str) -> (Bench, Sender<()>) {
    let mut hold = None;
    let bench = Bench::new(|context| {
        let file = context.app.data_folder().unwrap().join("games.pgn");
        fs::write(&file, text).unwrap();
        let (session, sender) = held_session(&file, text.matches('*').count() as u64, context);
        hold = Some(sender);
        ReviewScreen { pane: BoardPane::new(session) }
    });
    (bench, hold.unwrap())
}

fn reviewed(text: &str) -> Bench {
    let (mut bench, _) = held(text);
    bench.wait_until(|driver| !driver.text().contains("Reviewing"));
    bench
}

fn against_the_computer() -> String {
    format!("[Computer \"white 3\"]\n{GAME}")
}

fn finish_tasks(bench: &mut Bench) {
    bench.wait_until(|driver| driver.context().app.tasks.is_empty());
}

/// Does what the screen that lent the game would do as it closes.
fn close_returned_game(bench: &mut Bench) {
    bench.change(|context| {
        let game = context.app.returned_game.take().unwrap();
        exit::release(game, Ownership::Owned, context);
    });
}

/// Whether a stored puzzle is solved by taking the knight.
fn is_kept(bench: &Bench) -> bool {
    let files = fs::read_dir(bench.data_folder()).unwrap().map(|entry| entry.unwrap().path());
    let mut texts = files.filter_map(|path| fs::read_to_string(path).ok());
    texts.any(|text| text.contains("\"Qxg5"))
}

/// Fool's mate, played here and left on the last move.
fn own_game() -> Bench {
    let mut bench = Bench::at(Destination::NewGame(Box::new(Setup::new(Position::start(), false))));
    bench.write("f3\ne5\ng4\nQh4\n");
    bench
}

fn saved_game(bench: &Bench) -> String {
    let paths = bench.context().app.library().paths();
    assert_eq!(paths.len(), 1);
    fs::read_to_string(&paths[0]).unwrap()
}

#[test]
fn the_screens_look_like_this() {
    let (mut bench, hold) = held(GAME);
    assert_snapshot!("running", bench.text());
    drop(hold);
    assert_snapshot!("overview", bench.wait_for("costliest move was").text());
    assert_snapshot!("blunder", bench.write("n").text());
    assert_snapshot!("refutation", bench.write("w").text());
    assert_snapshot!("retry", bench.write("r").text());
}

#[test]
fn the_keys_go_from_mistake_to_mistake() {
    let mut bench = reviewed(GAME);
    bench.shows("Philidor Defense").shows("costliest move was");
    bench.press("Right").shows("1. e4 is a book move.");
    bench.write("n").shows("3. Ng5?? leaves the knight on g5 to be taken.");
    bench.write("n").shows("3... Nf6?? misses Qxg5, which wins the knight on g5.");
    bench.write("n").shows("There is no later mistake.");
    bench.write("p").shows("3. Ng5?? leaves");
    bench.write("on").shows("There is no later mistake of White's.");
}

#[test]
fn a_key_that_comes_early_waits_for_the_first_mistake() {
    let (mut bench, hold) = held(GAME);
    bench.write("n").lacks("no later mistake");
    drop(hold);
    bench.wait_for("Blunder");
}

#[test]
fn lines_open_and_close() {
    let mut bench = reviewed(GAME);
    bench.write("b").shows("step to a move");
    bench.write("nw").shows("After 3. Ng5?? comes 3... Qxg5").press("End Esc").shows("Blunder");
    bench.write("b").shows("Better than 3. Ng5?? is 3. d4").write("b").shows("Blunder");
}

#[test]
fn a_retry_hides_the_answer_and_takes_any_good_move() {
    let mut bench = reviewed(GAME);
    bench.write("r").shows("White played 3. Ng5?? here.").lacks("leaves");
    bench.write("Ke3\n").shows("Ke3:");
    bench.write("Ba6\n").wait_for("No: Ba6 leaves the bishop on a6 to be");
    bench.write("d4\n").wait_for("Yes: d4 is the best move.");
    bench.press("Enter").shows("Black played 3... Nf6?? here.").lacks("Qxg5");
    bench.write("!").shows("the piece on d8").lacks("Qxg5").write("!").shows("play Qxg5");
    bench.write("<").shows("White played").write(">").shows("Black played");
    bench.write(".").shows("is 3... Qxg5").press("Enter").shows("There is no further mistake.");
}

/// The game with scores of its own, by which the later blunder is the worse.
const SCORED: &str = "[Site \"https://lichess.org/larkfield\"]\n\n\
    1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.2]} d6 {[%eval 0.3]} \
    3. Ng5 {[%eval -3.0]} Nf6 {[%eval 6.0]} *\n";

#[test]
fn a_retry_waits_for_the_review_and_starts_with_the_worst_mistake() {
    let (mut bench, hold) = held(SCORED);
    bench.write("r").shows("when the review ends");
    drop(hold);
    bench.wait_for("Black played 3... Nf6??").shows("Retry 1/2");
    bench.write("<").shows("no earlier mistake").lacks("Qxg5");
    bench.write(">").shows("White played 3. Ng5??").shows("Retry 2/2");
    bench.write(">").shows("There is no further mistake.");
    bench.write("r").shows("White played").write(">").shows("Black played");
}

#[test]
fn the_better_move_is_named_and_drawn_but_not_in_a_retry() {
    let has_green = |bench: &Bench| {
        bench.buffer().content.iter().any(|cell| cell.fg == ratatui::style::Color::Indexed(28))
    };
    let mut bench = reviewed(GAME);
    assert!(!has_green(&bench));
    bench.write("n").shows_at_every_size("Better was 3. d4.");
    assert!(has_green(&bench));
    bench.write("r").lacks("Better was");
    assert!(!has_green(&bench));
}

#[test]
fn a_message_that_has_no_room_leaves_no_ellipsis_on_a_whole_one() {
    let mut bench = reviewed(GAME);
    // The refusal takes two rows and the hint a third, which leaves none for the task.
    bench.write("r!").shows("Find a better").write(&format!("{}\n", "z".repeat(15)));
    bench.resize(60, 18).shows("is not a move").shows("Hint:").lacks("Find a better").lacks("…");
}

#[test]
fn a_blunder_with_many_better_moves_is_kept_too() {
    // Any sensible move is as good as another in place of 3. Ng5.
    reviewed(GAME).press("k Enter").wait_for("1 mistake is kept").lacks("made no puzzle");
}

#[test]
fn the_board_commands_ask_about_the_position_in_view() {
    let mut bench = reviewed(GAME);
    bench.write("n:fen\n").shows("4p1N1/4P3").write(":opening\n").shows("C41");
    bench.write(":Qxg5\n").shows("press r to retry");
    bench.write("rmoves f3\n").shows("Nxe5");
}

#[test]
fn the_mouse_goes_to_a_move_or_a_place_in_the_graph() {
    let mut bench = reviewed(GAME);
    bench.click_on("Nf3").shows("2. Nf3 is a book move.");
    bench.click_on("●").shows("3. Ng5?? leaves");
    bench.wheel(1).shows("3... Nf6?? misses");
    bench.click_on("r retry").shows("Black played");
    bench.click_on("Nf3").shows("2. Nf3 is a book move.");
}

#[test]
fn it_fits_every_window() {
    reviewed(GAME).write("n").shows_at_every_size("3. Ng5?? leaves");
    reviewed(GAME).shows_in_every_window("costliest");
    let mut empty = reviewed("[White \"Ada\"]\n\n*\n");
    empty.write("nprbw").press("End").shows_at_every_size("no moves to review");
}

#[test]
fn looking_changes_no_file_and_leaves_no_draft() {
    let mut bench = reviewed(GAME);
    bench.write("nbq").press("Esc");
    assert!(!bench.context().app.returned_game.as_ref().unwrap().has_edits());
    assert!(bench.context().app.library().drafts().idle().is_empty());
    assert_eq!(fs::read_to_string(bench.data_folder().join("games.pgn")).unwrap(), GAME);
}

#[test]
fn the_analysis_board_gets_the_game_itself_once_the_review_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let context = &mut testing::context(Interface::Screen, folder.path());
    let file = folder.path().join("pupil.pgn");
    let others = "1.d4   d5 *\n\n1.c4 {kept as typed} *\n\n";
    fs::write(&file, format!("{others}{GAME}")).unwrap();
    let (mut session, hold) = held_session(&file, 3, context);

    assert!(matches!(session.execute(Command::Analyse, context).unwrap(), Route::Stay));
    session.advance(context);
    assert_eq!(session.take_due_command(context), None);
    drop(hold);
    let deadline = Instant::now() + Duration::from_secs(60);
    while session.take_due_command(context).is_none() {
        assert!(Instant::now() < deadline);
        std::thread::yield_now();
        session.advance(context);
    }

    for command in [Command::NextError, Command::BetterLine, Command::Retry, Command::BetterLine] {
        assert_eq!(keys(&session).keymap().clashes(), Vec::<String>::new());
        session.execute(command, context).unwrap();
    }
    let route = session.execute(Command::Analyse, context).unwrap();
    let Route::Open(Destination::Analysis(mut game)) = route else { panic!("{route:?}") };
    assert_eq!(game.game().moves().len(), 5);
    game.save().unwrap();
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.starts_with(others) && saved.contains("Blunder:"), "{saved}");
}

#[test]
fn marks_that_were_asked_for_reach_a_game_that_has_been_closed() {
    let (mut bench, hold) = held(GAME);
    bench.write("a").shows("will open when the review ends").event(Event::Terminate);
    close_returned_game(&mut bench);
    drop(hold);
    finish_tasks(&mut bench);
    let drafts = bench.context().app.library().drafts().idle();
    assert!(drafts[0].game().unwrap().to_string().contains("Blunder:"));
    assert_eq!(fs::read_to_string(bench.data_folder().join("games.pgn")).unwrap(), GAME);
}

#[test]
fn your_own_game_is_saved_with_its_marks() {
    let mut bench = own_game();
    bench.press("Enter").wait_for("The review is saved with the game.");
    bench.press("Esc").shows("Game over").shows("g4??").event(Event::Terminate);
    assert!(saved_game(&bench).contains("Blunder:"));
    assert!(bench.context().app.drafts.is_empty());
}

#[test]
fn your_own_game_gets_the_marks_that_you_asked_for_and_did_not_wait_for() {
    for way_out in [Event::Terminate, Event::Key(tui_kit::KeyCode::Esc.into())] {
        let mut bench = own_game();
        bench.press("Enter a").event(way_out);
        bench.wait_until(|driver| driver.context().app.owed_marks.is_empty());
        bench.event(Event::Terminate);
        assert!(saved_game(&bench).contains("Blunder:"));
    }
}

#[test]
fn a_game_that_is_unfinished_or_was_only_resumed_is_not_marked_unasked() {
    let mut bench = Bench::at(Destination::NewGame(Box::new(Setup::new(Position::start(), false))));
    bench.write("f3\ne5\ng4\n").press("Ctrl-R").wait_for("costliest").event(Event::Terminate);
    assert!(!saved_game(&bench).contains("Blunder"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("theirs.pgn");
    let text = "1. f3 e5 2. g4 Qh4# 0-1\n";
    fs::write(&file, text).unwrap();
    let mut bench = Bench::at(Destination::Resume(file.clone()));
    bench.press("Ctrl-R").wait_for("costliest").event(Event::Terminate);
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn mistakes_are_kept_on_request() {
    let mut bench = reviewed(GAME);
    bench.write("k").shows("Which player are you?").press("Esc");
    finish_tasks(&mut bench);
    assert!(!is_kept(&bench));
    bench.press("k Down Enter").wait_for("1 mistake is kept as a puzzle.");
    assert!(is_kept(&bench));
    bench.press("k Down Enter").wait_for("among your puzzles already");
}

#[test]
fn a_request_to_keep_outlives_the_screen() {
    let (mut bench, hold) = held(GAME);
    bench.press("k Down Enter").shows("when the review ends").event(Event::Terminate);
    assert!(bench.has_ended() && !is_kept(&bench));
    drop(hold);
    bench.change(|context| _ = exit::finish(context));
    assert!(is_kept(&bench));
}

#[test]
fn the_puzzles_open_once_the_mistakes_are_among_them() {
    let (mut bench, hold) = held(GAME);
    bench.press("k Down Enter t").shows("The puzzles will open when");
    drop(hold);
    finish_tasks(&mut bench);
    assert!(is_kept(&bench));
    bench.wait(0).lacks("The puzzles will open when");
}

#[test]
fn mistakes_against_the_computer_are_kept_only_if_the_review_ends() {
    let mut bench = reviewed(&against_the_computer());
    bench.wait_for("1 mistake is kept as a puzzle.");
    assert!(is_kept(&bench));

    let (mut bench, hold) = held(&against_the_computer());
    bench.press("Esc");
    drop(hold);
    finish_tasks(&mut bench);
    assert!(!is_kept(&bench));
}

#[test]
fn the_mistakes_of_the_computer_are_never_kept() {
    let mut bench = reviewed(&format!("[Computer \"black 3\"]\n{GAME}"));
    bench.press("k").lacks("Which player");
    finish_tasks(&mut bench);
    bench.write("t").wait_for("You played Ng5").write("skip\n").wait(0).lacks("You played");
}

#[test]
fn a_game_with_no_mistake_has_nothing_to_retry() {
    let mut bench = reviewed("1. e4 e5 2. Nf3 *\n");
    bench.write("r").shows("There is nothing to retry: neither side made a mistake.");
}

#[test]
fn a_game_that_was_played_here_opens_again_with_its_review() {
    let mut bench = own_game();
    bench.press("Enter").wait_for("The review is saved with the game.").press("Esc Enter");
    bench.shows("costliest move was 2. g4??").lacks("Reviewing").press("Esc");
    assert!(saved_game(&bench).contains("[Review "));
    bench.write("undo\n").write("d5\n").event(Event::Terminate);
    let paths = bench.context().app.library().paths();
    let mut texts = paths.iter().map(|path| fs::read_to_string(path).unwrap());
    assert!(!texts.find(|text| text.contains("[Result \"*\"]")).unwrap().contains("[Review "));
}

#[test]
fn a_lapse_from_the_repertoire_is_named_at_the_start_and_at_its_move() {
    const LAPSE: &str = "2... d6 left your repertoire, which has 2... Nc6.";
    let mut bench = Bench::new(|context| {
        let folder = context.app.data_folder().unwrap();
        let [games, repertoire] = ["games.pgn", "black.pgn"].map(|name| folder.join(name));
        fs::write(&games, against_the_computer()).unwrap();
        fs::write(&repertoire, "1. e4 e5 2. Nf3 Nc6 *").unwrap();
        Sources::open(folder).unwrap().add_file(&repertoire, Color::Black).unwrap();
        ReviewScreen { pane: BoardPane::new(held_session(&games, 1, context).0) }
    });
    bench.wait_until(|driver| driver.text().contains(LAPSE));
    bench.press("Right Right Right");
    assert!(!bench.text().contains(LAPSE));
    bench.press("Right");
    assert!(bench.text().contains(LAPSE));
}

#[test]
fn a_review_that_is_left_on_the_way_to_the_analysis_board_is_stored_after_its_puzzles() {
    let mut hold = None;
    let mut bench = Bench::new(|context| {
        let text = GAME.replace('*', "1-0");
        let tree = Reader::new(text.as_bytes()).next().unwrap().unwrap().parse().0;
        let library = context.app.library();
        library.importer().add(vec![NewGame::new(tree, Color::Black).unwrap()]).unwrap();
        let (session, sender) = held_session(&library.files()[0], 1, context);
        hold = Some(sender);
        ReviewScreen { pane: BoardPane::new(session) }
    });
    bench.write("a").press("Esc");
    close_returned_game(&mut bench);
    drop(hold);
    bench.wait_until(|driver| driver.context().app.library().summary().to_review == 0);
    assert!(is_kept(&bench));
}
