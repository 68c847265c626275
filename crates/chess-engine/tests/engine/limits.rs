//! When the search stops. Time here is a counter that rises whenever it is read.

use std::cell::Cell;
use std::time::Duration;

use chess_core::Game;
use chess_engine::{Analysis, Clock, Level, Limits, Monitor, Score};

use crate::support::{START, engine, game};

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8";

#[derive(Default)]
struct Stopwatch {
    now: Cell<Duration>,
    tick: Duration,
    is_stopped: bool,
    reports: Vec<Analysis>,
}

impl Monitor for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.now.replace(self.now.get() + self.tick)
    }

    fn should_stop(&self) -> bool {
        self.is_stopped
    }

    fn report(&mut self, progress: &Analysis) {
        self.reports.push(progress.clone());
    }
}

fn run(game: &Game, limits: &Limits, mut watch: Stopwatch) -> (Analysis, Stopwatch) {
    (engine(Level::FULL, 0).analyse(game, limits, &mut watch).unwrap(), watch)
}

/// How long a search takes when every look at the time costs `tick`.
fn time_taken(fen: &str, limits: &Limits, tick: Duration) -> Duration {
    run(&game(fen, ""), limits, Stopwatch { tick, ..Stopwatch::default() }).1.now.get()
}

#[test]
fn each_depth_is_reported_up_to_the_limit() {
    let (found, watch) = run(&game(MIDDLEGAME, ""), &Limits::depth(5), Stopwatch::default());
    let depths: Vec<u8> = watch.reports.iter().map(|report| report.depth).collect();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
    assert_eq!(watch.reports.last(), Some(&found));
}

#[test]
fn any_node_limit_is_met_exactly_with_a_legal_move() {
    let game = game(MIDDLEGAME, "");
    for nodes in [0, 1, 2, 50, 4_321] {
        let (found, _) = run(&game, &Limits::nodes(nodes), Stopwatch::default());
        assert_eq!(found.nodes, nodes);
        assert!(game.position().is_legal(found.best_move()));
    }
}

#[test]
fn a_stop_is_obeyed_within_a_few_hundred_nodes() {
    let stopped = Stopwatch { is_stopped: true, ..Stopwatch::default() };
    assert!(run(&game(MIDDLEGAME, ""), &Limits::default(), stopped).0.nodes <= 256);
}

#[test]
fn a_move_time_is_used_up_unless_the_move_is_obvious() {
    let limits = Limits::for_play(None);
    let tick = Duration::from_millis(20);
    assert!((2_000..=2_060).contains(&time_taken(MIDDLEGAME, &limits, tick).as_millis()));
    for obvious in ["7k/8/6K1/8/8/8/P7/R7 b - - 0 1", "7k/8/6K1/8/8/8/8/R7 w - - 0 1"] {
        let mut watch = Stopwatch { tick, ..Stopwatch::default() };
        engine(Level::FULL, 0).choose_move(&game(obvious, ""), &limits, &mut watch);
        assert!(watch.now.get() < Duration::from_millis(400));
    }
}

#[test]
fn a_forced_move_is_still_analysed() {
    let limits = Limits::move_time(Duration::from_secs(2));
    let tick = Duration::from_millis(20);
    let only_kxg2 = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPqP/RNBQ3K w kq - 0 9";
    assert!(time_taken(only_kxg2, &limits, tick) >= Duration::from_secs(2));
}

#[test]
fn a_clock_never_runs_out() {
    for (increment, moves_to_go) in [(0, None), (600_000, None), (0, Some(1)), (0, Some(0))] {
        for remaining in [20, 150, 5_000, 3_600_000].map(Duration::from_millis) {
            let clock =
                Clock { remaining, increment: Duration::from_millis(increment), moves_to_go };
            let limits = Limits { clock: Some(clock), ..Limits::default() };
            let taken = time_taken(MIDDLEGAME, &limits, remaining / 50);
            assert!(taken < remaining * 9 / 10, "{taken:?} of {clock:?}");
        }
    }
}

#[test]
fn an_ordinary_move_gets_a_small_share_of_the_clock() {
    let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
    let taken = time_taken(MIDDLEGAME, &Limits::for_play(Some(clock)), Duration::from_millis(50));
    assert!((1..=8).contains(&taken.as_secs()), "{taken:?}");
}

#[test]
fn the_search_can_be_kept_to_some_moves_or_ended_by_a_mate() {
    let start = game(START, "");
    let only_moves = vec![start.position().read_move("h4").unwrap()];
    let limits = Limits { only_moves, ..Limits::depth(4) };
    assert_eq!(run(&start, &limits, Stopwatch::default()).0.best_move(), limits.only_moves[0]);

    let limits = Limits { mate: Some(2), ..Limits::depth(30) };
    let (found, _) = run(&game("7k/8/5K2/8/8/8/8/R7 w - - 0 1", ""), &limits, Stopwatch::default());
    assert!(found.score() == Score::Mate(2) && found.depth < 30);
}

#[test]
fn the_searches_of_a_rated_level_share_its_limits() {
    let game = game(MIDDLEGAME, "");
    let level = Level::rated(Level::MAX_RATING).unwrap();
    let nodes_used = |limits: &Limits, mut watch: Stopwatch| {
        let chosen = engine(level, 0).choose_move(&game, limits, &mut watch).unwrap();
        assert!(game.position().is_legal(chosen));
        assert_eq!(watch.reports.iter().map(Analysis::best_move).collect::<Vec<_>>(), [chosen]);
        watch.reports[0].nodes
    };
    assert!(nodes_used(&Limits::default(), Stopwatch::default()) > 2_000);
    for nodes in [0, 1, 500, 2_000] {
        assert!(nodes_used(&Limits::nodes(nodes), Stopwatch::default()) <= nodes);
    }
    let stopped = Stopwatch { is_stopped: true, ..Stopwatch::default() };
    assert!(nodes_used(&Limits::default(), stopped) <= 256);
    let clock = Clock { remaining: Duration::from_millis(50), ..Clock::default() };
    let slow = Stopwatch { tick: Duration::from_millis(5), ..Stopwatch::default() };
    assert!(nodes_used(&Limits::for_play(Some(clock)), slow) <= 256);
}
