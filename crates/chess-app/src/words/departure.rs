//! Games that left a repertoire.

use chess_files::library::Lapses;
use chess_study::repertoire::Departure;

use super::moves::numbered;
use super::numbers::counted;

/// `6. Bd3 left your repertoire, which has 6. Be2`; `None` unless the user left it.
pub fn lapse(departure: &Departure) -> Option<String> {
    let played = departure.played.filter(|_| departure.is_lapse())?;
    let played = numbered(&departure.position, played);
    Some(format!("{played} left your repertoire, which {}", what_it_has(departure)))
}

/// `has 6. Be2 or 6. Be3`, or else `warns against it`.
pub fn what_it_has(departure: &Departure) -> String {
    let named = |&expected| numbered(&departure.position, expected);
    let moves: Vec<String> = departure.expected.iter().map(named).collect();
    match &moves[..] {
        [] => "warns against it".to_owned(),
        [only] => format!("has {only}"),
        [others @ .., last] => format!("has {} or {last}", others.join(", ")),
    }
}

/// `You left your repertoire in 3 new games, so 2 moves are due`; `None` if no move is.
pub fn lapses_made_due(lapses: &Lapses) -> Option<String> {
    let due = match lapses.moves() {
        0 => return None,
        1 => "1 move is".to_owned(),
        moves => format!("{} are", counted(moves as u64, "move")),
    };
    let games = counted(lapses.games as u64, "new game");
    Some(format!("You left your repertoire in {games}, so {due} due"))
}
