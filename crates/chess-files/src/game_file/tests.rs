//! Writing back, by the bytes that it leaves in the file.

use std::fs;

use chess_core::tree::{Comment, NodeId};
use tempfile::TempDir;

use super::*;

type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;

struct Folder(TempDir);

impl Folder {
    fn with(contents: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path(), contents).unwrap();
        folder
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("games.pgn")
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.path()).unwrap()
    }

    /// Game `number`, and its text with `note` on its last move.
    fn open(&self, number: u64, note: &str) -> (GameFile, String) {
        let game =
            Games::open(&self.path(), EncodingOption::default()).unwrap().find(number).unwrap();
        let mut tree = game.parse().0;
        tree.notes_mut(tree.end_of_line(NodeId::ROOT)).comments.push(Comment::from_note(note));
        (GameFile::of(&self.path(), &game, EncodingOption::default()), tree.to_string())
    }

    fn annotate(&self, number: u64, note: &str) -> Result<GameFile, WriteError> {
        let (mut file, text) = self.open(number, note);
        file.write(&text)?;
        Ok(file)
    }
}

/// The export format of `1. d4` by `white`, with `note`.
fn exported(white: &str, note: &str) -> String {
    let unknown = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]";
    format!("{unknown}\n[White \"{white}\"]\n[Black \"?\"]\n[Result \"*\"]\n\n1. d4 {{ {note} }} *")
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

#[test]
fn every_other_byte_stays_in_each_encoding_and_line_end() {
    let utf8 = |text: &str| text.as_bytes().to_vec();
    let marked = |text: &str| format!("\u{feff}{text}");
    let encodings: [Encode; 5] = [
        &utf8,
        &latin1,
        &|text| utf8(&marked(text)),
        &|text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let before = "Club games\n[White  \"Renée\"]\n1.e4 ; étude\n1-0\n\n\n";
    let after = "\n\n\n[White \"Jörg\"]   1.c4 1.Ke9 *";
    for encode in encodings {
        for line_end in ["\n", "\r\n", "\r"] {
            for (before, after) in [(before, after), ("", after), (before, "\n")] {
                let file =
                    |game: &str| encode(&[before, game, after].concat().replace('\n', line_end));
                let folder = Folder::with(file("[White \"Pike\"]\n1.d4 *"));
                let mut saved =
                    folder.annotate(1 + u64::from(!before.is_empty()), "très sûr").unwrap();
                assert_eq!(folder.bytes(), file(&exported("Pike", "très sûr")));
                saved.write(&exported("Pike", "again")).unwrap();
                assert_eq!(folder.bytes(), file(&exported("Pike", "again")));
            }
        }
    }
}

#[test]
fn a_game_that_shared_its_line_or_had_escape_lines_is_parted_and_keeps_them() {
    let folder = Folder::with("[White \"Pike\"]\n%id 7\n1. d4 * [White \"Quill\"] 1. e4 {a\n%b} *");
    folder.annotate(1, "x").unwrap();
    let expected =
        format!("{}\n%id 7\n\n[White \"Quill\"] 1. e4 {{a\n%b}} *", exported("Pike", "x"));
    assert_eq!(folder.bytes(), expected.as_bytes());
    folder.annotate(2, "y").unwrap();
    assert!(folder.bytes().ends_with(b"1. e4 { a\n%b } { y } *\n\n"));
}

#[test]
fn text_that_the_encoding_lacks_is_refused() {
    let contents = latin1("[White \"Renée Müller\"] 1. e4 *\n\n[White \"Pike\"] 1. d4 *\n");
    let folder = Folder::with(&contents);
    for number in [1, 2] {
        let error = folder.annotate(number, "Дебют").unwrap_err().to_string();
        assert!(error.contains("windows-1252, which has no `Д`"), "{error}");
    }
    // In Windows-1252 these two letters are the UTF-8 of another.
    assert!(matches!(
        folder.annotate(2, "Ã©"),
        Err(WriteError::Encoding(EncodingError::Misread(_)))
    ));
    assert_eq!(folder.bytes(), contents);
}

#[test]
fn a_game_that_has_changed_is_not_written() {
    for changed in ["1. c4 *\n\n1. e4 *\n", "1. d4 *\n", ""] {
        let folder = Folder::with("1. e4 *\n");
        let (mut file, text) = folder.open(1, "x");
        let modified = fs::metadata(folder.path()).unwrap().modified().unwrap();
        fs::write(folder.path(), changed).unwrap();
        fs::File::options()
            .write(true)
            .open(folder.path())
            .unwrap()
            .set_modified(modified)
            .unwrap();
        assert!(matches!(file.write(&text), Err(WriteError::Changed)));
        assert_eq!(folder.bytes(), changed.as_bytes());
    }
}

#[test]
fn a_game_is_appended_only_where_it_will_be_read() {
    let text = exported("Renée", "x");
    let given = EncodingOption::default();
    let folder = Folder::with(latin1("[White \"Jörg Müller\"]\r\n1. e4"));
    let mut added = GameFile::append(&folder.path(), &text, given).unwrap();
    let file = |text: &str| {
        latin1(&format!("[White \"Jörg Müller\"]\n1. e4\n\n{text}").replace('\n', "\r\n"))
    };
    assert_eq!((added.number(), folder.bytes()), (2, file(&text)));
    added.write(&exported("Renée", "y")).unwrap();
    assert_eq!(folder.bytes(), file(&(exported("Renée", "y") + "\n\n")));

    for contents in ["1. e4 { never closed", "Dear Odile,"] {
        let folder = Folder::with(contents);
        assert!(GameFile::append(&folder.path(), &text, given).is_err());
        assert_eq!(folder.bytes(), contents.as_bytes());
    }
}

#[test]
fn a_file_in_a_two_byte_encoding_keeps_its_other_bytes_or_is_refused() {
    use clap::{Args, FromArgMatches};

    let command = EncodingOption::augment_args(clap::Command::new("test"));
    let matches = command.get_matches_from(["test", "--encoding", "big5"]);
    let big5 = EncodingOption::from_arg_matches(&matches).unwrap();
    let save = |folder: &Folder| {
        let game = Games::open(&folder.path(), big5).unwrap().find(2).unwrap();
        GameFile::of(&folder.path(), &game, big5).write("1. d4 {了} *")
    };
    let folder = Folder::with(b"1.e4 {\xB6\x7D 1-0} *\n\n1.d4 *\n\n1.c4 *");
    save(&folder).unwrap();
    assert_eq!(folder.bytes(), b"1.e4 {\xB6\x7D 1-0} *\n\n1. d4 {\xA4\x46} *\n\n1.c4 *");

    let damaged = b"1.e4 {\xFF } *\n\n1.d4 *\n";
    let folder = Folder::with(damaged);
    assert!(matches!(save(&folder), Err(WriteError::Encoding(EncodingError::Lossy("Big5")))));
    assert_eq!(folder.bytes(), damaged);
}
