//! Jobs and live analysis, by the news that they bring.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use chess_core::{Game, Position, Score};
use chess_engine::Limits;
use tui_kit::Waker;

use super::{EngineChoice, EngineWorker, JobEvent, LiveAnalysis};

/// Calls `look` after each waking, until it has something.
fn wait_for<T>(mut look: impl FnMut(&Waker) -> Option<T>) -> T {
    let (wake, woken) = mpsc::channel();
    let waker: Waker = Arc::new(move || wake.send(()).unwrap_or(()));
    loop {
        if let Some(found) = look(&waker) {
            return found;
        }
        woken.recv_timeout(Duration::from_secs(30)).expect("news wakes the caller");
    }
}

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

#[test]
fn a_dropped_job_makes_way_and_the_next_reports_in_order() {
    let mut worker = EngineWorker::new(EngineChoice::default());
    let start = Game::new(Position::start());
    let mut job = None;
    let mut depths = Vec::new();
    let found = wait_for(|waker| {
        let job = job.get_or_insert_with(|| {
            let _endless = worker.analyse(&start, Limits::default(), waker);
            worker.analyse(&start, Limits::depth(3), waker)
        });
        loop {
            match job.poll()? {
                JobEvent::Progress(analysis) => depths.push(analysis.depth),
                JobEvent::Finished(analysis) => return analysis,
                JobEvent::Failed(error) => panic!("{error}"),
            }
        }
    });
    assert_eq!((depths, found.depth), (vec![1, 2, 3], 3));
}

#[test]
fn a_live_analysis_follows_the_position_and_the_number_of_lines() {
    let mut live = LiveAnalysis::new(EngineChoice::default());
    let black_mates = game("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1");
    for lines in [1, 5] {
        let found = wait_for(|waker| {
            live.follow(&black_mates, lines, waker);
            live.latest().cloned()
        });
        assert_eq!((found.score(), found.lines().len()), (Score::Mate(1), lines));
        assert!(live.white_share() < 0.01);
    }
    live.follow(&game("R6k/8/6K1/8/8/8/8/8 b - - 0 1"), 1, &(Arc::new(|| ()) as Waker));
    assert!(live.latest().is_none() && live.white_share() > 0.99);
}

#[cfg(unix)]
#[test]
fn a_crash_is_an_event() {
    let script = "while read -r word rest; do case $word in uci) echo uciok;; \
         isready) echo readyok;; go) exit;; esac; done";
    let command = chess_engine::uci::EngineCommand::new("sh", &["-c", script]);
    let mut live = LiveAnalysis::new(EngineChoice::external(command, Vec::new()).unwrap());
    let failure = wait_for(|waker| {
        live.follow(&Game::new(Position::start()), 1, waker);
        live.failure().cloned()
    });
    assert_eq!(failure.fault, chess_engine::Fault::Crashed);
}
