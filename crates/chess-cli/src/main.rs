//! The `chess-cli` program. All of it is in the library, where the packaging tools can reach it.

fn main() -> std::process::ExitCode {
    cli_support::exit_code("chess-cli", chess_cli::run())
}
