//! Making the list of obstacles: of random sizes, in random places, and never so that the game cannot
//! be won.
//!
//! The board is a lattice of 2×2 blocks, and an obstacle is a rectangle of whole blocks. As long as
//! the free blocks are connected they have a spanning tree, and a walk around that tree visits
//! every free cell once and returns to its start. A snake that follows it can fill the board.

use linkedlist::LinkedList;

use crate::random::Random;
use crate::start::Start;
use crate::{Position, Settings, Size};

/// The free cells ahead of a new snake, where the board is wide enough.
const RUNWAY: u16 = 9;

/// The shapes that an obstacle may have.
const SHAPES: [Shape; 8] = [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (4, 1), (3, 2)];

/// The cells of the obstacles, row by row.
pub(crate) fn generate(
    settings: Settings,
    start: &Start,
    random: &mut Random,
) -> LinkedList<Position> {
    let mut lattice = Lattice::new(settings.size());
    for place in runway(settings.size(), start) {
        lattice.set(place, Block::Reserved);
    }
    // The body shuts the way up from the tail's block, so the walk must be able to go round by the
    // head's block instead.
    for joint in &start.joints {
        lattice.set(block_of(Position::new(joint.x(), joint.y() - 1)), Block::Reserved);
    }

    // A small, dense board now and then runs out of room. Trying again keeps the density exact, so
    // that the scores of one table compare.
    let lattice = loop {
        if let Some(built) = lattice.with_obstacles(wanted_blocks(settings), random) {
            break built;
        }
    };
    lattice.solid_cells(settings.size())
}

/// Obstacles that stay where they are if the board is turned half round, and leave a runway for
/// `start` and for its opposite. A small board may get fewer than its density asks for.
pub(crate) fn generate_symmetric(
    settings: Settings,
    start: &Start,
    random: &mut Random,
) -> LinkedList<Position> {
    let mut lattice = Lattice::new(settings.size());
    for place in runway(settings.size(), start) {
        lattice.set(place, Block::Reserved);
        lattice.set(lattice.opposite(place, (1, 1)), Block::Reserved);
    }
    let mut wanted = wanted_blocks(settings).div_ceil(2);
    for corner in lattice.shuffled_places(random) {
        let shape = SHAPES[random.below(SHAPES.len())];
        let blocks = rectangle(corner, shape).count();
        let opposite = lattice.opposite(corner, shape);
        if blocks <= wanted && lattice.has_room(corner, shape) {
            lattice.fill(corner, shape, Block::Solid);
            if lattice.has_room(opposite, shape) {
                lattice.fill(opposite, shape, Block::Solid);
                wanted -= blocks;
            } else {
                lattice.fill(corner, shape, Block::Free);
            }
        }
    }
    lattice.solid_cells(settings.size())
}

/// The blocks under a snake that heads right, and ahead of it.
fn runway(size: Size, start: &Start) -> impl Iterator<Item = Place> + use<> {
    let tail = start.joints[0];
    let head = start.head();
    (tail.x()..size.width().min(head.x() + 1 + RUNWAY))
        .map(move |x| block_of(Position::new(x, head.y())))
}

/// How many blocks the density asks for, to the nearest whole one. Any density but 0 gets one.
fn wanted_blocks(settings: Settings) -> usize {
    let percent = usize::from(settings.density().percent());
    let nearest = (settings.size().area() / 4 * percent + 50) / 100;
    if percent > 0 { nearest.max(1) } else { 0 }
}

/// A square of 2×2 cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    /// An obstacle may go here.
    Free,
    /// Free, and must stay so.
    Reserved,
    /// Part of an obstacle.
    Solid,
}

/// A block's column and row, signed so that the ring around an obstacle can lie off the board.
type Place = (i32, i32);

/// The width and height of a rectangle, in blocks.
type Shape = (i32, i32);

/// The block that `cell` lies in.
fn block_of(cell: Position) -> Place {
    (i32::from(cell.x() / 2), i32::from(cell.y() / 2))
}

/// The blocks of a rectangle, given its top left corner, row by row.
fn rectangle((left, top): Place, (width, height): Shape) -> impl Iterator<Item = Place> {
    (top..top + height).flat_map(move |row| (left..left + width).map(move |column| (column, row)))
}

/// The board as blocks, while obstacles are being placed.
#[derive(Clone)]
struct Lattice {
    /// The width in blocks.
    columns: i32,
    /// The height in blocks.
    rows: i32,
    /// Row by row.
    blocks: Vec<Block>,
}

impl Lattice {
    /// A board of `size` cells, all free.
    fn new(size: Size) -> Self {
        let columns = i32::from(size.width() / 2);
        let rows = i32::from(size.height() / 2);
        Self { columns, rows, blocks: vec![Block::Free; size.area() / 4] }
    }

    /// The finished list: every cell of every solid block, row by row.
    fn solid_cells(&self, size: Size) -> LinkedList<Position> {
        size.positions().filter(|&cell| self.get(block_of(cell)) == Block::Solid).collect()
    }

    /// Every block, in a random order.
    fn shuffled_places(&self, random: &mut Random) -> Vec<Place> {
        let mut places: Vec<Place> = rectangle((0, 0), (self.columns, self.rows)).collect();
        random.shuffle(&mut places);
        places
    }

    /// The corner of the rectangle after a half turn of the board.
    fn opposite(&self, (left, top): Place, (width, height): Shape) -> Place {
        (self.columns - left - width, self.rows - top - height)
    }

    /// Sets every block of a rectangle.
    fn fill(&mut self, corner: Place, shape: Shape, block: Block) {
        for place in rectangle(corner, shape) {
            self.set(place, block);
        }
    }

    /// A copy with `wanted` blocks made solid, unless the obstacles leave no room for the last ones.
    fn with_obstacles(&self, mut wanted: usize, random: &mut Random) -> Option<Self> {
        let mut lattice = self.clone();
        let mut corners = self.shuffled_places(random);
        while wanted > 0 {
            let corner = corners.pop()?;
            let random_shape = SHAPES[random.below(SHAPES.len())];
            // Where that does not fit, a single block may.
            for shape in [random_shape, (1, 1)] {
                let blocks = rectangle(corner, shape).count();
                if blocks <= wanted && lattice.has_room(corner, shape) {
                    lattice.fill(corner, shape, Block::Solid);
                    wanted -= blocks;
                    break;
                }
            }
        }
        Some(lattice)
    }

    /// Whether the rectangle is free, and the open blocks around it form one unbroken arc. Any way
    /// through the rectangle can then go round by that arc, so the free blocks stay connected.
    fn has_room(&self, corner: Place, shape: Shape) -> bool {
        let left = corner.0 - 1;
        let top = corner.1 - 1;
        let right = corner.0 + shape.0;
        let bottom = corner.1 + shape.1;
        // Clockwise from the top left corner, and back to it.
        let is_open = (left..right)
            .map(|column| (column, top))
            .chain((top..bottom).map(|row| (right, row)))
            .chain((left + 1..=right).rev().map(|column| (column, bottom)))
            .chain((top..=bottom).rev().map(|row| (left, row)))
            .map(|place| self.get(place) != Block::Solid);
        // An arc ends wherever a solid block follows an open one.
        let neighbours = is_open.clone().zip(is_open.skip(1));
        let arc_ends = neighbours.filter(|&(open, next_open)| open && !next_open);
        let is_free = rectangle(corner, shape).all(|place| self.get(place) == Block::Free);
        is_free && arc_ends.count() <= 1
    }

    /// The block at a place. Off the board everything is solid,
    /// so a board that wraps can be won without wrapping.
    fn get(&self, (column, row): Place) -> Block {
        if (0..self.columns).contains(&column) && (0..self.rows).contains(&row) {
            self.blocks[(row * self.columns + column) as usize]
        } else {
            Block::Solid
        }
    }

    /// Sets a block, which must be on the board.
    fn set(&mut self, (column, row): Place, block: Block) {
        self.blocks[(row * self.columns + column) as usize] = block;
    }
}
