//! What holds for every file that the user names.

use crate::support::Scratch;

#[test]
fn a_name_that_promises_compression_is_refused() {
    let scratch = Scratch::new();
    for line in ["play --save g.pgn.gz", "play --save g.BZ2", "puzzles --export p.7z", "- out.zst"]
    {
        let run = scratch.run_line(line);
        assert!(run.code == 2 && run.stderr.contains("not be compressed"), "{line}: {run:?}");
    }
    assert!(scratch.names().is_empty());
}

#[cfg(unix)]
#[test]
fn a_killed_runs_leftover_is_cleared_by_a_run_with_another_output() {
    let scratch = Scratch::new();
    let mut killed = scratch.command(&["filter", "-", "-o", "first.pgn"]).spawn().unwrap();
    while scratch.names().is_empty() {
        assert!(killed.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(scratch.names()[0].starts_with(".linked-games-partial-"));

    assert_eq!(scratch.pipe(&["filter", "-", "-o", "second.pgn"], "1. e4 *").code, 0);
    assert_eq!(scratch.names(), ["second.pgn"]);
}

/// Only root can set up another user's files, so for anyone else there is nothing to try.
#[cfg(unix)]
#[test]
fn another_users_file_is_refused_in_a_folder_that_is_open_to_all() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let scratch = Scratch::new();
    scratch.write("in.pgn", "1. e4 *").write("theirs.pgn", "1. d4 *");
    if scratch.path("theirs.pgn").metadata().unwrap().uid() != 0 {
        return;
    }
    let set_mode = |name, mode| {
        fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    };
    // The build folder may be closed to that user.
    let copied =
        Command::new("cp").arg(crate::support::PROGRAM).arg(scratch.path("program")).status();
    assert!(copied.unwrap().success());
    set_mode("", 0o777);
    set_mode("in.pgn", 0o644);
    set_mode("program", 0o755);
    for (mode, reason) in [(0o644, "Permission denied"), (0o666, "would change its owner")] {
        set_mode("theirs.pgn", mode);
        let mut command = Command::new(scratch.path("program"));
        command.args(["filter", "in.pgn", "-o", "theirs.pgn", "--force"]);
        let output = command.current_dir(scratch.path("")).uid(4321).gid(4321).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && stderr.contains(reason), "{stderr}");
        assert_eq!(scratch.read("theirs.pgn"), "1. d4 *");
    }
    assert_eq!(scratch.names(), ["in.pgn", "program", "theirs.pgn"]);
}
