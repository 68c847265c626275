//! One game's report, for people or for programs.

use chess_core::pgn::{GameText, Report, Tags};
use chess_files::input::games::describe;
use cli_support::json;
use cli_support::text::printable;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug)]
pub(super) enum Format {
    /// A line for each finding, and nothing for a sound game.
    Text,
    /// A line for each game.
    Json,
}

#[derive(Serialize)]
struct JsonGame<'a> {
    file: &'a str,
    game: u64,
    line: u64,
    status: Status,
    #[serde(serialize_with = "as_object")]
    tags: Tags,
    plies: usize,
    fen: Option<String>,
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    more_errors: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Error,
    Skipped,
}

impl Format {
    pub(super) fn write(self, file: &str, game: &GameText, report: &Report, output: &mut Vec<u8>) {
        let warnings =
            report.warnings.iter().map(|warning| describe(file, game, warning, "warning: "));
        let mut faults = report.faults().map(|fault| describe(file, game, fault, ""));
        let mut write_line = |line: &str| {
            output.extend_from_slice(line.as_bytes());
            output.push(b'\n');
        };
        match self {
            Self::Text => warnings.chain(faults).for_each(|line| write_line(&printable(&line))),
            Self::Json => write_line(&json::line(&JsonGame {
                file,
                game: game.number(),
                line: game.place().line,
                status: match (report.faults().next(), &report.skipped_variant) {
                    (Some(_), _) => Status::Error,
                    (None, Some(_)) => Status::Skipped,
                    (None, None) => Status::Ok,
                },
                tags: game.tags(),
                plies: report.plies,
                fen: report.position.as_ref().map(ToString::to_string),
                error: faults.next(),
                more_errors: faults.collect(),
                warnings: warnings.collect(),
            })),
        }
    }
}

fn as_object<S: Serializer>(tags: &Tags, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.distinct())
}
