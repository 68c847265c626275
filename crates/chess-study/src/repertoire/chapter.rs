//! Which games of a file are chapters, and what they are called.

use chess_core::GameResult;
use chess_core::pgn::Tags;
use chess_core::tree::{GameTree, NodeId};

use crate::openings;

/// A game whose moves and variations are part of a repertoire.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// What its tags call it, or else its opening. Untrusted text.
    pub title: String,
    /// Its moves, which may start from any position.
    pub tree: GameTree,
}

/// The games of one file, sorted. Those with no moves, such as introductions, count as nothing.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The unfinished games or, if there are none, the finished ones.
    pub chapters: Vec<Chapter>,
    /// How many finished games are left out.
    pub model_games: usize,
    /// How many games are left out because their tags call them exercises. Those may show how
    /// the player's side loses.
    pub exercises: usize,
}

impl Contents {
    /// Sorts all the `games` of one file.
    pub fn of(mut games: Vec<GameTree>) -> Self {
        games.retain(|game| !game.children(NodeId::ROOT).is_empty());
        let exercises = games.extract_if(.., |game| is_exercise(game)).count();
        let mut model_games = 0;
        if !games.iter().all(is_finished) {
            model_games = games.extract_if(.., |game| is_finished(game)).count();
        }
        let chapter = |(number, tree)| Chapter { title: title(&tree, number), tree };
        Self { chapters: (1..).zip(games).map(chapter).collect(), model_games, exercises }
    }

    /// Whether the chapters are finished games, which one unfinished game would turn into models.
    pub fn has_finished_chapters(&self) -> bool {
        self.chapters.iter().any(|chapter| is_finished(&chapter.tree))
    }
}

fn is_finished(game: &GameTree) -> bool {
    game.tags.result() != GameResult::Unfinished
}

/// Chess Forge's workbooks say so.
fn is_exercise(game: &GameTree) -> bool {
    game.tags.get("ContentType") == Some("Exercise")
}

fn title(game: &GameTree, number: usize) -> String {
    title_in(&game.tags)
        .or_else(|| openings::of_main_line(game).map(|opening| opening.name.to_owned()))
        .unwrap_or_else(|| format!("Chapter {number}"))
}

/// Courses have their own name as the event, and the chapter's in the place of the players.
fn title_in(tags: &Tags) -> Option<String> {
    if let Some(title) = tags.known("ChapterName").or(tags.known("ChapterTitle")) {
        return Some(title.to_owned());
    }
    match (tags.known("White"), tags.known("Black")) {
        (Some(white), Some(black)) => Some(format!("{white} - {black}")),
        (white, black) => white.or(black).or(tags.known("Event")).map(str::to_owned),
    }
}
