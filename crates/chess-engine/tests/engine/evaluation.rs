//! Properties of the evaluation that any good network has.

use chess_core::{Game, Position};
use chess_engine::evaluation::Evaluator;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::{play_out, random_move};

fn random_positions() -> impl Iterator<Item = Position> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
    (0..12).flat_map(move |_| {
        let start = Game::new(Position::start());
        let played = play_out(start, |game| random_move(game.position(), &mut random));
        played.earlier_positions().to_vec()
    })
}

/// The same position with the colours exchanged. Castling and en passant are not evaluated.
fn with_colors_swapped(position: &Position) -> Position {
    let fen = position.to_string();
    let ranks: Vec<&str> = fen.split(' ').next().unwrap().rsplit('/').collect();
    let swap =
        |letter: char| if letter.is_alphabetic() { (letter as u8 ^ 32) as char } else { letter };
    let board: String = ranks.join("/").chars().map(swap).collect();
    format!("{board} {} - - 0 1", position.turn().pick('b', 'w')).parse().unwrap()
}

fn evaluate(position: &Position) -> i32 {
    Evaluator::new().evaluate(position)
}

fn lead(fen: &str) -> i32 {
    evaluate(&fen.parse().unwrap())
}

#[test]
fn neither_colour_is_favoured() {
    for position in random_positions() {
        assert_eq!(evaluate(&position), evaluate(&with_colors_swapped(&position)), "{position}");
    }
}

/// The network could go astray on boards unlike those of real games, as these are.
#[test]
fn winning_a_rook_or_a_queen_is_a_gain_on_nearly_any_board() {
    let mut boards = 0;
    let mut losses = 0;
    for position in random_positions() {
        let fen = position.to_string();
        let board = fen.split(' ').next().unwrap();
        let read = |board: &str| format!("{board} w - - 0 1").parse::<Position>().ok();
        let without = board.replacen(['r', 'q'], "1", 1);
        if let Some((before, after)) = read(board).zip(read(&without)).filter(|_| without != board)
        {
            boards += 1;
            losses += u32::from(evaluate(&after) <= evaluate(&before));
        }
    }
    assert!(boards > 500 && losses < boards / 200, "{losses} of {boards}");
}

/// Random games have castling, promotion, en passant, and kings that change wings.
#[test]
fn a_score_does_not_depend_on_the_positions_before_it() {
    let mut evaluator = Evaluator::new();
    for position in random_positions() {
        assert_eq!(evaluator.evaluate(&position), evaluate(&position), "{position}");
    }
}

#[test]
fn neither_wing_is_favoured() {
    for position in random_positions() {
        let fen = position.to_string();
        let board: String = fen.split(' ').next().unwrap().chars().rev().collect();
        let ranks: Vec<&str> = board.rsplit('/').collect();
        let mirrored = format!("{} {} - - 0 1", ranks.join("/"), position.turn().pick('w', 'b'));
        assert_eq!(evaluate(&position), lead(&mirrored), "{position}");
    }
}

#[test]
fn book_draws_count_for_little() {
    let two_knights = "8/8/4k3/8/8/8/8/1N2K1N1 w - - 0 1";
    let rook_against_bishop = "8/8/4kb2/8/8/8/8/3RK3 w - - 0 1";
    let wrong_bishop = "7k/8/8/7P/8/8/4B3/4K3 w - - 0 1";
    for fen in [two_knights, rook_against_bishop, wrong_bishop] {
        assert!(lead(fen).abs() < 80, "{fen}");
    }
    let right_bishop = "7k/8/8/7P/8/8/3B4/4K3 w - - 0 1";
    assert!(lead(right_bishop) > 200);
}
