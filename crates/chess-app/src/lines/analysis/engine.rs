//! Asking the engine in line mode, where each answer is waited for.

use chess_core::Position;
use chess_engine::{Analysis, Limits, Unwatched};

use super::AnalysisLines;
use crate::narration::Reply;
use crate::narration::analysis::{self as narrate, Question};
use crate::session::analysis::Command;

/// How long the engine thinks. It counts positions, so that a script always gets the same answer.
const NODES_A_LINE: u64 = 400_000;

impl AnalysisLines<'_> {
    /// Gives the engine's lines, and then the moves that the game has here.
    pub(super) fn list_lines(&mut self, count: usize) {
        if let Some((position, analysis)) = self.analyse(count) {
            let lines = (1..).zip(narrate::engine_lines(position, analysis));
            let lines = lines.map(|(number, (score, moves))| {
                (format!("Line {number}"), format!("{score}  {moves}"))
            });
            let listing = Reply::Listing("Lines", lines.collect());
            self.replies.push(listing);
        }
        if !self.session.tree().children(self.session.tree().cursor()).is_empty() {
            self.replies.push(narrate::answer(Question::Variations, &self.session));
        }
    }

    pub(super) fn take_line(&mut self, number: usize) {
        let position = self.session.tree().position();
        let is_known = |(of, analysis): &(Position, Analysis)| {
            of == position && analysis.lines().len() >= number
        };
        if !self.analysis.as_ref().is_some_and(is_known) {
            self.analyse(number);
        }
        let Some((_, analysis)) = &self.analysis else { return };
        match narrate::engine_moves(analysis).into_iter().nth(number - 1) {
            Some(line) => self.execute(Command::Play(line)),
            None => self.refuse(narrate::no_such_line(number)),
        }
    }

    /// Asks the engine, and says why if it has no answer.
    fn analyse(&mut self, count: usize) -> Option<&(Position, Analysis)> {
        let (game, limits) =
            (self.session.game(), Limits::nodes(NODES_A_LINE * count as u64).with_lines(count));
        let engine = self.engine.take().map_or_else(|| self.engine_choice.start(), Ok);
        let found = engine
            .and_then(|engine| self.engine.insert(engine).analyse(game, &limits, &mut Unwatched));
        self.analysis = None;
        match found {
            Ok(Some(analysis)) => self.analysis = Some((game.position().clone(), analysis)),
            Ok(None) => self.refuse("there is no move to make here".to_owned()),
            Err(error) => self.refuse(error.to_string()),
        }
        self.analysis.as_ref()
    }
}
