//! Driving the screens in a test, over a scratch data folder.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::thread;
use std::time::Duration;

use chess_online::http::Network;
use clap::Parser;
use stand_in::StandIn;
use tempfile::TempDir;
use tui_kit::testing::{self, Driver};
use tui_kit::{App, Charset, ColorDepth, Screen, Stack};

use crate::context::{Chess, Context, Interface};
use crate::engine::EngineChoice;
use crate::route::Destination;
use crate::router;
use crate::theme::{Theme, ThemeArguments};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    theme: ThemeArguments,
}

/// The theme that these command-line `options` give on a Unicode terminal.
pub(crate) fn theme(options: &[&str], depth: ColorDepth) -> Theme {
    Options::parse_from(["test"].iter().chain(options)).theme.theme_for(Charset::Unicode, depth)
}

/// A context over `data_folder`, with 256 colours and figurines, which are easy to read in a
/// snapshot.
pub(crate) fn context(interface: Interface, data_folder: &Path) -> Context {
    let folder = Some(data_folder.to_owned());
    let (mut chess, _) =
        Chess::load(interface, ThemeArguments::default(), EngineChoice::default(), folder);
    chess.theme = theme(&["--glyphs", "standard"], ColorDepth::Ansi256);
    chess.review_time = Duration::from_millis(100);
    chess.network = Network::at(stand_in::DEAD_ADDRESS);
    testing::context(chess)
}

/// The way to `site`, on which a failed request is soon tried again.
pub(crate) fn network(site: &StandIn) -> Network {
    let mut network = Network::at(&site.address());
    network.first_retry = Duration::from_millis(20);
    network
}

/// A [`Driver`] of the program's screens, with a data folder that goes when it does.
pub(crate) struct Bench {
    driver: Driver<Chess>,
    data_folder: TempDir,
}

impl Bench {
    /// Starts with the screen that `make` returns.
    pub(crate) fn new<S: Screen<Chess> + 'static>(make: impl FnOnce(&mut Context) -> S) -> Self {
        Self::with_stack(|stack| {
            let screen = make(&mut stack.context);
            stack.push(screen);
        })
    }

    /// Starts with the screen that the router makes for `destination`.
    pub(crate) fn at(destination: Destination) -> Self {
        Self::with_stack(|stack| stack.open(destination).unwrap())
    }

    fn with_stack(open: impl FnOnce(&mut Stack<Chess>)) -> Self {
        let data_folder = tempfile::tempdir().unwrap();
        let mut stack = Stack::new(context(Interface::Screen, data_folder.path()), router::open);
        open(&mut stack);
        Self { driver: Driver::new(stack), data_folder }
    }

    pub(crate) fn data_folder(&self) -> &Path {
        self.data_folder.path()
    }

    /// Ends the program as Ctrl-C does, and returns what it says on its way out.
    pub(crate) fn quit(&mut self) -> String {
        self.event(tui_kit::Event::Terminate);
        while !self.context().app.tasks.is_empty() {
            thread::sleep(Duration::from_millis(5));
            self.change(Chess::tick);
        }
        let context = self.context();
        let notice = context.app.unfinished_game_notice.as_slice();
        [&context.exit_messages[..], notice].concat().join("\n")
    }

    /// Draws as with these command-line `options`.
    pub(crate) fn theme(&mut self, options: &[&str], depth: ColorDepth) -> &mut Self {
        self.driver.change(|context| context.app.theme = theme(options, depth));
        self
    }

    /// Checks that every window shows `wanted` or else asks for more room, in colour and in ASCII.
    #[track_caller]
    pub(crate) fn shows_in_every_window(&mut self, wanted: &str) {
        self.theme(&[], ColorDepth::True).shows_at_every_size(wanted);
        self.theme(&["--ascii"], ColorDepth::None).shows_at_every_size(wanted);
        self.at_every_size(|text| assert!(text.is_ascii(), "this is not ASCII:\n{text}"));
    }
}

impl Deref for Bench {
    type Target = Driver<Chess>;

    fn deref(&self) -> &Driver<Chess> {
        &self.driver
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Driver<Chess> {
        &mut self.driver
    }
}
