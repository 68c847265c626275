//! The teacher: Stockfish's network, whose static evaluation labels the positions.
//!
//! Stockfish's `eval` command prints a long trace, and its searches are slower still. So Stockfish
//! only exports its network. We evaluate that ourselves, and check the result against `eval`.

mod network;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chess_core::{Bitboard, Color, Piece, Position};
use chess_engine::uci::{EngineCommand, UciEngine};

use self::network::{Network, Sums};

/// What Stockfish 15.1 prints as one pawn, in its inner units.
const PAWN: f32 = 361.0;

pub(crate) struct Teacher {
    network: Network,
    /// By side and by the square of its king, the board that was last seen from there.
    views: Vec<View>,
    added: Vec<usize>,
    removed: Vec<usize>,
}

#[derive(Clone)]
struct View {
    pieces: [Bitboard; 12],
    sums: Sums,
}

impl Teacher {
    /// Has `stockfish` export its network to `folder`, and checks that we read it as Stockfish does
    /// in each of the `trials`, none of which may be a check.
    pub(crate) fn start(
        stockfish: EngineCommand,
        folder: &Path,
        trials: &[Position],
    ) -> Result<Self> {
        let mut stockfish = UciEngine::start(stockfish, &[])?;
        let path = folder.join("teacher.nnue");
        let name = path.display().to_string();
        ensure!(
            !name.contains(char::is_whitespace),
            "Stockfish cannot write to a path with spaces"
        );
        stockfish.tell(&format!("export_net {name}"), |_| {})?;
        let bytes = fs::read(&path).with_context(|| format!("Stockfish did not export {name}"))?;
        let network = Network::parse(&bytes).with_context(|| format!("cannot use {name}"))?;
        let views = vec![View::empty(&network); 2 * 64];
        let mut teacher = Self { network, views, added: Vec::new(), removed: Vec::new() };
        for position in trials {
            let theirs = ask(&mut stockfish, position)?;
            let ours = position.turn().pick(1.0, -1.0) * teacher.pawns(position);
            ensure!((ours - theirs).abs() < 0.006, "we read {ours}, not {theirs}, in {position}");
        }
        Ok(teacher)
    }

    /// The lead of the side to move, in centipawns.
    pub(crate) fn label(&mut self, position: &Position) -> i16 {
        // A lead counts for more while there is material to use it with. This also brings the
        // labels to about the scale of the scores that Stockfish's search reports.
        let percent = 95 + position.occupied().len();
        (self.pawns(position) * percent as f32).round() as i16
    }

    /// The network's own output for the side to move.
    fn pawns(&mut self, position: &Position) -> f32 {
        let mover = position.turn();
        let [ours, theirs] = [mover, !mover].map(|side| self.update_view(position, side));
        let pieces = position.occupied().len() as usize;
        let ours = &self.views[ours].sums;
        let theirs = &self.views[theirs].sums;
        network::output(&self.network, ours, theirs, pieces) as f32 / PAWN
    }

    /// Brings the view of `side` up to date, and returns its index.
    fn update_view(&mut self, position: &Position, side: Color) -> usize {
        let king = position.king(side);
        let index = 64 * side.index() + king.index();
        let view = &mut self.views[index];
        // A view that was last used in another game is further from this board than none is.
        let seen = view.pieces.iter().fold(Bitboard::EMPTY, |seen, &pieces| seen | pieces);
        if (seen & position.occupied()).len() * 3 < seen.len() * 2 {
            *view = View::empty(&self.network);
        }
        self.added.clear();
        self.removed.clear();
        for (piece, before) in Piece::all().zip(&mut view.pieces) {
            let now = position.pieces(piece.color, piece.role);
            let input = |square| network::input(side, king, piece, square);
            self.added.extend((now & !*before).into_iter().map(input));
            self.removed.extend((*before & !now).into_iter().map(input));
            *before = now;
        }
        network::update(&self.network, &mut view.sums, &self.added, &self.removed);
        index
    }
}

impl View {
    fn empty(network: &Network) -> Self {
        Self { pieces: [Bitboard::EMPTY; 12], sums: network.empty_sums() }
    }
}

/// White's lead in pawns, as Stockfish computes it with its network.
fn ask(stockfish: &mut UciEngine, position: &Position) -> Result<f32> {
    // The network does not see castling rights, which Stockfish could misread in Chess960.
    let fen = position.to_string();
    let fields: Vec<&str> = fen.split(' ').take(2).collect();
    let commands = format!("position fen {} - - 0 1\neval", fields.join(" "));
    let mut lead = None;
    stockfish.tell(&commands, |line| lead = lead_in(line).or(lead))?;
    lead.context("Stockfish did not answer `eval`")
}

fn lead_in(line: &str) -> Option<f32> {
    line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_evaluation_of_the_network_is_read() {
        assert_eq!(lead_in("NNUE evaluation        -0.25 (white side)"), Some(-0.25));
        assert_eq!(lead_in("NNUE evaluation using nn-ad9b42354671.nnue enabled"), None);
        assert_eq!(lead_in("Final evaluation       -0.41 (white side)"), None);
    }

    #[test]
    fn another_file_is_not_taken_for_a_network() {
        assert!(Network::parse(b"").is_err());
        assert!(Network::parse(&[0; 4_096]).is_err());
    }
}
