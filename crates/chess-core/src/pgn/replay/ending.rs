//! Replaying the end of a game: its result, what trails that, or the lack of one.

use super::{Replay, first_line};
use crate::GameResult;
use crate::pgn::findings::Step;
use crate::pgn::lexer::{Lexer, Token};
use crate::pgn::{Event, Fault, Warning, result};

/// When a game that stops without a result is taken to be cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::pgn) enum CutOff {
    /// More follows it in its stream.
    Never,
    /// It ends its stream.
    IfResultTag,
    /// It ends its stream, and the game before it had a result.
    IfAnyTag,
}

impl<Observer: FnMut(Event<'_>)> Replay<'_, Observer> {
    /// Reads the result and all that follows it, where only comments and NAGs belong.
    pub(super) fn read_ending(&mut self, first: GameResult) -> Step {
        let mut next = Some(Token::Result(first));
        while let Some(token) = next {
            let offset = self.lexer.offset();
            match token {
                Token::Result(result) => {
                    if let Some((first, _)) = self.result.filter(|&(first, _)| first != result) {
                        self.findings.warn(offset, Warning::TwoResults(first, result));
                    }
                    self.result = Some((result, offset));
                    (self.observe)(Event::Result(result));
                }
                Token::Comment | Token::UnclosedComment | Token::Sign(_) | Token::StrayBrace => {
                    self.read_annotation(token)?;
                }
                _ => {
                    let stray = &self.text[offset..];
                    let fault = self.fault_here(Fault::StrayText(first_line(stray)));
                    self.findings.keep_side_fault(*fault);
                    (self.observe)(Event::Unreadable(None, stray));
                    self.lexer = Lexer::starting_at(self.text.as_bytes(), self.text.len());
                }
            }
            next = self.lexer.next();
        }
        Ok(())
    }

    pub(super) fn check_cut_off(&mut self, cut_off: CutOff) {
        let is_result_due = match cut_off {
            CutOff::Never => false,
            CutOff::IfResultTag => self.start.result_tag.is_some(),
            CutOff::IfAnyTag => self.start.moves_offset > 0,
        };
        let text = self.text.trim_end();
        // A fault may have kept the replay from a result that is there.
        let last_word = || text.split_whitespace().next_back().unwrap_or_default();
        if is_result_due
            && self.result.is_none()
            && result::leading(last_word().as_bytes()).is_none()
        {
            self.findings.warn(text.len(), Warning::CutOff);
        }
    }
}
