//! What can be asked of an analysis board, and the words for it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chess_core::pgn::Nag;
use chess_core::tree::Step;
use chess_core::{Color, Move, Position};
use chess_study::analysis::{NotePlace, Shape};

use super::engine::MOST_LINES;
use super::setup::SetupCommand;
use super::shapes;
use crate::board::command_table::{CommandTable, Entry, path, side, split};
use crate::route::Opponent;

/// Something that the user does or asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Brings another position into view, or says why it cannot.
    Go(Step),
    /// Follows or adds these moves, and stops on the first.
    Play(Vec<Move>),
    /// Changes the game at the cursor.
    Edit(Edit),
    /// Reverses an edit, or else the loading of a game.
    Undo,
    /// Reverses an undo.
    Redo,
    /// Takes in a FEN, a game or some moves.
    Paste(String),
    /// Puts the game aside, and starts another from this position.
    New(Position),
    /// Starts to set up a position.
    StartSetup,
    /// Goes on with the set-up.
    Setup(SetupCommand),
    /// Writes the game back to its file, or to this new one.
    Save(Option<PathBuf>),
    /// Adds the game to the end of this file.
    Append(PathBuf),
    /// Adds the line in view to the repertoire, for this colour and in this file if they are given.
    AddToRepertoire(Option<Color>, Option<PathBuf>),
    /// Brings back the draft on offer, or the one of this number.
    Restore(Option<usize>),
    /// Deletes such a draft, or gives up the edits so far.
    Discard(Option<usize>),
    /// Deletes every draft that no program is writing.
    DiscardAll,
    /// Leaves, with any edits in their draft.
    Leave,
    /// Saves the game, and leaves if that has worked.
    SaveAndLeave,
    /// Gives up the edits, and leaves.
    DiscardAndLeave,
    /// Lists something.
    List(List),
    /// Opens the next game of the list, or with -1 the one before.
    OtherGame(isize),
    /// Opens the review.
    Review,
    /// Starts a game from the position in view.
    PlayOn(Opponent),
    /// Uses something that the full screen has a panel or an editor for.
    Tool(Tool),
}

/// A change to the game at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    AddNote(String),
    SetNote(NotePlace, String),
    RemoveNotes,
    Mark(Vec<Nag>),
    /// Removes these marks or, if there are none, all.
    Unmark(Vec<Nag>),
    /// Draws these, or erases those that are there.
    Draw(Vec<Shape>),
    Erase,
    /// A blank value removes the tag.
    SetTag(String, String),
    Promote,
    MakeMainLine,
    Delete,
}

/// What can be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// The moves that the game has from here.
    Variations,
    /// All the moves and comments.
    Tree,
    Tags,
    Drafts,
}

/// What the full screen does by itself. In line mode the session does what it can in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Edit the comment.
    Note(NotePlace),
    /// Choose among the usual marks.
    Marks,
    /// Start typing a mark with this character.
    TypeMark(char),
    /// Take up the pen, to draw with the cursor or the mouse.
    Pen,
    /// Edit the tags.
    Tags,
    /// Show the comment in full.
    ReadComment,
    /// Turn the engine on or off.
    Engine,
    /// Show this many of the engine's lines, or as many as before.
    Lines(Option<usize>),
    /// Show one line more, or with -1 one fewer.
    MoreLines(isize),
    /// Play the engine's line of this number into the game.
    Take(Option<usize>),
    /// Open or close the explorer.
    Explorer,
    /// Select the explorer's next move, or with -1 the one before.
    SelectExplored(isize),
    PlayExplored,
    /// List the games behind the explorer's move.
    ExploredGames,
    /// Start or stop stepping by the clock.
    Autoplay,
    /// Make that faster, or with -1 slower.
    Faster(isize),
    /// Step, with no word if that leads nowhere.
    Step(Step),
    /// Make letters typed where they were keys, or keys again.
    ToggleLetters,
}

impl From<Move> for Command {
    fn from(chosen: Move) -> Self {
        Self::Play(vec![chosen])
    }
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<SetupCommand> for Command {
    fn from(command: SetupCommand) -> Self {
        Self::Setup(command)
    }
}

impl From<Tool> for Command {
    fn from(tool: Tool) -> Self {
        Self::Tool(tool)
    }
}

/// The commands. Most single letters among the aliases are the command's key in `replay`.
pub(super) fn table() -> CommandTable<Command> {
    CommandTable::new([steps(), edits(), questions(), games()].concat())
        .example("e4, g1f3", "Move. It follows the game, or adds a variation.")
        .example("1. e4 e5 ...", "Add several moves, or load a FEN or a PGN game.")
}

fn steps() -> Vec<Entry<Command>> {
    use Command::Go;
    vec![
        Entry::word("next", Go(Step::Forward(1)))
            .aliases(&["forward"])
            .or_with("N", |text| Ok(Go(Step::Forward(number(text, "next [PLIES]")?))))
            .help("Step."),
        Entry::word("back", Go(Step::Back(1)))
            .aliases(&["previous"])
            .or_with("N", |text| Ok(Go(Step::Back(number(text, "back [PLIES]")?)))),
        Entry::word("start", Go(Step::Start)).help("Go to either end of the line."),
        Entry::word("end", Go(Step::End)),
        Entry::with("go", "MOVE", |text| {
            Ok(Go(move_number(text).context("type it as: go 23, or go 23b")?))
        })
        .help("Go to a move: 23 is White's, and 23b Black's."),
        Entry::word("enter", Go(Step::EnterVariation))
            .help("Enter the next variation, or leave this one."),
        Entry::word("leave", Go(Step::LeaveVariation)),
    ]
}

fn edits() -> Vec<Entry<Command>> {
    use NotePlace::{After, Before};
    vec![
        Entry::word("note", Tool::Note(After).into())
            .aliases(&["n"])
            .or_with("TEXT", |text| Ok(Edit::AddNote(text.into()).into()))
            .help("Add to the comment."),
        Entry::word("renote", Tool::Note(After).into())
            .or_with("TEXT", |text| Ok(Edit::SetNote(After, text.into()).into()))
            .help("Replace the comment, or remove it."),
        Entry::word("unnote", Edit::RemoveNotes.into()),
        Entry::word("intro", Tool::Note(Before).into())
            .or_with("TEXT", |text| Ok(Edit::SetNote(Before, text.into()).into()))
            .help("Put a comment in front of the move."),
        Entry::word("mark", Tool::Marks.into())
            .aliases(&["m"])
            .or_with("SIGN", |text| Ok(Edit::Mark(marks(text)?).into()))
            .help("Mark the move with !, ?!, +- and the like, or list those."),
        Entry::word("marks", Tool::Marks.into()),
        Entry::word("unmark", Edit::Unmark(Vec::new()).into())
            .or_with("SIGN", |text| Ok(Edit::Unmark(marks(text)?).into()))
            .help("Remove a mark, or all."),
        Entry::with("arrow", "e2e4 [COLOUR]", |text| {
            Ok(Edit::Draw(shapes::read_arrows(text)?).into())
        })
        .help("Draw an arrow in green, red, yellow or blue, or erase it."),
        Entry::with("square", "d5 [COLOUR]", |text| {
            Ok(Edit::Draw(shapes::read_squares(text)?).into())
        })
        .help("The same for a square."),
        Entry::word("erase", Edit::Erase.into()).help("Erase this position's arrows and squares."),
        Entry::word("promote", Edit::Promote.into())
            .help("Put this variation first: here, or all the way."),
        Entry::word("mainline", Edit::MakeMainLine.into()),
        Entry::word("delete", Edit::Delete.into()).help("Delete this move and all after it."),
        Entry::word("tag", Tool::Tags.into())
            .aliases(&["t"])
            .or_with("NAME VALUE", tag)
            .help("Set a tag."),
        Entry::with("untag", "NAME", |name| Ok(Edit::SetTag(name.into(), String::new()).into()))
            .help("Remove a tag, or show them all."),
        Entry::word("tags", Command::List(List::Tags)).aliases(&["i"]),
        Entry::word("undo", Command::Undo)
            .aliases(&["u"])
            .help("Reverse an edit, or make it again."),
        Entry::word("redo", Command::Redo),
    ]
}

fn questions() -> Vec<Entry<Command>> {
    vec![
        Entry::word("eval", Tool::Engine.into())
            .aliases(&["e"])
            .help("Ask the engine, for up to 5 lines."),
        Entry::word("lines", Tool::Lines(None).into())
            .or_with("N", |text| Ok(Tool::Lines(Some(line_number(text, "lines")?)).into())),
        Entry::word("take", Tool::Take(None).into())
            .or_with("N", |text| Ok(Tool::Take(Some(line_number(text, "take")?)).into()))
            .help("Play an engine line into the game."),
        Entry::word("variations", Command::List(List::Variations))
            .help("List the game's moves from here, or all of them."),
        Entry::word("tree", Command::List(List::Tree)).aliases(&["notes"]),
        Entry::word("explorer", Tool::Explorer.into())
            .aliases(&["x"])
            .help("Show what other games played here, and list those."),
        Entry::word("games", Tool::ExploredGames.into()).aliases(&["g"]),
        Entry::word("review", Command::Review).aliases(&["r"]).help("Review the game."),
    ]
}

fn games() -> Vec<Entry<Command>> {
    vec![
        Entry::word("new", Command::New(Position::start())).help("Start a new game."),
        Entry::with("fen", "FEN", new_game),
        Entry::word("setup", Command::StartSetup)
            .or_with("FEN", new_game)
            .help("Set up a position."),
        Entry::word("play", Command::PlayOn(Opponent::Friend))
            .aliases(&["v", "p"])
            .help("Play on from here, with a friend or against the computer."),
        Entry::word("computer", Command::PlayOn(Opponent::Computer)).aliases(&["c"]),
        Entry::word("nextgame", Command::OtherGame(1))
            .aliases(&[">"])
            .help("Open another game of the file."),
        Entry::word("prevgame", Command::OtherGame(-1)).aliases(&["<"]),
        Entry::word("save", Command::Save(None))
            .aliases(&["s"])
            .or_with("FILE", |text| Ok(Command::Save(Some(path(text)))))
            .help("Write the game back, or to a new file."),
        Entry::with("append", "FILE", |text| Ok(Command::Append(path(text))))
            .help("Add the game to the end of a file."),
        Entry::word("repertoire", Command::AddToRepertoire(None, None))
            .or_with("COLOUR", add_to_repertoire)
            .help("Add the line in view to your repertoire."),
        Entry::word("drafts", Command::List(List::Drafts))
            .help("List unsaved work, or bring it back."),
        Entry::word("restore", Command::Restore(None))
            .or_with("N", |text| Ok(Command::Restore(Some(number(text, "restore [N]")?)))),
        Entry::word("discard", Command::Discard(None))
            .or_with("N|all", discard)
            .help("Delete unsaved work."),
    ]
}

/// `23` or `23.` for the first move of that number, and `23b` or `23...` for Black's.
pub(super) fn move_number(text: &str) -> Option<Step> {
    let digits = text.trim_end_matches(['.', 'b', 'w', ' ']);
    // `0000` is a pass.
    if digits == "0000" || digits.starts_with('+') {
        return None;
    }
    let side = (text.ends_with('b') || text.ends_with("..")).then_some(Color::Black);
    Some(Step::ToNumber(digits.parse().ok()?, side))
}

fn number(text: &str, usage: &str) -> Result<usize> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.with_context(|| format!("type it as: {usage}"))
}

fn line_number(text: &str, word: &str) -> Result<usize> {
    let number = text.parse().ok().filter(|number| (1..=MOST_LINES).contains(number));
    number.with_context(|| format!("type it as: {word} [1 to {MOST_LINES}]"))
}

fn marks(text: &str) -> Result<Vec<Nag>> {
    let read = |sign: &str| {
        sign.parse().ok().with_context(|| format!("`{sign}` is no mark; `marks` lists them"))
    };
    text.split_whitespace().map(read).collect()
}

fn tag(text: &str) -> Result<Command> {
    let (name, value) =
        text.split_once(char::is_whitespace).context("type it as: tag NAME VALUE")?;
    Ok(Edit::SetTag(name.into(), unquoted(value.trim()).into()).into())
}

fn new_game(fen: &str) -> Result<Command> {
    Ok(Command::New(unquoted(fen).parse().context("bad FEN")?))
}

/// Reads `white` or `black`, and the name of a file if one follows.
fn add_to_repertoire(text: &str) -> Result<Command> {
    let (colour, file) = split(text);
    let side = side(&colour).ok().context("type it as: repertoire white|black [FILE]")?;
    Ok(Command::AddToRepertoire(Some(side), file.map(path)))
}

fn discard(text: &str) -> Result<Command> {
    if text == "all" {
        return Ok(Command::DiscardAll);
    }
    Ok(Command::Discard(Some(number(text, "discard [N|all]")?)))
}

fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(text)
}
