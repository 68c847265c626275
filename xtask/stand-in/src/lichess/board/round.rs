//! One game, which lichess calls a round: its moves, clocks, offers and end.

use std::time::{Duration, Instant};

use chess_core::{CastlingNotation, Color, Ending, Game, Move, Position};
use jiff::Timestamp;

use super::terms::{Pace, Terms};

const DAY_IN_SECONDS: u64 = 86_400;

/// What a player can do to a game.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// A move in UCI.
    Move(String),
    /// Offers or accepts a draw if true, and declines one if false.
    Draw(bool),
    /// The same for a takeback.
    Takeback(bool),
    Resign,
    Abort,
    ClaimVictory,
    ClaimDraw,
    RunOutOfTime,
}

#[derive(Debug)]
pub(crate) struct Round {
    pub(crate) id: String,
    pub(crate) terms: Terms,
    /// A `GameSource`.
    pub(super) source: &'static str,
    pub(crate) game: Game,
    /// A `GameStatusName`.
    pub(crate) status: &'static str,
    pub(super) winner: Option<Color>,
    pub(crate) draw_offer: Option<Color>,
    pub(crate) takeback_offer: Option<Color>,
    /// When the user may claim the game, if the opponent has left.
    pub(super) claimable_at: Option<Instant>,
    pub(crate) castling: CastlingNotation,
    /// Who said what.
    pub(super) chat: Vec<(String, String)>,
    /// What the user said, and the opponent has not read.
    pub(crate) unread: Vec<String>,
    pub(super) created_at: Timestamp,
    pub(super) moved_at: Timestamp,
    /// What each side had when this turn began.
    clocks: [Duration; 2],
    turn_began: Instant,
    /// What the mover had after each move.
    pub(super) clock_history: Vec<Duration>,
}

impl Round {
    pub(super) fn new(id: String, terms: Terms, source: &'static str) -> Self {
        let time = match terms.pace {
            Pace::Clock { seconds, .. } => Duration::from_secs(seconds.into()),
            Pace::Days(days) => Duration::from_secs(u64::from(days) * DAY_IN_SECONDS),
            Pace::Unlimited => Duration::from_millis(i32::MAX as u64),
        };
        let is_chess960 = terms.is_chess960();
        Self {
            id,
            source,
            game: Game::new(terms.start().expect("the terms have a valid position")),
            terms,
            status: "started",
            winner: None,
            draw_offer: None,
            takeback_offer: None,
            claimable_at: None,
            castling: if is_chess960 {
                CastlingNotation::Chess960
            } else {
                CastlingNotation::Standard
            },
            chat: Vec::new(),
            unread: Vec::new(),
            created_at: Timestamp::now(),
            moved_at: Timestamp::now(),
            clocks: [time; 2],
            turn_began: Instant::now(),
            clock_history: Vec::new(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.status != "started"
    }

    pub(crate) fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub(super) fn start(&self) -> &Position {
        self.game.earlier_positions().first().unwrap_or(self.game.position())
    }

    pub(crate) fn moves_in_san(&self) -> Vec<String> {
        let moves = self.game.earlier_positions().iter().zip(self.game.moves());
        moves.map(|(position, &played)| position.san(played)).collect()
    }

    /// Until both sides have moved no clock runs, and either may abort.
    pub(super) fn is_under_way(&self) -> bool {
        self.game.moves().len() >= 2
    }

    pub(super) fn time_left(&self, color: Color) -> Duration {
        let has_limit = self.terms.pace != Pace::Unlimited;
        let is_running =
            has_limit && self.is_under_way() && !self.is_over() && color == self.turn();
        let spent = if is_running { self.turn_began.elapsed() } else { Duration::ZERO };
        self.clocks[color.index()].saturating_sub(spent)
    }

    pub(crate) fn set_clock(&mut self, color: Color, time: Duration) {
        self.clocks[color.index()] = time;
        if color == self.turn() {
            self.turn_began = Instant::now();
        }
    }

    /// Does what `color` asks, or says why not.
    pub(super) fn act(&mut self, color: Color, action: &Action) -> Result<(), String> {
        if matches!(action, Action::Move(_)) && (self.is_over() || color != self.turn()) {
            return Err("Not your turn, or game already over".to_owned());
        }
        if self.is_over() {
            return Err("This game is over".to_owned());
        }
        let may_claim = self.claimable_at.is_some_and(|time| time <= Instant::now());
        match action {
            Action::Move(text) => self.play(self.read_move(text)?),
            Action::Draw(yes) => self.answer_draw(color, *yes),
            Action::Takeback(yes) => self.answer_takeback(color, *yes)?,
            Action::Resign | Action::Abort if !self.is_under_way() => self.finish("aborted", None),
            Action::Resign => self.finish("resign", Some(!color)),
            Action::Abort => return Err("This game can no longer be aborted".to_owned()),
            Action::ClaimVictory if may_claim => self.finish("timeout", Some(color)),
            Action::ClaimDraw if may_claim => self.finish("timeout", None),
            Action::ClaimVictory | Action::ClaimDraw => {
                return Err("You cannot claim this game".to_owned());
            }
            Action::RunOutOfTime => {
                self.set_clock(color, Duration::ZERO);
                let could_lose = self.game.position().could_mate(!color);
                self.finish("outoftime", could_lose.then_some(!color));
            }
        }
        Ok(())
    }

    /// Only UCI will do. In Chess960 the king castles by going to its rook.
    fn read_move(&self, text: &str) -> Result<Move, String> {
        let is_meant = |legal: &Move| {
            legal.coordinates(CastlingNotation::Chess960) == text
                || !self.terms.is_chess960()
                    && legal.coordinates(CastlingNotation::Standard) == text
        };
        let found = self.game.position().legal_moves().into_iter().find(is_meant);
        found.ok_or_else(|| match (text.get(..2), text.get(2..4)) {
            (Some(from), Some(to)) => format!("Piece on {from} cannot move to {to}"),
            _ => format!("Invalid UCI: {text}"),
        })
    }

    fn play(&mut self, legal: Move) {
        let mover = self.turn();
        if let Pace::Clock { increment, .. } = self.terms.pace {
            let increment = if self.is_under_way() { increment } else { 0 };
            let left = self.time_left(mover) + Duration::from_secs(increment.into());
            self.clocks[mover.index()] = left;
            self.clock_history.push(left);
        }
        self.game.replay(legal).expect("the move is legal");
        self.turn_began = Instant::now();
        self.moved_at = Timestamp::now();
        self.takeback_offer = None;
        self.draw_offer.take_if(|offerer| *offerer != mover);
        match self.game.ending() {
            Some(Ending::Checkmate { winner }) => self.finish("mate", Some(winner)),
            Some(Ending::Stalemate) => self.finish("stalemate", None),
            Some(_) => self.finish("draw", None),
            None => {}
        }
    }

    fn answer_draw(&mut self, color: Color, yes: bool) {
        if !yes {
            self.draw_offer.take_if(|offerer| *offerer != color);
        } else if self.draw_offer == Some(!color) || self.game.available_claim().is_some() {
            self.finish("draw", None);
        } else {
            self.draw_offer = Some(color);
        }
    }

    fn answer_takeback(&mut self, color: Color, yes: bool) -> Result<(), String> {
        if !yes {
            self.takeback_offer = None;
        } else if self.takeback_offer == Some(!color) {
            // Back to before the last move of the player who asked.
            let plies = if self.turn() == color { 1 } else { 2 };
            for _ in 0..plies {
                self.game.undo();
                self.clock_history.pop();
            }
            self.turn_began = Instant::now();
            self.takeback_offer = None;
        } else if self.is_under_way() {
            self.takeback_offer = Some(color);
        } else {
            return Err("There is no move to take back".to_owned());
        }
        Ok(())
    }

    fn finish(&mut self, status: &'static str, winner: Option<Color>) {
        let left = self.time_left(self.turn());
        self.set_clock(self.turn(), left);
        // A game that ends between moves has one more time than it has moves.
        if self.game.ending().is_none() && self.is_under_way() {
            self.clock_history.push(left);
        }
        self.status = status;
        self.winner = winner;
        self.draw_offer = None;
        self.takeback_offer = None;
    }
}
