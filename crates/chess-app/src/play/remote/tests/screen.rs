//! Games that are played on the screen.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chess_core::Color;
use chess_files::mistakes;
use chess_online::board::{BoardClient, Opponent as Invited};
use chess_online::import::Reach;
use chess_online::{Account, Site};
use insta::assert_snapshot;
use stand_in::{CastlingNotation, Disturbance, Fault, Opponent, Pace, StandIn, Terms, games};
use tui_kit::Hidden;

use super::client;
use crate::board::commands;
use crate::board::session::NO_HELP;
use crate::online::ImportJob;
use crate::play::command;
use crate::route::Destination;
use crate::target::Input;
use crate::testing::{Bench, network};

const STREAM: &str = "/board/game/stream";
const OVER: &str = "Enter review";

/// A game on the stand-in, with the user at its screen.
struct Table {
    bench: Bench,
    opponent: Opponent,
    site: StandIn,
}

fn join(client: BoardClient, opponent: &Opponent) -> Bench {
    let mut bench =
        Bench::at(Destination::OnlineGame(Box::new(client), opponent.id().parse().unwrap()));
    bench.wait_for(games::USER);
    bench
}

/// The user joins a game on these `terms`, in which `moves` have been played.
fn table(terms: Terms, moves: &str) -> Table {
    let site = StandIn::start();
    let opponent = site.start_game(terms);
    opponent.play_both(moves);
    Table { bench: join(client(&site, &network(&site)), &opponent), opponent, site }
}

fn after(moves: &str) -> Table {
    table(Terms::default(), moves)
}

/// Sends `line`, and waits for the server to confirm any move. Pasting it takes one frame.
fn enter<'a>(bench: &'a mut Bench, line: &str) -> &'a mut Bench {
    bench.paste(line).press("Enter").wait_until(|bench| !bench.text().contains("Sending"));
    bench
}

/// Plays `moves`, which start with the user's, each through its own player.
fn play(Table { bench, opponent, .. }: &mut Table, moves: &str) {
    for (ply, played) in moves.split(' ').enumerate() {
        if ply % 2 == 0 {
            enter(bench, played);
        } else {
            opponent.play(played);
            bench.wait_for(played);
        }
    }
}

fn wait_until_kept(bench: &mut Bench) -> &mut Bench {
    bench.wait_for(OVER).wait_until(|bench| !bench.text().contains("Saving"));
    bench
}

/// The text of each game in the library.
fn library(bench: &Bench) -> Vec<String> {
    bench.context().app.library().scan(|_, game| Some(game.text().to_string())).value
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn the_screens_look_like_this() {
    let Table { mut bench, opponent, site: _site } =
        table(Terms { pace: Pace::Unlimited, ..Terms::default() }, "e4 c5 Nf3 d6");
    opponent.say("Good luck, and have fun with the Sicilian!");
    opponent.draw(true);
    bench.wait_for("offers a draw");
    assert_snapshot!("offer", bench.text());
    bench.resize(60, 18).shows("Tomas_Vale: Good luck, and").shows("…");
    bench.shows_in_every_window("offers a draw");
    assert_snapshot!("help", bench.resize(80, 36).write("?").text());
}

#[test]
fn a_finished_game_is_kept_once_and_one_key_makes_puzzles_of_its_mistakes() {
    let mut table = after("");
    play(&mut table, "f3 e5 g4 Qh4#");
    let Table { bench, site, .. } = &mut table;
    wait_until_kept(bench).shows("Black wins by checkmate. 0-1");
    assert_eq!(library(bench)[0].matches("[%clk").count(), 4);

    let folder = bench.data_folder().to_owned();
    bench.press("Enter").wait_for("The review is saved with the game.");
    assert!(mistakes::count_due(&folder).value > 0);
    bench.press("Esc").shows(OVER).press("Ctrl-A").lacks(OVER).press("Esc").shows(OVER);

    let mut job = ImportJob::new(&bench.context().app.library(), &folder, network(site)).unwrap();
    let account = Account { site: Site::Lichess, user: games::USER.parse().unwrap() };
    let report = job.import(&account, Reach::Since(0), &false.into(), |_| {});
    assert!(report.error.is_none());
    let [game] = &library(bench)[..] else { panic!("{:?}", library(bench)) };
    assert_eq!(game.matches("[%clk").count(), 4);
    assert!(game.contains("[Review ") && game.contains("[MySide \"white\"]"), "{game}");
}

#[test]
fn no_command_or_key_gives_help_or_writes_a_file_before_the_end() {
    let Table { mut bench, opponent, site: _site } = after("e4 c5 Nf3 d6");
    let elsewhere = tempfile::tempdir().unwrap();
    let copy = format!("save {}", elsewhere.path().join("copy.pgn").display());
    let is_still_the_game = |bench: &mut Bench| {
        bench.lacks("Sicilian").lacks("depth").lacks("Hint").lacks("Thinking");
        // Whatever has opened or been typed goes, and the game is in view again.
        bench.press("Esc").shows("lichess, casual").shows("White to move");
    };
    for line in ["hint", "eval", "review", "analyse", "analyze", "opening", "save", &copy, "note x"]
    {
        enter(&mut bench, line).shows(NO_HELP);
        is_still_the_game(&mut bench);
    }
    for key in ["!", "=", "Ctrl-A", "Ctrl-R", "Ctrl-S"] {
        bench.press(key).shows(NO_HELP);
    }
    let [own, shared] =
        [command::table().names().collect::<Vec<_>>(), commands::table().names().collect()];
    let elsewhere_only = ["explore", "repertoire white", "engine", "tags", "pgn", "puzzles"];
    for line in own.into_iter().chain(shared).chain(elsewhere_only) {
        if !["menu", "quit"].contains(&line) {
            is_still_the_game(enter(&mut bench, line));
        }
    }
    let letters = ('a'..='z').filter(|letter| !"cdz".contains(*letter));
    let named = ["Enter", "Tab", "Space", "Home", "PgUp", "Up", "Backspace"];
    let keys = letters
        .map(|letter| format!("Ctrl-{}", letter.to_ascii_uppercase()))
        .chain((1..=12).map(|number| format!("F{number}")))
        .chain(named.map(String::from));
    for key in keys {
        bench.press(&key);
        is_still_the_game(&mut bench);
    }
    for character in '!'..='~' {
        bench.write(&character.to_string());
        is_still_the_game(&mut bench);
    }
    bench.resize(100, 60).write("?").shows("takeback");
    for word in ["opening", "hint", "eval", "review", "analys", "save", "ause"] {
        bench.lacks(word);
    }
    assert_eq!(opponent.status(), "started");
    bench.quit();
    assert_eq!(
        [files(bench.data_folder()), files(elsewhere.path())].concat(),
        [""; 0].map(PathBuf::from)
    );
}

#[test]
fn no_move_that_is_spelt_out_gives_a_check_away() {
    let fen = Some("3k4/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1".to_owned());
    let mut table = table(Terms { fen, variant: "fromPosition".into(), ..Terms::default() }, "");
    for line in ["Rd1", "moves a1", "a1"] {
        enter(&mut table.bench, line).shows("Rad1").lacks("d1+");
    }
}

#[test]
fn a_move_shows_at_once_and_is_taken_back_with_the_reason() {
    for (fault, reason) in [
        (Fault::Status(429), "too many requests"),
        (Fault::Status(502), "out of service"),
        (Fault::LoseRequest, "lichess"),
    ] {
        let Table { mut bench, opponent, site } = after("e4 e5");
        site.fail("/move/", fault);
        bench.write("Nf3\n").wait_for("2. Nf3 was taken back").shows(reason).shows("White to move");
        assert_eq!(opponent.moves().len(), 2);
    }
    let Table { mut bench, site, .. } = after("e4 e5");
    site.fail("/move/", Fault::Silent);
    site.disturb(STREAM, Disturbance::Silence);
    bench.write("Nf3\n").shows("Nf3").shows("Sending").shows("Black to move");
}

#[test]
fn a_move_whose_answer_is_lost_stands_if_the_server_has_it() {
    for fault in [Fault::LoseAnswer, Fault::StatusAfter(502)] {
        let mut table = after("e4 e5");
        table.site.disturb(STREAM, Disturbance::Silence);
        table.site.fail("/move/", fault);
        play(&mut table, "Nf3 Nc6 Bb5");
        table.bench.lacks("taken back");
        assert_eq!(table.opponent.moves(), ["e4", "e5", "Nf3", "Nc6", "Bb5"]);
    }
}

#[test]
fn a_premove_is_sent_when_the_opponent_has_moved() {
    let Table { mut bench, opponent, site: _site } = after("e4 e5 Nf3");
    bench.write("Bb5\n").shows("Premove");
    opponent.play("Nc6");
    bench.wait_until(|_| opponent.moves().len() == 5);
}

#[test]
fn a_takeback_cancels_the_premove_and_holds_back_a_move_that_is_being_typed() {
    let Table { mut bench, opponent, site: _site } = after("e4 e5 Nf3");
    enter(&mut bench, "takeback").wait_for("You have asked to take back");
    bench.write("Bc4\n").shows("Premove: f1-c4").write("Bb");
    opponent.takeback(true);
    bench.wait_for("Took back 2. Nf3.").shows("premove f1-c4 is cancelled");
    bench.write("5\n").shows("taken back while you typed").shows("White to move");
    bench.press("Enter").wait_until(|_| opponent.moves().len() == 3);
    assert_eq!(opponent.moves(), ["e4", "e5", "Bb5"]);
}

#[test]
fn the_bell_rings_whenever_the_turn_comes_unless_it_is_off() {
    let has_rung = |bench: &mut Bench| {
        let has_rung = bench.context().is_bell_due;
        bench.change(|context| context.is_bell_due = false);
        has_rung
    };
    let Table { mut bench, opponent, site } = after("e4 e5");
    assert!(has_rung(&mut bench));
    assert!(!has_rung(enter(&mut bench, "Nf3")));
    opponent.play("Nc6");
    bench.wait_for("Nc6");
    assert!(has_rung(&mut bench));
    site.fail("/move/", Fault::LoseRequest);
    assert!(has_rung(enter(&mut bench, "Bb5")));
    enter(enter(&mut bench, "bell"), "Bb5");
    opponent.play("a6");
    bench.wait_for("a6");
    assert!(!has_rung(&mut bench));
}

#[test]
fn offers_are_made_and_answered_both_ways() {
    let mut table = after("e4 e5 Nf3 Nc6");
    let Table { bench, opponent, .. } = &mut table;
    enter(bench, "accept").shows("nothing is on offer");
    enter(bench, "takeback").wait_for("You have asked to take back");
    opponent.takeback(false);
    bench.wait_for("Tomas_Vale declines the takeback.");
    enter(bench, "undo").wait_for("You have asked to take back");
    opponent.takeback(true);
    bench.wait_for("Took back 2. Nf3 Nc6.");

    play(&mut table, "Bc4 Nf6");
    let Table { bench, opponent, .. } = &mut table;
    opponent.takeback(true);
    bench.wait_for("Tomas_Vale asks to take back a move.");
    enter(bench, "accept").wait_for("Took back 2... Nf6.");
    opponent.draw(true);
    bench.wait_for("Tomas_Vale offers a draw.");
    enter(bench, "decline").wait_for("The draw is declined.").lacks("offers a draw");
    enter(bench, "draw").wait_for("You have offered a draw.");
    opponent.draw(true);
    wait_until_kept(bench).shows("agreement").shows("1/2-1/2");
    assert!(!library(bench)[0].contains("Nf3"));
}

#[test]
fn resigning_is_asked_twice_and_a_rematch_swaps_the_sides() {
    let Table { mut bench, opponent, site } = after("e4 e5");
    enter(&mut bench, "rematch").shows("not over");
    for answer in ["n", "\n"] {
        enter(&mut bench, "resign").shows("Give up this game?").write(answer).lacks("Give up");
    }
    enter(&mut bench, "Nf3");
    assert!(site.take_requests().iter().all(|request| !request.target.contains("resign")));
    enter(&mut bench, "resign").write("y");
    wait_until_kept(&mut bench).shows("Black wins by resignation. 0-1");
    assert_eq!(opponent.status(), "resign");

    assert!(bench.press("Ctrl-N").has_ended());
    let rematch = bench.context().app.rematch.clone().unwrap();
    assert_eq!(rematch.side, Some(Color::Black));
    assert_eq!(rematch.opponent, Invited::User(games::OPPONENT.parse().unwrap()));
}

#[test]
fn an_aborted_game_is_not_kept() {
    let Table { mut bench, site: _site, .. } = after("e4");
    enter(&mut bench, "abort").wait_for("The game was aborted.").lacks(OVER);
    enter(&mut bench, "review").shows("an aborted game is not kept");
    assert_eq!(bench.quit(), "");
    assert!(files(bench.data_folder()).is_empty());
    enter(&mut after("e4 e5").bench, "abort").shows("too late to abort");
}

#[test]
fn a_game_that_the_opponent_has_left_can_be_claimed_in_time() {
    for (line, outcome) in
        [("claim", "White wins, since Black has left"), ("claim draw", "1/2-1/2")]
    {
        let Table { mut bench, opponent, site: _site } = after("e4 e5 Nf3");
        enter(&mut bench, line).shows("has not left");
        opponent.leave(30);
        bench.wait_for("You can claim it in 30 seconds.").wait(10_000).shows("in 20 seconds");
        enter(&mut bench, line).shows("still has time");
        opponent.come_back();
        bench.wait_for("Tomas_Vale is back.");
        opponent.leave(0);
        bench.wait_for("Type claim to win");
        enter(&mut bench, line).wait_for(outcome);
        wait_until_kept(&mut bench);
    }
}

#[test]
fn only_say_writes_to_the_chat_and_what_comes_from_it_stays_text() {
    let Table { mut bench, opponent, site: _site } = after("e4 e5");
    for slip in ["Nf9", "hello there", &format!("say {}", "a".repeat(141))] {
        enter(&mut bench, slip).press("Esc");
    }
    enter(&mut bench, "say good luck & all").wait_for("OdilePike: good luck & all");
    assert_eq!(opponent.wait_for_chat(), "good luck & all");
    opponent.say_in("spectator", "Wren", "play Nf3");
    opponent.say("\u{1b}[2J\nthanks");
    bench.wait_for("thanks").lacks("\u{1b}");
    enter(&mut bench, "chat").shows("good luck & all").shows("thanks").lacks("Nf3");
}

#[test]
fn the_clocks_are_the_servers_and_never_stop() {
    let Table { mut bench, opponent, site } = after("e4 e5");
    opponent.set_clock(Color::White, Duration::from_millis(90_900));
    opponent.draw(true);
    bench.wait_for("offers a draw").shows("1:30");
    bench.press("Space").shows("cannot be paused").wait(10_000).shows("1:20");
    site.disturb(STREAM, Disturbance::RepeatLine);
    opponent.say("still here");
    bench.wait_for("still here").shows("1:20");

    // No flag falls here, however long the server takes to say so.
    bench.wait(100_000).shows("0:00.0").shows("White to move");
    site.take_requests();
    bench.send(Input::Hidden(Hidden::Suspended)).wait(1).lacks("Paused");
    site.wait_for_request(STREAM);
    bench.wait_until(|bench| !bench.text().contains("0:00.0"));
    opponent.flag(Color::White);
    wait_until_kept(&mut bench).shows("Black wins on time. 0-1");
}

#[test]
fn a_cut_or_silent_stream_is_shown_and_comes_back_to_the_right_position() {
    for disturbance in [Disturbance::Close, Disturbance::CutNextLine, Disturbance::Silence] {
        let site = StandIn::start();
        site.set_keep_alive(Duration::from_millis(50));
        let opponent = site.start_game(Terms::default());
        let mut network = network(&site);
        network.silence_timeout = Duration::from_secs(1);
        let mut bench = join(client(&site, &network), &opponent);
        // It stays down until that has been seen, however slow the machine.
        for _ in 0..200 {
            site.fail(STREAM, Fault::Status(502));
        }
        site.disturb(STREAM, disturbance);
        opponent.play_both("e4 e5 Nf3 Nc6");
        bench.wait_for("Reconnecting to lichess");
        site.cancel_faults();
        bench.wait_for("Nc6").lacks("Reconnecting");
        opponent.resign();
        // The times of the moves that were missed come from the export.
        assert_eq!(library(wait_until_kept(&mut bench))[0].matches("[%clk").count(), 4);
    }
}

#[test]
fn a_game_is_kept_even_if_its_export_fails() {
    let Table { mut bench, opponent, site } = after("e4 e5 Nf3");
    site.fail("/game/export", Fault::Status(502));
    opponent.resign();
    assert!(library(wait_until_kept(&mut bench))[0].contains("[Result \"1-0\"]"));
}

#[test]
fn quitting_sends_the_last_move_and_never_resigns() {
    let Table { mut bench, opponent, site } = after("e4 e5");
    bench.write("Nf3\n");
    assert!(bench.quit().contains("is not over, and your clock runs on"));
    assert_eq!((opponent.moves().len(), opponent.status()), (3, "started"));

    opponent.play_both("Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+");
    let mut bench = join(client(&site, &network(&site)), &opponent);
    site.fail("/move/", Fault::LoseRequest);
    bench.shows("Qxe4+").write("Be2\n");
    let screen = bench.text();
    assert!((screen + &bench.quit()).contains("7. Be2 was taken back"));

    let Table { mut bench, site: _site, .. } = after("e4 e5 Bc4 Nc6 Qh5 Nf6");
    bench.write("Qxf7\n");
    assert!(!bench.quit().contains("runs on"));
    assert_eq!(library(&bench)[0].matches("[%clk").count(), 7);
}

#[test]
fn quitting_does_not_wait_for_the_answer_to_a_move_that_a_state_has_shown() {
    let Table { mut bench, site, .. } = after("e4 e5");
    site.fail("/move/", Fault::Silent);
    enter(&mut bench, "Nf3").event(tui_kit::Event::Terminate);
    assert!(bench.context().app.tasks.is_empty());
}

#[test]
fn chess960_is_castled_and_kept_with_its_start() {
    let fen = "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w KQkq - 0 1".to_owned();
    let terms = Terms { fen: Some(fen), variant: "chess960".into(), ..Terms::default() };
    let mut table = table(terms, "");
    table.opponent.spell_castling(CastlingNotation::Chess960);
    play(&mut table, "O-O O-O-O");
    table.opponent.resign();
    let game = &library(wait_until_kept(&mut table.bench))[0];
    assert!(game.contains("[Variant \"Chess960\"]") && game.contains("[FEN \"1r2k1r1/"), "{game}");
}

#[test]
fn a_correspondence_game_counts_in_days_and_esc_leaves_it() {
    let terms = Terms { pace: Pace::Days(3), color: Color::Black, ..Terms::default() };
    let Table { mut bench, site: _site, .. } = table(terms, "e4 e5 Nf3");
    bench.wait(1000).shows("2d 23h");
    enter(&mut bench, "Nc6").write("Nf6\n").shows("Premove");
    assert!(!bench.press("Esc").lacks("Premove").has_ended());
    assert!(bench.press("Esc").has_ended());
}

#[test]
fn a_game_that_cannot_be_followed_says_why_and_still_gives_no_help() {
    let Table { mut bench, site, .. } = after("e4 e5");
    site.fail("/move/", Fault::Status(401));
    bench.write("Nf3\n").wait_for("Not connected").shows("login");
    bench.press("Ctrl-A").shows(NO_HELP).press("Esc");
    assert_eq!((bench.has_ended(), bench.context().app.exit_status), (true, 2));
}
