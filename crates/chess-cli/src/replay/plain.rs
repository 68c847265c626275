//! Replaying without a screen: the positions in turn, as text.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_core::pgn::{GameText, NodeId, Record};
use chess_core::{Color, Game};
use terminal_session::Progress;
use terminal_session::text::printable;

use crate::games::{FaultyInput, Reading};
use crate::screen::Look;
use crate::words;

/// Prints each game as far as its fault, which goes to standard error and makes the exit code 1.
pub(super) fn print(
    games: impl Iterator<Item = Result<GameText>>,
    name: &str,
    progress: &Progress,
    look: &Look,
) -> Result<ExitCode> {
    let (mut output, mut exit_code) = (BufWriter::new(io::stdout().lock()), ExitCode::SUCCESS);
    for game in games {
        let game = game?;
        progress.suspend(|| -> Result<()> {
            let fault = match Reading::new(&game, name) {
                Ok(reading) => {
                    print_game(game.number(), &reading, look, &mut output)?;
                    reading.fault
                }
                Err(FaultyInput(fault)) => Some(fault),
            };
            output.flush()?;
            if let Some(fault) = fault {
                writeln!(io::stderr(), "{}", printable(&fault))?;
                exit_code = ExitCode::FAILURE;
            }
            Ok(())
        })?;
    }
    Ok(exit_code)
}

fn print_game(number: u64, reading: &Reading, look: &Look, output: &mut impl Write) -> Result<()> {
    let record = &reading.record;
    let mut paragraph = |lines: Vec<String>| {
        let mut lines = lines.iter().filter(|line| !line.is_empty());
        lines.try_for_each(|line| writeln!(output, "{}", printable(line)))?;
        writeln!(output)
    };
    let [white, black] = Color::ALL.map(|side| words::player(&record.tags, side));
    let mut game = Game::new(record.start().clone());
    let heading = vec![
        format!("Game {number}: {white} against {black}"),
        words::occasion(&record.tags),
        words::commentary(record.notes(NodeId::ROOT)),
    ];
    paragraph([heading, words::diagram(&game, Color::White, look)].concat())?;

    for node in record.line_after(NodeId::ROOT) {
        let caption = caption(record, node, &game);
        record.move_to(node).map(|played| game.replay(played)).transpose()?;
        paragraph([caption, words::diagram(&game, Color::White, look)].concat())?;
    }
    if reading.fault.is_none() {
        let outcome = words::outcome(&game, &record.tags);
        paragraph(vec![outcome.unwrap_or_else(|| "Unfinished.".to_owned())])?;
    }
    Ok(())
}

/// The move to `node`, which comes next in `game`, with its clock, comments and variations.
fn caption(record: &Record, node: NodeId, game: &Game) -> Vec<String> {
    let (before, notes) = (game.position(), record.notes(node));
    let clock = notes.clock().map_or(String::new(), |time| format!(" ({})", words::clock(time)));
    let played = words::line(before, record.move_to(node));
    let mut lines =
        vec![format!("{played}{}{clock}", words::judgement(notes)), words::commentary(notes)];
    let alternatives = record.parent(node).map_or(&[][..], |parent| &record.children(parent)[1..]);
    for &first in alternatives {
        let moves = [first]
            .into_iter()
            .chain(record.line_after(first))
            .filter_map(|step| record.move_to(step));
        lines.push(format!("Variation: {}", words::line(before, moves)));
    }
    lines
}
