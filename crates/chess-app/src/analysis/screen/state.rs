//! What the screen keeps beside its pane.

use super::autoplay::Autoplay;
use super::editors::Editor;
use super::engine_panel::EnginePanel;
use super::explorer::ExplorerPanel;
use super::pen::Pen;
use crate::route::Purpose;

/// How the user is looking at the game.
#[derive(Debug)]
pub(super) struct ScreenState {
    pub(super) opened_for: Purpose,
    /// What letters do now. Only a screen that was opened for reading can change it.
    pub(super) purpose: Purpose,
    pub(super) autoplay: Autoplay,
    pub(super) engine: EnginePanel,
    pub(super) pen: Pen,
    /// While it shows, Up, Down and Enter are its keys.
    pub(super) explorer: Option<ExplorerPanel>,
    /// While one is open, it takes every input.
    pub(super) editor: Option<Editor>,
}

impl ScreenState {
    pub(super) fn new(purpose: Purpose) -> Self {
        Self {
            opened_for: purpose,
            purpose,
            autoplay: Autoplay::default(),
            engine: EnginePanel::default(),
            pen: Pen::default(),
            explorer: None,
            editor: None,
        }
    }
}
