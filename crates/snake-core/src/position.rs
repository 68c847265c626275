//! Places on the board, and the four ways to go.

/// A cell: `x` counts columns from the left and `y` rows from the top, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column.
    x: u16,
    /// The row.
    y: u16,
}

impl Position {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The column.
    pub const fn x(self) -> u16 {
        self.x
    }

    /// The row.
    pub const fn y(self) -> u16 {
        self.y
    }

    /// Moves to column `x`.
    pub const fn set_x(&mut self, x: u16) {
        self.x = x;
    }

    /// Moves to row `y`.
    pub const fn set_y(&mut self, y: u16) {
        self.y = y;
    }
}

/// A way to go, as seen on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The three ways that a snake with this heading can go, straight on first.
    pub fn onward(self) -> [Self; 3] {
        match self {
            Self::Up => [self, Self::Left, Self::Right],
            Self::Down => [self, Self::Right, Self::Left],
            Self::Left => [self, Self::Down, Self::Up],
            Self::Right => [self, Self::Up, Self::Down],
        }
    }

    /// Whether this is a quarter turn from `heading`, the only kind that a snake can make.
    pub(crate) fn is_turn_from(self, heading: Self) -> bool {
        self != heading && self != heading.opposite()
    }
}
