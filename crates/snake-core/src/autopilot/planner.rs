//! Choosing a route to the apple that also leaves the next apples close.

use std::mem;

use super::search::{NEVER, Search, Step};
use super::streets::{Cell, Streets};
use crate::{Game, Position};

/// A step saved on the way to the next apple counts double, since a tidy board helps the apples
/// after it too.
const FUTURE_WEIGHT: u64 = 2;

/// How many cells the search for better routes may visit in a whole game; each apple gets an equal
/// share. Counting work and not time keeps a game the same on every machine.
const WORK_PER_GAME: usize = 2_000_000_000;

/// One small change can make room for another, but the gains soon dwindle.
const TIDYING_ROUNDS: usize = 3;

/// Where a detour may meet the old route again.
#[derive(Clone, Copy)]
enum Rejoin {
    /// Only at the apple, which finds routes of another shape.
    AtApple,
    /// As soon as it can, which fills a pocket or cuts a corner and keeps the rest.
    Soon,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    streets: Streets,
    search: Search,
    head: Cell,
    length: Step,
    /// How many cells the next apple can land on.
    landing_cells: u64,
    /// The first step on which each cell can be entered, given the body as it lies now.
    body_opens_at: Vec<Step>,
    /// The same, once the head has followed `route` up to the fork being tried.
    fork_opens_at: Vec<Step>,
    /// The same, once the head has followed all of `candidate`.
    meal_opens_at: Vec<Step>,
    /// The best route so far, from the first step to the apple.
    route: Vec<Cell>,
    cost: u64,
    /// The step on which `route` last enters each cell, or 0.
    route_step: Vec<Step>,
    candidate: Vec<Cell>,
}

impl Planner {
    pub(super) fn new(streets: Streets) -> Self {
        let per_cell = vec![0; streets.nowhere() + 1];
        Self {
            streets,
            search: Search::default(),
            head: 0,
            length: 0,
            landing_cells: 0,
            body_opens_at: per_cell.clone(),
            fork_opens_at: per_cell.clone(),
            meal_opens_at: per_cell.clone(),
            route: Vec::new(),
            cost: 0,
            route_step: per_cell,
            candidate: Vec::new(),
        }
    }

    /// The cells from the head's next one to the apple; none if there is no apple.
    pub(super) fn plan(&mut self, game: &Game) -> impl DoubleEndedIterator<Item = Position> {
        let route = match game.apples().next() {
            Some(apple) => {
                self.observe(game);
                self.find_route(self.streets.cell(apple))
            }
            None => Vec::new(),
        };
        route.into_iter().map(|cell| self.streets.position(cell))
    }

    fn find_route(&mut self, apple: Cell) -> Vec<Cell> {
        self.search.start(&self.body_opens_at, self.head, 0);
        while self.search.next(&self.streets).cell != apple {}
        self.candidate.clear();
        self.search.append_path(&mut self.candidate);
        // On the largest boards the allowance would not pay for the first few forks.
        if self.allowance() < 8 * self.streets.nowhere() {
            return self.candidate.clone();
        }

        self.cost = u64::MAX;
        self.adopt_candidate_if_better();
        self.try_forks(Rejoin::AtApple);
        for _ in 0..TIDYING_ROUNDS {
            let cost_before = self.cost;
            self.try_forks(Rejoin::Soon);
            if self.cost == cost_before {
                break;
            }
        }
        self.route.clone()
    }

    fn allowance(&self) -> usize {
        WORK_PER_GAME / self.streets.nowhere()
    }

    fn observe(&mut self, game: &Game) {
        let snake = game.snake();
        self.head = self.streets.cell(snake.head());
        self.length = snake.length() as Step;
        self.landing_cells = game.free_cells() as u64 - 1;
        self.body_opens_at.fill(0);
        self.body_opens_at[self.streets.nowhere()] = NEVER;
        for (step, &joint) in (1..).zip(snake.joints()) {
            self.body_opens_at[usize::from(self.streets.cell(joint))] = step;
        }
        self.search.reset_work();
    }

    /// Walks along the route and tries the other exit of each cell, keeping what is better.
    fn try_forks(&mut self, rejoin: Rejoin) {
        let allowance = self.allowance();
        self.fork_opens_at.copy_from_slice(&self.body_opens_at);
        let mut here = self.head;
        let mut taken = 0;
        while taken < self.route.len() && self.search.work() < allowance {
            let step = taken as Step + 1;
            let [first, second] = self.streets.exits(here);
            let other = if first == self.route[taken] { second } else { first };
            if self.is_open(other, step) && self.build_detour(taken, other, rejoin) {
                self.adopt_candidate_if_better();
            }
            here = self.route[taken];
            self.fork_opens_at[usize::from(here)] = step + self.length;
            taken += 1;
        }
    }

    fn is_open(&self, cell: Cell, step: Step) -> bool {
        self.fork_opens_at[usize::from(cell)] <= step
    }

    /// Makes the candidate leave the route for `exit` after `taken` steps. It fails if the detour
    /// is a short cut that would bring the head to a later cell before the tail has left it.
    fn build_detour(&mut self, taken: usize, exit: Cell, rejoin: Rejoin) -> bool {
        let step = taken as Step + 1;
        let earliest = match rejoin {
            Rejoin::AtApple => self.route.len() as Step,
            Rejoin::Soon => step,
        };
        self.search.start(&self.fork_opens_at, exit, step);
        let met_at = loop {
            let route_step = self.route_step[usize::from(self.search.next(&self.streets).cell)];
            if route_step >= earliest {
                break route_step as usize;
            }
        };
        self.candidate.clear();
        self.candidate.extend(&self.route[..taken]);
        self.candidate.push(exit);
        self.search.append_path(&mut self.candidate);
        let rest = &self.route[met_at..];
        let first_step = self.candidate.len() as Step + 1;
        self.candidate.extend(rest);
        (first_step..).zip(rest).all(|(step, &cell)| self.is_open(cell, step))
    }

    fn adopt_candidate_if_better(&mut self) {
        let Some(cost) = self.candidate_cost_if_better() else { return };
        self.cost = cost;
        mem::swap(&mut self.route, &mut self.candidate);
        for &cell in &self.candidate {
            self.route_step[usize::from(cell)] = 0;
        }
        for (step, &cell) in (1..).zip(&self.route) {
            self.route_step[usize::from(cell)] = step;
        }
    }

    /// The candidate's steps plus the weighted mean distance from its end to the next apple, times
    /// `landing_cells` to keep it whole.
    fn candidate_cost_if_better(&mut self) -> Option<u64> {
        let &apple = self.candidate.last()?;
        let meal = self.candidate.len() as Step;
        self.meal_opens_at.copy_from_slice(&self.body_opens_at);
        for (step, &cell) in (1..).zip(&self.candidate) {
            self.meal_opens_at[usize::from(cell)] = step + self.length;
        }
        // The tail rests for the step of the meal, which is the same as the clock missing a step.
        let now = meal - 1;
        self.search.start(&self.meal_opens_at, apple, now);

        let mut cost = u64::from(meal) * self.landing_cells.max(1);
        let mut unseen = self.landing_cells;
        while unseen > 0 {
            let visit = self.search.next(&self.streets);
            let weighted_distance = FUTURE_WEIGHT * u64::from(visit.step - now);
            // No cell still unseen is any nearer.
            if cost + unseen * weighted_distance >= self.cost {
                return None;
            }
            if self.meal_opens_at[usize::from(visit.cell)] <= now {
                cost += weighted_distance;
                unseen -= 1;
            }
        }
        (cost < self.cost).then_some(cost)
    }
}
