//! The engine as a program for chess GUIs, some of which cannot pass an argument.

use std::io::{self, Write};
use std::process::ExitCode;

use chess_engine::uci::Arguments;
use clap::Parser;

fn main() -> ExitCode {
    match Arguments::parse().run() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            writeln!(io::stderr(), "chess-engine: {error}").ok();
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
