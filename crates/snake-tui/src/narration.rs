//! English that several screens and commands share.

use cli_support::text::printable;
use snake_core::{
    Crash, Daily, Ending, Game, GameEntry, Level, NamedSettings, NoReplay, Rival, RoundResult,
    Rounds, Size, TableId, campaign,
};

use crate::session::{Profile, Run};
use crate::storage::{Matches, PutAsideRun};

/// A table's name in words: "Normal, open edges", or "Level 7: Big Appetite".
pub(crate) fn table_title(table: &TableId) -> String {
    match table {
        &TableId::Classic(settings) => capitalised(&settings_in_words(settings)),
        &TableId::Arcade(settings) => format!("Arcade, {}", settings_in_words(settings)),
        &TableId::Duel(rival, settings) => {
            let opponent = opponent(rival);
            match settings_in_words(settings).as_str() {
                "normal" => format!("Duel with {opponent}"),
                board => format!("Duel with {opponent}, {board}"),
            }
        }
        &TableId::Campaign(number) => match campaign::level(number) {
            Some(level) => format!("Level {number}: {}", level.name()),
            None => format!("Level {number}"),
        },
        TableId::Level(id) => match id.rsplit_once('-') {
            Some((name, _checksum)) => capitalised(&name.replace('-', " ")),
            None => "Your level".to_owned(),
        },
        TableId::Daily(daily) => format!("Daily {}", daily.date()),
    }
}

/// The title of `table`, or the name that the game's own level gives itself.
pub(crate) fn game_title(game: &Game, table: &TableId) -> String {
    match (table, game.ruleset().level().map(Level::name)) {
        (TableId::Level(_), Some(name)) if !name.is_empty() => printable(name).into_owned(),
        _ => table_title(table),
    }
}

pub(crate) fn put_aside_title(run: &PutAsideRun) -> String {
    format!("{}, {}", table_title(&run.table), points(run.score, run.practice))
}

/// "120 points", or "120 points in practice".
pub(crate) fn points(score: u32, is_practice: bool) -> String {
    format!("{score} points{}", if is_practice { " in practice" } else { "" })
}

/// "120 points by Ada".
pub(crate) fn entry_title(entry: &GameEntry) -> String {
    format!("{} by {}", points(entry.score(), entry.is_practice()), entry.name())
}

/// "the easy rival", or "a friend".
pub(crate) fn opponent(rival: Option<Rival>) -> String {
    rival.map_or("a friend".to_owned(), |rival| format!("the {rival} rival"))
}

/// "2 won, 1 lost", or between two people "WASD 2, arrows 1".
pub(crate) fn tally(rival: Option<Rival>, matches: &Matches) -> String {
    let Matches { won, lost, .. } = matches;
    match rival {
        Some(_) => format!("{won} won, {lost} lost"),
        None => format!("WASD {won}, arrows {lost}"),
    }
}

/// "3-1", or nothing if the entry is no duel that was decided.
pub(crate) fn rounds(entry: &GameEntry) -> String {
    entry.rounds().map(|Rounds { won, lost }| format!("{won}-{lost}")).unwrap_or_default()
}

/// How the game, or the round of a duel, has ended. `None` while it goes on.
pub(crate) fn outcome(game: &Game, sides: Sides) -> Option<String> {
    if let Some(duel) = game.duel()
        && game.ending() != Some(Ending::Quit)
    {
        let prize = if game.ending().is_some() { "match" } else { "round" };
        return Some(match duel.round_result()? {
            RoundResult::Draw => "The round is a draw".to_owned(),
            RoundResult::Winner(snake) => {
                format!("The {prize} goes to {}", sides.in_sentence[snake])
            }
        });
    }
    let sentence = match game.ending()? {
        Ending::Quit => "The player stopped here",
        Ending::Crash(Crash::Wall) => "The snake hit the wall",
        Ending::Crash(Crash::Itself) => "The snake bit itself",
        Ending::Crash(_) => "The snake hit an obstacle",
        _ if game.ruleset().target().is_some() => "The level is cleared",
        _ => "The snake fills the board",
    };
    Some(sentence.to_owned())
}

/// What the two snakes of a duel are called. Not every terminal has their colours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sides {
    pub(crate) labels: [&'static str; 2],
    in_sentence: [&'static str; 2],
}

impl Sides {
    /// For a replay, which does not say who steered.
    pub(crate) const BY_START: Self =
        Self { labels: ["Left", "Right"], in_sentence: ["Left", "Right"] };

    pub(crate) fn of(run: &Run) -> Self {
        if run.has_two_players() {
            Self { labels: ["WASD", "Arrows"], in_sentence: ["WASD", "the arrows"] }
        } else {
            Self { labels: ["You", "Rival"], in_sentence: ["you", "the rival"] }
        }
    }
}

/// A line to send to a friend, once `daily` has been played.
pub(crate) fn share_line(profile: &Profile, daily: Daily) -> Option<String> {
    let result = profile.scores().daily().result(daily)?;
    Some(format!(
        "Snake daily {}: {}, length {}, streak of {}",
        daily.date(),
        points(result.score, result.is_practice),
        result.length,
        count(profile.streak(daily), "day"),
    ))
}

/// "1 day", "2 days".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whether the entry has a replay, in a word.
pub(crate) fn replay_status(entry: &GameEntry) -> &'static str {
    match entry.replay() {
        Ok(_) => "yes",
        Err(NoReplay::Missing) => "none",
        Err(NoReplay::Damaged) => "damaged",
    }
}

pub(crate) fn practice_mark(is_practice: bool) -> &'static str {
    if is_practice { "practice" } else { "" }
}

/// What follows the title of a game.
pub(crate) fn title_mark(is_practice: bool) -> &'static str {
    if is_practice { "(practice)" } else { "" }
}

/// Only what differs from the standard board is said.
fn settings_in_words(settings: NamedSettings) -> String {
    let settings = match settings {
        NamedSettings::Named(difficulty) => return difficulty.to_string(),
        NamedSettings::Custom(settings) => settings,
    };
    let own = || format!("{} ms, {}% obstacles", settings.pace(), settings.density());
    let parts = [
        Some(settings.difficulty().map_or_else(own, |difficulty| difficulty.to_string())),
        (settings.size() != Size::STANDARD).then(|| settings.size().to_string()),
        settings.wraps().then(|| "open edges".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
