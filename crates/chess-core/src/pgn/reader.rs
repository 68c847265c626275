//! Cutting a stream into games.

use std::io::{self, Read};

use super::lexer::{Lexer, Token};
use super::replay::CutOff;
use super::split::{self, Extent, LOOKAHEAD};
use super::{GameLocation, GameText, MAX_GAME_BYTES, stray, tag_syntax};
use crate::text::{line_len, skip_blanks};
use crate::{Decoder, Place};

/// How much is read at a time, until a game needs more.
const BLOCK: usize = 256 << 10;

/// Enough to hold the longest game and see what follows it.
const WINDOW: usize = MAX_GAME_BYTES + 2 * LOOKAHEAD;

/// Why a stream cannot be read any further.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text has neither tags nor moves at its start.
    #[error("this is not PGN: it has no tags such as [Event \"...\"] and no moves at its start")]
    NotPgn,
    /// The stream is not text.
    #[error("this is not PGN text: unpack it if it is compressed, or save it as UTF-8")]
    Binary,
}

/// An iterator over the games of a PGN stream, in memory proportional to the longest game.
///
/// The source needs no buffering. With a [`Decoder`], it may be in any encoding that leaves ASCII
/// alone, and each game in another.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    consumed: usize,
    /// Where the rest of the buffer starts in the stream.
    place: Place,
    offset: u64,
    /// How many games have been handed out.
    games: u64,
    decoder: Decoder,
    state: State,
    /// The last game ended with its result, as the next one then should.
    saw_result: bool,
    /// The source has nothing more to give.
    is_drained: bool,
    /// What drained the source early. It waits for the games that came before it.
    failure: Option<io::Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Start,
    BetweenGames,
    InsideOversizedGame,
    Finished,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            consumed: 0,
            place: Place::START,
            offset: 0,
            games: 0,
            decoder: Decoder::default(),
            state: State::Start,
            saw_result: false,
            is_drained: false,
            failure: None,
        }
    }

    /// Gives each game that is not UTF-8 to `decoder`.
    pub fn with_decoder(self, decoder: Decoder) -> Self {
        Self { decoder, ..self }
    }

    /// Goes on with another `source`, once this one has ended. Games and lines are counted on, but
    /// no game reaches from one source into the next, and a line end is counted between the two.
    pub fn continue_with(&mut self, source: R) {
        self.consume(self.unread().len());
        if self.place.column != Place::START.column {
            self.place = self.place.after(b"\n");
        }
        self.offset += 1;
        self.source = source;
        self.state = State::BetweenGames;
        self.saw_result = false;
        self.is_drained = false;
    }

    fn read_game(&mut self) -> Result<Option<GameText>, ReadError> {
        // Any early return leaves the reader finished.
        match std::mem::replace(&mut self.state, State::Finished) {
            State::Start => {
                self.refill();
                recognise(self.unread())
                    .map_err(|error| self.failure.take().map_or(error, ReadError::Io))?;
            }
            State::InsideOversizedGame => self.skip_to_tags(),
            State::BetweenGames => {}
            State::Finished => return Ok(None),
        }
        let extent = self.find_game();
        let after = &self.unread()[extent.len..];
        let is_last = self.is_drained && stray::gap_len(after) == after.len();
        let is_oversized = after.is_empty() && !self.is_drained;
        if is_last
            && !extent.has_result
            && let Some(failure) = self.failure.take()
        {
            return Err(failure.into());
        }
        if extent.len == 0 {
            return Ok(None);
        }
        self.games += 1;
        let game = self.cut(extent).with_cut_off(match (is_last, self.saw_result) {
            (false, _) => CutOff::Never,
            (true, false) => CutOff::IfResultTag,
            (true, true) => CutOff::IfAnyTag,
        });
        self.saw_result = extent.has_result;
        if is_oversized {
            self.state = State::InsideOversizedGame;
            self.consume_all_but(1);
        } else {
            self.state = State::BetweenGames;
            self.consume(extent.len);
        }
        Ok(Some(game))
    }

    /// Reads on until the next game is at the start of what is unread, and its end is certain.
    fn find_game(&mut self) -> Extent {
        loop {
            let gap = stray::gap_len(self.unread());
            if self.is_drained || gap + LOOKAHEAD <= self.unread().len() {
                self.consume(gap);
                let extent = split::first_game(self.unread());
                if !extent.is_provisional || self.is_drained || self.unread().len() >= WINDOW {
                    return extent;
                }
            } else if self.unread().len() >= WINDOW {
                // Half a line, or half a character, may not read as the whole does. So a gap is cut
                // only when it cannot be held.
                self.consume_all_but(LOOKAHEAD);
            }
            self.refill();
        }
    }

    /// The game at the start of what is unread.
    fn cut(&self, extent: Extent) -> GameText {
        let (stray, game) = self.unread()[..extent.len].split_at(extent.stray_len);
        let location = GameLocation {
            range: self.offset + stray.len() as u64..self.offset + extent.len as u64,
            number: self.games,
            place: if game.is_empty() { self.place } else { self.place.after(stray) },
        };
        let game = GameText::cut_from_stream(game, location, &self.decoder);
        if stray.is_empty() {
            return game;
        }
        game.after_stray_text(&self.decoder.decode(&stray[..line_len(stray)]), self.place)
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.consumed..]
    }

    fn consume(&mut self, len: usize) {
        self.place = self.place.after(&self.unread()[..len]);
        self.offset += len as u64;
        self.consumed += len;
    }

    /// Leaves `kept` bytes unread. A CR before them stays as well, since it must be counted together
    /// with an LF that follows it.
    fn consume_all_but(&mut self, kept: usize) {
        let len = self.unread().len().saturating_sub(kept);
        self.consume(len - usize::from(self.unread()[..len].ends_with(b"\r")));
    }

    /// Reads on. Doubling what is held keeps the rescans of one long game linear in total.
    fn refill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        let wanted = self.buffer.len().max(BLOCK).min(WINDOW - self.buffer.len());
        self.buffer.reserve_exact(wanted);
        match self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
            Ok(read) => self.is_drained = read < wanted,
            Err(failure) => {
                self.is_drained = true;
                self.failure = Some(failure);
            }
        }
    }

    /// Drops text up to the next line that is a tag pair, holding little of it at a time.
    fn skip_to_tags(&mut self) {
        loop {
            match tag_syntax::next_tag_line(self.unread()) {
                Some(start) => return self.consume(start),
                None if self.is_drained => return self.consume(self.unread().len()),
                // A tag may straddle two blocks.
                None => self.consume_all_but(LOOKAHEAD),
            }
            self.refill();
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<GameText, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

/// Tells PGN, however faulty, from other files, which deserve one message rather than hundreds.
fn recognise(head: &[u8]) -> Result<(), ReadError> {
    let head = skip_blanks(head);
    if head.is_empty() || starts_like_pgn(head) {
        Ok(())
    } else if head.contains(&0) {
        Err(ReadError::Binary)
    } else if head.split(|byte| b"\r\n".contains(byte)).any(is_pgn_line) {
        Ok(())
    } else {
        Err(ReadError::NotPgn)
    }
}

/// Whether the first thing after any comments could begin a game.
fn starts_like_pgn(text: &[u8]) -> bool {
    let mut tokens = Lexer::new(text);
    match tokens.find(|token| !matches!(token, Token::Comment)) {
        Some(Token::Number(1) | Token::Move(_) | Token::Result(_) | Token::UnclosedComment) => true,
        _ => tag_syntax::pair(tokens.spelling()).is_some(),
    }
}

/// Whether `line` starts with a tag, or with a numbered move.
fn is_pgn_line(line: &[u8]) -> bool {
    let mut tokens = Lexer::new(stray::first_words(line));
    line.starts_with(b"[Event ")
        || opens_tag(line)
        || tag_syntax::pair(line).is_some()
        || matches!(
            [tokens.next(), tokens.next()],
            [Some(Token::Number(_) | Token::BareNumber(1)), Some(Token::Move(_))]
        )
}

/// Whether `line` is like `[White "Vale`: a tag whose value may end beyond what has been read.
fn opens_tag(line: &[u8]) -> bool {
    let [b'[', b'A'..=b'Z', rest @ ..] = line else { return false };
    let name_len = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    rest[name_len..].starts_with(b" \"")
}
