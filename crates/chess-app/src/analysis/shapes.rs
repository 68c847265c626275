//! Arrows and squares, as they are typed and spoken of.

use anyhow::{Context, Result, ensure};
use chess_core::Square;
use chess_core::tree::{Arrow, Brush, Highlight, Notes};
use chess_study::analysis::Shape;

use crate::words::annotation::color_name;

/// Every colour, the usual one first.
pub(super) const BRUSHES: [Brush; 4] = [Brush::Green, Brush::Red, Brush::Yellow, Brush::Blue];

/// `e2e4`, `e2 e4` or `e2-e4 g1-f3 red`.
pub(super) fn read_arrows(text: &str) -> Result<Vec<Shape>> {
    const USAGE: &str = "type it as: arrow e2e4 [green, red, yellow or blue]";
    let (squares, brush) = read(text).context(USAGE)?;
    ensure!(squares.len() % 2 == 0, USAGE);
    let arrow = |ends: &[Square]| {
        ensure!(ends[0] != ends[1], "an arrow needs two squares; `square {}` colours one", ends[0]);
        Ok(Shape::between(ends[0], ends[1], brush))
    };
    squares.chunks(2).map(arrow).collect()
}

/// `d5` or `d5 f5 red`.
pub(super) fn read_squares(text: &str) -> Result<Vec<Shape>> {
    let (squares, brush) =
        read(text).context("type it as: square d5 [green, red, yellow or blue]")?;
    Ok(squares.into_iter().map(|square| Shape::Square(Highlight { brush, square })).collect())
}

/// What has become of `shapes`, going by the `notes` as they are now.
pub(super) fn report(shapes: &[Shape], notes: &Notes) -> String {
    let (drawn, erased): (Vec<Shape>, Vec<Shape>) =
        shapes.iter().partition(|shape| shape.is_in(notes));
    let sentence = |(verb, shapes): (&str, Vec<Shape>)| {
        let names: Vec<String> = shapes.into_iter().map(name).collect();
        (!names.is_empty()).then(|| format!("{verb} {}.", names.join(", ")))
    };
    let sentences = [("Drew", drawn), ("Erased", erased)].into_iter().filter_map(sentence);
    sentences.collect::<Vec<_>>().join(" ")
}

fn name(shape: Shape) -> String {
    match shape {
        Shape::Arrow(Arrow { brush, from, to }) => {
            format!("the {} arrow from {from} to {to}", color_name(brush))
        }
        Shape::Square(Highlight { brush, square }) => {
            format!("the {} square {square}", color_name(brush))
        }
    }
}

/// One square or more, and at most one colour anywhere among them.
fn read(text: &str) -> Option<(Vec<Square>, Brush)> {
    let text = text.to_lowercase();
    let mut squares = Vec::new();
    let mut brush = None;
    for word in text.split([' ', '\t', ',', '-']).filter(|&word| word != "to") {
        if let Some(named) = BRUSHES.into_iter().find(|&brush| color_name(brush) == word) {
            if brush.replace(named).is_some() {
                return None;
            }
            continue;
        }
        for start in (0..word.len()).step_by(2) {
            squares.push(word.get(start..start + 2)?.parse().ok()?);
        }
    }
    (!squares.is_empty()).then_some((squares, brush.unwrap_or(Brush::Green)))
}
