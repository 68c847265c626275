//! An annotator's marks, comments and variations, in words.

use chess_core::pgn::Nag;
use chess_core::tree::{Brush, Comment, GameTree, ListedMove, Notes};
use chess_core::{Color, Score};
use chess_study::analysis::NotePlace;

use super::moves::numbered;

/// The signs that follow a move: its judgement at once, and any other after a space, as in `!? +-`.
pub fn signs(notes: &Notes) -> String {
    let mut nags: Vec<Nag> = notes.nags.iter().copied().filter(|&nag| has_sign(nag)).collect();
    nags.sort_by_key(|&nag| !is_judgement(nag));
    let spaced = |(index, nag): (usize, Nag)| {
        if index == 0 && is_judgement(nag) { nag.to_string() } else { format!(" {nag}") }
    };
    nags.into_iter().enumerate().map(spaced).collect()
}

/// What is said on one side of a move. After it, that starts with the marks that have no sign.
pub fn comment(notes: &Notes, place: NotePlace) -> String {
    let marks = if place == NotePlace::After { worded_marks(notes) } else { String::new() };
    [marks, place.prose(notes)].join(" ").trim().to_owned()
}

/// The marks that have no sign, each in brackets: `(White attacks)`.
pub fn worded_marks(notes: &Notes) -> String {
    let worded = notes.nags.iter().filter(|&&nag| !has_sign(nag));
    worded.map(|nag| format!("({nag})")).collect::<Vec<_>>().join(" ")
}

/// A run of moves from the tree's reading order, with comments in braces and the variations
/// inside it in brackets: `3... g6 {solid} 4. Qf3 (4. Qd1 =+) 4... Nf6`.
pub fn movetext(tree: &GameTree, moves: &[ListedMove]) -> String {
    let outermost = moves.first().map_or(0, |first| first.depth);
    let mut text = String::new();
    let mut depth = outermost;
    let mut needs_number = true;
    for (index, listed) in moves.iter().enumerate() {
        let Some((before, played)) = tree.step_to(listed.node) else { continue };
        let opens = listed.starts_variation && index > 0;
        let closed = (depth + u32::from(opens)).saturating_sub(listed.depth);
        text += &")".repeat(closed as usize);
        text += if opens { " (" } else { " " };
        depth = listed.depth;

        let notes = tree.notes(listed.node);
        let [ahead, after] =
            [NotePlace::Before, NotePlace::After].map(|place| comment(notes, place));
        if !ahead.is_empty() {
            text.extend(["{", &ahead, "} "]);
        }
        needs_number |= opens || closed > 0 || !ahead.is_empty() || before.turn() == Color::White;
        text += &if needs_number { numbered(before, played) } else { before.san(played) };
        text += &signs(notes);
        if !after.is_empty() {
            text.extend([" {", &after, "}"]);
        }
        needs_number = !after.is_empty();
    }
    text.trim_start().to_owned() + &")".repeat(depth.saturating_sub(outermost) as usize)
}

/// Both [`comment`]s on a move, as one paragraph.
pub fn comments(notes: &Notes) -> String {
    let parts = [NotePlace::Before, NotePlace::After].map(|place| comment(notes, place));
    parts.join(" ").trim().to_owned()
}

/// `+0.3`, `-12` or `#4`: a score in four columns.
pub fn short_score(score: Score) -> String {
    match score {
        Score::Centipawns(-4..=4) => "0.0".to_owned(),
        Score::Centipawns(lead @ -994..=994) => format!("{:+.1}", f64::from(lead) / 100.0),
        Score::Centipawns(lead) => format!("{:+.0}", f64::from(lead) / 100.0),
        Score::Mate(_) => score.to_string(),
    }
}

/// What the comments on a move say to people.
pub fn prose(notes: &Notes) -> String {
    let parts = notes.before.iter().chain(&notes.comments).map(Comment::prose);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The sign that goes straight after a move, such as `!?`.
pub fn judgement(notes: &Notes) -> String {
    notes.nags.iter().find(|nag| is_judgement(**nag)).map_or(String::new(), Nag::to_string)
}

/// `Arrows: e2 to e4, c4 to f7 (red)`, if there are any.
pub fn arrows(notes: &Notes) -> Option<String> {
    let arrows = notes.arrows().map(|it| with_color(format!("{} to {}", it.from, it.to), it.brush));
    listed("Arrows", &arrows.collect::<Vec<_>>())
}

/// `Squares: d5, f7 (red)`, if any are coloured.
pub fn squares(notes: &Notes) -> Option<String> {
    let squares = notes.highlights().map(|it| with_color(it.square.to_string(), it.brush));
    listed("Squares", &squares.collect::<Vec<_>>())
}

/// `green`.
pub fn color_name(brush: Brush) -> &'static str {
    match brush {
        Brush::Green => "green",
        Brush::Red => "red",
        Brush::Yellow => "yellow",
        Brush::Blue => "blue",
    }
}

/// `place`, and its colour unless that is the usual one.
fn with_color(place: String, brush: Brush) -> String {
    if brush == Brush::Green { place } else { format!("{place} ({})", color_name(brush)) }
}

fn listed(label: &str, items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| format!("{label}: {}", items.join(", ")))
}

fn is_judgement(nag: Nag) -> bool {
    (1..=6).contains(&nag.0)
}

fn has_sign(nag: Nag) -> bool {
    nag.sign().is_some()
}
