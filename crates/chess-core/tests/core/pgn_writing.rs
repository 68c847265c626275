//! Export format, and what survives a read and a write.

use std::time::Duration;

use chess_core::pgn::Nag;
use chess_core::tree::{Comment, GameTree, NodeId, Notes};
use chess_core::{Position, Score};
use proptest::prelude::*;

use crate::support::{movetext, only_game, random_game, seeded};

#[test]
fn the_roster_comes_first_and_escapes_are_kept() {
    let (record, _) =
        only_game(r#"[ECO "C20"] [Black "Ben"] [Event "The \"Spring\" Cup \\ 2"] e2e4 e5 1-0"#);
    let expected = r#"[Event "The \"Spring\" Cup \\ 2"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "Ben"]
[Result "1-0"]
[ECO "C20"]

1. e4 e5 1-0

"#;
    assert_eq!(record.to_string(), expected);
}

#[test]
fn a_fen_start_keeps_every_comment_and_black_move_number() {
    let fen = "[FEN \"4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 12\"]";
    let moves = "12... e5 { push } 13. e4 { block } 13... Kd7 *";
    let (record, _) = only_game(format!("{fen} {moves}"));
    assert_eq!(movetext(&record), moves);
    assert!(record.to_string().contains(&format!("{fen}\n[SetUp \"1\"]\n")));
}

#[test]
fn annotations_stay_where_they_were() {
    let moves = "{ intro } 1. e4 $1 { a ( b } { [%clk 0:02:59.4] } ({ or } 1. d4 d5 (1... -- 2. c4)) \
                 (1. c4) { back } 1... e5 2. Nf3 *";
    assert_eq!(movetext(&only_game(moves).0), moves);
    assert_eq!(
        movetext(&only_game("1. e4 ({just words}) e5 ; a } b").0),
        "1. e4 { just words } 1... e5 ; a } b *"
    );
}

#[test]
fn a_chess960_start_names_its_variant() {
    let text = GameTree::new(Position::chess960(0).unwrap()).to_string();
    assert!(text.contains(" KQkq - 0 1\"]\n[SetUp \"1\"]\n[Variant \"Chess960\"]\n"), "{text}");
}

#[test]
fn a_variation_that_repeats_the_last_move_stays_a_variation() {
    let (record, report) = only_game("1. e4 (1. e4 e5) *");
    assert!(report.plies == 1 && record.to_string().ends_with("\n1. e4 (1. e4 e5) *\n\n"));
}

#[test]
fn tags_of_one_name_all_stay_and_the_last_counts() {
    let tags = "[White \"Zed\"]\n[White \"Ada\"]\n[Source \"b\"]\n[Source \"a\"]\n";
    let (record, _) = only_game(format!("{tags}1. e4 *"));
    let (again, _) = only_game(record.to_string());
    let repeated = again.tags.iter().filter(|&(name, _)| matches!(name, "White" | "Source"));
    assert!(repeated.eq(record.tags.iter()) && record.tags.iter().count() == 4);
    assert_eq!((again.tags.get("Source"), &*movetext(&again)), (Some("a"), "1. e4 *"));
    assert!(record.tags.distinct().eq([("White", "Ada"), ("Source", "a")]));
}

#[test]
fn a_damaged_second_event_does_not_split_the_game() {
    let (record, _) = only_game("[Event \"A\"]\n[Event \"B]\n1. e4 *");
    assert_eq!(only_game(record.to_string()).0.tags.get("Event2"), Some("B"));
}

#[test]
fn both_results_stay_as_written_until_one_is_set() {
    for (tag, ending) in [
        ("1-0", "0-1"),
        ("1-0", "*"),
        ("*", "1-0"),
        ("+/-", "1-0"),
        ("1/2-0", "*"),
        ("½-½", "1/2-1/2"),
        ("adjourned", "*"),
    ] {
        let (mut record, _) = only_game(format!("[Result \"{tag}\"] 1. e4 {ending}"));
        let text = record.to_string();
        assert!(text.ends_with(&format!("[Result \"{tag}\"]\n\n1. e4 {ending}\n\n")), "{text}");
        record.tags.set("Result", "1-0");
        assert!(record.to_string().ends_with("[Result \"1-0\"]\n\n1. e4 1-0\n\n"));
    }
}

#[test]
fn a_comment_keeps_its_lines_and_its_spacing() {
    let long = "word ".repeat(30);
    let comment = format!("Plans:\n\n  - a4\t5\u{a0}km  \u{200f}x\n% sure\n{long}end");
    let (record, _) = only_game(format!("1. e4 {{{comment}}} *").replace('\n', "\r\n"));
    assert!(record.to_string().contains(&format!("1. e4 {{ {comment}\n}} *")), "{record}");
}

#[test]
fn taking_out_a_command_leaves_the_lines_around_it() {
    for (text, left) in [
        ("a [%clk 0:01:00] b", "a b"),
        ("a[%clk\n0:01:00]b", "a b"),
        ("a\n[%clk 0:01:00]\nb", "a\nb"),
        ("a [%clk 0:01:00]\n\n b  c", "a\n\n b  c"),
    ] {
        let mut notes = Notes { comments: vec![Comment::new(text)], ..Notes::default() };
        assert_eq!(notes.clock(), Some(Duration::from_secs(60)));
        notes.remove_command("clk");
        assert_eq!(notes.comments[0].as_str(), left);
    }
}

#[test]
fn a_command_needs_both_its_brackets() {
    let comment = Comment::new("%] 5% [%clk 1 [%clk 2][%clock 3] [%] é [%clk 4] [%clk 5");
    assert!(comment.arguments("clk").eq(["2", "4"]));
    assert_eq!(comment.commands().unwrap().as_str(), "[%clk 2] [%clock 3] [%] [%clk 4]");
    assert!(comment.names_and_arguments().eq([("clk", "2"), ("clock", "3"), ("clk", "4")]));
    assert!(Comment::arguments_in("[%clock 1] [%clk\r\n[2 ]", "clk").eq(["[2"]));
    assert_eq!(comment.prose_as_written(), "%] 5% [%clk 1 é [%clk 5");
}

#[test]
fn a_diagram_keeps_its_fen_and_its_numbers() {
    let fen = "[FEN \"4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1\"]";
    let moves = "23... Kd7 24. e5 (24. Kd2) 24... Ke6 *";
    let (record, _) = only_game(format!("{fen} {moves}"));
    assert!(record.to_string().contains(fen));
    assert_eq!(movetext(&record), moves);
}

#[test]
fn lines_for_other_programs_stay() {
    let (record, _) = only_game("1. e4\n%index 7\ne5 *");
    assert!(record.to_string().ends_with("1. e4 e5 *\n%index 7\n\n"));
    assert_eq!(only_game(record.to_string()).0.to_string(), record.to_string());
}

#[test]
fn the_scores_of_other_programs_are_read_in_their_units() {
    for (text, score) in [
        ("25,18", Score::Centipawns(25)),
        ("-130,0", Score::Centipawns(-130)),
        ("0.25,18", Score::Centipawns(25)),
        ("+0.25/18", Score::Centipawns(25)),
        ("3", Score::Centipawns(300)),
        ("-M1", Score::Mate(-1)),
        ("+M4", Score::Mate(4)),
        ("#-3,20", Score::Mate(-3)),
        ("-#3", Score::Mate(-3)),
    ] {
        let comments = vec![Comment::new(&format!("[%eval {text}]"))];
        assert_eq!(Notes { comments, ..Notes::default() }.evaluation(), Some(score), "{text}");
    }
}

#[test]
fn other_tags_follow_the_roster_in_ascii_order() {
    let (record, _) = only_game("[b \"\"] [WhiteElo \"\"] [ECO \"\"] [White \"\"] [Event2 \"\"] *");
    let written = only_game(record.to_string()).0.tags;
    let names: Vec<_> = written.iter().map(|(name, _)| name).collect();
    assert_eq!(names[6..], ["Result", "ECO", "Event2", "WhiteElo", "b"]);
}

#[test]
fn no_line_of_a_note_passes_79_columns_or_starts_like_a_tag_or_an_escape() {
    for piece in ["some plain words ", "%a %b ", "[Event \"A\"] [x] "] {
        let (mut record, _) = only_game("1. e4 *");
        let node = record.end_of_line(NodeId::ROOT);
        record.notes_mut(node).comments.push(Comment::from_note(&piece.repeat(40)));
        let written = record.to_string();
        assert!(written.lines().all(|line| line.len() < 80 && !line.starts_with('%')), "{written}");
        let (again, report) = only_game(&written);
        assert_eq!((report.warnings, again.notes(node)), (vec![], record.notes(node)));
    }
}

#[test]
fn lines_can_be_promoted_and_removed() {
    let (mut record, _) = only_game("1. e4 (1. d4 d5) (1. c4) e5 *");
    let [e4, d4, _] = record.children(NodeId::ROOT)[..] else { panic!("three first moves") };
    record.promote(d4);
    assert_eq!(movetext(&record), "1. d4 (1. e4 e5) (1. c4) 1... d5 *");
    record.delete(e4);
    assert_eq!(movetext(&record), "1. d4 (1. c4) 1... d5 *");
    let end = record.line_after(NodeId::ROOT).last().unwrap();
    assert_eq!(record.game_at(end).moves().len(), 2);
}

/// Text built from everything that means something in PGN.
fn hostile_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\"",
        "\\",
        "}",
        "{",
        "]",
        "\n",
        "\r",
        " ",
        "\x1b[2J",
        "[%clk 0:00:01]",
        "[Event \"x\"]",
        "%",
        ";",
        "1-0",
        "e4",
        "é",
        "(",
        "wordwordword",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..30)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn names_and_notes_stay_text(name in hostile_text(), note in hostile_text()) {
        let (mut record, _) = only_game("1. e4 e5 *");
        let first = record.children(NodeId::ROOT)[0];
        let note = Comment::from_note(&format!("note {note}"));
        record.tags.set("White", name.clone());
        record.notes_mut(first).comments.push(note.clone());
        let text = record.to_string();
        let (reread, report) = only_game(&text);
        prop_assert!(!text.contains('\x1b') && !text.contains("\n%"));
        prop_assert_eq!((report.plies, report.warnings), (2, vec![]));
        prop_assert_eq!(reread.tags.get("White").unwrap(), name.replace(char::is_control, " "));
        prop_assert_eq!(reread.notes(first).clock(), None);
        prop_assert_eq!(&reread.notes(first).comments, &[note]);
    }

    #[test]
    fn annotated_games_round_trip(plies in random_game(), millis in 0..10_000_000_u64) {
        let mut record = GameTree::new(plies[0].0.clone());
        let mut node = NodeId::ROOT;
        for (ply, (before, chosen)) in plies.iter().enumerate() {
            let parent = node;
            node = record.add_move(parent, *chosen).unwrap();
            if ply % 3 == 0 {
                record.notes_mut(node).set_clock(Duration::from_millis(millis));
            }
            if ply % 3 == 0 && before.legal_moves()[0] != *chosen {
                let variation = record.add_move(parent, before.legal_moves()[0]).unwrap();
                record.notes_mut(variation).before.push(Comment::new("instead"));
                record.notes_mut(variation).nags.push(Nag(ply as u8));
            }
        }
        let text = record.to_string();
        let (reread, _) = only_game(&text);
        prop_assert!(text.lines().all(|line| line.len() < 80 || line.starts_with("[FEN")));
        prop_assert_eq!(reread.start(), record.start());
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = pending.pop() {
            prop_assert_eq!(record.move_to(ours), reread.move_to(theirs));
            prop_assert_eq!(record.notes(ours), reread.notes(theirs));
            prop_assert_eq!(record.children(ours).len(), reread.children(theirs).len());
            pending.extend(record.children(ours).iter().copied().zip(reread.children(theirs).iter().copied()));
        }
        let first = reread.children(NodeId::ROOT)[0];
        prop_assert_eq!(reread.notes(first).clock(), Some(Duration::from_millis(millis)));
    }
}

#[test]
fn a_move_that_is_added_to_a_double_forfeit_is_not_followed_by_castling() {
    let (mut tree, _) = only_game("[Result \"*\"]\n\n0-0");
    assert!(tree.to_string().ends_with("\n\n0-0\n\n"));
    tree.play(tree.position().read_move("c4").unwrap()).unwrap();
    assert!(tree.to_string().ends_with("\n\n1. c4 *\n\n"));
}
