//! What every command that reads games shares: archives, encodings, and where a game ends.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::Scratch;

/// Enough for several blocks of any format.
const GAMES: usize = 6_000;

fn games() -> Vec<u8> {
    let game =
        |number| format!("[Event \"Game {number}\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 1-0\n\n");
    (0..GAMES).flat_map(|number| game(number).into_bytes()).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// As lichess packs it: a skippable frame before each real one.
fn zstandard(bytes: &[u8]) -> Vec<u8> {
    let skippable = [0x50, 0x2A, 0x4D, 0x18, 4, 0, 0, 0, 1, 2, 3, 4];
    [&skippable[..], &zstd::encode_all(bytes, 1).unwrap()].concat()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        packer.start_file(name, SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

#[test]
fn an_archive_is_read_whole_or_as_far_as_its_cut() {
    let scratch = Scratch::new();
    let games = games();
    let (most, last) = games.split_at(games.len() - 10);
    let members: [(&str, &[u8]); 3] =
        [("readme.txt", b"Hello"), ("a/Games.PGN", &games), ("__MACOSX/a/._Games.pgn", b"\0\x05")];
    for (name, packed) in [
        ("a.pgn.gz", [gzip(most), gzip(last)].concat()),
        ("a.pgn.zst", [zstandard(most), zstandard(last)].concat()),
        ("a.ZIP", zip(&members)),
    ] {
        let whole = scratch.write(name, &packed).run(&["check", name]);
        assert_eq!(
            (whole.code, &*whole.stdout),
            (0, "6000 games, 18000 plies: 6000 ok, 0 faulty\n")
        );

        let cut = scratch.write(name, &packed[..packed.len() * 2 / 3]).run(&["check", name]);
        assert!(cut.code == 2 && cut.stderr.contains("cut off"), "{cut:?}");
        let count: usize = cut.stdout.split(' ').next().unwrap().parse().unwrap();
        assert!((GAMES / 3..GAMES).contains(&count), "{cut:?}");
        assert!(cut.stdout.contains(&format!("{count} ok, 0 faulty; 1 file")), "{cut:?}");
    }
    let empty = scratch.write("b.zip", zip(&members[..1])).run(&["check", "b.zip"]);
    assert_eq!(
        (empty.code, &*empty.stderr),
        (2, "cannot read b.zip: the archive holds no .pgn file\n")
    );
}

/// Sets the field at `offset` in the first member's own header, and in its entry in the directory.
fn set_first_member_field(zip: &mut [u8], offset: usize, value: u8) {
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[offset] = value;
    zip[directory + offset + 2] = value;
}

#[test]
fn archives_are_read_as_other_programs_make_them() {
    const FLAGS: usize = 6;
    const METHOD: usize = 8;
    let game: &[u8] = b"1. e4 e5 *\n";
    let mut encrypted = zip(&[("readme.txt", b"Hello"), ("a.pgn", game)]);
    set_first_member_field(&mut encrypted, FLAGS, 1);
    // With no long match in it, Deflate is Deflate64 too.
    let mut deflate64 = zip(&[("a.pgn", game)]);
    set_first_member_field(&mut deflate64, METHOD, 9);
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(28).unwrap();
    long.write_all(game).unwrap();
    for (name, packed) in [
        ("mac.zip", zip(&[("a/._a.pgn", b"\0\x05\x16\x07"), ("a/a.pgn", game)])),
        ("encrypted.zip", encrypted),
        ("deflate64.zip", deflate64),
        ("padded.gz", [gzip(game), vec![0; 100_000]].concat()),
        ("long.zst", long.finish().unwrap()),
    ] {
        let run = Scratch::new().write(name, packed).run(&["filter", name]);
        assert_eq!((run.code, run.stdout.as_bytes()), (0, game), "{name}: {run:?}");
    }
    let mut locked = zip(&[("a.pgn", game)]);
    set_first_member_field(&mut locked, FLAGS, 1);
    let run = Scratch::new().write("a.zip", locked).run(&["check", "a.zip"]);
    assert!(run.code == 2 && run.stderr.contains("a.pgn cannot be unpacked"), "{run:?}");
}

#[test]
fn the_end_of_a_member_ends_a_game() {
    let members: [(&str, &[u8]); 3] = [("a.pgn", b"1. e4 e5"), ("b.pgn", b""), ("c.pgn", b"1. d4")];
    let run = Scratch::new().write("a.zip", zip(&members)).run(&["filter", "a.zip"]);
    assert_eq!(&*run.stdout, "1. e4 e5\n\n*\n\n1. d4", "{run:?}");
}

#[test]
fn a_large_member_that_is_not_pgn_is_refused_and_passed_over() {
    let prose = b"no chess here\n".repeat(150_000);
    let members = zip(&[("a.pgn", &prose), ("b.pgn", b"1. d4 *")]);
    for (name, bytes, games) in [
        ("a.gz", gzip(&prose), ""),
        ("a.zst", zstandard(&prose), ""),
        ("a.zip", members, "1. d4 *"),
    ] {
        let run = Scratch::new().write(name, bytes).run(&["filter", name]);
        assert!(run.code == 1 && run.stderr.contains("this is not PGN"), "{run:?}");
        assert_eq!(run.stdout, games);
    }
}

#[test]
fn each_member_has_its_own_encoding_and_format() {
    let members: [(&str, &[u8]); 3] = [
        ("a.pgn", b"1. e4 {\xB6\x7D 1-0} *"),
        ("b.pgn", "\u{FEFF}1. d4 {開} *".as_bytes()),
        ("c.pgn", b"1. c4 {\xB6\x7D 1-0} *"),
    ];
    let scratch = Scratch::new();
    let run = scratch.write("a.zip", zip(&members)).run(&["filter", "a.zip", "--encoding", "big5"]);
    assert_eq!(run.stdout, "1. e4 {開 1-0} *\n\n1. d4 {開} *\n\n1. c4 {開 1-0} *");

    let puzzles: [(&str, &[u8]); 2] = [
        ("a.epd", b"6k1/5ppp/8/8/8/8/8/4R1K1 w - - bm Re8#;"),
        ("b.pgn", b"[FEN \"6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1\"]\n\n1. Rd8# *"),
    ];
    let run = scratch.write("b.zip", zip(&puzzles)).run(&["puzzles", "b.zip", "--export", "-"]);
    assert!(run.stdout.contains("Re8#") && run.stdout.contains("Rd8#"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_list_that_outgrows_the_memory_is_refused() {
    let scratch = Scratch::new();
    scratch.write("a.zst", zstandard(&b"1. e4 *\n".repeat(100_000)).repeat(130));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 300000; exec \"$0\" analyse a.zst", crate::support::PROGRAM]);
    shell.current_dir(scratch.path(".")).env("XDG_DATA_HOME", scratch.path("data"));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("too many games"), "{output:?}");
}

#[test]
fn a_guessed_encoding_is_named_once_and_can_be_settled() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", b"[White \"L\xE1zni\xE8ka\"] 1. e4 *\n".repeat(2));
    for command in [&["check", "--json"][..], &["replay", "--plain"]] {
        let guessed = scratch.run(&[command, &["a.pgn"]].concat());
        assert_eq!(guessed.stderr.matches("windows-1252").count(), 1, "{guessed:?}");
        let settled = scratch.run(&[command, &["a.pgn", "--encoding", "cp1250"]].concat());
        assert!(
            settled.stdout.contains("Láznička") && !settled.stderr.contains("guess"),
            "{settled:?}"
        );
    }
    let unmarked: Vec<u8> = "[White \"Zoë\"] *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(
        scratch
            .pipe(&["check", "--json", "--encoding=utf-16le", "-"], unmarked)
            .stdout
            .contains("Zoë")
    );
    assert_eq!(scratch.run(&["check", "a.pgn", "--encoding", "klingon"]).code, 2);
}

#[test]
fn a_guess_is_named_once_for_a_file_of_puzzles() {
    let scratch = Scratch::new();
    let row = b"6k1/5ppp/8/8/8/8/8/4R1K1 w - - bm Re8#; id \"M\xFCller\";\n";
    let run = scratch.write("a.epd", row.repeat(2)).run(&["puzzles", "a.epd", "--export", "-"]);
    assert_eq!(run.stderr.matches("windows-1252").count(), 1, "{run:?}");
    assert_eq!(run.stdout.matches("[FEN ").count(), 2, "{run:?}");
    assert!(run.stdout.contains("Müller"), "{run:?}");
}

#[test]
fn a_two_byte_encoding_is_decoded_before_the_games_are_cut() {
    // In Big5, the second byte of the first character is a `}`.
    let game = b"1. e4 {\xB6\x7D 1-0 \xA4\x46} e5 *";
    let run = Scratch::new().pipe(&["check", "--encoding", "big5", "-"], game);
    assert_eq!(run.stdout, "1 game, 2 plies: 1 ok, 0 faulty\n");
}

#[test]
fn a_query_may_have_no_break_spaces_of_a_legacy_encoding() {
    let run = Scratch::new().pipe(&["-", "-"], b"8\xA02: r\xA08 2 R 8 8\n");
    assert_eq!(run.stdout.trim_end(), "r y", "{run:?}");
}

#[test]
fn games_without_tags_keep_their_results_when_files_are_joined() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", "1. e4 e5 1-0 {resigned}\n").write("b.pgn", "1. c4 c5 ½-½\n");
    let run = scratch.run(&["filter", "a.pgn", "b.pgn", "a.pgn"]);
    assert_eq!(run.stdout, "1. e4 e5 1-0 {resigned}\n\n1. c4 c5 ½-½\n\n1. e4 e5 1-0 {resigned}\n");
}

#[test]
fn a_typed_game_ends_at_its_result_whatever_trails_it() {
    let script = "[White \"Ada\"]\n1. e4 e5 1-0 {resigned}\n[White \"Ben\"]\n1. c4 c5 ½-½\n";
    let run = Scratch::new().pipe(&["analyse"], script);
    assert!(!run.stdout.contains("several games"), "{run:?}");
    assert!(run.stdout.contains("Ada") && run.stdout.contains("Ben"), "{run:?}");
}

#[test]
fn stale_castling_rights_are_dropped_with_a_warning_wherever_a_fen_is_given() {
    let scratch = Scratch::new();
    let fen = "8/1k3KP1/8/8/8/8/8/8 w KQ - 1 1";
    for command in [&["perft", "1"][..], &["show"], &["play"], &["analyse"]] {
        let run = scratch.run(&[command, &["--fen", fen]].concat());
        assert!(run.code == 0 && run.stderr.contains("`KQ` is dropped"), "{command:?}: {run:?}");
    }
    let run = scratch.pipe(&["uci"], format!("position fen {fen}\ngo depth 1\n"));
    assert!(run.stdout.contains("`KQ` is dropped") && run.stdout.contains("bestmove "), "{run:?}");
}
