//! `chess-cli INPUT [OUTPUT]`.

use std::io::{BufRead, BufReader, Write};

use crate::support::Scratch;

const BOARDS: &str = "8 2: r 8 2 R 8 8\n1 1: k 2 2\n3 3: Q 3 3 q 3 3\n";
const ANSWERS: &str = "r y\n-\nInvalid\n";

#[test]
fn files_as_people_save_them_give_the_same_answers() {
    let utf16 = |encode: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{FEFF}{}", BOARDS.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(encode)
            .collect()
    };
    for file in [
        BOARDS.into(),
        BOARDS.replace('\n', "\r\n").into(),
        BOARDS.replace('\n', "\r").into(),
        BOARDS.trim_end().into(),
        BOARDS.replace(' ', "\t\u{A0} ").into(),
        BOARDS.replace(": ", " :").into(),
        format!("\u{FEFF}# title\n\n{}", BOARDS.replace('\n', "\n \n")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let scratch = Scratch::new();
        let run = scratch.write("in.txt", &file).run(&["in.txt", "out.txt"]);
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "", ""), "{}", file.escape_ascii());
        assert_eq!(scratch.read("out.txt"), ANSWERS);
    }
}

#[test]
fn a_malformed_line_stops_the_answers_and_spares_the_output() {
    let scratch = Scratch::new();
    scratch.write("in.txt", format!("{BOARDS}\n1 1: \x1b 1 1\n{BOARDS}")).write("out.txt", "old");
    let run = scratch.run(&["in.txt"]);
    assert_eq!((run.code, &*run.stdout), (1, ANSWERS));
    assert!(run.stderr.starts_with(r"in.txt:5:6: unknown piece `\u{1b}`"), "{}", run.stderr);

    assert_eq!(scratch.run(&["in.txt", "out.txt"]).code, 1);
    assert_eq!(scratch.run(&["in.txt", "new.txt"]).code, 1);
    assert_eq!((scratch.read("out.txt"), scratch.names().len()), ("old".into(), 2));

    assert_eq!(scratch.run(&["--keep-going", "in.txt", "out.txt"]).code, 1);
    assert_eq!(scratch.read("out.txt"), format!("{ANSWERS}Error\n{ANSWERS}"));
}

#[test]
fn any_number_of_threads_gives_the_same_answers_and_the_first_twenty_faults() {
    let scratch = Scratch::new();
    scratch.write("in.txt", format!("{}oops\n", BOARDS.repeat(3_000)).repeat(25));
    for threads in ["1", "2", "7"] {
        let run = scratch.run(&["in.txt", "--keep-going", "--threads", threads]);
        assert!(run.stdout == format!("{}Error\n", ANSWERS.repeat(3_000)).repeat(25));
        let messages: Vec<&str> = run.stderr.lines().collect();
        assert_eq!(messages.len(), 21);
        assert!(messages[19].starts_with("in.txt:180020:1: `oops`"), "{}", messages[19]);
        assert!(messages[20].starts_with("in.txt: 25 malformed lines"), "{}", messages[20]);
        assert!(scratch.run(&["in.txt", "--threads", threads]).stdout == ANSWERS.repeat(3_000));
    }
}

#[test]
fn a_query_file_is_never_overwritten() {
    let scratch = Scratch::new();
    let titled = format!("My boards\n{BOARDS}");
    scratch.write("in.txt", BOARDS).write("titled.txt", &titled).write("notes.txt", "# soon");
    scratch.write("out.txt", ANSWERS);
    for arguments in [
        ["out.txt", "in.txt"],
        ["in.txt", "in.txt"],
        ["in.txt", "titled.txt"],
        ["notes.txt", "./notes.txt"],
    ] {
        let run = scratch.run(&[arguments[0], arguments[1], "--keep-going"]);
        assert!(run.code == 2 && run.stderr.contains("will not be overwritten"), "{run:?}");
    }
    assert_eq!(
        ["in.txt", "titled.txt", "notes.txt"].map(|name| scratch.read(name)),
        [BOARDS, &titled, "# soon"]
    );
}

#[test]
fn a_line_that_never_ends_is_refused() {
    let mut child = Scratch::new().command(&["-"]).current_dir(".").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b' '; 1 << 12]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"<stdin>:1:1: the line is longer than 1 MiB"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    let mut child =
        scratch.write("in.txt", BOARDS.repeat(50_000)).command(&["in.txt"]).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&*first, output.status.code(), &*output.stderr), ("r y", Some(0), &b""[..]));
}

#[test]
fn usage_mistakes_get_help() {
    let scratch = Scratch::new();
    assert!(scratch.run(&[]).stderr.contains("Examples:"));
    for (arguments, expected) in [
        (&["chekc", "a.pgn", "b.pgn", "--json"][..], "did you mean `check`?"),
        (&["a.txt", "b.txt", "c.txt"], "too many files"),
        (&["--threads", "2", "check", "a.pgn"], "options go after the command"),
        (&["-", "results/"], "cannot write results/"),
        (&["paly"], "did you mean `play`?"),
        (&["missing.txt"], "cannot read missing.txt"),
        (&["-", "--threads", "0"], "1..=256"),
        (&["-", "no/such/folder"], "cannot write no/such/folder"),
    ] {
        let run = scratch.run(arguments);
        assert!(run.code == 2 && run.stderr.contains(expected), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_devices_are_written_through() {
    let scratch = Scratch::new();
    scratch.write("in.txt", BOARDS).write("real.txt", "old");
    std::os::unix::fs::symlink("real.txt", scratch.path("link.txt")).unwrap();
    assert_eq!(scratch.run(&["in.txt", "link.txt"]).code, 0);
    assert!(scratch.path("link.txt").is_symlink());
    assert_eq!(scratch.read("real.txt"), ANSWERS);
    assert_eq!(scratch.run(&["in.txt", "/dev/stderr"]).stderr, ANSWERS);
    let full = scratch.run(&["in.txt", "/dev/full"]);
    assert!(full.code == 2 && full.stderr.contains("cannot write /dev/full"), "{full:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_added_to_and_a_size_limit_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("in.txt", BOARDS).write("log", "keep\n");
    let shell = |script: &str| {
        let mut command = std::process::Command::new("sh");
        command.args(["-c", script, crate::support::PROGRAM]).current_dir(scratch.path(""));
        command.output().unwrap().status.code()
    };
    assert_eq!(shell("$0 in.txt /dev/stdout >>log && $0 in.txt /dev/fd/3 3>>log"), Some(0));
    assert_eq!(shell("ulimit -f 0; $0 in.txt log"), Some(2));
    assert_eq!(scratch.read("log"), format!("keep\n{ANSWERS}{ANSWERS}"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_leaves_the_folder_as_it_was() {
    let scratch = Scratch::new();
    let mut terminal =
        scratch.write("out.txt", "old").terminal(&["-", "out.txt", "--keep-going"]).spawn();
    terminal.send("1 1: k 1 1\noops\n");
    terminal.wait_for("<stdin>:2:1");
    terminal.send("\x03");
    assert_ne!(terminal.wait_for_exit(), 0);
    assert_eq!((scratch.read("out.txt"), scratch.names().len()), ("old".into(), 1));
}

#[cfg(unix)]
#[test]
fn typed_lines_are_answered_as_they_come_even_after_a_slip() {
    let scratch = Scratch::new();
    let mut terminal = scratch.terminal(&["-"]).spawn();
    for (line, answer) in
        [("1 1: k 1 1\n", "k n"), ("1 1: z\n", "unknown piece"), ("2 2: Q 2 2 p 5 5\n", "Q y")]
    {
        terminal.send(line);
        terminal.wait_for(answer);
    }
    terminal.send("\x04");
    assert_eq!(terminal.wait_for_exit(), 1);
}

#[test]
fn the_manuals_are_installed_with_no_input() {
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe(&["--install-manuals", "local"], "").code, 0);
    assert!(scratch.read("local/share/man/man1/chess-engine.1").contains("seed"));
    assert!(
        scratch.read("local/share/bash-completion/completions/chess-cli.bash").contains("perft")
    );
}
