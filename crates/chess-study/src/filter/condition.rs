//! One thing that a game must be.

use std::str::FromStr;

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult};

use super::header::confirm;
use super::text::contains_whole_numbers;
use super::{
    ConditionError, DateRange, EcoRange, Folded, Goal, Header, NamePattern, RatingRange, Unreadable,
};
use crate::openings::{Namer, Opening};

/// Something that a game must be, or have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// This player has the given side, or else either.
    Player(Option<Color>, NamePattern),
    /// It ended so.
    Result(GameResult),
    /// It is known to have been played within these days.
    Date(DateRange),
    /// Both players have a rating in this range.
    Ratings(RatingRange),
    /// It has such a tag.
    Tag(TagPattern),
    /// Its moves have one of these codes.
    Eco(EcoRange),
    /// Its moves have such a name.
    Opening(OpeningPattern),
    /// Its main line reaches this.
    Reaches(Goal),
}

impl Condition {
    /// Sorts tags before goals, which may be given up early, and those before opening names.
    pub(super) fn cost(&self) -> u8 {
        match self {
            Self::Player(..) | Self::Date(_) | Self::Ratings(_) | Self::Tag(_) => 0,
            Self::Result(_) => 1,
            Self::Reaches(_) => 2,
            Self::Eco(_) | Self::Opening(_) => 3,
        }
    }

    pub(super) fn holds<'a>(
        &self,
        game: &GameText,
        header: impl Fn() -> &'a Header<'a>,
    ) -> Result<bool, Unreadable> {
        let plays = |side, name: &NamePattern| name.matches(&header().player(side));
        match self {
            Self::Player(Some(side), name) => {
                confirm(plays(*side, name), &[header().players[side.index()]], game)
            }
            Self::Player(None, name) => {
                let plays_either = Color::ALL.into_iter().any(|side| plays(side, name));
                confirm(plays_either, &header().players, game)
            }
            Self::Result(result) => Ok(header().result()? == *result),
            Self::Date(range) => match range.judge(header().date_tag()) {
                Some(is_in_range) => confirm(is_in_range, &[header().date], game),
                None => Err(Unreadable::Date(header().date_text().into_owned())),
            },
            Self::Ratings(range) => {
                let fits = |side| header().rating(side).is_some_and(|it| range.contains(it));
                confirm(Color::ALL.into_iter().all(fits), &header().ratings, game)
            }
            Self::Tag(pattern) => pattern.is_in(game),
            Self::Eco(range) => Ok(opening_of(game)?.is_some_and(|it| range.contains(it.eco))),
            Self::Opening(name) => Ok(opening_of(game)?.is_some_and(|it| name.matches(it))),
            Self::Reaches(goal) => goal.advance(&mut game.main_line()?),
        }
    }
}

/// The opening that the main line of `game` has.
///
/// # Errors
///
/// If the line cannot be read as far as a name could come.
pub fn opening_of(game: &GameText) -> Result<Option<Opening>, Unreadable> {
    let mut line = game.main_line()?;
    let mut namer = Namer::default();
    while namer.visit(line.position()) && line.next_move()?.is_some() {}
    Ok(namer.opening())
}

/// A tag, and a part of its value. It parses from `Event=Olympiad`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagPattern {
    name: String,
    part: Folded,
}

impl TagPattern {
    fn is_in(&self, game: &GameText) -> Result<bool, Unreadable> {
        let tag = game.tag_pairs().filter(|tag| tag.name.eq_ignore_ascii_case(&self.name)).last();
        let has_part =
            tag.is_some_and(|tag| contains_whole_numbers(&Folded::new(&tag.value()), &self.part));
        confirm(has_part, &[tag], game)
    }
}

impl FromStr for TagPattern {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        match text.split_once('=') {
            Some((name, part)) if !name.trim().is_empty() => {
                let part = Folded::new(part.trim().trim_matches('"'));
                Ok(Self { name: name.trim().to_owned(), part })
            }
            _ => Err(ConditionError::Tag(text.to_owned())),
        }
    }
}

/// Other spellings and names of openings, each with the catalogue's.
const SYNONYMS: [(&str, &str); 16] = [
    ("defence", "defense"),
    ("centre", "center"),
    ("petroffs", "petrov"),
    ("petrow", "petrov"),
    ("russian", "petrovs defense"),
    ("spanish", "ruy lopez"),
    ("volga", "benko"),
    ("alekhines", "alekhine"),
    ("aljechin", "alekhine"),
    ("philidors", "philidor"),
    ("birds", "bird"),
    ("larsens", "larsen"),
    ("nimzovich", "nimzowitsch"),
    ("nimzovitch", "nimzowitsch"),
    ("tchigorin", "chigorin"),
    ("tschigorin", "chigorin"),
];

/// How much of a synonym must be typed.
const SYNONYM_LETTERS: usize = 5;

/// Words that each start a word of an opening's code or name, in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningPattern(
    /// The forms of each word, with a space before each form.
    Vec<Vec<String>>,
);

impl From<&str> for OpeningPattern {
    fn from(typed: &str) -> Self {
        let forms = |word: &str| {
            let folded = Folded::new(word);
            let forms = folded.spellings().flat_map(|it| synonyms(it).chain([it]));
            forms.map(|form| format!(" {form}")).collect()
        };
        let is_between_words = |sign: char| sign.is_whitespace() || ",.:-–".contains(sign);
        Self(typed.split(is_between_words).map(forms).collect())
    }
}

impl OpeningPattern {
    /// Whether `opening` has every word.
    pub fn matches(&self, opening: Opening) -> bool {
        let mut name = String::new();
        for spelling in Folded::new(&opening.to_string()).spellings() {
            name.extend([" ", spelling]);
        }
        self.0.iter().all(|forms| forms.iter().any(|form| name.contains(form)))
    }
}

/// What the catalogue may have in place of a folded word.
fn synonyms(word: &str) -> impl Iterator<Item = &str> {
    let is_typed = move |other: &str| word.len() >= SYNONYM_LETTERS && other.starts_with(word);
    SYNONYMS.into_iter().filter(move |(other, _)| is_typed(other)).map(|(_, catalogued)| catalogued)
}
