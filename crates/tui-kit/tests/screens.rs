//! The stack, key maps and widgets, in a small program that a driver works.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::bail;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use tui_kit::testing::{self, Driver};
use tui_kit::widgets::{
    Column, Field, Form, FormState, Menu, Popup, Selection, Table, TableState, TextBox,
};
use tui_kit::{
    App, Binding, Context, Event, Hotspots, Input, KeyCode, KeyEvent, KeyModifiers, Keymap, Route,
    Screen, Stack, Styles,
};

const MENU: [&str; 3] = ["Apple", "Pear", "Quince"];
const ROWS: usize = 1_000_000;

/// What the screens have heard, and what their widgets have answered.
#[derive(Default)]
struct Log {
    lines: Vec<String>,
    cells_built: Cell<usize>,
}

impl App for Log {
    type Destination = &'static str;
    type Target = u16;
}

enum Content {
    Nothing,
    Menu(Selection),
    Table(TableState),
    Form(FormState<&'static str>),
    Popup(Popup),
}

struct Page {
    name: &'static str,
    content: Content,
    minimum_size: Size,
}

fn keymap() -> Keymap<Route<&'static str>> {
    Keymap::from([
        Binding::new("F9", Route::Quit).footer("quit").pinned(),
        Binding::new("F2", Route::Open("second")).footer("open"),
        Binding::new("F3", Route::Replace("third")).footer("replace"),
        Binding::new("F4", Route::Replace("missing")),
        Binding::new("F5", Route::Back).footer("back"),
        Binding::new("F6", Route::Unwind { keep: 0, then: "fresh" }),
        Binding::new("F7", Route::Unwind { keep: 0, then: "missing" }),
    ])
}

impl Screen<Log> for Page {
    fn update(&mut self, input: Input<u16>, context: &mut Context<Log>) -> Route<&'static str> {
        if let Input::Key(key) = input
            && let Some(route) = keymap().command(key)
        {
            return route;
        }
        let line = match &mut self.content {
            Content::Nothing if input == Input::Tick => None,
            Content::Nothing => Some(format!("{}: {input:?}", self.name)),
            Content::Menu(selection) => selection.update(&input, MENU.len()).map(debug),
            Content::Table(table) => table.update(&input, ROWS).map(debug),
            Content::Form(form) => form.update(&input).map(debug),
            Content::Popup(popup) => popup.update(&input).map(debug),
        };
        context.app.lines.extend(line);
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context<Log>, hotspots: &mut Hotspots<u16>) {
        let styles = Styles::default();
        let [body, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        match &mut self.content {
            Content::Nothing => {
                frame.render_widget(self.name, body);
                hotspots.add_with(Rect::new(0, 0, 5, 1), |cell| Some(cell.x));
            }
            Content::Menu(selection) => {
                frame.render_stateful_widget(
                    Menu::new(MENU.map(Into::into), styles),
                    body,
                    selection,
                );
            }
            Content::Table(state) => {
                let columns =
                    vec![Column::new("Number", 7).right_aligned(), Column::new("Name", 8)];
                let cell = |row: usize, column| {
                    context.app.cells_built.update(|count| count + 1);
                    if column == 0 { row.to_string().into() } else { "\x1b[2Jfar too long".into() }
                };
                frame.render_stateful_widget(Table::new(columns, ROWS, cell, styles), body, state);
            }
            Content::Form(state) => Form::new(|_| "White".into(), styles).draw(frame, body, state),
            Content::Popup(popup) => popup.draw(frame, body, styles),
        }
        keymap().footer(styles).draw(frame, footer, hotspots);
    }

    fn minimum_size(&self, _: &Context<Log>) -> Size {
        self.minimum_size
    }

    fn deadline(&self, context: &Context<Log>) -> Option<Instant> {
        Some(context.now + Duration::from_secs(1))
    }

    fn close(&mut self, context: &mut Context<Log>) {
        context.exit_messages.push(format!("{} closed", self.name));
    }
}

fn debug(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

fn start(content: Content, minimum_size: Size) -> Driver<Log> {
    let mut stack = Stack::new(testing::context(Log::default()), |name, _| {
        if name == "missing" {
            bail!("no such screen");
        }
        Ok(Box::new(Page { name, content: Content::Nothing, minimum_size: Size::ZERO }))
    });
    stack.push(Page { name: "first", content, minimum_size });
    Driver::new(stack)
}

fn showing(content: Content) -> Driver<Log> {
    start(content, Size::ZERO)
}

fn form() -> Content {
    let name = Field::text("name", "Name", TextBox::new(6).suggesting("Ada"));
    Content::Form(FormState::new([name, Field::choice("side", "Side")]).with_button("Start"))
}

fn long_help() -> Content {
    Content::Popup(Popup::help("Help", (1..=50).map(|n| (format!("F{n}"), format!("Does {n}.")))))
}

fn log(driver: &Driver<Log>) -> &[String] {
    &driver.context().app.lines
}

#[test]
fn routes_are_followed_and_each_screen_closes_once() {
    let mut driver = showing(Content::Nothing);
    driver.press("F2").shows("second").press("F4").shows("second");
    driver.press("F3").shows("third").press("F5").shows("first");
    assert_eq!(log(&driver), ["second: Failure(\"no such screen\")", "first: Returned"]);

    driver.press("F2 F6").shows("fresh");
    assert!(driver.event(Event::Terminate).has_ended());
    let closed =
        ["second", "third", "second", "first", "fresh"].map(|name| format!("{name} closed"));
    assert_eq!(driver.context().exit_messages, closed);
}

#[test]
fn a_failure_with_no_screen_left_to_hear_it_is_an_exit_message() {
    let mut driver = showing(Content::Nothing);
    assert!(driver.press("F7").has_ended());
    assert_eq!(driver.context().exit_messages, ["first closed", "no such screen"]);
}

#[test]
fn a_screen_out_of_sight_is_told_why_and_gets_neither_keys_nor_ticks() {
    let mut driver = start(Content::Nothing, Size::new(40, 10));
    driver.event(Event::FocusLost).event(Event::Suspend).shows_at_every_size("first");
    driver.resize(39, 10).shows("Needs 40x10").shows("Now 39x10").press("F9");
    let heard = ["Hidden(FocusLost)", "Hidden(Suspended)", "Resized", "Hidden(TooSmall)"];
    assert_eq!(log(&driver)[..4], heard.map(|input| format!("first: {input}")));
    assert_eq!((driver.has_ended(), driver.sleep()), (false, None));
    assert_eq!(driver.resize(40, 10).sleep(), Some(Duration::from_secs(1)));
}

#[test]
fn the_pointer_finds_targets_and_footer_keys() {
    let mut driver = showing(Content::Nothing);
    driver.drag((9, 9), (3, 0));
    assert!(log(&driver)[0].ends_with("target: None }"));
    assert_eq!(log(&driver)[1..], ["first: Drag(3)", "first: Release(3)"]);
    driver.click_on("open").shows("second").click_on("F5").shows("first");
}

#[test]
fn a_narrow_footer_keeps_what_is_pinned() {
    let mut driver = showing(Content::Nothing);
    assert_eq!(driver.resize(37, 1).text(), "F2 open  F3 replace  F5 back  F9 quit");
    assert_eq!(driver.resize(36, 1).text(), "F2 open  F3 replace  F9 quit");
    assert_eq!(driver.resize(4, 1).text(), "F9 q");
}

#[test]
fn keys_match_by_their_modifiers_and_by_the_state() {
    let shared = Keymap::from([Binding::new("Left s", 1), Binding::new("Shift-Left Ctrl-S", 2)]);
    let keymap =
        Keymap::from([Binding::new("s", 3).when(false).help("Save")]).chain(shared.clone());
    let command = |code, modifiers| keymap.command(KeyEvent::new(code, modifiers));
    assert_eq!(command(KeyCode::Char('s'), KeyModifiers::NONE), Some(1));
    assert_eq!(command(KeyCode::Char('s'), KeyModifiers::CONTROL), Some(2));
    assert_eq!(command(KeyCode::Char('S'), KeyModifiers::SHIFT), None);
    assert_eq!(command(KeyCode::Left, KeyModifiers::SHIFT), Some(2));
    assert_eq!(command(KeyCode::Left, KeyModifiers::CONTROL), Some(1));
    assert_eq!(keymap.help(), [("s".to_owned(), "Save".to_owned())]);
    assert!(keymap.clashes().is_empty());
    assert_eq!(shared.with(Binding::new("Ctrl-S", 4)).clashes(), ["Ctrl-S"]);
}

#[test]
fn a_menu_goes_round_by_keys_but_not_by_the_wheel() {
    let mut driver = showing(Content::Menu(Selection::wrapping()));
    driver.resize(20, 2).press("Up").shows("Quince").wheel(2).shows("Quince");
    driver.press("Down").shows("Apple").wheel(1).click_on("Pear");
    assert_eq!(log(&driver), ["1"]);
}

#[test]
fn a_table_builds_only_the_rows_in_view() {
    let mut driver = showing(Content::Table(TableState::default()));
    assert_eq!(driver.context().app.cells_built.get(), 2 * 22);
    assert!(!driver.shows("…").text().contains('\x1b'));
    driver.press("End Down PgUp").shows("999966").lacks("999965");
    driver.click_on("999970").click_on("Name").press("Home").shows("      0  ");
    assert_eq!(log(&driver), ["Row(999970)", "Title(1)"]);
}

#[test]
fn a_form_is_worked_by_the_mouse() {
    let mut driver = showing(form());
    driver.click_on("Side").click_on("White").click_on("◄").click_on("Start");
    let events = ["Left(\"name\")", "Stepped(\"side\", 1)", "Stepped(\"side\", -1)", "Submitted"];
    assert_eq!(log(&driver), events);
}

#[test]
fn a_paste_is_whole_or_refused_aloud() {
    let mut driver = showing(form());
    driver.paste("Marisol").shows("Too long: 6 at most").shows("Ada");
    driver.paste("Zo\u{1b}ë\nA\n").lacks("Too long").lacks("Ada").shows("Zoë A");
    driver.press("Home").write("xy").shows("xZoë A").shows("Too long");
    driver.press("Del").lacks("Too long").shows("xoë A");
}

#[test]
fn a_long_line_scrolls_to_the_cursor() {
    let mut driver = showing(Content::Popup(Popup::prompt("Name", TextBox::new(20))));
    driver.resize(12, 4).write("abcdefgh").shows("│  defgh   │");
    driver.press("Ctrl-U").write("one two").press("Ctrl-W Enter Esc");
    assert_eq!(log(&driver), ["Entered(\"one \")", "Dismissed"]);
}

#[test]
fn a_very_long_line_is_drawn_and_edited_at_either_end() {
    let text = format!("start{}蛇end", "é".repeat(5_000));
    let name = TextBox::new(9_999).with_text(&text);
    let mut driver = showing(Content::Popup(Popup::prompt("Name", name)));
    driver.resize(14, 4).shows("│  éé蛇end   │").press("Left").write("x").shows("│  éé蛇enxd  │");
    driver.press("Home").write("y").shows("│  ystartéé  │");
}

#[test]
fn a_message_is_wrapped_again_for_another_width() {
    let mut driver = showing(Content::Popup(Popup::message("", "one two three")));
    driver.shows("one two three").resize(14, 9).lacks("two three").shows("three");
    driver.resize(80, 24).shows("one two three");
}

#[test]
fn help_scrolls_and_closes_at_any_other_key() {
    let mut driver = showing(long_help());
    driver.shows("Does 20.").lacks("Does 21.").shows("Up and Down scroll");
    driver.press("PgDn PgDn PgDn").shows("Does 50.").wheel(-1).lacks("Does 50.");
    assert_eq!(log(driver.press("x")), ["Dismissed"]);
}

#[test]
fn only_y_confirms_and_a_click_chooses() {
    let mut driver = showing(Content::Popup(Popup::confirmation("Remove", "For good?")));
    assert_eq!(log(driver.press("Enter y")), ["Dismissed", "Confirmed"]);

    let mut driver = showing(Content::Popup(Popup::choice("Fruit", MENU)));
    driver.press("Up Enter").click_on("Pear").click(0, 0);
    assert_eq!(log(&driver), ["Chosen(2)", "Chosen(1)", "Dismissed"]);
}

#[test]
fn every_widget_draws_in_every_small_window() {
    let prompt = Popup::prompt("Name", TextBox::new(9).with_text("蛇使い")).with_text("Who?");
    for content in [
        Content::Menu(Selection::default()),
        Content::Table(TableState::default()),
        form(),
        long_help(),
        Content::Popup(prompt),
        Content::Popup(Popup::choice("Fruit", MENU).with_text("Which?")),
    ] {
        let mut driver = showing(content);
        for columns in 0..14 {
            for rows in 0..6 {
                driver.resize(columns, rows).click(0, 0).press("PgDn");
                assert_eq!(driver.buffer().area.as_size(), Size::new(columns, rows));
            }
        }
    }
}
