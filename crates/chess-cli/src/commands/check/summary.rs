//! The totals that end a check.

use std::collections::BTreeMap;
use std::fmt;
use std::process::ExitCode;

use chess_core::pgn::Report;
use chess_files::input::scan::FileErrors;
use cli_support::text::printable;

/// A file could name a new variant in every game. The first names in the alphabet are kept, since
/// that choice does not depend on how the games were batched.
const MOST_VARIANT_NAMES: usize = 20;

#[derive(Debug, Default)]
pub(super) struct Summary {
    sound: u64,
    faulty: u64,
    skipped: u64,
    skipped_by_variant: BTreeMap<String, u64>,
    plies: u64,
    warnings: u64,
    pub(super) files: FileErrors,
}

impl Summary {
    pub(super) fn count(&mut self, report: Report) {
        self.plies += report.plies as u64;
        self.warnings += report.warnings.len() as u64;
        match (report.faults().count(), report.skipped_variant) {
            (1.., _) => self.faulty += 1,
            (0, None) => self.sound += 1,
            (0, Some(variant)) => {
                self.skipped += 1;
                self.name_variant(variant, 1);
            }
        }
    }

    /// Adds the games of one batch.
    pub(super) fn absorb(&mut self, batch: Self) {
        self.sound += batch.sound;
        self.faulty += batch.faulty;
        self.skipped += batch.skipped;
        self.plies += batch.plies;
        self.warnings += batch.warnings;
        for (variant, games) in batch.skipped_by_variant {
            self.name_variant(variant, games);
        }
    }

    /// Whether there were no games, and that because of trouble with a file.
    pub(super) fn is_only_trouble(&self) -> bool {
        self.games() == 0 && self.files != FileErrors::default()
    }

    pub(super) fn exit_code(&self) -> ExitCode {
        self.files.exit_code(self.faulty > 0)
    }

    fn games(&self) -> u64 {
        self.sound + self.faulty + self.skipped
    }

    fn name_variant(&mut self, variant: String, games: u64) {
        *self.skipped_by_variant.entry(variant).or_default() += games;
        if self.skipped_by_variant.len() > MOST_VARIANT_NAMES {
            self.skipped_by_variant.pop_last();
        }
    }
}

/// `3 games, 170 plies: 1 ok, 1 faulty, 1 skipped (Crazyhouse 1); 2 warnings`.
impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: u64, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        let games = counted(self.games(), "game", "games");
        let plies = counted(self.plies, "ply", "plies");
        write!(formatter, "{games}, {plies}: {} ok, {} faulty", self.sound, self.faulty)?;
        if self.skipped > 0 {
            let named = self.skipped_by_variant.iter();
            let mut variants: Vec<String> =
                named.map(|(variant, games)| format!("{} {games}", printable(variant))).collect();
            let others = self.skipped - self.skipped_by_variant.values().sum::<u64>();
            if others > 0 {
                variants.push(format!("others {others}"));
            }
            write!(formatter, ", {} skipped ({})", self.skipped, variants.join(", "))?;
        }
        for (count, one, many) in [
            (self.warnings, "warning", "warnings"),
            (self.files.not_pgn, "file is not PGN", "files are not PGN"),
            (self.files.unreadable, "file could not be read", "files could not be read"),
        ] {
            if count > 0 {
                write!(formatter, "; {}", counted(count, one, many))?;
            }
        }
        Ok(())
    }
}
