//! Drawing a game, its header and its status.

use ratatui::Frame;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use snake_core::{Duel, Game, GameEntry, GameResult, Level, Playback, TableId};
use tui_kit::widgets::Popup;

use super::state::{Interruption, Phase, PlayScreen};
use crate::narration::{self, Sides};
use crate::screens::shared::Context;
use crate::session::Mode;
use crate::widgets::board::BoardView;
use crate::widgets::figures::{self, Figure};
use crate::widgets::layout::Layout;
use crate::widgets::theme::Theme;

impl PlayScreen {
    pub(super) fn draw(&self, frame: &mut Frame, layout: &Layout, context: &Context) {
        let game = self.run.game();
        let theme = layout.theme;
        let (board_area, box_area) = self.arrangement(context).split(layout.body);
        let ghost = self.run.ghost().map(Playback::game).filter(|ghost| ghost.ending().is_none());
        let board = BoardView::new(game, theme, board_area)
            .with_chapter(self.run.table().chapter())
            .with_solid_wall(layout.solid_wall())
            .with_effect(self.effects.current(game))
            .with_ghost(ghost.map(Game::snake));
        board.draw(frame.buffer_mut());
        let title = narration::game_title(game, self.run.table());
        let mark = narration::title_mark(self.run.is_practice());
        layout.marked_header(frame, &title, mark, &self.figures(theme, context));

        match self.phase {
            Phase::Countdown(digit, _) => board.draw_countdown(frame.buffer_mut(), digit),
            Phase::Confirming(asked) => {
                layout.popup(frame, &mut self.question(asked, context), board.around_head());
            }
            Phase::Settling(_) | Phase::Over | Phase::Renaming(_) => {
                let stage =
                    |size| box_area.unwrap_or_else(|| layout.stage(size, board.around_head()));
                self.draw_end_box(frame, stage, theme, context);
            }
            _ => {}
        }
    }

    /// A popup would hide what the snake is about to run into, so these are a line of news.
    pub(super) fn status_line(&self, context: &Context) -> Option<String> {
        let game = self.run.game();
        match self.phase {
            Phase::Ready => self.advice(context),
            Phase::Paused => Some("Paused".to_owned()),
            Phase::Countdown(digit, _) => Some(match game.duel() {
                Some(duel) => format!("Round {}: {digit}", duel.round()),
                None => format!("Get ready: {digit}"),
            }),
            Phase::RoundOver(_) => narration::outcome(game, Sides::of(&self.run)),
            Phase::Over => self.share_line(context),
            _ => None,
        }
    }

    /// The day's line to share, if it is about this very run.
    fn share_line(&self, context: &Context) -> Option<String> {
        let profile = &context.app.profile;
        let &TableId::Daily(daily) = self.run.table() else { return None };
        if profile.scores().daily().result(daily)?.run_id != Some(self.run.id()) {
            return None;
        }
        narration::share_line(profile, daily)
    }

    /// What is worth knowing before the first key.
    fn advice(&self, context: &Context) -> Option<String> {
        let game = self.run.game();
        if let Some(size) = self.fitting_offer(context) {
            return Some(format!("A board of {size} fits this window"));
        }
        if let Mode::Ghost(ghost) = &self.mode {
            let GameResult { score, ticks, .. } = ghost.replay.result();
            let kind = if ghost.is_practice { "practice ghost" } else { "ghost" };
            return Some(format!("The {kind} scores {score} in {ticks} steps"));
        }
        if let Some(run) = context.app.profile.scores().put_aside().first()
            && run.table == *self.run.table()
        {
            let points = narration::points(run.score, run.practice);
            return Some(format!("c continues a run of {points}"));
        }
        if game.duel().is_some() {
            let apples = Duel::APPLES_TO_WIN;
            let who = if self.run.has_two_players() { "WASD is left" } else { "You start left" };
            return Some(format!("{who}: survive or eat {apples} apples"));
        }
        if game.arcade().is_some() {
            return Some("Quick apples raise the multiplier; f dashes".to_owned());
        }
        game.ruleset().level().map(Level::hint).filter(|hint| !hint.is_empty()).map(str::to_owned)
    }

    fn figures(&self, theme: Theme, context: &Context) -> Vec<Figure> {
        let game = self.run.game();
        let mut shown = figures::of_game(game, Sides::of(&self.run), theme);
        if let Some(lead) = self.run.lead() {
            let style = if lead < 0 { theme.alarm() } else { theme.accent() };
            shown.insert(1, ("Lead", Span::styled(format!("{lead:<+4}"), style).bold().into()));
        } else if game.duel().is_none() && !self.run.has_target() {
            let record = context.app.profile.scores().table(self.run.table()).best();
            let record = record.map_or(0, GameEntry::score);
            let best = if self.run.is_practice() { record } else { record.max(game.score()) };
            let style = if record > 0 && best > record { theme.gold() } else { Style::new() };
            let value = Span::styled(format!("{best:<4}"), style).bold();
            shown.insert(1 + usize::from(game.arcade().is_some()), ("Best", value.into()));
        }
        shown
    }

    fn question(&self, asked: Interruption, context: &Context) -> Popup {
        let title = if asked == Interruption::Quit { "Quit?" } else { "Restart?" };
        let consequence = if !context.app.profile.is_worth_keeping(&self.run) {
            "This run has no points to keep."
        } else if asked == Interruption::Quit {
            "The run is put aside for later."
        } else if self.run.scoring_snake().is_some() {
            "This run ends; its score counts."
        } else {
            "This game ends undecided."
        };
        Popup::message(title, &format!("{consequence}\nPress y for yes, or n for no."))
    }
}
