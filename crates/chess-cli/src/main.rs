//! The `chess-cli` program. All of it is in the library, where the packaging tools can reach it.

use std::process::ExitCode;

use chess_files::input::games::FaultyInput;

fn main() -> ExitCode {
    let outcome = chess_cli::run();
    let is_faulty_input = outcome.as_ref().is_err_and(anyhow::Error::is::<FaultyInput>);
    let exit_code = cli_support::exit_code("chess-cli", outcome);
    if is_faulty_input { ExitCode::FAILURE } else { exit_code }
}
