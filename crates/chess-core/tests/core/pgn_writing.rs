//! Export format, and what survives a read and a write.

use std::time::Duration;

use chess_core::Position;
use chess_core::pgn::Nag;
use chess_core::tree::{Comment, GameTree, NodeId};
use proptest::prelude::*;

use crate::support::{only_game, random_game, seeded};

fn movetext(record: &GameTree) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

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
        "1. e4 { just words } 1... e5 { a ) b } *"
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
fn a_tag_that_is_overridden_is_not_lost() {
    let (record, _) = only_game(r#"[Source "a"] [Source "b"] [Source "b"] 1. e4 *"#);
    assert_eq!(
        (record.tags.get("Source"), &*movetext(&record)),
        (Some("b"), "{ Source: a } 1. e4 *")
    );
}

#[test]
fn other_tags_follow_the_roster_in_ascii_order() {
    let (record, _) = only_game("[b \"\"] [WhiteElo \"\"] [ECO \"\"] [White \"\"] [Event2 \"\"] *");
    let written = only_game(record.to_string()).0.tags;
    let names: Vec<_> = written.iter().map(|(name, _)| name).collect();
    assert_eq!(names[6..], ["Result", "ECO", "Event2", "WhiteElo", "b"]);
}

#[test]
fn no_line_passes_79_columns_or_starts_like_a_tag_or_an_escape() {
    let arrows = format!("[%cal {}Ge2e4]", "Ra1h8,".repeat(29));
    for (piece, arrow_count) in [
        ("[%eval 0.25] [%clk 0:01:00] [%csl Ga1,Rb2] [%emt 0:00:03] ", 0),
        ("[%eval 0.25][%clk 0:01:00] ", 0),
        ("%a %b ", 0),
        ("[Event \"A\"] [x] ", 0),
        (&arrows, 9 * 30),
    ] {
        let comment = format!("{piece} ").repeat(9);
        let (record, _) = only_game(format!("1. e4 {{ {comment} }} *"));
        let written = record.to_string();
        assert!(written.lines().all(|line| line.len() < 80 && !line.starts_with('%')), "{written}");
        let (again, report) = only_game(&written);
        let [before, after] =
            [&record, &again].map(|tree| tree.notes(tree.end_of_line(NodeId::ROOT)));
        assert_eq!((report.warnings, after.arrows().count()), (vec![], arrow_count));
        assert!(arrow_count > 0 || before == after, "{written}");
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
