//! Keeping a review in its game, so that it opens again with no engine.
//!
//! The marks, words and variations that [`Review::annotate`] writes are for people. They give way to
//! what a game says already, and anyone may edit them, so a review cannot be read back from them.
//! A stored review has three things more, which only [`Review::store`] writes:
//!
//! - `[Review "1 5f0c2a9be1d47733"]`, a tag with the version of this form and the game's
//!   [`Fingerprint`].
//! - `[%review 35 Nf3 Nc6 Bb5]` before the first move and after each: White's score in centipawns,
//!   or as `#-3`, and the engine's line from there. `35/41` is lichess's score, and the engine's.
//! - `[%error blunder allowedTactic fork punished | words | words]` after each error: its mark, and
//!   its reason.

use chess_core::pgn::{GameText, Tags};
use chess_core::tree::{Comment, GameTree, NodeId, Notes};
use chess_core::{Move, MoveKind, Position, Score};
use memchr::memmem;

use super::evaluation::Evaluation;
use super::{Kind, Mark, Reason, Review, Scale};
use crate::moves::read_line;
use crate::stable_hash::StableHash;

const TAG: &str = "Review";
const VERSION: &str = "1";
const POSITION_COMMAND: &str = "review";
const ERROR_COMMAND: &str = "error";

/// The hash of a start position and the moves from it, which tells whether a review is still theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(StableHash);

impl Fingerprint {
    /// That of a game with no move yet.
    pub fn new(start: &Position) -> Self {
        let mut hash = StableHash::default();
        hash.add(start);
        Self(hash)
    }

    /// Adds the next move.
    pub fn push(&mut self, played: Move) {
        for square in [played.from(), played.landing()] {
            self.0.add_bytes(&[square.file_letter() as u8, square.rank_digit() as u8]);
        }
        if let Some(role) = played.promotion() {
            self.0.add(role.letter());
        }
    }

    /// Whether `tags` say that a review of just these moves is stored.
    pub fn is_in(self, tags: &Tags) -> bool {
        Self::in_tags(tags) == Some(self)
    }

    fn of(start: &Position, moves: impl Iterator<Item = Move>) -> Self {
        let mut fingerprint = Self::new(start);
        moves.for_each(|played| fingerprint.push(played));
        fingerprint
    }

    fn of_main_line(tree: &GameTree) -> Self {
        Self::of(tree.start(), tree.main_moves())
    }

    fn in_tags(tags: &Tags) -> Option<Self> {
        let hash = tags.get(TAG)?.strip_prefix(VERSION)?.strip_prefix(' ')?;
        Some(Self(StableHash(u64::from_str_radix(hash, 16).ok()?)))
    }

    fn write_to(self, tags: &mut Tags) {
        let Self(StableHash(hash)) = self;
        tags.set(TAG, format!("{VERSION} {hash:016x}"));
    }
}

impl Review {
    /// Whether `tags` say that their game has a stored review. Another program may have changed the
    /// game since: [`is_in`](Self::is_in) and [`stored`](Self::stored) notice that.
    pub fn is_stored(tags: &Tags) -> bool {
        Fingerprint::in_tags(tags).is_some()
    }

    /// Whether `game`, which has these `tags`, still has the moves that were reviewed, and a score
    /// for each. It builds no tree, and reads nothing of a game that has no review.
    pub fn is_in(game: &GameText, tags: &Tags) -> bool {
        if !Self::is_stored(tags) {
            return false;
        }
        let Ok(mut line) = game.main_line() else { return false };
        let mut fingerprint = Fingerprint::new(line.position());
        while let Ok(Some(played)) = line.next_move() {
            fingerprint.push(played);
        }
        let command = format!("[%{POSITION_COMMAND}");
        fingerprint.is_in(tags) && memmem::find_iter(game.bytes(), &command).count() > line.plies()
    }

    /// The review that is stored in `tree`, if it is whole and the main line is still the same.
    pub fn stored(tree: &GameTree) -> Option<Self> {
        if !Self::is_stored(&tree.tags) || !Fingerprint::of_main_line(tree).is_in(&tree.tags) {
            return None;
        }
        let mut review = Self::of_main_line(tree);
        review.scale = Scale::IDENTITY;
        review.is_restored = true;
        for (ply, node) in positions(tree).enumerate() {
            let notes = tree.notes(node);
            review.restore_position(ply, argument(notes, POSITION_COMMAND)?)?;
            if let Some(error) = argument(notes, ERROR_COMMAND) {
                review.reasons[ply.checked_sub(1)?] =
                    Some(Reason::from_stored(split_error(error)?.1)?);
            }
        }
        Some(review)
    }

    /// Whether it came from [`stored`](Self::stored), and so needs no engine.
    pub fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// [Annotates](Self::annotate) `tree`, and stores this review in it in place of any other. The
    /// review must have run to its end. A tree whose main line is another game is left as it is.
    pub fn store(&self, tree: &mut GameTree) {
        let fingerprint = Fingerprint::of(self.position(0), self.game().moves().iter().copied());
        let texts: Option<Vec<_>> = (0..=self.plies()).map(|ply| self.position_text(ply)).collect();
        let Some(texts) = texts else { return };
        if fingerprint != Fingerprint::of_main_line(tree) {
            return;
        }
        for notes in tree.all_notes_mut() {
            notes.remove_command(POSITION_COMMAND);
            notes.remove_command(ERROR_COMMAND);
        }
        // Lists of games show these, so they must be this review's.
        tree.tags.remove("WhiteAccuracy");
        tree.tags.remove("BlackAccuracy");
        self.annotate(tree);
        let nodes: Vec<NodeId> = positions(tree).collect();
        for (&node, text) in nodes.iter().zip(texts) {
            add_command(tree.notes_mut(node), POSITION_COMMAND, &text);
        }
        for error in self.errors(None) {
            let (Some(mark), Some(reason)) = (error.mark(), error.reason()) else { continue };
            let text = format!("{mark} {}", reason.to_stored());
            add_command(tree.notes_mut(nodes[error.ply + 1]), ERROR_COMMAND, &text);
        }
        fingerprint.write_to(&mut tree.tags);
    }

    /// Takes away the tag of a stored review if the main line is no longer the one reviewed, or has
    /// lost its comments, so that [`is_stored`](Self::is_stored) stays true to the game.
    pub fn forget_if_stale(tree: &mut GameTree) {
        if !Self::is_stored(&tree.tags) {
            return;
        }
        let has_scores = positions(tree).all(|node| tree.notes(node).has_command(POSITION_COMMAND));
        if !has_scores || !Fingerprint::of_main_line(tree).is_in(&tree.tags) {
            tree.tags.remove(TAG);
        }
    }

    /// `35 Nf3 Nc6 Bb5`, once the position has been analysed.
    fn position_text(&self, ply: usize) -> Option<String> {
        let mut position = self.position(ply).clone();
        let score = self.scores[ply]?.for_white(position.turn());
        let engine_score = self.engine_score(ply)?.for_white(position.turn());
        let mut text = write_score(score);
        if engine_score != score {
            text.extend(["/", &write_score(engine_score)]);
        }
        for &next in self.line_to_show(ply) {
            text.extend([" ", &position.san(next)]);
            position = position.after(next);
        }
        Some(text)
    }

    fn restore_position(&mut self, ply: usize, text: &str) -> Option<()> {
        let position = self.position(ply);
        let turn = position.turn();
        let mut words = text.split_whitespace();
        let scores = words.next()?;
        let (score, engine_score) = scores.split_once('/').unwrap_or((scores, scores));
        let line = read_line(position, words).ok()?;
        if line.iter().any(|next| next.kind() == MoveKind::Pass) {
            return None;
        }
        self.scores[ply] = Some(read_score(score)?.for_white(turn));
        let score = read_score(engine_score)?.for_white(turn);
        self.evaluations[ply] = Some(Evaluation { score, line });
        Some(())
    }
}

/// White's score by a stored review, if `comment` holds one. This and [`error_in`] are for reading
/// many games without building their trees. A side that is mated counts as mated in one.
pub fn score_in(comment: &str) -> Option<Score> {
    let text = Comment::arguments_in(comment, POSITION_COMMAND).next()?;
    read_score(text.split(['/', ' ', '\r', '\n']).next()?)
}

/// The mark and the kind of an error by a stored review, if `comment` holds one.
pub fn error_in(comment: &str) -> Option<(Mark, Kind)> {
    let (mark, reason) = split_error(Comment::arguments_in(comment, ERROR_COMMAND).next()?)?;
    Some((mark, Reason::kind_of_stored(reason)?))
}

/// The mark of a stored error, and the text of its reason.
fn split_error(text: &str) -> Option<(Mark, &str)> {
    let (name, reason) = text.split_once(char::is_whitespace)?;
    let mark = Mark::ALL.into_iter().find(|mark| mark.noun(1) == name)?;
    Some((mark, reason))
}

fn write_score(score: Score) -> String {
    match score {
        Score::Centipawns(lead) => lead.to_string(),
        Score::Mate(moves) => format!("#{moves}"),
    }
}

fn read_score(text: &str) -> Option<Score> {
    const LARGEST: u32 = 1_000_000;
    let number = |text: &str| text.parse().ok().filter(|it: &i32| it.unsigned_abs() <= LARGEST);
    match text.strip_prefix('#') {
        Some(moves) => number(moves).filter(|&moves| moves != 0).map(Score::Mate),
        None => number(text).map(Score::Centipawns),
    }
}

/// The node of each position of the main line.
fn positions(tree: &GameTree) -> impl Iterator<Item = NodeId> {
    [NodeId::ROOT].into_iter().chain(tree.line_after(NodeId::ROOT))
}

/// Adds `[%name text]`, in lines of the usual length.
fn add_command(notes: &mut Notes, name: &str, text: &str) {
    let lines = Comment::from_note(&format!("{name} {text}"));
    notes.comments.push(Comment::new(&format!("[%{}]", lines.as_str())));
}

fn argument<'a>(notes: &'a Notes, name: &str) -> Option<&'a str> {
    notes.comments.iter().find_map(|comment| comment.arguments(name).next())
}
