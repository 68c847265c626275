//! The stream of games and challenges.

use chess_core::Color;
use chess_online::board::{Challenge, Feed, Forbidden, Link, LobbyEvent, Pace, Reply};
use stand_in::games::{OPPONENT, USER};
use stand_in::{Disturbance, Terms};

use crate::signed_in::{SignedIn, find, next, no_waker};

const STREAM: &str = "/stream/event";

fn connect(user: &SignedIn) -> Feed<LobbyEvent, Reply> {
    let lobby = user.client.lobby(no_waker());
    assert_eq!(next(&lobby), LobbyEvent::Account(USER.parse().unwrap()));
    assert_eq!(next(&lobby), LobbyEvent::Link(Link::Connected));
    lobby
}

fn challenge(lobby: &Feed<LobbyEvent, Reply>) -> Challenge {
    find(lobby, |event| match event {
        LobbyEvent::Challenged(challenge) => Some(challenge),
        _ => None,
    })
}

#[test]
fn an_accepted_challenge_becomes_a_game_on_its_terms() {
    let user = SignedIn::new();
    let lobby = connect(&user);
    let pace = stand_in::Pace::Days(3);
    user.site.challenge(Terms { color: Color::Black, pace, rated: true, ..Terms::default() });
    let challenge = challenge(&lobby);
    assert_eq!(challenge.challenger.name, OPPONENT);
    assert_eq!((challenge.side, challenge.pace), (Some(Color::Black), Pace::Days(3)));
    lobby.send(Reply::Accept(challenge.id.clone()));
    let game = find(&lobby, |event| match event {
        LobbyEvent::GameStarted(game) => Some(game),
        _ => None,
    });
    assert_eq!((&game.id, game.side), (&challenge.id, Color::Black));
    assert!(game.rated && game.is_playable && game.is_correspondence() && !game.is_my_turn);
    assert_eq!(user.client.games_in_progress().unwrap()[0].opponent, game.opponent);
    user.site.next_game().abort();
    find(&lobby, |event| (event == LobbyEvent::GameFinished(game.id.clone())).then_some(()));
}

#[test]
fn other_variants_and_bullet_are_declined_with_the_reason() {
    let bullet = stand_in::Pace::Clock { seconds: 120, increment: 1 };
    let cases = [
        (Terms { variant: "atomic".into(), ..Terms::default() }, "variant"),
        (Terms { pace: bullet, ..Terms::default() }, "tooFast"),
    ];
    for (terms, reason) in cases {
        let user = SignedIn::new();
        let lobby = connect(&user);
        user.site.challenge(terms);
        let LobbyEvent::Unplayable(_, forbidden) = next(&lobby) else { panic!() };
        assert_eq!(matches!(forbidden, Forbidden::Variant(_)), reason == "variant");
        assert_eq!(user.site.wait_for_request("/decline").field("reason").unwrap(), reason);
    }
}

#[test]
fn unreadable_events_are_passed_over_and_a_new_connection_repeats_what_stands() {
    let user = SignedIn::new();
    let lobby = connect(&user);
    for line in [r#"{"type":"confetti"}"#, r#"{"type":"gameStart","game":{"gameId":"../x"}}"#] {
        user.site.disturb(STREAM, Disturbance::Line(line.into()));
    }
    let id = user.site.challenge(Terms::default());
    assert!(matches!(next(&lobby), LobbyEvent::Challenged(_)));
    user.site.disturb(STREAM, Disturbance::Close);
    assert!(matches!(next(&lobby), LobbyEvent::Link(Link::Reconnecting { .. })));
    assert_eq!(challenge(&lobby).id.to_string(), id);
    user.site.cancel_challenge(&id);
    assert_eq!(next(&lobby), LobbyEvent::ChallengeGone(id.parse().unwrap()));
}
