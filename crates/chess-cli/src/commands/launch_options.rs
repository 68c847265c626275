//! The options of every command that can open a board.

use chess_app::context::{Chess, Interface};
use chess_app::launch;
use chess_app::profile::Profile;
use chess_app::theme::ThemeArguments;

use super::engine_option::EngineOption;

/// Which engine thinks, how boards look, and whose data is used.
#[derive(Debug, clap::Args)]
pub(crate) struct LaunchOptions {
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    pub(super) theme: ThemeArguments,
    #[command(flatten)]
    pub(super) profile: Profile,
}

impl LaunchOptions {
    /// The program's state under these options.
    pub(super) fn load(&self, interface: Interface) -> Chess {
        launch::load(interface, self.theme, self.engine.choice(), &self.profile)
    }
}
