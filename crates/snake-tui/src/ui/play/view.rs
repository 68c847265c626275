//! Drawing a game and the dialogs over it.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use snake_core::{Ending, GameEntry, Scoreboard};
use terminal_session::text;
use terminal_session::widgets::Dialog;

use super::{Phase, Play, Request};
use crate::ui::field::Field;
use crate::ui::keys::Hint;
use crate::ui::page::{Notice, Page};
use crate::ui::score_columns::Columns;
use crate::ui::theme::Theme;

const NAME_LABEL: &str = "Your name: ";
/// The width of the end screen's text, which suits the narrowest window.
const END_WIDTH: usize = 34;
/// How many entries the end screen shows, with the new one among them.
const NEIGHBOURS: usize = 3;

pub(in crate::ui) fn ending_sentence(ending: Ending) -> &'static str {
    match ending {
        Ending::Wall => "The snake hit the wall",
        Ending::Obstacle => "The snake hit an obstacle",
        Ending::Itself => "The snake bit itself",
        Ending::Won => "The snake fills the board",
        Ending::Quit => "The player stopped here",
    }
}

impl Play {
    pub(in crate::ui) fn hints(&self) -> &'static [Hint] {
        const SCORES: Hint = ("t", "scores");
        const SETTINGS: Hint = ("o", "settings");
        const QUIT: Hint = ("q", "quit");
        const HELP: Hint = ("?", "help");
        match self.phase {
            Phase::Ready => &[("Press an arrow key", "to start"), SETTINGS, SCORES, QUIT, HELP],
            Phase::Running(_) => &[("p", "pause"), ("r", "restart"), QUIT, HELP],
            Phase::Paused => &[("p", "resume"), ("r", "restart"), SETTINGS, SCORES, QUIT, HELP],
            Phase::Confirming(Request::Quit) => &[("y", "quit"), ("n", "stay")],
            Phase::Confirming(_) => &[("y", "restart"), ("n", "stay")],
            Phase::Settling(_) => &[],
            Phase::Naming(_) => &[("Enter", "done"), ("Esc", "keep the suggested name")],
            Phase::Over => {
                &[("r", "play again"), ("v", "view replay"), SETTINGS, SCORES, QUIT, HELP]
            }
        }
    }

    pub(in crate::ui) fn view(&self, frame: &mut Frame, page: &Page, scores: &Scoreboard) {
        let (game, theme) = (self.game(), page.theme);
        let best = scores.get(1).map_or(0, GameEntry::score).max(game.score());
        let figures = [
            ("Score", format!("{:<4}", game.score())),
            ("Best", format!("{best:<4}")),
            ("Length", format!("{:<3}", game.snake().length())),
        ];
        page.header(frame, &self.table.to_string(), &figures);
        let field = Field { game, theme, area: page.body };
        field.draw(frame.buffer_mut(), None);

        let dialog = match (&self.phase, game.ending()) {
            // A dialog would hide what the snake is about to run into.
            (Phase::Paused, _) => return page.notice(frame, &Notice::Remark("Paused".to_owned())),
            (&Phase::Confirming(request), _) => {
                let title = if request == Request::Quit { "Quit?" } else { "Restart?" };
                let lines = ["This run ends; its score counts.", "Press y for yes, or n for no."];
                Dialog::new(title, Text::from_iter(lines), theme.charset)
            }
            (_, Some(ending)) => self.end_dialog(ending, scores, theme),
            _ => return,
        };
        let inside = page.dialog(frame, dialog, field.around_head());
        if let Phase::Naming(prompt) = &self.phase {
            let label = NAME_LABEL.len() as u16;
            let row = Rect::new(inside.x + label, inside.bottom() - 1, inside.width - label, 1);
            prompt.view(frame, row, theme);
        }
    }

    fn end_dialog(&self, ending: Ending, scores: &Scoreboard, theme: Theme) -> Dialog<'static> {
        let game = self.game();
        let mut lines = vec![
            Line::from(format!("{:^END_WIDTH$}", ending_sentence(ending))).bold(),
            Line::from(format!("Score {}, length {}", game.score(), game.snake().length()))
                .centered(),
            Line::styled(format!("Seed {}", game.seed()), theme.muted()).centered(),
        ];
        let rank = self.entry.as_ref().and_then(|entry| scores.rank_of(entry));
        if let Phase::Naming(_) = self.phase {
            let news = match rank {
                Some(1) => "A new best score!".to_owned(),
                Some(rank) => format!("That takes rank {rank}!"),
                None => String::new(),
            };
            lines.extend(["".into(), Line::styled(news, theme.accent()), NAME_LABEL.into()]);
        } else if let (Phase::Over, Some(rank)) = (&self.phase, rank) {
            let first = rank.saturating_sub(2).min(scores.len().saturating_sub(NEIGHBOURS));
            let columns = Columns::new(END_WIDTH - 16, theme.charset);
            let nearby = scores.best_first().into_iter().skip(first).take(NEIGHBOURS);
            lines.push("".into());
            lines.extend(nearby.map(|(other, entry)| {
                let style = if other == rank { theme.selected() } else { Style::new() };
                Line::styled(text::pad(&columns.short_row(other, entry), END_WIDTH), style)
            }));
        }
        let (title, style) = match ending {
            Ending::Won => ("You win!", theme.accent()),
            _ => ("Game over", theme.alarm()),
        };
        Dialog::new(title, lines, theme.charset).border_style(style.not_bold())
    }
}
