//! Placing obstacles so that the board can always be filled.
//!
//! The board is a lattice of 2×2 blocks, and an obstacle is a rectangle of whole blocks. As long as
//! the free blocks are connected they have a spanning tree, and a walk around that tree visits
//! every free cell once and returns to its start.

use linkedlist::LinkedList;

use crate::random::Random;
use crate::snake::Start;
use crate::{Position, Settings, Size};

/// The free cells ahead of a new snake, where the board is wide enough.
const RUNWAY: u16 = 9;

/// The widths and heights, in blocks, that an obstacle may have.
const SHAPES: [(i32, i32); 8] = [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (4, 1), (3, 2)];

/// The cells of the obstacles, row by row.
pub(crate) fn generate(
    settings: Settings,
    start: &Start,
    random: &mut Random,
) -> LinkedList<Position> {
    let mut lattice = Lattice::new(settings.size());
    runway(settings.size(), start).for_each(|place| lattice.set(place, Block::Reserved));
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
        let (blocks, opposite) =
            (rectangle(corner, shape).count(), lattice.opposite(corner, shape));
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
    let (tail, head) = (start.joints[0], start.head());
    (tail.x()..size.width().min(head.x() + 1 + RUNWAY))
        .map(move |x| block_of(Position::new(x, head.y())))
}

fn wanted_blocks(settings: Settings) -> usize {
    let percent = usize::from(settings.density().percent());
    let nearest = (settings.size().area() / 4 * percent + 50) / 100;
    if percent > 0 { nearest.max(1) } else { 0 }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Free,
    /// Free, and must stay so.
    Reserved,
    Solid,
}

/// A block's column and row, signed so that the ring around an obstacle can lie off the board.
type Place = (i32, i32);

fn block_of(cell: Position) -> Place {
    (i32::from(cell.x() / 2), i32::from(cell.y() / 2))
}

fn rectangle((left, top): Place, (width, height): (i32, i32)) -> impl Iterator<Item = Place> {
    (top..top + height).flat_map(move |row| (left..left + width).map(move |column| (column, row)))
}

#[derive(Clone)]
struct Lattice {
    columns: i32,
    rows: i32,
    blocks: Vec<Block>,
}

impl Lattice {
    fn new(size: Size) -> Self {
        let (columns, rows) = (i32::from(size.width() / 2), i32::from(size.height() / 2));
        Self { columns, rows, blocks: vec![Block::Free; size.area() / 4] }
    }

    fn solid_cells(&self, size: Size) -> LinkedList<Position> {
        size.positions().filter(|&cell| self.get(block_of(cell)) == Block::Solid).collect()
    }

    fn shuffled_places(&self, random: &mut Random) -> Vec<Place> {
        let mut places: Vec<Place> = rectangle((0, 0), (self.columns, self.rows)).collect();
        random.shuffle(&mut places);
        places
    }

    /// The corner of the rectangle after a half turn of the board.
    fn opposite(&self, (left, top): Place, (width, height): (i32, i32)) -> Place {
        (self.columns - left - width, self.rows - top - height)
    }

    fn fill(&mut self, corner: Place, shape: (i32, i32), block: Block) {
        rectangle(corner, shape).for_each(|place| self.set(place, block));
    }

    /// A copy with `wanted` blocks made solid, unless the obstacles leave no room for the last ones.
    fn with_obstacles(&self, mut wanted: usize, random: &mut Random) -> Option<Self> {
        let mut lattice = self.clone();
        let mut corners = self.shuffled_places(random);
        while wanted > 0 {
            let corner = corners.pop()?;
            let shape = [SHAPES[random.below(SHAPES.len())], (1, 1)].into_iter().find(|&shape| {
                rectangle(corner, shape).count() <= wanted && lattice.has_room(corner, shape)
            });
            for place in shape.into_iter().flat_map(|shape| rectangle(corner, shape)) {
                lattice.set(place, Block::Solid);
                wanted -= 1;
            }
        }
        Some(lattice)
    }

    /// Whether the rectangle is free, and the open blocks around it form one unbroken arc. Any way
    /// through the rectangle can then go round by that arc, so the free blocks stay connected.
    fn has_room(&self, corner: Place, shape: (i32, i32)) -> bool {
        let (left, top) = (corner.0 - 1, corner.1 - 1);
        let (right, bottom) = (corner.0 + shape.0, corner.1 + shape.1);
        let ring = (left..right)
            .map(|column| (column, top))
            .chain((top..bottom).map(|row| (right, row)))
            .chain((left + 1..=right).rev().map(|column| (column, bottom)))
            .chain((top..=bottom).rev().map(|row| (left, row)))
            .map(|place| self.get(place) != Block::Solid);
        let arcs = ring.clone().zip(ring.skip(1)).filter(|&(open, next_open)| open && !next_open);
        rectangle(corner, shape).all(|place| self.get(place) == Block::Free) && arcs.count() <= 1
    }

    /// Off the board everything is solid, so a board that wraps can be won without wrapping.
    fn get(&self, (column, row): Place) -> Block {
        if (0..self.columns).contains(&column) && (0..self.rows).contains(&row) {
            self.blocks[(row * self.columns + column) as usize]
        } else {
            Block::Solid
        }
    }

    fn set(&mut self, (column, row): Place, block: Block) {
        self.blocks[(row * self.columns + column) as usize] = block;
    }
}
