use chess_core::{Color, GameResult, Position, Role};
use chess_study::filter::{
    Annotation, Condition, DateRange, EcoRange, Filter, Goal, Material, NamePattern,
    OpeningPattern, RatingRange, Rewrite, Unreadable, position_after,
};

use crate::games::{game, random_games};

const NAJDORF: &str = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6";

/// `None` if the game cannot be judged.
fn judge(conditions: &[Condition], text: &str) -> Option<bool> {
    Filter::new(conditions.to_vec()).accepts(&game(text)).ok()
}

fn holds(condition: Condition, text: &str) -> bool {
    judge(&[condition], text).unwrap()
}

fn tagged(name: &str, value: &str) -> String {
    format!("[{name} \"{value}\"]\n\n1. e4 *")
}

fn reaches(moves: &str) -> Condition {
    Condition::Reaches(Goal::Position(position_after(moves).unwrap()))
}

#[test]
fn a_name_is_found_whatever_its_case_accents_or_order() {
    for (typed, name, expected) in [
        ("vale", "VALÉ, Tomas", true),
        ("Valé", "Vale,T", true),
        ("vale", "Vale\u{301}, Tomas", true),
        ("orsted", "Ørsted, Łucja", true),
        ("lucja", "Ørsted, Łucja", true),
        ("вале", "ВАЛЕ, Томас", true),
        ("Vale, T", "Vale,Tomas", true),
        ("Tomas Vale", "Vale, Tomas", true),
        ("Vale, Tomas", "Tomas Vale", true),
        ("O'Dell", "O’Dell, Una", true),
        ("Moertel", "Mörtel, Jörg", true),
        ("Moertel", "MO\u{308}RTEL", true),
        ("Mortel", "Mörtel, Jörg", true),
        ("Jörg Mörtel", "Moertel, Joerg", true),
        ("Joe", "Vale, John", false),
        ("Vale, T", "Vale, Anita", false),
        ("Li,", "Lindgren, Bo", false),
        ("Li,", "Li, Bo", true),
        ("vale", "Dale, Tomas", false),
    ] {
        let condition = |side| Condition::Player(side, NamePattern::from(typed));
        let text = tagged("Black", name);
        assert_eq!(holds(condition(None), &text), expected, "{typed} in {name}");
        assert_eq!(holds(condition(Some(Color::Black)), &text), expected);
        assert!(!holds(condition(Some(Color::White)), &text));
    }
}

#[test]
fn a_date_must_lie_wholly_in_its_range() {
    for (range, date, expected) in [
        ("2020", "2020.12.31", true),
        ("2020", "2020.??.??", true),
        ("2020", "2021.01.01", false),
        ("2020.03..2020.06", "2020.06.30", true),
        ("2020.03..2020.06", "2020.??.??", false),
        ("2020-02-01..2020-02-29", "2020.02.??", true),
        ("2020.02.01..2020.02.28", "2020.02.??", false),
        ("2020.01.01..", "2020", true),
        ("..2020", "1851.6.21", true),
        ("..2020", "????.??.??", false),
        ("2020", "03/05/2020", true),
        ("2021.03.06", "20210306", true),
        ("20210306", "2021-03-06T18:00:00", true),
        ("2021.03.24", "24.03.2021", true),
        ("24.03.2021", "3/24/2021", true),
        ("2021.03.24", "24032021", true),
        ("2021.03.03", "03.03.2021", true),
        ("2021.03", "??.03.2021", true),
        ("2021.03.06", "6 March 2021", true),
        ("2021.03.06", "Mar 6th, 2021", true),
        ("2021.04", "24.03.2021", false),
    ] {
        for tag in ["Date", "UTCDate"] {
            let condition = Condition::Date(range.parse().unwrap());
            assert_eq!(holds(condition, &tagged(tag, date)), expected, "{date} in {range}");
        }
    }
}

#[test]
fn a_date_with_two_readings_is_named_if_they_give_two_answers() {
    for (range, date, expected) in [
        ("2021.03", "06.03.2021", None),
        ("2021.06", "06.03.2021", None),
        ("2021", "06.03.21", None),
        ("2021.03..2021.06", "06.03.2021", Some(true)),
        ("2021.04", "06.03.2021", Some(false)),
        ("2021.06", "6 März 2021", None),
        ("2021.03", "24.III.2021", None),
        ("2021.03", "2021.24.03", None),
        ("2021", "6 März 2021", Some(true)),
        ("2022.03", "6 März 2021", Some(false)),
        ("2021.03", "2021.00.00", Some(false)),
    ] {
        let condition = Condition::Date(range.parse().unwrap());
        assert_eq!(judge(&[condition], &tagged("Date", date)), expected, "{date} in {range}");
    }
    let refusal = "06.03.2021".parse::<DateRange>().unwrap_err().to_string();
    assert_eq!(refusal, "`06.03.2021` could be 2021.03.06 or 2021.06.03: write the year first");
}

#[test]
fn an_opening_is_found_by_its_other_names() {
    for (words, moves) in [
        ("petroff", "1. e4 e5 2. Nf3 Nf6"),
        ("Petroff's Defence", "1. e4 e5 2. Nf3 Nf6"),
        ("russian", "1. e4 e5 2. Nf3 Nf6"),
        ("spanish", "1. e4 e5 2. Nf3 Nc6 3. Bb5"),
        ("alekhine's", "1. e4 Nf6"),
        ("gruenfeld", "1. d4 Nf6 2. c4 g6 3. Nc3 d5"),
        ("Grünfeld", "1. d4 Nf6 2. c4 g6 3. Nc3 d5"),
        ("nimzo-indian saemisch", "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. a3"),
    ] {
        let condition = Condition::Opening(words.into());
        assert!(holds(condition.clone(), moves) && !holds(condition, NAJDORF), "{words}");
    }
}

#[test]
fn both_players_must_be_rated_in_the_range() {
    for (range, white, black, expected) in [
        ("2000..2400", "2000", "2400", true),
        ("2000..", "2500", "1999", false),
        ("..1600", "1500?", "1400", true),
        ("..1600", "1500", "", false),
        ("..1600", "0", "1400", false),
    ] {
        let text = format!("[WhiteElo \"{white}\"]\n{}", tagged("BlackElo", black));
        assert_eq!(holds(Condition::Ratings(range.parse().unwrap()), &text), expected, "{text}");
    }
}

#[test]
fn a_tag_is_found_by_a_part_that_splits_no_number() {
    for (pattern, name, value, expected) in [
        ("event=blitz", "Event", "Rated Blitz game", true),
        ("Site=Koeln", "Site", "Köln", true),
        ("Round=1", "Round", "1", true),
        ("Round=1", "Round", "12", false),
        ("TimeControl=60+0", "TimeControl", "360+0", false),
        ("Annotator=", "Annotator", "Vale", true),
        ("Annotator=", "Event", "Vale", false),
    ] {
        let condition = Condition::Tag(pattern.parse().unwrap());
        assert_eq!(holds(condition, &tagged(name, value)), expected, "{pattern} in {value}");
    }
}

#[test]
fn the_result_comes_from_the_moves_only_where_the_tag_has_none() {
    let is_draw = |text| holds(Condition::Result(GameResult::Draw), text);
    assert!(is_draw("[Result \"1/2-1/2\"]\n1. e4 1-0"));
    assert!(is_draw("1. e4 1/2-1/2"));
    assert!(is_draw("[Result \"*\"]\n1. e4 1/2-1/2"));
    assert!(!is_draw("[Result \"1-0\"]\n1. e4 1/2-1/2"));
}

#[test]
fn slips_in_a_condition_are_refused() {
    for text in ["", "20", "2020.13", "2020.1.2.3", "2021..2020", "2020-2021", "May"] {
        assert!(text.parse::<DateRange>().is_err(), "{text}");
    }
    for text in ["", "2000-2400", "2400..2000", "70000"] {
        assert!(text.parse::<RatingRange>().is_err(), "{text}");
    }
    for text in ["", "F00", "B200", "C..B"] {
        assert!(text.parse::<EcoRange>().is_err(), "{text}");
    }
    for text in ["KRP", "KKvK", "KXvK", "v", &format!("K{}vK", "P".repeat(300))] {
        assert!(text.parse::<Material>().is_err(), "{text}");
    }
    for text in ["1. e5", "hello", "1. e4 1-0 1. d4"] {
        assert!(position_after(text).is_err(), "{text}");
    }
}

#[test]
fn openings_are_named_by_the_moves_and_not_the_tags() {
    let text = format!("[ECO \"A00\"]\n[Opening \"French\"]\n{NAJDORF} 6. Ke2 *");
    for (range, expected) in [("B20..B99", true), ("b9", true), ("B90-C", true), ("A", false)] {
        assert_eq!(holds(Condition::Eco(range.parse().unwrap()), &text), expected, "{range}");
    }
    for (words, expected) in
        [("najdorf sicil", true), ("Sicilian Defence", true), ("French", false)]
    {
        assert_eq!(holds(Condition::Opening(OpeningPattern::from(words)), &text), expected);
    }
}

#[test]
fn a_position_counts_in_any_order_of_moves_but_not_in_a_variation() {
    assert!(holds(reaches("1. e4 c5 2. Nf3"), "1. Nf3 c5 2. e4 d6 *"));
    assert!(!holds(reaches("1. e4 c5"), "1. e4 e5 (1... c5) *"));
    assert!(!holds(reaches("e4 e5"), "1. e3 e5 2. e4 *"));
}

#[test]
fn giving_up_early_loses_no_game() {
    let games = random_games(200);
    let letters = |position: &Position, side| -> String {
        let count = |role| position.pieces(side, role).len() as usize;
        Role::ALL.map(|role| role.letter().to_string().repeat(count(role))).concat()
    };
    let material = |position: &Position| Color::ALL.map(|side| letters(position, side)).join("v");
    let materials: Vec<Vec<String>> =
        games.iter().map(|(_, positions)| positions.iter().map(material).collect()).collect();
    for goal in games.iter().flat_map(|(_, positions)| positions).step_by(131) {
        let wanted = material(goal);
        let [by_position, by_material] =
            [Goal::Position(goal.clone()), Goal::Material(wanted.parse().unwrap())]
                .map(|goal| Filter::new(vec![Condition::Reaches(goal)]));
        for ((text, positions), materials) in games.iter().zip(&materials) {
            let is_reached = positions.iter().any(|position| position.repeats(goal));
            assert_eq!(by_position.accepts(text), Ok(is_reached), "{goal}");
            assert_eq!(by_material.accepts(text), Ok(materials.contains(&wanted)), "{wanted}");
        }
    }
}

#[test]
fn a_fault_matters_only_if_it_hides_the_answer() {
    let faulty = "[White \"Vale\"]\n1. e4 c5 (1... Ke3) 2. Nf3 Ke3 *";
    let player = |name| Condition::Player(None, NamePattern::from(name));
    assert_eq!(judge(&[player("vale")], faulty), Some(true));
    assert_eq!(judge(&[reaches("e4 c5 Nf3")], faulty), Some(true));
    assert_eq!(judge(&[reaches("d4")], faulty), Some(false));
    assert_eq!(judge(&[reaches(NAJDORF)], faulty), None);
    assert_eq!(judge(&[reaches(NAJDORF), player("dale")], faulty), Some(false));
    assert_eq!(judge(&[player("dale")], "[White \"Vale\"]\n[Black]\n1. e4 *"), None);
    assert_eq!(judge(&[player("vale")], "[White \"Vale\"]\n[Black]\n1. e4 *"), Some(true));
}

#[test]
fn each_kind_of_annotation_is_stripped_alone() {
    let text = game("1. e4! {best [%clk 0:01:00]} ({or} 1. d4?! {[%clk 0:00:59]}) e5 *");
    let movetext = |unwanted| {
        let rewritten = Rewrite { strip: vec![unwanted], adds_opening: false }.apply(&text);
        let written = rewritten.unwrap().to_string();
        written.split("\n\n").nth(1).unwrap().replace('\n', " ")
    };
    assert_eq!(movetext(Annotation::Comments), "1. e4 $1 (1. d4 $6) 1... e5 *");
    assert_eq!(movetext(Annotation::Variations), "1. e4 $1 { best [%clk 0:01:00] } 1... e5 *");
    assert_eq!(movetext(Annotation::Clocks), "1. e4 $1 { best } ({ or } 1. d4 $6) 1... e5 *");
    assert_eq!(
        movetext(Annotation::Nags),
        "1. e4 { best [%clk 0:01:00] } ({ or } 1. d4 { [%clk 0:00:59] }) 1... e5 *"
    );
}

#[test]
fn a_game_is_rewritten_whole_or_not_at_all() {
    let rewrite = Rewrite { strip: Vec::new(), adds_opening: true };
    let named = rewrite.apply(&game(NAJDORF)).unwrap();
    assert_eq!(named.tags.get("ECO"), Some("B90"));
    assert!(matches!(rewrite.apply(&game("1. e4 e4 *")), Err(Unreadable::Fault(_))));
    let crazyhouse = game(&tagged("Variant", "Crazyhouse"));
    assert!(matches!(rewrite.apply(&crazyhouse), Err(Unreadable::Variant(_))));
}
