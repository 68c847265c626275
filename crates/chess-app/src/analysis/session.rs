//! A game being studied, as a session: each command is carried out and kept, and only then reported.

use std::mem;

use anyhow::{Context as _, Result, bail, ensure};
use chess_core::Color;
use chess_core::pgn::{GameLines, is_tag_line};
use chess_core::tree::{GameTree, NodeId, Step};
use chess_files::open_game::{Audience, Closing, OpenGame, SaveError};
use chess_study::analysis::Arrival;
use chess_study::identity::Identity;
use chess_study::openings::{self, Opening};
use chess_study::players::Computer;

use super::command::{self, Command, List, Tool};
use super::engine::{BlockingEngine, USUAL_LINES};
use super::event::Event;
use super::games::Games;
use super::setup::{self, SetupBoard, SetupCommand, SetupEvent};
use super::{free_text, repertoire, words};
use crate::board::command_table::{self, CommandTable};
use crate::board::commands;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::{Context, Interface};
use crate::exit::{self, Ownership};
use crate::marks;
use crate::route::{Destination, Opponent, Route};

/// A game on the analysis board, on the full screen or in line mode.
#[derive(Debug)]
pub struct AnalysisSession {
    pub(super) games: Games,
    /// While a position is being set up, every command is for that.
    pub(super) setup: Option<SetupBoard>,
    /// Whose the game is that the board was opened with.
    ownership: Ownership,
    interface: Interface,
    /// The game on the board is with the review.
    is_lent: bool,
    events: Vec<Event>,
    /// In line mode: the engine, the opening last named, and a game that has yet to end.
    engine: BlockingEngine,
    opening: Option<Opening>,
    pasted: Option<GameLines>,
}

impl AnalysisSession {
    /// A session that starts with `game`.
    pub fn new(game: OpenGame, ownership: Ownership, interface: Interface) -> Self {
        let mut session = Self {
            games: Games::new(game),
            setup: None,
            ownership,
            interface,
            is_lent: false,
            events: Vec::new(),
            engine: BlockingEngine::default(),
            opening: None,
            pasted: None,
        };
        session.report(Event::Opened);
        session
    }

    pub(super) fn tree(&self) -> &GameTree {
        self.games.current.tree()
    }

    /// Whether there are other games to go to. A borrowed game must go back first.
    pub(super) fn has_other_games(&self) -> bool {
        let listed = self.games.opened().listed();
        self.ownership == Ownership::Owned && listed.is_some_and(|listed| listed.place().1 > 1)
    }

    fn carry_out(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        let games = &mut self.games;
        let event = match command {
            Command::Go(step) => games.current.go(step).and(Ok(Event::Moved(Arrival::Known)))?,
            Command::Play(line) => Event::Moved(games.current.edit(|editor| editor.play(&line))?),
            Command::Edit(edit) => games.edit(edit)?,
            Command::Undo => games.undo()?,
            Command::Redo => games.redo()?,
            Command::Paste(text) => games.paste(&text)?,
            Command::New(start) => games.start_from(start),
            Command::StartSetup => {
                self.setup = Some(SetupBoard::new(self.tree().position()));
                Event::Setup(SetupEvent::Started)
            }
            Command::Setup(command) => self.set_up(command)?,
            Command::Save(None) => self.save()?,
            Command::Save(Some(path)) => {
                let saved = games.current.save_as(&path)?;
                games.note_save(saved)
            }
            Command::Append(path) => {
                let saved = games.current.append_to(&path)?;
                games.note_save(saved)
            }
            Command::AddToRepertoire(side, file) => {
                repertoire::add_line(&mut games.current, side, file.as_deref(), &context.app)?
            }
            Command::Restore(number) => games.restore(number)?,
            Command::Discard(number) => games.discard(number)?,
            Command::DiscardAll => games.discard_all()?,
            Command::Leave => return Ok(Route::Back),
            Command::SaveAndLeave => match self.save()? {
                Event::Saved(_) => return Ok(Route::Back),
                event => event,
            },
            Command::DiscardAndLeave => {
                games.current.abandon_edits();
                return Ok(Route::Back);
            }
            Command::List(list) => Event::Listed(list),
            Command::OtherGame(direction) => self.open_other_game(direction, context)?,
            Command::Review => return self.lend_to_review(),
            Command::PlayOn(opponent) => return self.play_on(opponent, context),
            Command::Tool(tool) => return self.use_tool_in_words(tool, context),
        };
        self.report(event);
        Ok(Route::Stay)
    }

    /// Adds `event`, and for those who do not see the board, where it has led.
    fn report(&mut self, event: Event) {
        let moves_cursor = event.moves_cursor();
        self.events.push(event);
        if moves_cursor && self.interface != Interface::Screen {
            let opening = openings::of_game(self.games.current.game());
            let is_another = mem::replace(&mut self.opening, opening) != opening;
            self.events.push(Event::Arrived(opening.filter(|_| is_another)));
        }
    }

    fn save(&mut self) -> Result<Event> {
        match self.games.current.save() {
            Err(SaveError::NoFile | SaveError::InPipe | SaveError::InArchive(_))
                if self.interface == Interface::Screen =>
            {
                Ok(Event::NeedsFileName)
            }
            outcome => Ok(self.games.note_save(outcome?)),
        }
    }

    fn set_up(&mut self, command: SetupCommand) -> Result<Event> {
        let board = self.setup.as_mut().context("no position is being set up")?;
        let event = match command {
            SetupCommand::Change(change) => {
                board.change(change)?;
                return Ok(Event::Setup(SetupEvent::Changed));
            }
            SetupCommand::Say(event) => return Ok(Event::Setup(event)),
            SetupCommand::Done => self.games.start_from(board.position()?),
            SetupCommand::Cancel => Event::Moved(Arrival::Known),
        };
        self.setup = None;
        Ok(event)
    }

    fn open_other_game(&mut self, direction: isize, context: &mut Context) -> Result<Event> {
        ensure!(self.ownership == Ownership::Owned, "go back first, to open another game");
        ensure!(
            self.games.current.draft_failure().is_none(),
            "these edits are in no draft: `save` or `discard` them first"
        );
        let side = if direction < 0 { "earlier" } else { "later" };
        let neighbour = self.games.opened().neighbour(direction);
        let (game, passed) =
            neighbour.with_context(|| format!("there is no {side} game to open"))?;
        let mut left = mem::replace(&mut self.games, Games::new(game));
        if marks::are_owed(left.opened().tree(), context) {
            exit::release(left.take_opened(), Ownership::Owned, context);
        }
        let closings = left.close();
        if closings.iter().any(|closing| matches!(closing, Closing::Drafted(_))) {
            self.events.push(Event::LeftDraft);
        }
        if passed > 0 {
            self.events.push(Event::PassedOver(passed));
        }
        exit::report_closing(closings, context);
        Ok(Event::Opened)
    }

    fn lend_to_review(&mut self) -> Result<Route> {
        ensure!(self.interface == Interface::Screen, "in plain text, that is `chess-cli review`");
        ensure!(!self.tree().children(NodeId::ROOT).is_empty(), "there are no moves to review");
        self.is_lent = true;
        Ok(Route::Open(Destination::Review(Box::new(self.games.current.take()))))
    }

    /// Takes back the game that was lent, if it has been returned.
    fn take_back(&mut self, context: &mut Context) {
        if mem::take(&mut self.is_lent)
            && let Some(game) = context.app.returned_game.take()
        {
            self.games.current = game;
        }
    }

    fn play_on(&self, opponent: Opponent, context: &Context) -> Result<Route> {
        if let Some(ending) = self.games.current.game().ending() {
            bail!("{ending} here, so step back to play on.");
        }
        let side = !self.tree().position().turn();
        let level = context.app.preferences.level;
        let computer = (opponent == Opponent::Computer).then_some(Computer { side, level });
        Ok(Route::Open(Destination::PlayOn(Box::new(self.tree().clone()), computer)))
    }

    /// What line mode has in the place of the screen's panels and editors.
    fn use_tool_in_words(&mut self, tool: Tool, context: &mut Context) -> Result<Route> {
        match tool {
            Tool::Note(_) => self.events.push(Event::NoteAsked),
            Tool::Marks => self.events.push(Event::MarksAsked),
            Tool::Tags => self.events.push(Event::Listed(List::Tags)),
            Tool::Engine => self.list_lines(1, context)?,
            Tool::Lines(count) => self.list_lines(count.unwrap_or(USUAL_LINES), context)?,
            Tool::Take(number) => {
                let game = self.games.current.game();
                let line = self.engine.line(game, number.unwrap_or(1), &context.app.engine)?;
                return self.carry_out(Command::Play(line), context);
            }
            Tool::Explorer | Tool::ExploredGames => {
                bail!("in plain text, that is `chess-cli explore`");
            }
            _ => bail!("that is on the full screen only"),
        }
        Ok(Route::Stay)
    }

    /// Gives the engine's lines, and then the moves that the game has here.
    fn list_lines(&mut self, count: usize, context: &Context) -> Result<()> {
        let lines = self.engine.analyse(self.games.current.game(), count, &context.app.engine)?;
        self.events.push(Event::Analysed(lines));
        if !self.tree().children(self.tree().cursor()).is_empty() {
            self.events.push(Event::Listed(List::Variations));
        }
        Ok(())
    }

    /// Says whether `line` is part of a game with tags. One that has no result ends at a command.
    fn gather(&mut self, line: &str, context: &mut Context) -> bool {
        if is_tag_line(line) {
            self.pasted.get_or_insert_default();
        }
        let Some(game) = &mut self.pasted else { return false };
        // A script's blank line may be only the second half of a CRLF.
        let is_person = self.interface.audience() == Audience::Person;
        let is_pause = is_person && line.trim().is_empty() && game.has_moves();
        let is_over = !game.is_in_comment() && (is_pause || is_command(line));
        if is_over || game.push(line) {
            self.load_pasted(context);
        }
        !is_over
    }

    fn load_pasted(&mut self, context: &mut Context) {
        let Some(game) = self.pasted.take() else { return };
        if let Err(reason) = self.execute(Command::Paste(game.into_text()), context) {
            self.events.push(Event::PasteRefused(reason));
        }
    }
}

fn is_command(line: &str) -> bool {
    let (word, _) = command_table::split(line);
    command::table().names().chain(commands::table().names()).any(|name| name == word)
}

impl Session for AnalysisSession {
    type Command = Command;
    type Event = Event;

    /// Some programs write all of a game's moves on one line.
    const LONGEST_LINE: usize = 1_000_000;
    const GREETING: &str = "Type a move, `next`, `board` to see the position, or `help`.";
    const NO_GAME: &str = "that needs a game: type `done` or `cancel` first";

    /// On the screen, the user's own pieces are at the bottom, where the game's tags show them.
    fn near_side(&self) -> Color {
        match (self.interface, Identity::default().side(&self.tree().tags)) {
            (Interface::Screen, Some(side)) => side,
            _ => Color::White,
        }
    }

    fn commands(&self) -> CommandTable<Command> {
        if self.setup.is_some() { setup::table() } else { command::table() }
    }

    fn intercept_line(&mut self, line: &str, context: &mut Context) -> bool {
        let Some(board) = &mut self.setup else {
            return self.interface != Interface::Screen && self.gather(line, context);
        };
        // Pieces come before commands, since `q` is a queen here.
        let is_placed = !line.trim().is_empty() && board.place(line).is_ok();
        if is_placed {
            self.events.push(Event::Setup(SetupEvent::Changed));
        }
        is_placed
    }

    fn parse_other(&self, line: &str) -> Option<Command> {
        if self.setup.is_some() {
            return Some(Command::Setup(setup::placement(line)));
        }
        free_text::parse(line, self.tree().position())
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        let was_drafting = self.games.current.draft_failure().is_none();
        let outcome = self.carry_out(command, context);
        if was_drafting && self.games.current.draft_failure().is_some() {
            self.events.push(Event::DraftFailed);
        }
        outcome
    }

    fn step(&mut self, step: Step) {
        if self.setup.is_none() {
            self.games.current.go(step).ok();
        }
    }

    fn advance(&mut self, context: &mut Context) {
        self.take_back(context);
        marks::deliver(&mut self.games.current, context);
    }

    fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    fn describe(&self, event: &Event, context: &Context) -> Vec<Reply> {
        match (event, &self.setup) {
            (Event::Setup(event), Some(board)) => setup::describe(*event, board, context),
            _ => words::describe(event, &self.games, self.interface),
        }
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        self.setup.is_none().then(|| (self.tree(), self.tree().cursor()))
    }

    fn ensure_may_move(&self) -> Result<()> {
        ensure!(self.setup.is_none(), Self::NO_GAME);
        Ok(())
    }

    fn close(&mut self, context: &mut Context) {
        self.take_back(context);
        self.load_pasted(context);
        exit::release(self.games.take_opened(), self.ownership, context);
        exit::report_closing(self.games.close(), context);
    }
}
