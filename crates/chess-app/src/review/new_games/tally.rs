//! What the job tells of its work, and the sum of that.

use chess_study::puzzles::Kept;

/// Something that has happened. `Game` is what is told of a game that has been reviewed.
#[derive(Debug)]
pub enum News<Game> {
    /// Another program is at this job, and the end of its work is awaited.
    Waiting,
    /// The library has been read.
    Listed {
        /// How many games it has.
        games: usize,
        /// How many of them are finished games of the user's.
        own: usize,
        /// How many of those are to be reviewed.
        new: usize,
    },
    /// This much more work is done, where a game counts as 1.
    Advanced(f64),
    /// Mistakes are among the puzzles now.
    Kept(Kept),
    /// A game's review and puzzles are on disk. Games come newest first.
    Reviewed(Game),
    /// Why a game or a part of a file was passed over. It is safe to print.
    Skipped(String),
    /// What was wrong with the file of puzzles. It is safe to print.
    Damage(String),
}

impl<Game> News<Game> {
    /// The same news, with only what `keep` makes of a game.
    pub fn map<T>(self, keep: impl FnOnce(Game) -> T) -> News<T> {
        match self {
            Self::Waiting => News::Waiting,
            Self::Listed { games, own, new } => News::Listed { games, own, new },
            Self::Advanced(share) => News::Advanced(share),
            Self::Kept(kept) => News::Kept(kept),
            Self::Reviewed(game) => News::Reviewed(keep(game)),
            Self::Skipped(why) => News::Skipped(why),
            Self::Damage(what) => News::Damage(what),
        }
    }
}

/// The news so far, summed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The games in the library.
    pub games: usize,
    /// The finished ones that are the user's.
    pub own: usize,
    /// Those that were to be reviewed.
    pub new: usize,
    /// Those that have been.
    pub reviewed: usize,
    /// How many games or files were passed over.
    pub skipped: usize,
    /// The work that is done, in games.
    pub done: f64,
    /// What became of the mistakes.
    pub kept: Kept,
}

impl Tally {
    /// Counts `news`.
    pub fn add<Game>(&mut self, news: &News<Game>) {
        match *news {
            News::Waiting | News::Damage(_) => {}
            News::Listed { games, own, new } => *self = Self { games, own, new, ..*self },
            News::Advanced(share) => self.done += share,
            News::Kept(Kept { new, known, dropped }) => {
                self.kept.known += known;
                self.kept.new += new;
                self.kept.dropped += dropped;
            }
            News::Reviewed(_) => self.reviewed += 1,
            News::Skipped(_) => self.skipped += 1,
        }
    }
}
