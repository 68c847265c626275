//! Numbers and lists, as a sentence has them.

use chess_core::Role;

/// The most plies that a sentence spells out. A reader cannot follow more without a board.
pub(crate) const LONGEST_LINE: usize = 5;

/// `the queen and two pawns`, from roles that are in order.
pub(super) fn counted(roles: &[Role]) -> String {
    let groups = roles.chunk_by(|one, other| one == other).map(|group| match group {
        [Role::Queen] => "the queen".to_owned(),
        [role] => format!("a {role}"),
        _ => format!("{} {}s", number(group.len()), group[0]),
    });
    list(&groups.collect::<Vec<_>>())
}

pub(super) fn list(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
