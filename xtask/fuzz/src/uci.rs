//! Both ends of UCI: a GUI's commands, and another engine's replies.

use chess_core::{Game, Position};
use chess_engine::uci::{self, Identity, InfoReader};

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// Any text may be either.
pub(crate) fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace('\u{FEFF}', "");
    commands(&text);
    replies(&text);
}

/// Every `go` gets one `bestmove`, and all that is said is printable ASCII.
fn commands(text: &str) {
    fn command(line: &str) -> Option<&str> {
        line.split_whitespace().find(|word| COMMANDS.contains(word))
    }
    // Large tables, many threads and searches that are not stopped would only make this slow.
    let is_costly =
        |line: &str| ["hash", "threads"].iter().any(|name| line.to_lowercase().contains(name));
    let lines =
        text.split(['\n', '\r']).filter(|line| !is_costly(line) && command(line) != Some("quit"));
    let input: String = lines.clone().flat_map(|line| [line, "\nstop\n"]).collect();
    let mut output = Vec::new();
    uci::serve(input.as_bytes(), &mut output, 0).unwrap();
    assert!(output.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
    let answers = output.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"bestmove "));
    assert_eq!(answers.count(), lines.filter(|line| command(line) == Some("go")).count());
}

/// Whatever an engine says, the lines made of it are legal.
fn replies(text: &str) {
    let start = Position::start();
    let mut reader = InfoReader::new(&start, &[], 2);
    let mut identity = Identity::default();
    for line in text.lines() {
        reader.read_line(line);
        identity.read_line(line);
    }
    assert!(identity.max_lines() > 0);
    for line in reader.analysis().iter().flat_map(chess_engine::Analysis::lines) {
        let mut game = Game::new(start.clone());
        line.moves().iter().for_each(|&expected| game.replay(expected).unwrap());
    }
}
