//! Replaying without a screen: the positions in turn, as text.

use std::io::{self, BufWriter, Write};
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

/// Prints each game as far as its fault, which goes to standard error and makes the exit code 1.
/// Warnings go there too.
pub(super) fn print(
    games: impl Iterator<Item = Result<GameText>>,
    name: &str,
    encoding: EncodingOption,
    progress: &Progress,
    theme: &Theme,
) -> Result<ExitCode> {
    let mut output = BufWriter::new(io::stdout().lock());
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
            output.flush()?;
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
        annotation::comments(record.notes(NodeId::ROOT)),
    ];
    paragraph([heading, diagram::of_game(&game, Color::White, theme)].concat())?;

    let moves: Vec<ListedMove> = record.reading_order().collect();
    for group in moves.chunk_by(|_, next| next.depth > 0) {
        let node = group[0].node;
        let caption = caption(record, node, &group[1..]);
        record.move_to(node).map(|played| game.replay(played)).transpose()?;
        paragraph([caption, diagram::of_game(&game, Color::White, theme)].concat())?;
    }
    if reading.fault.is_none() {
        let outcome = words::outcome(&game, &record.tags);
        paragraph(vec![outcome.unwrap_or_else(|| "Unfinished.".to_owned())])?;
    }
    Ok(())
}

/// A main-line move with its marks, clock and comments, and then each of the variations in its place.
fn caption(record: &GameTree, node: NodeId, variations: &[ListedMove]) -> Vec<String> {
    let notes = record.notes(node);
    let clock = notes.clock().map_or(String::new(), |time| format!(" ({})", words::clock(time)));
    let played = record.step_to(node).map(|(before, played)| words::numbered(before, played));
    let mut lines = vec![
        format!("{}{}{clock}", played.unwrap_or_default(), annotation::signs(notes)),
        annotation::comments(notes),
    ];
    let each = variations.chunk_by(|_, next| next.depth > 1 || !next.starts_variation);
    lines.extend(each.map(|moves| format!("Variation: {}", annotation::movetext(record, moves))));
    lines
}
