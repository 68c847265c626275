//! Playing in line mode: a command a line in, plain text out.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use chess_core::live::Clock;

use super::console::{Console, Event, print_help, print_replies};
use crate::board::diagram;
use crate::board::move_entry::MoveEntry;
use crate::narration::Reply;
use crate::narration::play::{COMMANDS, Command, PlayController, Request, status};
use crate::session::play::Action;
use crate::theme::Theme;
use crate::words::position;
use chess_files::open_game::Audience;

const ONLY_HERE: [(&str, &str); 2] = [
    ("board, pieces", "Draw the position, or say it in words."),
    ("flip", "Turn the board round."),
];

/// A game, and how the player is looking at it.
struct PlayLines<'a> {
    game: PlayController,
    entry: MoveEntry,
    is_flipped: bool,
    theme: &'a Theme,
}

/// Plays until `quit` or the end of the input. The game is saved however that comes about.
pub fn run(game: PlayController, theme: &Theme, console: Console) -> Result<ExitCode> {
    let mut lines = PlayLines { game, entry: MoveEntry::default(), is_flipped: false, theme };
    let outcome = lines.converse(console, &mut io::stdout().lock());
    let exit_code = lines.game.close(Instant::now()).print();
    outcome.map(|()| exit_code)
}

impl PlayLines<'_> {
    fn converse(&mut self, mut console: Console, output: &mut impl Write) -> Result<()> {
        let waker = console.waker();
        self.game.session_mut().set_paused(false, Instant::now());
        print_replies(self.game.take_replies(), output)?;
        if console.audience() == Audience::Person {
            writeln!(output, "Type a move, `board` to see the position, or `help`.")?;
        }
        loop {
            self.game.advance(Instant::now(), &waker);
            print_replies(self.game.take_replies(), output)?;
            let session = self.game.session();
            self.entry.follow(session.live().position());
            let flag_fall = session.live().clock().and_then(Clock::flag_fall);
            match console.next(session.is_thinking(), flag_fall)? {
                Event::Line(line) => {
                    if self.execute(&line, output)?.is_break() {
                        return Ok(());
                    }
                }
                Event::Wake => {}
                Event::Refused(reason) => print_replies([Reply::Refusal(reason)], output)?,
                Event::Suspend => {
                    let was_paused = session.live().is_paused();
                    self.game.step_away(Instant::now());
                    #[cfg(unix)]
                    tui_kit::suspend();
                    self.game.session_mut().set_paused(was_paused, Instant::now());
                }
                Event::End => return Ok(()),
            }
        }
    }

    fn execute(&mut self, line: &str, output: &mut impl Write) -> io::Result<ControlFlow<()>> {
        let now = Instant::now();
        let request = self.game.execute_line(line, now);
        print_replies(self.game.take_replies(), output)?;
        match request {
            None => {}
            Some(Request::Enter(text)) => self.enter(&text, now, output)?,
            Some(Request::WhoResigns) => writeln!(output, "Who resigns: white or black?")?,
            Some(Request::Evaluation) => _ = self.game.execute(Command::Act(Action::Evaluate), now),
            Some(Request::Help) => print_help(ONLY_HERE.into_iter().chain(COMMANDS), output)?,
            Some(request @ (Request::Flip | Request::Board)) => {
                self.is_flipped ^= request == Request::Flip;
                let (session, near) = (self.game.session(), self.game.session().near_side());
                let bottom = if self.is_flipped { !near } else { near };
                let board = diagram::of_game(&session.live().tree().game(), bottom, self.theme);
                writeln!(output, "{}\n{}", board.join("\n"), status(session.live(), now))?;
            }
            Some(request @ (Request::Review | Request::Analyse)) => {
                let name = if request == Request::Review { "review" } else { "analyse" };
                let advice =
                    format!("in line mode, quit and run `chess-cli {name}` on the saved game");
                print_replies([Reply::Refusal(advice)], output)?;
            }
            Some(Request::Menu | Request::Quit) => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn enter(&mut self, text: &str, now: Instant, output: &mut impl Write) -> io::Result<()> {
        match self.entry.enter(text) {
            Ok(Some(chosen)) => _ = self.game.execute(Command::Act(Action::Play(chosen)), now),
            Ok(None) if self.game.allows_entry() => {
                print_replies(position::half_made_move(&self.entry).map(Reply::Answer), output)?;
            }
            Ok(None) => self.entry.put_back(),
            Err(error) => self.game.refuse_entry(&error),
        }
        Ok(())
    }
}
