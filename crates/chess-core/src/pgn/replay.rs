//! Playing through one game's tokens, variations and all.

use super::decode::Decoder;
use super::lexer::{self, Lexer, Token};
use super::{Fault, Finding, MAX_VARIATION_DEPTH, MAX_WARNINGS, Nag, Report, Warning};
use crate::notation::{Sign, WrittenMove};
use crate::text::excerpt;
use crate::{GameResult, Move, Place, Position};

/// What a replay passes on to whoever builds a record from it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event<'a> {
    Start(&'a Position),
    Move(Move),
    Nag(Nag),
    Comment(&'a [u8]),
    OpenVariation,
    CloseVariation,
    Result(GameResult),
}

/// Replays `text`, which starts at `place` in its file, as far as its first fault.
pub(super) fn replay(text: &[u8], place: Place, observe: impl FnMut(Event<'_>)) -> Report {
    let mut replay = Replay {
        text,
        lexer: Lexer::new(text),
        observe,
        line: Line::new(Position::start()),
        outer_lines: Vec::new(),
        result_tag: None,
        result: None,
        located: (0, place),
        start: place,
        decoder: Decoder::new(text),
        report: Report::default(),
    };
    replay.report.fault = replay.run().err().map(|fault| *fault);
    replay.report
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

/// Boxed, so that the path without faults moves little data.
type Step<T = ()> = Result<T, Box<Finding<Fault>>>;

struct Replay<'a, Observer> {
    text: &'a [u8],
    lexer: Lexer<'a>,
    observe: Observer,
    line: Line,
    /// The lines that the open variations interrupt, each with the offset of its `(`.
    outer_lines: Vec<(Line, usize)>,
    /// The Result tag and the result after the moves, each with its offset.
    result_tag: Option<(GameResult, usize)>,
    result: Option<(GameResult, usize)>,
    /// The offset last turned into a place. Counting on from there keeps many warnings linear.
    located: (usize, Place),
    start: Place,
    decoder: Decoder<'a>,
    report: Report,
}

impl<Observer: FnMut(Event<'_>)> Replay<'_, Observer> {
    fn run(&mut self) -> Step {
        self.read_tags()?;
        if self.report.skipped_variant.is_some() {
            return Ok(());
        }
        (self.observe)(Event::Start(&self.line.position));
        let outcome = self.read_moves();
        let main_line = self.outer_lines.first().map_or(&self.line, |(line, _)| line);
        self.report.plies = main_line.plies;
        self.report.position = Some(main_line.position.clone());
        outcome?;
        self.check_result();
        Ok(())
    }

    /// Reads as far as the last tag, and sets up the board. Comments among the tags wait.
    fn read_tags(&mut self) -> Step {
        let (mut ahead, mut fen) = (self.lexer.clone(), None);
        let mut has_comment = false;
        while let Some(token) = ahead.next() {
            match token {
                Token::Tag(tag) => match tag.name {
                    b"FEN" => fen = Some((tag.value, ahead.offset())),
                    b"Variant" => {
                        self.report.skipped_variant =
                            foreign_variant(&self.decoder.decode(tag.value));
                    }
                    b"Result" => {
                        let result = lexer::result(tag.value.trim_ascii());
                        self.result_tag = result.map(|(result, _)| (result, ahead.offset()));
                    }
                    _ => {}
                },
                Token::Comment(_) => has_comment = true,
                Token::MalformedTag => {
                    return self
                        .fault(ahead.offset(), Fault::MalformedTag(self.quote(ahead.spelling())));
                }
                _ => break,
            }
            if !has_comment {
                self.lexer = ahead.clone();
            }
        }
        if let Some((fen, offset)) = fen
            && self.report.skipped_variant.is_none()
            && !fen.trim_ascii().is_empty()
        {
            match self.decoder.decode(fen).parse() {
                Ok(position) => self.line = Line::new(position),
                Err(error) => return self.fault(offset, Fault::Fen(error)),
            }
        }
        Ok(())
    }

    fn read_moves(&mut self) -> Step {
        while !self.lexer.is_at_end() {
            let written = match self.lexer.next_plain_move(Some(self.line.expected_number())) {
                None => self.read_other()?,
                plain => plain,
            };
            if let Some(written) = written {
                self.play(written)?;
            }
        }
        match self.outer_lines.last() {
            Some(&(_, opening)) => self.fault(opening, Fault::UnclosedVariation),
            None => Ok(()),
        }
    }

    #[inline]
    fn play(&mut self, written: WrittenMove) -> Step {
        let played = match self.line.position.resolve_if_obvious(written) {
            Some(played) => played,
            None => self.resolve(written)?,
        };
        let position = &self.line.position;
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
        (self.observe)(Event::Move(played));
        Ok(())
    }

    #[inline(never)]
    fn resolve(&mut self, written: WrittenMove) -> Step<Move> {
        let outcome = self.line.position.resolve(written);
        outcome.map_err(|refusal| Box::new(self.finding_at_move(Fault::Illegal(refusal))))
    }

    /// Reads one token that is no plain move: `Some` for a move in any other spelling.
    #[inline(never)]
    fn read_other(&mut self) -> Step<Option<WrittenMove>> {
        match self.lexer.next() {
            Some(Token::Move(written)) => Ok(Some(written)),
            Some(other) => self.read_annotation(other).map(|()| None),
            None => Ok(None),
        }
    }

    /// Deals with any token but a move.
    fn read_annotation(&mut self, token: Token<'_>) -> Step {
        let offset = self.lexer.offset();
        let event = match token {
            Token::Sign(Sign::Nag(nag)) => Event::Nag(Nag(nag)),
            Token::BareNumber(number) if number == self.line.expected_number() => return Ok(()),
            Token::Number(written) => {
                self.check_number(written, offset);
                return Ok(());
            }
            Token::Comment(text) => {
                if self.text[offset] == b'{' && text.contains(&b'{') {
                    self.warn(offset, Warning::BraceInComment);
                }
                Event::Comment(text)
            }
            Token::OpenVariation if self.line.plies == 0 => {
                return self.fault(offset, Fault::VariationWithoutMove);
            }
            Token::OpenVariation if self.outer_lines.len() == MAX_VARIATION_DEPTH => {
                return self.fault(offset, Fault::TooDeep);
            }
            Token::OpenVariation => {
                let start = Line::new(self.line.previous.clone());
                let variation = Line { renumbering: self.line.renumbering, ..start };
                self.outer_lines.push((std::mem::replace(&mut self.line, variation), offset));
                Event::OpenVariation
            }
            Token::CloseVariation => {
                let Some((outer, _)) = self.outer_lines.pop() else {
                    return self.fault(offset, Fault::StrayClosingBracket);
                };
                self.line = outer;
                Event::CloseVariation
            }
            Token::Result(result) if self.outer_lines.is_empty() => {
                if let Some((first, _)) = self.result.filter(|&(first, _)| first != result) {
                    self.warn(offset, Warning::TwoResults(first, result));
                }
                self.result = Some((result, offset));
                Event::Result(result)
            }
            // Annotators end a quoted game with its result, which is no more than a remark.
            Token::Result(_) => Event::Comment(self.lexer.spelling()),
            Token::UnclosedComment => return self.fault(offset, Fault::UnclosedComment),
            Token::Unknown | Token::BareNumber(_) | Token::MalformedTag => {
                return Err(Box::new(self.finding_at_move(Fault::UnknownToken)));
            }
            Token::Tag(_) | Token::Move(_) | Token::Sign(Sign::EnPassant) => return Ok(()),
        };
        (self.observe)(event);
        Ok(())
    }

    /// A game from a diagram may start at any number, since its FEN often just says 1.
    fn check_number(&mut self, written: u32, offset: usize) {
        let expected = self.line.expected_number();
        let opens_diagram = self.outer_lines.is_empty()
            && self.line.plies == 0
            && self.line.position != Position::start();
        if written != expected && !opens_diagram {
            self.warn(offset, Warning::Misnumbered { written, expected });
        }
        self.line.renumbering = written.wrapping_sub(self.line.position.move_number().number);
    }

    /// Only mate and stalemate bind a record. `*` claims nothing, so the board cannot contradict it.
    fn check_result(&mut self) {
        if let (Some((written, offset)), Some((tag, _))) = (self.result, self.result_tag)
            && written != tag
        {
            self.warn(offset, Warning::ResultContradictsTag { written, tag });
        }
        let mut claims = [self.result, self.result_tag].into_iter().flatten();
        let Some((result, offset)) = claims.find(|&(result, _)| result != GameResult::Unfinished)
        else {
            return;
        };
        let end = &self.line.position;
        if result != GameResult::Win(!end.turn()) && end.is_checkmate() {
            self.warn(offset, Warning::ResultContradictsMate(end.turn(), result));
        } else if result != GameResult::Draw && end.is_stalemate() {
            self.warn(offset, Warning::ResultContradictsStalemate(result));
        }
    }

    #[cold]
    fn fault(&mut self, offset: usize, cause: Fault) -> Step {
        Err(Box::new(self.finding(offset, cause)))
    }

    #[cold]
    fn warn(&mut self, offset: usize, cause: Warning) {
        let warning = self.finding(offset, cause);
        self.keep(warning);
    }

    #[cold]
    fn warn_at_move(&mut self, cause: Warning) {
        let warning = self.finding_at_move(cause);
        self.keep(warning);
    }

    fn keep(&mut self, warning: Finding<Warning>) {
        let warnings = &mut self.report.warnings;
        match warnings.len() {
            ..MAX_WARNINGS => warnings.push(warning),
            MAX_WARNINGS => {
                warnings.push(Finding { at_move: None, cause: Warning::More, ..warning });
            }
            _ => {}
        }
    }

    /// A finding about the last token, which stands where a move is due.
    #[cold]
    fn finding_at_move<Cause>(&mut self, cause: Cause) -> Finding<Cause> {
        let at_move = Some((self.line.position.move_number(), self.quote(self.lexer.spelling())));
        Finding { at_move, ..self.finding(self.lexer.offset(), cause) }
    }

    fn finding<Cause>(&mut self, offset: usize, cause: Cause) -> Finding<Cause> {
        let (from, known) = if self.located.0 <= offset { self.located } else { (0, self.start) };
        let place = known.after(&self.text[from..offset]);
        self.located = (offset, place);
        Finding { place, at_move: None, cause }
    }

    fn quote(&self, bytes: &[u8]) -> String {
        excerpt(self.decoder.decode(bytes).as_bytes())
    }
}

/// The name of a variant, unless it is played by the rules of chess or Chess960.
fn foreign_variant(name: &str) -> Option<String> {
    // In lower case, without punctuation or the word "chess".
    const OURS: [&str; 13] = [
        "",
        "standard",
        "normal",
        "classical",
        "fromposition",
        "odds",
        "thematic",
        "960",
        "frc",
        "fischerandom",
        "fischerrandom",
        "freestyle",
        "wildfr",
    ];
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    (!OURS.contains(&letters.to_lowercase().replace("chess", "").as_str()))
        .then(|| excerpt(name.trim().as_bytes()))
}
