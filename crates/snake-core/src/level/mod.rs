//! Mazes drawn in text.

mod drawing;
mod error;
mod fewest_steps;
mod limits;
mod options;
mod reach;
mod rooms;
mod starts;
mod symbol;
mod title;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use drawing::Drawing;
pub use error::{LevelError, LevelFault};
use fewest_steps::Apples;
use options::{OptionLines, Options};
use reach::Reach;
use starts::starts;

use crate::checksum::checksum;
use crate::grid::Grid;
use crate::random::{Random, Stream};
use crate::start::Start;
use crate::{Board, Pace, Position, Snake, Tile};

const LONGEST_ID_NAME: usize = 24;

/// A maze that can be played. A clone is cheap.
///
/// Its text is a title and some lines of `option: value`, all of which may be left out, and then
/// the drawing:
///
/// ```
/// let text = ["apples: 3", "..S....", ".#####.", "......."].join("\n");
/// let level: snake_core::Level = text.parse()?;
/// assert_eq!((level.target(), level.board().width()), (Some(3), 7));
/// # Ok::<(), snake_core::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    options: Arc<Options>,
    plan: Arc<Plan>,
}

/// The drawing, and what follows from it.
#[derive(Debug, PartialEq, Eq)]
struct Plan {
    /// The drawing as it is written back: whole rows, with `.` for floor.
    rows: String,
    board: Arc<Board>,
    start: Start,
    marks: Vec<Position>,
    /// The longest snake that can fetch an apple from each cell and come back.
    longest_snake: Grid<u16>,
}

impl Level {
    /// The largest text that is read.
    pub const MAX_BYTES: usize = limits::MAX_BYTES;
    /// The most columns, and the most rows.
    pub const MAX_SIDE: usize = limits::MAX_SIDE;
    /// The most stars that a level gives.
    pub const MAX_STARS: u8 = 3;

    /// How many places in the order are tried for one apple. The limit keeps a step O(1).
    pub(crate) const PLACES_TRIED: usize = 6;

    /// Reads a level as [`str::parse`] does, and also faults stars that nobody could earn.
    ///
    /// # Errors
    ///
    /// The first fault, with its place.
    pub fn parse_strictly(text: &str) -> Result<Self, LevelError> {
        let (level, option_lines) = Self::read(text)?;
        if let Some([most, _]) = level.star_steps()
            && let Some(fewest) = level.fewest_steps_bound()
            && most < fewest
        {
            return Err(option_lines.error("stars", LevelFault::StarsOutOfReach { most, fewest }));
        }
        Ok(level)
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.options.name
    }

    /// The same level, called `name` unless it has a name already.
    pub fn or_named(mut self, name: &str) -> Self {
        if self.name().is_empty() {
            Arc::make_mut(&mut self.options).name =
                options::clean_text(name, options::MAX_NAME_CHARS);
        }
        self
    }

    /// A line of advice, which may be empty.
    pub fn hint(&self) -> &str {
        &self.options.hint
    }

    /// How many apples clear it. With no target, it is played until the snake crashes.
    pub fn target(&self) -> Option<u32> {
        self.options.apples
    }

    /// The most steps that earn three stars, and two.
    pub fn star_steps(&self) -> Option<[u32; 2]> {
        self.options.stars
    }

    /// The stars for clearing it in `steps`, if it gives stars.
    pub fn stars_for(&self, steps: u32) -> Option<u8> {
        Some(1 + self.star_steps()?.into_iter().filter(|&most| steps <= most).count() as u8)
    }

    /// No attempt clears it in fewer steps than this, though the best may need more. `None` if it
    /// has no target.
    pub fn fewest_steps_bound(&self) -> Option<u32> {
        let (places, _) = self.apple_order(self.seed().unwrap_or_default());
        let apples = Apples {
            target: self.target()?,
            growth: self.growth(),
            places: &places,
            is_order_fixed: self.seed().is_some(),
            places_tried: Self::PLACES_TRIED,
        };
        let has_room = |cell, length| self.has_room(cell, length);
        Some(fewest_steps::lower_bound(self.board(), self.start().head(), &apples, has_room))
    }

    /// The seed of every attempt, if the apples are to be the same each time.
    pub fn seed(&self) -> Option<u64> {
        self.options.seed
    }

    /// The pace at the start.
    pub fn pace(&self) -> Pace {
        self.options.pace
    }

    /// How many joints an apple adds.
    pub fn growth(&self) -> u32 {
        self.options.growth
    }

    /// The edges and tiles.
    pub fn board(&self) -> &Board {
        &self.plan.board
    }

    /// The cells on which an apple may appear, row by row.
    pub fn apple_cells(&self) -> impl Iterator<Item = Position> {
        let length = Snake::START_LENGTH + self.growth() as usize;
        self.board().positions().filter(move |&cell| self.has_room(cell, length))
    }

    /// Its name in lower case and a checksum of all that affects play, as in `two-rooms-1c9e04b2`.
    /// A level that is edited gets another id, and so a score table of its own.
    pub fn id(&self) -> String {
        let name: String = self.name().to_lowercase().chars().take(LONGEST_ID_NAME).collect();
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let checksum = checksum(&(self.options.affecting_play() + &self.plan.rows));
        words.filter(|word| !word.is_empty()).chain([&*checksum]).collect::<Vec<_>>().join("-")
    }

    /// Whether `text` has the form of an [id](Self::id).
    pub(crate) fn is_id(text: &str) -> bool {
        text.len() >= 8 && text.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
    }

    pub(crate) fn shared_board(&self) -> Arc<Board> {
        Arc::clone(&self.plan.board)
    }

    pub(crate) fn start(&self) -> &Start {
        &self.plan.start
    }

    /// The places of the apples in the order that `seed` gives them, and the generator as that leaves
    /// it. They are the marked cells if there are any, and otherwise all that can bear an apple.
    pub(crate) fn apple_order(&self, seed: u64) -> (Vec<Position>, Random) {
        let marks = &self.plan.marks;
        let mut places =
            if marks.is_empty() { self.apple_cells().collect() } else { marks.clone() };
        let mut random = Random::for_stream(seed, Stream::Level);
        random.shuffle(&mut places);
        (places, random)
    }

    pub(crate) fn has_room(&self, cell: Position, length: usize) -> bool {
        usize::from(self.plan.longest_snake[cell]) >= length
    }

    /// Whether `cell` can bear an apple however long the snake is.
    pub(crate) fn is_roomy(&self, cell: Position) -> bool {
        self.plan.longest_snake[cell] == rooms::ANY_LENGTH
    }

    /// Faults that show only once the ways through the maze are known.
    fn check(&self, drawing: &Drawing, option_lines: &OptionLines) -> Result<(), LevelError> {
        let length = Snake::START_LENGTH + self.growth() as usize;
        if let Some(&mark) = drawing.marks.iter().find(|&&mark| !self.has_room(mark, length)) {
            return Err(drawing.error_at(mark, LevelFault::MarkOutOfReach));
        }
        let room = self.board().positions().filter(|&cell| self.is_roomy(cell)).count();
        let most = (room.saturating_sub(Snake::START_LENGTH) as u32).div_ceil(self.growth());
        if most == 0 {
            return Err(drawing.error_at(drawing.start, LevelFault::NoLoop));
        }
        match self.target() {
            Some(target) if target > most => {
                Err(option_lines.error("apples", LevelFault::TargetTooHigh { target, most }))
            }
            _ => Ok(()),
        }
    }

    fn read(text: &str) -> Result<(Self, OptionLines), LevelError> {
        if text.len() > Self::MAX_BYTES {
            return Err(LevelError::new(1, 1, LevelFault::TooLarge));
        }
        let lines = text.lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim_end);
        let lines: Vec<(usize, &str)> =
            (1..).zip(lines).filter(|(_, line)| !line.is_empty()).collect();
        let mut lines = &lines[..];
        let (options, option_lines) = Options::read(&mut lines)?;
        let drawing = Drawing::read(lines)?;

        let board = Board::new(drawing.ground.clone(), drawing.obstacles.clone(), options.wraps);
        let (start, reach) = (starts(&board, drawing.start, options.facing).into_iter())
            .find_map(|start| Reach::explore(&board, &start).map(|reach| (start, reach)))
            .ok_or_else(|| drawing.error_at(drawing.start, LevelFault::NoLoop))?;
        let longest_snake = rooms::longest_snakes(&board, &reach);
        let mut ground = drawing.ground.clone();
        for cell in board.positions() {
            let is_reached = reach.enters(cell) || start.joints.contains(&cell);
            if board.tile(cell) == Tile::Floor && !is_reached {
                ground[cell] = Tile::Outside;
            }
        }

        let board = Arc::new(Board::new(ground, drawing.obstacles.clone(), options.wraps));
        let rows = drawing.rows.clone();
        let marks = drawing.marks.clone();
        let plan = Arc::new(Plan { rows, board, start, marks, longest_snake });
        let level = Self { options: Arc::new(options), plan };
        level.check(&drawing, &option_lines)?;
        Ok((level, option_lines))
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::read(text).map(|(level, _)| level)
    }
}

/// The text of the level, with no blank line and no space at either end of a line.
impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.options, self.plan.rows)
    }
}
