//! The box that sums up a game, and where it goes.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use snake_core::{Ending, Level, TableId};
use tui_kit::widgets::{PopupFrame, TableState, centered, fits};

use super::state::{Phase, PlayScreen};
use crate::narration::{self, Sides, count};
use crate::screens::shared::Context;
use crate::session::Achievement;
use crate::widgets::board::Scale;
use crate::widgets::theme::Theme;
use crate::widgets::{layout, score_table};

const TEXT_WIDTH: u16 = 28;
const NAME_LABEL: &str = "Name: ";
/// The most room that the box takes.
const SIZE: Size = Size::new(TEXT_WIDTH + 6, 10);
/// How many entries it shows, with the new one among them.
const NEIGHBOURS: usize = 3;
/// On a board of fewer than this many times its area, the box would hide too much.
const SMALL_BOARD_AREAS: u32 = 4;

/// Where the box goes, with the size of the board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Arrangement {
    /// On top of the board, if there is a box at all.
    Over(Size),
    Beside(Size),
    Below(Size),
}

impl Arrangement {
    pub(super) fn size(self) -> Size {
        match self {
            Self::Over(board) => board,
            Self::Beside(board) => {
                Size::new(board.width + SIZE.width, board.height.max(SIZE.height))
            }
            Self::Below(board) => {
                Size::new(board.width.max(SIZE.width), board.height + SIZE.height)
            }
        }
    }

    /// The parts of `body` for the board, and for a box that is not on top of it.
    pub(super) fn split(self, body: Rect) -> (Rect, Option<Rect>) {
        let (board, first, rest) = match self {
            Self::Over(_) => return (body, None),
            Self::Beside(board) => (
                board,
                Rect { width: board.width, ..body },
                Rect { x: body.x + board.width, ..body },
            ),
            Self::Below(board) => (
                board,
                Rect { height: board.height, ..body },
                Rect { y: body.y + board.height, ..body },
            ),
        };
        (centered(first, board), Some(rest.intersection(body)))
    }
}

impl PlayScreen {
    /// At the end a small board moves over, and if need be shrinks, to stay in full view.
    pub(super) fn arrangement(&self, context: &Context) -> Arrangement {
        let board = self.run.game().board();
        let room = layout::room_in(context.window);
        let played = Scale::size_within(board, room);
        let area = |size: Size| u32::from(size.width) * u32::from(size.height);
        if self.run.game().ending().is_none() || area(played) >= SMALL_BOARD_AREAS * area(SIZE) {
            return Arrangement::Over(played);
        }
        ([played, Scale::Small.size(board)].into_iter())
            .flat_map(|board| [Arrangement::Beside(board), Arrangement::Below(board)])
            .find(|arrangement| fits(arrangement.size(), room))
            .unwrap_or(Arrangement::Over(played))
    }

    /// Draws the box in the middle of the area that `stage` finds for its size.
    pub(super) fn draw_end_box(
        &self,
        frame: &mut Frame,
        stage: impl Fn(Size) -> Rect,
        theme: Theme,
        context: &Context,
    ) {
        let profile = &context.app.profile;
        let scores = profile.scores().table(self.run.table());
        let rank = profile.entry_of(&self.run).map(|(rank, _)| rank);
        // A duel is summed up by its tally of matches, and not by its points.
        let shows_scores = self.run.game().duel().is_none();
        let outcome = narration::outcome(self.run.game(), Sides::of(&self.run)).unwrap_or_default();
        let mut text = Text::from(Line::from(outcome).bold()).centered();
        text.push_line(self.result_line(theme));
        text.extend(self.note(context).map(|note| Line::styled(note, theme.muted())));
        // The entry's neighbours, and a row for its name.
        let mut entry_rows = 0;
        if rank.is_some() {
            let news = match self.achievement {
                Some(Achievement::CampaignComplete) => "The campaign is complete!".to_owned(),
                Some(Achievement::Stars(1)) => "A new star!".to_owned(),
                Some(Achievement::Stars(stars)) => format!("{stars} new stars!"),
                Some(Achievement::BestScore) => "A new best score!".to_owned(),
                None => String::new(),
            };
            text.push_line(Line::styled(news, theme.gold()).bold());
            entry_rows = if shows_scores { scores.len().min(NEIGHBOURS) as u16 + 1 } else { 1 };
        }

        let text_rows = text.height() as u16;
        let size = Size::new(TEXT_WIDTH.max(text.width() as u16), text_rows + entry_rows);
        let border = self.end_box_border(size, theme);
        let area = stage(border.size());
        let rows = [
            Constraint::Length(text_rows),
            Constraint::Fill(1),
            Constraint::Length(entry_rows.min(1)),
        ];
        let [summary, neighbours, name] = Layout::vertical(rows).areas(border.inner(area));
        frame.render_widget(&border, area);
        frame.render_widget(text, summary);
        if let Some(rank) = rank {
            let mut list = TableState::default();
            list.selection.select(rank - 1);
            frame.render_stateful_widget(score_table::short(scores, theme), neighbours, &mut list);
            self.draw_name_row(frame, name, theme);
        }
    }

    fn end_box_border(&self, content: Size, theme: Theme) -> PopupFrame {
        let (title, style) = match self.run.game().ending() {
            _ if self.run.has_two_players() => ("Match over", theme.accent()),
            Some(Ending::Won) => ("You win!", theme.accent()),
            _ => ("Game over", theme.alarm()),
        };
        let style = if self.achievement.is_some() { theme.gold() } else { style };
        PopupFrame::new(title, content, theme.styles()).border_style(style.not_bold())
    }

    fn draw_name_row(&self, frame: &mut Frame, row: Rect, theme: Theme) {
        if let Phase::Renaming(name) = &self.phase {
            frame.render_widget(NAME_LABEL, row);
            let field = Rect { x: row.x + NAME_LABEL.len() as u16, ..row }.intersection(row);
            name.draw(frame, field, theme.styles());
        } else {
            frame.render_widget(Line::styled("n changes the name", theme.muted()).centered(), row);
        }
    }

    /// The rounds, the steps, the apples or the score: whichever the game was played for.
    fn result_line(&self, theme: Theme) -> Line<'static> {
        let game = self.run.game();
        if let Some(duel) = game.duel() {
            let [left, right] = duel.wins();
            return format!("{} rounds to {}", left.max(right), left.min(right)).into();
        }
        let Some(target) = game.ruleset().target() else {
            let label = if self.run.is_practice() { "Practice:" } else { "Score" };
            return format!("{label} {}, length {}", game.score(), game.snake().length()).into();
        };
        if game.ending() != Some(Ending::Won) {
            return format!("{} of {target} apples", game.snake().apples()).into();
        }
        let steps = count(game.ticks() as usize, "step");
        match game.ruleset().level().and_then(|level| level.stars_for(game.ticks())) {
            Some(stars) => Line::from_iter([theme.stars(stars), format!("  {steps}").into()]),
            None => steps.into(),
        }
    }

    /// What the result is measured against, or else the seed. Three stars need no note.
    fn note(&self, context: &Context) -> Option<String> {
        let game = self.run.game();
        let profile = &context.app.profile;
        if let Some(ghost) = self.run.ghost() {
            let lead = i64::from(game.score()) - i64::from(ghost.replay().result().score);
            return Some(match lead {
                0 => "A tie with the ghost".to_owned(),
                1.. => format!("You beat the ghost by {lead}"),
                _ => format!("The ghost wins by {}", -lead),
            });
        }
        if let Some([three_stars, _]) = game.ruleset().level().and_then(Level::star_steps) {
            if game.ending() == Some(Ending::Won) && game.ticks() <= three_stars {
                return None;
            }
            return Some(format!("Three stars: {three_stars} steps"));
        }
        Some(match *self.run.table() {
            TableId::Daily(daily) => format!("Streak of {}", count(profile.streak(daily), "day")),
            TableId::Duel(..) if self.run.is_practice() => "Practice is not counted".to_owned(),
            TableId::Duel(rival, _) => {
                format!("Matches: {}", narration::tally(rival, &profile.scores().matches(rival)))
            }
            _ => format!("Seed {}", game.seed()),
        })
    }
}
