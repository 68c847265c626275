//! Starting the features, on the full screen or in line mode.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use ratatui::layout::Size;
use tui_kit::{Options, Stack};

use crate::board::line_mode::{self, Console};
use crate::board::session::Session;
use crate::context::{Chess, Context, Interface};
use crate::engine::EngineChoice;
use crate::online::lobby::lines::LobbyLines;
use crate::online::lobby::{Start, visit};
use crate::play::PlaySession;
use crate::profile::Profile;
use crate::route::{Destination, Route};
use crate::theme::ThemeArguments;
use crate::{exit, router};

/// The program's state, from the data folder of `profile`. Any fault in the settings is reported at once.
pub fn load(
    interface: Interface,
    theme: ThemeArguments,
    engine: EngineChoice,
    profile: &Profile,
) -> Chess {
    let (mut chess, warnings) = Chess::load(interface, theme, engine, profile.data_folder().ok());
    chess.profile = profile.clone();
    exit::warn(&warnings);
    chess
}

/// Takes over the terminal, and shows the screens that `open` puts on the stack until the user has
/// left them all.
///
/// # Errors
///
/// If there is no terminal, or `open` fails.
pub fn screens(
    chess: Chess,
    open: impl FnOnce(&mut Stack<Chess>) -> Result<()>,
) -> Result<ExitCode> {
    let terminal = tui_kit::Session::start(Options { mouse: true })?;
    let context = Context::new(chess, &terminal);
    let mut stack = Stack::new(context, router::open);
    open(&mut stack)?;
    let outcome = stack.run(terminal);
    let exit_code = exit::finish(&mut stack.context);
    outcome.map(|()| exit_code)
}

/// Runs `session` in line mode, and then any game that the user asks to play on with.
///
/// # Errors
///
/// If standard input cannot be read, or standard output cannot be written.
pub fn lines<S: Session>(chess: Chess, session: S) -> Result<ExitCode> {
    let mut console = Console::start(chess.audience(), S::LONGEST_LINE)?;
    let mut context = line_context(chess, &console);
    let mut outcome = line_mode::run(session, &mut console, &mut context);
    if let Ok(Route::Open(Destination::PlayOn(tree, computer))) = outcome {
        outcome = router::play_on(&tree, computer, &context)
            .and_then(|game| line_mode::run(game, &mut console, &mut context));
    }
    let exit_code = exit::finish(&mut context);
    outcome.map(|_| exit_code)
}

/// Runs the lichess lobby in line mode, beginning with `start`, and each game that it leads to.
///
/// # Errors
///
/// As [`lines`], and if lichess cannot be used or will not start a script's game.
pub fn lobby_lines(chess: Chess, start: Option<Start>) -> Result<ExitCode> {
    let mut console = Console::start(chess.audience(), PlaySession::LONGEST_LINE)?;
    let mut context = line_context(chess, &console);
    let outcome = play_from_lobby(start, &mut console, &mut context);
    visit::leave(&mut context);
    let exit_code = exit::finish(&mut context);
    outcome.map(|()| exit_code)
}

fn play_from_lobby(
    start: Option<Start>,
    console: &mut Console,
    context: &mut Context,
) -> Result<()> {
    let mut lobby = LobbyLines::enter(start, context)?;
    while let Some((client, id)) = lobby.next_game(console, context)? {
        let game = PlaySession::online(&client, id, context);
        if !matches!(line_mode::run(game, console, context)?, Route::Back) {
            break;
        }
        lobby.come_back(context)?;
    }
    Ok(())
}

fn line_context(chess: Chess, console: &Console) -> Context {
    Context {
        app: chess,
        window: Size::ZERO,
        now: Instant::now(),
        waker: console.waker(),
        exit_messages: Vec::new(),
        is_bell_due: false,
    }
}
