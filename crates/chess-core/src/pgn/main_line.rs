//! A quick walk along the main line, for searching many games.

use super::findings::{Fallible, Findings};
use super::lexer::{Lexer, Token};
use super::start::Start;
use super::{Fault, Finding};
use crate::notation::{Sign, WrittenMove};
use crate::{GameResult, Move, Place, Position};

/// Why a game's moves cannot even be begun.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoMainLine {
    /// The game is in the variant of this name.
    #[error("it is {0}, and only chess and Chess960 are known")]
    Variant(String),
    /// Its FEN tag is wrong, or it is over a limit.
    #[error("{0}")]
    Fault(Box<Finding<Fault>>),
}

/// The main line of a game, read only as far as it is asked for.
///
/// It plays the same moves as a full replay, but passes over variations unread and warns of nothing.
///
/// ```
/// let file = "1. e4 (1. d4 Sf6) e5 1-0";
/// let game = chess_core::pgn::Reader::new(file.as_bytes()).next().unwrap()?;
/// let mut line = game.main_line()?;
/// while line.next_move().is_ok_and(|played| played.is_some()) {}
/// assert_eq!((line.plies(), line.is_annotated()), (2, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct MainLine<'a> {
    start: Start<'a>,
    lexer: Lexer<'a>,
    findings: Findings<'a>,
    position: Position,
    plies: usize,
    /// What the text adds to the position's move number.
    renumbering: u32,
    is_annotated: bool,
    result: Option<GameResult>,
}

impl<'a> MainLine<'a> {
    pub(super) fn new(text: &'a str, place: Place) -> Result<Self, NoMainLine> {
        let mut start = Start::read(text);
        let mut findings = Findings::new(text, place);
        if let Some(variant) = start.foreign_variant.take() {
            return Err(NoMainLine::Variant(variant));
        }
        Ok(Self {
            position: start.position(&mut findings).map_err(NoMainLine::Fault)?,
            lexer: Lexer::starting_at(text.as_bytes(), start.moves_offset),
            plies: 0,
            renumbering: 0,
            is_annotated: start.has_comment,
            result: None,
            start,
            findings,
        })
    }

    /// The position after the moves read so far.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been read.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// Whether a comment, NAG or variation has been passed.
    pub fn is_annotated(&self) -> bool {
        self.is_annotated
    }

    /// The result, as [`parse`](super::GameText::parse) has it once every move is read: the one
    /// after the moves, or else the Result tag.
    pub fn result(&self) -> GameResult {
        let written = self.result.filter(|&result| result != GameResult::Unfinished);
        written.or(self.start.result_tag.map(|(tag, _)| tag)).unwrap_or(GameResult::Unfinished)
    }

    /// Plays the next move and returns it; `None` at the end.
    ///
    /// # Errors
    ///
    /// With the fault that keeps the rest from being read.
    #[inline]
    pub fn next_move(&mut self) -> Result<Option<Move>, Box<Finding<Fault>>> {
        let written = match self.lexer.next_plain_move(Some(self.expected_number())) {
            None => self.read_to_move()?,
            plain => plain,
        };
        let Some(written) = written else { return Ok(None) };
        let played = match self.position.resolve_if_obvious(written) {
            Some(played) => played,
            None => self.resolve(written)?,
        };
        self.position.apply(played);
        self.plies += 1;
        Ok(Some(played))
    }

    #[inline]
    fn expected_number(&self) -> u32 {
        self.position.move_number().number.wrapping_add(self.renumbering)
    }

    #[inline(never)]
    fn resolve(&mut self, written: WrittenMove) -> Fallible<Move> {
        self.position.resolve(written).map_err(|refusal| {
            self.findings.at_move(&self.position, self.lexer.span(), Fault::Illegal(refusal))
        })
    }

    #[inline(never)]
    fn read_to_move(&mut self) -> Fallible<Option<WrittenMove>> {
        let may_forfeit = self.start.allows_double_forfeit(self.plies);
        while let Some(token) = self.lexer.next_in(&self.position, may_forfeit) {
            let span = self.lexer.span();
            let fault = match token {
                Token::Move(written) => return Ok(Some(written)),
                Token::Result(result) => return self.read_ending(result).map(|()| None),
                Token::Number(written) => {
                    self.renumbering = written.wrapping_sub(self.position.move_number().number);
                    continue;
                }
                Token::BareNumber(number) if number == self.expected_number() => continue,
                Token::Sign(Sign::Redundant) | Token::StrayBrace => continue,
                Token::OpenVariation if !self.lexer.skip_variation() => Fault::UnclosedVariation,
                Token::Comment | Token::Sign(Sign::Nag(_)) | Token::OpenVariation => {
                    self.is_annotated = true;
                    continue;
                }
                Token::CloseVariation => Fault::StrayClosingBracket,
                Token::UnclosedComment => Fault::UnclosedComment,
                Token::Unknown | Token::BareNumber(_) => {
                    return Err(self.findings.at_move(&self.position, span, Fault::UnknownToken));
                }
            };
            return Err(self.findings.fault(span.start, fault));
        }
        Ok(None)
    }

    fn read_ending(&mut self, result: GameResult) -> Fallible {
        self.result = Some(result);
        while let Some(token) = self.lexer.next() {
            match token {
                Token::Result(result) => self.result = Some(result),
                Token::Sign(Sign::Redundant) | Token::StrayBrace => {}
                Token::Comment | Token::Sign(Sign::Nag(_)) => self.is_annotated = true,
                Token::UnclosedComment => {
                    return Err(self.findings.fault(self.lexer.offset(), Fault::UnclosedComment));
                }
                // The rest is stray text.
                _ => self.lexer = Lexer::new(&[]),
            }
        }
        Ok(())
    }
}
