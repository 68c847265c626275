//! What the search finds.

use chess_core::{Color, Ending, Game, Position};
use chess_engine::{Level, Limits, Score, Unwatched, accepts_draw};

use crate::support::{START, choose, engine, game, play_out, search};

#[track_caller]
fn check(fen: &str, best: &str) -> Score {
    let game = game(fen, "");
    let found = search(&game, 30_000);
    assert_eq!(game.position().san(found.best_move()), best);
    found.score()
}

#[test]
fn mates_are_found_and_counted_in_moves() {
    assert_eq!(check("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8#"), Score::Mate(1));
    // The smothered mate: Nf7+ Kg8, Nh6+ Kh8, Qg8+ Rxg8, Nf7#.
    assert_eq!(check("r6k/6pp/8/6N1/2Q5/q7/1r4PP/7K w - - 0 1", "Nf7+"), Score::Mate(4));
    assert_eq!(check("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "Kg8"), Score::Mate(-1));
}

#[test]
fn a_promotion_that_a_lone_king_takes_wins_nothing() {
    // The rook's pawn with the wrong bishop is drawn, so the score stays far below the
    // worth of a bishop and a pawn.
    for fen in ["1k6/8/5r2/6B1/8/P7/1K6/8 w - - 0 1", "k7/8/P7/1K6/3B4/8/8/8 b - - 0 1"] {
        let score = search(&game(fen, ""), 600_000).score();
        assert!(matches!(score, Score::Centipawns(-50..=50)), "{fen}: {score:?}");
    }
}

#[test]
fn the_special_moves_are_found() {
    // A queen would stalemate.
    check("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "c8=R");
    check("8/2q1P1k1/8/8/8/8/P7/4K3 w - - 0 1", "e8=N+");
    check("7k/8/8/1pP5/8/8/8/K7 w - b6 0 1", "cxb6");
    // In this Chess960 position, castling checks the king and wins the rook on b2.
    check("3k4/8/8/8/8/8/1r6/R4K2 w A - 0 1", "O-O-O+");
}

#[test]
fn a_finished_position_has_no_move() {
    for fen in ["R6k/8/6K1/8/8/8/8/8 b - - 0 1", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"] {
        let found =
            engine(Level::FULL, 0).analyse(&game(fen, ""), &Limits::depth(3), &mut Unwatched);
        assert_eq!(found, None);
    }
}

#[test]
fn the_losing_side_takes_a_third_repetition() {
    let shuffled = game("6nk/8/8/8/8/8/8/KQR5 w - - 0 1", "Ka2 Nf6 Ka1 Ng8 Ka2 Nf6 Ka1");
    let found = search(&shuffled, 5_000);
    assert_eq!(shuffled.position().san(found.best_move()), "Ng8");
    assert_eq!(found.score(), Score::Centipawns(0));

    let without_history = Game::new(shuffled.position().clone());
    assert_ne!(search(&without_history, 5_000).score(), Score::Centipawns(0));
}

#[test]
fn the_fifty_move_rule_is_seen_coming() {
    let rook_up = game("8/8/8/4k3/8/8/8/R3K3 w - - 98 90", "");
    assert_eq!(search(&rook_up, 5_000).score(), Score::Centipawns(0));
    // Mate on the hundredth ply stands, and a pawn move starts the count again.
    assert_eq!(check("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra8#"), Score::Mate(1));
    check("8/8/8/4k3/7P/8/8/R3K3 w - - 99 90", "h5");
}

#[test]
fn a_queen_a_rook_or_two_bishops_mate_a_lone_king() {
    for pieces in ["Q6K", "R6K", "BB5K"] {
        let mut engine = engine(Level::FULL, 0);
        let start = game(&format!("8/8/8/3k4/8/8/8/{pieces} w - - 0 1"), "");
        let played = play_out(start, |game| choose(&mut engine, game, 10_000));
        assert_eq!(played.ending(), Some(Ending::Checkmate { winner: Color::White }), "{pieces}");
    }
}

#[test]
fn a_seed_and_a_node_limit_decide_the_whole_game() {
    let moves = |seed| {
        let mut engine = engine(Level::FULL, seed);
        play_out(game(START, ""), |game| choose(&mut engine, game, 300)).moves().to_vec()
    };
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn chess960_games_are_played_to_the_end() {
    let mut castlings = 0;
    for number in [0, 300, 601, 959] {
        let mut engine = engine(Level::FULL, 0);
        let start = Game::new(Position::chess960(number).unwrap());
        let played = play_out(start, |game| choose(&mut engine, game, 400));
        castlings += played.moves().iter().filter_map(|played| played.castling_side()).count();
    }
    assert!(castlings > 0);
}

#[test]
fn crowded_boards_are_searched_within_the_limit() {
    let more_than_256_moves = "QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    let endless_captures =
        "kqqqqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - - 0 1";
    assert!(game(more_than_256_moves, "").position().legal_move_count() > 256);
    for fen in [more_than_256_moves, endless_captures] {
        let game = game(fen, "");
        let found = search(&game, 20_000);
        assert!(found.nodes <= 20_000 && game.position().is_legal(found.best_move()));
    }
}

#[test]
fn a_draw_is_accepted_when_worse_or_when_nothing_is_left() {
    let answers = |fen: &str| Color::ALL.map(|side| accepts_draw(&game(fen, ""), side));
    assert_eq!(answers(START), [false, false]);
    assert_eq!(answers(&START.replace("RNBQ", "RNB1")), [true, false]);
    assert_eq!(answers("4k3/4r3/8/8/8/8/3R4/3K4 w - - 0 60"), [true, true]);
    // Black has more material, but is about to be mated.
    assert_eq!(answers("6k1/5ppp/8/8/8/7q/8/R3K3 w - - 0 40"), [false, true]);
}

/// The counts go with the built-in network. A change that is meant to leave the search alone, such
/// as a renaming or a faster table, must not move them.
#[test]
fn fixed_searches_visit_a_pinned_number_of_nodes() {
    let pinned = [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 20", 33_913),
        ("r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R b KQ - 3 12", 21_825),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 40", 18_949),
        ("6k1/5pp1/p3p2p/1p1qP3/3P4/P3Q1P1/5P1P/6K1 w - - 2 35", 28_243),
    ];
    for (fen, nodes) in pinned {
        let limits = Limits::depth(11);
        let found = engine(Level::FULL, 0).analyse(&game(fen, ""), &limits, &mut Unwatched);
        assert_eq!(found.unwrap().nodes, nodes, "{fen}");
    }
}
