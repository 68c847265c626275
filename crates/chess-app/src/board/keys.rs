//! The keys of every board. A key means the same on all of them.
//!
//! Features bind these where they apply, and for nothing else:
//!
//! | Key | Meaning |
//! |---|---|
//! | `!`, `.` | A hint; the solution |
//! | `<`, `>` | The game, puzzle or mistake before; the next |
//! | `-`, `+` | One less, or more: a move of the game, a line of the engine, a step of speed |
//! | `=` | The engine |
//! | `@` | The pen, for arrows and squares; then its next colour |
//! | Ctrl-A, Ctrl-R | The analysis board; the review |
//! | Ctrl-S, Ctrl-U, Ctrl-Y | Save; undo; redo |

use chess_core::tree::Step;
use tui_kit::{Binding, Keymap};

use super::commands::{BoardCommand, Command};

/// How far the page keys go.
const PLIES_A_PAGE: usize = 10;

/// What letters and arrows are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyMode {
    /// Letters are typed, and the arrows move a cursor on the board.
    Playing,
    /// Letters are typed, and the arrows step through the game.
    Analysing,
    /// Letters are keys, and the arrows step through the game.
    Reading,
    /// Letters are typed, and there is no game to step through.
    SettingUp,
}

/// A screen's keys as they are now, with those of every board after them.
#[derive(Clone, Debug)]
pub(crate) struct Keys<C> {
    pub(super) mode: KeyMode,
    own: Keymap<C>,
    has_escape: bool,
    has_steps_first: bool,
}

impl<C: Clone> Keys<C> {
    /// The footer shows the `own` keys first.
    pub(crate) fn new(mode: KeyMode, own: Keymap<C>) -> Self {
        Self { mode, own, has_escape: true, has_steps_first: false }
    }

    /// For a board that a stray Esc must not leave.
    pub(crate) fn without_escape(self) -> Self {
        Self { has_escape: false, ..self }
    }

    /// For a board with so many keys that the footer would otherwise drop the steps.
    pub(crate) fn with_steps_first(self) -> Self {
        Self { has_steps_first: true, ..self }
    }

    /// All of the keys.
    pub(crate) fn keymap(&self) -> Keymap<Command<C>> {
        let own = self.own.clone().map(Command::Session);
        let steps = self.steps().map(Command::Board);
        let keymap = if self.has_steps_first { steps.chain(own) } else { own.chain(steps) };
        keymap.chain(self.shared().map(Command::Board))
    }

    fn steps(&self) -> Keymap<BoardCommand> {
        use BoardCommand::Step as Go;
        let (back, forward) = match self.mode {
            KeyMode::Playing => ("[", "]"),
            KeyMode::Analysing => ("Left [", "Right ]"),
            KeyMode::Reading => ("Left [ h", "Right ] l"),
            KeyMode::SettingUp => return Keymap::default(),
        };
        Keymap::from([
            Binding::new(back, Go(Step::Back(1)))
                .and(forward, Go(Step::Forward(1)))
                .footer("step")
                .help("Step through the moves. So do the wheel and a click."),
            Binding::new("PgUp", Go(Step::Back(PLIES_A_PAGE)))
                .and("PgDn", Go(Step::Forward(PLIES_A_PAGE)))
                .help("Go five moves."),
            Binding::new("Home", Go(Step::Start))
                .and("End", Go(Step::End))
                .help("Go to either end."),
        ])
    }

    fn shared(&self) -> Keymap<BoardCommand> {
        use BoardCommand::{Back, Cursor, Flip, Help, Quit, TypingLine};
        let is_reading = self.mode == KeyMode::Reading;
        let with_letters = |reading, typing| if is_reading { reading } else { typing };
        let flip = Binding::new(with_letters("f Tab", "Tab"), Flip)
            .footer("flip")
            .help("Turn the board round.");
        let mut keymap = match self.mode {
            KeyMode::Playing => Keymap::from([
                flip,
                Binding::note("Arrows, Enter")
                    .help("Pick up a piece and put it down. Or click, or drag."),
            ]),
            KeyMode::Analysing | KeyMode::Reading => Keymap::from([
                flip,
                Binding::new("#", Cursor).help("Move with a cursor. Or click, or drag."),
            ]),
            KeyMode::SettingUp => Keymap::from([flip]),
        };
        if is_reading {
            keymap = keymap.with(Binding::new(":", TypingLine).help("Type one of the commands."));
        }
        if self.has_escape {
            let escape = Binding::new(with_letters("Esc q", "Esc"), Back);
            keymap = keymap.with(escape.footer("back").help("Go back.").pinned());
        }
        keymap
            .with(Binding::new("Ctrl-D", Quit).named("Ctrl-C").help("Quit."))
            .with(Binding::new("? F1", Help).footer("help").pinned())
    }
}
