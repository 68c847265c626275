//! The release archive.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::archive::Format;
use crate::trial::try_out;
use crate::{cargo, contents, notices};

const NAME: &str = concat!("linked-games-", env!("CARGO_PKG_VERSION"));

pub(crate) fn run(target: Option<String>) -> Result<()> {
    let host = cargo::host()?;
    let target = target.unwrap_or_else(|| host.clone());
    let metadata = cargo::metadata(&target)?;
    let notices = notices::render(&cargo::shipped_packages(&metadata, &target)?)?;

    let mut files = contents::programs(&cargo::build_for_release(&metadata, &target)?, &target)?;
    files.extend(contents::manuals()?);
    files.extend(contents::documents()?);
    files.insert("THIRD-PARTY-NOTICES.txt".to_owned(), notices.into_bytes());

    let format = Format::for_target(&target);
    let folder = format!("{NAME}-{target}");
    let archive = format.pack(&folder, &files)?;
    if target == host {
        let elsewhere = tempfile::tempdir()?;
        format.unpack(&archive, elsewhere.path())?;
        try_out(&elsewhere.path().join(&folder)).context("the packaged programs do not work")?;
    }

    let dist = metadata.target_directory.join("dist");
    let path = dist.join(format!("{folder}.{}", format.extension()));
    fs::create_dir_all(&dist)?;
    fs::write(&path, archive)?;
    fs::write(dist.join("SHA256SUMS"), checksums(&dist)?)?;
    let verdict =
        if target == host { "unpacked and run" } else { "not run: it is for another platform" };
    println!("Wrote {} ({verdict}) and SHA256SUMS", path.display());
    Ok(())
}

/// A line for each archive of this version, in the form that `sha256sum --check` reads.
fn checksums(dist: &Path) -> Result<String> {
    let mut paths: Vec<_> =
        fs::read_dir(dist)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    let mut lines = String::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(NAME) {
            Sha256::digest(fs::read(path)?)
                .iter()
                .try_for_each(|byte| write!(lines, "{byte:02x}"))?;
            writeln!(lines, "  {name}")?;
        }
    }
    Ok(lines)
}
