//! The screen that follows the job, and lists each game as its review comes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::Result;
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::pipeline::Threads;
use chess_files::library::Handle;
use chess_files::mistakes;
use chess_files::open_game::OpenGame;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Span;
use tui_kit::widgets::{self, Column, Motion, Popup, Table, TableEvent, TableState};
use tui_kit::{Binding, Keymap, Screen};

use super::job::Job;
use super::tally::{News, Tally};
use super::words::{self, COLUMNS, WORD_COLUMNS};
use crate::bar::bar;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::exit::{self, Ownership};
use crate::route::{Destination, Route};
use crate::target::{Hotspots, Input};
use crate::theme::Theme;
use crate::words::{counted, grouped};

const WIDEST: u16 = 80;

/// The review of all the games that have none.
pub(crate) struct NewGamesScreen {
    stage: Stage,
    /// The job, until it has ended.
    worker: Option<JoinHandle<Result<()>>>,
    should_stop: Arc<AtomicBool>,
    news: Receiver<News<Row>>,
    tally: Tally,
    rows: Vec<Row>,
    table: TableState,
    /// The latest thing that went wrong, until the next key.
    warning: Option<String>,
    help: Option<Popup>,
}

#[derive(Clone, Copy)]
enum Stage {
    Listing,
    Waiting,
    Reviewing { since: Instant },
    Ended { mistakes_due: usize },
}

struct Row {
    game: Handle,
    cells: [String; COLUMNS.len()],
}

#[derive(Clone, Copy, Debug)]
enum Command {
    Open,
    Select(Motion),
    Train,
    Stop,
    Back,
    Help,
}

impl NewGamesScreen {
    /// Starts the job.
    pub(crate) fn new(context: &Context) -> Result<Self> {
        let chess = &context.app;
        let job = Job {
            library: chess.library(),
            data_folder: chess.data_folder()?.to_owned(),
            engine: chess.engine.clone(),
            time: chess.review_time,
            threads: Threads::default(),
        };
        let should_stop = Arc::<AtomicBool>::default();
        let flag = Arc::clone(&should_stop);
        let wake = Arc::clone(&context.waker);
        let (sender, news) = mpsc::channel();
        let worker = thread::spawn(move || {
            let outcome = job.run(&|| flag.load(Ordering::Relaxed), &mut |news| {
                let news = news.map(|game| Row { cells: words::cells(&game), game: game.handle });
                sender.send(news).ok();
                wake();
            });
            drop(sender);
            wake();
            outcome
        });
        Ok(Self {
            stage: Stage::Listing,
            worker: Some(worker),
            should_stop,
            news,
            tally: Tally::default(),
            rows: Vec::new(),
            table: TableState::default(),
            warning: None,
            help: None,
        })
    }

    fn take_news(&mut self, context: &mut Context) {
        loop {
            let news = match self.news.try_recv() {
                Ok(news) => news,
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => break,
            };
            self.tally.add(&news);
            match news {
                News::Waiting => self.stage = Stage::Waiting,
                News::Listed { .. } => self.stage = Stage::Reviewing { since: context.now },
                News::Reviewed(row) => self.rows.push(row),
                News::Skipped(why) => self.warning = Some(why),
                // The next warning or key may clear it from the screen before it is read.
                News::Damage(what) => {
                    if !context.exit_messages.contains(&what) {
                        context.exit_messages.push(what.clone());
                    }
                    self.warning = Some(what);
                }
                News::Advanced(_) | News::Kept(_) => {}
            }
        }
        let Some(worker) = self.worker.take() else { return };
        if let Err(error) = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            self.warning = Some(format!("The review stopped: {error:#}"));
        }
        self.show_end(context);
    }

    fn show_end(&mut self, context: &Context) {
        let mut due = context.app.data_folder().map(mistakes::count_due).unwrap_or_default();
        self.stage = Stage::Ended { mistakes_due: due.value };
        self.warning = self.warning.take().or(due.damage.pop());
    }

    fn is_stopped(&self) -> bool {
        self.should_stop.load(Ordering::Relaxed)
    }

    fn keymap(&self) -> Keymap<Command> {
        let is_reviewing = matches!(self.stage, Stage::Reviewing { .. }) && !self.is_stopped();
        Keymap::from([
            Binding::new("Enter", Command::Open)
                .footer_if(!self.rows.is_empty(), "open")
                .help("Open the game's review. Or click it."),
            Binding::new("t", Command::Train).footer("train").help("Train on the puzzles."),
            Binding::note("?! ? ??").help("Your inaccuracies, mistakes and blunders."),
        ])
        .chain(Motion::keymap().map(Command::Select))
        .with(
            Binding::new("Esc q", if is_reviewing { Command::Stop } else { Command::Back })
                .footer(if is_reviewing { "stop" } else { "back" })
                .help("Stop, or go back. The games that are left wait for next time.")
                .pinned(),
        )
        .with(Binding::new("? F1", Command::Help).footer("help").pinned())
    }

    fn execute(&mut self, command: Command, context: &Context) -> Result<Route> {
        match command {
            Command::Open => {
                if let Some(Row { game, .. }) = self.rows.get(self.table.selection.index()) {
                    // The handle knows the game by the text that it had before its review.
                    let files = [game.path().to_owned()];
                    let number = Some(game.number());
                    let listed = Collection::open_at(&files, number, EncodingOption::default())?;
                    let game = OpenGame::open(listed, &context.app.library())?;
                    return Ok(Route::Open(Destination::Review(Box::new(game))));
                }
            }
            Command::Select(motion) => self.table.selection.go(motion, self.rows.len()),
            Command::Train => return Ok(Route::Open(Destination::Puzzles)),
            Command::Stop => self.should_stop.store(true, Ordering::Relaxed),
            Command::Back => return Ok(Route::Back),
            Command::Help => self.help = Some(Popup::help("Help", self.keymap().help())),
        }
        Ok(Route::Stay)
    }

    fn read(&mut self, input: &Input) -> Option<Command> {
        if let Input::Key(key) = *input {
            return self.keymap().command(key);
        }
        match self.table.update(input, self.rows.len())? {
            TableEvent::Row(_) => Some(Command::Open),
            TableEvent::Title(_) => None,
        }
    }

    fn status(&self, context: &Context) -> String {
        let tally = &self.tally;
        match self.stage {
            Stage::Listing => "Looking for games that have no review.".to_owned(),
            Stage::Waiting => words::WAITING.to_owned(),
            Stage::Reviewing { .. } if self.is_stopped() => "Stopping.".to_owned(),
            Stage::Reviewing { since } => {
                let left = words::time_left(tally, context.now.duration_since(since));
                let left = left.map(|left| format!(", {left}")).unwrap_or_default();
                let games = counted(tally.new as u64, "game");
                format!("Reviewed {} of {games}{left}.", grouped(tally.reviewed as u64))
            }
            Stage::Ended { .. } if tally.new == 0 => words::nothing_to_do(tally),
            Stage::Ended { mistakes_due } => words::summary(tally, mistakes_due),
        }
    }

    fn advice(&self) -> Option<&'static str> {
        match self.stage {
            Stage::Reviewing { .. } => {
                Some("Each review is saved as it ends, so stop when you like.")
            }
            Stage::Ended { .. } if self.is_stopped() && self.tally.reviewed < self.tally.new => {
                Some("Stopped. The other games wait for next time.")
            }
            Stage::Ended { mistakes_due: 1.. } => Some("Press t to train on your mistakes."),
            Stage::Ended { .. } if self.tally.new == 0 => {
                Some("Play the computer, or import games, from the title screen.")
            }
            Stage::Listing | Stage::Waiting | Stage::Ended { .. } => None,
        }
    }

    fn draw_table(&mut self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let column = |(index, (title, width)): (usize, (&str, u16))| {
            let is_needed = !matches!(title, "As" | "Puzzles");
            let column = Column::new(title, width).priority(is_needed.into());
            if index < WORD_COLUMNS { column.shrinking_to(10) } else { column.right_aligned() }
        };
        let columns = COLUMNS.into_iter().enumerate().map(column).collect();
        let cell = |row: usize, column: usize| Span::from(self.rows[row].cells[column].clone());
        let table = Table::new(columns, self.rows.len(), cell, theme.styles());
        frame.render_stateful_widget(table, area, &mut self.table);
    }
}

impl Screen<Chess> for NewGamesScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input.is_action() {
            self.warning = None;
        }
        self.take_news(context);
        if let Some(help) = &mut self.help {
            if help.update(&input).is_some() {
                self.help = None;
            }
            return Route::Stay;
        }
        match input {
            Input::Returned => {
                close_lent_game(context);
                if self.worker.is_none() {
                    self.show_end(context);
                }
            }
            Input::Failure(cause) => self.warning = Some(cause),
            _ => match self.read(&input).map(|command| self.execute(command, context)) {
                Some(Ok(route)) => return route,
                Some(Err(error)) => self.warning = Some(format!("{error:#}")),
                None => {}
            },
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let styles = theme.styles();
        let window = frame.area();
        let size = Size::new(WIDEST.min(window.width - 2), window.height);
        let [heading, bar_row, status, table, notice, footer] =
            Layout::vertical([Length(1), Length(1), Length(2), Fill(1), Length(2), Length(1)])
                .areas(widgets::centered(window, size));

        frame.render_widget("Review your new games".bold(), heading);
        if self.tally.new > 0 {
            let share = self.tally.done / self.tally.new as f64;
            // The shares of the games may add up to a little less than all.
            let is_done = self.tally.reviewed == self.tally.new;
            let share = if is_done { 1.0 } else { share };
            frame.render_widget(bar(share, bar_row.width.into(), theme), bar_row);
            self.draw_table(frame, table, theme);
        }
        frame.render_widget(Messages(&[Message(Tone::Plain, self.status(context))], theme), status);
        let message = match &self.warning {
            Some(warning) => Message(Tone::Warning, warning.clone()),
            None => Message(Tone::Quiet, self.advice().unwrap_or_default().to_owned()),
        };
        frame.render_widget(Messages(&[message], theme), notice);
        if let Some(help) = &mut self.help {
            help.keymap().footer(styles).draw(frame, footer, hotspots);
            help.draw(frame, window, styles);
        } else {
            self.keymap().footer(styles).draw(frame, footer, hotspots);
        }
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    /// Waits for the games that are finished to be saved, which takes a moment.
    fn close(&mut self, context: &mut Context) {
        close_lent_game(context);
        self.should_stop.store(true, Ordering::Relaxed);
        if let Some(Ok(Err(error))) = self.worker.take().map(JoinHandle::join) {
            context.exit_messages.push(format!("The review stopped: {error:#}"));
        }
        self.take_news(context);
    }
}

fn close_lent_game(context: &mut Context) {
    if let Some(game) = context.app.returned_game.take() {
        exit::release(game, Ownership::Owned, context);
    }
}
