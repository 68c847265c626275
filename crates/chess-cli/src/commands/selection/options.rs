//! The options that say which games are wanted.

use chess_core::{Color, GameResult, Position};
use chess_study::filter::{
    Condition, DateRange, EcoRange, Goal, Material, NamePattern, OpeningPattern, RatingRange,
    TagPattern, position_after,
};

use crate::commands::fen_option;

/// The conditions that `filter` and `explore` share.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Conditions (a game must meet all)")]
pub(crate) struct ConditionOptions {
    /// A part of either player's name, whatever the case or accents; give two for their encounters
    #[arg(long, value_name = "NAME")]
    player: Vec<NamePattern>,
    /// A part of White's name
    #[arg(long, value_name = "NAME")]
    white: Vec<NamePattern>,
    /// A part of Black's name
    #[arg(long, value_name = "NAME")]
    black: Vec<NamePattern>,
    /// 1-0, 0-1, 1/2-1/2 or *; or white, black, draw or unfinished
    #[arg(long, value_name = "R", value_parser = parse_result)]
    result: Option<GameResult>,
    /// Played in these days: 1997, 1997.05..1998, 2020.. or ..1899
    #[arg(long, value_name = "A..B")]
    date: Option<DateRange>,
    /// Both players are rated so: 2000..2400, 2500.. or ..1400
    #[arg(long, value_name = "A..B")]
    elo: Option<RatingRange>,
    /// Has a tag with this in its value, such as Event=Olympiad
    #[arg(long, value_name = "NAME=TEXT")]
    tag: Vec<TagPattern>,
    /// The moves have one of these codes, whatever the tags say: B20..B99, C42 or E
    #[arg(long, value_name = "A..B")]
    eco: Option<EcoRange>,
    /// The name of the moves has these words, such as 'sicilian najdorf'
    #[arg(long, value_name = "TEXT")]
    opening: Vec<OpeningPattern>,
    /// Reaches just these pieces, White's first, such as `KRPvKR`
    #[arg(long, value_name = "PIECES")]
    material: Vec<Material>,
    /// Is no copy of an earlier game, or knows something that it lacks
    #[arg(long)]
    pub(super) unique: bool,
    /// Take the games that do not meet the conditions instead
    #[arg(long)]
    pub(super) invert: bool,
}

impl ConditionOptions {
    pub(super) fn conditions(&self) -> Vec<Condition> {
        let mut conditions = Vec::new();
        let white = Some(Color::White);
        let black = Some(Color::Black);
        for (side, names) in [(None, &self.player), (white, &self.white), (black, &self.black)] {
            conditions.extend(names.iter().map(|name| Condition::Player(side, name.clone())));
        }
        conditions.extend(self.result.map(Condition::Result));
        conditions.extend(self.date.clone().map(Condition::Date));
        conditions.extend(self.elo.clone().map(Condition::Ratings));
        conditions.extend(self.tag.iter().cloned().map(Condition::Tag));
        conditions.extend(self.eco.clone().map(Condition::Eco));
        conditions.extend(self.opening.iter().cloned().map(Condition::Opening));
        conditions.extend(self.material.iter().map(|&it| Condition::Reaches(Goal::Material(it))));
        conditions
    }
}

/// A position, given in one of two ways.
#[derive(Debug, clap::Args)]
pub(crate) struct PositionOptions {
    /// The position after these moves, such as '1. e4 c5', reached in any order
    #[arg(long, value_parser = position_after, conflicts_with = "fen")]
    moves: Option<Position>,
    /// This position, whatever its move counters
    #[arg(long, value_parser = fen_option::parse)]
    fen: Option<Position>,
}

impl PositionOptions {
    pub(crate) fn position(&self) -> Option<Position> {
        self.moves.as_ref().or(self.fen.as_ref()).cloned()
    }
}

fn parse_result(text: &str) -> Result<GameResult, &'static str> {
    match &*text.to_lowercase() {
        "white" => Ok(GameResult::Win(Color::White)),
        "black" => Ok(GameResult::Win(Color::Black)),
        "draw" => Ok(GameResult::Draw),
        "unfinished" => Ok(GameResult::Unfinished),
        written => written.parse().map_err(|_| "a result is 1-0, 0-1, 1/2-1/2 or *"),
    }
}
