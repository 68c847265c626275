//! The analysis board in line mode: a command a line in, plain text out.

mod engine;
mod setup;

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use chess_core::pgn::{GameLines, is_tag_line};
use chess_core::{Color, Position};
use chess_engine::{Analyser, Analysis, Level};
use chess_study::openings::{self, Opening};

use super::console::{Console, Event as ConsoleEvent, print_help, print_replies};
use crate::board::diagram;
use crate::board::move_entry::MoveEntry;
use crate::engine::EngineChoice;
use crate::exit_message::ExitMessage;
use crate::narration::analysis::{self as narrate, Question, Request, Typed, USUAL_LINES, help};
use crate::narration::{Reply, typed};
use crate::session::analysis::{AnalysisSession, Command, Event, SetupBoard};
use crate::session::play::setup::Setup;
use crate::theme::Theme;
use crate::words::{self, annotation, position};
use chess_files::open_game::Audience;

/// The most characters in a line. Some programs write all of a game's moves on one.
pub const LONGEST_LINE: usize = 1_000_000;

const ONLY_HERE: [(&str, &str); 1] = [("board, pieces", "Draw the position, or say it in words.")];

/// The end of the conversation, with the game to play on with if one was asked for.
type Flow = ControlFlow<Option<Setup>>;

/// A game being studied, and what the user is in the middle of.
pub struct AnalysisLines<'a> {
    session: AnalysisSession,
    audience: Audience,
    theme: &'a Theme,
    /// The computer's, for playing on against it.
    level: Level,
    engine_choice: EngineChoice,
    engine: Option<Box<dyn Analyser + Send>>,
    /// The engine's last answer, for `take`.
    analysis: Option<(Position, Analysis)>,
    entry: MoveEntry,
    bottom: Color,
    /// The last one named.
    opening: Option<Opening>,
    pasted: Option<GameLines>,
    setup: Option<SetupBoard>,
    replies: Vec<Reply>,
    exit_message: ExitMessage,
}

impl<'a> AnalysisLines<'a> {
    pub fn new(
        session: AnalysisSession,
        engine_choice: EngineChoice,
        theme: &'a Theme,
        audience: Audience,
        level: Level,
    ) -> Self {
        Self {
            level,
            session,
            audience,
            theme,
            engine_choice,
            engine: None,
            analysis: None,
            entry: MoveEntry::default(),
            bottom: Color::White,
            opening: None,
            pasted: None,
            setup: None,
            replies: Vec::new(),
            exit_message: ExitMessage::default(),
        }
    }

    /// Answers lines until the input ends, or the user leaves or asks to play on with some game.
    pub fn converse(
        &mut self,
        console: &mut Console,
        output: &mut impl Write,
    ) -> Result<Option<Setup>> {
        self.introduce();
        if self.audience == Audience::Person {
            self.say("Type a move, `next`, `board` to see the position, or `help`.".to_owned());
        }
        let mut flow = Flow::Continue(());
        loop {
            print_replies(self.replies.drain(..), output)?;
            if let Flow::Break(game) = flow {
                return Ok(game);
            }
            self.entry.follow(self.session.tree().position());
            match console.next(false, None)? {
                ConsoleEvent::Line(line) => flow = self.read(&line, output)?,
                ConsoleEvent::Refused(reason) => self.refuse(reason),
                ConsoleEvent::Wake => {}
                ConsoleEvent::Suspend => {
                    #[cfg(unix)]
                    tui_kit::suspend();
                }
                ConsoleEvent::End => {
                    self.load_pasted();
                    flow = Flow::Break(None);
                }
            }
        }
    }

    /// What to say about the edits that were not saved.
    pub fn close(mut self) -> ExitMessage {
        self.exit_message.extend(narrate::close(&mut self.session));
        self.exit_message
    }

    fn read(&mut self, line: &str, output: &mut impl Write) -> io::Result<Flow> {
        if self.gather(line) || line.trim().is_empty() {
            return Ok(Flow::Continue(()));
        }
        print_replies(self.replies.drain(..), output)?;
        if let Some(board) = self.setup.take() {
            return self.set_up(board, line, output);
        }
        match Typed::read(line, &self.entry) {
            Ok(Typed::Command(command)) => self.execute(command),
            Ok(Typed::Question(question)) => {
                self.replies.push(narrate::answer(question, &self.session));
            }
            Ok(Typed::Request(request)) => return self.grant(request, output),
            Ok(Typed::Entry(text)) => match self.entry.enter(&text) {
                Ok(Some(chosen)) => self.execute(Command::Play(vec![chosen])),
                Ok(None) => {
                    self.replies.extend(position::half_made_move(&self.entry).map(Reply::Answer));
                }
                Err(error) => self.refuse(typed::refusal(&error, Typed::words())),
            },
            Err(reason) => self.refuse(reason),
        }
        Ok(Flow::Continue(()))
    }

    /// Says whether `line` is part of a game with tags. One that has no result ends at a command.
    fn gather(&mut self, line: &str) -> bool {
        if self.setup.is_none() && is_tag_line(line) {
            self.pasted.get_or_insert_default();
        }
        let Some(game) = &mut self.pasted else { return false };
        // A script's blank line may be only the second half of a CRLF.
        let is_pause =
            self.audience == Audience::Person && line.trim().is_empty() && game.has_moves();
        let (word, _) = typed::split(line);
        let is_over =
            !game.is_in_comment() && (is_pause || Typed::words().any(|known| known == word));
        if is_over || game.push(line) {
            self.load_pasted();
        }
        !is_over
    }

    fn load_pasted(&mut self) {
        if let Some(game) = self.pasted.take() {
            self.execute(Command::Paste(game.into_text()));
            self.entry.follow(self.session.tree().position());
        }
    }

    fn execute(&mut self, command: Command) {
        let was_failing = self.session.document().draft_failure().is_some();
        let outcome = self.session.execute(command);
        self.replies.extend(narrate::reply(&outcome, &self.session));
        if outcome.as_ref().is_ok_and(Event::moves_cursor) {
            self.describe_cursor();
        }
        self.replies.extend(
            narrate::draft_failure(&self.session).filter(|_| !was_failing).map(Reply::Warning),
        );
    }

    fn grant(&mut self, request: Request, output: &mut impl Write) -> io::Result<Flow> {
        let tree = self.session.tree();
        match request {
            Request::Note(_) => self.say(match annotation::comments(tree.notes(tree.cursor())) {
                comment if comment.is_empty() => {
                    "There is no note here; `note TEXT` adds one.".to_owned()
                }
                comment => comment,
            }),
            Request::Marks => {
                let marks = help::usual_marks();
                print_help(
                    marks.iter().map(|(_, sign, meaning)| (sign.as_str(), meaning.as_str())),
                    output,
                )?;
            }
            Request::EditTags => self.replies.push(narrate::answer(Question::Tags, &self.session)),
            Request::Board | Request::Flip => {
                self.bottom = if request == Request::Flip { !self.bottom } else { self.bottom };
                let board = diagram::of_game(self.session.game(), self.bottom, self.theme);
                writeln!(output, "{}\n{}", board.join("\n"), position::status(tree.position()))?;
            }
            Request::Setup => {
                self.setup = Some(SetupBoard::new(tree.position()));
                self.say(
                    "Setting up: type pieces such as Ke1 qd8, `clear`, `done` or `help`."
                        .to_owned(),
                );
            }
            Request::Eval => self.list_lines(1),
            Request::Lines(count) => self.list_lines(count.unwrap_or(USUAL_LINES)),
            Request::Take(number) => self.take_line(number.unwrap_or(1)),
            Request::PlayFriend | Request::PlayComputer => {
                let level = (request == Request::PlayComputer).then_some(self.level);
                match narrate::play_on(&self.session, level) {
                    Ok(game) => return Ok(Flow::Break(Some(game))),
                    Err(reason) => self.refuse(reason),
                }
            }
            Request::OtherGame(direction) => {
                match narrate::turn_to_other_game(
                    &mut self.session,
                    direction,
                    &mut self.exit_message,
                ) {
                    Ok(remarks) => {
                        self.replies.extend(remarks);
                        self.introduce();
                    }
                    Err(reason) => self.refuse(reason),
                }
            }
            Request::Cursor => self.refuse("the cursor is on the full screen only".to_owned()),
            Request::Explorer | Request::Games => {
                self.refuse("in plain text, that is `chess-cli explore`".to_owned());
            }
            Request::Review => self.refuse("in plain text, that is `chess-cli review`".to_owned()),
            Request::Help => print_help(ONLY_HERE.into_iter().chain(help::COMMANDS), output)?,
            Request::Menu | Request::Quit => return Ok(Flow::Break(None)),
        }
        Ok(Flow::Continue(()))
    }

    /// A script's output does not depend on what drafts there are, so it hears of them aside.
    fn introduce(&mut self) {
        let (document, tree) = (self.session.document(), self.session.tree());
        let heading = [narrate::players(tree), words::occasion(&tree.tags)];
        self.replies.extend(heading.into_iter().filter(|line| !line.is_empty()).map(Reply::Answer));
        let fault = document.fault().map(str::to_owned);
        let lines: Vec<String> = fault
            .into_iter()
            .chain(document.notices().to_vec())
            .chain(narrate::offer(&self.session))
            .collect();
        match self.audience {
            Audience::Person => self.replies.extend(lines.into_iter().map(Reply::Warning)),
            Audience::Script => _ = ExitMessage::new(lines, false).print(),
        }
        self.describe_cursor();
    }

    fn describe_cursor(&mut self) {
        let tree = self.session.tree();
        let opening = openings::of_line(tree, tree.cursor());
        let news = opening
            .filter(|_| opening != self.opening)
            .map(|opening| format!("Opening: {opening}"));
        self.opening = opening;
        self.replies.extend(
            narrate::at_cursor(&self.session).into_iter().chain(news).map(Reply::Narration),
        );
    }

    fn say(&mut self, text: String) {
        self.replies.push(Reply::Answer(text));
    }

    fn refuse(&mut self, reason: String) {
        self.replies.push(Reply::Refusal(reason));
    }
}
