//! Driving a screen in a test, with a clock that the test turns.

use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use tui_kit::text::width;
use tui_kit::{Charset, ColorDepth, KeyCode};

use super::{Destination, Screen, Stack, router};
use crate::engine::EngineChoice;
use crate::preferences::Preferences;
use crate::theme::{Theme, ThemeArguments};
use crate::widgets::event::{Context, Hotspots, Input, Target};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    theme: ThemeArguments,
}

fn theme(options: &[&str], depth: ColorDepth) -> Theme {
    Options::parse_from(["test"].iter().chain(options)).theme.theme_for(Charset::Unicode, depth)
}

/// A screen in an 80×24 window of 256 colours, with figurines, which are easy to read in a snapshot.
pub(super) struct Bench {
    stack: Stack,
    context: Context,
}

impl Bench {
    pub(super) fn new(screen: impl Screen + 'static) -> Self {
        Self::showing(|_| Box::new(screen))
    }

    /// Starts with the screen that the router makes for `destination`.
    pub(super) fn at(destination: Destination) -> Self {
        Self::showing(|context| router::open(destination, context).unwrap())
    }

    fn showing(screen: impl FnOnce(&Context) -> Box<dyn Screen>) -> Self {
        chess_study::openings::load();
        let theme = theme(&["--glyphs", "standard"], ColorDepth::Ansi256);
        let (window, now) = (Size::new(80, 24), Instant::now());
        let context = Context {
            theme,
            preferences: Preferences::default(),
            window,
            now,
            waker: Arc::new(|| {}),
            engine: EngineChoice::default(),
            library: chess_files::library::Library::new(None),
        };
        let mut bench =
            Self { stack: Stack { screens: vec![screen(&context)], ..Stack::default() }, context };
        bench.send(Input::Tick);
        bench
    }

    /// Draws as with these command-line `options`.
    pub(super) fn theme(&mut self, options: &[&str], depth: ColorDepth) -> &mut Self {
        self.context.theme = theme(options, depth);
        self
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.context.window = Size::new(columns, rows);
        self
    }

    /// Routes are followed, as in the program.
    pub(super) fn send(&mut self, input: Input) -> &mut Self {
        self.stack.update(input, &mut self.context);
        self
    }

    pub(super) fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |bench, &key| bench.send(Input::Key(key.into())))
    }

    /// Types `text`, with Enter for a line break and Tab for a tab.
    pub(super) fn write(&mut self, text: &str) -> &mut Self {
        let key = |letter| match letter {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            _ => KeyCode::Char(letter),
        };
        self.press(&text.chars().map(key).collect::<Vec<_>>())
    }

    pub(super) fn wait(&mut self, millis: u64) -> &mut Self {
        self.context.now += Duration::from_millis(millis);
        self.send(Input::Tick)
    }

    pub(super) fn click(&mut self, column: u16, row: u16) -> &mut Self {
        let target = self.target(column, row).expect("something is there");
        self.send(Input::Press(target)).send(Input::Release(target))
    }

    pub(super) fn target(&self, column: u16, row: u16) -> Option<Target> {
        self.draw().1.target((column, row).into())
    }

    /// How long the screen wants to sleep.
    pub(super) fn sleep(&self) -> Option<Duration> {
        self.screen().deadline(self.context.now).map(|deadline| deadline - self.context.now)
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        self.draw().0.content
    }

    pub(super) fn text(&self) -> String {
        let buffer = self.draw().0;
        let rows = buffer.area.rows().map(|row| {
            let mut line = String::new();
            for cell in row.positions() {
                // The cell after a wide character is covered by it.
                if cell.x == 0 || width(buffer[(cell.x - 1, cell.y)].symbol()) < 2 {
                    line += buffer[cell].symbol();
                }
            }
            line.trim_end().to_owned()
        });
        rows.collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub(super) fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
        self
    }

    #[track_caller]
    pub(super) fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} is in:\n{text}");
        self
    }

    /// Checks that every window shows `wanted` or else asks for more room, with colour and without.
    #[track_caller]
    pub(super) fn shows_at_every_size(&mut self, wanted: &str) {
        for (options, depth) in [(&[][..], ColorDepth::True), (&["--ascii"], ColorDepth::None)] {
            self.theme(options, depth);
            for (columns, rows) in [(0, 0), (1, 1), (59, 18), (60, 17)] {
                assert_eq!(self.resize(columns, rows).target(columns / 2, rows / 2), None);
            }
            self.shows("Needs 60x18");
            for (columns, rows) in
                [(60, 18), (60, 70), (76, 24), (92, 31), (100, 39), (132, 55), (200, 18)]
            {
                let text = self.resize(columns, rows).text();
                assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
                assert!(options.is_empty() || text.is_ascii(), "this is not ASCII:\n{text}");
            }
        }
    }

    fn screen(&self) -> &dyn Screen {
        &**self.stack.screens.last().expect("a screen is still open")
    }

    fn draw(&self) -> (Buffer, Hotspots) {
        let Size { width, height } = self.context.window;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut hotspots = Hotspots::default();
        let frame =
            terminal.draw(|frame| hotspots = super::draw(self.screen(), frame, &self.context));
        (frame.unwrap().buffer.clone(), hotspots)
    }
}
