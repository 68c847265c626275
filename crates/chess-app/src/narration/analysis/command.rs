//! Reading a typed line.

use chess_core::pgn::Nag;
use chess_core::{Color, Position, Refusal, Square};
use chess_study::analysis::{NotePlace, Paste, Step};

use crate::board::move_entry::{MoveEntry, Selection, promotion_named};
use crate::narration::typed;
use crate::session::analysis::{Command, Edit};

/// How many of the engine's lines can be shown at once.
pub const MOST_LINES: usize = 5;

/// How many are shown until the user asks for another number.
pub const USUAL_LINES: usize = 3;

/// What a line that is not blank asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    Command(Command),
    Question(Question),
    Request(Request),
    /// Anything else: a move, a square, the piece that a pawn becomes, or a slip.
    Entry(String),
}

/// Something that is answered in the same words everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The legal moves, of one piece or all.
    Moves(Option<Square>),
    /// The moves that the game has from here.
    Variations,
    /// All the moves and comments.
    Tree,
    Tags,
    Pieces,
    Fen,
    Opening,
    Drafts,
}

/// Something that the full screen and line mode each do in their own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Show the comment at the cursor, to be edited where that can be done.
    Note(NotePlace),
    /// Show the usual marks, to choose from where that can be done.
    Marks,
    EditTags,
    Board,
    Flip,
    /// Show the cursor on the board, or put it away.
    Cursor,
    Setup,
    /// Turn the engine on or off.
    Eval,
    /// The engine's lines: this many, or as many as before.
    Lines(Option<usize>),
    /// Play the engine's line of this number into the tree.
    Take(Option<usize>),
    Explorer,
    /// List the games behind the explorer's move.
    Games,
    Review,
    PlayFriend,
    PlayComputer,
    /// The game so many places on in the file.
    OtherGame(isize),
    Help,
    Menu,
    Quit,
}

const fn go(step: Step) -> Typed {
    Typed::Command(Command::Go(step))
}

const fn edit(edit: Edit) -> Typed {
    Typed::Command(Command::Edit(edit))
}

/// What each word means with nothing after it. The single letters are the keys of `replay`.
const WORDS: [(&[&str], Typed); 45] = [
    (&["next", "forward"], go(Step::Forward(1))),
    (&["back", "previous"], go(Step::Back(1))),
    (&["start"], go(Step::Start)),
    (&["end"], go(Step::End)),
    (&["enter"], go(Step::EnterVariation)),
    (&["leave"], go(Step::LeaveVariation)),
    (&["unnote"], edit(Edit::RemoveNotes)),
    (&["unmark"], edit(Edit::Unmark(Vec::new()))),
    (&["promote"], edit(Edit::Promote)),
    (&["mainline"], edit(Edit::MakeMainLine)),
    (&["delete"], edit(Edit::Delete)),
    (&["undo", "u"], Typed::Command(Command::Undo)),
    (&["redo"], Typed::Command(Command::Redo)),
    (&["save", "s"], Typed::Command(Command::Save(None))),
    (&["restore"], Typed::Command(Command::Restore(None))),
    (&["discard"], Typed::Command(Command::Discard(None))),
    (&["note", "renote", "n"], Typed::Request(Request::Note(NotePlace::After))),
    (&["intro"], Typed::Request(Request::Note(NotePlace::Before))),
    (&["mark", "marks", "m"], Typed::Request(Request::Marks)),
    (&["tags", "i"], Typed::Question(Question::Tags)),
    (&["tag", "t"], Typed::Request(Request::EditTags)),
    (&["moves"], Typed::Question(Question::Moves(None))),
    (&["variations"], Typed::Question(Question::Variations)),
    (&["tree", "notes"], Typed::Question(Question::Tree)),
    (&["board"], Typed::Request(Request::Board)),
    (&["pieces"], Typed::Question(Question::Pieces)),
    (&["fen"], Typed::Question(Question::Fen)),
    (&["opening"], Typed::Question(Question::Opening)),
    (&["flip", "f"], Typed::Request(Request::Flip)),
    (&["cursor"], Typed::Request(Request::Cursor)),
    (&["setup"], Typed::Request(Request::Setup)),
    (&["drafts"], Typed::Question(Question::Drafts)),
    (&["eval", "e"], Typed::Request(Request::Eval)),
    (&["lines"], Typed::Request(Request::Lines(None))),
    (&["take"], Typed::Request(Request::Take(None))),
    (&["explorer", "x"], Typed::Request(Request::Explorer)),
    (&["games", "g"], Typed::Request(Request::Games)),
    (&["review", "r"], Typed::Request(Request::Review)),
    (&["play", "p"], Typed::Request(Request::PlayFriend)),
    (&["computer", "c"], Typed::Request(Request::PlayComputer)),
    (&["nextgame", ">"], Typed::Request(Request::OtherGame(1))),
    (&["prevgame", "<"], Typed::Request(Request::OtherGame(-1))),
    (&["help", "?"], Typed::Request(Request::Help)),
    (&["menu"], Typed::Request(Request::Menu)),
    (&["quit", "exit", "q"], Typed::Request(Request::Quit)),
];

impl Typed {
    /// Reads `line`, which may finish the move that `entry` has half made.
    pub fn read(line: &str, entry: &MoveEntry) -> Result<Self, String> {
        let (line, position) = (line.trim(), entry.position());
        if matches!(entry.selection(), Selection::Promotion { .. })
            && promotion_named(line).is_some()
        {
            return Ok(Self::Entry(line.to_owned()));
        }
        let (word, argument) = typed::split(line);
        let meaning = match (word.as_str(), argument) {
            ("new", None) => Some(Self::Command(Command::New(Position::start()))),
            ("go", None) => return Err(usage("go 23, or go 23b for Black's move")),
            ("untag", None) => return Err(usage("untag NAME")),
            ("append", None) => return Err(usage("append FILE")),
            (result @ ("1-0" | "0-1" | "1/2-1/2" | "½-½"), None) => {
                Some(edit(Edit::SetTag("Result".to_owned(), result.to_owned())))
            }
            (word, None) => Self::of_word(word),
            (word, Some(argument)) => Self::with_argument(word, argument)?,
        };
        Ok(meaning.unwrap_or_else(|| Self::of_moves(line, position)))
    }

    /// What `word` means by itself, if it is a command.
    pub fn of_word(word: &str) -> Option<Self> {
        WORDS.into_iter().find(|(known, _)| known.contains(&word)).map(|(_, meaning)| meaning)
    }

    /// The commands, for guessing what a slip was meant to be.
    pub fn words() -> impl Iterator<Item = &'static str> {
        WORDS.into_iter().map(|(known, _)| known[0]).chain(["new", "untag", "append"])
    }

    fn with_argument(word: &str, argument: &str) -> Result<Option<Self>, String> {
        let count = |spelling, most| {
            let count = argument.parse().ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| usage(spelling))
        };
        let text = || argument.to_owned();
        Ok(Some(match word {
            "next" | "forward" => go(Step::Forward(count("next [PLIES]", usize::MAX)?)),
            "back" | "previous" => go(Step::Back(count("back [PLIES]", usize::MAX)?)),
            "go" => go(move_number(argument).ok_or_else(|| usage("go 23, or go 23b"))?),
            "note" => edit(Edit::AddNote(text())),
            "renote" => edit(Edit::SetNote(NotePlace::After, text())),
            "intro" => edit(Edit::SetNote(NotePlace::Before, text())),
            "mark" => edit(Edit::Mark(marks(argument)?)),
            "unmark" => edit(Edit::Unmark(marks(argument)?)),
            "tag" => {
                let pair = argument.split_once(char::is_whitespace);
                let (name, value) = pair.ok_or_else(|| usage("tag NAME VALUE"))?;
                edit(Edit::SetTag(name.to_owned(), unquoted(value.trim()).to_owned()))
            }
            "untag" => edit(Edit::SetTag(text(), String::new())),
            "fen" | "setup" => Self::Command(Command::New(fen(argument)?)),
            "save" => Self::Command(Command::Save(Some(typed::path(argument)))),
            "append" => Self::Command(Command::Append(typed::path(argument))),
            "restore" => Self::Command(Command::Restore(Some(count("restore [N]", usize::MAX)?))),
            "discard" if argument == "all" => Self::Command(Command::DiscardAll),
            "discard" => {
                Self::Command(Command::Discard(Some(count("discard [N|all]", usize::MAX)?)))
            }
            "moves" => Self::Question(Question::Moves(Some(square(argument)?))),
            "lines" => Self::Request(Request::Lines(Some(count("lines [1 to 5]", MOST_LINES)?))),
            "take" => Self::Request(Request::Take(Some(count("take [1 to 5]", MOST_LINES)?))),
            _ if word == "new" || Self::of_word(word).is_some() => {
                return Err(format!("`{word}` takes nothing after it"));
            }
            _ => return Ok(None),
        }))
    }

    /// One move is entered as in a game. More than that, or a number or mark with it, is PGN.
    fn of_moves(line: &str, position: &Position) -> Self {
        if let Some(step) = move_number(line) {
            return go(step);
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_own = |square| position.by_color(position.turn()).contains(square);
        let is_move = |word| !matches!(position.read_typed_move(word), Err(Refusal::Unreadable(_)));
        let is_pgn = match words[..] {
            [from, to] if from.parse().is_ok_and(is_own) && to.parse::<Square>().is_ok() => {
                return Self::Entry([from, to].concat());
            }
            [only] if is_move(only) => only.ends_with(['!', '?']),
            [first, ..] => {
                is_move(first)
                    || Paste::is_fen(line)
                    || first.starts_with(|letter: char| {
                        letter.is_ascii_digit() || "[{".contains(letter)
                    })
            }
            [] => false,
        };
        if is_pgn { Self::Command(Command::Paste(line.into())) } else { Self::Entry(line.into()) }
    }
}

/// `23` or `23.` for the first move of that number, and `23b` or `23...` for Black's.
fn move_number(text: &str) -> Option<Step> {
    let digits = text.trim_end_matches(['.', 'b', 'w', ' ']);
    let side = (text.ends_with('b') || text.ends_with("..")).then_some(Color::Black);
    // `0000` is a pass.
    let number = digits.parse().ok().filter(|_| digits != "0000" && !digits.starts_with('+'))?;
    Some(Step::ToNumber(number, side))
}

fn marks(text: &str) -> Result<Vec<Nag>, String> {
    let read =
        |sign: &str| sign.parse().map_err(|_| format!("`{sign}` is no mark; `marks` lists them"));
    text.split_whitespace().map(read).collect()
}

pub(super) fn fen(text: &str) -> Result<Position, String> {
    unquoted(text).parse().map_err(|error| format!("bad FEN: {error}"))
}

pub(super) fn square(text: &str) -> Result<Square, String> {
    text.parse::<Square>().map_err(|error| error.to_string())
}

pub(super) fn usage(spelling: &str) -> String {
    format!("type it as: {spelling}")
}

fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(text)
}
