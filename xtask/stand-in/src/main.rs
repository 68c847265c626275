//! The stand-in as a program, for trying `chess-cli import` and `chess-cli lichess` by hand.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Parser;
use serde_json::{Deserializer, Value};
use stand_in::{Pace, StandIn, Terms, games};

const THINKING_TIME: Duration = Duration::from_millis(700);

/// Stands in for lichess and chess.com on a loopback port, until it is interrupted
///
/// It prints the value for LICHESS_URL and CHESSCOM_URL, and then one for LICHESS_TOKEN. On both
/// sites, OdilePike has 300 games. On lichess an opponent accepts every seek, challenge and offer,
/// answers the chat, and takes whatever piece it can.
#[derive(Debug, Parser)]
#[expect(clippy::doc_markdown, reason = "this is the text of --help")]
struct Arguments {
    /// Also serve the games of this lichess export, one JSON object a line
    #[arg(long, value_name = "FILE")]
    lichess: Option<PathBuf>,
    /// Also serve these games of chess.com archives, one JSON object a line
    #[arg(long, value_name = "FILE")]
    chesscom: Option<PathBuf>,
    /// Also serve this PGN file as the lichess study AbCd1234
    #[arg(long, value_name = "FILE")]
    study: Option<PathBuf>,
    /// Listen on this port, rather than on any that is free
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// Wait this long after each game of a stream; lichess waits 50
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 0)]
    delay: u64,
    /// Begin with a correspondence game in progress, and two challenges to answer
    #[arg(long)]
    busy: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let stand_in = StandIn::on_port(arguments.port)?;
    stand_in.throttle(Duration::from_millis(arguments.delay));
    stand_in.add_lichess_games((0..300).map(games::lichess));
    stand_in.add_chesscom_games((0..300).map(games::chesscom));
    if let Some(path) = &arguments.lichess {
        stand_in.add_lichess_games(read_games(path)?);
    }
    if let Some(path) = &arguments.chesscom {
        stand_in.add_chesscom_games(read_games(path)?);
    }
    if let Some(path) = &arguments.study {
        stand_in.set_study("AbCd1234", &[&fs::read_to_string(path)?]);
    }
    if arguments.busy {
        let game = stand_in.start_game(Terms { pace: Pace::Days(3), ..Terms::default() });
        game.play_both("e4 e5 Nf3 Nc6");
        stand_in.challenge(Terms { variant: "chess960".to_owned(), ..Terms::default() });
        stand_in.challenge(Terms { variant: "atomic".to_owned(), ..Terms::default() });
    }
    let token = stand_in.token(&["board:play", "challenge:read"]);
    writeln!(io::stdout(), "{}\n{token}", stand_in.address())?;
    loop {
        thread::sleep(THINKING_TIME);
        stand_in.respond();
    }
}

fn read_games(path: &Path) -> Result<Vec<Value>> {
    let read = || -> Result<_> {
        let json = fs::read(path)?;
        Ok(Deserializer::from_slice(&json).into_iter().collect::<Result<_, _>>()?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
