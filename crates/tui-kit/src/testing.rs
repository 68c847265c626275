//! Driving a program's screens in a test, with no terminal and with a clock that the test turns.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use crate::event::Event;
use crate::keymap::Key;
use crate::screen::{App, Context, Input, Stack};
use crate::text::width;
use crate::widgets::fits;

/// How long work on another thread may take, on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A context with a window of 80×24, for a stack that a [`Driver`] will drive.
pub fn context<A>(app: A) -> Context<A> {
    Context {
        app,
        window: Size::new(80, 24),
        now: Instant::now(),
        waker: Arc::new(|| {}),
        exit_messages: Vec::new(),
        is_bell_due: false,
    }
}

/// A user at a stack of screens. Events take the same path as in the program, and the screen is
/// drawn after each. The [crate's example](crate) uses one.
///
/// Methods that check something panic, and show the screen, if it is not so.
#[derive(Debug)]
pub struct Driver<A: App> {
    stack: Stack<A>,
    buffer: Buffer,
    is_drawing: bool,
}

#[expect(clippy::missing_panics_doc, reason = "failing a test is what these methods are for")]
impl<A: App> Driver<A> {
    /// Starts showing `stack`.
    pub fn new(stack: Stack<A>) -> Self {
        let mut driver = Self { stack, buffer: Buffer::default(), is_drawing: true };
        driver.tick();
        driver
    }

    /// What the screens share.
    pub fn context(&self) -> &Context<A> {
        &self.stack.context
    }

    /// Changes what the screens share, such as the theme.
    pub fn change(&mut self, change: impl FnOnce(&mut Context<A>)) -> &mut Self {
        change(&mut self.stack.context);
        self.tick()
    }

    /// Does `play`, and draws only at its end. It is for a long stretch of keys and time, whose
    /// frames would take most of a test's time.
    pub fn unseen(&mut self, play: impl FnOnce(&mut Self)) -> &mut Self {
        self.is_drawing = false;
        play(self);
        self.is_drawing = true;
        self.draw()
    }

    /// Delivers an event as the terminal would: [`Event::Terminate`] for Ctrl-C, say.
    pub fn event(&mut self, event: Event) -> &mut Self {
        self.stack.handle(Some(event));
        self.draw()
    }

    /// Gives `input` straight to the screen on show: a press on some target, say.
    pub fn send(&mut self, input: Input<A::Target>) -> &mut Self {
        self.stack.update(input);
        self.tick()
    }

    /// Presses keys, named as in a [`Binding`](crate::Binding): `"Down Down Ctrl-S"`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in Key::list(keys) {
            self.event(Event::Key(key.into()));
        }
        self
    }

    /// Types `text`, with Enter for a line break, Tab for a tab and Esc for `\x1b`.
    pub fn write(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            let code = match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(character),
            };
            self.event(Event::Key(code.into()));
        }
        self
    }

    /// Pastes `text`.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.event(Event::Paste(text.to_owned()))
    }

    /// Does one thing with the mouse, at `cell`.
    pub fn mouse(&mut self, kind: MouseEventKind, cell: Position) -> &mut Self {
        let modifiers = KeyModifiers::NONE;
        self.event(Event::Mouse(MouseEvent { kind, column: cell.x, row: cell.y, modifiers }))
    }

    /// Clicks a cell.
    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        let cell = Position::new(column, row);
        self.mouse(MouseEventKind::Down(MouseButton::Left), cell);
        self.mouse(MouseEventKind::Up(MouseButton::Left), cell)
    }

    /// Clicks the start of the first place that shows `text`.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let Some(cell) = self.find(text) else { panic!("no {text:?} in:\n{}", self.text()) };
        self.click(cell.x, cell.y)
    }

    /// Drags from one column and row to another.
    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), from.into());
        self.mouse(MouseEventKind::Drag(MouseButton::Left), to.into());
        self.mouse(MouseEventKind::Up(MouseButton::Left), to.into())
    }

    /// Turns the wheel, down if `turns` is positive.
    pub fn wheel(&mut self, turns: isize) -> &mut Self {
        let kind = if turns < 0 { MouseEventKind::ScrollUp } else { MouseEventKind::ScrollDown };
        for _ in 0..turns.unsigned_abs() {
            self.mouse(kind, Position::ORIGIN);
        }
        self
    }

    /// Gives the window a new size.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.stack.context.window = Size::new(columns, rows);
        self.event(Event::Resize)
    }

    /// Turns the clock on in one step, and ticks.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.stack.context.now += Duration::from_millis(milliseconds);
        self.tick()
    }

    /// Turns the clock on, and ticks at each deadline on the way, as the program would.
    pub fn run_for(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.context().now + Duration::from_millis(milliseconds);
        let started = Instant::now();
        while let Some(deadline) = self.stack.deadline().filter(|&deadline| deadline <= end) {
            assert!(started.elapsed() < TIMEOUT, "a deadline does not move on:\n{}", self.text());
            self.stack.context.now = deadline.max(self.context().now);
            self.stack.handle(None);
        }
        self.stack.context.now = end;
        self.draw()
    }

    /// Turns the clock on to the next deadline, and ticks.
    #[track_caller]
    pub fn next_deadline(&mut self) -> &mut Self {
        let Some(sleep) = self.sleep() else { panic!("nothing is due at:\n{}", self.text()) };
        self.stack.context.now += sleep;
        self.tick()
    }

    /// Ticks until `is_done`, for work on another thread. The screens' clock stands still, and the
    /// test fails after half a minute of real time.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !is_done(self.tick()) {
            assert!(Instant::now() < deadline, "waited in vain at:\n{}", self.text());
            thread::sleep(POLL_INTERVAL);
        }
        self
    }

    /// [Waits until](Self::wait_until) the screen shows `wanted`.
    #[track_caller]
    pub fn wait_for(&mut self, wanted: &str) -> &mut Self {
        self.wait_until(|driver| driver.text().contains(wanted))
    }

    /// How long the program would sleep if nothing happened; `None` for ever.
    pub fn sleep(&self) -> Option<Duration> {
        Some(self.stack.deadline()?.saturating_duration_since(self.context().now))
    }

    /// Whether every screen has closed, so that the program would end.
    pub fn has_ended(&self) -> bool {
        self.stack.is_empty()
    }

    /// The screen's cells, with their styles.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// The screen as lines of text, for a snapshot.
    pub fn text(&self) -> String {
        let lines: Vec<String> = self.buffer.area.rows().map(|row| self.line(row)).collect();
        lines.join("\n")
    }

    /// The first cell at which the screen shows `text`.
    pub fn find(&self, text: &str) -> Option<Position> {
        self.buffer.area.rows().find_map(|row| {
            let line = self.line(row);
            let start = line.find(text)?;
            Some(Position::new(width(&line[..start]) as u16, row.y))
        })
    }

    /// The program's target at a cell.
    pub fn target(&self, column: u16, row: u16) -> Option<A::Target> {
        self.stack.hotspots().target(Position::new(column, row))
    }

    /// Checks that the screen shows `wanted`.
    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
        self
    }

    /// Checks that the screen does not show `unwanted`.
    #[track_caller]
    pub fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} is in:\n{text}");
        self
    }

    /// Checks that windows from 0×0 up each show `wanted`, or else ask for more room.
    #[track_caller]
    pub fn shows_at_every_size(&mut self, wanted: &str) -> &mut Self {
        self.at_every_size(|text| assert!(text.contains(wanted), "no {wanted:?} in:\n{text}"))
    }

    /// Draws windows from 0×0 up, and gives `check` the text of each that is large enough. The
    /// screen is only drawn, and not told, so that it does not pause.
    #[track_caller]
    pub fn at_every_size(&mut self, check: impl Fn(&str)) -> &mut Self {
        let original = self.context().window;
        let Size { width, height } = self.minimum_size();
        let tiny = [(0, 0), (1, 1), (0, 30), (100, 0), (7, 3)];
        let nearly = [(width.saturating_sub(1), height), (width, height.saturating_sub(1))];
        let least = [(width, height), (width + 1, height + 1), (width, 70), (200, height)];
        let usual = [(76, 24), (80, 24), (92, 31), (100, 39), (132, 55)];
        for window in [&tiny[..], &nearly, &least, &usual].concat() {
            self.stack.context.window = window.into();
            self.draw();
            if fits(self.minimum_size(), window.into()) {
                check(&self.text());
            } else if fits(Size::new(20, 5), window.into()) {
                self.shows("Window too small");
            }
        }
        self.stack.context.window = original;
        self.draw()
    }

    fn minimum_size(&self) -> Size {
        self.stack.top().expect("a screen is still open").minimum_size(self.context())
    }

    fn tick(&mut self) -> &mut Self {
        self.stack.handle(None);
        self.draw()
    }

    fn draw(&mut self) -> &mut Self {
        if !self.is_drawing {
            return self;
        }
        let Size { width, height } = self.context().window;
        let Ok(mut terminal) = Terminal::new(TestBackend::new(width, height));
        let mut frame = terminal.get_frame();
        self.stack.draw(&mut frame);
        self.buffer = std::mem::take(frame.buffer_mut());
        self
    }

    fn line(&self, row: Rect) -> String {
        let mut line = String::new();
        let mut is_covered = false;
        for cell in row.positions() {
            let symbol = self.buffer[cell].symbol();
            if !is_covered {
                line.push_str(symbol);
            }
            // A wide character covers the cell after it.
            is_covered = !is_covered && !symbol.is_ascii() && width(symbol) > 1;
        }
        line.trim_end().to_owned()
    }
}
