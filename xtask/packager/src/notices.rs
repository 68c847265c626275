//! The licences of other people's code in the programs.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::cargo::Package;

const INTRODUCTION: &str = "\
The programs contain the Rust standard library (MIT OR Apache-2.0) and the crates below.
Their licence texts follow the list, each given once. The names of chess openings are from
lichess's catalogue (lichess-org/chess-openings), which is in the public domain (CC0).
";

/// The text of the notices.
///
/// Fails if a package has no licence that we may ship under.
pub(crate) fn render(shipped: &[&Package]) -> Result<String> {
    let mut notices = format!("{INTRODUCTION}\n");
    let mut users_by_text: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in shipped.iter().filter(|package| package.source.is_some()) {
        let Package { name, version, license, .. } = package;
        let license = license.as_ref().with_context(|| format!("{name} names no licence"))?;
        ensure!(!requires_gpl(license), "{name} is under {license}, so it may not be shipped");
        writeln!(notices, "{name} {version}: {license}")?;
        for text in licence_texts(package)? {
            users_by_text.entry(text).or_default().push(name);
        }
    }
    for (text, users) in users_by_text {
        write!(notices, "\n{}\n{}\n\n{text}\n", "=".repeat(79), users.join(", "))?;
    }
    Ok(notices)
}

/// Whether an SPDX expression leaves no choice but some GPL. It errs towards yes.
fn requires_gpl(license: &str) -> bool {
    let is_gpl = |part: &str| part.contains("GPL");
    if license.contains(" AND ") { is_gpl(license) } else { license.split(" OR ").all(is_gpl) }
}

fn licence_texts(package: &Package) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(package.manifest_path.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if ["LICEN", "COPY", "NOTICE"].iter().any(|word| name.contains(word))
            && entry.path().is_file()
        {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).trim().to_owned());
        }
    }
    Ok(texts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gpl_is_refused_unless_there_is_another_choice() {
        let licences = ["MIT", "MIT OR LGPL-2.1", "GPL-3.0-or-later", "(MIT OR ISC) AND GPL-2.0"];
        assert_eq!(licences.map(requires_gpl), [false, false, true, true]);
    }
}
