//! Solving puzzles in line mode: a move a line in, plain text out.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::Result;
use chess_study::puzzles::Attempt;

use super::console::{self, Console, print_help, print_replies};
use crate::board::diagram;
use crate::board::move_entry::MoveEntry;
use crate::exit_message::ExitMessage;
use crate::narration::Reply;
use crate::narration::puzzle::{self as words, COMMANDS, Command};
use crate::narration::typed::LONGEST_LINE;
use crate::session::puzzle::{Event, PuzzleSession};
use crate::theme::Theme;
use crate::words::{numbered, position};
use chess_files::open_game::Audience;
use chess_files::puzzle_progress;

const ONLY_HERE: [(&str, &str); 1] = [("board, pieces", "Draw the position, or say it in words.")];

struct PuzzleLines<'a, W> {
    session: PuzzleSession,
    entry: MoveEntry,
    is_flipped: bool,
    /// 1 after a bad row or with no puzzle at all, and 2 if the file could not be read.
    status: u8,
    audience: Audience,
    theme: &'a Theme,
    output: W,
}

/// Sets puzzles until they or the input run out, or `quit`.
pub fn run(session: PuzzleSession, theme: &Theme, audience: Audience) -> Result<ExitCode> {
    let (entry, output) = (MoveEntry::default(), io::stdout().lock());
    let mut lines =
        PuzzleLines { session, entry, is_flipped: false, status: 0, audience, theme, output };
    let outcome = lines.converse();
    let closing = words::close(&mut lines.session);
    let status = if closing.has_failed { 2 } else { lines.status };
    closing.print();
    outcome.map(|()| status.into())
}

impl<W: Write> PuzzleLines<'_, W> {
    fn converse(&mut self) -> Result<()> {
        let mut console = Console::start(self.audience, LONGEST_LINE)?;
        let waker = console.waker();
        if self.audience == Audience::Person {
            writeln!(self.output, "Type a move, `hint`, `board` to see the position, or `help`.")?;
        }
        loop {
            self.session.advance(&waker);
            if self.tell_events()?.is_break() {
                break;
            }
            if self.session.attempt().is_some_and(Attempt::is_over) {
                self.session.next();
                continue;
            }
            match console.next(self.session.is_searching(), None)? {
                console::Event::Line(line) if self.execute(&line)?.is_break() => break,
                console::Event::Line(_) | console::Event::Wake => {}
                console::Event::Refused(reason) => self.say(Reply::Refusal(reason))?,
                console::Event::Suspend => {
                    #[cfg(unix)]
                    tui_kit::suspend();
                }
                console::Event::End => break,
            }
        }
        Ok(print_replies(
            words::tally(self.session.outcomes()).map(Reply::Answer),
            &mut self.output,
        )?)
    }

    fn say(&mut self, reply: Reply) -> io::Result<()> {
        print_replies([reply], &mut self.output)
    }

    fn tell_events(&mut self) -> io::Result<ControlFlow<()>> {
        for event in self.session.take_events() {
            let (status, warning) = match event {
                Event::Exhausted => {
                    writeln!(self.output, "{}", words::exhausted(&self.session))?;
                    self.status = self.status.max((self.session.number() == 0).into());
                    return Ok(ControlFlow::Break(()));
                }
                Event::Warning(text) => (0, text),
                Event::BadRow(text) => (1, text),
                Event::Failed(error) => (2, format!("{error:#}")),
                of_puzzle => {
                    let lines = self.describe(&of_puzzle);
                    print_replies(lines.into_iter().map(Reply::Answer), &mut self.output)?;
                    continue;
                }
            };
            self.status = self.status.max(status);
            ExitMessage::new(vec![warning], false).print();
        }
        Ok(ControlFlow::Continue(()))
    }

    fn describe(&mut self, event: &Event) -> Vec<String> {
        let Some(attempt) = self.session.attempt() else { return Vec::new() };
        let (exercise, position) = (attempt.exercise(), attempt.tree().position());
        self.entry.follow(position);
        match *event {
            Event::Began => {
                let heading = words::heading(self.session.number(), exercise);
                vec![format!("{heading}: {}", words::task(exercise)), format!("FEN: {position}")]
            }
            Event::Right(ref before, played, reply) => {
                let reply = numbered(&before.after(played), reply);
                vec![format!("Right: {}. The reply is {reply}.", numbered(before, played))]
            }
            Event::Hinted(ref hint) => vec![words::hint(hint, position)],
            Event::Over => vec![self.ending(attempt)],
            _ => Vec::new(),
        }
    }

    /// The line that ends a puzzle.
    fn ending(&self, attempt: &Attempt) -> String {
        let wrong = attempt.wrong_move().map(|played| attempt.tree().position().san(played));
        let preface = wrong.map(|san| format!("{san} is not the move. ")).unwrap_or_default();
        let outcome = attempt.outcome().map_or("", words::outcome);
        let (solution, reason) =
            (words::solution(attempt).unwrap_or_default(), words::reason(attempt));
        let mut line = format!("{outcome}. {preface}The solution is {solution}. {reason}");
        line.truncate(line.trim_end().len());
        if self.audience == Audience::Person {
            let (rating, streak) = (words::rating(&self.session), self.session.progress().streak);
            line = format!("{line} Rating {rating}, streak {streak}.");
        }
        line
    }

    fn execute(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let command = Command::of_line(line);
        if matches!(command, Some(Command::Menu | Command::Quit)) {
            return Ok(ControlFlow::Break(()));
        }
        let Some(attempt) = self.session.attempt().filter(|_| !line.trim().is_empty()) else {
            return Ok(ControlFlow::Continue(()));
        };
        let (game, solver) = (attempt.tree().game(), attempt.tree().position().turn());
        match command {
            None => self.enter(line)?,
            Some(Command::Hint) => self.session.hint(),
            Some(Command::Solution) => self.session.give_up(),
            Some(Command::Next) => self.session.next(),
            Some(Command::Analyse) => self.say(Reply::Refusal(
                "the analysis board opens only from the full screen; `fen` gives the position"
                    .into(),
            ))?,
            Some(Command::Stats) => {
                let stats = words::stats(self.session.progress(), puzzle_progress::now());
                self.say(Reply::Listing("Progress", stats))?;
            }
            Some(Command::Fen) => writeln!(self.output, "{}", game.position())?,
            Some(Command::Pieces) => self.say(Reply::Listing("Pieces", position::pieces(&game)))?,
            Some(Command::Board | Command::Flip) => {
                self.is_flipped ^= command == Some(Command::Flip);
                let bottom = if self.is_flipped { !solver } else { solver };
                writeln!(
                    self.output,
                    "{}",
                    diagram::of_game(&game, bottom, self.theme).join("\n")
                )?;
            }
            Some(_) => print_help(ONLY_HERE.into_iter().chain(COMMANDS), &mut self.output)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn enter(&mut self, text: &str) -> io::Result<()> {
        match self.entry.enter(text) {
            Ok(Some(chosen)) => {
                self.session.play(chosen);
                // Here there is no second try, so that a script always knows which puzzle is next.
                if self.session.attempt().is_some_and(|attempt| attempt.wrong_move().is_some()) {
                    self.session.give_up();
                }
            }
            Ok(None) => {
                let moves = position::half_made_move(&self.entry);
                print_replies(moves.map(Reply::Answer), &mut self.output)?;
            }
            Err(error) => self.say(Reply::Refusal(words::refusal(&error)))?,
        }
        Ok(())
    }
}
