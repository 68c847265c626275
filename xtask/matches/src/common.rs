//! What the commands have in common.

use crate::jobs::Jobs;
use crate::pace::PaceArguments;
use crate::player::EngineArguments;

/// The arguments of every command.
#[derive(clap::Args)]
pub(crate) struct CommonArguments {
    #[command(flatten)]
    pub(crate) engine: EngineArguments,
    #[command(flatten)]
    pub(crate) pace: PaceArguments,
    #[command(flatten)]
    pub(crate) jobs: Jobs,
}
