//! Reading and reviewing the games, away from the thread that writes them out.

use std::sync::mpsc::SyncSender;

use anyhow::{Result, anyhow};
use chess_app::engine::effort;
use chess_app::review::reviewer::{ENGINES_A_GAME, Reviewer};
use chess_core::Color;
use chess_core::pgn::GameText;
use chess_engine::EngineError;
use chess_files::input::games::{Games, Reading};
use chess_files::input::pipeline::{self, Threads};
use chess_files::input::scan::{FileErrors, Scan, ScanOptions};
use chess_study::identity::Identity;
use chess_study::review::Review;

use super::arguments::Arguments;
use super::game::ReviewedGame;
use super::lapses::LapseFinder;
use super::training::own_sides;
use crate::commands::player::{self, Candidate, Waiting};

/// The index of a game's file, and the game's number there.
pub(super) type GamePlace = (usize, u64);

/// What the writing thread is told. All but `Progress` comes in the order of the games.
pub(super) enum Message {
    /// The share that is done of this game.
    Progress(GamePlace, f64),
    Game(Box<ReviewedGame>),
    /// Why a game was skipped.
    Fault(String),
    Warnings(Vec<String>),
}

pub(super) struct Work {
    pub(super) arguments: Arguments,
    /// With `--train`, the user whose mistakes become puzzles.
    pub(super) trainee: Option<Identity>,
    pub(super) lapses: Option<LapseFinder>,
    pub(super) sender: SyncSender<Message>,
}

/// One thread's engines, and what it has made of its game.
#[derive(Default)]
struct Batch {
    reviewer: Option<Reviewer>,
    messages: Vec<Message>,
    candidates: Vec<Candidate>,
    failure: Option<EngineError>,
}

impl Work {
    pub(super) fn run(&self) -> Result<FileErrors> {
        let Some(typed) = &self.arguments.player else { return self.read_files(|_| {}) };
        let mut waiting = Waiting::new(typed.clone());
        let errors = self.read_files(|game| waiting.add(game))?;
        let mut games = waiting.finish()?.into_iter();
        pipeline::run(
            self.games_at_once(),
            |(next, _): &mut (Option<_>, Batch)| {
                *next = games.next();
                Ok(next.is_some())
            },
            |(next, batch)| {
                if let Some((Candidate { text, file, file_index }, sides)) = next.take() {
                    self.process_sides(&text, &file, file_index, sides, batch);
                }
            },
            |(_, batch)| self.deliver(batch),
        )?;
        Ok(errors)
    }

    /// Reviews the games that are surely wanted, and tells `note` of all that may be the player's.
    fn read_files(&self, mut note: impl FnMut(Candidate) + Send) -> Result<FileErrors> {
        let Arguments { files, scan, .. } = &self.arguments;
        let mut deliver = |batch: &mut Batch| {
            batch.candidates.drain(..).for_each(&mut note);
            self.deliver(batch)
        };
        if let Some(number) = self.arguments.game {
            let mut batch = Batch::default();
            for (index, path) in files.iter().enumerate() {
                let mut games = Games::open_quietly(path, scan.encoding)?;
                let game = games.find(number)?;
                let guess = scan.encoding.guess_notice(&game, &games.name);
                batch.messages.push(Message::Warnings(Vec::from_iter(guess)));
                self.process(&game, &games.name, index, &mut batch);
                deliver(&mut batch)?;
            }
            return Ok(FileErrors::default());
        }
        let threads = self.games_at_once();
        Scan::new(files, ScanOptions { threads, ..*scan }).game_by_game().run(
            |game, batch| self.process(&game.text, game.file, game.file_index, batch),
            |batch, _| deliver(batch),
        )
    }

    fn games_at_once(&self) -> Threads {
        Threads::exactly(self.arguments.scan.threads.count() / self.engines_a_game())
    }

    fn engines_a_game(&self) -> usize {
        self.arguments.scan.threads.count().min(ENGINES_A_GAME)
    }

    fn process(&self, text: &GameText, file: &str, file_index: usize, batch: &mut Batch) {
        let Some(typed) = &self.arguments.player else {
            return self.process_sides(text, file, file_index, Color::ALL.into(), batch);
        };
        let names = player::names(text);
        if names.iter().any(|name| typed.is_part_of(name)) {
            batch.candidates.push(Candidate { text: text.clone(), file: file.into(), file_index });
        }
        let sides = player::sides_of(typed, &names);
        if !sides.is_empty() {
            self.process_sides(text, file, file_index, sides, batch);
        }
    }

    fn process_sides(
        &self,
        text: &GameText,
        file: &str,
        file_index: usize,
        sides: Vec<Color>,
        batch: &mut Batch,
    ) {
        let tree = match Reading::new(text, file) {
            Ok(Reading { record, fault: None, warnings, .. }) => {
                batch.messages.push(Message::Warnings(warnings));
                record
            }
            Ok(Reading { fault: Some(fault), .. }) => {
                return batch.messages.push(Message::Fault(fault));
            }
            Err(fault) => return batch.messages.push(Message::Fault(fault.0)),
        };
        let effort = effort(&self.arguments.engine.choice(), self.arguments.time);
        let review = Review::of(&tree, effort);
        let file = file.to_owned();
        let number = text.number();
        let lapse = self.lapses.as_ref().and_then(|it| it.find(&tree, &sides, &self.arguments));
        let puzzles = Vec::new();
        let mut game = ReviewedGame { file, number, tree, review, sides, lapse, puzzles };
        match self.review(&mut game, file_index, &mut batch.reviewer) {
            Ok(()) => batch.messages.push(Message::Game(Box::new(game))),
            Err(error) => batch.failure = Some(error),
        }
    }

    fn review(
        &self,
        game: &mut ReviewedGame,
        file_index: usize,
        reviewer: &mut Option<Reviewer>,
    ) -> Result<(), EngineError> {
        let reviewer = if let Some(running) = reviewer {
            running
        } else {
            let engine = self.arguments.engine.choice();
            reviewer.insert(Reviewer::start(&engine, self.engines_a_game(), self.arguments.time)?)
        };
        let place = (file_index, game.number);
        let mut done = 0.0;
        reviewer.analyse(&mut game.review, &|| false, |findings| {
            done += findings.share;
            self.sender.send(Message::Progress(place, done)).ok();
        })?;
        let Some(trainee) = &self.trainee else { return Ok(()) };
        for side in own_sides(&game.sides, &game.tree.tags, trainee, &self.arguments) {
            game.puzzles.extend(reviewer.puzzles(&game.review, side, &|| false)?);
        }
        Ok(())
    }

    fn deliver(&self, batch: &mut Batch) -> Result<()> {
        for message in batch.messages.drain(..) {
            self.sender.send(message).map_err(|_| anyhow!("the review was stopped"))?;
        }
        match batch.failure.take() {
            Some(failure) => Err(failure.into()),
            None => Ok(()),
        }
    }
}
