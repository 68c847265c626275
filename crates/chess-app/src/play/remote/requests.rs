//! What the user can ask of a game on lichess, and why not the rest.

use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};
use chess_core::Move;
use chess_core::tree::{NodeId, Step};
use chess_files::open_game::OpenGame;
use chess_online::board::Action;

use super::connection::Effect;
use super::event::{Event, Offer};
use super::game::{Intent, Presence, RemoteGame};
use super::record::Record;
use crate::board::session::NO_HELP;
use crate::context::{Context, Interface};
use crate::play::command::{Claim, Command};
use crate::preferences::Preference;
use crate::route::{Destination, Route};

/// lichess drops a longer line of chat.
const LONGEST_CHAT: usize = 140;

impl RemoteGame {
    /// Carries out `command`. Whatever it asks of the server is answered by a later event.
    pub(in crate::play) fn execute(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Route> {
        let now = context.now;
        self.intent = None;
        match command {
            Command::Play(chosen) => self.play(chosen, now)?,
            Command::Draw(_) => self.offer(Offer::Draw, now)?,
            Command::Undo => self.offer(Offer::Takeback, now)?,
            Command::Accept => self.accept(now)?,
            Command::Decline => self.decline(now)?,
            // A script means what it says, and cannot be asked.
            Command::Resign(None) if self.script.is_none() => {
                self.in_play()?;
                // A screen asks in a popup, whose answer names the side.
                if self.interface != Interface::Screen {
                    self.intent = Some(Intent::Resign);
                }
                self.events.push(Event::ResignationAsked);
            }
            Command::Resign(_) => self.end_by(Action::Resign, now)?,
            Command::Abort => {
                let refusal =
                    "both sides have moved, so it is too late to abort; `resign` gives up";
                ensure!(self.in_play()?.can_be_aborted(), refusal);
                self.end_by(Action::Abort, now)?;
            }
            Command::Claim(claim) => self.claim(claim, now)?,
            Command::Say(text) => self.say(&text, now)?,
            Command::Chat => self.events.push(Event::ChatAsked),
            Command::Clocks => self.events.push(Event::ClocksAsked),
            Command::Wait => self.intent = Some(Intent::Wait),
            Command::ToggleBell => {
                let bell = context.app.preferences.bell.toggled();
                context.app.prefer(Preference::Bell(bell))?;
                self.events.push(Event::BellSwitched(bell));
            }
            Command::ReturnToGame => self.step(Step::End),
            Command::Rematch => {
                ensure!(self.is_over(), "this game is not over; `resign` ends it");
                let rematch = self.joined()?.setup.rematch();
                context.app.rematch = Some(rematch.context(
                    "a game against a guest, or from a chosen position, has no rematch",
                )?);
                return Ok(Route::Back);
            }
            Command::TogglePause | Command::Resume => bail!("a game on lichess cannot be paused"),
            Command::Redo => bail!("a game on lichess has no move to play again"),

            // Nothing below is reached before the game is over.
            _ if !self.is_over() => bail!(NO_HELP),
            Command::Review if self.record.is_storing() && self.interface == Interface::Screen => {
                self.intent = Some(Intent::Review);
            }
            Command::Review => {
                return Ok(Route::Open(Destination::Review(self.lend("review --new", context)?)));
            }
            Command::Analyse => {
                return Ok(Route::Open(Destination::Analysis(self.lend("games", context)?)));
            }
            Command::Save(Some(path)) => {
                let tree = self.finished()?.tree().clone();
                OpenGame::new(tree, &context.app.library()).save_as(&path)?;
                self.events.push(Event::Saved(path));
            }
            Command::Save(None) => bail!("a finished game is kept unasked; `save FILE` copies it"),
            Command::Hint | Command::Evaluate | Command::Note(_) | Command::Notes => {
                bail!("that is on the analysis board, which `analyse` opens")
            }
        }
        Ok(Route::Stay)
    }

    /// Takes `line` as the answer if line mode has just asked about resigning, and says whether it
    /// was one. Any other line plays on.
    pub(in crate::play) fn read_answer(&mut self, line: &str, now: Instant) -> bool {
        if !self.take_intent(Intent::Resign) {
            return false;
        }
        match line.trim().to_lowercase().as_str() {
            "resign" | "yes" | "y" => self.end_by(Action::Resign, now).is_ok(),
            "no" | "n" => {
                self.events.push(Event::ResignationDropped);
                true
            }
            _ => false,
        }
    }

    /// Notes that `line` is no command and cannot be played. A move has a rank or, if it castles,
    /// a dash, so a line with neither was a misspelt command.
    pub(in crate::play) fn note_unplayable(&mut self, line: &str) {
        let is_move = line.contains(|letter: char| letter.is_ascii_digit() || letter == '-');
        if let Some(script) = &mut self.script {
            script.has_misplayed |= is_move;
        }
    }

    fn play(&mut self, chosen: Move, now: Instant) -> Result<()> {
        self.ensure_may_move()?;
        if let (Some(script), Some(mirror)) = (&mut self.script, &self.mirror)
            && let Some(missing) = script.missing_before(chosen, mirror)
        {
            script.is_astray = true;
            bail!("{missing}, so the script's later moves are not sent");
        }
        if let Some(mirror) = &mut self.mirror {
            self.events.push(Event::Moved(mirror.show(chosen)?));
            self.connection.send(Action::Move(chosen), Some(Effect::Change), now);
        }
        Ok(())
    }

    /// Makes `offer`, which is to accept it if the opponent has made it too.
    fn offer(&mut self, offer: Offer, now: Instant) -> Result<()> {
        let mirror = self.in_play()?;
        let offerer = mirror.offerer(offer);
        ensure!(offerer != Some(mirror.side()), "your opponent has yet to answer");
        let has_moved = mirror
            .tree
            .ancestors(mirror.node())
            .skip(1)
            .any(|node| mirror.tree.position_at(node).turn() == mirror.side());
        let (action, effect) = match offer {
            Offer::Draw if offerer.is_some() => (Action::Draw(true), Effect::End),
            Offer::Draw => (Action::Draw(true), Effect::Change),
            Offer::Takeback => {
                ensure!(has_moved || offerer.is_some(), "you have no move to take back");
                if let Some(script) = &mut self.script {
                    script.awaits_takeback = true;
                }
                (Action::Takeback(true), Effect::Change)
            }
        };
        self.connection.send(action, Some(effect), now);
        Ok(())
    }

    fn offers_to_answer(&self) -> Result<Vec<Offer>> {
        let offers: Vec<Offer> = self.in_play()?.offers_to_answer().collect();
        ensure!(!offers.is_empty(), "nothing is on offer");
        Ok(offers)
    }

    fn accept(&mut self, now: Instant) -> Result<()> {
        match self.offers_to_answer()?[..] {
            [offer] => self.offer(offer, now),
            _ => bail!("two offers stand: type `draw` or `takeback` to accept that one"),
        }
    }

    fn decline(&mut self, now: Instant) -> Result<()> {
        for offer in self.offers_to_answer()? {
            let action = match offer {
                Offer::Draw => Action::Draw(false),
                Offer::Takeback => Action::Takeback(false),
            };
            self.connection.send(action, Some(Effect::Change), now);
        }
        Ok(())
    }

    fn claim(&mut self, claim: Claim, now: Instant) -> Result<()> {
        self.in_play()?;
        match self.presence {
            Presence::Here => {
                bail!("your opponent has not left; `draw` claims a draw by the rules")
            }
            Presence::Gone(Some(_)) => bail!("your opponent still has time to come back"),
            Presence::Gone(None) | Presence::Claimable => {}
        }
        let action = match claim {
            Claim::Win => Action::ClaimVictory,
            Claim::Draw => Action::ClaimDraw,
        };
        self.end_by(action, now)
    }

    fn end_by(&mut self, action: Action, now: Instant) -> Result<()> {
        self.in_play()?;
        self.connection.send(action, Some(Effect::End), now);
        Ok(())
    }

    fn say(&mut self, text: &str, now: Instant) -> Result<()> {
        self.joined()?;
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        ensure!(
            text.chars().count() <= LONGEST_CHAT,
            "a line of chat holds at most {LONGEST_CHAT} characters"
        );
        self.connection.send(Action::Chat(text), None, now);
        Ok(())
    }

    /// The game of the library, which there is only once this one is over.
    fn finished(&mut self) -> Result<&mut OpenGame> {
        match &mut self.record {
            Record::Open(game) => Ok(game),
            Record::Storing(_) => bail!("the game is being saved; try again in a moment"),
            Record::None | Record::Closed => bail!("an aborted game is not kept"),
        }
    }

    /// Hands the game to another screen, at the position in view. In line mode `subcommand` does
    /// that screen's job.
    fn lend(&mut self, subcommand: &str, context: &Context) -> Result<Box<OpenGame>> {
        let plies = self.tree().map_or(0, |tree| tree.path_to(tree.cursor()).len());
        let game = self.finished()?;
        ensure!(
            context.app.interface == Interface::Screen,
            "in line mode, quit and run `{}`",
            context.app.profile.command(subcommand)
        );
        let node = game.tree().line_after(NodeId::ROOT).take(plies).last();
        game.go(Step::To(node.unwrap_or(NodeId::ROOT))).ok();
        Ok(Box::new(game.take()))
    }
}
