//! A player's games, repertoire and mistakes, made from fixed seeds.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use chess_core::tree::{Comment, GameTree, NodeId};
use chess_core::{Color, Move, Position};
use chess_engine::{Analyser, Engine, Limits, Unwatched};
use chess_files::library::Library;
use chess_files::mistakes;
use chess_files::repertoires::Sources;
use chess_study::identity::Identity;
use chess_study::puzzles::{Intake, OwnMistake, Progress, Puzzle};
use chess_study::review::{Effort, Review};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// Reviewing is slow, so a library repeats this many games under other names and dates.
const DIFFERENT_GAMES: usize = 50;
const PLIES_A_GAME: u64 = 70;
const GAMES_A_MONTH: usize = 200;

pub(super) const REPERTOIRE_MOVES: usize = CHAPTERS * MOVES_A_CHAPTER;
const CHAPTERS: usize = 100;
const MOVES_A_CHAPTER: usize = 500;
const PLIES_A_LINE: usize = 12;

/// As many as can be.
pub(super) const KEPT_MISTAKES: usize = Progress::MAX_REPEATS;

const NOTE: &str = "A note of the usual length, about the plans of both sides.";

/// Games with clock times, and with a stored review each.
pub(super) struct ReviewedGames(Vec<GameTree>);

impl ReviewedGames {
    pub(super) fn generate() -> Result<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut engines = [Box::new(Engine::with_hash(0, 1)) as Box<dyn Analyser + Send>];
        let effort = Effort::Nodes(100_000);
        let mut games = Vec::new();
        for _ in 0..DIFFERENT_GAMES {
            let mut tree = weak_game(&mut *engines[0], &mut random)?;
            let mut review = Review::of(&tree, effort);
            review.analyse(effort, &mut engines, || Unwatched, |_| {})?;
            review.store(&mut tree);
            games.push(tree);
        }
        Ok(Self(games))
    }

    /// Files `count` games in `home` as an import would, and returns how many bytes they take.
    pub(super) fn fill_library(&self, home: &Path, count: usize) -> Result<usize> {
        let folder = data_folder(home).join("chess/imported");
        fs::create_dir_all(&folder)?;
        let numbers: Vec<usize> = (0..count).collect();
        let mut bytes = 0;
        for (index, numbers) in numbers.chunks(GAMES_A_MONTH).enumerate() {
            let year = 2015 + index / 12;
            let month = 1 + index % 12;
            let date = format!("{year}.{month:02}");
            let text: String = numbers.iter().map(|&number| self.text(number, &date)).collect();
            fs::write(folder.join(format!("{year}-{month:02}.pgn")), &text)?;
            bytes += text.len();
        }
        Ok(bytes)
    }

    /// The game with this `number`, played in `month`.
    fn text(&self, number: usize, month: &str) -> String {
        let mut tree = self.0[number % DIFFERENT_GAMES].clone();
        let side = Color::ALL[number % 2];
        let day = 1 + number % GAMES_A_MONTH * 28 / GAMES_A_MONTH;
        let tags = &mut tree.tags;
        tags.set("Site", format!("https://lichess.org/{number:08}"));
        tags.set("Date", format!("{month}.{day:02}"));
        tags.set("TimeControl", ["300+0", "300+3", "600+0"][number % 3]);
        tags.set(side.pick("White", "Black"), "Ada");
        tags.set(side.pick("Black", "White"), opponent(number));
        tags.set(side.pick("WhiteElo", "BlackElo"), (1200 + number % 97).to_string());
        Identity::write_side(tags, side);
        tree.to_string()
    }
}

/// The other player of the library's game with this `number`, counted from the oldest.
pub(super) fn opponent(number: usize) -> String {
    format!("Rival{number:05}")
}

/// A game in which each move is any of the best few of a shallow search.
fn weak_game(engine: &mut dyn Analyser, random: &mut Xoshiro256PlusPlus) -> Result<GameTree> {
    let limits = Limits::depth(3).with_lines(3);
    let mut tree = GameTree::new(Position::start());
    for ply in 0..PLIES_A_GAME {
        let Some(analysis) = engine.analyse(&tree.game(), &limits, &mut Unwatched)? else { break };
        let line = analysis.lines().choose(random).context("an analysis has a line")?;
        let node = tree.play(line.first_move())?;
        tree.notes_mut(node).set_clock(Duration::from_secs(300 - 4 * ply));
    }
    tree.tags.set("Result", tree.position().turn().pick("0-1", "1-0"));
    Ok(tree)
}

/// Gives the library's files a new time, as copying them does.
pub(super) fn touch_library(home: &Path) -> Result<()> {
    for path in Library::new(Some(&data_folder(home))).files() {
        File::options().append(true).open(path)?.set_modified(SystemTime::now())?;
    }
    Ok(())
}

/// Writes a repertoire for White of random lines, and remembers it.
pub(super) fn add_repertoire(home: &Path) -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut text = String::new();
    for _ in 0..CHAPTERS {
        text += &chapter(&mut random)?.to_string();
    }
    let path = home.join("white.pgn");
    fs::write(&path, text)?;
    Sources::open(&data_folder(home))?.add_file(&path, Color::White)?;
    Ok(())
}

/// Lines after 1. e4, which fork at Black's moves. Every fourth move has a note.
fn chapter(random: &mut Xoshiro256PlusPlus) -> Result<GameTree> {
    let mut tree = GameTree::new(Position::start());
    let mut forks: Vec<NodeId> = vec![tree.play(tree.position().read_move("e4")?)?];
    let mut moves = 1;
    while moves < MOVES_A_CHAPTER {
        let mut node = *forks.choose(random).context("the first move is a fork")?;
        for _ in 0..PLIES_A_LINE.min(MOVES_A_CHAPTER - moves) {
            let next = random_move(tree.position_at(node), random);
            let Some(next) = next.filter(|&next| tree.child(node, next).is_none()) else { break };
            node = tree.add_move(node, next)?;
            moves += 1;
            if moves.is_multiple_of(4) {
                tree.notes_mut(node).comments.push(Comment::new(NOTE));
            }
            let position = tree.position_at(node);
            if position.turn() == Color::Black && position.move_number().number <= 12 {
                forks.push(node);
            }
        }
    }
    Ok(tree)
}

/// Keeps positions of random games as the player's own mistakes.
pub(super) fn keep_mistakes(home: &Path) -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let attempts = std::iter::repeat_with(|| random_mistake(&mut random));
    let mistakes = attempts.flatten().take(KEPT_MISTAKES).collect();
    mistakes::keep(&data_folder(home), mistakes, Intake::Daily)?;
    Ok(())
}

fn random_mistake(random: &mut Xoshiro256PlusPlus) -> Option<OwnMistake> {
    let mut position = Position::start();
    for _ in 0..30 {
        position = position.after(random_move(&position, random)?);
    }
    let answer = random_move(&position, random)?;
    let played = random_move(&position, random).filter(|&played| played != answer)?;
    Some(OwnMistake {
        game: "Ada - Ben, 2026.03.04".to_owned(),
        reason: Some(NOTE.to_owned()),
        ..OwnMistake::new(Puzzle::new(position, vec![answer]).ok()?, played)
    })
}

fn random_move(position: &Position, random: &mut Xoshiro256PlusPlus) -> Option<Move> {
    position.legal_moves().choose(random).copied()
}

/// Where the programs keep their data, when `home` is `XDG_DATA_HOME`.
pub(super) fn data_folder(home: &Path) -> PathBuf {
    home.join("linked-games")
}
