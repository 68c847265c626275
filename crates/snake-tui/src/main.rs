//! Snake for the terminal.

fn main() -> std::process::ExitCode {
    snake_tui::main()
}
