//! What takes the keys away from the board for a while: a popup, a question or an editor.

use chess_core::Move;
use chess_core::tree::{GameTree, NodeId};
use chess_study::analysis::{EditError, NotePlace};
use tui_kit::{KeyCode, TextInput};

use super::AnalysisScreen;
use super::setup::{SetupEditor, SetupOutcome};
use super::tag_form::TagForm;
use crate::narration::analysis::help;
use crate::narration::typed::LONGEST_LINE;
use crate::screens::{Purpose, Route};
use crate::session::analysis::{Command, Edit};
use crate::widgets::choice::{Answer, Choice};
use crate::widgets::event::{Context, Input};
use crate::widgets::popup::Popup;

/// The answers to the question on leaving. The first is the safe one.
const WAYS_TO_LEAVE: [(&str, Option<Command>); 3] = [
    ("Keep them as a draft", None),
    ("Save them", Some(Command::Save(None))),
    ("Discard them", Some(Command::Discard(None))),
];

/// How much of an engine's line tells it from the others.
const NAMED_PLIES: usize = 6;

pub(super) enum Dialog {
    Text(Popup),
    Marks(Choice),
    /// Which of these lines to play.
    Lines(Choice, Vec<Vec<Move>>),
    Leave(Choice),
    Note(NoteEditor),
    Tags(TagForm),
    Setup(SetupEditor),
}

/// The comment on the move in view, on the typing line.
pub(super) struct NoteEditor {
    pub(super) place: NotePlace,
    pub(super) text: TextInput,
}

impl NoteEditor {
    /// A move whose only comment is in front of it has that one edited.
    pub(super) fn new(tree: &GameTree, wanted: NotePlace) -> Self {
        let prose = |place: NotePlace| place.prose(tree.notes(tree.cursor()));
        let is_only_before =
            prose(NotePlace::After).is_empty() && !prose(NotePlace::Before).is_empty();
        let place = if is_only_before { NotePlace::Before } else { wanted };
        let old = prose(place);
        let mut text = TextInput::new(old.len() + LONGEST_LINE);
        text.insert(&old);
        Self { place, text }
    }
}

impl AnalysisScreen {
    pub(super) fn choose_mark(&mut self) {
        if self.session.tree().cursor() == NodeId::ROOT {
            return self.refuse(EditError::AtStart.to_string());
        }
        let marks =
            help::usual_marks().map(|(_, sign, meaning)| format!("{sign:<4} {meaning:<34}"));
        let options = marks.into_iter().chain([format!("{:<39}", "     remove the marks")]);
        self.dialog = Some(Dialog::Marks(Choice::new("Mark the move, or type its sign", options)));
    }

    pub(super) fn choose_line(&mut self, lines: Vec<Vec<Move>>) {
        let position = self.session.tree().position();
        let name = |(number, line): (usize, &Vec<Move>)| {
            format!(
                "{number}  {}",
                crate::words::line(position, line.iter().copied().take(NAMED_PLIES))
            )
        };
        let choice = Choice::new("Play which line?", (1..).zip(&lines).map(name));
        self.dialog = Some(Dialog::Lines(choice, lines));
    }

    pub(super) fn ask_before_leaving(&mut self) {
        let choice =
            Choice::new("Leave with unsaved edits?", WAYS_TO_LEAVE.map(|(label, _)| label));
        self.dialog = Some(Dialog::Leave(choice));
    }

    /// Gives `input` to `dialog`, and puts that back unless it closes.
    pub(super) fn update_dialog(
        &mut self,
        mut dialog: Dialog,
        input: &Input,
        context: &Context,
    ) -> Route {
        let letter = if let Input::Key(key) = input { key.code.as_char() } else { None };
        let route = match &mut dialog {
            Dialog::Text(popup) => (!popup.update(input, context)).then(|| {
                // Whoever starts typing a move has read enough, and should lose no letter.
                let is_typing = input.is_typing() && self.purpose == Purpose::Analysing;
                if is_typing { self.handle(input, context) } else { Route::Stay }
            }),
            Dialog::Marks(choice) => choice.update(input).map(|answer| self.mark(answer, letter)),
            Dialog::Lines(choice, lines) => choice.update(input).map(|answer| {
                let index = match (answer, letter) {
                    (Answer::Chosen(index), _) => Some(index),
                    (_, Some('*')) => Some(choice.selected()),
                    (_, letter) => letter.and_then(|digit| "12345".find(digit)),
                };
                if let Some(line) = index.and_then(|index| lines.get(index)) {
                    self.execute(Command::Play(line.clone()));
                }
                Route::Stay
            }),
            Dialog::Leave(choice) => choice.update(input).map(|answer| self.leave(answer)),
            Dialog::Note(editor) => self.update_note(editor, input),
            Dialog::Tags(form) => self.update_tags(form, input),
            Dialog::Setup(editor) => match editor.update(input, self.bottom, context) {
                Some(SetupOutcome::Done(start)) => {
                    self.execute(Command::New(start));
                    Some(Route::Stay)
                }
                Some(SetupOutcome::Cancelled) => Some(Route::Stay),
                Some(SetupOutcome::Quit) => Some(Route::Quit),
                None => None,
            },
        };
        route.unwrap_or_else(|| {
            self.dialog = Some(dialog);
            Route::Stay
        })
    }

    /// Takes what has been typed into `dialog`, since the program is ending.
    pub(super) fn keep_typing(&mut self, dialog: Dialog) {
        let enter = Input::Key(KeyCode::Enter.into());
        match dialog {
            Dialog::Note(mut editor) => _ = self.update_note(&mut editor, &enter),
            Dialog::Tags(mut form) => _ = self.update_tags(&mut form, &enter),
            _ => {}
        }
    }

    fn mark(&mut self, answer: Answer, letter: Option<char>) -> Route {
        match (answer, letter) {
            (Answer::Chosen(index), _) => {
                let mark = help::usual_marks().get(index).map(|&(mark, ..)| mark);
                let edit = mark.map_or(Edit::Unmark(Vec::new()), |mark| Edit::Mark(vec![mark]));
                self.execute(Command::Edit(edit));
            }
            (_, Some(letter)) => self.input.insert(&format!("mark {letter}")),
            (_, None) => {}
        }
        Route::Stay
    }

    fn leave(&mut self, answer: Answer) -> Route {
        let Answer::Chosen(index) = answer else { return Route::Stay };
        let is_done = WAYS_TO_LEAVE[index].1.clone().is_none_or(|command| self.execute(command));
        if is_done { Route::Back } else { Route::Stay }
    }

    fn update_note(&mut self, editor: &mut NoteEditor, input: &Input) -> Option<Route> {
        match input {
            Input::Key(key) if key.code == KeyCode::Esc => return Some(Route::Stay),
            Input::Key(key) if key.code == KeyCode::Enter => {
                self.execute(Command::Edit(Edit::SetNote(editor.place, editor.text.take())));
                return Some(Route::Stay);
            }
            Input::Key(key) => _ = editor.text.handle_key(*key),
            Input::Paste(text) => editor.text.insert(text),
            _ => {}
        }
        None
    }

    /// A field is taken when it is left. One that is refused keeps the form where it is.
    fn update_tags(&mut self, form: &mut TagForm, input: &Input) -> Option<Route> {
        let next = form.update(input)?;
        self.messages.clear();
        if let Some((name, value)) = form.change()
            && let Err(refusal) = self.session.execute(Command::Edit(Edit::SetTag(name, value)))
        {
            self.refuse(refusal.to_string());
            return next.is_none().then_some(Route::Stay);
        }
        match next {
            Some(index) => form.select(index, &self.session.tree().tags),
            None => return Some(Route::Stay),
        }
        None
    }
}
