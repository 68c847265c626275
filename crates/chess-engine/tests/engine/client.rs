//! The UCI client, against real engines: ours always, and Stockfish where it is installed.

use std::time::Duration;

use chess_core::{Game, Position};
use chess_engine::uci::{EngineCommand, InfoReader, InvalidCommand, UciEngine, UciOption};
use chess_engine::{Analyser, Analysis, Clock, Fault, Limits, Line, Monitor, Score, Unwatched};

use crate::support::{OUR_ENGINE, START, game};

fn engines() -> Vec<UciEngine> {
    let start = |program| UciEngine::start(EngineCommand::new(program, &[]), &[]);
    // Debian puts it in /usr/games, which may not be on the path.
    let stockfish = ["stockfish", "/usr/games/stockfish"].into_iter().map(start);
    let mut installed = stockfish
        .filter(|started| !started.as_ref().is_err_and(|error| error.fault == Fault::Missing));
    installed.next().into_iter().chain([start(OUR_ENGINE)]).map(Result::unwrap).collect()
}

/// Asks to stop once it has heard of this depth.
struct StopAtDepth {
    wanted: u8,
    reached: u8,
}

impl Monitor for StopAtDepth {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        self.reached >= self.wanted
    }

    fn report(&mut self, progress: &Analysis) {
        self.reached = self.reached.max(progress.depth);
    }
}

#[test]
fn real_engines_analyse_and_play() {
    for mut engine in engines() {
        let name = engine.name().to_owned();
        let mut analyse =
            |game: &Game, limits: &Limits| engine.analyse(game, limits, &mut Unwatched).unwrap();
        let two_mates = game("6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1", "");
        let found = analyse(&two_mates, &Limits::depth(5).with_lines(3)).unwrap();
        let is_mate = |line: &Line| line.score == Score::Mate(1);
        assert_eq!(found.lines().iter().map(is_mate).collect::<Vec<_>>(), [true, true, false]);

        let open = game(START, "e4 e5");
        let limits = Limits::nodes(5_000).with_lines(2);
        let blunder = open.position().read_move("Ba6").unwrap();
        let found = analyse(&open, &limits.among([blunder])).unwrap();
        assert_eq!((found.best_move(), found.lines().len()), (blunder, 1), "{name}");
        assert!(matches!(found.score(), Score::Centipawns(..-150)), "{name}");

        // Castling checks the king and wins the rook on b2.
        let chess960 = game("3k4/8/8/8/8/8/1r6/R4K2 w A - 0 1", "");
        let best = analyse(&chess960, &Limits::depth(6)).unwrap().best_move();
        assert_eq!(chess960.position().san(best), "O-O-O+", "{name}");

        let mut passed = game(START, "e4 e5 Bc4 Nc6 Qh5");
        passed.replay(passed.position().pass().unwrap()).unwrap();
        assert_eq!(analyse(&passed, &Limits::depth(3)).unwrap().score(), Score::Mate(1), "{name}");
        assert_eq!(analyse(&game(START, "f3 e5 g4 Qh4#"), &Limits::depth(3)), None);

        let mut monitor = StopAtDepth { wanted: 3, reached: 0 };
        let endless = engine.analyse(&open, &Limits::default(), &mut monitor);
        assert!(endless.unwrap().unwrap().depth >= 3, "{name}");

        engine.new_game().unwrap();
        let clock = Clock { remaining: Duration::from_secs(1), ..Clock::default() };
        let chosen = engine.choose_move(&two_mates, &Limits::for_play(Some(clock)), &mut Unwatched);
        assert!(two_mates.position().after(chosen.unwrap().unwrap()).is_checkmate(), "{name}");
    }
}

/// The scores and lines that `replies` make of a search of the start position for so many `lines`.
fn read(lines: usize, replies: &[&str]) -> Vec<String> {
    let start = Position::start();
    let mut reader = InfoReader::new(&start, &[], lines);
    for reply in replies {
        reader.read_line(reply);
    }
    let show = |line: &Line| {
        format!("{} {} {}", line.score, start.san(line.first_move()), line.moves().len())
    };
    reader.analysis().iter().flat_map(Analysis::lines).map(show).collect()
}

#[test]
fn only_a_depth_with_all_its_lines_counts() {
    let replies = [
        "info depth 4 multipv 1 score cp 10 pv e2e4 e7e5",
        "info depth 4 multipv 2 score cp 30 pv d2d4",
        "info depth 5 multipv 1 score cp 90 pv c2c4",
        "info depth 4 multipv 2 score cp 30 pv d2d4",
    ];
    assert_eq!(read(2, &replies), ["+0.30 d4 1", "+0.10 e4 2"]);
    assert_eq!(read(2, &replies[..1]), ["+0.10 e4 2"]);
}

#[test]
fn a_bound_counts_only_for_a_new_best_move() {
    let exact = "info depth 4 score cp 10 pv e2e4";
    assert_eq!(read(1, &[exact, "info depth 5 score cp -9 upperbound pv e2e4"]), ["+0.10 e4 1"]);
    assert_eq!(read(1, &[exact, "info depth 5 score cp 50 lowerbound pv d2d4"]), ["+0.50 d4 1"]);
}

#[test]
fn a_line_ends_where_it_stops_being_legal() {
    assert_eq!(read(1, &["info score mate -3 pv e2e4 e7e5 e4e5 g8f6"]), ["#-3 e4 2"]);
    for useless in ["info score cp 1 pv e2e5", "info string score cp 1 pv e2e4", "info pv e2e4"] {
        assert!(read(1, &[useless]).is_empty(), "{useless}");
    }
}

#[test]
fn a_command_is_split_into_words_and_keeps_its_backslashes() {
    let expected = EngineCommand::new("/opt/my engines/fish", &["--uci"]);
    assert_eq!("'/opt/my engines/fish' --uci".parse(), Ok(expected));
    for (text, program, argument) in [
        (r"C:\engines\fish.exe --uci", r"C:\engines\fish.exe", "--uci"),
        (
            r#""C:\My Engines\fish.exe" \\nas\nets\big"#,
            r"C:\My Engines\fish.exe",
            r"\\nas\nets\big",
        ),
        #[cfg(unix)]
        (r#"my\ fish "say \"hi\"""#, "my fish", r#"say "hi""#),
        ("fish ''", "fish", ""),
    ] {
        assert_eq!(text.parse(), Ok(EngineCommand::new(program, &[argument])), "{text}");
    }
    assert_eq!(" ".parse::<EngineCommand>(), Err(InvalidCommand::Empty));
    assert_eq!("'fish".parse::<EngineCommand>(), Err(InvalidCommand::OpenQuote));
    assert_eq!("Skill Level = 3".parse(), Ok(UciOption::new("Skill Level", 3)));
    assert!("Hash=1\nquit".parse::<UciOption>().is_err());
}
