//! Editing a comment on the typing line, and the tags on a form.

use chess_core::pgn::Tags;
use chess_core::tree::GameTree;
use chess_study::analysis::{FIXED_TAGS, NotePlace, STANDARD_TAGS};
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use tui_kit::widgets::{Field, Form, FormEvent, FormState, PopupFrame, TextBox};
use tui_kit::{Binding, Keymap};

use crate::analysis::command::Edit;
use crate::analysis::session::AnalysisSession;
use crate::board::commands::Command;
use crate::board::pane::BoardPane;
use crate::board::reply::Reply;
use crate::board::session::{LONGEST_LINE, Session};
use crate::context::Context;
use crate::target::Input;
use crate::theme::Theme;

const FORM_COLUMNS: u16 = 54;
/// The rows at the foot of the window that the form leaves free, for a refusal and the footer.
const FREE_ROWS: u16 = 5;

/// Something that takes every input until it closes.
#[derive(Debug)]
pub(super) enum Editor {
    Note(NotePlace, TextBox),
    Tags(TagForm),
}

/// The usual tags and the game's others. A field is taken when it is left.
#[derive(Debug)]
pub(super) struct TagForm {
    form: FormState<String>,
    /// The tag that is being typed, and what its field showed at first.
    name: String,
    old_value: String,
    last_name: String,
}

#[derive(Clone, Copy, Debug)]
enum NoteKey {
    Keep,
    Cancel,
}

impl Editor {
    /// A move whose only comment is in front of it has that one edited.
    pub(super) fn of_note(tree: &GameTree, wanted: NotePlace) -> Self {
        let prose = |place: NotePlace| place.prose_as_written(tree.notes(tree.cursor()));
        let is_only_before =
            prose(NotePlace::After).is_empty() && !prose(NotePlace::Before).is_empty();
        let place = if is_only_before { NotePlace::Before } else { wanted };
        Self::Note(place, text_box(&prose(place)))
    }

    pub(super) fn of_tags(tags: &Tags) -> Self {
        let is_other = |name: &&str| !STANDARD_TAGS.contains(name) && !FIXED_TAGS.contains(name);
        let others = tags.distinct().map(|(name, _)| name).filter(is_other);
        let names: Vec<&str> = STANDARD_TAGS.into_iter().chain(others).collect();
        let field = |&name: &&str| Field::text(name.into(), name, text_box(value_of(name, tags)));
        let form = FormState::new(names.iter().map(field));
        let name: String = form.focused();
        let old_value = form.text(&name).to_owned();
        Self::Tags(TagForm { form, name, old_value, last_name: names[names.len() - 1].into() })
    }

    /// The edit that has been typed so far, if any.
    pub(super) fn edit(&self) -> Option<Edit> {
        match self {
            Self::Note(place, text) => Some(Edit::SetNote(*place, text.text().into())),
            Self::Tags(form) => form.edit(),
        }
    }

    /// The keys, for the footer.
    pub(super) fn keymap(&self) -> Keymap<()> {
        match self {
            Self::Note(..) => Keymap::default().showing(note_keys()),
            Self::Tags(_) => Keymap::from([
                Binding::new("Enter", ()).footer("next"),
                Binding::new("Up", ()).and("Down", ()).footer("field"),
                Binding::new("Ctrl-U", ()).footer("clear"),
                Binding::new("Esc", ()).footer("close"),
            ]),
        }
    }
}

/// Gives `input` to the `editor` that is open, which may close it.
pub(super) fn update(
    editor: &mut Option<Editor>,
    input: &Input,
    pane: &mut BoardPane<AnalysisSession>,
    context: &mut Context,
) {
    let is_open = match editor {
        None => false,
        Some(Editor::Tags(form)) => form.update(input, pane, context),
        Some(Editor::Note(place, text)) => {
            let key = if let Input::Key(key) = *input { note_keys().command(key) } else { None };
            match key {
                Some(NoteKey::Keep) => {
                    let edit = Edit::SetNote(*place, text.take());
                    pane.execute(Command::Session(edit.into()), context);
                }
                Some(NoteKey::Cancel) => {}
                None => _ = text.update(input),
            }
            key.is_none()
        }
    };
    if !is_open {
        *editor = None;
    }
}

impl TagForm {
    /// Draws the form over the upper part of the window.
    pub(super) fn draw(&mut self, frame: &mut Frame, theme: &Theme) {
        let height = frame.area().height.saturating_sub(FREE_ROWS);
        let area = Rect { height, ..frame.area() };
        let size = Size::new(FORM_COLUMNS, self.form.height());
        let border = PopupFrame::new("Tags", size, theme.styles());
        frame.render_widget(&border, area);
        let form = Form::new(|_: &String| Line::default(), theme.styles());
        form.draw(frame, border.inner(area), &mut self.form);
    }

    /// Says whether the form stays open. A value that is refused keeps the focus.
    fn update(
        &mut self,
        input: &Input,
        pane: &mut BoardPane<AnalysisSession>,
        context: &mut Context,
    ) -> bool {
        let event = self.form.update(input);
        if matches!(event, None | Some(FormEvent::Edited(_))) {
            return true;
        }
        let is_cancelled = event == Some(FormEvent::Cancelled);
        pane.clear_messages();
        if let Some(edit) = self.edit()
            && let Err(reason) = pane.session_mut().execute(edit.into(), context)
        {
            pane.show(Reply::Refusal(reason.to_string()));
            self.form.focus(&self.name);
            return !is_cancelled;
        }
        // The game may spell a value in its own way, as it does a result.
        self.form.set_text(&self.name, value_of(&self.name, &pane.session().tree().tags));
        if event == Some(FormEvent::Submitted) {
            if self.name == self.last_name {
                return false;
            }
            self.form.move_focus(1);
        }
        self.name = self.form.focused();
        self.old_value = self.form.text(&self.name).to_owned();
        !is_cancelled
    }

    fn edit(&self) -> Option<Edit> {
        let value = self.form.text(&self.name);
        let is_changed = value.trim() != self.old_value.trim();
        is_changed.then(|| Edit::SetTag(self.name.clone(), value.into()))
    }
}

fn note_keys() -> Keymap<NoteKey> {
    Keymap::from([
        Binding::new("Enter", NoteKey::Keep).footer("keep"),
        Binding::note("Ctrl-U").footer("clear"),
        Binding::new("Esc", NoteKey::Cancel).footer("cancel"),
    ])
}

/// A box with `text` in it, and room for a line more.
fn text_box(text: &str) -> TextBox {
    let mut text_box = TextBox::verbatim(text.chars().count() + LONGEST_LINE);
    text_box.set_text(text);
    text_box
}

/// PGN's ways to say "unknown" would only have to be deleted before typing.
fn value_of<'a>(name: &str, tags: &'a Tags) -> &'a str {
    tags.get(name).filter(|value| !matches!(*value, "?" | "*" | "????.??.??")).unwrap_or_default()
}
