//! `puzzles --export`: writing puzzles as PGN.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use chess_app::exit::warn;
use chess_app::puzzles::Rows;
use chess_app::words::counted;
use chess_files::input::Showing;
use chess_files::input::games::FaultyInput;
use chess_files::input::puzzles::Row;
use chess_study::puzzles::Progress;
use cli_support::{OutputFile, Overwrite, is_standard_stream};

use super::arguments::Arguments;
use super::stock::{ensure_some_match, read_progress, stock};

pub(super) fn run(arguments: &Arguments, path: &Path) -> Result<ExitCode> {
    let rows: Rows = if let Some(file) = &arguments.file {
        arguments.open(file, Showing::Bar)?
    } else {
        let progress = if arguments.wants_own() {
            read_progress(&arguments.launch.profile)?
        } else {
            Progress::default()
        };
        ensure_some_match(arguments, &progress)?;
        let stock = stock(arguments, &progress);
        let filter = arguments.filter();
        let picked = stock.into_iter().filter(move |exercise| filter.accepts(&exercise.puzzle));
        Box::new(picked.map(|exercise| Ok(Row::Good(Box::new(exercise)))))
    };
    cli_support::clean_up_on_interrupt();
    let overwrite = Overwrite::if_forced(arguments.force);
    let mut output = OutputFile::create(path, arguments.file.as_slice(), overwrite)?;
    let (count, exit_code) = write_rows(rows, &mut output)?;
    if is_standard_stream(path) {
        output.commit()?;
        return Ok(exit_code);
    }
    let name = path.display();
    ensure!(
        count > 0,
        FaultyInput(format!("there is no puzzle to write, so {name} is left alone"))
    );
    output.commit()?;
    warn(&[format!("{} in {name}", counted(count, "puzzle"))]);
    Ok(exit_code)
}

/// Writes each puzzle and names each bad row. Returns how many were written.
fn write_rows(rows: Rows, output: &mut impl Write) -> Result<(u64, ExitCode)> {
    let mut count = 0;
    let mut exit_code = ExitCode::SUCCESS;
    for row in rows {
        match row? {
            Row::Good(exercise) => {
                write!(output, "{}", exercise.to_game())?;
                count += 1;
            }
            Row::Bad(cause) => {
                warn(&[cause]);
                exit_code = ExitCode::FAILURE;
            }
            Row::Notice(text) => warn(&[text]),
        }
    }
    Ok((count, exit_code))
}
