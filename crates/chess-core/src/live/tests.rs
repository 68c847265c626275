//! Whole games against a clock that the test turns.

use std::time::{Duration, Instant};

use super::*;
use crate::pgn::Reader;
use crate::tree::{GameTree, NodeId, Step, StepError};
use crate::{Color, DrawClaim, Ending, Move, Position, Refusal};

struct Driver {
    live: LiveGame,
    now: Instant,
}

impl Driver {
    fn new(start: Position, control: &str) -> Self {
        Self {
            live: LiveGame::new(GameTree::new(start), control.parse().ok()),
            now: Instant::now(),
        }
    }

    fn read(pgn: &str) -> Self {
        let (record, report) = Reader::new(pgn.as_bytes()).next().unwrap().unwrap().parse();
        assert_eq!(report.fault, None);
        Self { live: LiveGame::from_record(record, Instant::now()), now: Instant::now() }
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

    fn declare(&mut self, ending: Ending) -> &mut Self {
        self.live.declare(ending, self.now).unwrap();
        self
    }

    fn note(&mut self, text: &str) -> &mut Self {
        self.live.note(self.live.node(), text);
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
    let mut game = Driver::new(Position::start(), "5+3");
    assert_eq!(game.wait(999).play("e4").seconds(), [300, 300]);
    assert_eq!(game.wait(10).seconds(), [300, 290]);
    assert_eq!(game.play("e5").wait(20).play("Nf3").seconds(), [283, 293]);
    assert_eq!(
        game.moves(),
        "1. e4 { [%clk 0:05:00] } 1... e5 { [%clk 0:04:53] } 2. Nf3 { [%clk 0:04:43] } *"
    );
    assert_eq!(game.wait(7).undo(2).seconds(), [300, 300]);
    game.live.redo(game.now);
    assert_eq!(game.wait(1).seconds(), [299, 293]);
}

#[test]
fn a_pause_stops_the_clock_until_the_next_move() {
    let mut game = Driver::new(Position::start(), "1+0");
    game.play("e4").wait(5);
    game.live.set_paused(true, game.now);
    assert_eq!(game.wait(500).play("e5").wait(2).seconds(), [58, 55]);
}

#[test]
fn refunded_time_is_charged_to_nobody() {
    let mut game = Driver::new(Position::start(), "1+0");
    game.play("e4").wait(70).live.refund_time(Duration::from_secs(65));
    assert_eq!(game.play("e5").seconds(), [60, 55]);
}

#[test]
fn a_fallen_flag_loses_only_if_mate_is_possible() {
    for (fen, expected) in [
        ("7k/7p/8/8/8/8/8/KN6 w - - 0 1", Ending::Timeout { winner: Color::White }),
        ("7k/7p/8/8/8/8/8/K7 w - - 0 1", Ending::TimeoutWithoutMaterial { flagged: Color::Black }),
    ] {
        let mut game = Driver::new(fen.parse().unwrap(), "1+5");
        game.play("Ka2").wait(59);
        assert_eq!(game.live.check_flag(game.now), None);
        let late = game.wait(1).live.position().read_move("h6").unwrap();
        assert_eq!(game.live.play(late, game.now), Err(Refusal::GameOver(expected)));
        assert!(game.pgn().contains("[Termination \"time forfeit\"]"));
        assert_eq!(game.resumed().live.ending(), Some(expected));

        assert_eq!(game.live.reopen(game.now), Some(expected));
        assert_eq!(game.wait(999).seconds(), [60, 60]);
        assert_eq!(game.play("h6").wait(1).seconds(), [59, 65]);
    }
}

#[test]
fn a_resumed_game_has_its_clocks_captures_and_repetitions() {
    let mut game = Driver::new(Position::start(), "5+0");
    game.play("e4 d5 exd5").wait(10).play("Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8").wait(25);
    let mut resumed = game.resumed();
    assert_eq!(resumed.wait(99).seconds(), [275, 290]);
    assert_eq!(resumed.live.tree().game().captured_by(Color::White).len(), 1);
    resumed.play("Ng1");
    let claimed = Ending::Claimed(DrawClaim::ThreefoldRepetition);
    assert_eq!(resumed.live.available_claim().map(Ending::Claimed), Some(claimed));
    resumed.declare(claimed);
    assert_eq!(resumed.resumed().live.ending(), Some(claimed));
}

#[test]
fn undone_moves_come_back_or_stay_as_a_variation() {
    let mut game = Driver::new(Position::start(), "");
    game.play("e4 e5 f4").note("bold").play("exf4");
    assert_eq!(game.undo(3).moves(), "1. e4 (1. e4 e5 2. f4 { bold } 2... exf4) *");
    for mut game in [game.resumed(), game] {
        assert_eq!(game.live.redo(game.now).map(Move::to), "e5".parse().ok());
        assert_eq!(
            game.undo(1).play("c5").moves(),
            "1. e4 c5 (1... e5 2. f4 { bold } 2... exf4) *"
        );
        assert_eq!(game.live.redo(game.now), None);
        game.undo(1).play("e5 f4 exf4");
        assert_eq!(game.moves(), "1. e4 e5 (1... c5) 2. f4 { bold } 2... exf4 *");
    }
}

#[test]
fn a_game_taken_back_to_its_start_keeps_its_moves() {
    let mut game = Driver::new(Position::start(), "");
    assert!(game.live.to_record(game.now).is_none());
    let mut resumed = game.play("g4").undo(1).resumed();
    assert_eq!(resumed.play("d4").moves(), "1. d4 (1. g4) *");
    assert!(!resumed.pgn().contains("TakenBack"));
}

#[test]
fn a_finished_game_is_set_aside_when_play_goes_another_way() {
    let mut game = Driver::new(Position::start(), "5+3");
    let finished = game.play("f3").wait(2).play("e5 g4").wait(9).play("Qh4").pgn();
    assert_eq!(game.undo(4).wait(999).pgn(), finished);
    assert_eq!(game.play("f3 e5").pgn(), finished);
    assert_eq!(game.resumed().pgn(), finished);
    assert!(game.live.take_superseded().is_none());

    assert!(game.play("e4").moves().ends_with(" *"));
    assert_eq!(game.live.take_superseded().unwrap().to_string(), finished);
    assert!(game.play("d5").live.take_superseded().is_none());
}

#[test]
fn only_a_declared_ending_can_be_withdrawn() {
    let mut game = Driver::read("[Termination \"Ann won by resignation\"]\n1. f3 e5 2. g4 1-0");
    assert_eq!(game.live.reopen(game.now), Some(Ending::Resignation { winner: Color::White }));
    assert!(game.pgn().contains("Ann won"));
    assert!(game.play("Qh4").pgn().contains("[Result \"0-1\"]\n[Termination \"normal\"]"));
    assert_eq!(game.live.reopen(game.now), None);
    assert!(game.live.take_superseded().unwrap().to_string().ends_with("2. g4 1-0\n\n"));
}

#[test]
fn resigning_against_a_side_that_cannot_mate_is_a_draw() {
    let mut game = Driver::new("7k/8/8/8/8/8/P7/K7 w - - 0 1".parse().unwrap(), "");
    let ending = Ending::by_resignation(Color::White, game.play("a3").live.position());
    assert_eq!(ending.to_string(), "Draw: White resigned, but Black cannot mate");
    assert_eq!(game.declare(ending).moves(), "1. a3 1/2-1/2");
    assert_eq!(game.resumed().live.ending(), Some(ending));
}

#[test]
fn a_players_name_is_not_taken_for_the_reason() {
    let resigned = "White wins by resignation";
    let flagged = "White wins on time";
    for (white, termination, expected) in [
        ("Timea_99", "Timea_99 won by resignation", resigned),
        ("Time", "Time won by resignation", resigned),
        ("Time", "Time forfeit", flagged),
        ("Time Lord", "Time Lord wins", "White wins"),
        ("Normal", "Normal won on time", flagged),
        ("?", "Norman resigns.", resigned),
    ] {
        let pgn = format!("[White \"{white}\"]\n[Termination \"{termination}\"]\n1. e4 1-0");
        assert_eq!(Driver::read(&pgn).live.ending().unwrap().to_string(), expected);
    }
}

#[test]
fn a_copied_ply_count_follows_the_game() {
    assert!(
        Driver::read("[PlyCount \"1\"]\n1. e4 *").play("e5").pgn().contains("[PlyCount \"2\"]")
    );
}

#[test]
fn no_reason_is_invented_for_another_programs_result() {
    let game = Driver::read("[Termination \"Abandoned\"]\n1. e4 1-0");
    assert_eq!(game.live.ending(), Some(Ending::Recorded { winner: Some(Color::White) }));
}

#[test]
fn a_move_played_again_has_one_clock_time() {
    let mut game = Driver::read("[TimeControl \"60+0\"]\n1. e4 { [%eval 0.3] [%clk 0:00:50] } *");
    assert_eq!(game.undo(1).play("e4").moves(), "1. e4 { [%eval 0.3] } { [%clk 0:01:00] } *");
}

#[test]
fn the_view_stops_where_play_stands_and_not_among_moves_taken_back() {
    let mut game = Driver::new(Position::start(), "");
    let live = &mut game.play("e4 e5 Nf3 Nc6").undo(2).live;
    assert_eq!(live.go(Step::Forward(1)), Err(StepError::AtEnd));
    assert_eq!(live.go(Step::ToNumber(2, None)), Err(StepError::NoSuchMove(2, None)));
    for step in [Step::End, Step::Forward(9)] {
        live.go(Step::Start).unwrap();
        assert!(live.is_looking_back());
        live.go(step).unwrap();
        assert_eq!(live.tree().cursor(), live.node());
    }
}

#[test]
fn a_player_who_looks_back_is_not_pulled_away_by_a_move() {
    let mut game = Driver::new(Position::start(), "");
    game.play("e4 e5").live.go(Step::Start).unwrap();
    assert_eq!(game.play("Nf3").live.tree().cursor(), NodeId::ROOT);
    assert_eq!(game.live.position().turn(), Color::Black);
    assert!(!game.undo(1).live.is_looking_back());
}
