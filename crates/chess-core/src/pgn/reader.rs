//! Cutting a stream into games.

use std::io::{self, Read};

use super::lexer::{self, Lexer, Token};
use super::{GameText, MAX_GAME_BYTES, split};
use crate::Place;
use crate::text::skip_blanks;

/// How much is read at a time, until a game needs more.
const BLOCK: usize = 256 << 10;

/// Enough to hold the longest game and see what follows it.
const WINDOW: usize = MAX_GAME_BYTES + (4 << 10);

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
/// The source may be in any encoding that extends ASCII, and needs no buffering.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    consumed: usize,
    /// Where the rest of the buffer starts in the stream.
    place: Place,
    games: u64,
    state: State,
    is_drained: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Start,
    BetweenGames,
    InsideOversizedGame,
    Failed,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            consumed: 0,
            place: Place::START,
            games: 0,
            state: State::Start,
            is_drained: false,
        }
    }

    fn read_game(&mut self) -> Result<Option<GameText>, ReadError> {
        // Any early return with an error leaves the reader failed.
        match std::mem::replace(&mut self.state, State::Failed) {
            State::Start => {
                self.refill()?;
                recognise(self.unread())?;
            }
            State::InsideOversizedGame => self.skip_to_tags()?,
            State::BetweenGames => {}
            State::Failed => return Ok(None),
        }
        let extent = loop {
            let blanks = self.unread().len() - skip_blanks(self.unread()).len();
            self.consume(blanks);
            let extent = split::first_game(self.unread());
            if !extent.is_provisional || self.is_drained || self.unread().len() >= WINDOW {
                break extent;
            }
            self.refill()?;
        };
        if extent.len == 0 {
            return Ok(None);
        }
        self.games += 1;
        let game =
            GameText::new(&self.unread()[..extent.len], extent.stray_len, self.games, self.place);
        let is_cut_short = extent.len == self.unread().len() && !self.is_drained;
        self.state = if is_cut_short { State::InsideOversizedGame } else { State::BetweenGames };
        self.consume(extent.len);
        Ok(Some(game))
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.consumed..]
    }

    fn consume(&mut self, mut len: usize) {
        // A CR at the very end waits for the next block, which may start with its LF.
        if len == self.unread().len() && !self.is_drained && self.unread().ends_with(b"\r") {
            len -= 1;
        }
        self.place = self.place.after(&self.unread()[..len]);
        self.consumed += len;
    }

    /// Reads on. Doubling what is held keeps the rescans of one long game linear in total.
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        let wanted = self.buffer.len().max(BLOCK).min(WINDOW - self.buffer.len());
        self.buffer.reserve_exact(wanted);
        let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.is_drained = read < wanted;
        Ok(())
    }

    /// Drops text up to the next line that is a tag pair, holding little of it at a time.
    fn skip_to_tags(&mut self) -> io::Result<()> {
        /// Kept from block to block, for a tag that straddles two.
        const OVERLAP: usize = 1 << 10;
        loop {
            if let Some(start) = split::next_tag_line(self.unread()) {
                self.consume(start);
                return Ok(());
            }
            if self.is_drained {
                self.consume(self.unread().len());
                return Ok(());
            }
            let len = self.unread().len().saturating_sub(OVERLAP);
            self.consume(len - usize::from(self.unread()[..len].ends_with(b"\r")));
            self.refill()?;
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
    let mut tokens = Lexer::new(head).filter(|token| !matches!(token, Token::Comment(_)));
    let starts_well = head.is_empty()
        || matches!(
            tokens.next(),
            Some(
                Token::Tag(_)
                    | Token::Number(1)
                    | Token::Move(_)
                    | Token::Result(_)
                    | Token::UnclosedComment
            )
        );
    let is_pgn_line = |line: &[u8]| {
        let mut tokens = Lexer::new(split::first_words(line));
        line.starts_with(b"[Event ")
            || lexer::tag(line).is_some()
            || matches!(
                [tokens.next(), tokens.next()],
                [Some(Token::Number(_) | Token::BareNumber(1)), Some(Token::Move(_))]
            )
    };
    if starts_well {
        Ok(())
    } else if head.contains(&0) {
        Err(ReadError::Binary)
    } else if head.split(|byte| b"\r\n".contains(byte)).any(is_pgn_line) {
        Ok(())
    } else {
        Err(ReadError::NotPgn)
    }
}
