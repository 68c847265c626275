//! `snake-tui`, with no subcommand.

use std::process::ExitCode;

use anyhow::Result;
use cli_support::DataFile;
use jiff::ZonedDateTime;
use terminal_session::{Options, Session};

use super::tell;
use crate::cli::PlayArgs;
use crate::scorekeeper::Scorekeeper;
use crate::setup::Boards;
use crate::ui::{self, App};

pub(super) fn run(args: PlayArgs) -> Result<ExitCode> {
    let folder = cli_support::data_folder()?;
    let session = Session::start(Options::default())?;
    let mut app = App::new(
        Scorekeeper::open(&folder, args.name, ZonedDateTime::now),
        DataFile::in_folder(&folder),
        args.board.choices().chain(args.looks.choice()),
        if args.daily { Boards::Daily(ZonedDateTime::now) } else { args.board.seed.into() },
        session.size(),
    );
    if args.daily && (args.board.seed.is_some() || args.board.choices().next().is_some()) {
        app.remark("The daily board is the same for everyone: board options do not apply");
    }
    for message in ui::run(session, app).parting_messages() {
        tell(message);
    }
    Ok(ExitCode::SUCCESS)
}
