//! Going through the moves in order of appeal, until none that is left could be preferred.

use chess_core::{Game, Move, Position, Role, Score};
use rand::{Rng, RngExt};

use super::{Drawback, Skill, appeal, is_early_opening};
use crate::monitor::Silent;
use crate::{Analysis, Engine, Limits, Monitor};

/// No choice visits more positions than this, so it is made at once on any machine.
const MAX_NODES: u64 = 60_000;
/// This many centipawns ahead of an opponent who has only pawns, it is time to finish the game.
const FINISHING_LEAD: i32 = 600;
/// The plies that it takes to drive a king to the edge and mate it.
const FINISHING_DEPTH: u8 = 6;

impl Engine {
    /// The move of a person with this `skill`, or `None` after mate or stalemate. It keeps to the
    /// `limits`, and the `monitor` hears the line of the move chosen.
    pub fn imitate(
        &mut self,
        skill: Skill,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Move> {
        let skill =
            if is_early_opening(game.position()) { skill.in_early_opening() } else { skill };
        let mut random = self.random_for(game);
        let budget = limits.budget();
        let deadline = budget.target.into_iter().chain(budget.deadline).min();
        let mut searches = Searches {
            engine: self,
            game,
            monitor: Silent { monitor, deadline },
            max_nodes: budget.nodes.min(MAX_NODES),
            nodes: 0,
        };
        let depth = skill.depth.min(budget.depth);
        let best = searches.search(&limits.only_moves, depth)?;
        let mut chosen = if is_time_to_finish(game.position(), best.score()) {
            let depth = depth.max(FINISHING_DEPTH).min(budget.depth);
            let deeper = searches.search(&limits.only_moves, depth);
            deeper.filter(|deeper| deeper.depth > best.depth).unwrap_or(best)
        } else {
            let mut candidates = by_appeal(game, skill.noise, &mut random);
            if limits.only_moves.contains(&best.best_move()) {
                candidates.retain(|(candidate, _)| limits.only_moves.contains(candidate));
            }
            searches.prefer(&candidates, skill.care_for_move(&mut random), &best).unwrap_or(best)
        };
        chosen.nodes = searches.nodes;
        monitor.report(&chosen);
        Some(chosen.best_move())
    }
}

/// The legal moves with their appeal, noise included, most appealing first.
pub(crate) fn by_appeal(game: &Game, noise: f32, random: &mut impl Rng) -> Vec<(Move, f32)> {
    // With Gumbel noise, each move comes first with the probability that the fit gave it.
    let mut gumbel = || -(-random.random_range(f32::EPSILON..1.0).ln()).ln();
    let mut moves: Vec<_> = appeal(game)
        .into_iter()
        .map(|(legal, features)| (legal, features.weighted_sum() + noise * gumbel()))
        .collect();
    moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    moves
}

/// Nobody enjoys waiting while a helpless king is chased about aimlessly.
fn is_time_to_finish(position: &Position, score: Score) -> bool {
    let theirs = position.by_color(!position.turn());
    let has_only_pawns = !(theirs & !position.by_role(Role::Pawn)).several();
    let is_winning = matches!(score, Score::Mate(1..) | Score::Centipawns(FINISHING_LEAD..));
    !theirs.several() || (has_only_pawns && is_winning)
}

/// The searches for one move, which share its nodes and its time.
struct Searches<'a> {
    engine: &'a mut Engine,
    game: &'a Game,
    monitor: Silent<'a>,
    max_nodes: u64,
    nodes: u64,
}

impl Searches<'_> {
    /// The analysis of the preferred candidate, or `None` if there was no time to check any.
    fn prefer(
        &mut self,
        candidates: &[(Move, f32)],
        care: f32,
        best: &Analysis,
    ) -> Option<Analysis> {
        let mut preferred = None;
        let mut to_beat = f32::NEG_INFINITY;
        for &(candidate, appeal) in candidates {
            // A drawback only takes away, so most moves never need a search.
            if appeal <= to_beat || self.monitor.should_stop() {
                break;
            }
            let checked = if candidate == best.best_move() {
                best.clone()
            } else {
                self.search(&[candidate], best.depth)?
            };
            let merit =
                appeal - care * Drawback::of(self.game, checked.best(), best.best()).weight();
            // A search that was cut short says nothing about the move.
            if merit > to_beat && checked.depth >= best.depth {
                preferred = Some(checked);
                to_beat = merit;
            }
        }
        preferred
    }

    fn search(&mut self, among: &[Move], depth: u8) -> Option<Analysis> {
        let nodes = Some(self.max_nodes.saturating_sub(self.nodes));
        let limits = Limits { nodes, ..Limits::depth(depth) }.among(among.iter().copied());
        let found = self.engine.analyse(self.game, &limits, &mut self.monitor)?;
        self.nodes += found.nodes;
        Some(found)
    }
}
