//! What a full-screen terminal game needs, with no game in it.
//!
//! - A [`Session`] takes over the terminal, and gives it back as it was found however the program ends.
//! - A [`Stack`] of [`Screen`]s runs the event loop, which sleeps until there is something to do.
//! - A [`Keymap`] lists a screen's keys once, for matching, the footer, its clicks and the help.
//! - The [`widgets`] select, scroll and lay out columns.
//! - A [`testing::Driver`] works the screens in a test.
//!
//! ```
//! use ratatui::Frame;
//! use ratatui::layout::{Rect, Size};
//! use tui_kit::testing::{self, Driver};
//! use tui_kit::{App, Binding, Context, Hotspots, Input, Keymap, Route, Screen, Stack, Styles};
//!
//! struct Tally {
//!     count: u32,
//! }
//!
//! impl App for Tally {
//!     type Destination = ();
//!     type Target = ();
//! }
//!
//! #[derive(Clone)]
//! enum Command {
//!     Add,
//!     Quit,
//! }
//!
//! fn keymap() -> Keymap<Command> {
//!     Keymap::from([
//!         Binding::new("Space +", Command::Add).footer("add one"),
//!         Binding::new("q Esc", Command::Quit).footer("quit"),
//!     ])
//! }
//!
//! struct Counter;
//!
//! impl Screen<Tally> for Counter {
//!     fn update(&mut self, input: Input<()>, context: &mut Context<Tally>) -> Route<()> {
//!         let Input::Key(key) = input else { return Route::Stay };
//!         match keymap().command(key) {
//!             Some(Command::Add) => context.app.count += 1,
//!             Some(Command::Quit) => return Route::Quit,
//!             None => {}
//!         }
//!         Route::Stay
//!     }
//!
//!     fn view(&mut self, frame: &mut Frame, context: &Context<Tally>, hotspots: &mut Hotspots<()>) {
//!         frame.render_widget(format!("Count: {}", context.app.count), frame.area());
//!         let last_row = Rect { y: frame.area().bottom() - 1, height: 1, ..frame.area() };
//!         keymap().footer(Styles::default()).draw(frame, last_row, hotspots);
//!     }
//!
//!     fn minimum_size(&self, _: &Context<Tally>) -> Size {
//!         Size::new(24, 2)
//!     }
//! }
//!
//! fn counter(context: Context<Tally>) -> Stack<Tally> {
//!     let mut stack = Stack::new(context, |(), _| Ok(Box::new(Counter)));
//!     stack.push(Counter);
//!     stack
//! }
//!
//! // In the program:
//! fn run() -> anyhow::Result<()> {
//!     let session = tui_kit::Session::start(tui_kit::Options { mouse: true })?;
//!     counter(Context::new(Tally { count: 0 }, &session)).run(session)
//! }
//!
//! // In a test:
//! let mut driver = Driver::new(counter(testing::context(Tally { count: 0 })));
//! driver.press("Space +").click_on("add one").shows_at_every_size("Count: 3");
//! assert!(driver.press("q").has_ended());
//! ```

mod charset;
mod color;
mod event;
mod frame_bytes;
mod keymap;
mod modes;
mod screen;
mod session;
mod styles;
pub mod testing;
pub mod text;
#[cfg(unix)]
mod unix;
pub mod widgets;

pub use charset::Charset;
pub use color::{ColorDepth, PaletteColor};
pub use crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
pub use event::{Event, Waker};
pub use keymap::{Binding, Footer, Keymap};
pub use modes::Options;
pub use screen::{App, Context, Hidden, Hotspots, Input, Route, Router, Screen, Stack};
pub use session::{Session, ring_bell, suspend};
pub use styles::Styles;
