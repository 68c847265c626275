//! Choosing a PGN file to open, by typing its path or from a list.

use std::path::{self, PathBuf};

use anyhow::{Context as _, Result, ensure};
use chess_files::collection::{Collection, ListedGame};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_kit::widgets::{self, Edit, Menu, MenuItem, Motion, Selection, TextBox};
use tui_kit::{Binding, Keymap, Screen};

use super::folder_list::{Choice, FolderList};
use crate::background::Background;
use crate::board::command_table;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::{Destination, Purpose, Route};
use crate::target::{Hotspots, Input};

const LONGEST_PATH: usize = 4_096;
const PAGE: Size = Size::new(76, 24);
const LABEL: &str = " File: ";

#[derive(Clone, Copy, Debug)]
enum Command {
    Select(Motion),
    Complete,
    Open,
    Back,
}

pub(crate) struct OpenFileScreen {
    typed: TextBox,
    folder: FolderList,
    choices: Vec<Choice>,
    selection: Selection,
    /// The first game of a file that is being listed.
    reading: Option<Background<Result<ListedGame>>>,
    failure: Option<String>,
}

impl OpenFileScreen {
    pub(crate) fn new() -> Self {
        let mut folder = FolderList::default();
        Self {
            typed: TextBox::new(LONGEST_PATH).placeholder("type or paste a path, or choose below"),
            choices: folder.matching(""),
            folder,
            selection: Selection::default(),
            reading: None,
            failure: None,
        }
    }

    fn keymap() -> Keymap<Command> {
        let rows = |step| Command::Select(Motion::Rows(step));
        let pages = |step| Command::Select(Motion::Pages(step));
        Keymap::from([
            Binding::new("Up", rows(-1)).and("Down", rows(1)).footer("choose"),
            Binding::new("PgUp", pages(-1)).and("PgDn", pages(1)),
            Binding::new("Tab", Command::Complete).footer("complete"),
            Binding::new("Enter", Command::Open).footer("open"),
            Binding::new("Esc", Command::Back).footer("back").pinned(),
        ])
    }

    fn read(&mut self, input: &Input) -> Option<Command> {
        if let Input::Key(key) = *input
            && let Some(command) = Self::keymap().command(key)
        {
            return Some(command);
        }
        if matches!(input, Input::Press { .. } | Input::Wheel(_)) {
            return self.selection.update(input, self.choices.len()).map(|_| Command::Open);
        }
        if self.typed.update(input) == Edit::Changed {
            self.list();
        }
        None
    }

    fn list(&mut self) {
        self.choices = self.folder.matching(self.typed.text());
        self.selection.select(0);
    }

    /// What is typed, with the selected choice for its last part.
    fn completed(&self) -> Option<String> {
        Some(self.choices.get(self.selection.index())?.complete(self.typed.text()))
    }

    fn type_in(&mut self, text: &str) {
        self.typed.set_text(text);
        self.list();
    }

    /// Goes into a folder, or starts to read a file. One that is typed in full may have any name.
    fn open(&mut self, context: &Context) -> Result<()> {
        let typed = command_table::path(self.typed.text().trim());
        let path: PathBuf = match self.completed() {
            Some(text) if text.ends_with(path::is_separator) && !typed.is_file() => {
                self.type_in(&text);
                return Ok(());
            }
            Some(text) if !typed.is_file() => command_table::path(&text),
            _ => typed,
        };
        let kind = path.metadata().with_context(|| format!("Cannot open {}", path.display()))?;
        // A pipe or a device could keep the screen waiting, or take its keys.
        ensure!(kind.is_file(), "{} is not a file.", path.display());
        let list = move || Collection::open_quietly(&path);
        self.reading = Some(Background::start(&context.waker, list));
        Ok(())
    }

    fn message(&self) -> Message {
        match &self.failure {
            Some(failure) => Message(Tone::Warning, failure.clone()),
            None if self.reading.is_some() => Message(Tone::Quiet, "Reading the games.".to_owned()),
            None if self.choices.is_empty() => {
                Message(Tone::Quiet, "No folder or PGN file has such a name.".to_owned())
            }
            None => Message(Tone::Quiet, String::new()),
        }
    }

    fn execute(&mut self, command: Command, context: &Context) -> Result<Route> {
        match command {
            Command::Select(motion) => self.selection.go(motion, self.choices.len()),
            Command::Complete => self.completed().into_iter().for_each(|text| self.type_in(&text)),
            Command::Open if self.reading.is_none() => self.open(context)?,
            Command::Open => {}
            Command::Back => return Ok(Route::Back),
        }
        Ok(Route::Stay)
    }

    fn react(&mut self, input: &Input, context: &Context) -> Result<Route> {
        if let Input::Failure(cause) = input {
            self.failure = Some(cause.clone());
        }
        if let Some(first) = self.reading.as_ref().and_then(Background::take) {
            self.reading = None;
            return Ok(Route::Open(Destination::of_file(first?, Purpose::Reading)));
        }
        self.read(input).map_or(Ok(Route::Stay), |command| self.execute(command, context))
    }
}

impl Screen<Chess> for OpenFileScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input.is_action() {
            self.failure = None;
        }
        self.react(&input, context).unwrap_or_else(|error| {
            self.failure = Some(format!("{error:#}"));
            Route::Stay
        })
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        let styles = theme.styles();
        let [heading, typed_row, _, list, message, footer] =
            Layout::vertical([Length(2), Length(1), Length(1), Fill(1), Length(2), Length(1)])
                .areas(widgets::centered(frame.area(), PAGE));
        let [label, typed] =
            Layout::horizontal([Length(LABEL.len() as u16), Fill(1)]).areas(typed_row);
        frame.render_widget(Line::from(" Open a PGN file").bold(), heading);
        frame.render_widget(Span::styled(LABEL, theme.accent), label);
        self.typed.draw(frame, typed, styles);
        let items = self.choices.iter().map(|choice| MenuItem::new(choice.complete("")));
        frame.render_stateful_widget(Menu::new(items, styles), list, &mut self.selection);
        frame.render_widget(Messages(&[self.message()], theme), message);
        Self::keymap().footer(styles).draw(frame, footer, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }
}
