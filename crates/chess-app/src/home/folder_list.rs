//! The folders and files of games that a half-typed path could mean.

use std::fs;
use std::path::{self, Path};

use chess_files::input::may_hold_games;

use crate::board::command_table;

/// What stands for the home folder at the start of a path.
const HOME: &str = "~";

/// A folder, or a file that may hold games. Folders sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    kind: Kind,
    /// The name in lower case, to sort and match by.
    folded: String,
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Folder,
    File,
}

/// What one folder holds. It is read again only when another folder is typed.
#[derive(Debug, Default)]
pub(super) struct FolderList {
    /// As it was typed, with its last separator.
    folder: Option<String>,
    choices: Vec<Choice>,
}

impl FolderList {
    /// Those in the folder of `typed` whose names hold the rest of it. The very name comes first.
    pub(super) fn matching(&mut self, typed: &str) -> Vec<Choice> {
        if typed == HOME {
            return vec![Choice::new(HOME.to_owned(), Kind::Folder)];
        }
        let (folder, part) = split(typed);
        if self.folder.as_deref() != Some(folder) {
            self.folder = Some(folder.to_owned());
            self.choices = read(&Path::new(".").join(command_table::path(folder)));
        }
        let wanted = part.to_lowercase();
        let is_hidden = |choice: &Choice| choice.name != ".." && choice.name.starts_with('.');
        let is_offered = |choice: &&Choice| {
            choice.folded.contains(&wanted) && (part.starts_with('.') || !is_hidden(choice))
        };
        let mut choices: Vec<Choice> = self.choices.iter().filter(is_offered).cloned().collect();
        choices.sort_by_key(|choice| (choice.name != part, choice.name == ".."));
        choices
    }
}

impl Choice {
    fn new(name: String, kind: Kind) -> Self {
        Self { kind, folded: name.to_lowercase(), name }
    }

    /// `typed`, with this in the place of its last part. A folder ends in a separator.
    pub(super) fn complete(&self, typed: &str) -> String {
        let end = if self.kind == Kind::File { "" } else { path::MAIN_SEPARATOR_STR };
        format!("{}{}{end}", split(typed).0, self.name)
    }
}

/// The folder, with its last separator, and what follows.
fn split(typed: &str) -> (&str, &str) {
    typed.split_at(typed.rfind(path::is_separator).map_or(0, |separator| separator + 1))
}

fn read(folder: &Path) -> Vec<Choice> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let choice = |name: String| {
        let path = folder.join(&name);
        if may_hold_games(&path) && path.is_file() {
            return Some(Choice::new(name, Kind::File));
        }
        path.is_dir().then(|| Choice::new(name, Kind::Folder))
    };
    let mut choices: Vec<Choice> = names.chain(["..".to_owned()]).filter_map(choice).collect();
    choices.sort();
    choices
}
