//! `lichess login`: obtaining a token, through the browser or from the user.

mod hidden_line;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use chess_app::profile::Profile;
use chess_online::http::Network;
use chess_online::login::{self, Browser, LoggedIn, TOKEN_VARIABLE};
use chess_online::{Cause, Error};
use cli_support::decode;
use cli_support::text::printable;

const EXAMPLES: &str = "\
lichess is asked only for permission to play. The token is kept in a file that only you can read.

Examples:
  chess-cli lichess login
  chess-cli lichess login --paste
  chess-cli lichess login --paste < token.txt";

/// How long a pipe has to bring a token before a browser is opened.
const PIPE_HEAD_START: Duration = Duration::from_millis(300);
const MAX_LINE_BYTES: u64 = 4096;

/// Log in to lichess, through the browser or with a token
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Paste a token, or read it from standard input. This is the default over SSH
    #[arg(long)]
    paste: bool,
    /// Use the browser even over SSH, as when ports are forwarded
    #[arg(long, conflicts_with = "paste")]
    browser: bool,
}

pub(crate) fn run(arguments: &Arguments, profile: &Profile) -> Result<ExitCode> {
    let network = Network::from_environment();
    let folder = profile.data_folder()?;
    let LoggedIn { user, warning } =
        if arguments.paste || (login::is_remote() && !arguments.browser) {
            paste(&network, &folder)?
        } else {
            browse(&network, &folder, profile)?
        };
    writeln!(io::stdout(), "Logged in as {user}. Play with `{}`.", profile.command("lichess"))?;
    if let Some(warning) = warning {
        say(&warning.to_string());
    }
    if login::is_token_in_environment() {
        say(&format!(
            "{TOKEN_VARIABLE} is set, and takes the place of this login until it is unset."
        ));
    }
    Ok(ExitCode::SUCCESS)
}

fn paste(network: &Network, folder: &Path) -> Result<LoggedIn> {
    let page = login::token_page(network);
    let line = if io::stdin().is_terminal() {
        say("Make a token on this page, in any browser:\n");
        say(&format!("  {}\n", printable(&page)));
        hidden_line::ask("Paste it here, where it will not show, and press Enter: ")?
    } else {
        piped_line()?
    };
    if line.trim().is_empty() {
        bail!("no token was given; make one at {page}");
    }
    check_and_store(&line, network, folder)
}

/// Standard input may be a pipe that brings a token, or one that a script has merely left open.
fn browse(network: &Network, folder: &Path, profile: &Profile) -> Result<LoggedIn> {
    enum News {
        Piped(String),
        BrowserAnswered,
    }

    let (sender, news) = mpsc::channel();
    if !io::stdin().is_terminal() {
        let sender = sender.clone();
        thread::spawn(move || {
            if let Ok(line) = piped_line()
                && !line.trim().is_empty()
            {
                sender.send(News::Piped(line)).ok();
            }
        });
        if let Ok(News::Piped(line)) = news.recv_timeout(PIPE_HEAD_START) {
            return check_and_store(&line, network, folder);
        }
    }
    let waker = Arc::new(move || drop(sender.send(News::BrowserAnswered)));
    let browser = Browser::start(network, folder, waker)?;
    if browser.open() {
        say("Agree to the login in your browser. If no page has opened, go to:\n");
    } else {
        say("Open this address in a browser on this machine, and agree to the login:\n");
    }
    say(&format!("  {}\n", printable(browser.address())));
    let other_way = profile.command("lichess login --paste");
    say(&format!("Waiting. With no browser here, press Ctrl-C and run `{other_way}`."));
    match news.recv()? {
        News::Piped(line) => check_and_store(&line, network, folder),
        News::BrowserAnswered => browser.try_outcome().context("the login ended with no answer")?,
    }
}

fn piped_line() -> Result<String> {
    let input = decode::stream(io::stdin(), None).take(MAX_LINE_BYTES);
    let mut line = String::new();
    io::BufReader::new(input).read_line(&mut line).context("cannot read a token")?;
    Ok(line)
}

fn check_and_store(line: &str, network: &Network, folder: &Path) -> Result<LoggedIn> {
    login::with_token(network, folder, line.parse()?).map_err(|error| {
        let Some(Error { cause: Cause::TokenRefused, .. }) = error.downcast_ref() else {
            return error;
        };
        anyhow!(
            "lichess refused the token, which is wrong or does not allow playing; \
             make one at {} and run `login` again",
            login::token_page(network)
        )
    })
}

fn say(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}
