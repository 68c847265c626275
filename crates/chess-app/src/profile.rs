//! Whose games, puzzles and settings the program works on.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use chess_files::library::Library;
use chess_online::{LOGIN_ADVICE, login};
use cli_support::text::printable;

use crate::preferences;

/// The most characters in a profile's name.
const LONGEST_NAME: usize = 40;
/// A name that is this many edits from another may be a slip for it.
const MOST_SLIPS: usize = 2;

/// The `--profile` option. Without it, the data is the user's own.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Profile {
    /// Keep games, puzzles and settings apart under this name, such as a pupil's
    #[arg(id = "profile", long, global = true, value_name = "NAME", value_parser = name)]
    #[arg(display_order = usize::MAX)]
    name: Option<String>,
}

impl Profile {
    /// Its name as it was typed, unless it is the user's own.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where its data is kept. The folder may not exist yet.
    ///
    /// # Errors
    ///
    /// If the system names no folder for data.
    pub fn data_folder(&self) -> Result<PathBuf> {
        let own = cli_support::data_folder()?;
        // Some file systems tell `Ada` from `ada` and some do not, so a profile never does.
        Ok(match &self.name {
            Some(name) => own.join("profiles").join(name.to_lowercase()),
            None => own,
        })
    }

    /// Whether it has a name, under which nothing has been kept yet.
    pub(crate) fn is_new(&self) -> bool {
        self.name.is_some() && self.data_folder().is_ok_and(|folder| !folder.exists())
    }

    /// What to say if it is new, since a mistyped name would otherwise look like lost data.
    pub fn notice(&self) -> Option<String> {
        if !self.is_new() {
            return None;
        }
        let notice = format!("The profile `{}` is new, and starts empty.", self.name()?);
        Some(match self.similar_name() {
            Some(meant) => format!("{notice} Did you mean `{meant}`?"),
            None => notice,
        })
    }

    /// The name of the existing profile that this one's nearly spells.
    fn similar_name(&self) -> Option<String> {
        let own = self.name()?.to_lowercase();
        let profiles = fs::read_dir(self.data_folder().ok()?.parent()?).ok()?;
        let names = profiles.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let (slips, nearest) =
            names.map(|name| (strsim::damerau_levenshtein(&own, &name), name)).min()?;
        (slips <= MOST_SLIPS).then_some(nearest)
    }

    /// Its games, which know the name in its settings. Any fault in those is reported at once.
    ///
    /// # Errors
    ///
    /// If the system names no folder for data.
    pub fn library(&self) -> Result<Library> {
        let folder = self.data_folder()?;
        let (preferences, warnings) = preferences::load(&folder);
        for warning in warnings {
            writeln!(io::stderr(), "{}", printable(&warning)).ok();
        }
        Ok(Library::new(Some(&folder)).with_name(preferences.name()))
    }

    /// The command line that runs `chess-cli` with these `arguments` on this profile, for advice.
    pub fn command(&self, arguments: &str) -> String {
        match &self.name {
            Some(name) if name.contains(' ') => {
                format!("chess-cli {arguments} --profile \"{name}\"")
            }
            Some(name) => format!("chess-cli {arguments} --profile {name}"),
            None => format!("chess-cli {arguments}"),
        }
    }

    /// `error` in words. Each profile has its own token, so advice to log in names this one, and
    /// says so if a token in the environment would still take its place.
    pub(crate) fn explain(&self, error: &impl Display) -> String {
        let mut advice = format!("run `{}`", self.command("lichess login"));
        if login::is_token_in_environment() {
            advice = format!("unset {} and {advice}", login::TOKEN_VARIABLE);
        }
        format!("{error:#}").replace(LOGIN_ADVICE, &advice)
    }
}

/// A name that is safe as a folder's on every system.
fn name(text: &str) -> Result<String> {
    let name = text.trim();
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_.".contains(letter);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
        "a profile's name starts with a letter or digit, and has only those, spaces and `-_.`"
    );
    ensure!(
        name.chars().count() <= LONGEST_NAME,
        "a profile's name has at most {LONGEST_NAME} characters"
    );
    Ok(name.to_owned())
}
