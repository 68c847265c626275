//! Answering the queries of one block: read a line into the board, ask the board, write the answer.

use chess_core::query::{Line, LineError, QueryBoard};

use super::blocks::{Block, query_reader};
use super::faults::FaultLog;

/// A block of lines and its answers. A thread reuses its batch, and so its board's list.
#[derive(Debug, Default)]
pub struct Batch {
    /// The lines to answer.
    pub block: Block,
    /// The answers as the output has them, with `Error` for each malformed line.
    pub answers: Vec<u8>,
    /// How many lines the block has.
    pub line_count: u64,
    /// The first malformed lines: as many as could be reported.
    pub faults: Vec<Fault>,
    /// How many more there are.
    pub(super) further_faults: u64,
    /// The pieces of the line being answered.
    board: QueryBoard,
}

/// A malformed line.
#[derive(Debug)]
pub struct Fault {
    /// Its number in the block, from 1.
    pub line: u64,
    /// How many bytes of answers come before its own.
    answers_before: usize,
    /// What is wrong with it.
    pub error: LineError,
}

impl Batch {
    /// Answers every line of the block, in place of the last block's answers.
    pub fn answer(&mut self) {
        self.answers.clear();
        self.line_count = 0;
        self.faults.clear();
        self.further_faults = 0;

        let mut reader = query_reader(self.block.text());
        while let Some(line) = reader.read_line(&mut self.board) {
            self.line_count += 1;
            match line {
                Line::Query(square) => {
                    let answer = self.board.answer_in_one_walk(square);
                    answer.write_line(&mut self.answers);
                }
                Line::Blank => {}
                Line::Malformed(error) => {
                    if self.faults.len() < FaultLog::MOST_REPORTED {
                        let answers_before = self.answers.len();
                        self.faults.push(Fault { line: self.line_count, answers_before, error });
                    } else {
                        self.further_faults += 1;
                    }
                    self.answers.extend_from_slice(b"Error\n");
                }
            }
        }
    }

    /// The answers up to the first malformed line.
    pub(super) fn answers_before_fault(&self) -> &[u8] {
        match self.faults.first() {
            Some(fault) => &self.answers[..fault.answers_before],
            None => &self.answers,
        }
    }
}
