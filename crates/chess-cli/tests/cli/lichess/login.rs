//! `lichess login` and `logout`, and what becomes of the token.

use std::fs;
use std::io::Write;
use std::process::Command;

use stand_in::games::USER;
use stand_in::{Fault, StandIn};

use crate::support::{Run, Scratch};

const FILE: &str = "data/linked-games/lichess-token.json";

struct Home {
    scratch: Scratch,
    site: StandIn,
    token: String,
}

impl Home {
    fn new() -> Self {
        let site = StandIn::start();
        Self { scratch: Scratch::new(), token: site.token(&["board:play"]), site }
    }

    fn logged_in() -> Self {
        let home = Self::new();
        let run = home.run(&mut home.command("login --paste"), &home.token);
        assert_eq!(run.code, 0, "{run:?}");
        home
    }

    fn command(&self, words: &str) -> Command {
        let mut command = self.scratch.command(&["lichess"]);
        command.args(words.split_whitespace()).env("LICHESS_URL", self.site.address());
        command.env_remove("SSH_CONNECTION").env_remove("SSH_CLIENT").env_remove("SSH_TTY");
        command
    }

    /// No run may show the token.
    fn run(&self, command: &mut Command, input: &str) -> Run {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let run = Run::from(child.wait_with_output().unwrap());
        assert!(!format!("{run:?}").contains(&self.token), "{run:?}");
        run
    }

    fn has_token(&self) -> bool {
        self.scratch.path(FILE).exists()
    }
}

#[test]
fn a_piped_token_is_kept_for_its_profile_until_logout_revokes_it() {
    let home = Home::new();
    let piped = format!("\u{feff}{}\r\n", home.token);
    let run = home.run(&mut home.command("login --profile ida"), &piped);
    let expected = format!("Logged in as {USER}. Play with `chess-cli lichess --profile ida`.\n");
    assert_eq!((run.code, run.stdout), (0, expected));
    assert_eq!(home.run(&mut home.command("logout"), "").stdout, "No login is stored.\n");
    assert_eq!(home.site.tokens(), [home.token.as_str()]);
    assert_eq!(home.run(&mut home.command("logout --profile ida"), "").code, 0);
    assert!(home.site.tokens().is_empty());
    let folder = home.scratch.path("data/linked-games/profiles/ida");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn over_ssh_a_token_is_asked_for_and_a_bad_one_is_not_kept() {
    let home = Home::new();
    let sentence = format!("my token is {}", home.token);
    for (input, reason) in [("", "no token"), ("lip_wrong", "refused"), (&sentence, "one word")] {
        let run = home.run(home.command("login").env("SSH_CONNECTION", "yes"), input);
        assert!(run.code == 2 && run.stderr.contains(reason), "{run:?}");
    }
    assert_eq!(home.run(&mut home.command(&format!("login {}", home.token)), "").code, 2);
    assert!(!home.has_token());
}

#[test]
fn a_token_goes_to_no_other_address_and_through_no_proxy() {
    let home = Home::logged_in();
    let other = StandIn::start();
    let run = home.run(home.command("--plain").env("LICHESS_URL", other.address()), "");
    assert!(run.code == 2 && run.stderr.contains("login"), "{run:?}");
    let mut logout = home.command("logout");
    for name in ["LICHESS_URL", "ALL_PROXY", "HTTP_PROXY"] {
        logout.env(name, other.address());
    }
    assert_eq!(home.run(logout.env_remove("NO_PROXY").env_remove("no_proxy"), "").code, 0);
    assert!(home.site.tokens().is_empty() && other.take_requests().is_empty());
}

#[test]
fn a_token_from_the_environment_is_used_and_not_stored() {
    let home = Home::new();
    let run = home.run(home.command("--plain").env("LICHESS_TOKEN", &home.token), "list\n");
    assert!(run.code == 0 && run.stdout.contains("no game"), "{run:?}");
    assert!(!home.has_token());
    let run = home.run(home.command("--plain").env("LICHESS_TOKEN", "lip_wrong"), "list\n");
    assert!(run.code == 2 && run.stderr.contains("lichess login"), "{run:?}");
}

#[test]
fn logout_removes_a_token_that_it_cannot_revoke_and_says_so() {
    let home = Home::logged_in();
    home.site.fail("/api/token", Fault::Status(502));
    let run = home.run(&mut home.command("logout"), "");
    assert!(run.code == 2 && run.stderr.contains("not revoked"), "{run:?}");
    assert!(!home.has_token());
}

#[test]
fn a_damaged_file_is_not_quoted_and_a_new_login_replaces_it() {
    let home = Home::logged_in();
    home.scratch.write(FILE, format!(r#"{{"version": "{}"}}"#, home.token));
    let run = home.run(&mut home.command("--plain"), "");
    assert!(run.code == 2 && run.stderr.contains("damaged"), "{run:?}");
    assert_eq!(home.run(&mut home.command("login --paste"), &home.token).code, 0);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn the_browser_is_sent_to_lichess_and_its_token_is_private() {
        let home = Home::logged_in();
        let path = home.scratch.path(FILE);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
        assert!(Command::new("mkfifo").arg(home.scratch.path("page")).status().unwrap().success());
        home.scratch.write("browser.sh", r#"printf %s "$1" > page"#);
        let browsers = "./no-such-browser:sh browser.sh %s";
        let login = home.command("login").env("BROWSER", browsers).spawn().unwrap();
        let address = home.scratch.read("page");
        stand_in::visit(&home.site.authorize(&address)).unwrap();
        let output = login.wait_with_output().unwrap();
        assert!(output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(&address));
        assert!(!home.scratch.read(FILE).contains(&home.token));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_pasted_token_does_not_show_and_the_terminal_is_restored() {
        let home = Home::new();
        for (last_key, code) in [("\x03", 2), ("\r", 0)] {
            let launch = home.scratch.terminal(&["lichess", "login", "--paste"]);
            let mut terminal = launch.env("LICHESS_URL", home.site.address()).spawn();
            terminal.wait_for("Paste it here");
            terminal.send(&format!("{}x\x7f{last_key}", home.token));
            assert_eq!(terminal.wait_for_exit(), code);
            assert!(!String::from_utf8_lossy(terminal.output()).contains(&home.token));
            terminal.assert_restored();
            assert_eq!(home.has_token(), code == 0);
        }
    }
}

#[test]
fn a_second_login_revokes_the_first_token_unless_it_is_the_same() {
    let home = Home::logged_in();
    let second = home.site.token(&["board:play"]);
    for _ in 0..2 {
        assert_eq!(home.run(&mut home.command("login --paste"), &second).code, 0);
        assert_eq!(home.site.tokens(), [second.as_str()]);
    }
}

#[test]
fn a_second_login_stands_and_says_so_if_the_first_token_cannot_be_revoked() {
    let home = Home::logged_in();
    let second = home.site.token(&["board:play"]);
    home.site.fail("/api/token", Fault::Status(502));
    let run = home.run(&mut home.command("login --paste"), &second);
    assert!(run.code == 0 && run.stderr.contains("not revoked"), "{run:?}");
    assert!(home.scratch.read(FILE).contains(&second));
}

#[test]
fn the_advice_to_log_in_names_the_profile_and_the_variable_in_the_way() {
    let home = Home::new();
    let advice = "run `chess-cli lichess login --profile ida`";
    assert_eq!(home.run(&mut home.command("login --paste --profile ida"), &home.token).code, 0);
    let other = StandIn::start();
    let run = home.run(home.command("--profile ida").env("LICHESS_URL", other.address()), "");
    assert!(run.stderr.contains(advice), "{run:?}");
    let run = home.run(home.command("--profile ida").env("LICHESS_TOKEN", "lip_wrong"), "");
    assert!(run.stderr.contains(&format!("unset LICHESS_TOKEN and {advice}")), "{run:?}");
}

#[test]
fn a_token_that_is_typed_as_an_argument_is_never_repeated() {
    let scratch = crate::support::Scratch::new();
    for before in ["", "login", "logout", "--seek", "--profile Ada", "login --token"] {
        let line = format!("lichess {before} lip_typedByMistake");
        let run = scratch.run(&line.split_whitespace().collect::<Vec<_>>());
        assert_eq!(run.code, 2, "{line}");
        assert!(!run.stderr.contains("lip_"), "{line}: {}", run.stderr);
    }
}
