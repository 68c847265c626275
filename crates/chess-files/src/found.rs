//! What could be read of a user's files, with what could not.

use std::mem;
use std::path::Path;

use cli_support::text::printable;
use cli_support::{Document, Store};

/// What was made of the files that could be read.
#[derive(Clone, Debug, Default)]
pub struct Found<T> {
    /// What was asked for.
    pub value: T,
    /// A sentence for each file that cannot be read whole; safe to print.
    pub damage: Vec<String>,
}

impl<T: Document> Found<T> {
    /// The document in `data_folder`, or the default if it cannot be read. No file is changed.
    pub fn peek(data_folder: &Path) -> Self {
        let (value, damage) = match Store::<T>::peek(data_folder) {
            Ok(mut store) => (mem::take(store.get_mut()), store.take_warnings()),
            Err(error) => (T::default(), vec![format!("{error:#}")]),
        };
        Self { value, damage: damage.iter().map(|it| printable(it).into_owned()).collect() }
    }
}
