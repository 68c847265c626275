//! The `--encoding` option, and telling the user when an encoding was guessed.

use chess_core::Decoder;
use chess_core::pgn::GameText;
use cli_support::decode::{self, Encoding};

/// The `--encoding` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct EncodingOption {
    /// The encoding of any game that is not UTF-8, such as windows-1250 [default: a guess]
    #[arg(long = "encoding", value_name = "LABEL", value_parser = parse_label)]
    named: Option<&'static Encoding>,
}

impl EncodingOption {
    /// What to tell the user, if the encoding of this `game` of `file` was only guessed.
    pub fn guess_notice(self, game: &GameText, file: &str) -> Option<String> {
        if self.named.is_some() || game.is_utf8() {
            return None;
        }
        let guessed = decode::text(game.bytes(), None).encoding;
        Some(describe_guess(&format!("{file}: game {}", game.number()), guessed))
    }

    pub(crate) fn named(self) -> Option<&'static Encoding> {
        self.named
    }

    pub(crate) fn decoder(self) -> Decoder {
        Decoder::new(move |bytes| decode::text(bytes, self.named).text)
    }
}

fn parse_label(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("try a label such as latin1, windows-1250, windows-1251, koi8-r, gbk or utf-16le")
}

pub(super) fn describe_guess(subject: &str, guessed: &'static Encoding) -> String {
    let name = guessed.name();
    format!(
        "{subject} is not UTF-8, and its encoding was guessed to be {name}; \
         --encoding LABEL settles it"
    )
}
