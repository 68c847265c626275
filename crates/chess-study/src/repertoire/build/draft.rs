//! Growing one tree of a player's usual lines, the commonest first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use chess_core::tree::{Comment, GameTree, NodeId};
use chess_core::{Move, Position};

use super::assessment::{Assessment, Question, UnsoundMove};
use super::chapters;
use super::habits::{Habit, Habits, REPEATED};
use crate::review::winning_chances;

/// A first repertoire asks for a move in at most this many positions, so that it can be learnt.
const MAX_POSITIONS: usize = 120;

/// A second move is kept beside the usual one if it was played this often, and in a third of the games.
const SECOND_CHOICE_GAMES: usize = 3;

/// A repertoire that is ready to be written.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Unfinished games, one an opening, the commonest line first.
    pub chapters: Vec<GameTree>,
    /// In how many positions it has a move for the player.
    pub positions: usize,
    /// How many of the player's moves it warns against.
    pub warnings: usize,
}

impl Habits {
    /// What an engine must judge before a [`draft`](Self::draft) can be made.
    pub fn questions(&self) -> Vec<Question> {
        let growth = Growth::of(self, None);
        let question = |&node: &NodeId| {
            let position = growth.tree.position_at(node).clone();
            let moves = self.to_judge(&position).map(|habit| habit.played).collect();
            Question { position, moves }
        };
        growth.own_turns.iter().map(question).collect()
    }

    /// The player's usual lines as far as there are `assessments`, with their errors put right.
    pub fn draft(&self, assessments: &[Assessment]) -> Draft {
        let growth = Growth::of(self, Some(assessments));
        Draft {
            positions: growth.own_turns.len(),
            warnings: growth.warnings.len(),
            chapters: chapters::split(growth.tree, &growth.warnings, self.side),
        }
    }

    /// The player's first choice in `position`, and every other move that they have repeated there.
    fn to_judge(&self, position: &Position) -> impl Iterator<Item = &Habit> {
        let habits = self.at(position).iter().enumerate();
        habits.filter(|(rank, habit)| *rank == 0 || habit.games >= REPEATED).map(|(_, habit)| habit)
    }
}

/// A tree that grows at whichever of its ends the most games came to.
struct Growth<'a> {
    habits: &'a Habits,
    /// `None` before the engine has been asked, when every habit is taken to be sound.
    assessments: Option<&'a [Assessment]>,
    tree: GameTree,
    /// Every node that has waited for its continuations.
    ends: Vec<NodeId>,
    /// The games of each end that still waits, and its place in `ends`.
    waiting: BinaryHeap<(usize, Reverse<usize>)>,
    /// The one node at which each position is continued.
    continued: HashMap<u64, NodeId>,
    own_turns: Vec<NodeId>,
    warnings: Vec<NodeId>,
}

impl<'a> Growth<'a> {
    fn of(habits: &'a Habits, assessments: Option<&'a [Assessment]>) -> Self {
        let mut growth = Self {
            habits,
            assessments,
            tree: GameTree::new(Position::start()),
            ends: Vec::new(),
            waiting: BinaryHeap::new(),
            continued: HashMap::new(),
            own_turns: Vec::new(),
            warnings: Vec::new(),
        };
        growth.wait(NodeId::ROOT, usize::MAX);
        while let Some((games, Reverse(index))) = growth.waiting.pop() {
            growth.continue_at(growth.ends[index], games);
        }
        growth
    }

    fn wait(&mut self, node: NodeId, games: usize) {
        self.waiting.push((games, Reverse(self.ends.len())));
        self.ends.push(node);
    }

    fn continue_at(&mut self, node: NodeId, games: usize) {
        let position = self.tree.position_at(node).clone();
        if let Some(&first) = self.continued.get(&position.key()) {
            let line = chapters::line_to(&self.tree, first);
            return self.comment(node, &format!("This transposes to {line}."));
        }
        if position.turn() != self.habits.side {
            self.add_replies(node, &position, games);
        } else if self.has_answer(&position) {
            self.add_own_moves(node, &position, games);
        } else {
            // A line ends with the player's move.
            return self.tree.delete(node);
        }
        if !self.tree.children(node).is_empty() {
            self.continued.insert(position.key(), node);
        }
    }

    fn assessment(&self, position: &Position) -> Option<&'a Assessment> {
        self.assessments?.iter().find(|assessment| assessment.position.repeats(position))
    }

    fn has_answer(&self, position: &Position) -> bool {
        match self.assessments {
            Some(_) => self.assessment(position).is_some(),
            None => self.own_turns.len() < MAX_POSITIONS && !self.habits.at(position).is_empty(),
        }
    }

    fn add_replies(&mut self, node: NodeId, position: &Position, games: usize) {
        let habits = self.habits;
        let replies = || habits.at(position).iter().filter(|habit| habit.games >= REPEATED);
        for habit in replies() {
            let reply = self.add(node, habit.played);
            if replies().count() > 1 {
                self.comment(reply, &experience(habit));
            }
            self.wait(reply, games.min(habit.games));
        }
    }

    fn add_own_moves(&mut self, node: NodeId, position: &Position, games: usize) {
        self.own_turns.push(node);
        let habits = self.habits;
        let assessment = self.assessment(position);
        let total = habits.games_at(position);
        let mut errors = Vec::new();
        for (rank, habit) in habits.to_judge(position).enumerate() {
            let error = assessment
                .and_then(|assessment| Some((assessment, assessment.error(habit.played)?)));
            let is_second_choice = habit.games >= SECOND_CHOICE_GAMES && habit.games * 3 >= total;
            if let Some((assessment, error)) = error {
                errors.push((habit, assessment, error));
                if rank == 0 {
                    let better = self.add(node, assessment.best);
                    let usual = position.san(habit.played);
                    self.comment(better, &format!("The engine's move, in place of your {usual}."));
                    self.wait(better, games);
                }
            } else if (rank == 0 || is_second_choice)
                && self.tree.child(node, habit.played).is_none()
            {
                let own = self.add(node, habit.played);
                if rank > 0 {
                    self.comment(
                        own,
                        &format!("Your other move, in {} of {total} games.", habit.games),
                    );
                }
                self.wait(own, games.min(habit.games));
            }
        }
        for (habit, assessment, error) in errors {
            self.add_warning(node, habit, assessment, error);
        }
    }

    fn add_warning(
        &mut self,
        node: NodeId,
        habit: &Habit,
        assessment: &Assessment,
        error: &UnsoundMove,
    ) {
        let warning = self.add(node, error.played);
        self.warnings.push(warning);
        self.tree.notes_mut(warning).nags.push(error.mark.nag());
        let often = match habit.games {
            1 => "once".to_owned(),
            games => format!("in {games} games"),
        };
        let [before, after] = [assessment.score, error.score].map(winning_chances);
        let cost = format!("Your chances fall from {before:.0}% to {after:.0}%.");
        self.comment(warning, &format!("You played this {often}. {cost}"));
        let mut end = warning;
        for &played in &error.refutation {
            end = self.add(end, played);
        }
    }

    fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        self.tree.add_move(parent, played).expect("a legal move, in a small tree")
    }

    fn comment(&mut self, node: NodeId, text: &str) {
        self.tree.notes_mut(node).comments.push(Comment::new(text));
    }
}

/// `You scored 6.5/12.`
fn experience(habit: &Habit) -> String {
    let Habit { games, tally, .. } = habit;
    match tally.games() {
        0 => format!("Met in {games} games."),
        finished => format!("You scored {}/{finished}.", tally.points()),
    }
}
