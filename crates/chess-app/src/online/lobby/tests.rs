//! The lobby on the screen, against the stand-in for lichess.

use chess_core::Color;
use chess_online::board::{NewGame, Opponent};
use chess_online::login;
use stand_in::games::{OPPONENT, USER};
use stand_in::{Disturbance, Fault, Pace, StandIn, Terms};
use tui_kit::testing::Driver;

use super::{DEFAULT_PACE, LobbyScreen, Start};
use crate::context::Context;
use crate::home::HomeScreen;
use crate::testing::{self, Bench};

const NOTHING: &str = "You have no game in progress";
/// Only the board has this.
const BOARD: &str = "10:00";

/// The lobby of a user who is logged in to `site`, entered from the title screen.
fn lobby(site: &StandIn) -> Bench {
    let mut bench = home(site, log_in);
    bench.press("l").wait_for(&format!("as {USER}"));
    bench
}

/// The same on a site of its own, where nothing has happened yet.
fn empty_lobby() -> (Bench, StandIn) {
    let site = StandIn::start();
    (lobby(&site), site)
}

/// The board of a game that has just started, rejoined from the lobby.
fn in_game() -> (Bench, stand_in::Opponent, StandIn) {
    let site = StandIn::start();
    let game = site.start_game(Terms::default());
    let mut bench = lobby(&site);
    bench.wait_for("Your move").press("Enter").wait_for(BOARD);
    (bench, game, site)
}

/// Ends `game` with the fool's mate, and waits until that is on show.
fn finish(game: &stand_in::Opponent, bench: &mut Bench) {
    game.play_both("f3 e5 g4 Qh4");
    bench.wait_for("Press Enter to see");
}

fn home(site: &StandIn, prepare: fn(&StandIn, &mut Context)) -> Bench {
    Bench::new(|context| {
        prepare(site, context);
        HomeScreen::new()
    })
}

fn connect(site: &StandIn, context: &mut Context) {
    context.app.network = testing::network(site);
}

fn log_in(site: &StandIn, context: &mut Context) {
    connect(site, context);
    let token = site.token(&["board:play"]).parse().unwrap();
    login::with_token(&context.app.network, context.app.data_folder().unwrap(), token).unwrap();
    site.take_requests();
}

fn against(opponent: &str, pace: Pace) -> Terms {
    Terms { opponent: opponent.to_owned(), pace, ..Terms::default() }
}

#[test]
fn home_uses_no_network_and_the_lobby_leads_back_to_it() {
    let site = StandIn::start();
    let mut bench = home(&site, log_in);
    bench.shows("Play on lichess");
    assert!(site.take_requests().is_empty());
    bench.press("l").wait_for(NOTHING).press("Esc").shows("Analysis board");
    site.wait_for_streams("/stream/event", 0);
}

#[test]
fn a_pasted_token_logs_in_and_is_never_shown() {
    let site = StandIn::start();
    let token = site.token(&["board:play"]);
    let mut bench = home(&site, connect);
    bench.press("l");
    bench.shows_in_every_window("Paste a token");
    bench.resize(80, 24);
    bench.click_on("Paste a token").paste("lip_wrong").press("Enter").wait_for("refused");
    bench.press("Enter").paste(&format!("{token}\n")).shows("****").lacks(&token);
    bench.press("Enter").wait_for(&format!("as {USER}"));
}

#[test]
fn a_login_that_cannot_revoke_the_token_before_it_says_so() {
    let site = StandIn::start();
    let mut bench = home(&site, log_in);
    site.fail("/api/account", Fault::Status(401));
    site.fail("/api/token", Fault::Status(502));
    bench.press("l").wait_for("Paste a token").click_on("Paste a token");
    bench.paste(&site.token(&["board:play"])).press("Enter");
    bench.wait_for(&format!("as {USER}")).shows("not revoked");
}

#[test]
fn a_login_in_the_browser_leads_on_to_the_game_that_was_asked_for() {
    let site = StandIn::start();
    let mut bench = Bench::new(|context| {
        connect(&site, context);
        let opponent = Opponent::Ai(1);
        let game =
            NewGame { opponent, pace: DEFAULT_PACE, side: None, rated: false, chess960: false };
        LobbyScreen::of_command(Some(Start::New(game)), context)
    });
    let text = bench.click_on("Log in with a browser").text();
    let lines = text.lines().map(str::trim).skip_while(|line| !line.starts_with("http"));
    let address: String = lines.take_while(|line| !line.is_empty()).collect();
    stand_in::visit(&site.authorize(&address)).unwrap();
    bench.wait_for(BOARD).shows("level 1");
}

#[test]
fn a_refused_token_ends_the_command_but_from_home_offers_the_login() {
    let site = StandIn::start();
    let mut bench = home(&site, log_in);
    site.fail("/api/account", Fault::Status(401));
    bench.press("l").wait_for("Log in with a browser").press("Esc").shows("Analysis board");

    let mut bench = Bench::new(|context| {
        log_in(&site, context);
        site.fail("/api/account", Fault::Status(401));
        LobbyScreen::of_command(None, context)
    });
    bench.wait_until(Driver::has_ended);
    assert_eq!(bench.context().app.exit_status, 2);
    assert!(bench.context().exit_messages[0].contains("lichess login"));
}

#[test]
fn a_seek_can_be_cancelled_and_opens_its_own_game() {
    let site = StandIn::start();
    site.start_game(against("Slow_Ida", Pace::Days(3)));
    let mut bench = lobby(&site);
    bench.wait_for("Slow_Ida").press("n Enter").shows("Waiting for an opponent: 10+5, casual.");
    site.wait_for_seeks(1);
    bench.press("Esc").shows("Your seek is cancelled.");
    site.wait_for_seeks(0);

    bench.press("n Enter");
    site.accept_seek();
    bench.wait_for(BOARD).shows(OPPONENT).lacks("Slow_Ida");
}

#[test]
fn the_form_refuses_a_forbidden_pace_and_sends_what_was_chosen() {
    let (mut bench, site) = empty_lobby();
    bench.press("n Down Down").write("3+2\n").shows("seek only rapid or slower");
    bench.press("Up Up Right Enter").shows("Type your friend's name");
    bench.shows_in_every_window("Standard");
    bench.write(OPPONENT).press("Down Down Down Left Down Right Down Right Enter");
    bench.shows("3+2, rated, Chess960, as Black");
    let request = site.wait_for_request("/api/challenge/");
    let names = ["clock.limit", "clock.increment", "color", "rated", "variant"];
    let sent = names.map(|name| request.field(name).unwrap());
    assert_eq!(sent, ["180", "2", "black", "true", "chess960"]);
    site.decline_challenge();
    bench.wait_for(&format!("Your challenge to {OPPONENT} was declined."));
}

#[test]
fn challenges_are_declined_accepted_or_turned_away() {
    let (mut bench, site) = empty_lobby();
    site.challenge(Terms { variant: "atomic".to_owned(), ..Terms::default() });
    bench.wait_for("was declined for you");
    assert_eq!(site.wait_for_request("/decline").field("reason").unwrap(), "variant");

    site.challenge(against("Quick_Ned", Pace::Days(1)));
    site.challenge(Terms { color: Color::Black, ..Terms::default() });
    bench.wait_for("10+0, casual, as Black");
    bench.shows_in_every_window("Quick_Ned");
    bench.resize(80, 24).press("Down d").wait_for("You declined the challenge from Quick_Ned");
    bench.press("Down Enter").wait_for(BOARD).shows(OPPONENT);
}

#[test]
fn the_selection_never_slides_to_another_challenge() {
    let site = StandIn::start();
    let first = site.challenge(against("Quick_Ned", Pace::Days(1)));
    site.challenge(Terms::default());
    let mut bench = lobby(&site);
    bench.wait_for(OPPONENT).press("Down").shows("accept");
    site.cancel_challenge(&first);
    bench.wait_for("is withdrawn").press("Enter").shows("Opponent");
}

#[test]
fn an_acceptance_whose_answer_is_lost_still_opens_the_game() {
    let site = StandIn::start();
    site.challenge(Terms::default());
    let mut bench = lobby(&site);
    site.fail("/accept", Fault::LoseRequest);
    bench.wait_for(OPPONENT).press("Down Enter").wait_for("lichess ").wait_for("Challenge");
    site.fail("/accept", Fault::LoseAnswer);
    bench.press("Down Enter").wait_for(BOARD);
}

#[test]
fn a_lost_connection_is_shown_and_mended() {
    let (mut bench, site) = empty_lobby();
    bench.wait_for(NOTHING);
    for _ in 0..4 {
        site.fail("/stream/event", Fault::Status(502));
    }
    site.disturb("/stream/event", Disturbance::Close);
    site.challenge(Terms::default());
    bench.wait_for(OPPONENT).lacks("Reconnecting");

    // An attempt that hangs keeps the notice on show, however slow the test is.
    site.fail("/stream/event", Fault::Silent);
    site.disturb("/stream/event", Disturbance::Close);
    bench.wait_for("Reconnecting");
}

#[test]
fn while_a_clock_runs_the_way_out_is_never_home() {
    let (mut bench, game, _site) = in_game();
    bench.write("menu\n").shows("the clock runs on");
    bench.press("Esc").shows("Quit the program?");
    bench.shows_in_every_window("A game is running");
    bench.press("Esc Esc y");
    assert!(bench.has_ended());
    assert_eq!(bench.context().app.unfinished_game_notice, None);
    assert_eq!(bench.context().exit_messages.len(), 1);
    assert!(bench.context().exit_messages[0].contains("the clock runs on"));
    assert_eq!(game.status(), "started");
}

#[test]
fn home_is_open_again_once_only_correspondence_games_are_left() {
    let site = StandIn::start();
    site.start_game(against("Slow_Ida", Pace::Days(3)));
    let game = site.start_game(Terms::default());
    let mut bench = lobby(&site);
    bench.wait_for("the clock runs on");
    game.abort();
    bench.wait_until(|driver| driver.find(OPPONENT).is_none());
    bench.shows("Slow_Ida").press("Esc").shows("Analysis board");
}

#[test]
fn a_finished_game_is_not_analysed_while_another_runs() {
    let (mut bench, first, site) = in_game();
    finish(&first, &mut bench);
    let second = site.start_game(against("Quick_Ned", Terms::default().pace));
    bench.wait_for("Quick_Ned").write("analyse\n").shows("forbids help").shows("Qh4");
    second.abort();
    bench.wait_until(|driver| !driver.context().app.lobby.as_ref().unwrap().is_clock_running());
    bench.write("analyse\n").lacks("forbids help");
}

#[test]
fn a_rematch_accepts_the_one_on_offer_or_else_challenges() {
    let (mut bench, first, site) = in_game();
    finish(&first, &mut bench);
    let offered = first.rematch();
    bench.wait_for("offers a rematch").write("rematch\n").wait_for(BOARD);
    let second = site.next_game();
    assert_eq!(second.id(), offered);

    finish(&second, &mut bench);
    bench.write("rematch\n").shows("10+0, casual, as White");
    site.accept_challenge();
    bench.wait_for(BOARD);
}

#[test]
fn the_program_does_not_end_before_its_challenge_is_cancelled() {
    for is_cancelled_first in [false, true] {
        let (mut bench, site) = empty_lobby();
        bench.press("n Right Down").write(OPPONENT).press("Enter");
        bench.shows("Waiting for");
        if is_cancelled_first {
            bench.press("Esc").shows("is cancelled");
        }
        bench.quit();
        assert!(site.take_requests().iter().any(|request| request.target.ends_with("/cancel")));
    }
}
