//! A data file that a session keeps up to date as it goes.

use std::collections::BTreeSet;
use std::mem;
use std::path::Path;

use anyhow::Result;
use cli_support::{Document, Store};

use crate::context::{Audience, Context, Interface};

/// A document and its file. Trouble with the file never stops the session: it becomes a warning.
/// The default starts afresh and saves nothing.
#[derive(Debug, Default)]
pub(crate) struct Saved<T: Document<Change: std::fmt::Debug>> {
    store: Store<T>,
    warnings: Vec<String>,
    /// Those about damaged files, which a screen has room for only the start of.
    damage: BTreeSet<String>,
}

impl<T: Document<Change: std::fmt::Debug>> Saved<T> {
    /// The user's document. A script may read it, but changes only its own copy.
    pub(crate) fn open(data_folder: &Path, audience: Audience) -> Self {
        let mut saved = Self { store: Store::in_folder(data_folder), ..Self::default() };
        saved.reload();
        if audience == Audience::Script {
            saved.store.detach();
        }
        saved
    }

    pub(crate) fn get(&self) -> &T {
        self.store.get()
    }

    /// Takes in what other screens and programs have saved.
    pub(crate) fn reload(&mut self) {
        let outcome = self.store.refresh();
        self.note(outcome);
    }

    pub(crate) fn change(&mut self, change: T::Change) {
        let outcome = self.store.change([change]);
        self.note(outcome);
    }

    /// Tries once more to save whatever could not be, and notes any trouble for the way out.
    pub(crate) fn close(&mut self, context: &mut Context) {
        let outcome = self.store.save();
        if outcome.is_err() {
            context.app.exit_status = 2;
        }
        self.note(outcome);
        if context.app.interface == Interface::Screen {
            let shown = mem::take(&mut self.damage).into_iter();
            context.exit_messages.extend(shown.filter(|it| !self.warnings.contains(it)));
        }
        context.exit_messages.append(&mut self.warnings);
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// A sentence for each thing that has gone wrong since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    fn note(&mut self, outcome: Result<()>) {
        let damage = self.store.take_warnings();
        self.damage.extend(damage.iter().cloned());
        self.warnings.extend(damage);
        self.warnings.extend(outcome.err().map(|error| format!("{error:#}")));
    }
}
