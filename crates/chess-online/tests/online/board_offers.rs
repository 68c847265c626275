//! Seeks, challenges and games against lichess's computer.

use std::time::Duration;

use chess_core::Color;
use chess_online::Cause;
use chess_online::board::{Feed, Forbidden, NewGame, OfferEvent, Opponent};
use stand_in::games::OPPONENT;
use stand_in::{Disturbance, Fault, Terms};

use crate::signed_in::{SignedIn, next, no_waker};

fn game(opponent: Opponent, pace: &str) -> NewGame {
    NewGame { opponent, pace: pace.parse().unwrap(), side: None, rated: false, chess960: false }
}

fn person() -> Opponent {
    Opponent::User(OPPONENT.parse().unwrap())
}

fn waiting(user: &SignedIn, game: NewGame) -> Feed<OfferEvent> {
    let offer = user.client.offer(game, no_waker()).unwrap();
    assert_eq!(next(&offer), OfferEvent::Waiting);
    offer
}

fn outcome(user: &SignedIn, game: NewGame) -> OfferEvent {
    next(&user.client.offer(game, no_waker()).unwrap())
}

fn accepted(opponent: &stand_in::Opponent) -> OfferEvent {
    OfferEvent::Accepted(opponent.id().parse().unwrap())
}

#[test]
fn only_the_paces_that_lichess_allows_pass() {
    use Opponent::{Ai, Anyone};

    let cases = [
        (Anyone, "8+0 5+5 0+12 7.5+1 180+180 1d 14d", "7+1 5+3 1+0 181+0 10+181 4d unlimited"),
        (person(), "3+0 1+3 1.5+3 0.25+5 180+60 unlimited", "2+1 2.5+5 5+61 5+0.5 0+0 0d"),
        (Ai(8), "3+0 2.5+5 3d unlimited", "2+1 5+61 181+0"),
    ];
    for (opponent, allowed, forbidden) in cases {
        for pace in allowed.split(' ') {
            assert_eq!(game(opponent.clone(), pace).check(), Ok(()), "{opponent:?} {pace}");
        }
        for pace in forbidden.split(' ') {
            assert!(game(opponent.clone(), pace).check().is_err(), "{opponent:?} {pace}");
        }
    }
    assert_eq!(game(Ai(9), "5+0").check(), Err(Forbidden::Level));
    assert_eq!(NewGame { rated: true, ..game(Ai(1), "5+0") }.check(), Err(Forbidden::RatedAi));
}

#[test]
fn a_forbidden_pace_makes_no_request() {
    let user = SignedIn::new();
    let refusal = user.client.offer(game(Opponent::Anyone, "5+3"), no_waker()).unwrap_err();
    assert!(refusal.to_string().contains("rapid or slower"));
    assert_eq!(user.requests_for("/"), 0);
}

#[test]
fn a_seek_finds_its_own_game_among_those_in_progress() {
    let user = SignedIn::new();
    user.site.start_game(Terms::default());
    let offer = waiting(&user, NewGame { rated: true, ..game(Opponent::Anyone, "7.5+10") });
    let opponent = user.site.accept_seek();
    assert_eq!(next(&offer), accepted(&opponent));
    assert_eq!(opponent.terms().pace, stand_in::Pace::Clock { seconds: 450, increment: 10 });
    assert!(opponent.terms().rated);
}

#[test]
fn dropping_a_seek_withdraws_it_without_waiting_for_a_line() {
    let user = SignedIn::with(|network| network.silence_timeout = Duration::from_secs(3600));
    user.site.set_keep_alive(Duration::from_secs(3600));
    let offer = waiting(&user, game(Opponent::Anyone, "10+0"));
    user.site.wait_for_seeks(1);
    drop(offer);
    user.site.wait_for_seeks(0);
}

#[test]
fn a_seek_that_ends_with_no_game_says_how() {
    let user = SignedIn::new();
    let offer = waiting(&user, game(Opponent::Anyone, "10+0"));
    user.site.disturb("/seek", Disturbance::Close);
    assert!(matches!(next(&offer), OfferEvent::Failed(error) if error.cause == Cause::Cut));
    user.site.fail("/seek", Fault::EndAfter(0));
    assert_eq!(next(&waiting(&user, game(Opponent::Anyone, "10+0"))), OfferEvent::Expired);
}

#[test]
fn a_challenge_is_accepted_declined_or_withdrawn() {
    let user = SignedIn::new();
    let terms = NewGame { side: Some(Color::Black), chess960: true, ..game(person(), "3+2") };
    let offer = waiting(&user, terms.clone());
    let opponent = user.site.accept_challenge();
    assert_eq!(next(&offer), accepted(&opponent));
    assert_eq!((opponent.terms().color, &*opponent.terms().variant), (Color::Black, "chess960"));

    let offer = waiting(&user, terms.clone());
    user.site.decline_challenge();
    assert_eq!(next(&offer), OfferEvent::Declined);

    drop(waiting(&user, terms));
    user.site.wait_for_request("/cancel");
}

#[test]
fn a_challenge_may_be_silent_for_longer_than_other_streams() {
    let silence = Duration::from_millis(20);
    let user = SignedIn::with(|network| network.silence_timeout = silence);
    let offer = waiting(&user, game(person(), "5+0"));
    assert_eq!(offer.next_within(silence * 5), None);
    let opponent = user.site.accept_challenge();
    assert_eq!(next(&offer), accepted(&opponent));
}

#[test]
fn a_challenge_that_gets_no_answer_at_all_times_out() {
    let timeout = Duration::from_millis(20);
    let user = SignedIn::with(|network| network.request_timeout = timeout);
    user.site.fail("/challenge/", Fault::Silent);
    let OfferEvent::Failed(error) = outcome(&user, game(person(), "5+0")) else { panic!() };
    assert_eq!(error.cause, Cause::Silent(timeout));
}

#[test]
fn correspondence_offers_stay_and_the_computer_plays_at_once() {
    let user = SignedIn::new();
    assert_eq!(outcome(&user, game(Opponent::Anyone, "3d")), OfferEvent::Posted);
    assert_eq!(outcome(&user, game(person(), "unlimited")), OfferEvent::Posted);
    assert_eq!(outcome(&user, game(Opponent::Ai(3), "3+0")), accepted(&user.site.next_game()));
    let games = user.client.games_in_progress().unwrap();
    assert_eq!((games[0].opponent.ai_level, &games[0].opponent.user), (Some(3), &None));
}

#[test]
fn a_challenge_to_nobody_is_refused() {
    let user = SignedIn::new();
    user.site.fail("/challenge/", Fault::Status(404));
    let OfferEvent::Failed(error) = outcome(&user, game(person(), "5+0")) else { panic!() };
    assert_eq!(error.cause, Cause::UnknownUser(OPPONENT.parse().unwrap()));
}
