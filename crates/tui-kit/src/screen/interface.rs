//! What a screen is, and how it says where to go.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;

use super::context::{App, Context};
use super::hotspots::Hotspots;
use super::input::Input;
use crate::widgets::too_small;

/// One full-window page of the program `A`. It leaves by returning a [`Route`], and never names
/// another screen.
pub trait Screen<A: App> {
    /// Reacts to `input`, and says where to go.
    fn update(
        &mut self,
        input: Input<A::Target>,
        context: &mut Context<A>,
    ) -> Route<A::Destination>;

    /// Draws the screen in a window of at least its minimum size. `self` is mutable only so that
    /// widgets can remember where they were drawn.
    fn view(&mut self, frame: &mut Frame, context: &Context<A>, hotspots: &mut Hotspots<A::Target>);

    /// The smallest window that the screen fits.
    fn minimum_size(&self, context: &Context<A>) -> Size;

    /// When the screen next needs an [`Input::Tick`].
    fn deadline(&self, _context: &Context<A>) -> Option<Instant> {
        None
    }

    /// Saves what must outlive the screen. It is called once, however the screen or the program ends.
    fn close(&mut self, _context: &mut Context<A>) {}

    /// Draws in place of [`view`](Self::view) while the window is too small.
    fn view_too_small(
        &mut self,
        frame: &mut Frame,
        context: &Context<A>,
        _hotspots: &mut Hotspots<A::Target>,
    ) {
        too_small(frame, self.minimum_size(context));
    }

    /// Whether keys are delivered even while the window is too small.
    fn takes_keys_unseen(&self) -> bool {
        false
    }
}

/// Where to go after an update. `D` is the program's [`App::Destination`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route<D> {
    /// Nowhere.
    Stay,
    /// To a new screen, over this one.
    Open(D),
    /// To a new screen, in place of this one, which closes once the new one has opened.
    Replace(D),
    /// To a new screen, once all but the lowest few have closed.
    Unwind {
        /// How many screens stay open.
        keep: usize,
        /// What opens over them.
        then: D,
    },
    /// To the screen below, or out of the program if there is none.
    Back,
    /// Out of the program.
    Quit,
}
