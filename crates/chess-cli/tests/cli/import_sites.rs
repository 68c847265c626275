//! `import` from the stand-in for lichess and chess.com.

use std::process::Command;
use std::thread;
use std::time::Duration;

use chess_files::library::Library;
use stand_in::{Fault, StandIn, games};

use crate::support::{Run, Scratch};

fn command(scratch: &Scratch, site: &StandIn, options: &str) -> Command {
    let mut command = scratch.command(&["import"]);
    command.args(options.split_whitespace());
    command.env("LICHESS_URL", site.address()).env("CHESSCOM_URL", site.address());
    command
}

fn import(scratch: &Scratch, site: &StandIn, options: &str) -> Run {
    command(scratch, site, options).output().unwrap().into()
}

fn stored_games(scratch: &Scratch) -> usize {
    Library::new(Some(&scratch.path("data/linked-games"))).summary().games
}

#[test]
fn accounts_are_remembered_fetched_listed_and_forgotten() {
    let scratch = Scratch::new();
    let site = StandIn::with_games(8);
    let mut variant = games::lichess(7);
    variant["variant"] = "horde".into();
    site.add_lichess_games([variant]);
    let run =
        import(&scratch, &site, "--lichess OdilePike --chesscom odilepike --since 2024-01-02");
    let expected = "OdilePike on lichess: imported 3 new games; 1 variant game skipped\n\
        odilepike on chess.com: imported 4 new games\n7 games to review: chess-cli review --new\n";
    assert_eq!(run, Run { code: 0, stdout: expected.into(), stderr: String::new() });

    site.add_lichess_games([games::lichess(8)]);
    assert!(import(&scratch, &site, "").stdout.contains("lichess: imported 1 new game\n"));
    import(&scratch, &site, "--all");
    assert_eq!(stored_games(&scratch), 16);

    site.take_requests();
    assert_eq!(import(&scratch, &site, "--forget --lichess ODILEPIKE").code, 0);
    assert_eq!(import(&scratch, &site, "--accounts").stdout, "odilepike on chess.com\n");
    let of_pupil = import(&scratch, &site, "--accounts --profile ida");
    assert!(of_pupil.stdout.is_empty() && of_pupil.stderr.contains("No account"), "{of_pupil:?}");
    assert!(site.take_requests().is_empty());
    assert!(import(&scratch, &site, "--lichess OdilePike").stdout.contains("imported 0 new games"));
}

#[test]
fn a_failure_names_its_cause_and_the_other_account_still_comes() {
    let scratch = Scratch::new();
    let site = StandIn::with_games(2);
    let offline = scratch.run(&["import", "--lichess", "OdilePike"]);
    assert!(offline.code == 2 && offline.stderr.contains("cannot be reached"), "{offline:?}");
    let bare = import(&scratch, &site, "");
    assert!(bare.code == 2 && bare.stderr.contains("no account is remembered"), "{bare:?}");
    assert_eq!(import(&scratch, &site, "--lichess ../account").code, 2);
    let no_site = import(&scratch, &site, "OdilePike");
    assert!(no_site.code == 2 && no_site.stderr.contains("--lichess USER"), "{no_site:?}");
    assert!(site.take_requests().is_empty());

    let run = import(&scratch, &site, "--lichess nobody --chesscom OdilePike");
    assert_eq!((run.code, &*run.stderr), (2, "chess-cli: lichess has no user named nobody.\n"));
    assert_eq!(stored_games(&scratch), 2);
}

#[test]
fn a_kill_keeps_what_came_and_the_next_import_brings_the_rest() {
    let scratch = Scratch::new();
    let site = StandIn::with_games(9);
    site.fail("max=", Fault::SilentAfter(4));
    let mut child = command(&scratch, &site, "--lichess OdilePike").spawn().unwrap();
    while stored_games(&scratch) < 4 {
        assert_eq!(child.try_wait().unwrap(), None, "the games were not stored while it ran");
        thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(import(&scratch, &site, "").stdout.contains("imported 5 new games"));
    assert_eq!(stored_games(&scratch), 9);
}
