//! Reviews and puzzles by engines that are not ours.

use chess_core::{Color, Game, Move, Position, Score};
use chess_engine::{Analyser, Analysis, Engine, EngineError, Limits, Line, Monitor, Unwatched};
use chess_study::puzzles::finder;
use chess_study::review::{Effort, Mark, Review};

use crate::games;

/// A quiet game that soon leaves the book. The stand-ins are told that Black's last move loses.
const QUIET: &str = "d4 d5 Nf3 Nf6 e3 e6 a3 a6 h3 h6 Be2 Be7 O-O O-O b3 b6 Bb2 Bb7 Nbd2 Kh8";

/// An engine that answers by a function.
struct StandIn<F>(F);

impl<F: FnMut(&Game, &Limits) -> Option<Analysis>> Analyser for StandIn<F> {
    fn name(&self) -> &'static str {
        "Stand-in"
    }

    fn new_game(&mut self) -> Result<(), EngineError> {
        Ok(())
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        _: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        Ok(self.0(game, limits))
    }
}

/// The review of [`QUIET`] by an engine that adds `lean` for the side to move. It sees White 20
/// centipawns ahead until the last move and 220 after it, and agrees with all of White's moves.
fn reviewed(lean: i32) -> Review {
    let game = games::played(Position::start(), QUIET);
    let whole = game.clone();
    let engine = StandIn(move |game: &Game, _: &Limits| {
        let position = game.position();
        let ahead = if position == whole.position() { 220 } else { 20 };
        let score = Score::Centipawns(position.turn().pick(ahead, -ahead) + lean);
        let ply = whole.earlier_positions().iter().position(|earlier| earlier == position);
        let played = ply.map(|ply| whole.moves()[ply]);
        let other = position.legal_moves().into_iter().find(|&legal| Some(legal) != played);
        let best: Move = played.filter(|_| position.turn() == Color::White).or(other)?;
        Analysis::new(1, vec![Line::new(score, best, [])])
    });
    let mut review = Review::new(game);
    review.analyse(Effort::Nodes(1), &mut [Box::new(engine)], || Unwatched, |_| {}).unwrap();
    review
}

#[test]
fn scores_are_not_stretched_and_a_lean_is_no_loss() {
    for lean in [0, 20, 45] {
        let review = reviewed(lean);
        let scores = [18, 19, 20].map(|ply| review.score(ply).unwrap());
        assert_eq!(scores, [20, 20, 220].map(Score::Centipawns), "{lean}");
        let marks: Vec<_> = review.errors(None).map(|error| (error.ply, error.mark())).collect();
        assert_eq!(marks, [(19, Some(Mark::Blunder))], "{lean}");
        assert!(review.performance(Color::White).unwrap().accuracy > 99.0, "{lean}");
    }
}

#[test]
fn an_engine_that_gives_one_line_finds_every_answer_to_a_mistake() {
    let mut ours = Engine::with_hash(0, 1);
    let mut engine = StandIn(|game: &Game, asked: &Limits| {
        let limits = Limits::nodes(10_000).among(asked.only_moves.iter().copied());
        ours.analyse(game, &limits, &mut Unwatched)
    });
    for (fen, best, others) in [
        ("r3k3/p4pp1/7p/3N4/8/8/PPP2PPP/4K3 w - - 0 2", "Nc7+", ""),
        ("6k1/5ppp/8/8/8/8/P7/1RR1K3 w - - 0 1", "Rb8#", "Rc8#"),
    ] {
        let game = Game::new(fen.parse().unwrap());
        let [played, best] = ["a3", best].map(|text| game.position().read_move(text).unwrap());
        let found = finder::from_own_mistake(&mut engine, &game, played, best, &mut Unwatched);
        let mistake = found.unwrap().unwrap();
        assert_eq!(mistake.puzzle.solution()[0], best);
        let first = mistake.alternatives.first().map(|other| game.position().san(other.played));
        assert_eq!(first.unwrap_or_default(), others);
    }
}
