//! The lobby in plain text, for screen readers and scripts.

use std::io;
use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};
use chess_online::board::{BoardClient, Challenge, GameId, Player};
use tui_kit::App;

use super::command::{self, Command};
use super::event::{Event, Miss};
use super::session::{Lobby, Start};
use super::{visit, words};
use crate::board::line_mode::{Console, ConsoleEvent, print_replies};
use crate::board::reply::Reply;
use crate::context::{Audience, Chess, Context};
use crate::profile::Profile;

const GREETING: &str = "Type `seek`, `challenge USER`, `ai LEVEL`, `accept`, `join` or `help`.";
/// How many failed attempts a script waits through for its first connection.
const MOST_ATTEMPTS: u32 = 3;

/// What follows a step of the dialogue.
enum Next {
    Stay,
    Play(GameId),
    Quit,
}

/// The dialogue of the lobby, which goes on between games.
pub(crate) struct LobbyLines {
    audience: Audience,
    /// The user has asked for no game, and has yet to be told what there is.
    is_arriving: bool,
    /// The attempts to connect that have failed, until one succeeds.
    failed_attempts: u32,
    /// A script's answer to a challenge that has not come yet.
    held: Option<Command>,
}

impl LobbyLines {
    /// Enters the lobby.
    ///
    /// # Errors
    ///
    /// If nobody is logged in.
    pub(crate) fn enter(start: Option<Start>, context: &mut Context) -> Result<Self> {
        let is_arriving = start.is_none();
        let login = context.app.profile.command("lichess login");
        ensure!(visit::enter(start, context)?, "you are not logged in to lichess; run `{login}`");
        say_what_is_awaited(context.app.lobby.as_ref())?;
        Ok(Self { audience: context.app.audience(), is_arriving, failed_attempts: 0, held: None })
    }

    /// Takes lines until there is a game to play, or else the user has left.
    ///
    /// # Errors
    ///
    /// If lichess cannot be used, or a script cannot have the game that it asked for.
    pub(crate) fn next_game(
        &mut self,
        console: &mut Console,
        context: &mut Context,
    ) -> Result<Option<(BoardClient, GameId)>> {
        loop {
            // A game that has been left may still be on its way to the library.
            Chess::tick(context);
            say(context.app.news.drain(..))?;
            let Some(lobby) = &mut context.app.lobby else { return Ok(None) };
            lobby.advance(context.now);
            let mut next =
                self.report(lobby, &context.app.profile, &mut context.app.exit_status)?;
            if matches!(next, Next::Stay) {
                next = self.step(lobby, console)?;
            }
            context.now = Instant::now();
            match next {
                Next::Stay => {}
                Next::Play(id) => return Ok(Some((lobby.client().clone(), id))),
                Next::Quit => return Ok(None),
            }
        }
    }

    /// The user is back from a game.
    pub(crate) fn come_back(&self, context: &mut Context) -> Result<()> {
        if let Err(reason) = visit::come_back(context) {
            return refuse(&reason);
        }
        let lobby = context.app.lobby.as_ref();
        match lobby {
            Some(lobby) if lobby.awaited.is_some() => say_what_is_awaited(Some(lobby)),
            Some(lobby) if lobby.is_clock_running() => {
                say([Reply::Answer(words::clock_runs_on(lobby))])?;
                self.greet()
            }
            _ => self.greet(),
        }
    }

    /// Prints what has happened. A script's later lines were written for its game, so it stops if
    /// that is not coming.
    fn report(
        &mut self,
        lobby: &mut Lobby,
        profile: &Profile,
        exit_status: &mut u8,
    ) -> Result<Next> {
        let is_script = self.audience == Audience::Script;
        while let Some(event) = lobby.next_event() {
            match event {
                Event::Ready(id) => return Ok(Next::Play(id)),
                Event::Lost(error) => bail!(profile.explain(&error)),
                Event::Missed(Miss::Failed(error)) if is_script => return Err(error.into()),
                Event::Disconnected(ref error, _) | Event::Failed(ref error)
                    if is_script && !lobby.games.is_listed() =>
                {
                    self.failed_attempts += 1;
                    ensure!(self.failed_attempts < MOST_ATTEMPTS, error.clone());
                }
                // It is about to be listed.
                Event::Challenged(_) if self.is_arriving => continue,
                _ => {}
            }
            say(words::describe(&event))?;
            if is_script && let Event::Missed(miss) = event {
                *exit_status = (*exit_status).max(u8::from(!matches!(miss, Miss::Posted(_))));
                return Ok(Next::Quit);
            }
        }
        Ok(Next::Stay)
    }

    /// Does the one thing that is next, and waits for it if need be.
    fn step(&mut self, lobby: &mut Lobby, console: &mut Console) -> Result<Next> {
        if self.is_arriving && lobby.games.is_listed() {
            return self.arrive(lobby);
        }
        if let Some(command) = self.held.take_if(|command| !awaits_challenge(command, lobby)) {
            return execute(command, lobby);
        }
        let is_busy = self.is_arriving || self.held.is_some() || lobby.is_busy();
        match console.next(is_busy, lobby.deadline())? {
            ConsoleEvent::Line(line) => return self.read(&line, lobby),
            ConsoleEvent::Refused(reason) => say([Reply::Refusal(reason)])?,
            ConsoleEvent::Wake => {}
            ConsoleEvent::Suspend => {
                #[cfg(unix)]
                tui_kit::suspend();
            }
            ConsoleEvent::End => return Ok(Next::Quit),
        }
        Ok(Next::Stay)
    }

    /// Rejoins the one game in progress, or else says what there is.
    fn arrive(&mut self, lobby: &mut Lobby) -> Result<Next> {
        self.is_arriving = false;
        if let [game] = lobby.games.all()
            && game.is_playable
            && lobby.awaited.is_none()
        {
            return execute(Command::Join(None), lobby);
        }
        say(words::list(lobby))?;
        self.greet()?;
        Ok(Next::Stay)
    }

    fn greet(&self) -> Result<()> {
        say((self.audience == Audience::Person).then(|| Reply::Answer(GREETING.to_owned())))
    }

    fn read(&mut self, line: &str, lobby: &mut Lobby) -> Result<Next> {
        if line.trim().is_empty() {
            return Ok(Next::Stay);
        }
        match command::parse(line) {
            Ok(command) if self.audience == Audience::Script => self.held = Some(command),
            Ok(command) => return execute(command, lobby),
            Err(reason) => refuse(&reason)?,
        }
        Ok(Next::Stay)
    }
}

/// Whether `command` answers a challenge that is not there.
fn awaits_challenge(command: &Command, lobby: &Lobby) -> bool {
    let (Command::Accept(name) | Command::Decline(name)) = command else { return false };
    !lobby.challenges.iter().any(|it| is_named(name.as_deref(), &it.id, &it.challenger))
}

fn execute(command: Command, lobby: &mut Lobby) -> Result<Next> {
    if command == Command::Quit {
        return Ok(Next::Quit);
    }
    match carry_out(command, lobby) {
        Ok(replies) => say(replies)?,
        Err(reason) => refuse(&reason)?,
    }
    Ok(Next::Stay)
}

fn carry_out(command: Command, lobby: &mut Lobby) -> Result<Vec<Reply>> {
    match command {
        Command::Join(name) => {
            let games = lobby.games.all().iter();
            let named = games.filter(|game| is_named(name.as_deref(), &game.id, &game.opponent));
            let game = only(named, "game in progress")?.clone();
            lobby.rejoin(&game)?;
        }
        Command::Accept(name) => lobby.accept(challenge(name.as_deref(), lobby)?),
        Command::Decline(name) => lobby.decline(challenge(name.as_deref(), lobby)?),
        Command::Offer(game) => {
            lobby.offer(game)?;
            return Ok(lobby.awaited.iter().map(words::waiting).map(Reply::Answer).collect());
        }
        Command::Cancel => lobby.cancel()?,
        Command::List => return Ok(words::list(lobby)),
        Command::Help => return Ok(vec![Reply::Help(command::table().help())]),
        Command::Quit => {}
    }
    Ok(Vec::new())
}

fn challenge(name: Option<&str>, lobby: &Lobby) -> Result<Challenge> {
    let named = lobby.challenges.iter().filter(|it| is_named(name, &it.id, &it.challenger));
    only(named, "challenge").cloned()
}

/// Whether `name` is `id` or that of `opponent`. No name at all fits everything.
fn is_named(name: Option<&str>, id: &GameId, opponent: &Player) -> bool {
    name.is_none_or(|name| name == id.to_string() || name.eq_ignore_ascii_case(&opponent.name))
}

fn only<T>(mut found: impl Iterator<Item = T>, noun: &str) -> Result<T> {
    let first = found.next().with_context(|| format!("there is no such {noun}"))?;
    if found.next().is_some() {
        bail!("there is more than one {noun}: add the opponent's name or the id that `list` gives");
    }
    Ok(first)
}

fn say_what_is_awaited(lobby: Option<&Lobby>) -> Result<()> {
    let awaited = lobby.and_then(|lobby| lobby.awaited.as_ref());
    say(awaited.map(words::waiting).map(Reply::Answer))
}

fn refuse(reason: &anyhow::Error) -> Result<()> {
    say([Reply::Refusal(format!("{reason:#}"))])
}

fn say(replies: impl IntoIterator<Item = Reply>) -> Result<()> {
    Ok(print_replies(replies, &mut io::stdout())?)
}
