//! Installing under a prefix, and undoing that.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use crate::{cargo, contents};

pub(crate) fn install(prefix: &Path) -> Result<()> {
    let mut files = contents::programs(&cargo::build_for_this_machine()?, &cargo::host()?)?;
    files.extend(contents::manuals()?);
    for (name, bytes) in &files {
        let path = prefix.join(name);
        write(&path, bytes, contents::permissions(name))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Installed {} in {}", cargo::PROGRAMS.join(", "), prefix.join("bin").display());
    Ok(())
}

pub(crate) fn uninstall(prefix: &Path) -> Result<()> {
    let mut removed = 0;
    for name in
        contents::program_paths(&cargo::host()?).into_iter().chain(contents::manuals()?.into_keys())
    {
        let path = prefix.join(name);
        removed +=
            u32::from(remove(&path).with_context(|| format!("cannot remove {}", path.display()))?);
    }
    println!("Removed {removed} files from {}", prefix.display());
    Ok(())
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has permission bits"))]
fn write(path: &Path, bytes: &[u8], permissions: u32) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    // A program that is running cannot be written to, but it can be replaced.
    remove(path)?;
    fs::write(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(permissions))?;
    Ok(())
}

/// Whether there was a file to remove.
fn remove(path: &Path) -> io::Result<bool> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
