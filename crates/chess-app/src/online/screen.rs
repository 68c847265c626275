//! The import screen. Opening it reads only the disk: the network waits for Enter.

use anyhow::Result;
use chess_online::Account;
use chess_online::import::Reach;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use tui_kit::widgets::{self, FormEvent, Menu, MenuItem, Motion, Selection};
use tui_kit::{Binding, Keymap, Screen};

use super::form::AccountForm;
use super::job::ImportJob;
use super::running::{Finished, Running};
use super::studies::Studies;
use super::words;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::{Destination, Route};
use crate::target::{Hotspots, Input};
use crate::words::{counted, departure};

const PAGE: Size = Size::new(72, 18);
const MOST_MENU_ROWS: usize = 7;

/// A row of the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    /// Review the games that have no review, of which there are this many.
    Review(usize),
    Fetch,
    Add,
    Forget(Account),
}

#[derive(Clone, Copy, Debug)]
enum Command {
    Select(isize),
    Choose,
    Stop,
    Back,
}

/// The remembered accounts and what can be done with them, or the form for another.
pub(crate) struct ImportScreen {
    accounts: Vec<Account>,
    /// Whether any repertoire is a lichess study.
    has_studies: bool,
    selection: Selection,
    /// Shown in place of the menu. It outlives its import, so that a wrong name can be mended.
    form: Option<AccountForm>,
    running: Option<Running>,
    /// How many games awaited a review when the last import ended.
    to_review: usize,
    /// The account that is forgotten if its entry is chosen again at once.
    to_forget: Option<Account>,
    messages: Vec<Message>,
}

impl ImportScreen {
    pub(crate) fn new(chess: &Chess) -> Result<Self> {
        let mut job = job(chess)?;
        let accounts = job.accounts();
        let has_studies = !studies(chess)?.is_empty();
        Ok(Self {
            form: (accounts.is_empty() && !has_studies).then(AccountForm::new),
            accounts,
            has_studies,
            selection: Selection::wrapping(),
            running: None,
            to_review: 0,
            to_forget: None,
            messages: job.take_warnings().into_iter().map(warning).collect(),
        })
    }

    fn has_nothing_to_fetch(&self) -> bool {
        self.accounts.is_empty() && !self.has_studies
    }

    fn entries(&self) -> Vec<Entry> {
        let review = (self.to_review > 0).then_some(Entry::Review(self.to_review));
        let forget = self.accounts.iter().cloned().map(Entry::Forget);
        review.into_iter().chain([Entry::Fetch, Entry::Add]).chain(forget).collect()
    }

    fn item(&self, entry: &Entry) -> MenuItem {
        match entry {
            Entry::Review(games) => {
                MenuItem::new(format!("Review {}", counted(*games as u64, "game")))
            }
            Entry::Fetch if self.accounts.is_empty() => MenuItem::new("Fetch your studies"),
            Entry::Fetch => MenuItem::new("Fetch new games").aside(match &self.accounts[..] {
                [account] => account.to_string(),
                accounts => counted(accounts.len() as u64, "account"),
            }),
            Entry::Add => MenuItem::new("Add an account").aside("lichess or chess.com"),
            Entry::Forget(account) => MenuItem::new("Forget an account").aside(account.to_string()),
        }
    }

    fn keymap(&self) -> Keymap<Command> {
        match &self.running {
            Some(running) if running.is_stopping() => {
                Keymap::from([Binding::new("Esc", Command::Back).footer("back")])
            }
            Some(_) => Keymap::from([Binding::new("Esc", Command::Stop).footer("stop")]),
            None => Keymap::from([
                Binding::new("Up Shift-Tab", Command::Select(-1))
                    .and("Down Tab", Command::Select(1))
                    .footer("choose"),
                Binding::new("Enter Space", Command::Choose).footer("go"),
                Binding::new("Esc q", Command::Back).named("Esc").footer("back").pinned(),
            ]),
        }
    }

    fn react(&mut self, input: &Input, context: &Context) -> Result<Route> {
        if let Input::Failure(cause) = input {
            self.messages = vec![warning(cause.clone())];
        }
        if self.running.is_none() && self.form.is_some() {
            return self.fill_in(input, context);
        }
        let rows = self.entries().len();
        let command = match *input {
            Input::Key(key) => self.keymap().command(key),
            _ => None,
        };
        let command = command.or_else(|| match self.running {
            Some(_) => None,
            None => self.selection.update(input, rows).map(|_| Command::Choose),
        });
        match command {
            Some(Command::Select(step)) => self.selection.go(Motion::Rows(step), rows),
            Some(Command::Choose) => return self.choose(context),
            Some(Command::Stop) => self.running.iter().for_each(Running::stop),
            Some(Command::Back) => return Ok(Route::Back),
            None => {}
        }
        if input.is_action() && self.to_forget.take().is_some() {
            self.messages.clear();
        }
        if let Some(finished) = self.running.as_mut().and_then(Running::poll) {
            self.finish(finished, &context.app)?;
        }
        Ok(Route::Stay)
    }

    fn fill_in(&mut self, input: &Input, context: &Context) -> Result<Route> {
        let Some(form) = &mut self.form else { return Ok(Route::Stay) };
        let Some(event) = form.update(input) else { return Ok(Route::Stay) };
        self.messages.clear();
        match event {
            FormEvent::Submitted => {
                let accounts = vec![form.account()?];
                let reach = form.reach;
                self.start(None, accounts, reach, context)?;
            }
            FormEvent::Cancelled if self.has_nothing_to_fetch() => return Ok(Route::Back),
            FormEvent::Cancelled => self.form = None,
            _ => {}
        }
        Ok(Route::Stay)
    }

    fn choose(&mut self, context: &Context) -> Result<Route> {
        let to_forget = self.to_forget.take();
        self.messages.clear();
        match self.entries().into_iter().nth(self.selection.index()) {
            Some(Entry::Review(_)) => return Ok(Route::Replace(Destination::ReviewNew)),
            Some(Entry::Fetch) => {
                self.start(
                    Some(studies(&context.app)?),
                    self.accounts.clone(),
                    Reach::Owed,
                    context,
                )?;
            }
            Some(Entry::Add) => self.form = Some(AccountForm::new()),
            Some(Entry::Forget(account)) if to_forget.as_ref() == Some(&account) => {
                job(&context.app)?.forget(&account)?;
                self.list_accounts(&context.app)?;
                let news = format!("{account} is forgotten. The games stay in your library.");
                self.messages.push(Message(Tone::Plain, news));
            }
            Some(Entry::Forget(account)) => {
                let question = format!("Press Enter again to forget {account}. The games stay.");
                self.messages.push(Message(Tone::Important, question));
                self.to_forget = Some(account);
            }
            None => {}
        }
        Ok(Route::Stay)
    }

    fn start(
        &mut self,
        studies: Option<Studies>,
        accounts: Vec<Account>,
        reach: Reach,
        context: &Context,
    ) -> Result<()> {
        let chess = &context.app;
        let running =
            Running::start(job(chess)?, chess.library(), studies, accounts, reach, &context.waker);
        self.running = Some(running);
        Ok(())
    }

    fn finish(&mut self, finished: Finished, chess: &Chess) -> Result<()> {
        self.running = None;
        self.to_review = finished.to_review;
        self.messages.extend(finished.studies.into_iter().map(|outcome| match outcome {
            Ok(news) => Message(Tone::Plain, news),
            Err(failure) => warning(failure.to_string()),
        }));
        for report in &finished.reports {
            self.messages.extend(words::tally(report).map(|text| Message(Tone::Important, text)));
            self.messages.extend(words::failure(report).map(warning));
        }
        let lapses = departure::lapses_made_due(&finished.lapses);
        self.messages.extend(lapses.map(|text| Message(Tone::Important, text + ".")));
        self.messages.extend(finished.lapses.warnings.into_iter().map(warning));
        self.messages.extend(finished.warnings.into_iter().map(warning));
        if finished.reports.iter().all(|report| report.is_remembered) {
            self.form = None;
        }
        self.list_accounts(chess)
    }

    fn list_accounts(&mut self, chess: &Chess) -> Result<()> {
        self.accounts = job(chess)?.accounts();
        self.selection.select(0);
        if self.has_nothing_to_fetch() {
            self.form.get_or_insert_with(AccountForm::new);
        }
        Ok(())
    }
}

fn job(chess: &Chess) -> Result<ImportJob> {
    ImportJob::new(&chess.library(), chess.data_folder()?, chess.network.clone())
}

fn studies(chess: &Chess) -> Result<Studies> {
    Ok(Studies::new(chess.data_folder()?, chess.network.clone()))
}

fn warning(text: String) -> Message {
    Message(Tone::Warning, text)
}

fn progress(running: &Running) -> Vec<Message> {
    let aside = if running.is_stopping() {
        "Stopping."
    } else {
        "Games are stored as they come. If you stop, the next import goes on from there."
    };
    vec![Message(Tone::Important, running.progress.clone()), Message(Tone::Quiet, aside.to_owned())]
}

impl Screen<Chess> for ImportScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        self.react(&input, context).unwrap_or_else(|error| {
            self.messages.push(warning(format!("{error:#}")));
            Route::Stay
        })
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let styles = theme.styles();
        let [heading, body, last_row] = Layout::vertical([Length(2), Fill(1), Length(1)])
            .areas(widgets::centered(frame.area(), PAGE));
        let split = |rows: u16| Layout::vertical([Length(rows), Fill(1)]).spacing(1).areas(body);
        frame.render_widget(Line::from(" Import your games").bold(), heading);

        let mut footer = self.keymap().footer(styles);
        let mut messages = self.messages.clone();
        let mut below = body;
        if let Some(running) = &self.running {
            messages = progress(running);
        } else if let Some(form) = &mut self.form {
            let [fields, rest] = split(form.state.height());
            form.draw(frame, fields, theme);
            footer = form.state.keymap().footer(styles);
            if messages.is_empty() {
                messages.push(Message(Tone::Quiet, form.explanation().to_owned()));
            }
            below = rest;
        } else {
            let items: Vec<_> = self.entries().iter().map(|entry| self.item(entry)).collect();
            let [list, rest] = split(items.len().min(MOST_MENU_ROWS) as u16);
            frame.render_stateful_widget(Menu::new(items, styles), list, &mut self.selection);
            below = rest;
        }
        if self.running.is_none() && self.messages.is_empty() {
            let command = context.app.profile.command("import FILE --player NAME");
            let advice = ["To import a PGN file instead, quit and run:".to_owned(), command];
            messages.extend(advice.map(|line| Message(Tone::Quiet, line)));
        }
        frame.render_widget(Messages(&messages, theme), below.inner(Margin::new(1, 0)));
        footer.draw(frame, last_row, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
