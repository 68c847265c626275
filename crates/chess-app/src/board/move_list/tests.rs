//! The list, as rows of text.

use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};
use chess_files::open_game::Outline;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tui_kit::ColorDepth;

use super::MoveTree;
use crate::theme::ThemeArguments;

const GAME: &str =
    "{ A lesson. } 1. e4 { [%eval 0.3] } e5 2. Bc4 { Aims at f7, the weak spot. } Nc6
    3. Qh5 Nf6?? (3... g6 4. Qf3 ({ or } 4. Qd1 $15) Nf6 { holds }) (3... Qe7) 4. Qxf7# 1-0";

fn read(pgn: &str) -> GameTree {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().parse().0
}

fn draw(tree: &GameTree, selected: NodeId, size: (u16, u16)) -> (Vec<String>, Vec<(Rect, NodeId)>) {
    let area = Rect::new(0, 0, size.0, size.1);
    let mut buffer = Buffer::empty(area);
    let theme = ThemeArguments::default().theme(ColorDepth::None);
    let places =
        MoveTree { tree, outline: &Outline::of(tree), selected }.draw(&mut buffer, area, &theme);
    let text = |row: Rect| row.positions().map(|cell| buffer[cell].symbol()).collect::<String>();
    (area.rows().map(|row| text(row).trim_end().to_owned()).collect(), places)
}

#[test]
fn variations_are_nested_and_comments_stand_in_place() {
    let expected = [
        " A lesson.",
        " 1. e4    +0.3  e5",
        " 2. Bc4",
        " Aims at f7, the weak spot.",
        " 2. …           Nc6",
        " 3. Qh5         Nf6??",
        " ├ 3...g6 4.Qf3",
        " │ ├ or 4.Qd1 =+",
        " │ 4...Nf6 holds",
        " ├ 3...Qe7",
        " 4. Qxf7#",
    ];
    assert_eq!(draw(&read(GAME), NodeId::ROOT, (28, 11)).0, expected);
}

#[test]
fn the_selected_move_can_be_clicked_at_every_size() {
    let tree = read(GAME);
    for node in tree.nodes().skip(1) {
        for size in [(20, 1), (20, 2), (28, 5), (70, 30)] {
            let (rows, places) = draw(&tree, node, size);
            let (before, played) = tree.step_to(node).unwrap();
            let shows_it = |&(place, linked): &(Rect, NodeId)| {
                linked == node && rows[usize::from(place.y)].contains(&before.san(played))
            };
            assert!(places.iter().any(shows_it), "{rows:#?}");
        }
        for size in [(0, 0), (1, 3), (4, 3)] {
            assert!(draw(&tree, node, size).1.iter().all(|(place, _)| place.right() <= size.0));
        }
    }
}

#[test]
fn the_end_of_a_very_long_variation_fills_the_list() {
    let tree = read(&format!("1. e4 ({}) *", "Nf3 Nf6 Ng1 Ng8 ".repeat(49_000)));
    let (rows, _) = draw(&tree, tree.nodes().last().unwrap(), (30, 6));
    assert!(rows[5].ends_with("98000.Ng1 Ng8") && !rows[0].is_empty(), "{rows:#?}");
}

#[test]
fn a_variation_goes_on_in_a_new_row_after_a_long_comment() {
    let tree = read(&format!("1. e4 (1. d4 {{ {} end }} d5) *", "word ".repeat(60)));
    let (rows, _) = draw(&tree, tree.nodes().last().unwrap(), (70, 2));
    assert!(rows[0].ends_with("word end") && rows[1] == " │ 1...d5", "{rows:#?}");
}

#[test]
fn deep_nesting_is_counted_instead_of_ruled() {
    let tree = read("Nf3 (Nc3 Nf6 (Nc6 Nb1 (Ne4 Nb8 (Nb4 a3 (a4))))) *");
    let (rows, _) = draw(&tree, NodeId::ROOT, (28, 6));
    assert_eq!(rows[4..], [" │ │ │ ├ 2...Nb4 3.a3", "      5├ 3.a4"]);
}
