//! The `--encoding` option, and telling the user when an encoding was guessed.

use std::fmt;

use chess_core::pgn::{Encoding, GameText};

/// The `--encoding` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct EncodingOption {
    /// The encoding of any game that is not UTF-8, such as windows-1250 [default: a guess]
    #[arg(long = "encoding", value_name = "LABEL", value_parser = parse_label)]
    given: Option<&'static Encoding>,
}

impl EncodingOption {
    /// No encoding was named.
    pub const GUESSED: Self = Self { given: None };

    /// The encoding that was named, if it extends ASCII so that games can be cut out before they
    /// are decoded.
    pub fn of_games(self) -> Option<&'static Encoding> {
        self.given.filter(|encoding| encoding.is_ascii_compatible())
    }

    /// The encoding that was named, if a whole stream must be decoded first, as UTF-16 must.
    pub fn of_stream(self) -> Option<&'static Encoding> {
        self.given.filter(|encoding| !encoding.is_ascii_compatible())
    }
}

fn parse_label(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("try a label such as latin1, windows-1250, windows-1251, koi8-r, gbk or utf-16le")
}

/// That a game's text rests on a guess. `Display` tells the user.
#[derive(Clone, Debug)]
pub struct Guess {
    /// What is not UTF-8, and where it is.
    subject: String,
    encoding: &'static Encoding,
}

impl Guess {
    pub(super) fn new(subject: String, encoding: &'static Encoding) -> Self {
        Self { subject, encoding }
    }

    /// The guess that was made for `game` of `file`, if there was one.
    pub fn of(game: &GameText, file: &str) -> Option<Self> {
        let encoding = game.guessed_encoding()?;
        Some(Self::new(format!("{file}: game {}", game.number()), encoding))
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} is not UTF-8, and its encoding was guessed to be {}; --encoding LABEL settles it",
            self.subject,
            self.encoding.name(),
        )
    }
}

/// Lets the first guess through, and no other.
#[derive(Debug, Default)]
pub struct GuessNotice {
    is_given: bool,
}

impl GuessNotice {
    /// What to tell the user about `guess`, unless they have been told of one before.
    pub fn once(&mut self, guess: Option<Guess>) -> Option<String> {
        let guess = guess.filter(|_| !self.is_given)?;
        self.is_given = true;
        Some(guess.to_string())
    }
}
