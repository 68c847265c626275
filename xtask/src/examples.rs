//! Running the examples in the manual.
//!
//! A `console` block holds commands, each after `$ `, and what they print; a line of `...` stands
//! for any lines. Each page runs in a scratch folder with a copy of `fixtures/` and no data.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::workspace::{NO_SITES, Programs, files_below, root};

#[derive(Debug, PartialEq, Eq)]
struct Example<'a> {
    command: &'a str,
    output: Vec<&'a str>,
}

pub(crate) fn run(programs: &Programs) -> Result<()> {
    if !cfg!(unix) {
        println!("The manual's examples are for a POSIX shell, so they were not run.");
        return Ok(());
    }
    let mut pages = files_below(&root().join("docs"))?;
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root().join("README.md"));
    let mut passed = 0;
    let mut failed = 0;
    for page in pages {
        let scratch = tempfile::tempdir()?;
        for fixture in files_below(&root().join("fixtures"))? {
            let copy = scratch.path().join(fixture.strip_prefix(root())?);
            copy.parent().map(fs::create_dir_all).transpose()?;
            fs::copy(fixture, copy)?;
        }
        for Example { command, output } in parse(&fs::read_to_string(&page)?) {
            let actual = execute(command, programs, scratch.path())?;
            if matches(&output, &actual.lines().map(str::trim_end).collect::<Vec<_>>()) {
                passed += 1;
            } else {
                failed += 1;
                println!(
                    "{}: $ {command}\nexpected:\n{}\nactual:\n{actual}",
                    page.display(),
                    output.join("\n")
                );
            }
        }
    }
    println!("examples: {passed} passed, {failed} failed");
    ensure!(failed == 0 && passed > 0, "the manual's examples did not all pass");
    Ok(())
}

fn parse(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example<'_>> = Vec::new();
    let mut lines = page.lines();
    while lines.any(|line| line == "```console") {
        for line in lines.by_ref().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push(Example { command, output: Vec::new() }),
                (None, Some(example)) => example.output.push(line.trim_end()),
                (None, None) => {}
            }
        }
    }
    examples
}

/// What `command` prints on both streams. `cargo run -q --release -p X --` runs the `X` just built.
fn execute(command: &str, programs: &Programs, folder: &Path) -> Result<String> {
    let command = match command.strip_prefix("cargo run -q --release -p ") {
        Some(rest) => rest.replacen(" -- ", " ", 1),
        None => command.to_owned(),
    };
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths([programs.folder.clone()].into_iter().chain(env::split_paths(&inherited)))?;
    let (mut reader, writer) = io::pipe()?;
    let mut child = Command::new("sh")
        .args(["-c", &command])
        .current_dir(folder)
        .env("PATH", path)
        .env("XDG_DATA_HOME", folder.join("data"))
        .envs(NO_SITES)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let mut output = String::new();
    reader.read_to_string(&mut output)?;
    child.wait()?;
    Ok(output)
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_console_blocks_are_examples() {
        let page = "```sh\n$ skipped\n```\n```console\n$ first\na\n$ second\n```\ntext";
        let expected = [
            Example { command: "first", output: vec!["a"] },
            Example { command: "second", output: vec![] },
        ];
        assert_eq!(parse(page), expected);
    }

    #[test]
    fn dots_stand_for_any_lines_and_nothing_else_is_forgiven() {
        assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
        assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
        assert!(!matches(&["a"], &["a", "b"]) && !matches(&["a", "b"], &["a"]));
    }
}
