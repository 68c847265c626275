//! A number of steps in which nobody can clear a level.
//!
//! It follows a snake that takes a shortest way to each apple, and passes through its own body. Where
//! an apple lands depends on where that body lies, so it follows every place that the apple could
//! have. No real attempt is quicker, though the quickest may be slower.

use std::collections::{BTreeMap, VecDeque};

use crate::grid::Grid;
use crate::{Board, Direction, Position, Snake, Tile};

/// How many cells all the searches may cover together. Apples beyond that count as one step each.
const MAX_CELLS_SEARCHED: usize = 2_000_000;
const UNREACHED: u32 = u32::MAX;

/// What is known of a level's apples before it is played.
pub(super) struct Apples<'a> {
    pub(super) target: u32,
    pub(super) growth: u32,
    /// The places that apples take in turn.
    pub(super) places: &'a [Position],
    /// Whether they are in order. If not, each attempt shuffles them.
    pub(super) is_order_fixed: bool,
    /// How many places are tried for an apple before it lands just anywhere.
    pub(super) places_tried: usize,
}

/// A lower bound on the steps from `start` to the last apple. `has_room` says whether a cell can
/// bear an apple for a snake of some length.
pub(super) fn lower_bound(
    board: &Board,
    start: Position,
    apples: &Apples,
    has_room: impl Fn(Position, usize) -> bool,
) -> u32 {
    let area = usize::from(board.width()) * usize::from(board.height());
    let mut searches_left = MAX_CELLS_SEARCHED / area;
    // Each cell on which the last apple may have been eaten, and the earliest step for that.
    let mut heads = BTreeMap::from([((start.x(), start.y()), 0)]);
    let earliest = |heads: &BTreeMap<_, u32>| heads.values().copied().min().unwrap_or(0);
    for eaten in 0..apples.target {
        let at_a_step_each = earliest(&heads) + apples.target - eaten;
        let Some(left) = searches_left.checked_sub(heads.len()) else { return at_a_step_each };
        searches_left = left;

        let length = Snake::START_LENGTH + (eaten * apples.growth) as usize;
        let mut next_heads = BTreeMap::new();
        for (&(x, y), &steps) in &heads {
            let distances = distances_from(board, Position::new(x, y));
            let is_surely_free = |cell: Position| {
                distances[cell] as usize >= length
                    && has_room(cell, length + apples.growth as usize)
            };
            let Some(places) = possible_places(apples, eaten, is_surely_free) else {
                return at_a_step_each;
            };
            for place in places.into_iter().filter(|&place| distances[place] > 0) {
                let arrival = steps.saturating_add(distances[place]);
                let best = next_heads.entry((place.x(), place.y())).or_insert(arrival);
                *best = arrival.min(*best);
            }
        }
        heads = next_heads;
    }
    earliest(&heads)
}

/// Where the next apple may land once `eaten` are gone, or `None` if it may be anywhere.
fn possible_places(
    apples: &Apples,
    eaten: u32,
    is_surely_free: impl Fn(Position) -> bool,
) -> Option<Vec<Position>> {
    let Apples { places, places_tried, .. } = *apples;
    if !apples.is_order_fixed {
        let doubtful = places.iter().filter(|&&place| !is_surely_free(place)).count();
        return (doubtful < places_tried.min(places.len())).then(|| places.to_vec());
    }
    let in_turn = (eaten as usize..).map(|turn| places[turn % places.len()]);
    let last = in_turn.clone().take(places_tried).position(is_surely_free)?;
    Some(in_turn.take(last + 1).collect())
}

/// The steps between `origin` and each cell. One-way tiles are taken for floor, so that this also
/// says how near a body may lie behind a head on `origin`.
fn distances_from(board: &Board, origin: Position) -> Grid<u32> {
    let mut distances = board.grid(UNREACHED);
    distances[origin] = 0;
    let mut queue = VecDeque::from([origin]);
    while let Some(cell) = queue.pop_front() {
        for next in Direction::ALL.into_iter().filter_map(|way| board.neighbour(cell, way)) {
            let is_ground = matches!(board.tile(next), Tile::Floor | Tile::OneWay(_));
            if is_ground && distances[next] == UNREACHED {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
