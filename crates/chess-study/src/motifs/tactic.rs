//! A line that wins something, with the facts that make it work.

use chess_core::{Move, Position};

use super::{Fact, Material, Motif, PlayedLine, material, mates, shapes};

/// What a line achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gain {
    /// Mate in this many moves.
    Mate(u32),
    /// More material than it gives up.
    Material(Material),
}

/// A line that mates or wins material, and how. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct Tactic {
    /// The line, as far as the mate or the last capture that matters.
    pub(super) play: PlayedLine,
    pub(super) gain: Gain,
    /// Each with the ply of the attacker's move that it is about, the most telling first.
    pub(super) facts: Vec<(usize, Fact)>,
}

impl Tactic {
    /// What `line` wins for the side to move in `position`, if anything. The line should be best
    /// play; it is read as far as it is legal.
    ///
    /// `previous` is the move that led to `position`, with the position before it. Whatever that
    /// move captured counts against the gain, so taking back is no tactic.
    pub fn of_line(
        position: &Position,
        previous: Option<(&Position, Move)>,
        line: &[Move],
    ) -> Option<Self> {
        let play = PlayedLine::new(position, line);
        if play.len() % 2 == 1 && play.end().is_checkmate() {
            return Some(Self::of_mate(position, line, play.len().div_ceil(2) as u32));
        }
        material::won(&play, previous).map(Self::of_material)
    }

    /// As [`of_line`](Self::of_line), but only as far as the first material that is won and kept.
    pub(crate) fn of_first_gain(
        position: &Position,
        previous: Option<(&Position, Move)>,
        line: &[Move],
    ) -> Option<Self> {
        material::first_won(&PlayedLine::new(position, line), previous).map(Self::of_material)
    }

    fn of_material((play, material): (PlayedLine, Material)) -> Self {
        let facts = shapes::find(&play, material.points());
        Self { play, gain: Gain::Material(material), facts }
    }

    /// A mate in `moves` that a search has proved, even if its `line` stops short of the end.
    pub(crate) fn of_mate(position: &Position, line: &[Move], moves: u32) -> Self {
        let play = PlayedLine::new(position, line);
        Self { facts: mates::find(&play), play, gain: Gain::Mate(moves) }
    }

    /// What it achieves.
    pub fn gain(&self) -> &Gain {
        &self.gain
    }

    /// Whether its words say how much it wins, and not just by what means.
    pub(crate) fn names_gain(&self) -> bool {
        matches!(self.facts().next(), None | Some(Fact::Takes(_) | Fact::ThreatensMate))
    }

    /// The ply of the move that its most telling fact is about.
    pub(crate) fn key_ply(&self) -> Option<usize> {
        self.facts.first().map(|&(ply, _)| ply)
    }

    /// The ply of the capture or promotion that completes the gain.
    pub(crate) fn winning_ply(&self) -> Option<usize> {
        self.play.winning_capture()
    }

    /// How many plies of the line it takes to get there.
    pub fn plies(&self) -> usize {
        self.play.len()
    }

    /// How, the most telling fact first. A line may win material with no fact to name.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().map(|(_, fact)| fact)
    }

    /// Its motifs, the most telling first.
    pub fn motifs(&self) -> Vec<Motif> {
        let mate = matches!(self.gain, Gain::Mate(_)).then_some(Motif::Mate);
        let (patterns, others): (Vec<_>, Vec<_>) = (self.facts().filter_map(Fact::motif))
            .partition(|motif| matches!(motif, Motif::BackRankMate | Motif::SmotheredMate));
        let mut motifs = Vec::new();
        for motif in patterns.into_iter().chain(mate).chain(others) {
            if !motifs.contains(&motif) {
                motifs.push(motif);
            }
        }
        motifs
    }
}
