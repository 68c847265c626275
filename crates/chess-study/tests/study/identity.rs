use chess_study::identity::{PlayerName, PlayerSearch};

fn identify(typed: &str, names: &[&str]) -> Result<Option<String>, String> {
    let mut search = PlayerSearch::new(typed.into());
    for name in names {
        search.add(name);
    }
    match search.finish() {
        Ok(player) => Ok(player.map(|player| player.to_string())),
        Err(several) => Err(several.to_string()),
    }
}

#[test]
fn a_name_is_the_same_whatever_its_case_accents_or_form() {
    for (one, other, expected) in [
        ("pawnstorm", "PawnStorm", true),
        ("Tomas Vale", "Valé,Tomas", true),
        ("Mörtel, Jörg", "Joerg Moertel", true),
        ("PawnStorm", "PawnStorm77", false),
        ("Vale", "Vale, Tomas", false),
        ("Li, Wang", "Wang, Li", false),
    ] {
        let answers = [PlayerName::from(one).is(other), PlayerName::from(other).is(one)];
        assert_eq!(answers, [expected; 2], "{one} and {other}");
    }
}

#[test]
fn an_exact_match_wins_wherever_it_comes() {
    let mut names = ["PawnStorm77", "xPawnStorm", "PawnStorm"];
    for _ in 0..names.len() {
        assert_eq!(identify("PawnStorm", &names), Ok(Some("PawnStorm".into())));
        names.rotate_left(1);
    }
}

#[test]
fn a_part_of_a_name_must_be_one_players() {
    let names = ["Vale, Tomas", "Reed, Ida", "Ida Reed", "Vale, Tess"];
    assert_eq!(identify("reed", &names), Ok(Some("Reed, Ida".into())));
    assert_eq!(identify("ash", &names), Ok(None));
    let message = "`vale` could be `Vale, Tomas` or `Vale, Tess`: give the whole name";
    assert_eq!(identify("vale", &names), Err(message.into()));
}

#[test]
fn a_name_with_initials_is_that_of_the_one_player_it_fits() {
    let names = ["Vale,T", "Vale, Tomas", "T. Vale"];
    let mut search = PlayerSearch::new("vale".into());
    for name in names {
        search.add(name);
        assert!(search.rests_on_partial_match());
    }
    let player = search.finish().unwrap().unwrap();
    assert_eq!(player.to_string(), "Vale, Tomas");
    assert!(names.iter().all(|name| player.is(name)) && !player.is("Vale, Tess"));

    for other in ["Vale, Tess", "Vale, Tom", "Vale,R", "Valen,T", "Vale77"] {
        assert!(identify("vale", &["Vale,T", "Vale, Tomas", other]).is_err(), "{other}");
    }
}
