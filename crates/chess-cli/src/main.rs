//! The `chess-cli` program. All of it is in the library, where the packaging tools can reach it.

fn main() -> std::process::ExitCode {
    terminal_session::exit_code("chess-cli", chess_cli::run())
}
