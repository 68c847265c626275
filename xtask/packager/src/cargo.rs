//! Asking Cargo about the workspace, and having it build.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub(crate) const PROGRAMS: [&str; 3] = ["chess-cli", "chess-engine", "snake-tui"];

#[derive(Debug, Deserialize)]
pub(crate) struct Metadata {
    pub(crate) target_directory: PathBuf,
    pub(crate) packages: Vec<Package>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) license: Option<String>,
    /// Absent for our own crates.
    pub(crate) source: Option<String>,
    pub(crate) manifest_path: PathBuf,
}

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in `xtask`")
}

pub(crate) fn host() -> Result<String> {
    let version = output_of(cargo().arg("-vV"))?;
    Ok(version
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .context("Cargo names no host")?
        .to_owned())
}

pub(crate) fn metadata(target: &str) -> Result<Metadata> {
    let json = output_of(cargo().args([
        "metadata",
        "--locked",
        "--format-version=1",
        "--filter-platform",
        target,
    ]))?;
    Ok(serde_json::from_str(&json)?)
}

/// The packages whose code is in the programs. Macros and build scripts leave none of their own.
pub(crate) fn shipped_packages<'a>(
    metadata: &'a Metadata,
    target: &str,
) -> Result<Vec<&'a Package>> {
    let options = ["--edges=normal,no-proc-macro", "--prefix=none", "--target", target];
    let tree = output_of(for_programs("tree").args(options))?;
    let is_shipped = |package: &&Package| {
        tree.lines().any(|line| {
            line.split(' ').take(2).eq([&package.name, &format!("v{}", package.version)])
        })
    };
    Ok(metadata.packages.iter().filter(is_shipped).collect())
}

/// Builds as `cargo xtask build` does, and returns the folder of the programs.
pub(crate) fn build_for_this_machine() -> Result<PathBuf> {
    output_of(for_programs("build").arg("--release"))?;
    Ok(metadata(&host()?)?.target_directory.join("release"))
}

/// Builds programs that hold no trace of this machine, and returns their folder.
pub(crate) fn build_for_release(metadata: &Metadata, target: &str) -> Result<PathBuf> {
    // Panic messages name source files, and those of dependencies are named in full.
    let third_party = metadata.packages.iter().filter(|package| package.source.is_some());
    let mut flags: Vec<String> = third_party
        .filter_map(|package| package.manifest_path.ancestors().nth(2))
        .chain([metadata.target_directory.as_path()])
        .map(|folder| format!("--remap-path-prefix={}=deps", folder.display()))
        .collect();
    flags.dedup();
    if target.ends_with("msvc") {
        flags.push("-Clink-arg=/Brepro".to_owned());
    } else if target.contains("windows") {
        flags.push("-Clink-arg=-Wl,--no-insert-timestamp".to_owned());
    }
    let mut build = for_programs("build");
    output_of(
        build
            .args(["--release", "--target", target])
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")),
    )?;
    Ok(metadata.target_directory.join(target).join("release"))
}

/// Runs `command` to a successful end, and returns what it printed.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let name =
        Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn for_programs(subcommand: &str) -> Command {
    let mut command = cargo();
    command
        .args([subcommand, "--locked"])
        .args(PROGRAMS.map(|program| format!("--package={program}")));
    command
}

fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}
