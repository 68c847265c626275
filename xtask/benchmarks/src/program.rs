//! Running the released program, as a user would.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::race::verdict;

/// Runs `command` to a successful end, and returns what it printed.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    let printed = String::from_utf8(output.stdout)?;
    ensure!(
        output.status.success(),
        "{name} failed: {}",
        printed.lines().last().unwrap_or_default()
    );
    Ok(printed)
}

pub(crate) fn chess_cli_path() -> Result<OsString> {
    env::var_os("CHESS_CLI").context("run this through `cargo xtask bench`")
}

pub(crate) fn chess_cli_command() -> Result<Command> {
    Ok(Command::new(chess_cli_path()?))
}

pub(crate) fn chess_cli(arguments: &[impl AsRef<str>]) -> Result<String> {
    output_of(chess_cli_command()?.args(arguments.iter().map(AsRef::as_ref)))
}

/// Prints the peak memory of one run beside its limit.
///
/// The system reports only the greatest peak among all of a process's children, so a fresh copy of
/// this program starts the run.
pub(crate) fn report_memory(
    work: &str,
    arguments: &[impl AsRef<OsStr>],
    limit_mib: f64,
) -> Result<()> {
    report_memory_in(tempfile::tempdir()?.path(), work, arguments, limit_mib)
}

/// The same, with `home` for `XDG_DATA_HOME`.
pub(crate) fn report_memory_in(
    home: &Path,
    work: &str,
    arguments: &[impl AsRef<OsStr>],
    limit_mib: f64,
) -> Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.env("XDG_DATA_HOME", home).arg("--peak-memory-of").args(arguments);
    let printed = output_of(&mut command)?;
    match printed.trim().parse::<f64>() {
        Ok(mib) => {
            let verdict = verdict(mib <= limit_mib);
            println!("  {work:<26}{mib:>5.1} MiB   target {limit_mib} MiB {verdict}");
        }
        Err(_) => println!("  {work:<26}not measured on this platform"),
    }
    Ok(())
}

pub(crate) fn print_peak_memory(arguments: &[String]) -> Result<()> {
    let run = chess_cli_command()?.args(arguments).stdout(Stdio::null()).output()?;
    ensure!(run.status.success(), "chess-cli failed: {}", String::from_utf8_lossy(&run.stderr));
    #[cfg(unix)]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        let units_in_a_mib = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
        println!(
            "{}",
            getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as f64 / f64::from(units_in_a_mib)
        );
    }
    Ok(())
}
