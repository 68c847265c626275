use chess_core::pgn::Reader;
use chess_study::filter::{Duplicates, Fingerprint};

use crate::games::game;

fn insert(seen: &mut Duplicates, text: &str) -> bool {
    seen.insert(&Fingerprint::of(&game(text)).unwrap())
}

fn is_copy(first: &str, later: &str) -> bool {
    let mut seen = Duplicates::default();
    assert!(insert(&mut seen, first));
    !insert(&mut seen, later)
}

fn draw(white: &str, date: &str) -> String {
    format!("[Date \"{date}\"]\n[White \"{white}\"]\n[Black \"Reed, Ida\"]\n\n1. e4 e5 1/2-1/2")
}

#[test]
fn players_differ_only_if_their_names_contradict() {
    for (one, other, expected) in [
        ("Vale, Tomas", "Vale,T", true),
        ("Vale, Tomas", "VALÉ, TOMÁS", true),
        ("Vale, Tomas", "Tomas Vale", true),
        ("Vale, Tomas", "Vale Tomas", true),
        ("Vale, Tomas", "Vale T.", true),
        ("Vale, Tomas J", "T. J. Vale", true),
        ("Vale, Tomas", "Vale", true),
        ("Mörtel, Jörg", "Joerg Moertel", true),
        ("Mörtel, Jörg", "Mortel,J", true),
        ("Åkerø, Pål", "Aakeroe, Paal", true),
        ("Mörtel, Jörg", "Maertel, Joerg", false),
        ("Vale, Tomas", "Vale, Tess", false),
        ("Vale, Tomas J", "Vale, Tomas K", false),
        ("Vale, Tomas", "Vale,R", false),
        ("Vale, Tomas", "Valen, Tomas", false),
        ("Vale, Tomas", "Tomas", false),
        ("Searcher 15 avx", "Searcher 16 avx", false),
        ("rook1", "rook12", false),
        ("Player A", "Player B", false),
    ] {
        let [one, other] = [one, other].map(|name| draw(name, "2020.01.02"));
        assert_eq!([is_copy(&one, &other), is_copy(&other, &one)], [expected; 2], "{one} {other}");
    }
}

fn tagged(name: &str, value: &str) -> String {
    format!("[{name} \"{value}\"]\n\n1. e4 e5 *")
}

#[test]
fn a_copy_is_kept_only_if_it_knows_more() {
    for (tag, less, more) in [
        ("White", "?", "Vale, Tomas"),
        ("Black", "N.N.", "rook1"),
        ("Result", "*", "1-0"),
        ("Result", "?", "1/2-0"),
        ("UTCTime", "??:??:??", "10:00:00"),
        ("Date", "????.??.??", "2020.??.??"),
        ("Date", "2020.??.??", "2020.01.02"),
        ("Round", "?", "3"),
        ("Round", "-", "final"),
        ("Round", "3", "3.1"),
        ("WhiteElo", "", "1800"),
        ("BlackElo", "0", "1800"),
    ] {
        let [less, more] = [less, more].map(|value| tagged(tag, value));
        assert!(!is_copy(&less, &more), "{more}");
        assert!(is_copy(&more, &less) && is_copy(&more, &more), "{more}");
    }
    assert!(!is_copy("1. e4 e5 *", "1. e4 e5 1-0"));
    assert!(is_copy("1. e4 e5 1-0", &tagged("Result", "1-0")));
}

#[test]
fn tags_that_contradict_make_another_game() {
    for (tag, one, other, expected) in [
        ("Result", "1-0", "0-1", false),
        ("Result", "1/2-1/2", "½-½", true),
        ("Result", "1/2-0", "0-1/2", false),
        ("UTCTime", "10:00:00", "10:02:00", false),
        ("Round", "1", "3", false),
        ("Round", "1", "01", true),
        ("Round", "1.1", "1.3", false),
        ("Round", "1.1.1", "1.1.2", false),
        ("Round", "70000", "70001", false),
        ("Date", "2020.01.02", "2020.01.03", false),
        ("Date", "2020.01.24", "24.01.2020", true),
        ("Date", "02/01/2020", "03/01/2020", false),
        ("WhiteElo", "1800", "1812", true),
    ] {
        let [one, other] = [one, other].map(|value| tagged(tag, value));
        assert_eq!([is_copy(&one, &other), is_copy(&other, &one)], [expected; 2], "{one} {other}");
    }
}

#[test]
fn a_vague_name_does_not_hide_two_players() {
    for (first, expected) in [("?", [true, true, true]), ("Vale,T", [true, false, true])] {
        let mut seen = Duplicates::default();
        let names = [first, "Vale, Tomas", "Vale, Tess"];
        assert_eq!(names.map(|name| insert(&mut seen, &tagged("White", name))), expected);
    }
}

/// Of so many 32-bit hashes, about five pairs would be equal.
#[test]
fn every_copy_with_its_own_comment_is_kept() {
    let file =
        (0..200_000).map(|number| format!("1. e4 {{{number}}} *")).collect::<Vec<_>>().join("\n");
    let mut seen = Duplicates::default();
    let games = Reader::new(file.as_bytes()).map(|game| Fingerprint::of(&game.unwrap()).unwrap());
    assert_eq!(games.filter(|game| seen.insert(game)).count(), 200_000);
}

#[test]
fn the_moves_count_and_not_their_spelling() {
    assert!(is_copy("1. e4 e5 2. Nf3 *", "1.e2e4 e7-e5 2.Ng1f3 *"));
    assert!(!is_copy("1. e4 e5 2. Nf3 *", "1. Nf3 e5 2. e4 *"));
    assert!(!is_copy("1. e4 e5 2. Nf3 *", "1. e4 e5 *"));
    assert!(!is_copy("1. e4 *", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n1. e4 *"));
}

#[test]
fn a_game_without_moves_is_a_copy_only_with_the_same_tags() {
    let forfeit = "[Round \"1\"]\n[White \"Vale\"]\n1-0";
    assert!(is_copy(forfeit, "[White \"Vale\"]\n[Round \"1\"]\n1-0"));
    assert!(!is_copy(forfeit, "[Round \"2\"]\n[White \"Vale\"]\n1-0"));
    assert!(!is_copy(forfeit, "[White \"Vale\"]\n1-0"));
}

#[test]
fn a_copy_is_kept_if_it_says_anything_new() {
    let first = "1. e4! {the best [%clk 0:01:00]} (1. d4 d5) e5 {solid} *";
    for (later, expected) in [
        ("1. e4 e5 *", true),
        ("1. e4 $1 { the\nbest } e5 *", true),
        ("1. e4 (1. d4) e5 {solid} *", true),
        ("1. e4 {solid} e5 *", false),
        ("1. e4? e5 *", false),
        ("1. e4 (1. d4 Nf6) e5 *", false),
        ("1. e4 {[%clk 0:00:59]} e5 *", false),
        ("{A fine game} 1. e4 e5 *", false),
        ("1. e4 e5 * {adjourned}", false),
    ] {
        assert_eq!(is_copy(first, later), expected, "{later}");
        assert!(is_copy(later, later));
        assert!(!is_copy(later, first));
    }
}

#[test]
fn copies_are_found_among_thousands_of_games_with_the_same_moves() {
    let by_player = (0..9_000).map(|number| draw(&format!("rook{number}"), "2020.01.02"));
    let by_year = (1_000..1_200).map(|year| draw("Vale, Tomas", &year.to_string()));
    let games: Vec<String> = by_player.chain(by_year).collect();
    let mut seen = Duplicates::default();
    assert!(games.iter().all(|text| insert(&mut seen, text)));
    assert!(games.iter().all(|text| !insert(&mut seen, text)));
    assert!(!insert(&mut seen, &draw("Vale,T", "1000.??.??")));
}
