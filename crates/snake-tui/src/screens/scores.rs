//! The screen of high scores.

use ratatui::Frame;
use ratatui::layout::{Margin, Size};
use snake_core::{GameEntry, Scoreboard, TableId};
use tui_kit::widgets::{Answer, Motion, Popup, TableEvent, TableState, centered, cycle};
use tui_kit::{Binding, Keymap};

use super::destination::{Destination, Route};
use super::keys;
use super::page::{KeyUse, Page};
use super::renaming::{name_box, renaming};
use super::shared::{Context, Input};
use crate::narration;
use crate::session::PastGame;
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
    ShowCalendar,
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
    question: Option<Question>,
}

impl ScoresScreen {
    pub(crate) fn new(table: TableId, selected_rank: usize, context: &mut Context) -> Self {
        context.app.profile.refresh();
        context.app.profile.set_scores_reversed(false);
        let mut rows = TableState::default();
        rows.selection.select(selected_rank - 1);
        Self { home: table.clone(), table, rows, question: None }
    }

    fn scoreboard<'a>(&self, context: &'a Context) -> &'a Scoreboard {
        context.app.profile.scores().table(&self.table)
    }

    /// The selected entry, with its rank.
    fn selected<'a>(&self, context: &'a Context) -> Option<(usize, &'a GameEntry)> {
        self.scoreboard(context).ranked().nth(self.rows.selection.index())
    }

    fn select_rank(&mut self, wanted: usize, context: &Context) {
        let index = self.scoreboard(context).ranked().position(|(rank, _)| rank == wanted);
        self.rows.selection.select(index.unwrap_or(0));
    }

    /// The tables to leaf through, and which of them is shown. The calendar leads to the days' own.
    fn tables<'a>(&'a self, context: &'a Context) -> (Vec<&'a TableId>, usize) {
        let stored = context.app.profile.scores().tables().map(|(table, _)| table);
        let stored = stored.filter(|table| !matches!(table, TableId::Daily(_)));
        let mut tables: Vec<&TableId> = stored.chain([&self.home, &self.table]).collect();
        tables.sort();
        tables.dedup();
        let index = tables.partition_point(|&table| *table < self.table);
        (tables, index)
    }

    fn ask(&mut self, key_use: KeyUse, popup: fn(&str, &GameEntry) -> Popup, context: &Context) {
        let Some((_, entry)) = self.selected(context) else { return };
        let about = narration::entry_title(entry);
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

    fn selected_game(&self, context: &mut Context) -> Option<PastGame> {
        let (_, entry) = self.selected(context)?;
        let entry = entry.clone();
        context.app.verified_game(&self.table, &entry)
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
        let is_duel = matches!(self.table, TableId::Duel(..));
        Keymap::from([
            keys::vertical(Command::Select).help("choose an entry"),
            Binding::new("Enter", Command::Watch).footer("replay").help("watch its replay"),
            keys::horizontal(Command::OtherTable).footer("table").help("choose a table"),
            Binding::new("r", Command::Reverse).footer("reverse").help("reverse the order"),
            Binding::new("g", Command::RaceGhost)
                .footer_if(!is_duel, "ghost")
                .help("race the entry's ghost"),
            Binding::new("x Del", Command::Remove).footer("remove").help("remove it"),
            Binding::new("n", Command::Rename).footer("name").help("change its name"),
            Binding::new("c", Command::ShowCalendar).help("see the daily calendar"),
        ])
        .chain(keys::ways_out("Esc t", Command::Leave).into())
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Route {
        match command {
            Command::Select(step) => {
                self.rows.selection.go(Motion::Rows(step), self.scoreboard(context).len());
            }
            Command::OtherTable(step) => {
                let (tables, index) = self.tables(context);
                self.table = tables[cycle(index, step, tables.len())].clone();
                self.select_rank(1, context);
            }
            Command::Watch => {
                let Some(game) = self.selected_game(context) else { return Route::Stay };
                return Destination::Watch(Box::new(game)).route();
            }
            Command::RaceGhost => {
                let Some(game) = self.selected_game(context) else { return Route::Stay };
                return context.app.race(game);
            }
            Command::Reverse => {
                let rank = self.selected(context).map_or(1, |(rank, _)| rank);
                let profile = &mut context.app.profile;
                profile.set_scores_reversed(!profile.are_scores_reversed());
                self.select_rank(rank, context);
            }
            Command::Rename => self.ask(KeyUse::Text, name_prompt, context),
            Command::Remove => self.ask(KeyUse::Answer, removal_question, context),
            Command::ShowCalendar => {
                return Destination::Calendar(context.app.profile.daily()).route();
            }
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
        match self.rows.update(input, self.scoreboard(context).len()) {
            Some(TableEvent::Row(row)) if row == selected => self.execute(Command::Watch, context),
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
        let order = if context.app.profile.are_scores_reversed() { ", lowest first" } else { "" };
        let mut figures = vec![figure("Table", format!("{} of {}", index + 1, tables.len()), 0)];
        if let TableId::Duel(rival, _) = self.table {
            let tally = narration::tally(rival, &context.app.profile.scores().matches(rival));
            figures.insert(0, figure("Matches", tally, 0));
        }
        layout.header(frame, &format!("High scores{order}"), &figures);
        frame.render_widget(theme.panel(&narration::table_title(&self.table)), layout.body);

        let scoreboard = self.scoreboard(context);
        let inside = layout.body.inner(Margin::new(2, 1));
        if scoreboard.is_empty() {
            frame.render_widget("No scores yet", centered(inside, Size::new(13, 1)));
        } else {
            let table = score_table::full(scoreboard, theme);
            frame.render_stateful_widget(table, inside, &mut self.rows);
        }
        if let Some(question) = &mut self.question {
            layout.popup(frame, &mut question.popup, self.rows.selection.selected_area());
        }
    }
}
