//! Makes release archives, and installs the programs. `cargo xtask` runs this.

#![expect(clippy::print_stdout, reason = "it reports to a developer's terminal")]

mod archive;
mod cargo;
mod contents;
mod dist;
mod install;
mod notices;
mod trial;

use std::path::PathBuf;

use clap::Parser;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write a release archive and SHA256SUMS to target/dist
    Dist {
        /// The platform to build for, whose toolchain must be installed [default: this one]
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
    /// Install the programs, man pages and completions
    Install {
        /// The folder that holds bin and share, such as ~/.local
        #[arg(long)]
        prefix: PathBuf,
    },
    /// Remove what `install` installed; scores and games stay
    Uninstall {
        /// The folder that was given to `install`
        #[arg(long)]
        prefix: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Dist { target } => dist::run(target),
        Task::Install { prefix } => install::install(&prefix),
        Task::Uninstall { prefix } => install::uninstall(&prefix),
    }
}
