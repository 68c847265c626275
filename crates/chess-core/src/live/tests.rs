//! Whole games against a clock that the test turns.

use super::*;
use crate::DrawClaim;
use crate::pgn::Reader;

struct Table {
    live: LiveGame,
    now: Instant,
}

impl Table {
    fn new(start: Position, control: &str) -> Self {
        Self { live: LiveGame::new(start, control.parse().ok()), now: Instant::now() }
    }

    fn read(pgn: &str) -> Self {
        let (record, report) = Reader::new(pgn.as_bytes()).next().unwrap().unwrap().parse();
        assert_eq!(report.fault, None);
        Self { live: LiveGame::from_record(record).unwrap(), now: Instant::now() }
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self
    }

    fn play(&mut self, moves: &str) -> &mut Self {
        for text in moves.split(' ') {
            self.live.play(self.live.position().read_move(text).unwrap(), self.now).unwrap();
        }
        self
    }

    fn undo(&mut self, plies: usize) -> &mut Self {
        for _ in 0..plies {
            self.live.undo(self.now).unwrap();
        }
        self
    }

    fn seconds(&self) -> [u64; 2] {
        Color::ALL.map(|color| self.live.clock().unwrap().remaining(color, self.now).as_secs())
    }

    fn pgn(&self) -> String {
        self.live.to_record(self.now).unwrap().to_string()
    }

    fn moves(&self) -> String {
        self.pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }

    fn resumed(&self) -> Self {
        Self::read(&self.pgn())
    }
}

#[test]
fn clocks_start_after_the_first_move_and_earn_the_increment() {
    let mut table = Table::new(Position::start(), "5+3");
    assert_eq!(table.wait(999).play("e4").seconds(), [300, 300]);
    assert_eq!(table.wait(10).seconds(), [300, 290]);
    assert_eq!(table.play("e5").wait(20).play("Nf3").seconds(), [283, 293]);
    assert_eq!(
        table.moves(),
        "1. e4 { [%clk 0:05:00] } 1... e5 { [%clk 0:04:53] } 2. Nf3 { [%clk 0:04:43] } *"
    );
    assert_eq!(table.wait(7).undo(2).seconds(), [300, 300]);
    table.live.redo(table.now);
    assert_eq!(table.wait(1).seconds(), [299, 293]);
}

#[test]
fn a_pause_stops_the_clock_until_the_next_move() {
    let mut table = Table::new(Position::start(), "1+0");
    table.play("e4").wait(5);
    table.live.set_paused(true, table.now);
    assert_eq!(table.wait(500).play("e5").wait(2).seconds(), [58, 55]);
}

#[test]
fn excused_time_is_charged_to_nobody() {
    let mut table = Table::new(Position::start(), "1+0");
    table.play("e4").wait(70).live.excuse(Duration::from_secs(65));
    assert_eq!(table.play("e5").seconds(), [60, 55]);
}

#[test]
fn a_fallen_flag_loses_only_if_mate_is_possible() {
    for (fen, expected) in [
        ("7k/7p/8/8/8/8/8/KN6 w - - 0 1", Ending::Timeout { winner: Color::White }),
        ("7k/7p/8/8/8/8/8/K7 w - - 0 1", Ending::TimeoutWithoutMaterial { flagged: Color::Black }),
    ] {
        let mut table = Table::new(fen.parse().unwrap(), "1+5");
        table.play("Ka2").wait(59);
        assert_eq!(table.live.check_flag(table.now), None);
        let late = table.wait(1).live.position().read_move("h6").unwrap();
        assert_eq!(table.live.play(late, table.now), Err(Refusal::GameOver(expected)));
        assert!(table.pgn().contains("[Termination \"time forfeit\"]"));
        assert_eq!(table.resumed().live.game().ending(), Some(expected));

        assert_eq!(table.live.reopen(table.now), Some(expected));
        assert_eq!(table.wait(1).seconds(), [60, 59]);
    }
}

#[test]
fn a_resumed_game_has_its_clocks_captures_and_repetitions() {
    let mut table = Table::new(Position::start(), "5+0");
    table.play("e4 d5 exd5").wait(10).play("Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8").wait(25);
    let mut resumed = table.resumed();
    assert_eq!(resumed.wait(99).seconds(), [275, 290]);
    assert_eq!(resumed.live.game().captured_by(Color::White).len(), 1);
    resumed.play("Ng1");
    let claimed = Some(Ending::Claimed(DrawClaim::ThreefoldRepetition));
    assert_eq!(resumed.live.claim_draw(resumed.now), claimed);
    assert_eq!(resumed.resumed().live.game().ending(), claimed);
}

#[test]
fn undone_moves_stay_only_for_their_notes() {
    let mut table = Table::new(Position::start(), "");
    table.play("e4 e5 f4").live.note("bold");
    assert_eq!(table.play("exf4").undo(3).moves(), "1. e4 (1. e4 e5 2. f4 { bold }) *");
    for mut table in [table.resumed(), table] {
        assert_eq!(table.play("c5 c3").undo(1).moves(), "1. e4 c5 (1... e5 2. f4 { bold }) *");
        assert_eq!(table.live.redo(table.now).map(Move::to), "c3".parse().ok());
        assert_eq!(table.undo(2).play("e5 f4").moves(), "1. e4 e5 2. f4 { bold } *");
    }
}

#[test]
fn a_game_taken_back_to_its_start_keeps_only_notes() {
    let mut table = Table::new(Position::start(), "5+0");
    table.play("e4").undo(1);
    assert!(table.live.to_record(table.now).is_none());

    let mut table = Table::new(Position::start(), "");
    table.play("g4").live.note("no");
    let mut resumed = table.undo(1).resumed();
    assert_eq!(resumed.play("d4").moves(), "1. d4 (1. g4 { no }) *");
    assert!(!resumed.pgn().contains("TakenBack"));
}

#[test]
fn only_a_declared_ending_can_be_withdrawn() {
    let mut table = Table::read("[Termination \"Ann won by resignation\"]\n1. f3 e5 2. g4 1-0");
    assert!(table.pgn().contains("Ann won"));
    assert_eq!(table.live.reopen(table.now), Some(Ending::Resignation { winner: Color::White }));
    assert!(table.play("Qh4").pgn().contains("[Result \"0-1\"]\n[Termination \"normal\"]"));
    assert_eq!(table.live.reopen(table.now), None);
}

#[test]
fn no_reason_is_invented_for_another_programs_result() {
    let table = Table::read("[Termination \"Abandoned\"]\n1. e4 1-0");
    assert_eq!(table.live.game().ending(), Some(Ending::Recorded { winner: Some(Color::White) }));
}

#[test]
fn a_move_played_again_has_one_clock_time() {
    let mut table = Table::read("[TimeControl \"60+0\"]\n1. e4 { [%eval 0.3] [%clk 0:00:50] } *");
    assert_eq!(table.undo(1).play("e4").moves(), "1. e4 { [%eval 0.3] } { [%clk 0:01:00] } *");
}
