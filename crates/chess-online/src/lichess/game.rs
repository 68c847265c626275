//! A game as lichess gives it in JSON, and as its own PGN export would have it.

use std::time::Duration;

use chess_core::pgn::{Nag, Tags};
use chess_core::tree::{Comment, GameTree, NodeId};
use chess_core::{Color, Fen, Position, Score};
use chess_study::review::Mark;
use jiff::Timestamp;
use serde::Deserialize;

use super::names::{Status, Variant, color};
use crate::fetched::{OwnGame, Skip};
use crate::site::{UnixMillis, UserName, ai_name};

/// The fields that we use of the specification's `GameJson`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    /// The last part of its address.
    pub id: String,
    /// When it began.
    pub created_at: UnixMillis,
    pub(crate) rated: bool,
    pub(crate) variant: String,
    pub(crate) speed: String,
    pub(crate) status: Status,
    pub(crate) players: Players,
    pub(crate) winner: Option<String>,
    pub(crate) initial_fen: Option<String>,
    pub(crate) opening: Option<Opening>,
    pub(crate) arena_tour: Option<Tournament>,
    pub(crate) clock: Option<Clock>,
    pub(crate) moves: Option<String>,
    /// The mover's time after each move, in hundredths of a second.
    #[serde(default)]
    pub(crate) clocks: Vec<i64>,
    #[serde(default)]
    pub(crate) analysis: Vec<MoveAnalysis>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Players {
    pub(crate) white: Player,
    pub(crate) black: Player,
}

/// The computer and a guest have no `user`, whatever the specification says.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Player {
    pub(crate) user: Option<User>,
    pub(crate) name: Option<String>,
    pub(crate) ai_level: Option<u32>,
    pub(crate) rating: Option<u32>,
    pub(crate) rating_diff: Option<i32>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct User {
    pub(crate) name: String,
    pub(crate) title: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Opening {
    eco: String,
    name: String,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Tournament {
    name: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Clock {
    pub(crate) initial: u32,
    pub(crate) increment: u32,
}

/// How White stands after a move and, if it was an error, what was better.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct MoveAnalysis {
    eval: Option<i32>,
    mate: Option<i32>,
    variation: Option<String>,
    judgment: Option<Judgment>,
}

#[derive(Clone, Debug, Deserialize)]
struct Judgment {
    name: Option<String>,
    comment: Option<String>,
}

impl Game {
    /// Whether it is still being played.
    pub(crate) fn is_ongoing(&self) -> bool {
        !self.status.is_over()
    }

    /// The game as one of `user`'s.
    ///
    /// # Errors
    ///
    /// If it is not a game of chess that can be kept.
    pub fn to_own_game(&self, user: &UserName) -> Result<OwnGame, Skip> {
        let variant = Variant::of_key(&self.variant);
        if matches!(variant, Variant::Other(_)) {
            return Err(Skip::Variant);
        }
        let moves = self.moves.as_deref().ok_or(Skip::NoMoves)?;
        if moves.is_empty() || matches!(self.status, Status::Aborted | Status::NoStart) {
            return Err(Skip::Aborted);
        }
        let plays = |&side: &Color| {
            self.player(side).user.as_ref().is_some_and(|player| user.is(&player.name))
        };
        let side = Color::ALL.into_iter().find(plays).ok_or(Skip::Unreadable)?;
        let mut tree = self.replay(moves).ok_or(Skip::Unreadable)?;
        tree.tags = self.tags(&variant).ok_or(Skip::Unreadable)?;
        Ok(OwnGame { tree, side })
    }

    fn player(&self, side: Color) -> &Player {
        side.pick(&self.players.white, &self.players.black)
    }

    fn replay(&self, moves: &str) -> Option<GameTree> {
        let start = match &self.initial_fen {
            Some(fen) => fen.parse::<Fen>().ok()?.position,
            None => Position::start(),
        };
        let mut tree = GameTree::new(start);
        add_line(&mut tree, NodeId::ROOT, moves)?;
        let main_line: Vec<_> = tree.line_after(NodeId::ROOT).collect();
        for (&node, analysis) in main_line.iter().zip(&self.analysis) {
            analysis.annotate(&mut tree, node);
        }
        for (&node, &hundredths) in main_line.iter().zip(&self.clocks) {
            let millis = hundredths.max(0).saturating_mul(10);
            tree.notes_mut(node).set_clock(Duration::from_millis(millis as u64));
        }
        Some(tree)
    }

    pub(crate) fn tags(&self, variant: &Variant) -> Option<Tags> {
        let began = Timestamp::from_millisecond(self.created_at).ok()?;
        let date = began.strftime("%Y.%m.%d").to_string();
        let mut tags = Tags::default();
        tags.set("Event", self.event());
        tags.set("Site", format!("https://lichess.org/{}", self.id));
        tags.set("Date", &date);
        tags.set("Round", "-");
        tags.set("Result", self.status.result(color(self.winner.as_deref())).to_string());
        tags.set("UTCDate", date);
        tags.set("UTCTime", began.strftime("%H:%M:%S").to_string());
        for side in Color::ALL {
            self.player(side).add_tags(side.pick("White", "Black"), &mut tags);
        }
        tags.set("Variant", variant.to_string());
        match &self.clock {
            Some(clock) => {
                tags.set("TimeControl", format!("{}+{}", clock.initial, clock.increment));
            }
            None => tags.set("TimeControl", "-"),
        }
        if let Some(opening) = &self.opening {
            tags.set("ECO", &opening.eco);
            tags.set("Opening", &opening.name);
        }
        tags.set("Termination", self.status.termination());
        Some(tags)
    }

    fn event(&self) -> String {
        let tournament = self.arena_tour.as_ref().and_then(|tournament| tournament.name.clone());
        let mode = if self.rated { "rated" } else { "casual" };
        tournament.unwrap_or_else(|| format!("{mode} {} game", self.speed))
    }
}

impl Player {
    /// Sets the tags whose names start with `side`, such as `WhiteElo`.
    fn add_tags(&self, side: &str, tags: &mut Tags) {
        let name = match (&self.user, self.ai_level) {
            (Some(user), _) => user.name.clone(),
            (None, Some(level)) => ai_name(level),
            (None, None) => self.name.as_deref().unwrap_or("Anonymous").to_owned(),
        };
        tags.set(side, name);
        if let Some(rating) = self.rating {
            tags.set(&format!("{side}Elo"), rating.to_string());
        }
        if let Some(change) = self.rating_diff {
            tags.set(&format!("{side}RatingDiff"), format!("{change:+}"));
        }
        if let Some(title) = self.user.as_ref().and_then(|user| user.title.as_ref()) {
            tags.set(&format!("{side}Title"), title);
        }
    }
}

impl MoveAnalysis {
    fn annotate(&self, tree: &mut GameTree, node: NodeId) {
        let notes = tree.notes_mut(node);
        if let Some(judgment) = &self.judgment {
            notes.nags.extend(judgment.nag());
            notes.comments.extend(judgment.comment.as_deref().map(Comment::from_note));
        }
        let mate = self.mate.filter(|&moves| moves != 0).map(Score::Mate);
        if let Some(score) = mate.or(self.eval.map(Score::Centipawns)) {
            notes.set_evaluation(score);
        }
        if let (Some(line), Some((position, played))) = (&self.variation, tree.step_to(node))
            && let Some(first) = line.split_whitespace().next()
            && position.read_move(first).is_ok_and(|better| better != played)
            && let Some(parent) = tree.parent(node)
        {
            // A better line that cannot be played to its end is kept as far as it can.
            add_line(tree, parent, line);
        }
    }
}

impl Judgment {
    fn nag(&self) -> Option<Nag> {
        let name = self.name.as_deref()?;
        Mark::ALL.into_iter().find(|mark| mark.title() == name).map(Mark::nag)
    }
}

/// Plays `moves` from `start`, and returns the last node unless one is not legal.
fn add_line(tree: &mut GameTree, start: NodeId, moves: &str) -> Option<NodeId> {
    moves.split_whitespace().try_fold(start, |node, text| {
        let played = tree.position_at(node).read_move(text).ok()?;
        tree.add_move(node, played).ok()
    })
}
