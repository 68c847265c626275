//! Where data lives.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::Context;
use etcetera::BaseStrategy;

/// The folder for the games' data, which may not exist yet: `linked-games` in `$XDG_DATA_HOME`,
/// `~/.local/share` or, on Windows, `%APPDATA%`.
///
/// # Errors
///
/// If the user has no home folder, and `XDG_DATA_HOME` does not stand in for it.
pub fn data_folder() -> anyhow::Result<PathBuf> {
    // etcetera reads the variable too, but only once it has found a home folder.
    let chosen = env::var_os("XDG_DATA_HOME").map(PathBuf::from);
    let base = match chosen.filter(|path| cfg!(unix) && path.is_absolute()) {
        Some(path) => path,
        None => etcetera::choose_base_strategy()
            .context("cannot find the data folder; set XDG_DATA_HOME to a full path")?
            .data_dir(),
    };
    Ok(base.join("linked-games"))
}

/// Creates `folder` and any missing parents, for their owner's eyes only.
///
/// # Errors
///
/// If one of them cannot be created.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The folder that holds `file`.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `.NAME.SUFFIX` beside `file`. A name with no room for the suffix is shortened.
pub(crate) fn hidden_beside(file: &Path, suffix: &str) -> PathBuf {
    const LONGEST_STEM: usize = 230;
    let mut name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    while name.len() > LONGEST_STEM {
        name.pop();
    }
    file.with_file_name(format!(".{name}.{suffix}"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn new_folders_are_private() -> io::Result<()> {
        let root = tempfile::tempdir()?;
        create_private_folder(&root.path().join("share/games"))?;
        for name in ["share", "share/games"] {
            assert_eq!(root.path().join(name).metadata()?.permissions().mode() & 0o777, 0o700);
        }
        Ok(())
    }
}
