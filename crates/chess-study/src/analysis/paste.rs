//! Making sense of pasted or typed text: a position, a whole game, or some moves.

use chess_core::pgn::{Fault, Finding, MAX_GAME_BYTES, Reader, is_tag_line};
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, FenError, GameResult, MoveNumber, Position};

/// A text, read as far as it can be.
#[derive(Clone, Debug)]
pub struct Paste {
    /// What it holds.
    pub content: Pasted,
    /// What stopped the reading short, such as a slip in a scoresheet.
    pub fault: Option<Box<Finding<Fault>>>,
}

/// What a text turns out to be.
#[derive(Clone, Debug)]
pub enum Pasted {
    /// A FEN.
    Position(Position),
    /// A game of its own: it has tags, or cannot be part of the game on the board.
    Game(GameTree),
    /// Moves that belong in the game on the board.
    Moves(PastedMoves),
}

/// Moves for [`Editor::merge`](super::Editor::merge), and where they go.
#[derive(Clone, Debug)]
pub struct PastedMoves {
    pub(super) at: NodeId,
    /// They start from the position at `at`.
    pub(super) moves: GameTree,
}

/// Why a text cannot be used at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    /// It looks like a FEN, but is a bad one.
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    /// It is PGN with a fault before anything that could be used.
    #[error("{0}")]
    Fault(Box<Finding<Fault>>),
    /// Its first move has a number that the line on the board does not reach.
    #[error("this line does not reach move {0}")]
    Unreached(MoveNumber),
    /// It is a game of this variant.
    #[error("that game is {0}, and only chess and Chess960 are known")]
    Variant(String),
    /// It holds more than one game.
    #[error("that is several games: paste one, or open them as a file")]
    SeveralGames,
    /// It is longer than a game may be.
    #[error("a game may be {} MiB long", MAX_GAME_BYTES >> 20)]
    TooLong,
    /// It is none of the things that can be pasted.
    #[error("that is not a FEN, a PGN game or moves")]
    Unreadable,
}

impl Paste {
    /// Reads `text` for the game `tree`. Moves go where their first number says, along the line
    /// through the cursor, and without a number at the cursor.
    ///
    /// # Errors
    ///
    /// If no position, game or move can be read.
    pub fn read(text: &str, tree: &GameTree) -> Result<Self, PasteError> {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        if text.len() > MAX_GAME_BYTES {
            Err(PasteError::TooLong)
        } else if Self::is_fen(text) {
            let position = text.trim_matches(['"', '\'']).parse()?;
            Ok(Self { content: Pasted::Position(position), fault: None })
        } else if text.lines().any(is_tag_line) {
            read_game(text).map(Self::of_game)
        } else {
            Self::read_moves(&with_capitals(text), tree)
        }
    }

    /// Whether `text` starts with what can only be meant as the board of a FEN.
    pub fn is_fen(text: &str) -> bool {
        let first_word = text.split_whitespace().next().unwrap_or_default();
        !first_word.starts_with(['[', '{', ';', '%']) && first_word.matches('/').count() > 2
    }

    fn read_moves(text: &str, tree: &GameTree) -> Result<Self, PasteError> {
        let number = first_number(text);
        let starts_a_game = number == Some(MoveNumber { number: 1, turn: Color::White });
        let read_at = |at| {
            let (moves, fault) = read_game(&format!("[FEN \"{}\"]\n{text}", tree.position_at(at)))?;
            if is_empty(&moves) {
                return Err(fault.map_or(PasteError::Unreadable, PasteError::Fault));
            }
            Ok((PastedMoves { at, moves }, fault))
        };
        // People put White's number in front of Black's move too.
        let is_present_number =
            number.is_some_and(|it| it.number == tree.position().move_number().number);
        let mut as_moves = place_of(number, tree).and_then(read_at);
        if as_moves.is_err()
            && is_present_number
            && let Ok(moves) = read_at(tree.cursor())
        {
            as_moves = Ok(moves);
        }
        if starts_a_game && let Ok((game, None)) = read_game(text) {
            let is_whole = game.tags.result() != GameResult::Unfinished && !is_empty(tree);
            if is_whole || !matches!(as_moves, Ok((_, None))) && !is_empty(&game) {
                return Ok(Self::of_game((game, None)));
            }
        }
        as_moves.map(|(moves, fault)| Self { content: Pasted::Moves(moves), fault })
    }

    fn of_game((game, fault): Reading) -> Self {
        Self { content: Pasted::Game(game), fault }
    }
}

/// A game as far as it can be read, and the fault that stops it there.
type Reading = (GameTree, Option<Box<Finding<Fault>>>);

fn is_empty(tree: &GameTree) -> bool {
    tree.children(NodeId::ROOT).is_empty()
}

/// The one game of `text`, as far as its fault if it has one.
fn read_game(text: &str) -> Result<Reading, PasteError> {
    let mut games = Reader::new(text.as_bytes());
    let (tree, report) = games.next().and_then(Result::ok).ok_or(PasteError::Unreadable)?.parse();
    if let Some(variant) = report.skipped_variant {
        return Err(PasteError::Variant(variant));
    }
    let fault = report.fault.map(Box::new);
    if report.position.is_none()
        && let Some(fault) = fault
    {
        return Err(PasteError::Fault(fault));
    }
    if games.next().is_some() {
        return Err(PasteError::SeveralGames);
    }
    Ok((tree, fault))
}

/// The number of the first move, if it has one: `12.` is White's, and `12...` Black's.
fn first_number(text: &str) -> Option<MoveNumber> {
    let mut rest = text;
    while let Some((_, after)) = rest.strip_prefix('{').and_then(|inside| inside.split_once('}')) {
        rest = after.trim_start();
    }
    let (digits, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    let dots = &rest[..rest.len() - rest.trim_start_matches(['.', '…', ' ']).len()];
    if dots.is_empty() {
        return None;
    }
    let is_blacks = dots.contains("..") || dots.contains('…');
    let turn = if is_blacks { Color::Black } else { Color::White };
    Some(MoveNumber { number: digits.parse().ok()?, turn })
}

/// The node at which the move with this `number` is due.
fn place_of(number: Option<MoveNumber>, tree: &GameTree) -> Result<NodeId, PasteError> {
    let here = tree.cursor();
    let Some(number) = number else { return Ok(here) };
    let mut line = tree.ancestors(here).chain(tree.line_after(here));
    line.find(|&node| tree.position_at(node).move_number() == number)
        .ok_or(PasteError::Unreached(number))
}

/// `nf3` and `o-o`, as people type them, in the capitals that PGN wants. Words in comments stay,
/// and so does a leading `b`, which is a file.
fn with_capitals(text: &str) -> String {
    let mut is_in_comment = false;
    let mut previous = ' ';
    let capitalised = |letter: char| {
        is_in_comment = letter == '{' || (is_in_comment && letter != '}');
        let starts_word = !previous.is_alphabetic();
        previous = letter;
        let is_piece = starts_word && !is_in_comment && "kqrno".contains(letter);
        if is_piece { letter.to_ascii_uppercase() } else { letter }
    };
    if text.contains(';') { text.to_owned() } else { text.chars().map(capitalised).collect() }
}
