//! The token, from the login to the logout.

use stand_in::{Terms, visit};

use super::support::{User, assert_has};

/// Logs in as a browser would, and gives the token that was issued.
fn log_in(user: &User) -> String {
    let earlier = user.site.tokens();
    let mut program = user.start("lichess login");
    let page = format!("{}/oauth?", user.site.address());
    let address = format!("{page}{}", program.expect(&page));
    let answer = visit(&user.site.authorize(&address)).unwrap();
    program.expect("OdilePike");
    let said = program.finish(0);
    let token = user.site.tokens().into_iter().find(|token| !earlier.contains(token)).unwrap();
    assert!(!said.contains(&token) && !answer.contains(&token));
    token
}

#[test]
fn a_token_is_in_its_own_file_alone_and_in_no_request_but_as_a_header() {
    let user = User { token: None, ..User::new() };
    let token = log_in(&user);
    assert_eq!(user.site.wait_for_request("/oauth").field("scope").unwrap(), "board:play");
    let (mut program, _) = user.join(Terms::default(), "e4 e5");
    program.send("say Hello,resign");
    program.finish(0);
    user.assert_keeps("e4 e5", "0-1");

    let files = user.files_with(&token);
    assert_eq!(files.len(), 1, "{files:?}");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(files[0].metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    for request in user.site.take_requests() {
        assert!(!request.target.contains(&token) && !request.body.contains(&token), "{request:?}");
    }

    user.start("lichess logout").finish(0);
    assert!(!user.site.tokens().contains(&token));
    assert!(user.files_with(&token).is_empty());
    assert_has(&user.start("lichess --seek").finish(2), "login");
}

#[test]
fn a_token_that_is_unknown_or_lacks_the_scope_exits_with_2_and_says_to_log_in() {
    let mut user = User::new();
    let opponent = user.site.start_game(Terms::default());
    for token in ["never_issued".to_owned(), user.site.token(&["puzzle:read"])] {
        user.token = Some(token);
        for options in ["", "--seek", "--ai 1", &format!("--game {}", opponent.id())] {
            assert_has(&user.start(&format!("lichess {options}")).finish(2), "login");
        }
    }
}

#[test]
fn a_token_that_is_revoked_during_a_game_ends_the_program_and_not_the_game() {
    let user = User { token: None, ..User::new() };
    log_in(&user);
    let (mut program, opponent) = user.join(Terms::default(), "e4 e5");
    user.start("lichess logout").finish(0);
    program.send("Nf3");
    let said = program.finish(2);
    assert_has(&said, "login");
    assert_has(&said, "clock runs on");
    assert_eq!(opponent.status(), "started");
}
