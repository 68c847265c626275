//! A session in a real pseudo-terminal. The program under test is this test binary, run again.

#![cfg(unix)]

use std::time::Duration;
use std::{env, thread};

use ratatui::style::Stylize;
use test_terminal::{Color, Launch, Signal, Terminal, key};
use tui_kit::{Event, KeyCode, Options, Session};

/// Shows the last event. `w` has a thread wake it; `p` and `t` panic here and in a thread.
#[test]
#[ignore = "the other tests run this in a terminal"]
fn program() {
    let Ok(mut session) = Session::start(Options { mouse: true }) else { return };
    let mut shown = "Ready".to_owned();
    loop {
        session.draw(|frame| frame.render_widget(shown.as_str().red().bold(), frame.area()));
        match session.wait(None).unwrap() {
            Event::Terminate => break,
            Event::Key(key) if key.code == KeyCode::Char('p') => panic!("on purpose"),
            Event::Key(key) if key.code == KeyCode::Char('t') => {
                thread::spawn(|| panic!("on purpose"));
            }
            Event::Key(key) if key.code == KeyCode::Char('w') => {
                let wake = session.waker();
                thread::spawn(move || wake());
            }
            Event::Key(_) => {}
            event => shown = format!("{event:?}"),
        }
    }
}

fn launch() -> Launch {
    Launch::new(env::current_exe().unwrap()).args(["program", "--ignored", "--nocapture"])
}

fn ready(launch: Launch) -> Terminal {
    let mut terminal = launch.spawn();
    terminal.wait_for("Ready");
    terminal
}

#[test]
fn every_kind_of_event_arrives() {
    let mut terminal = ready(launch());
    terminal.send("w");
    terminal.wait_for("Wake");
    terminal.paste("pw");
    terminal.wait_for("Paste(\"pw\")");
    terminal.drag((1, 1), (7, 3));
    terminal.wait_for("Up(Left), column: 7, row: 3");
    terminal.send(key::FOCUS_LOST);
    terminal.wait_for("FocusLost");
    terminal.resize(40, 10);
    terminal.wait_for("Resize");
    assert_eq!(terminal.find("size"), Some((2, 0)));
}

#[test]
fn the_terminal_is_restored_however_the_program_ends() {
    for (keys, code) in [(key::CTRL_C, 0), ("p", 101), ("t", 0)] {
        let mut terminal = ready(launch());
        terminal.send(keys);
        assert_eq!(terminal.wait_for_exit(), code);
        terminal.assert_restored();
        let output = String::from_utf8_lossy(terminal.output());
        let after_leaving = output.rsplit("\x1b[?1049l").next().unwrap();
        assert_eq!(after_leaving.contains("on purpose"), keys != key::CTRL_C);
    }
    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP, Signal::SIGQUIT] {
        let mut terminal = ready(launch());
        terminal.signal(signal);
        assert_eq!(terminal.wait_for_exit(), 0);
        terminal.assert_restored();
    }
}

#[test]
fn a_suspended_program_gives_the_terminal_back_and_repaints_later() {
    let mut terminal = ready(launch().in_shell());
    terminal.send(key::CTRL_Z);
    terminal.wait_for_stop();
    terminal.assert_restored();
    terminal.foreground();
    terminal.wait_for("Resume");
    assert!(terminal.screen().alternate_screen());
}

#[test]
fn with_no_shell_to_continue_it_the_program_does_not_stop() {
    let mut terminal = ready(launch());
    terminal.send(key::CTRL_Z);
    terminal.wait_for("Resume");
    terminal.send("w");
    terminal.wait_for("Wake");
}

#[test]
fn keys_are_read_while_standard_input_is_a_pipe() {
    let shell = Launch::new("sh").args(["-c", "echo | \"$0\" program --ignored"]);
    let mut terminal = ready(shell.args([env::current_exe().unwrap()]));
    terminal.send("w");
    terminal.wait_for("Wake");
}

#[test]
fn a_plain_terminal_is_sent_only_what_it_understands() {
    let mut terminal = ready(launch().env("TERM", "xterm").env("LC_ALL", "C"));
    terminal.paste("Zoë");
    terminal.wait_for("Paste(\"Zoe\")");
    let output = String::from_utf8_lossy(terminal.output());
    assert!(output.is_ascii() && output.contains("\x1b[31") && !output.contains("38;5"));
}

#[test]
fn a_closed_terminal_ends_the_program_even_without_a_signal() {
    let script = "trap '' HUP; \"$0\" program --ignored; exit 7";
    let shell = Launch::new("sh").args(["-c", script]).args([env::current_exe().unwrap()]);
    let mut terminal = ready(shell);
    terminal.hang_up();
    assert_eq!(terminal.wait_for_exit(), 7);
}

#[test]
fn a_burst_of_input_is_read_to_its_end() {
    for burst in [key::DOWN.repeat(500), key::WHEEL_DOWN.repeat(100), key::DOWN.repeat(1_500)] {
        let mut terminal = ready(launch());
        terminal.send(&[&burst, "w"].concat());
        terminal.wait_for("Wake");
        terminal.send(&[&burst, key::CTRL_C].concat());
        assert_eq!(terminal.wait_for_exit(), 0);
    }
}

#[test]
fn an_unchanged_screen_is_not_written_again() {
    let mut terminal = ready(launch());
    terminal.send("xyz");
    assert_eq!(terminal.bytes_written_during(Duration::from_millis(200)), 0);
}

#[test]
fn no_color_keeps_bold() {
    let terminal = ready(launch().env("NO_COLOR", "1"));
    let cell = terminal.screen().cell(0, 0).unwrap();
    assert_eq!((cell.fgcolor(), cell.bold()), (Color::Default, true));
}
