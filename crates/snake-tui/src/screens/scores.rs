//! The screen of high scores.

use ratatui::Frame;
use ratatui::layout::{Margin, Size};
use ratatui::text::Span;
use snake_core::{GameEntry, Replay, Scoreboard, TableId};
use tui_kit::widgets::{Answer, Motion, Popup, Table, TableEvent, TableState, centered, cycle};
use tui_kit::{Binding, Keymap};

use super::destination::{Destination, Route};
use super::keys;
use super::page::{KeyUse, Page};
use super::renaming::{name_box, renaming};
use super::shared::{Context, Input};
use crate::narration;
use crate::storage::ScoreChange;
use crate::widgets::figures::figure;
use crate::widgets::layout::{self, Layout};
use crate::widgets::score_table;

/// The rows, their heading and the border.
const SIZE: Size = Size::new(78, Scoreboard::CAPACITY as u16 + 3);

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Select(isize),
    OtherTable(isize),
    Watch,
    RaceGhost,
    Reverse,
    Rename,
    Remove,
    Leave(Route),
}

/// A question about an entry. It holds the entry, whose rank another game may change meanwhile.
#[derive(Debug)]
struct Question {
    popup: Popup,
    key_use: KeyUse,
    entry: GameEntry,
}

#[derive(Debug)]
pub(crate) struct ScoresScreen {
    /// The table that was opened, which is listed even while it is empty.
    home: TableId,
    table: TableId,
    rows: TableState,
    /// Whether Enter races the entry's ghost, and does not show its replay.
    is_choosing_ghost: bool,
    question: Option<Question>,
}

impl ScoresScreen {
    pub(crate) fn new(table: TableId, selected_rank: usize, context: &mut Context) -> Self {
        context.app.profile.refresh();
        context.app.profile.set_scores_reversed(false);
        let mut rows = TableState::default();
        rows.selection.select(selected_rank - 1);
        Self { home: table.clone(), table, rows, is_choosing_ghost: false, question: None }
    }

    pub(crate) fn choosing_ghost(context: &mut Context) -> Self {
        let table = context.app.first_table(context.window);
        Self { is_choosing_ghost: true, ..Self::new(table, 1, context) }
    }

    fn board<'a>(&self, context: &'a Context) -> &'a Scoreboard {
        context.app.profile.scores().table(&self.table)
    }

    /// The selected entry, with its rank.
    fn selected<'a>(&self, context: &'a Context) -> Option<(usize, &'a GameEntry)> {
        self.board(context).ranked().nth(self.rows.selection.index())
    }

    fn select_rank(&mut self, wanted: usize, context: &Context) {
        let index = self.board(context).ranked().position(|(rank, _)| rank == wanted);
        self.rows.selection.select(index.unwrap_or(0));
    }

    /// The tables to leaf through, and which of them is shown.
    fn tables<'a>(&'a self, context: &'a Context) -> (Vec<&'a TableId>, usize) {
        let stored = context.app.profile.scores().tables().map(|(table, _)| table);
        let mut tables: Vec<&TableId> = stored.chain([&self.home, &self.table]).collect();
        tables.sort();
        tables.dedup();
        let index = tables.partition_point(|&table| *table < self.table);
        (tables, index)
    }

    /// What Enter does, and so does a click on the selected row.
    fn main_command(&self) -> Command {
        if self.is_choosing_ghost { Command::RaceGhost } else { Command::Watch }
    }

    fn ask(&mut self, key_use: KeyUse, popup: fn(&str, &GameEntry) -> Popup, context: &Context) {
        let Some((_, entry)) = self.selected(context) else { return };
        let about = format!("{} points by {}", entry.score(), entry.name());
        self.question =
            Some(Question { popup: popup(&about, entry), key_use, entry: entry.clone() });
    }

    fn answer(&mut self, input: &Input, context: &mut Context) {
        let Some(Question { popup, entry, .. }) = &mut self.question else { return };
        let change = match popup.update(input) {
            None => return,
            Some(Answer::Confirmed) => Some(ScoreChange::remove(&self.table, entry)),
            Some(Answer::Entered(name)) => renaming(&self.table, entry, &name),
            Some(_) => None,
        };
        self.question = None;
        context.app.profile.change_scores(change);
    }

    fn selected_replay(&self, context: &mut Context) -> Option<Replay> {
        let (_, entry) = self.selected(context)?;
        let entry = entry.clone();
        context.app.verified_replay(&entry)
    }
}

fn name_prompt(about: &str, entry: &GameEntry) -> Popup {
    Popup::prompt("Rename", name_box(entry)).with_text(about)
}

fn removal_question(about: &str, _entry: &GameEntry) -> Popup {
    Popup::confirmation("Remove", &format!("{about}\nRemove it for good?"))
}

impl Page for ScoresScreen {
    type Command = Command;

    fn keymap(&self, _context: &Context) -> Keymap<Command> {
        if let Some(question) = &self.question {
            return Keymap::default().showing(question.popup.keymap());
        }
        let enter = Binding::new("Enter", self.main_command());
        let is_browsing = !self.is_choosing_ghost;
        Keymap::from([
            keys::vertical(Command::Select).help("choose an entry"),
            if is_browsing {
                enter.footer("replay").help("watch its replay")
            } else {
                enter.footer("race this score").help("race its ghost")
            },
            keys::horizontal(Command::OtherTable).footer("table").help("choose a table"),
            Binding::new("r", Command::Reverse)
                .footer_if(is_browsing, "reverse")
                .help("reverse the order"),
            Binding::new("g", Command::RaceGhost)
                .footer_if(is_browsing, "ghost")
                .help("race the entry's ghost"),
            Binding::new("x Del", Command::Remove)
                .footer_if(is_browsing, "remove")
                .help("remove it"),
            Binding::new("n", Command::Rename)
                .footer_if(is_browsing, "name")
                .help("change its name"),
        ])
        .chain(keys::ways_out("Esc t", Command::Leave).into())
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        match command {
            Command::Select(step) => {
                self.rows.selection.go(Motion::Rows(step), self.board(context).len());
            }
            Command::OtherTable(step) => {
                let (tables, index) = self.tables(context);
                self.table = tables[cycle(index, step, tables.len())].clone();
                self.select_rank(1, context);
            }
            Command::Watch => {
                let Some(replay) = self.selected_replay(context) else { return Route::Stay };
                return Destination::Watch(Box::new(replay)).route();
            }
            Command::RaceGhost => {
                let Some(replay) = self.selected_replay(context) else { return Route::Stay };
                return context.app.race(replay, &self.table);
            }
            Command::Reverse => {
                let rank = self.selected(context).map_or(1, |(rank, _)| rank);
                let profile = &mut context.app.profile;
                profile.set_scores_reversed(!profile.are_scores_reversed());
                self.select_rank(rank, context);
            }
            Command::Rename => self.ask(KeyUse::Text, name_prompt, context),
            Command::Remove => self.ask(KeyUse::Answer, removal_question, context),
            Command::Leave(route) => return route,
        }
        Route::Stay
    }

    fn update(&mut self, input: &Input, context: &mut Context) -> Route {
        if self.question.is_some() {
            self.answer(input, context);
            return Route::Stay;
        }
        let selected = self.rows.selection.index();
        match self.rows.update(input, self.board(context).len()) {
            Some(TableEvent::Row(row)) if row == selected => {
                self.execute(self.main_command(), context)
            }
            Some(TableEvent::Title(_)) => self.execute(Command::Reverse, context),
            _ => Route::Stay,
        }
    }

    fn key_use(&self) -> KeyUse {
        self.question.as_ref().map_or(KeyUse::Commands, |question| question.key_use)
    }

    fn body_size(&self, context: &Context) -> Size {
        layout::flexible(SIZE, context.window)
    }

    fn view(&mut self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let theme = layout.theme;
        let (tables, index) = self.tables(context);
        let title = if self.is_choosing_ghost { "Choose a ghost" } else { "High scores" };
        let order = if context.app.profile.are_scores_reversed() { ", lowest first" } else { "" };
        let place = figure("Table", format!("{} of {}", index + 1, tables.len()), 0);
        layout.header(frame, &[title, order].concat(), &[place]);
        frame.render_widget(theme.panel(&narration::table_title(&self.table)), layout.body);

        let board = self.board(context);
        let inside = layout.body.inner(Margin::new(2, 1));
        if board.is_empty() {
            frame.render_widget("No scores yet", centered(inside, Size::new(13, 1)));
        } else {
            let cell = |row, column| match board.ranked().nth(row) {
                Some((rank, entry)) => score_table::cell(rank, entry, column),
                None => Span::default(),
            };
            let table = Table::new(score_table::columns(), board.len(), cell, theme.styles());
            frame.render_stateful_widget(table, inside, &mut self.rows);
        }
        if let Some(question) = &mut self.question {
            layout.popup(frame, &mut question.popup, self.rows.selection.selected_area());
        }
    }
}
