//! The conditions of `filter`, and what is made of the games that it reads.

use chess_core::Position;
use chess_core::pgn::Reader;
use chess_study::explorer::{Index, Visit};
use chess_study::filter::{
    Annotation, Condition, Duplicates, Filter, Fingerprint, Goal, Rewrite, Unreadable,
    position_after,
};

use crate::pgn::reread;

/// The first line is tried as every kind of condition, and the whole as PGN. A game is a copy of
/// itself, it keeps its moves when it is stripped, and the index finds in it what a scan does.
pub(crate) fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let typed = text.lines().next().unwrap_or_default();
    let conditions = [
        Ok(Condition::Player(None, typed.into())),
        typed.parse().map(Condition::Date),
        typed.parse().map(Condition::Ratings),
        typed.parse().map(Condition::Tag),
        typed.parse().map(Condition::Eco),
        typed.parse().map(Goal::Material).map(Condition::Reaches),
        position_after(typed).map(Goal::Position).map(Condition::Reaches),
    ];
    let filters: Vec<_> =
        conditions.into_iter().flatten().map(|it| Filter::new(vec![it])).collect();
    let mut seen = Duplicates::default();
    for game in Reader::new(bytes).flatten() {
        let report = game.check();
        let is_sound = report.position.is_some()
            && report.faults().next().is_none()
            && !game.has_damaged_tag();
        for filter in &filters {
            // `check` does not read dates.
            let is_judged = matches!(filter.accepts(&game), Ok(_) | Err(Unreadable::Date(_)));
            assert!(is_judged || !is_sound);
        }
        if let Ok(fingerprint) = Fingerprint::of(&game) {
            seen.insert(&fingerprint);
            assert!(seen.contains(&fingerprint));
        }
        let strip = vec![Annotation::Clocks, Annotation::Variations];
        if let Ok(tree) = (Rewrite { strip, adds_opening: true }).apply(&game) {
            assert_eq!(reread(&tree).check().position, report.position);
        }
        let mut index = Index::default();
        let position = report.position.unwrap_or_else(Position::start);
        index.push(&game);
        if let Ok(visit) = Visit::of(&game, &position) {
            assert_eq!(index.visits(&position).next().map(|(_, visit)| visit), visit);
        }
    }
}
