//! A UCI engine in a process of its own. Whatever it does wrong is an error that names it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use chess_core::{CastlingNotation, Game, Move};

use crate::pace::Pace;

/// An engine that is this late with an answer has hung.
const PATIENCE: Duration = Duration::from_secs(20);

/// The engine under test.
#[derive(clap::Args)]
pub(crate) struct EngineArguments {
    /// The command of the engine to measure [default: `$CHESS_CLI uci`]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// A UCI option for it; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
}

impl EngineArguments {
    /// Our engine gets a fixed `seed`, so that a run limited by nodes can be repeated.
    pub(crate) fn entrant(&self, seed: u64) -> Result<Entrant> {
        let options = self.options.clone();
        if let Some(command) = &self.engine {
            return Ok(Entrant::new(command, options));
        }
        let program = env::var("CHESS_CLI").context("give --engine, or set CHESS_CLI")?;
        Ok(Entrant {
            command: vec![program, "uci".into(), format!("--seed={seed}")],
            options,
            retries: 0,
        })
    }
}

pub(crate) fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// How to start an engine.
#[derive(Clone)]
pub(crate) struct Entrant {
    command: Vec<String>,
    options: Vec<(String, String)>,
    /// How often it is started again after a crash, for one move.
    retries: u8,
}

impl Entrant {
    /// A `command` is the path of a program, or a program and its arguments with spaces between.
    pub(crate) fn new(command: &str, options: Vec<(String, String)>) -> Self {
        let is_path = Path::new(command).is_file();
        let words = if is_path { vec![command] } else { command.split_whitespace().collect() };
        Self { command: words.into_iter().map(str::to_owned).collect(), options, retries: 0 }
    }

    /// For an opponent: it is not what is being tested, and GNU Chess aborts now and then.
    pub(crate) fn restarted_after_crashes(self) -> Self {
        Self { retries: 3, ..self }
    }

    pub(crate) fn with_option(mut self, name: &str, value: &impl ToString) -> Self {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }
}

pub(crate) struct Player {
    /// What it calls itself, and its options.
    pub(crate) name: String,
    /// How often it has been started again in this game.
    pub(crate) restarts: u32,
    entrant: Entrant,
    has_crashed: bool,
    castling: CastlingNotation,
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
}

impl Player {
    pub(crate) fn start(entrant: &Entrant) -> Result<Self> {
        let (program, arguments) = entrant.command.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot start `{program}`"))?;
        let (input, stdout) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        // Only a channel can be read with a timeout.
        let (sender, output) = mpsc::sync_channel(1_024);
        let lines = BufReader::new(stdout).split(b'\n').map_while(Result::ok);
        let mut lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        let castling = CastlingNotation::Standard;
        let mut player = Self {
            name: program.clone(),
            restarts: 0,
            entrant: entrant.clone(),
            has_crashed: false,
            castling,
            child,
            input,
            output,
        };
        player.shake_hands(&entrant.options)?;
        Ok(player)
    }

    /// Engines ignore an option they lack, so a mistyped one would quietly measure the wrong thing.
    fn shake_hands(&mut self, options: &[(String, String)]) -> Result<()> {
        let identity = self.ask("uci", "uciok", Duration::ZERO)?;
        if let Some(name) = identity.iter().find_map(|line| line.strip_prefix("id name ")) {
            name.clone_into(&mut self.name);
        }
        for (name, value) in options {
            let declaration = format!("option name {name} type").to_lowercase();
            let is_known =
                identity.iter().any(|line| line.to_lowercase().starts_with(&declaration));
            ensure!(is_known, "{} has no option `{name}`", self.name);
            let command = format!("setoption name {name} value {value}\nisready");
            let replies = self.ask(&command, "readyok", Duration::ZERO)?;
            if let Some(error) =
                replies.iter().find_map(|line| line.strip_prefix("info string error:"))
            {
                bail!("{} says:{error}", self.name);
            }
            self.name = format!("{} {name}={value}", self.name);
            if name.eq_ignore_ascii_case("UCI_Chess960") && value == "true" {
                self.castling = CastlingNotation::Chess960;
            }
        }
        Ok(())
    }

    pub(crate) fn new_game(&mut self) -> Result<()> {
        self.restarts = 0;
        self.ask("ucinewgame\nisready", "readyok", Duration::ZERO).map(drop)
    }

    /// The engine's move, which is legal, and the time it took.
    pub(crate) fn choose(&mut self, game: &Game, pace: Pace) -> Result<(Move, Duration)> {
        for _ in 0..self.entrant.retries {
            match self.choose_once(game, pace) {
                Err(_) if self.has_crashed => {
                    let restarts = self.restarts + 1;
                    *self = Self::start(&self.entrant)?;
                    self.restarts = restarts;
                }
                outcome => return outcome,
            }
        }
        self.choose_once(game, pace)
    }

    fn choose_once(&mut self, game: &Game, pace: Pace) -> Result<(Move, Duration)> {
        let start = game.earlier_positions().first().unwrap_or(game.position());
        let mut words = vec![format!("position fen {start}")];
        words.extend(game.moves().first().map(|_| "moves".to_owned()));
        words.extend(game.moves().iter().map(|played| played.coordinates(self.castling)));
        let (setting, asked) = (words.join(" "), Instant::now());
        let replies = self
            .ask(&format!("{setting}\n{}", pace.go()), "bestmove", pace.longest_move())
            .with_context(|| format!("after `{setting}`"))?;
        let taken = asked.elapsed();
        let text =
            replies.last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default();
        let mut moves = game.position().legal_moves().into_iter();
        let chosen =
            moves.find(|legal| legal.coordinates(self.castling) == text).with_context(|| {
                format!("{} made the illegal move `{text}` after `{setting}`", self.name)
            })?;
        Ok((chosen, taken))
    }

    /// Sends `commands`, and returns the replies up to the one that starts with `awaited`.
    fn ask(&mut self, commands: &str, awaited: &str, allowed: Duration) -> Result<Vec<String>> {
        let deadline = Instant::now() + allowed + PATIENCE;
        // The cause is dropped, since a broken pipe would pass for our own output being closed.
        let is_sent = self.input.write_all(format!("{commands}\n").as_bytes()).is_ok();
        let mut replies = Vec::new();
        loop {
            // An engine that talks for ever without answering has hung too.
            let left = deadline.checked_duration_since(Instant::now());
            match left.map_or(Err(RecvTimeoutError::Timeout), |left| self.output.recv_timeout(left))
            {
                Ok(reply) if is_sent => replies.push(reply),
                Err(RecvTimeoutError::Timeout) => bail!("{} hung: no `{awaited}`", self.name),
                _ => {
                    self.has_crashed = true;
                    bail!("{} crashed or ended before `{awaited}`", self.name)
                }
            }
            if replies.last().is_some_and(|reply| reply.starts_with(awaited)) {
                return Ok(replies);
            }
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // A hung engine would not hear `quit`, and the others have nothing to save.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use chess_core::Position;

    use super::*;

    /// The first move of an engine that is a shell script, and answers `go` with `reaction`.
    fn first_move(reaction: &str, options: Vec<(String, String)>) -> Result<String> {
        let script = format!(
            "while read -r word rest; do case $word in \
             uci) echo id name Mock; echo uciok;; go) {reaction};; esac; done"
        );
        let entrant =
            Entrant { command: vec!["sh".into(), "-c".into(), script], options, retries: 0 };
        let game = Game::new(Position::start());
        let (chosen, _) = Player::start(&entrant)?.choose(&game, Pace::Nodes(1))?;
        Ok(game.position().san(chosen))
    }

    #[test]
    fn an_opponent_that_crashes_is_started_again_and_counted() {
        // It gets one `go` right, and dies at the next.
        let script = "while read -r word rest; do case $word in uci) echo uciok;; \
                      go) [ \"$moved\" ] && exit; moved=1; echo bestmove e2e4;; esac; done";
        let command = vec!["sh".into(), "-c".into(), script.into()];
        let entrant = Entrant { command, options: vec![], retries: 0 }.restarted_after_crashes();
        let (mut player, game) = (Player::start(&entrant).unwrap(), Game::new(Position::start()));
        assert!((0..3).all(|_| player.choose(&game, Pace::Nodes(1)).is_ok()));
        assert_eq!(player.restarts, 2);
    }

    #[test]
    fn a_legal_move_is_read() {
        assert_eq!(first_move("echo info; echo bestmove g1f3 ponder d7d5", vec![]).unwrap(), "Nf3");
    }

    #[test]
    fn misbehaviour_is_an_error_that_names_the_engine() {
        let error = |reaction, options| format!("{:#}", first_move(reaction, options).unwrap_err());
        assert!(
            error("echo bestmove e2e5", vec![]).starts_with("Mock made the illegal move `e2e5`")
        );
        assert!(error("exit 3", vec![]).ends_with("Mock crashed or ended before `bestmove`"));
        assert_eq!(error(":", vec![option("Elo=9").unwrap()]), "Mock has no option `Elo`");
    }
}
