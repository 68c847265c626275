//! How a player played one game, from a fresh review or a stored one.

use std::time::Duration;

use chess_core::live::TimeControl;
use chess_core::pgn::{Event, GameText, Tags};
use chess_core::tree::{Comment, Notes};
use chess_core::{Color, Position, Score};

use super::clock::TimeLeft;
use crate::review::stored::{self, Fingerprint};
use crate::review::{Kind, Mark, Phase, Review, accuracy_and_acpl, winning_chances};

/// A lead of this many centipawns should win.
const WINNING_LEAD: i32 = 300;

/// One side's play in a reviewed game.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// From 0 to 100.
    pub accuracy: f64,
    /// The average centipawn loss.
    pub acpl: f64,
    /// Its errors, in the order of play.
    pub errors: Vec<MarkedMove>,
    /// The best that it ever stood.
    pub peak: Peak,
    /// How many of its moves were made with each [`TimeLeft`].
    pub moves_by_time_left: [usize; 4],
}

/// An error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MarkedMove {
    /// How bad it was.
    pub mark: Mark,
    /// What went wrong.
    pub kind: Kind,
    /// When in the game.
    pub phase: Phase,
    /// The points of winning chances that it gave away.
    pub fall: f64,
    /// What the clock showed once it was made, if that is known.
    pub time_left: Option<TimeLeft>,
}

/// The best that a side stood in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    /// Its score then.
    pub lead: Score,
    /// The number of the move that was to be played.
    pub move_number: u32,
}

impl Peak {
    /// Whether it is a lead of three pawns, or a forced mate.
    pub fn is_winning(self) -> bool {
        matches!(self.lead, Score::Centipawns(WINNING_LEAD..) | Score::Mate(1..))
    }
}

/// One position of a game, with what is known of the move that was played in it.
struct Ply {
    turn: Color,
    move_number: u32,
    phase: Phase,
    white_score: Option<Score>,
    error: Option<(Mark, Kind)>,
    time_left: Option<TimeLeft>,
}

impl Ply {
    fn at(position: &Position) -> Self {
        Self {
            turn: position.turn(),
            move_number: position.move_number().number,
            phase: Phase::of(position),
            white_score: None,
            error: None,
            time_left: None,
        }
    }
}

impl Play {
    /// How many of its errors have this mark.
    pub fn count(&self, mark: Mark) -> usize {
        self.errors.iter().filter(|error| error.mark == mark).count()
    }

    /// The play of `side` by a `review` that has run to its end.
    pub(super) fn of_review(review: &Review, side: Color) -> Option<Self> {
        let ply = |ply: usize| {
            let position = review.position(ply);
            let mated = position.is_checkmate().then(|| Score::Mate(-1).for_white(position.turn()));
            let error = review.judgement(ply).and_then(|it| Some((it.mark()?, it.kind())));
            Ply { white_score: review.score(ply).or(mated), error, ..Ply::at(position) }
        };
        let plies: Vec<Ply> = (0..=review.plies()).map(ply).collect();
        Self::of_plies(&plies, review.game().position(), side)
    }

    /// The play of `side` by the review stored in `game`, if that is whole and still of its moves.
    pub(super) fn read(game: &GameText, tags: &Tags, side: Color) -> Option<Self> {
        if !Review::is_stored(tags) {
            return None;
        }
        let mut reader = Reader {
            side,
            base_time: TimeControl::from_tags(tags).map(TimeControl::base),
            plies: Vec::with_capacity(128),
            fingerprint: None,
            open_variations: 0,
        };
        let last = game.replay(|event| reader.add(event)).position?;
        if !reader.fingerprint?.is_in(tags) {
            return None;
        }
        Self::of_plies(&reader.plies, &last, side)
    }

    fn of_plies(plies: &[Ply], last: &Position, side: Color) -> Option<Self> {
        let lead = |ply: &Ply| Some(ply.white_score?.for_white(side));
        let leads: Vec<Score> = plies.iter().map(lead).collect::<Option<_>>()?;
        let (accuracy, acpl) =
            accuracy_and_acpl(&leads, plies[0].turn == side, last.is_checkmate())?;
        let chances: Vec<f64> = leads.iter().copied().map(winning_chances).collect();
        let best = (0..plies.len())
            .rev()
            .max_by(|&one, &other| chances[one].total_cmp(&chances[other]))?;
        let peak = Peak { lead: leads[best], move_number: plies[best].move_number };
        let mut play =
            Self { accuracy, acpl, errors: Vec::new(), peak, moves_by_time_left: [0; 4] };
        for (index, ply) in plies.iter().enumerate().filter(|(_, ply)| ply.turn == side) {
            let Ply { phase, time_left, .. } = *ply;
            if let Some(time_left) = time_left {
                play.moves_by_time_left[time_left as usize] += 1;
            }
            if let Some((mark, kind)) = ply.error {
                let fall = (chances[index] - chances[index + 1]).max(0.0);
                play.errors.push(MarkedMove { mark, kind, phase, fall, time_left });
            }
        }
        Some(play)
    }
}

/// Takes a stored review from the events of a replay. A tree would take several times as long.
struct Reader {
    side: Color,
    base_time: Option<Duration>,
    plies: Vec<Ply>,
    fingerprint: Option<Fingerprint>,
    open_variations: usize,
}

impl Reader {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::OpenVariation => self.open_variations += 1,
            Event::CloseVariation => self.open_variations = self.open_variations.saturating_sub(1),
            _ if self.open_variations > 0 => {}
            Event::Start(position) => {
                self.fingerprint = Some(Fingerprint::new(position));
                self.plies.push(Ply::at(position));
            }
            Event::Move(played, position) => {
                if let Some(fingerprint) = &mut self.fingerprint {
                    fingerprint.push(played);
                }
                self.plies.push(Ply::at(position));
            }
            Event::Comment(text) => self.add_comment(text),
            _ => {}
        }
    }

    /// A comment has the score of the position that it follows, and speaks of the move before that.
    fn add_comment(&mut self, text: &str) {
        let Some((reached, earlier)) = self.plies.split_last_mut() else { return };
        reached.white_score = reached.white_score.or_else(|| stored::score_in(text));
        let Some(ply) = earlier.last_mut().filter(|ply| ply.turn == self.side) else { return };
        ply.error = ply.error.or_else(|| stored::error_in(text));
        if let Some(base_time) = self.base_time
            && text.contains("%clk")
            && let Some(clock) =
                (Notes { comments: vec![Comment::new(text)], ..Notes::default() }).clock()
        {
            ply.time_left = Some(TimeLeft::of(clock, base_time));
        }
    }
}
