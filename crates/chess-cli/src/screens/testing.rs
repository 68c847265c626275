//! Driving a screen in a test, with a clock that the test turns.

use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use terminal_session::text::width;
use terminal_session::{ColorDepth, KeyCode};

use super::{Context, Hotspots, Input, Screen, Step, Target, ThemeArguments};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    theme: ThemeArguments,
}

/// A screen in an 80×24 window of 256 colours.
pub(crate) struct Bench {
    screen: Box<dyn Screen>,
    context: Context,
}

impl Bench {
    pub(crate) fn new(screen: impl Screen + 'static) -> Self {
        let theme = ThemeArguments::default().theme(ColorDepth::Ansi256);
        let (window, now) = (Size::new(80, 24), Instant::now());
        let context = Context { theme, window, now, waker: Arc::new(|| {}) };
        let mut bench = Self { screen: Box::new(screen), context };
        bench.send(Input::Tick);
        bench
    }

    /// Draws as with these command-line `options`.
    pub(crate) fn theme(&mut self, options: &[&str], depth: ColorDepth) -> &mut Self {
        self.context.theme = Options::parse_from(["test"].iter().chain(options)).theme.theme(depth);
        self
    }

    pub(crate) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.context.window = Size::new(columns, rows);
        self
    }

    /// A screen that is opened takes this one's place.
    pub(crate) fn send(&mut self, input: Input) -> &mut Self {
        if let Step::Open(next) | Step::Replace(next) = self.screen.update(input, &self.context) {
            self.screen = next;
        }
        self
    }

    pub(crate) fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |bench, &key| bench.send(Input::Key(key.into())))
    }

    /// Types `text`, with Enter for a line break and Tab for a tab.
    pub(crate) fn write(&mut self, text: &str) -> &mut Self {
        let key = |letter| match letter {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            _ => KeyCode::Char(letter),
        };
        self.press(&text.chars().map(key).collect::<Vec<_>>())
    }

    pub(crate) fn wait(&mut self, millis: u64) -> &mut Self {
        self.context.now += Duration::from_millis(millis);
        self.send(Input::Tick)
    }

    pub(crate) fn click(&mut self, column: u16, row: u16) -> &mut Self {
        let target = self.target(column, row).expect("something is there");
        self.send(Input::Press(target)).send(Input::Release(target))
    }

    pub(crate) fn target(&self, column: u16, row: u16) -> Option<Target> {
        self.draw().1.target((column, row).into())
    }

    /// How long the screen wants to sleep.
    pub(crate) fn sleep(&self) -> Option<Duration> {
        self.screen.deadline(self.context.now).map(|deadline| deadline - self.context.now)
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        self.draw().0.content
    }

    pub(crate) fn text(&self) -> String {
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
    pub(crate) fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
        self
    }

    #[track_caller]
    pub(crate) fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} is in:\n{text}");
        self
    }

    /// Checks that every window shows `wanted` or else asks for more room, with colour and without.
    #[track_caller]
    pub(crate) fn shows_at_every_size(&mut self, wanted: &str) {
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

    fn draw(&self) -> (Buffer, Hotspots) {
        let Size { width, height } = self.context.window;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut hotspots = Hotspots::default();
        let frame =
            terminal.draw(|frame| hotspots = super::draw(&*self.screen, frame, &self.context));
        (frame.unwrap().buffer.clone(), hotspots)
    }
}
