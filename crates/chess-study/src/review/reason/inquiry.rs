//! Choosing among the reasons for an error, with a few small searches.

use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::case::{Case, Threat};
use super::claim::{Claim, Outcome, search_after};
use super::{Reason, draws, ideas, own_goals, recapture, standing, tactics, trades};
use crate::motifs::Play;
use crate::review::Judgement;

/// The most claims that are put to the engine for one error.
const MOST_CHECKS: usize = 5;

/// How many times longer than the others a search for perpetual check is.
const REPETITION_FACTOR: u32 = 6;

impl Reason {
    /// The most telling reason for `error` that `engine` bears out. Each search has these `limits`.
    pub(in crate::review) fn inquire(
        error: &Judgement,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Self>, EngineError> {
        let Some(mut case) = Case::of(error) else { return Ok(None) };
        let game = error.review.game_before(error.ply);
        if let Some(pass) = case.position.pass() {
            let found = search_after(&game, &[pass], engine, limits, monitor)?;
            case.threat = Some(Threat { line: found.line, score: found.score });
        }
        if let [played, reply, next, ..] = *case.worse.moves()
            && draws::is_unexplained(&case)
        {
            // Among equal draws, the engine's line may be the one that avoids the checks.
            let others = case.worse.after(1).legal_moves().into_iter().filter(|&it| it != next);
            let limits = longer(limits).among(others);
            let found = search_after(&game, &[played, reply], engine, &limits, monitor)?;
            let line = Play::new(case.position, &[&[played, reply], &found.line[..]].concat());
            if draws::is_perpetual(&case, &line, found.score) {
                case.worse = line;
            }
        }
        let mut checked: Vec<(Claim, bool)> = Vec::new();
        'reasons: for reason in proposals(&case) {
            for claim in reason.claims.iter().filter(|claim| needs_check(claim)) {
                let holds = match checked.iter().find(|(earlier, _)| earlier == claim) {
                    Some(&(_, holds)) => holds,
                    None if checked.len() == MOST_CHECKS => false,
                    None => {
                        let holds = claim.holds(&game, engine, limits, monitor)?;
                        checked.push((claim.clone(), holds));
                        holds
                    }
                };
                if !holds {
                    continue 'reasons;
                }
            }
            return Ok(Some(reason));
        }
        Ok(standing::line_only(&case))
    }

    /// Only the draw or tactic that a move allows, for one who is still looking for the best.
    pub(in crate::review) fn allowed_by(error: &Judgement) -> Option<String> {
        let case = Case::of(error)?;
        let mut reasons = draws::find(&case).into_iter().chain(tactics::decisive(&case));
        reasons.next().or_else(|| tactics::each(&case, 1).into_iter().next())?.fault
    }
}

/// Limits for a search that must see a repetition through.
fn longer(limits: &Limits) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes * u64::from(REPETITION_FACTOR)),
        move_time: limits.move_time.map(|time| time * REPETITION_FACTOR),
        ..limits.clone()
    }
}

/// The review's longer searches have settled scores already. What they leave in doubt is the play
/// at the far end of a line, which is one possibility among many.
fn needs_check(claim: &Claim) -> bool {
    matches!(claim.outcome, Outcome::Material { .. } | Outcome::Attack(_) | Outcome::PassedPawn(_))
}

/// Every reason that the board supports, the most telling first.
fn proposals(case: &Case) -> Vec<Reason> {
    let mut reasons = Vec::new();
    reasons.extend(draws::find(case));
    reasons.extend(tactics::decisive(case));
    reasons.extend(trades::into_ending(case));
    reasons.extend(tactics::each(case, 2));
    reasons.extend(trades::two_pieces_for_rook(case));
    let pawns = tactics::each(case, 1);
    let forceful = ideas::forceful(case);
    // A pawn is too little to explain a great fall, if anything else does.
    if tactics::pawn_explains(case) {
        reasons.extend(pawns.into_iter().chain(forceful));
    } else {
        reasons.extend(forceful.into_iter().chain(pawns));
    }
    reasons.extend(own_goals::find(case));
    reasons.extend(recapture::compare(case));
    reasons.extend(trades::of_pieces(case));
    reasons.extend(ideas::quiet(case));
    reasons.extend(ideas::activity(case));
    reasons.extend(own_goals::mild(case));
    reasons.into_iter().map(|reason| recapture::reframe(case, reason)).collect()
}

#[cfg(test)]
mod tests {
    use chess_core::{Game, Position, Score};

    use super::*;
    use crate::review::Cause;

    /// What the board suggests for a move that turns a clear lead into an even game. Each line
    /// starts with its move, and no engine has a say.
    fn proposed(fen: &str, worse: &str, better: &str) -> Vec<Reason> {
        let position: Position = format!("{fen} - 0 1").parse().unwrap();
        let [worse, better] = [worse, better].map(|line| {
            let mut game = Game::new(position.clone());
            for text in line.split(' ') {
                game.play(game.position().read_move(text).unwrap()).unwrap();
            }
            Play::new(&position, game.moves())
        });
        let mut game = Game::new(position.clone());
        game.play(worse.move_at(0)).unwrap();
        proposals(&Case {
            position: &position,
            mover: position.turn(),
            played: worse.move_at(0),
            best: better.move_at(0),
            previous: None,
            game,
            worse,
            better,
            after: Score::Centipawns(0),
            before: Score::Centipawns(400),
            threat: None,
            follows_gift: false,
        })
    }

    #[track_caller]
    fn check(fen: &str, worse: &str, better: &str, cause: Cause) {
        let causes: Vec<_> = proposed(fen, worse, better).iter().map(Reason::cause).collect();
        assert!(causes.contains(&Some(cause)), "{causes:?}");
    }

    #[test]
    fn a_king_leaves_the_square_of_a_passed_pawn() {
        let fen = "8/8/8/P7/3k4/8/8/7K b -";
        check(fen, "Ke5 a6 Kd6 a7 Kc7 a8=Q", "Kc5 a6 Kb6 a7 Kxa7", Cause::AllowedPassedPawn);
    }

    #[test]
    fn an_early_queen_is_chased() {
        let fen = "rnbqkbnr/ppp1pppp/8/8/8/8/PPPP1PPP/RNBQKBNR b KQkq";
        check(fen, "Qd5 Nc3 Qa5 d4", "Nf6 d4 e6 Nf3", Cause::LostTime);
    }

    #[test]
    fn a_knight_shuts_in_the_pieces_behind_it() {
        let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq";
        check(fen, "Ne2 Nf6 Nbc3 Nc6 a3 a6", "Nf3 Nc6 Bb5 a6", Cause::PieceShutIn);
    }

    #[test]
    fn the_greek_gift_is_let_in_or_passed_up() {
        let gift = "Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Re8 Qxf7+";
        let fen = "rnbqk2r/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R b KQkq";
        check(fen, &format!("O-O {gift}"), "c5 O-O Nc6", Cause::AllowedAttack);
        let fen = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ";
        check(fen, "a3 Be7 O-O", gift, Cause::MissedAttack);
    }

    #[test]
    fn a_trade_leaves_the_wrong_bishop() {
        let fen = "1k6/8/r7/6B1/8/P7/1K6/5R2 w -";
        check(fen, "Rf6 Rxf6 Bxf6 Ka8", "Kb3 Kb7 a4 Rg6", Cause::DrawnEnding);
    }

    #[test]
    fn a_check_comes_before_the_recapture() {
        let fen = "r1bqk1nr/pppp1ppp/2n5/2b5/3NP3/8/PPP2PPP/RNBQKB1R w KQkq";
        check(fen, "Nxc6 Bxf2+ Kxf2 dxc6", "Be3 Qf6 c3 Nge7", Cause::AllowedInBetweenMove);
    }

    #[test]
    fn the_checks_of_a_lone_rook_are_no_pressure_on_the_king() {
        let fen = "1k6/8/r4R2/6B1/8/P7/1K6/8 b -";
        let reasons = proposed(fen, "Rxf6 Bxf6 Ka8", "Ra5 Bf4+ Kb7 Kb3 Rb5+ Kc4 Rc5+");
        assert!(reasons.iter().all(|reason| !reason.to_string().contains("pressure")));
    }
}
