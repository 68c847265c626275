//! Why a move was an error: what it allows, what it misses or, failing those, the line.

use std::fmt;

use chess_core::{DrawClaim, Ending, Move, Position, Score};

use super::{Judgement, winning_chances};
use crate::motifs::{Fact, Gain, Motif, Play, Tactic, placed};

/// How far the material of the two lines is compared, in plies.
const HORIZON: usize = 10;

/// The most plies that a missed tactic may take and be told beside an allowed one.
const BRIEF: usize = 4;

/// How many plies of a line are told when there is no tactic in it.
const LINE_PLIES: usize = 3;

/// Why a move was an error. It prints as the rest of a sentence that starts with the move:
/// `leaves the knight on e5 to be taken`.
#[derive(Clone, Debug)]
pub struct Reason {
    allowed: Option<Tactic>,
    missed: Option<Tactic>,
    words: String,
    names_best: bool,
}

impl Judgement<'_> {
    /// Why it is an error, if it is one.
    pub fn reason(&self) -> Option<Reason> {
        self.mark().and_then(|_| Reason::find(self))
    }

    /// The motifs of its [`reason`](Self::reason), or of a [hastened mate](Self::hastened_mate).
    pub fn motifs(&self) -> Vec<Motif> {
        let of_mate = || self.hastened_mate().map(|mate| mate.motifs());
        self.reason().map(|reason| reason.motifs()).or_else(of_mate).unwrap_or_default()
    }

    /// The [`reason`](Self::reason) as a sentence: `Nc3 leaves the queen on d4 to be taken.`
    pub fn explanation(&self) -> Option<String> {
        self.reason().map(|reason| format!("{} {reason}.", self.san()))
    }
}

impl Reason {
    /// The tactic that the move gives the opponent.
    pub fn allowed(&self) -> Option<&Tactic> {
        self.allowed.as_ref()
    }

    /// The tactic that the mover had.
    pub fn missed(&self) -> Option<&Tactic> {
        self.missed.as_ref()
    }

    /// The motifs of both, those of what it allows first.
    pub fn motifs(&self) -> Vec<Motif> {
        let mut motifs = self.allowed().map(Tactic::motifs).unwrap_or_default();
        let missed = self.missed().map(Tactic::motifs).unwrap_or_default();
        let new: Vec<Motif> = missed.into_iter().filter(|motif| !motifs.contains(motif)).collect();
        motifs.extend(new);
        motifs
    }

    /// Whether its words give the best move, so that there is no need to add it.
    pub fn names_best(&self) -> bool {
        self.names_best
    }

    /// Only what a move allows, for one who is still looking for the best.
    pub(super) fn allowed_by(error: &Judgement) -> Option<String> {
        draw_words(error).or_else(|| Some(allowed_words(error, &tactics(error).0?)))
    }

    fn find(error: &Judgement) -> Option<Self> {
        let (allowed, missed) = tactics(error);
        let allows = draw_words(error).or_else(|| Some(allowed_words(error, allowed.as_ref()?)));
        let keeps_lead = Standing::of(error.before) > Standing::Level
            && Standing::of(error.after) >= Standing::Level;
        let names_best = missed.is_some() || allows.is_none() && keeps_lead;
        let words = match (allows, missed.as_ref().map(|missed| missed_words(error, missed))) {
            (Some(first), Some(second)) => format!("{first}, and {second}"),
            (Some(words), None) | (None, Some(words)) => words,
            (None, None) if keeps_lead => best_line_words(error)?,
            (None, None) => reply_words(error)?,
        };
        Some(Self { allowed, missed, words, names_best })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words)
    }
}

/// What the move allows and what it misses, as far as they explain the error.
fn tactics(error: &Judgement) -> (Option<Tactic>, Option<Tactic>) {
    let position = error.position();
    let best_line = error.review.line(error.ply);
    let next = position.after(error.played);
    // A piece that was lost anyway, or is won anyway, is no reason.
    let played_line: Vec<Move> = [error.played].iter().chain(error.reply).copied().collect();
    let material = |line: &[Move]| Play::new(position, line).material_after(HORIZON);
    let costs_material = material(&played_line) < material(best_line);
    let tactic = |score, position: &Position, previous, line: &[Move]| match score {
        _ if line.is_empty() => None,
        Score::Mate(moves @ 1..) => Some(Tactic::of_mate(position, line, moves.unsigned_abs())),
        _ => Tactic::of_line(position, previous, line)
            .filter(|tactic| costs_material && matches!(tactic.gain(), Gain::Material(_))),
    };
    let allowed = tactic(-error.engine_after, &next, Some((position, error.played)), error.reply);
    let missed = tactic(error.engine_before, position, None, best_line);
    // The lesser of the two is left out if it is a pawn beside a piece, or anything beside a mate.
    let rank = |tactic: &Option<Tactic>| match tactic.as_ref().map(Tactic::gain) {
        None => 0,
        Some(Gain::Material(material)) => material.points().min(2),
        Some(Gain::Mate(_)) => 3,
    };
    match (rank(&allowed), rank(&missed)) {
        (2 | 3, 3) => (allowed, missed),
        (2, 2) => (allowed, missed.filter(|missed| missed.plies() <= BRIEF)),
        (given, forgone) if given >= forgone => (allowed, None),
        _ => (None, missed),
    }
}

fn draw_words(error: &Judgement) -> Option<String> {
    let mut game = error.review.game_before(error.ply);
    game.replay(error.played).ok()?;
    if game.ending() == Some(Ending::Stalemate) {
        return Some("gives stalemate".to_owned());
    }
    if error.after != Score::Centipawns(0) {
        return None;
    }
    let words = if game.position().is_dead() {
        "leaves too little material to mate"
    } else if game.available_claim() == Some(DrawClaim::ThreefoldRepetition) {
        "draws by repetition"
    } else {
        return None;
    };
    Some(words.to_owned())
}

fn allowed_words(error: &Judgement, tactic: &Tactic) -> String {
    let (Some(&Fact::Takes(piece)), Gain::Material(material)) =
        (tactic.facts().next(), tactic.gain())
    else {
        return format!("allows {}", tactic.as_object());
    };
    if piece.square == error.played.to() && error.position().captured_by(error.played).is_some() {
        let reply = error.position().after(error.played).san(error.reply[0]);
        format!("gives up {material} after {reply}")
    } else {
        format!("leaves {} to be taken", placed(piece))
    }
}

fn missed_words(error: &Judgement, tactic: &Tactic) -> String {
    let review = error.review;
    let last_capture = error.ply.checked_sub(1).and_then(|ply| {
        let played = review.game().moves()[ply];
        review.position(ply).captured_by(played).map(|_| played.to())
    });
    match (tactic.facts().next(), error.best_san()) {
        (Some(Fact::Takes(piece)), Some(best)) if Some(piece.square) == last_capture => {
            format!("misses {best}, which takes back on {}", piece.square)
        }
        _ => format!("misses {}", tactic.as_object()),
    }
}

/// With no tactic to name, for a mover who was better and is still no worse: the better line.
fn best_line_words(error: &Judgement) -> Option<String> {
    let best = line_text(error.position(), error.review.line(error.ply))?;
    Some(match (Standing::of(error.before), Standing::of(error.after)) {
        (Standing::Winning, Standing::Level) => format!("lets the win slip, which {best} keeps"),
        (_, Standing::Level) => format!("lets the advantage slip, which {best} keeps"),
        _ => format!("misses the stronger {best}"),
    })
}

/// With no tactic to name, for any other: how the game stands now, and the line that shows it.
fn reply_words(error: &Judgement) -> Option<String> {
    let reply = line_text(&error.position().after(error.played), error.reply)?;
    let before = Standing::of(error.before);
    let opponent = !error.mover();
    Some(match Standing::of(error.after) {
        Standing::Losing if before > Standing::Losing => {
            format!("gives {opponent} a winning position after {reply}")
        }
        Standing::Worse if before > Standing::Worse => {
            format!("hands {opponent} the advantage after {reply}")
        }
        Standing::Losing | Standing::Worse => {
            format!("adds to {opponent}'s advantage after {reply}")
        }
        _ => format!("gives {opponent} an easier game after {reply}"),
    })
}

fn line_text(position: &Position, line: &[Move]) -> Option<String> {
    let text = Play::new(position, line).text(LINE_PLIES);
    (!text.is_empty()).then_some(text)
}

/// How the mover stands, in the words of an annotator.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Losing,
    Worse,
    Level,
    Better,
    Winning,
}

impl Standing {
    fn of(score: Score) -> Self {
        match winning_chances(score) {
            78.0.. => Self::Winning,
            58.0.. => Self::Better,
            42.0.. => Self::Level,
            22.0.. => Self::Worse,
            _ => Self::Losing,
        }
    }
}
