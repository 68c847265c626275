//! What the analysis board asks, and shows, in the pane's popups.

use anyhow::{Result, ensure};
use chess_core::pgn::Nag;
use chess_core::tree::NodeId;
use chess_study::analysis::{EditError, NotePlace};
use tui_kit::widgets::{Answer, MenuItem, Popup};

use crate::analysis::command::{Command, Edit, Tool};
use crate::analysis::engine::EngineLine;
use crate::analysis::session::AnalysisSession;
use crate::analysis::words::USUAL_MARKS;
use crate::board::commands::Command as AnyCommand;
use crate::board::pane::BoardPane;
use crate::words::{self, annotation};

/// The answers to the question on leaving. The first is the safe one.
const WAYS_TO_LEAVE: [(&str, Command); 3] = [
    ("Keep them as a draft", Command::Leave),
    ("Save them", Command::SaveAndLeave),
    ("Discard them", Command::DiscardAndLeave),
];

/// How much of an engine's line tells it from the others.
const NAMED_PLIES: usize = 6;

pub(super) fn ask_before_leaving(pane: &mut BoardPane<AnalysisSession>) {
    let popup = Popup::choice("Leave with unsaved edits?", WAYS_TO_LEAVE.map(|(label, _)| label));
    pane.ask(popup, |answer| {
        let Answer::Chosen(index) = answer else { return None };
        Some(AnyCommand::Session(WAYS_TO_LEAVE[index].1.clone()))
    });
}

pub(super) fn choose_mark(pane: &mut BoardPane<AnalysisSession>) -> Result<()> {
    ensure!(pane.session().tree().cursor() != NodeId::ROOT, EditError::AtStart);
    let marks = USUAL_MARKS.map(Nag);
    let item = |mark: Nag| MenuItem::new(mark.words().unwrap_or_default()).key(mark.to_string());
    let items = marks.map(item).into_iter().chain([MenuItem::new("remove the marks")]);
    let popup = Popup::choice("Mark the move, or type its sign", items);
    pane.ask_or_type(popup, move |answer, typed| {
        let command = match answer {
            Answer::Chosen(index) if index < marks.len() => Edit::Mark(vec![marks[index]]).into(),
            Answer::Chosen(_) => Edit::Unmark(Vec::new()).into(),
            _ => Tool::TypeMark(typed?).into(),
        };
        Some(AnyCommand::Session(command))
    });
    Ok(())
}

pub(super) fn choose_line(lines: Vec<EngineLine>, pane: &mut BoardPane<AnalysisSession>) {
    let position = pane.session().tree().position();
    let item = |(number, line): (usize, &EngineLine)| {
        let moves = line.moves.iter().copied().take(NAMED_PLIES);
        MenuItem::new(words::line(position, moves)).key(number.to_string())
    };
    let popup = Popup::choice("Play which line?", (1..).zip(&lines).map(item));
    pane.ask_or_type(popup, move |answer, typed| {
        let index = match answer {
            Answer::Chosen(index) => index,
            _ => typed?.to_digit(10)?.checked_sub(1)? as usize,
        };
        Some(AnyCommand::Session(Command::Play(lines.get(index)?.moves.clone())))
    });
}

pub(super) fn show_comment(pane: &mut BoardPane<AnalysisSession>) {
    let tree = pane.session().tree();
    let notes = tree.notes(tree.cursor());
    let paragraphs =
        [NotePlace::Before, NotePlace::After].map(|place| annotation::comment(notes, place));
    pane.ask(Popup::message("Comment", paragraphs.join("\n").trim()), |_| None);
}
