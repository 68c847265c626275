//! Line mode: a command a line in, plain text out.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use cli_support::text::printable;
use terminal_session::text::pad;

use crate::input::decode;
use crate::narration;
use crate::screens::Theme;
use crate::session::engine::Waker;
use crate::session::play::command::{COMMANDS, LONGEST_LINE};
use crate::session::play::table::{Reply, Request, Table};
use crate::storage::autosave::Audience;

const ONLY_HERE: [(&str, &str); 1] = [("board, pieces", "Draw the position, or say it in words.")];

/// What the main loop wakes up for.
enum Event {
    Line(Vec<u8>),
    Unreadable(io::Error),
    /// The input has ended, or a signal says to leave.
    End,
    /// The computer has news.
    Wake,
    #[cfg(unix)]
    Suspend,
}

/// Plays until `quit` or the end of the input. The game is saved however that comes about.
pub(crate) fn run(mut table: Table, theme: &Theme, audience: Audience) -> Result<ExitCode> {
    let outcome = converse(&mut table, theme, audience, &mut io::stdout().lock());
    let exit_code = table.close(Instant::now()).deliver();
    outcome.map(|()| exit_code)
}

fn converse(
    table: &mut Table,
    theme: &Theme,
    audience: Audience,
    output: &mut impl Write,
) -> Result<()> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    watch_signals(sender.clone()).context("cannot watch for signals")?;
    let ask_for_line = read_on_request(sender.clone(), audience);
    let waker: Waker = Arc::new(move || _ = sender.send(Event::Wake));

    table.set_paused(false, Instant::now());
    table.introduce(Instant::now());
    if audience == Audience::Person {
        print_replies(table, output)?;
        writeln!(output, "Type a move, `board` to see the position, or `help`.")?;
    }
    let mut is_line_due = false;
    loop {
        table.advance(Instant::now(), &waker);
        print_replies(table, output)?;
        // A person may interrupt the computer. A script was written for the moves in their order.
        if !is_line_due && (audience == Audience::Person || !table.is_thinking()) {
            is_line_due = ask_for_line.send(()).is_ok();
        }
        match next_event(&events, table.live().clock().and_then(chess_core::live::Clock::flag_fall))
        {
            Event::Line(line) => {
                is_line_due = false;
                if obey(table, &line, theme, output)?.is_break() {
                    return Ok(print_replies(table, output)?);
                }
            }
            Event::Unreadable(error) => return Err(error).context("cannot read the moves"),
            Event::End => return Ok(()),
            Event::Wake => {}
            #[cfg(unix)]
            Event::Suspend => {
                let was_paused = table.live().is_paused();
                table.step_away(Instant::now());
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                table.set_paused(was_paused, Instant::now());
            }
        }
    }
}

fn obey(
    table: &mut Table,
    line: &[u8],
    theme: &Theme,
    output: &mut impl Write,
) -> io::Result<ControlFlow<()>> {
    let now = Instant::now();
    // An overlong line may have been cut inside a character, and is refused for its length.
    let text = String::from_utf8_lossy(line);
    if str::from_utf8(line).is_err() && text.chars().count() <= LONGEST_LINE {
        writeln!(output, "Refused: that line is not UTF-8 text")?;
        return Ok(ControlFlow::Continue(()));
    }
    let command = table.read(&text);
    match command.and_then(|command| table.obey(command, now)) {
        None => {}
        Some(Request::Menu | Request::Quit) => return Ok(ControlFlow::Break(())),
        Some(Request::Evaluation) => table.ask_for_evaluation(),
        Some(Request::Help) => {
            for (spelling, meaning) in ONLY_HERE.into_iter().chain(COMMANDS) {
                writeln!(output, "{}{meaning}", pad(spelling, 16))?;
            }
        }
        Some(Request::Board) => {
            let diagram = narration::diagram(table.live().game(), table.bottom(), theme);
            writeln!(output, "{}\n{}", diagram.join("\n"), table.status(now))?;
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn print_replies(table: &mut Table, output: &mut impl Write) -> io::Result<()> {
    let lines = table.take_replies().into_iter().flat_map(|reply| match reply {
        Reply::Narration(text) | Reply::Answer(text) => vec![text],
        Reply::Refusal(reason) => vec![format!("Refused: {reason}")],
        Reply::Listing(_, entries) => {
            entries.into_iter().map(|(label, text)| format!("{label}: {text}")).collect()
        }
    });
    lines.into_iter().try_for_each(|line| writeln!(output, "{}", printable(&line)))
}

fn next_event(events: &Receiver<Event>, deadline: Option<Instant>) -> Event {
    let event = match deadline {
        Some(deadline) => {
            events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
        }
        None => events.recv().ok(),
    };
    event.unwrap_or(Event::Wake)
}

/// Reads on another thread, so that a flag can fall meanwhile: one line for each `()` sent.
fn read_on_request(events: Sender<Event>, audience: Audience) -> Sender<()> {
    let (ask, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut input: Box<dyn BufRead> = match audience {
            // Looking for a byte-order mark waits for a third byte, which a person may not type.
            Audience::Person => Box::new(io::stdin().lock()),
            Audience::Script => Box::new(BufReader::new(decode(io::stdin()))),
        };
        for () in requests {
            events.send(read_line(&mut input).unwrap_or_else(Event::Unreadable)).ok();
        }
    });
    ask
}

/// Holds only as much of a line as shows that it is too long. CR and LF each end one, so CRLF adds
/// a blank line, which means nothing.
fn read_line(input: &mut impl BufRead) -> io::Result<Event> {
    const MOST_BYTES: usize = 4 * LONGEST_LINE + 4;
    let mut line = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\r' | b'\n' => return Ok(Event::Line(line)),
            byte if line.len() < MOST_BYTES => line.push(byte),
            _ => {}
        }
    }
    Ok(if line.is_empty() { Event::End } else { Event::Line(line) })
}

#[cfg(unix)]
fn watch_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGTSTP};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in &mut signals {
            events.send(if signal == SIGTSTP { Event::Suspend } else { Event::End }).ok();
        }
    });
    Ok(())
}
