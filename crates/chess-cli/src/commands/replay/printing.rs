//! Replaying without a screen: the positions in turn, as text.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_app::board::diagram;
use chess_app::theme::Theme;
use chess_app::words::{self, annotation};
use chess_core::pgn::GameText;
use chess_core::tree::{GameTree, ListedMove, NodeId};
use chess_core::{Color, Game};
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::{FaultyInput, Reading};
use cli_support::Progress;
use cli_support::text::printable;

/// How much of a long game's text is held before it is written.
const BUFFER_BYTES: usize = 64 << 10;

/// Prints each game as far as its fault, which goes to standard error and makes the exit code 1.
/// Warnings go there too.
pub(super) fn print(
    games: impl Iterator<Item = Result<GameText>>,
    name: &str,
    encoding: EncodingOption,
    progress: &Progress,
    theme: &Theme,
) -> Result<ExitCode> {
    let mut output = io::stdout().lock();
    let mut exit_code = ExitCode::SUCCESS;
    let mut is_guess_named = false;
    for game in games {
        let game = game?;
        progress.suspend(|| -> Result<()> {
            let (notices, fault) = match Reading::new(&game, name) {
                Ok(reading) => {
                    print_game(game.number(), &reading, theme, &mut output)?;
                    let guess =
                        if is_guess_named { None } else { encoding.guess_notice(&game, name) };
                    is_guess_named |= guess.is_some();
                    (reading.warnings.into_iter().chain(guess).collect(), reading.fault)
                }
                Err(FaultyInput(fault)) => (Vec::new(), Some(fault)),
            };
            for line in notices.iter().chain(&fault) {
                writeln!(io::stderr(), "{}", printable(line))?;
            }
            if fault.is_some() {
                exit_code = ExitCode::FAILURE;
            }
            Ok(())
        })?;
    }
    Ok(exit_code)
}

fn print_game(
    number: u64,
    reading: &Reading,
    theme: &Theme,
    output: &mut impl Write,
) -> Result<()> {
    let record = &reading.record;
    let mut game = Game::new(record.start().clone());
    let mut text = String::with_capacity(BUFFER_BYTES);
    let [white, black] = Color::ALL.map(|side| words::player(&record.tags, side));
    push_line(&format!("Game {number}: {white} against {black}"), &mut text);
    push_line(&words::occasion(&record.tags), &mut text);
    push_line(&annotation::comments(record.notes(NodeId::ROOT)), &mut text);
    push_board(&game, theme, &mut text);

    let moves: Vec<ListedMove> = record.reading_order().collect();
    for group in moves.chunk_by(|_, next| next.depth > 0) {
        let node = group[0].node;
        push_caption(record, node, &group[1..], &mut text);
        if let Some(played) = record.move_to(node) {
            game.replay(played)?;
        }
        push_board(&game, theme, &mut text);
        if text.len() >= BUFFER_BYTES {
            output.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    if reading.fault.is_none() {
        let outcome = words::outcome(&game, &record.tags);
        push_line(outcome.as_deref().unwrap_or("Unfinished."), &mut text);
        text.push('\n');
    }
    Ok(output.write_all(text.as_bytes())?)
}

/// A main-line move with its marks, clock and comments, and then each of the variations in its place.
fn push_caption(record: &GameTree, node: NodeId, variations: &[ListedMove], text: &mut String) {
    let notes = record.notes(node);
    let mut played = words::move_at(record, node).unwrap_or_default();
    played.push_str(&annotation::signs(notes));
    if let Some(time) = notes.clock() {
        played.extend([" (", &words::clock(time), ")"]);
    }
    push_line(&played, text);
    push_line(&annotation::comments(notes), text);
    for moves in variations.chunk_by(|_, next| next.depth > 1 || !next.starts_variation) {
        push_line(&format!("Variation: {}", annotation::movetext(record, moves)), text);
    }
}

/// The board ends a paragraph.
fn push_board(game: &Game, theme: &Theme, text: &mut String) {
    diagram::push_game(game, Color::White, theme, text);
    text.push('\n');
}

/// Adds untrusted text as a line, unless it is empty.
fn push_line(line: &str, text: &mut String) {
    if !line.is_empty() {
        text.push_str(&printable(line));
        text.push('\n');
    }
}
