//! The keys of the progress screen.

use tui_kit::widgets::Motion;
use tui_kit::{Binding, Keymap};

use super::report::{Action, Report, Step};

#[derive(Clone, Debug)]
pub(super) enum Command {
    /// Turns by this many pages.
    Turn(isize),
    Scroll(Motion),
    Take(Action),
    NextSpeed,
    Back,
    Help,
}

/// The steps of the `report` have their keys on every page.
pub(super) fn keymap(
    report: Option<&Report>,
    can_scroll: bool,
    has_speeds: bool,
) -> Keymap<Command> {
    let pages = Binding::new("Left Shift-Tab", Command::Turn(-1))
        .and("Right Tab", Command::Turn(1))
        .footer("page")
        .help("Turn the page. Or click its name.")
        .when(report.is_some_and(|report| report.pages.len() > 1));
    let rows = Binding::new("Up", Command::Scroll(Motion::Rows(-1)))
        .and("Down", Command::Scroll(Motion::Rows(1)))
        .footer_if(can_scroll, "scroll")
        .help("Scroll. So do the wheel, PgUp, PgDn, Home and End.");
    let leaps = Binding::new("PgUp", Command::Scroll(Motion::Pages(-1)))
        .and("PgDn Space", Command::Scroll(Motion::Pages(1)))
        .and("Home", Command::Scroll(Motion::First))
        .and("End", Command::Scroll(Motion::Last));
    let steps = report.into_iter().flat_map(Report::steps).filter_map(binding);
    steps
        .fold(Keymap::from([pages, rows, leaps]), Keymap::with)
        .with(
            Binding::new("s", Command::NextSpeed)
                .footer("speed")
                .help("Take the games of one speed after another, and then all again.")
                .when(has_speeds),
        )
        .with(Binding::new("Esc q", Command::Back).footer("back").help("Go back.").pinned())
        .with(Binding::new("? F1", Command::Help).footer("help").pinned())
}

fn binding(step: &Step) -> Option<Binding<Command>> {
    let (action, _) = step.action.as_ref()?;
    let binding = Binding::new(&step.key.to_string(), Command::Take(action.clone()));
    Some(match action {
        Action::Practise(Some(topic)) => binding
            .footer_if(step.key == '1', "practise")
            .help(format!("Practise your own positions: {topic}.")),
        Action::Practise(None) => binding.help("Practise all your own mistakes."),
        _ => binding.help(format!("{}.", step.title)),
    })
}
