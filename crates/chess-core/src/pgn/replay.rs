//! Playing through one game's tokens, variations and all.

use super::findings::{Fallible, Findings};
use super::header::{Header, Item};
use super::lexer::{Lexer, Token};
use super::start::Start;
use super::{Event, Fault, Finding, MAX_VARIATION_DEPTH, Nag, Report, Warning, result, tag_syntax};
use crate::notation::{Sign, WrittenMove};
use crate::text::{excerpt, line_len};
use crate::{GameResult, Move, Place, Position};

/// When a game that stops without a result is taken to be cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CutOff {
    /// More follows it in its stream.
    Never,
    /// It ends its stream.
    IfResultTag,
    /// It ends its stream, and the game before it had a result.
    IfAnyTag,
}

/// Replays `text`, which starts at `place` in its file, as far as its main line can be read.
pub(super) fn replay(
    text: &str,
    place: Place,
    cut_off: CutOff,
    mut observe: impl FnMut(Event<'_>),
) -> Report {
    let start = Start::read(text);
    let mut findings = Findings::new(text, place);
    if start.foreign_variant.is_some() {
        return Report { skipped_variant: start.foreign_variant, ..Report::default() };
    }
    let position = match start.position(&mut findings) {
        Ok(position) => position,
        Err(fault) => return Report { fault: Some(*fault), ..Report::default() },
    };
    observe(Event::Start(&position));
    let mut replay = Replay {
        text,
        lexer: Lexer::starting_at(text.as_bytes(), start.moves_offset),
        observe,
        line: Line::new(position),
        outer_lines: Vec::new(),
        result: None,
        start,
        findings,
    };
    let fault = replay.run().err().map(|fault| *fault);
    replay.check_cut_off(cut_off);
    let main_line = replay.outer_lines.into_iter().next().map_or(replay.line, |(line, _)| line);
    let Findings { mut warnings, side_faults, .. } = replay.findings;
    warnings.sort_by_key(|warning| (warning.cause == Warning::More, warning.place));
    let plies = main_line.plies;
    let position = Some(main_line.position);
    Report { plies, position, fault, side_faults, warnings, skipped_variant: None }
}

/// The main line or a variation, as far as it has been read.
struct Line {
    position: Position,
    /// The position before the last move, where a variation starts. Stale while `plies` is 0.
    previous: Position,
    plies: usize,
    /// What the text adds to the position's move number. One slip then earns one warning.
    renumbering: u32,
}

impl Line {
    fn new(position: Position) -> Self {
        Self { previous: position.clone(), position, plies: 0, renumbering: 0 }
    }

    #[inline]
    fn expected_number(&self) -> u32 {
        self.position.move_number().number.wrapping_add(self.renumbering)
    }
}

/// A replay in progress.
struct Replay<'a, Observer> {
    text: &'a str,
    start: Start<'a>,
    lexer: Lexer<'a>,
    observe: Observer,
    /// The innermost open line.
    line: Line,
    /// The lines that the open variations interrupt, each with the offset of its `(`.
    outer_lines: Vec<(Line, usize)>,
    /// The result after the moves, with its offset.
    result: Option<(GameResult, usize)>,
    findings: Findings<'a>,
}

impl<Observer: FnMut(Event<'_>)> Replay<'_, Observer> {
    fn run(&mut self) -> Fallible {
        if self.start.has_remarks {
            self.read_header_remarks();
        }
        while let Err(fault) = self.read_moves() {
            self.read_past(fault)?;
        }
        if let Some(&(_, opening)) = self.outer_lines.last() {
            return Err(self.findings.fault(opening, Fault::UnclosedVariation));
        }
        check_result(self.result, self.start.result_tag, &self.line.position, &mut self.findings);
        Ok(())
    }

    fn read_moves(&mut self) -> Fallible {
        while !self.lexer.is_at_end() {
            let written = match self.lexer.next_plain_move(Some(self.line.expected_number())) {
                None => self.read_other()?,
                plain => plain,
            };
            if let Some(written) = written {
                self.play(written)?;
            }
        }
        Ok(())
    }

    /// Goes on after the variation that `fault` is in, or that it opens. Anywhere else it is final.
    #[cold]
    fn read_past(&mut self, fault: Box<Finding<Fault>>) -> Fallible {
        let from = self.lexer.offset();
        let is_misplaced = fault.cause == Fault::VariationWithoutMove;
        let is_in_variation = !self.outer_lines.is_empty() && fault.cause != Fault::TooDeep;
        if !(is_misplaced || is_in_variation) || !self.lexer.skip_variation() {
            return Err(fault);
        }
        let to = if is_misplaced { self.lexer.span().end } else { self.lexer.offset() };
        let number = fault.at_move.as_ref().map(|&(number, _)| number);
        (self.observe)(Event::Unreadable(number, &self.text[from..to]));
        self.findings.keep_side_fault(*fault);
        if is_misplaced { Ok(()) } else { self.close_variation() }
    }

    #[inline]
    fn play(&mut self, written: WrittenMove) -> Fallible {
        let played = match self.line.position.resolve_if_obvious(written) {
            Some(played) => played,
            None => self.resolve(written)?,
        };
        let position = &self.line.position;
        // The slower last test is needed only for en passant, which captures on an empty square.
        if written.says_capture & !position.by_color(!position.turn()).contains(played.to())
            && position.captured_by(played).is_none()
        {
            self.warn_at_move(Warning::CapturesNothing);
        }
        if written.says_mate && !self.line.position.after(played).is_checkmate() {
            self.warn_at_move(Warning::NotMate);
        }
        self.line.previous = self.line.position.clone();
        self.line.position.apply(played);
        self.line.plies += 1;
        (self.observe)(Event::Move(played, &self.line.position));
        Ok(())
    }

    #[inline(never)]
    fn resolve(&mut self, written: WrittenMove) -> Fallible<Move> {
        let outcome = self.line.position.resolve(written);
        outcome.map_err(|refusal| self.finding_at_move(Fault::Illegal(refusal)))
    }

    /// Reads one token that is no plain move: `Some` for a move in any other spelling.
    #[inline(never)]
    fn read_other(&mut self) -> Fallible<Option<WrittenMove>> {
        let may_forfeit =
            self.outer_lines.is_empty() && self.start.allows_double_forfeit(self.line.plies);
        match self.lexer.next_in(&self.line.position, may_forfeit) {
            Some(Token::Move(written)) => return Ok(Some(written)),
            Some(Token::Result(result)) if self.outer_lines.is_empty() => {
                self.read_ending(result)?;
            }
            Some(other) => self.read_annotation(other)?,
            None => {}
        }
        Ok(None)
    }

    /// Deals with any token but a move or the game's result.
    fn read_annotation(&mut self, token: Token) -> Fallible {
        let offset = self.lexer.offset();
        match token {
            Token::Sign(Sign::Nag(nag)) => (self.observe)(Event::Nag(Nag(nag))),
            Token::Comment => self.read_comment(offset, &self.text[self.lexer.comment()]),
            // Annotators end a quoted game with its result, which is no more than a remark.
            Token::Result(_) => (self.observe)(Event::Comment(&self.text[self.lexer.span()])),
            Token::Number(written) => self.check_number(written, offset),
            Token::BareNumber(number) if number == self.line.expected_number() => {}
            Token::Move(_) | Token::Sign(Sign::Redundant) => {}
            Token::StrayBrace => self.findings.warn(offset, Warning::StrayBrace),
            Token::OpenVariation => self.open_variation()?,
            Token::CloseVariation => self.close_variation()?,
            Token::UnclosedComment => return Err(self.fault_here(Fault::UnclosedComment)),
            Token::Unknown | Token::BareNumber(_) => {
                return Err(self.finding_at_move(Fault::UnknownToken));
            }
        }
        Ok(())
    }

    fn open_variation(&mut self) -> Fallible {
        if self.line.plies == 0 {
            return Err(self.fault_here(Fault::VariationWithoutMove));
        }
        if self.outer_lines.len() == MAX_VARIATION_DEPTH {
            return Err(self.fault_here(Fault::TooDeep));
        }
        let start = Line::new(self.line.previous.clone());
        let variation = Line { renumbering: self.line.renumbering, ..start };
        self.outer_lines.push((std::mem::replace(&mut self.line, variation), self.lexer.offset()));
        (self.observe)(Event::OpenVariation);
        Ok(())
    }

    fn close_variation(&mut self) -> Fallible {
        let Some((outer, _)) = self.outer_lines.pop() else {
            return Err(self.fault_here(Fault::StrayClosingBracket));
        };
        self.line = outer;
        (self.observe)(Event::CloseVariation);
        Ok(())
    }

    /// A game from a diagram may start at any number, since its FEN often just says 1 or 0.
    fn check_number(&mut self, written: u32, offset: usize) {
        let expected = self.line.expected_number();
        let opens_diagram =
            self.outer_lines.is_empty() && self.line.plies == 0 && self.start.has_fen();
        if written != expected && opens_diagram {
            (self.observe)(Event::FirstNumber(written));
        } else if written != expected {
            self.findings.warn(offset, Warning::Misnumbered { written, expected });
        }
        self.line.renumbering = written.wrapping_sub(self.line.position.move_number().number);
    }

    #[cold]
    fn fault_here(&mut self, cause: Fault) -> Box<Finding<Fault>> {
        self.findings.fault(self.lexer.offset(), cause)
    }

    #[cold]
    fn warn_at_move(&mut self, cause: Warning) {
        let warning = self.finding_at_move(cause);
        self.findings.keep_warning(*warning);
    }

    #[cold]
    fn finding_at_move<Cause>(&mut self, cause: Cause) -> Box<Finding<Cause>> {
        self.findings.at_move(&self.line.position, self.lexer.span(), cause)
    }
}

/// Comments, and whatever stands among the tags.
impl<Observer: FnMut(Event<'_>)> Replay<'_, Observer> {
    fn read_header_remarks(&mut self) {
        let mut header = Header::new(self.text);
        while let Some((offset, item)) = header.next() {
            let spelling = &self.text[offset..header.end];
            if item.is_damaged() {
                self.findings.warn(offset, Warning::DamagedTag(first_line(spelling)));
            }
            match item {
                Item::Comment(inside) => self.read_comment(offset, inside),
                Item::Unreadable => (self.observe)(Event::Unreadable(None, spelling)),
                Item::Tag(_) => {}
            }
        }
    }

    fn read_comment(&mut self, offset: usize, inside: &str) {
        // A comment that has lost its `}` runs on to the next one, over a `{` or a line end.
        let bytes = inside.as_bytes();
        if self.text.as_bytes()[offset] == b'{'
            && memchr::memchr3(b'{', b'\n', b'\r', bytes).is_some()
        {
            if let Some(tags) = tag_syntax::next_tag_line(bytes) {
                let place = self.findings.place(offset).after(&bytes[..tags]);
                self.findings.warn(offset, Warning::TagsInComment(place.line));
            } else if inside.contains('{') {
                self.findings.warn(offset, Warning::BraceInComment);
            }
        }
        (self.observe)(Event::Comment(inside));
    }
}

/// The end of a game: its result, what trails that, or the lack of one.
impl<Observer: FnMut(Event<'_>)> Replay<'_, Observer> {
    /// Reads the result and all that follows it, where only comments and NAGs belong.
    fn read_ending(&mut self, first: GameResult) -> Fallible {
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

    fn check_cut_off(&mut self, cut_off: CutOff) {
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

/// Compares the result `written` after the moves, the Result `tag` and the position at the `end`.
/// Each result comes with its offset.
///
/// Only mate and stalemate bind a record. `*` claims nothing, so the board cannot contradict it.
fn check_result(
    written: Option<(GameResult, usize)>,
    tag: Option<(GameResult, usize)>,
    end: &Position,
    findings: &mut Findings<'_>,
) {
    if let (Some((written, offset)), Some((tag, _))) = (written, tag)
        && written != tag
        && (written, tag) != (GameResult::Unfinished, GameResult::DoubleForfeit)
    {
        findings.warn(offset, Warning::ResultContradictsTag { written, tag });
    }
    let mut claims = [written, tag].into_iter().flatten();
    let Some((result, offset)) = claims.find(|&(result, _)| result != GameResult::Unfinished)
    else {
        return;
    };
    if result != GameResult::Win(!end.turn()) && end.is_checkmate() {
        findings.warn(offset, Warning::ResultContradictsMate(end.turn(), result));
    } else if result != GameResult::Draw && end.is_stalemate() {
        findings.warn(offset, Warning::ResultContradictsStalemate(result));
    }
}

/// The start of `text`, to quote.
pub(super) fn first_line(text: &str) -> String {
    excerpt(text[..line_len(text.as_bytes())].trim_end().as_bytes())
}
