//! The `filter` command: writing out the games that meet some conditions.

mod output;
mod parts;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use chess_app::words::{counted, grouped};
use chess_files::input::scan::{ScanOptions, ScannedGame};
use chess_study::filter::{Annotation, Condition, Goal, Rewrite, Unreadable};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cli_support::Overwrite;
use cli_support::text::printable;

use self::output::{KeptGame, Output};
use super::selection::{ConditionOptions, Counts, PositionOptions, Selector};

const EXAMPLES: &str = "\
Games are written byte for byte as they were, unless --strip or --add-openings rewrites them.

Examples:
  chess-cli filter games.pgn --black Vale --opening sicilian --unique -o vale.pgn
  chess-cli filter *.zip --moves '1. e4 c5 2. c3' --elo 2500.. --count
  chess-cli filter games.pgn --material KRPvKR --result 1-0
  chess-cli filter month.pgn.zst --strip clocks --split 10000 -o part.pgn

Exit status: 0 done, even with no match; 1 a faulty game was left out; 2 could not run.";

/// Find games by their tags and moves, drop duplicates, strip annotations, or split a file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file, in one step [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it exists, unless it is an input
    #[arg(long)]
    force: bool,
    /// Write N games a file: OUT-0001.pgn, OUT-0002.pgn and so on
    #[arg(long, value_name = "N", requires = "output")]
    split: Option<NonZero<u64>>,
    /// Print only the number of games
    #[arg(long, conflicts_with_all = ["output", "split", "strip", "add_openings"])]
    count: bool,
    /// Rewrite the games without these, separated by commas
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = annotation_parser())]
    strip: Vec<Annotation>,
    /// Rewrite the games with the ECO and Opening tags of their moves
    #[arg(long)]
    add_openings: bool,
    #[command(flatten)]
    scan: ScanOptions,
    #[command(flatten)]
    conditions: ConditionOptions,
    #[command(flatten)]
    position: PositionOptions,
}

fn annotation_parser() -> impl TypedValueParser<Value = Annotation> {
    PossibleValuesParser::new(["comments", "variations", "nags", "clocks"]).map(|name| match &*name
    {
        "comments" => Annotation::Comments,
        "variations" => Annotation::Variations,
        "nags" => Annotation::Nags,
        _ => Annotation::Clocks,
    })
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let goal = arguments.position.position().map(Goal::Position);
    let selector = Selector::new(&arguments.conditions, goal.map(Condition::Reaches));
    let counts =
        if arguments.count { count(arguments, &selector) } else { write(arguments, &selector) };
    Ok(counts?.exit_code())
}

fn count(arguments: &Arguments, selector: &Selector) -> Result<Counts> {
    let counts =
        selector.run(&arguments.files, arguments.scan, |_| Ok(Some(())), |(), _| Ok(()))?;
    if !counts.is_only_trouble() {
        writeln!(io::stdout(), "{}", counts.kept)?;
    }
    Ok(counts)
}

fn write(arguments: &Arguments, selector: &Selector) -> Result<Counts> {
    let out = arguments.output.as_deref().unwrap_or(Path::new("-"));
    let overwrite = Overwrite::if_forced(arguments.force);
    let mut output = Output::open(out, arguments.split, &arguments.files, overwrite)?;
    let is_for_terminal = output.is_terminal();
    let rewrite = Rewrite { strip: arguments.strip.clone(), adds_opening: arguments.add_openings };
    let counts = selector.run(
        &arguments.files,
        arguments.scan,
        |game| prepare(game, &rewrite, is_for_terminal).map(Some),
        |game, progress| output.write(&game, progress),
    )?;
    if !counts.is_only_trouble() {
        let place = match output.finish(counts.is_input_whole())? {
            Some(files) => format!(" in {}", printable(&files)),
            None => String::new(),
        };
        let kept = grouped(counts.kept);
        let read = counted(counts.read, "game");
        writeln!(io::stderr(), "Kept {kept} of {read}{place}{}", counts.remarks()).ok();
    }
    Ok(counts)
}

fn prepare(
    game: &ScannedGame,
    rewrite: &Rewrite,
    is_for_terminal: bool,
) -> Result<KeptGame, Unreadable> {
    if game.text.is_too_long() {
        // Only its start was kept. This fails, with the reason.
        game.text.main_line()?;
    }
    let bytes = if *rewrite != Rewrite::default() {
        rewrite.apply(&game.text)?.to_string().into_bytes()
    } else if is_for_terminal {
        game.text.text().into()
    } else {
        game.text.bytes().to_vec()
    };
    Ok(KeptGame { bytes, file_index: game.file_index, range: game.text.range() })
}
