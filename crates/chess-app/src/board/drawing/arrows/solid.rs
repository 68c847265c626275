//! Arrows as solid shapes, made of quarters of cells.
//!
//! A length here is in columns. A row is two columns high, so shapes keep their proportions.

use std::collections::{HashMap, HashSet};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::course::Course;
use crate::board::drawing::geometry::{Geometry, Scale};
use crate::theme::{Art, QUARTERS, Theme, Tint};

/// The middle of each quarter of a cell, in the order of the bits of [`QUARTERS`].
const QUARTER_MIDDLES: [(f64, f64); 4] = [(0.25, 0.5), (0.75, 0.5), (0.25, 1.5), (0.75, 1.5)];

const UPPER_HALF: usize = 0b0011;
const LOWER_HALF: usize = 0b1100;

pub(super) fn draw(
    courses: &[Course],
    geometry: Geometry,
    is_free: impl Fn(Position) -> bool,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    let palette = theme.palette(geometry.scale.art);
    // A cell has one ink, so where arrows cross it takes that of the last. No shaft covers a head.
    let mut covered: HashMap<Position, (usize, Tint)> = HashMap::new();
    let mut heads = HashSet::new();
    for course in courses {
        let shape = Shape::new(course, geometry);
        for cell in surroundings(course).positions().filter(|&cell| is_free(cell)) {
            let quarters = shape.quarters_of(cell);
            let is_head = shape.has_head_in(cell);
            if is_head {
                heads.insert(cell);
            } else if heads.contains(&cell) {
                continue;
            }
            // A shade fills its whole cell, which is too coarse for a head or a mere corner.
            if let Some(hatching) = theme.hatching(course.tint)
                && !is_head
            {
                if quarters.count_ones() > 1 {
                    buffer[cell].reset();
                    buffer[cell].set_char(hatching.shade);
                }
            } else if quarters != 0 {
                let earlier = covered.get(&cell).map_or(0, |&(earlier, _)| earlier);
                covered.insert(cell, (earlier | quarters, course.tint));
            }
        }
    }
    for (position, (quarters, tint)) in covered {
        let cell = &mut buffer[position];
        // Half of a cell at the upper or lower edge may be off the board. That half stays bare.
        if cell.bg == Color::Reset && matches!(cell.symbol(), "▀" | "▄") {
            let on_the_board = if cell.symbol() == "▀" { UPPER_HALF } else { LOWER_HALF };
            if quarters & on_the_board != 0 {
                cell.fg = palette.stroke(tint, cell.fg);
            }
            continue;
        }
        let paper = paper_beside(quarters, cell);
        let ink = palette.stroke(tint, paper);
        cell.reset();
        cell.set_char(QUARTERS[quarters]).set_fg(ink);
        // Many fonts leave a gap around a full block, and none around a background.
        cell.set_bg(if QUARTERS[quarters] == '█' { ink } else { paper });
    }
}

/// The cells that an arrow may touch. On a small board its head is wider than a square.
fn surroundings(course: &Course) -> Rect {
    let Rect { x, y, width, height } = course.tail.union(course.tip);
    Rect::new(x.saturating_sub(2), y.saturating_sub(1), width + 4, height + 2)
}

/// The colour that shows beside these `quarters` of `cell`, which may be half one square and half
/// the next.
fn paper_beside(quarters: usize, cell: &Cell) -> Color {
    let covers_more_above =
        (quarters & UPPER_HALF).count_ones() > (quarters & LOWER_HALF).count_ones();
    if cell.symbol() == "▄" && covers_more_above { cell.fg } else { cell.bg }
}

#[derive(Clone, Copy, Debug)]
struct Point {
    x: f64,
    y: f64,
}

impl Point {
    fn moved(self, right: f64, down: f64) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }

    fn distance_to_line(self, start: Self, end: Self) -> f64 {
        let right = end.x - start.x;
        let down = end.y - start.y;
        let along = (self.x - start.x) * right + (self.y - start.y) * down;
        let share = (along / (right * right + down * down)).clamp(0.0, 1.0);
        let nearest = start.moved(share * right, share * down);
        (self.x - nearest.x).hypot(self.y - nearest.y)
    }
}

/// A triangle whose sides are even stairs, since a ragged one this small would not read as a head.
#[derive(Clone, Copy, Debug)]
enum Head {
    /// It points along a rank. From the shaft outwards, each half row is a `step` shorter.
    Level { length: f64, step: f64 },
    /// It points along a file, and widens on each side by `spread` for each half row.
    Upright { length: f64, spread: f64 },
    /// It is a right angle, whose sides are this long.
    Diagonal { side: f64 },
}

impl Head {
    fn new(heading: (i8, i8), scale: Scale, is_thick: bool) -> Self {
        let size = f64::from(scale.pitch.height) + 2.0;
        match (heading, scale.pitch.height) {
            ((0, _), _) if is_thick => Self::Upright { length: size - 2.0, spread: 0.75 },
            ((0, _), _) => Self::Upright { length: 4.0, spread: 0.5 },
            ((_, 0), ..=3) => Self::Level { length: 4.0, step: 1.5 },
            ((_, 0), 4 | 5) => Self::Level { length: 4.5, step: 1.5 },
            ((_, 0), _) => Self::Level { length: 6.0, step: 1.5 },
            _ if is_thick => Self::Diagonal { side: size },
            _ => Self::Diagonal { side: 4.0 },
        }
    }

    /// How far its middle is behind its tip.
    fn depth(self) -> f64 {
        match self {
            Self::Level { length, .. } | Self::Upright { length, .. } => length / 2.0,
            Self::Diagonal { side } => side / 3.0,
        }
    }

    /// Whether it covers the point that is so far behind its tip, across and down. At right angles
    /// to its heading, a distance is to either side.
    fn covers(self, across: f64, down: f64) -> bool {
        across >= 0.0
            && down >= 0.0
            && match self {
                Self::Level { length, step } => (down.floor() * step..length).contains(&across),
                Self::Upright { length, spread } => down < length && across <= spread * down.ceil(),
                Self::Diagonal { side } => across.floor() + down.floor() < side,
            }
    }
}

/// A shaft, and a head at its end.
struct Shape {
    /// From the tail to the middle of the head.
    shaft: Vec<Point>,
    half_thickness: f64,
    head: Head,
    tip: Point,
    heading: (i8, i8),
}

impl Shape {
    fn new(course: &Course, geometry: Geometry) -> Self {
        let Geometry { scale, area, .. } = geometry;
        let is_thick = course.tip.height >= 4;
        // A cramped arrow runs along the edge of its file, on the side of the board's middle.
        let is_on_the_left = course.tip.x < area.x + area.width / 2;
        let edge = f64::from(scale.pitch.width / 2) * if is_on_the_left { 1.0 } else { -1.0 };
        let sideways = if course.is_cramped { edge } else { 0.0 };
        let middle = |cells: Rect| {
            // A thin shaft fills half a row, so it lies just above or below a square's middle.
            let inwards = if cells.y < area.y + area.height / 2 { 0.5 } else { -0.5 };
            Point {
                x: f64::from(cells.x) + f64::from(cells.width) / 2.0 + sideways,
                y: f64::from(2 * cells.y + cells.height) + if is_thick { 0.0 } else { inwards },
            }
        };

        let heading = course.heading();
        let head = Head::new(heading, scale, is_thick);
        let right = f64::from(heading.0);
        let down = f64::from(heading.1);
        let (past_x, past_y) = if course.meets_piece && !course.is_cramped {
            clearance(scale, matches!(head, Head::Diagonal { .. }))
        } else {
            (0.7 * head.depth(), 0.8 * head.depth())
        };
        // The tip lies on the grid of quarters, so that both barbs are alike.
        let mut tip = middle(course.tip).moved(right * past_x, down * past_y);
        if heading.0 != 0 {
            tip.x = (2.0 * tip.x).round() / 2.0;
        }
        if heading.1 != 0 {
            tip.y = tip.y.round();
        }
        let mut shaft: Vec<Point> =
            [course.tail].into_iter().chain(course.corner).map(middle).collect();
        shaft.push(tip.moved(-right * head.depth(), -down * head.depth()));
        let half_thickness = if is_thick { 0.95 } else { 0.58 };
        Self { shaft, half_thickness, head, tip, heading }
    }

    /// Which quarters of `cell` it covers, as an index of [`QUARTERS`].
    fn quarters_of(&self, cell: Position) -> usize {
        let middles = quarter_middles(cell);
        let is_covered = middles.map(|point| self.is_in_head(point) || self.is_in_shaft(point));
        (0..4).filter(|&bit| is_covered[bit]).map(|bit| 1 << bit).sum()
    }

    fn has_head_in(&self, cell: Position) -> bool {
        quarter_middles(cell).into_iter().any(|point| self.is_in_head(point))
    }

    fn is_in_shaft(&self, point: Point) -> bool {
        let mut legs = self.shaft.windows(2);
        legs.any(|leg| point.distance_to_line(leg[0], leg[1]) <= self.half_thickness)
    }

    fn is_in_head(&self, point: Point) -> bool {
        let behind = |to_tip: f64, heading: i8| {
            if heading == 0 { to_tip.abs() } else { to_tip * f64::from(heading) }
        };
        let across = behind(self.tip.x - point.x, self.heading.0);
        let down = behind(self.tip.y - point.y, self.heading.1);
        self.head.covers(across, down)
    }
}

fn quarter_middles(cell: Position) -> [Point; 4] {
    let corner = Point { x: f64::from(cell.x), y: f64::from(2 * cell.y) };
    QUARTER_MIDDLES.map(|(right, down)| corner.moved(right, down))
}

/// How far past the middle of a piece's square an arrow ends, across and down: it stops short.
fn clearance(scale: Scale, is_diagonal: bool) -> (f64, f64) {
    let width = f64::from(scale.pitch.width);
    let height = f64::from(scale.pitch.height);
    match (scale.art, is_diagonal) {
        (None, true) => (-0.5, -0.6),
        (None, false) => (-1.5, -1.0),
        (Some(Art::Lines), true) => (-2.0, -1.0),
        (Some(Art::Lines), false) => (-2.5, -3.0),
        (Some(_), true) => (-0.25 * width, -0.4 * height),
        (Some(_), false) => (-0.3 * width, -0.9 * height),
    }
}
