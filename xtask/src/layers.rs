//! Checks that no import in a program climbs a layer, and that no screen imports another.
//!
//! Tests may import anything. Comments do not count.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::workspace::{files_below, root};

/// Top-level modules, from the highest layer down.
type Layers = &'static [&'static str];

const PROGRAMS: [(&str, Layers); 2] = [
    (
        "chess-cli",
        &[
            "cli",
            "commands",
            "screens",
            "lines",
            "widgets",
            "narration",
            "session",
            "storage",
            "input",
        ],
    ),
    (
        "snake-tui",
        &["commands", "cli", "app", "screens", "widgets", "narration", "session", "storage"],
    ),
];

/// The code of one file, and the path of its module.
struct Module {
    path: Vec<String>,
    code: String,
}

pub(crate) fn check() -> Result<()> {
    let mut found = Vec::new();
    for (program, layers) in PROGRAMS {
        let faults = faults(&modules(program)?, layers);
        found.extend(faults.into_iter().map(|fault| format!("{program}: {fault}")));
    }
    ensure!(found.is_empty(), "the layers are broken:\n{}", found.join("\n"));
    Ok(())
}

fn modules(program: &str) -> Result<Vec<Module>> {
    let folder = root().join("crates").join(program).join("src");
    let mut modules = Vec::new();
    for file in files_below(&folder)? {
        let path: Vec<String> = (file.strip_prefix(&folder)?.with_extension("").iter())
            .map(|name| name.to_string_lossy().into_owned())
            .filter(|name| !["mod", "lib", "main"].contains(&name.as_str()))
            .collect();
        let is_test = path.iter().any(|name| ["tests", "testing"].contains(&name.as_str()));
        if file.extension().is_some_and(|end| end == "rs") && !path.is_empty() && !is_test {
            modules.push(Module::new(path, &fs::read_to_string(file)?));
        }
    }
    Ok(modules)
}

fn faults(modules: &[Module], layers: Layers) -> BTreeSet<String> {
    let depth = |name: &str| layers.iter().position(|&layer| layer == name);
    let screens: BTreeSet<&[String]> = (modules.iter())
        .filter(|module| module.path[0] == "screens" && module.code.contains(" Screen for "))
        .filter_map(|module| module.path.get(..2))
        .collect();
    let screen_of = |path: &[String]| path.get(..2).and_then(|top| screens.get(top).copied());

    let mut faults = BTreeSet::new();
    for module in modules {
        let (top, name) = (&module.path[0], module.path.join("::"));
        let Some(own_depth) = depth(top) else {
            faults.insert(format!("`{top}` has no layer in xtask/src/layers.rs"));
            continue;
        };
        for import in module.imports() {
            let climbs = import.first().and_then(|top| depth(top)).is_some_and(|to| to < own_depth);
            let (from, to) = (screen_of(&module.path), screen_of(&import));
            if climbs || (from.is_some() && to.is_some() && from != to) {
                faults.insert(format!("{name} imports {}", import.join("::")));
            }
        }
    }
    faults
}

impl Module {
    fn new(path: Vec<String>, text: &str) -> Self {
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>();
        Self { path, code: code.join("\n") }
    }

    /// Every path in the code that starts with `crate` or `super`, from the crate's root.
    fn imports(&self) -> Vec<Vec<String>> {
        let starts = ["crate::", "super::"].into_iter().flat_map(|word| {
            let all = self.code.match_indices(word).map(|(start, _)| start);
            all.filter(|&start| !self.code[..start].ends_with("::"))
        });
        starts.flat_map(|start| read_paths(&self.code[start..], self.path.clone()).0).collect()
    }
}

/// The paths that `text` starts with, as in `super::{a::B, c}`, followed from the module `path`, and
/// the text after them.
fn read_paths(mut text: &str, mut path: Vec<String>) -> (Vec<Vec<String>>, &str) {
    while !text.starts_with('{') {
        let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        match &text[..text.len() - rest.len()] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" | "" => {}
            name => path.push(name.to_owned()),
        }
        let Some(after) = rest.strip_prefix("::") else { return (vec![path], rest) };
        text = after;
    }
    let mut paths = Vec::new();
    while let Some(item) = text.strip_prefix(['{', ',']) {
        let (more, rest) = read_paths(item.trim_start(), path.clone());
        paths.extend(more);
        text = rest.trim_start_matches(|c| c != ',' && c != '}');
    }
    (paths, text.strip_prefix('}').unwrap_or(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_an_import_is_seen() {
        let modules = [
            ("screens/play", "impl Screen for Play {} use super::{Route, title::Form};"),
            ("screens/play/view", "use super::Play; use super::super::title;"),
            ("screens/title", "impl Screen for Title {} use crate::storage::Library;"),
            ("screens/router", "use super::{play, title};"),
            ("storage", "use crate::{\n storage::{A as B, C},\n screens::Route,\n};"),
            ("storage/file", "// crate::screens\nmod tests {\nuse crate::screens;"),
            ("stray", ""),
        ];
        let modules = modules
            .map(|(path, text)| Module::new(path.split('/').map(String::from).collect(), text));
        assert_eq!(
            Vec::from_iter(faults(&modules, &["screens", "storage"])),
            [
                "`stray` has no layer in xtask/src/layers.rs",
                "screens::play imports screens::title::Form",
                "screens::play::view imports screens::title",
                "storage imports screens::Route",
            ]
        );
    }
}
