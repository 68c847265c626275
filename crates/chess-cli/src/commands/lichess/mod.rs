//! The `lichess` command.

mod login;
mod logout;

use std::process::ExitCode;

use anyhow::Result;
use chess_app::profile::Profile;

/// Log in to lichess, or out
#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    profile: Profile,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Login(login::Arguments),
    /// Log out, and have lichess revoke the token
    Logout,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let profile = &arguments.profile;
    match &arguments.command {
        Command::Login(arguments) => login::run(arguments, profile),
        Command::Logout => logout::run(profile),
    }
}
