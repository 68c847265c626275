//! A position of real chess, and the moves of one of its pieces.

use std::io::{self, Write};

use chess_app::board::diagram::{Diagram, DiagramStyle, Mark};
use chess_core::{Bitboard, Color, Game, Position, Square};
use tui_kit::text::wrap;

use crate::commands::svg::SvgDiagram;

/// Draws `position` as text, and says whose turn it is and what the `chosen` piece can do.
pub(super) fn draw(
    position: &Position,
    chosen: Option<Square>,
    bottom: Color,
    style: DiagramStyle,
    output: &mut impl Write,
) -> io::Result<()> {
    let moves = chosen.map_or(Vec::new(), |square| position.legal_moves_from(square));
    let landings: Bitboard = moves.iter().map(|legal| legal.landing()).collect();
    let enemies = position.by_color(!position.turn());
    let mark = |square| {
        if Some(square) == chosen {
            Mark::Chosen
        } else if !landings.contains(square) {
            Mark::None
        } else if enemies.contains(square) {
            Mark::Attacked
        } else {
            Mark::Destination
        }
    };
    let lines =
        Diagram::of_chess(bottom, style).lines(|square| (position.piece_at(square), mark(square)));
    writeln!(output, "{}", lines.join("\n"))?;

    match Game::new(position.clone()).ending() {
        Some(ending) => writeln!(output, "{ending}.")?,
        None if position.is_check() => writeln!(output, "{} to move, in check.", position.turn())?,
        None => writeln!(output, "{} to move.", position.turn())?,
    }
    let Some(square) = chosen else { return Ok(()) };
    let mut spellings: Vec<String> = moves.iter().map(|&legal| position.san(legal)).collect();
    spellings.sort();
    match position.piece_at(square) {
        None => writeln!(output, "There is no piece on {square}."),
        Some(piece) if piece.color != position.turn() => {
            writeln!(
                output,
                "The {piece} on {square} cannot move: it is {}'s turn.",
                position.turn()
            )
        }
        Some(piece) if moves.is_empty() => {
            writeln!(output, "The {piece} on {square} has no legal move.")
        }
        Some(piece) => {
            let sentence = format!("The {piece} on {square} can play {}", spellings.join(" "));
            wrap(&sentence, 79).iter().try_for_each(|line| writeln!(output, "{line}"))
        }
    }
}

/// Writes `position` as a picture, with a ring on each move of the `chosen` piece.
pub(super) fn draw_svg(
    position: &Position,
    chosen: Option<Square>,
    bottom: Color,
    output: &mut impl Write,
) -> io::Result<()> {
    let moves = chosen.map_or(Vec::new(), |square| position.legal_moves_from(square));
    let tinted = chosen.into_iter().collect();
    let ringed = moves.iter().map(|legal| legal.landing()).collect();
    let diagram = SvgDiagram { position, bottom, tinted, ringed, arrows: Vec::new() };
    writeln!(output, "{}", diagram.document().into_string())
}
