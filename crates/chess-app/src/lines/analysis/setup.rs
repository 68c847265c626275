//! Setting up a position in line mode.

use std::io::{self, Write};

use super::{AnalysisLines, Flow, ONLY_HERE};
use crate::board::diagram;
use crate::lines::console::print_help;
use crate::narration::Reply;
use crate::narration::analysis::help;
use crate::narration::analysis::setup::{self, SetupRequest};
use crate::session::analysis::{Command, SetupBoard};

impl AnalysisLines<'_> {
    /// Gives `line` to `board`, and puts that back unless the set-up is over.
    pub(super) fn set_up(
        &mut self,
        mut board: SetupBoard,
        line: &str,
        output: &mut impl Write,
    ) -> io::Result<Flow> {
        match (setup::enter(&mut board, line), setup::position(&board)) {
            (Ok(SetupRequest::Done), Ok(start)) => {
                self.execute(Command::New(start));
                return Ok(Flow::Continue(()));
            }
            (Ok(SetupRequest::Cancel), _) => {
                self.describe_cursor();
                return Ok(Flow::Continue(()));
            }
            (Ok(SetupRequest::Quit), _) => return Ok(Flow::Break(None)),
            (Ok(SetupRequest::Help), _) => {
                print_help(ONLY_HERE.into_iter().chain(help::SETUP_COMMANDS), output)?;
            }
            (Ok(SetupRequest::Board), _) => {
                let lines =
                    diagram::of_pieces(|square| board.piece_at(square), self.bottom, self.theme);
                self.replies
                    .extend(lines.into_iter().chain(setup::rights(&board)).map(Reply::Answer));
            }
            (Ok(SetupRequest::Pieces), _) => {
                self.replies.extend(
                    setup::pieces(&board)
                        .into_iter()
                        .chain(setup::rights(&board))
                        .map(Reply::Answer),
                );
            }
            (Ok(SetupRequest::Verdict), verdict) => {
                self.say(verdict.map_or_else(|reason| reason, |start| start.to_string()));
            }
            (Ok(SetupRequest::Done), Err(reason)) | (Err(reason), _) => self.refuse(reason),
        }
        self.setup = Some(board);
        Ok(Flow::Continue(()))
    }
}
