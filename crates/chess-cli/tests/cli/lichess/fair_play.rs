//! No help can be had until the game is over.

use stand_in::{Pace, Terms};

use super::support::{KEPT, User, assert_has};

const HELP: [&str; 8] =
    ["hint", "eval", "review", "analyse", "analyze", "opening", "save copy.pgn", "HINT"];

#[test]
fn all_help_is_refused_and_nothing_is_on_disk_until_the_end() {
    for pace in [Terms::default().pace, Pace::Days(3)] {
        let user = User::new();
        let terms = Terms { pace, ..Terms::default() };
        let (mut program, opponent) = user.join(terms, "e4 e5 Nf3 Nc6");
        program.send("explore,explorer,repertoire white,engine");
        // On the user's turn, and then on the opponent's.
        for played in ["Bb5", "fen"] {
            for command in HELP {
                program.send(command);
                program.expect("Refused: no help until the game is over");
            }
            program.send(played);
        }
        program.send("board,history,help,say Done");
        assert_eq!(opponent.wait_for_chat(), "Done");
        assert_eq!(user.library(), "");
        assert!(user.files_with("Nf3").is_empty() && user.files_with("g1f3").is_empty());

        opponent.resign();
        program.expect(KEPT);
        program.send("opening");
        let said = program.finish(0);
        let (during, after) = said.split_once(KEPT).unwrap();
        assert!(!during.contains("Ruy Lopez") && !during.contains("C60"), "{during}");
        assert_has(after, "Ruy Lopez");
        assert_has(&user.library(), "Bb5");
    }
}

#[test]
fn an_import_leaves_out_the_game_in_progress() {
    let user = User::new();
    let (_program, _) = user.join(Terms::default(), "e4 e5 Nf3 Nc6");
    assert_has(&user.start("import --lichess OdilePike").finish(0), "imported 0 new games");
    assert_eq!(user.library(), "");
}
