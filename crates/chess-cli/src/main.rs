//! The `chess-cli` program. All of it is in the library, where the packaging tools can reach it.

fn main() -> std::process::ExitCode {
    let outcome = chess_files::input::games::blame_input(chess_cli::run());
    cli_support::exit_code("chess-cli", outcome)
}
