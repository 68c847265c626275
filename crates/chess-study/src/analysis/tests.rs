//! Edits and pastes, by the PGN that they leave.

use chess_core::Color;
use chess_core::pgn::Nag;
use chess_core::tree::{GameTree, NodeId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::testing::tree;

fn editor(pgn: &str) -> Editor {
    Editor::new(tree(pgn))
}

fn movetext(tree: &GameTree) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn play(editor: &mut Editor, text: &str) -> Arrival {
    editor.play(&[editor.tree().position().read_move(text).unwrap()]).unwrap()
}

fn paste(editor: &mut Editor, text: &str) {
    match Paste::read(text, editor.tree()).unwrap().content {
        Pasted::Moves(moves) => _ = editor.merge(&moves).unwrap(),
        other => panic!("{text} was read as {other:?}"),
    }
}

#[test]
fn a_move_follows_the_tree_or_adds_to_it() {
    let mut editor = editor("1. e4 e5 *");
    assert_eq!((play(&mut editor, "e4"), editor.revision()), (Arrival::Known, Revision::default()));
    assert_eq!(play(&mut editor, "c5"), Arrival::Variation);
    assert_eq!(play(&mut editor, "Nf3"), Arrival::Continuation);
    assert_eq!(movetext(editor.tree()), "1. e4 e5 (1... c5 2. Nf3) *");
}

#[test]
fn moves_after_a_resignation_leave_the_score_alone() {
    let mut editor = editor("1. f3 e5 2. g4 0-1");
    for _ in 0..2 {
        editor.go(Step::Start).and(editor.go(Step::End)).unwrap();
        play(&mut editor, "Qh4");
        assert_eq!(movetext(editor.tree()), "1. f3 e5 2. g4 (2. g4 Qh4#) 0-1");
    }
}

#[test]
fn the_result_follows_a_mate_on_the_main_line() {
    let mut editor = editor("*");
    paste(&mut editor, "f3 e5 g4 qh4");
    assert_eq!(movetext(editor.tree()), "1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!(editor.delete(), Ok(1));
    assert_eq!(movetext(editor.tree()), "1. f3 e5 2. g4 *");
}

#[test]
fn a_variation_is_promoted_one_level_or_all_the_way() {
    let mut editor = editor("1. e4 (1. d4 d5 (1... f5)) *");
    editor.go(Step::EnterVariation).and(editor.go(Step::EnterVariation)).unwrap();
    editor.promote().unwrap();
    assert_eq!(movetext(editor.tree()), "1. e4 (1. d4 f5 (1... d5)) *");
    editor.undo().unwrap();
    editor.make_main_line().unwrap();
    assert_eq!(movetext(editor.tree()), "1. d4 (1. e4) 1... f5 (1... d5) *");
    assert_eq!(editor.promote(), Err(EditError::OnMainLine));
}

#[test]
fn editing_a_comment_keeps_its_commands() {
    let mut editor = editor("1. e4 { old [%clk 0:03:00] words [%cal Ge2e4] } *");
    editor.go(Step::End).unwrap();
    editor.set_note(NotePlace::After, "new {words}").unwrap();
    assert_eq!(movetext(editor.tree()), "1. e4 { [%clk 0:03:00] [%cal Ge2e4] } { new (words) } *");
    editor.remove_notes().unwrap();
    assert_eq!(movetext(editor.tree()), "1. e4 { [%clk 0:03:00] [%cal Ge2e4] } *");
    assert_eq!(editor.remove_notes(), Err(EditError::NoNote));
}

#[test]
fn a_mark_replaces_only_its_own_kind() {
    let mut editor = editor("1. e4 $2 $14 $146 *");
    assert_eq!(editor.mark(&[Nag(1)]), Err(EditError::AtStart));
    editor.go(Step::End).unwrap();
    editor.mark(&[Nag(1)]).unwrap();
    assert_eq!(movetext(editor.tree()), "1. e4 $1 $14 $146 *");
    editor.mark(&[Nag(18)]).and(editor.unmark(&[Nag(146)])).unwrap();
    assert_eq!(movetext(editor.tree()), "1. e4 $1 $18 *");
}

#[test]
fn tags_are_checked_and_spelt_as_pgn_has_them() {
    let mut editor = editor("[Board \"3\"] *");
    assert_eq!(editor.set_tag("white", "Pike").as_deref(), Ok("White"));
    editor.set_tag("BOARD", "").and(editor.set_tag("result", "½-½")).unwrap();
    assert!(editor.tree().tags.iter().eq([("White", "Pike"), ("Result", "1/2-1/2")]));
    assert_eq!(editor.set_tag("Result", "won"), Err(EditError::NoResult("won".into())));
    assert_eq!(editor.set_tag("fen", "8/8"), Err(EditError::FixedTag("FEN".into())));
    assert_eq!(editor.set_tag("a\"]", "x"), Err(EditError::TagName("a\"]".into())));
}

#[test]
fn a_move_is_found_by_its_number() {
    let mut editor = editor("[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 40\"] 40... Kd7 41. e4 Kd6 *");
    for (number, side, plies) in [(41, Some(Color::Black), 3), (41, None, 2), (40, None, 1)] {
        editor.go(Step::ToNumber(number, side)).unwrap();
        assert_eq!(editor.tree().path_to(editor.tree().cursor()).len(), plies);
    }
    assert_eq!(editor.go(Step::ToNumber(7, None)), Err(StepError::NoSuchMove(7, None)));
}

#[test]
fn pasted_moves_go_where_their_number_says() {
    let mut editor = editor("*");
    for text in
        ["1.e4 e5\r\n2.nf3", "2. Nc6", "3. Bc4!", "2… d6 {no rush} (2... f5)", "1 e4 {king} e5"]
    {
        paste(&mut editor, text);
    }
    let expected = "1. e4 { king } 1... e5 2. Nf3 Nc6 (2... d6 { no rush }) (2... f5) 3. Bc4 $1 *";
    assert_eq!(movetext(editor.tree()), expected);
}

#[test]
fn a_position_or_a_whole_game_is_not_merged() {
    let ending = editor("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] *");
    let opening = editor("1. e4 *");
    let read = |text, editor: &Editor| Paste::read(text, editor.tree()).unwrap().content;
    assert!(matches!(read("4k3/8/8/8/8/8/8/4K3 w - -\n", &opening), Pasted::Position(_)));
    assert!(matches!(read("[White \"Pike\"]\n1. e4", &opening), Pasted::Game(_)));
    assert!(matches!(read("1. d4 d5 1/2-1/2", &opening), Pasted::Game(_)));
    assert!(matches!(read("1. d4 d5", &ending), Pasted::Game(_)));
    assert!(matches!(read("1. e4 Ke7", &ending), Pasted::Moves(_)));
}

#[test]
fn a_scoresheet_is_read_as_far_as_its_slip() {
    let mut editor = editor("*");
    let text = "1. e4 e5 (1... e5 2. f4) 2. Ke3 Nc6";
    let fault = Paste::read(text, editor.tree()).unwrap().fault.unwrap();
    assert_eq!(fault.to_string(), "move 2. Ke3: the king on e1 cannot reach e3");
    paste(&mut editor, text);
    assert_eq!(movetext(editor.tree()), "1. e4 e5 (1... e5 2. f4) *");
}

#[test]
fn what_cannot_be_pasted_is_named() {
    for (text, cause) in [
        ("1. Ke3 e5", "move 1. Ke3: the king on e1 cannot reach e3"),
        ("9. Nf3", "this line does not reach move 9."),
        ("8/8/8/8/8/8/8/8 w - -", "bad FEN: White has 0 kings"),
        ("[Event \"a\"] 1. e4 * [Event \"b\"] 1. d4 *", "several games"),
        ("[Variant \"Atomic\"] 1. e4 *", "that game is Atomic"),
        ("", "not a FEN"),
    ] {
        let error = Paste::read(text, editor("*").tree()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

/// One of the things that a user can do, chosen by two numbers. It may be refused.
fn act(editor: &mut Editor, action: u8, choice: usize) {
    let nodes: Vec<NodeId> = editor.tree().nodes().collect();
    let moves = editor.tree().position().legal_moves();
    match action {
        0..=2 if !moves.is_empty() => editor.play(&[moves[choice % moves.len()]]).map(drop),
        3 => editor.promote(),
        4 => editor.make_main_line(),
        5 => editor.delete().map(drop),
        6 => editor.add_note(&choice.to_string()),
        7 => editor.mark(&[Nag(choice as u8 % 20)]),
        8 => editor.set_tag("Round", &choice.to_string()).map(drop),
        _ => return editor.go(Step::To(nodes[choice % nodes.len()])).unwrap(),
    }
    .ok();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(14), ..Default::default() })]

    #[test]
    fn undo_and_redo_visit_every_state_again(
        actions in prop::collection::vec((0..12_u8, any::<usize>()), 1..40),
    ) {
        let mut editor = editor("1. f3 {a} e5 (1... e6 2. g4 Qh4#) 2. g4 0-1");
        let state = |editor: &Editor| (editor.revision(), editor.tree().to_string());
        let mut states = vec![state(&editor)];
        for (action, choice) in actions {
            act(&mut editor, action, choice);
            states.push(state(&editor));
        }
        states.dedup();
        for expected in states.iter().rev().skip(1) {
            editor.undo().unwrap();
            prop_assert_eq!(&state(&editor), expected);
            prop_assert!(editor.tree().nodes().any(|node| node == editor.tree().cursor()));
        }
        prop_assert!(editor.undo().is_err());
        for expected in &states[1..] {
            editor.redo().unwrap();
            prop_assert_eq!(&state(&editor), expected);
        }
    }
}

#[test]
fn a_shape_is_drawn_recoloured_and_erased_and_the_rest_stays_as_written() {
    use chess_core::tree::Brush::{Green, Red};

    let shape = |from: &str, to: &str, brush| {
        Shape::between(from.parse().unwrap(), to.parse().unwrap(), brush)
    };
    let original = "1. e4 { best [%cal Oa2a4] [%clk 0:01:00] } *";
    let mut editor = editor(original);
    editor.go(Step::End).unwrap();
    let mut draw = |shapes: &[Shape]| {
        editor.draw(shapes).unwrap();
        movetext(editor.tree()).replace("1. e4 { best [%clk 0:01:00] } ", "")
    };
    let arrow = |brush| shape("g1", "f3", brush);
    assert_eq!(draw(&[arrow(Green)]), "{ [%cal Oa2a4,Gg1f3] } *");
    let square = shape("d5", "d5", Red);
    assert_eq!(draw(&[arrow(Red), square]), "{ [%cal Oa2a4,Rg1f3] } { [%csl Rd5] } *");
    assert_eq!(draw(&[arrow(Red), square]), "{ [%cal Oa2a4] } *");
    editor.erase().unwrap();
    assert_eq!(movetext(editor.tree()), "1. e4 { best [%clk 0:01:00] } *");
    assert_eq!(editor.erase(), Err(EditError::NoDrawing));
    for _ in 0..4 {
        assert_eq!(editor.undo(), Ok(EditKind::Drawing));
    }
    assert_eq!(movetext(editor.tree()), original);
}
