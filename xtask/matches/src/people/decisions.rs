//! The moves that rated people made, read from analysed games.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, Move, Score};

/// A position in which a person had to move.
pub(crate) struct Decision {
    pub(crate) game: Game,
    pub(crate) played: Move,
    pub(crate) rating: u16,
    /// White's score before the move, if the file gives it.
    pub(crate) score: Option<Score>,
}

/// Every fourth game of a file is held out, so that what is fitted is measured on other games.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Part {
    Fitting,
    HeldOut,
}

/// The decisions of rated players in one `part` of the games.
pub(crate) fn read(paths: &[PathBuf], part: Part) -> Result<Vec<Decision>> {
    let mut decisions = Vec::new();
    for path in paths {
        read_file(path, part, &mut decisions).with_context(|| format!("in {}", path.display()))?;
    }
    ensure!(!decisions.is_empty(), "no game has moves by a player with a rating");
    Ok(decisions)
}

fn read_file(path: &Path, part: Part, decisions: &mut Vec<Decision>) -> Result<()> {
    let parts = [Part::Fitting, Part::Fitting, Part::Fitting, Part::HeldOut].into_iter().cycle();
    for (text, dealt_to) in Reader::new(File::open(path)?).zip(parts) {
        let text = text?;
        if dealt_to == part {
            let (tree, _) = text.parse();
            decisions
                .extend(tree.line_after(NodeId::ROOT).filter_map(|node| decision(&tree, node)));
        }
    }
    Ok(())
}

fn decision(tree: &GameTree, node: NodeId) -> Option<Decision> {
    let before = tree.parent(node)?;
    let (position, played) = tree.step_to(node)?;
    let rating = tree.tags.get(position.turn().pick("WhiteElo", "BlackElo"))?.parse().ok()?;
    let score = tree.notes(before).evaluation();
    position.is_legal(played).then(|| Decision {
        game: tree.game_at(before),
        played,
        rating,
        score,
    })
}
