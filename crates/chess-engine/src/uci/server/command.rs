//! Reading a GUI's commands.

use chess_core::{Fen, Game, Position, excerpt};

use super::error::CommandError;
use super::go::Go;
use crate::uci::MAX_LINE_BYTES;

/// A command to the engine.
#[derive(Debug)]
pub(super) enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// With its moves played. `None` if it was refused: the one before must not be searched in
    /// its place.
    Position(Option<Box<Game>>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
}

/// The command on a line, if there is one, and the first thing wrong with it. Unknown words are
/// skipped, as the protocol asks, and a `go` is never refused, since the GUI waits for its answer.
pub(super) fn parse(line: &str) -> (Option<Command>, Option<CommandError>) {
    let words: Vec<&str> = line.trim_start_matches('\u{FEFF}').split_whitespace().collect();
    if line.len() > MAX_LINE_BYTES {
        let is_go = words.first() == Some(&"go");
        let command =
            if is_go { Command::Go(Box::new(Go::unreadable())) } else { Command::Position(None) };
        return (Some(command), Some(CommandError::TooLong));
    }
    for (index, &word) in words.iter().enumerate() {
        let arguments = &words[index + 1..];
        let command = match word {
            "uci" => Command::Uci,
            "isready" => Command::IsReady,
            "setoption" => parse_option(arguments),
            "ucinewgame" => Command::NewGame,
            "position" => {
                let (game, error) = match parse_position(arguments) {
                    Ok((game, warning)) => (Some(Box::new(game)), warning),
                    Err(refusal) => (None, Some(refusal)),
                };
                return (Some(Command::Position(game)), error);
            }
            "go" => {
                let (go, error) = Go::parse(arguments);
                return (Some(Command::Go(Box::new(go))), error);
            }
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            "debug" | "register" => break,
            _ => continue,
        };
        return (Some(command), None);
    }
    (None, None)
}

/// The game, and a warning if part of the command was left out of it.
fn parse_position(words: &[&str]) -> Result<(Game, Option<CommandError>), CommandError> {
    const FEN_FIELDS: usize = 6;
    let (start, moves) = split_at_word(words, "moves");
    let keyword = start.iter().position(|word| ["startpos", "fen"].contains(word));
    let mut warning = None;
    let (position, skipped) = match &start[keyword.ok_or(CommandError::PositionMissing)?..] {
        ["fen", rest @ ..] => {
            let (fields, skipped) = rest.split_at(rest.len().min(FEN_FIELDS));
            let fen: Fen = fields.join(" ").parse().map_err(CommandError::Fen)?;
            warning = fen.stale_castling.map(CommandError::StaleCastling);
            (fen.position, skipped)
        }
        startpos => (Position::start(), &startpos[1..]),
    };
    if let Some(word) = skipped.first() {
        warning = Some(CommandError::Skipped(excerpt(word.as_bytes())));
    }
    let mut game = Game::new(position);
    for &text in moves {
        game.position()
            .read_move(text)
            .and_then(|chosen| game.replay(chosen))
            .map_err(|refusal| CommandError::Move { text: excerpt(text.as_bytes()), refusal })?;
    }
    Ok((game, warning))
}

fn parse_option(words: &[&str]) -> Command {
    let named = if words.contains(&"name") { split_at_word(words, "name").1 } else { words };
    let (name, value) = split_at_word(named, "value");
    Command::SetOption { name: name.join(" "), value: value.join(" ") }
}

/// The words before the first `separator`, and those after it.
fn split_at_word<'a>(words: &'a [&'a str], separator: &str) -> (&'a [&'a str], &'a [&'a str]) {
    let at = words.iter().position(|&word| word == separator);
    at.map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn position(line: &str) -> String {
        let (Some(Command::Position(Some(game))), _) = parse(line) else {
            panic!("{:?}", parse(line))
        };
        game.position().to_string()
    }

    #[test]
    fn unknown_words_are_skipped() {
        assert!(matches!(parse("\u{FEFF}uci\r"), (Some(Command::Uci), None)));
        assert!(matches!(parse(" please\tisready now"), (Some(Command::IsReady), None)));
        for line in ["", "xyzzy", "debug on", "register name quit"] {
            assert!(matches!(parse(line), (None, None)), "{line}");
        }
        let after_e4 = position("position startpos moves e2e4");
        assert_eq!(position("position now startpos please moves e2e4"), after_e4);
        assert_eq!(position(&format!("position fen {after_e4} please")), after_e4);
    }

    #[test]
    fn castling_is_read_in_both_notations() {
        for castling in ["e1g1", "e1h1"] {
            let line = format!("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves {castling}");
            assert_eq!(position(&line), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
        }
        let chess960 = "position fen 4k3/8/8/8/8/8/8/5K1R w H - 0 1 moves";
        assert_eq!(position(&format!("{chess960} f1h1")), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
        assert_eq!(position(&format!("{chess960} f1g1")), "4k3/8/8/8/8/8/8/6KR b - - 1 1");
    }

    #[test]
    fn moves_may_be_null_promote_or_go_on_past_a_draw() {
        let line = "position fen 7k/1P6/8/8/8/8/8/K7 b - - 0 1 moves 0000 b7b8b h8g8";
        assert_eq!(position(line), "1B4k1/8/8/8/8/8/8/K7 w - - 1 3");
    }

    #[test]
    fn bad_arguments_are_explained() {
        for (line, message) in [
            ("go depth deep", "`depth` needs a number, not `deep`"),
            ("position", "`position` needs `startpos` or `fen`"),
            ("position fen 8/8 w", "bad FEN: "),
            ("position startpos e2e4", "skipped `e2e4`"),
            ("position startpos moves e2e4 e2e4", "cannot play `e2e4`: "),
            (&" ".repeat(MAX_LINE_BYTES + 1), "the line is longer than 1 MiB"),
        ] {
            let error = parse(line).1.unwrap().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
