//! Departures for a person to read, the commonest first.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use anstyle::Style;
use chess_app::profile::Profile;
use chess_app::words::departure::what_it_has;
use chess_app::words::{self, counted, grouped};
use chess_core::{Color, Move, Position};
use chess_files::repertoires::Repertoires;
use chess_study::openings;
use chess_study::repertoire::{Departure, LeftBy};
use chess_study::statistics::{GameOutcome, Tally};
use tui_kit::text::wrap;

use super::game::CheckedGame;

const BOLD: Style = Style::new().bold();

/// The width of the text, where a line of moves is broken.
const WIDTH: usize = 80;

/// The games that left by one move from one position.
struct Group<'a> {
    /// That of the first of them.
    departure: &'a Departure,
    played: Move,
    games: u64,
    tally: Tally,
}

/// A part for each colour, then what to do next.
pub(super) fn write(
    games: &[CheckedGame],
    repertoires: &Repertoires,
    profile: &Profile,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut separator = "";
    for side in Color::ALL {
        let games: Vec<&CheckedGame> = games.iter().filter(|game| game.side == side).collect();
        if games.is_empty() {
            continue;
        }
        let count = counted(games.len() as u64, "game");
        write!(output, "{separator}{BOLD}As {side}: {count}{BOLD:#}")?;
        separator = "\n";
        if repertoires.of(side).is_empty() {
            let command = format!("repertoire build {0}.pgn --as {0}", side.adjective());
            writeln!(output, ", and no repertoire\nMake one: {}", profile.command(&command))?;
            continue;
        }
        writeln!(output, "\n{}", summary(&games))?;
        write_groups("Your moves that differ from it", &groups(&games, LeftBy::You), output)?;
        write_groups("Moves that you have nothing for", &groups(&games, LeftBy::Opponent), output)?;
    }
    Ok(())
}

/// A row for each way in which a game can leave, with the number that did.
fn summary(games: &[&CheckedGame]) -> String {
    let count = |left_by: Option<LeftBy>| {
        let is_counted = |game: &&&CheckedGame| {
            game.departure.as_ref().map(|departure| departure.left_by) == left_by
        };
        games.iter().filter(is_counted).count() as u64
    };
    let kinds = [
        (Some(LeftBy::You), "your move is not in today's repertoire"),
        (Some(LeftBy::Opponent), "your opponent's move is not in it"),
        (Some(LeftBy::Nobody), "the preparation or the game ended first"),
        (None, "none of its positions arose"),
    ];
    let rows = kinds.into_iter().filter(|&(kind, _)| kind.is_some() || count(kind) > 0);
    let rows = rows.map(|(kind, words)| format!("{:>7}  {words}", grouped(count(kind))));
    rows.collect::<Vec<_>>().join("\n")
}

/// The commonest first, and of equals the earliest in the opening.
fn groups<'a>(games: &[&'a CheckedGame], left_by: LeftBy) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    let mut places = HashMap::new();
    for game in games.iter().filter(|game| game.left_by() == left_by) {
        let Some(departure @ &Departure { played: Some(played), .. }) = game.departure.as_ref()
        else {
            continue;
        };
        let place = *places.entry((departure.position.key(), played)).or_insert_with(|| {
            groups.push(Group { departure, played, games: 0, tally: Tally::default() });
            groups.len() - 1
        });
        groups[place].games += 1;
        if let Some(outcome) = GameOutcome::of(game.result, game.side) {
            groups[place].tally.count(outcome);
        }
    }
    groups.sort_by_key(|group| (Reverse(group.games), group.departure.line.len()));
    groups
}

fn write_groups(heading: &str, groups: &[Group], output: &mut impl Write) -> io::Result<()> {
    if groups.is_empty() {
        return Ok(());
    }
    let columns = format!("{:>7}  {:>9}  ", "Games", "Score");
    let indent = " ".repeat(columns.len());
    writeln!(output, "\n{BOLD}{columns}{heading}{BOLD:#}")?;
    for group in groups {
        let games = grouped(group.games);
        writeln!(output, "{games:>7}  {:>9}  {}", score(group.tally), group.title())?;
        let Some(place) = place(group.departure) else { continue };
        for line in wrap(&place, WIDTH - indent.len()) {
            writeln!(output, "{indent}{line}")?;
        }
    }
    Ok(())
}

impl Group<'_> {
    /// The move, with what the repertoire has for a lapse, and else the opening that it leads to.
    fn title(&self) -> String {
        let position = &self.departure.position;
        let played = words::numbered(position, self.played);
        if self.departure.is_lapse() {
            return format!("{played}, where the repertoire {}", what_it_has(self.departure));
        }
        match openings::at(&position.after(self.played)) {
            Some(opening) => format!("{played}  {}", opening.name),
            None => played,
        }
    }
}

/// `3.5/8`, or a dash if no game is finished.
fn score(tally: Tally) -> String {
    match tally.games() {
        0 => "-".to_owned(),
        games => format!("{}/{games}", tally.points()),
    }
}

/// `after 1. e4 c6 2. d4`; `None` for the first move of a game from the usual start.
fn place(departure: &Departure) -> Option<String> {
    if !departure.start.repeats(&Position::start()) {
        return Some(format!("in {}", departure.position));
    }
    let line = words::line(&departure.start, departure.line.iter().copied());
    (!line.is_empty()).then(|| format!("after {line}"))
}
