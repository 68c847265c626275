//! The box that sums up a game, and where it goes.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use snake_core::{Ending, Level, Scoreboard, TableId};
use tui_kit::text;
use tui_kit::widgets::{Dialog, centered, fits};

use super::{Phase, PlayScreen};
use crate::narration::{self, Sides, count};
use crate::screens::Context;
use crate::widgets::board::Scale;
use crate::widgets::layout;
use crate::widgets::score_columns::Columns;
use crate::widgets::theme::Theme;

const TEXT_WIDTH: usize = 28;
/// The most room that the box takes.
const SIZE: Size = Size::new(TEXT_WIDTH as u16 + 6, 10);
/// How many entries it shows, with the new one among them.
const NEIGHBOURS: usize = 3;
/// On a board of fewer than this many times its area, the box would hide too much.
const ROOMY: u32 = 4;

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
        let (board, room) = (self.run.game().board(), layout::room_in(context.window));
        let played = Scale::within(self.run.game(), room).size(board);
        let area = |size: Size| u32::from(size.width) * u32::from(size.height);
        if self.run.game().ending().is_none() || area(played) >= ROOMY * area(SIZE) {
            return Arrangement::Over(played);
        }
        ([played, Scale::Small.size(board)].into_iter())
            .flat_map(|board| [Arrangement::Beside(board), Arrangement::Below(board)])
            .find(|arrangement| fits(arrangement.size(), room))
            .unwrap_or(Arrangement::Over(played))
    }

    pub(super) fn end_box(&self, theme: Theme, context: &Context) -> Dialog<'static> {
        let game = self.run.game();
        let outcome = narration::outcome(game, Sides::of(&self.run)).unwrap_or_default();
        let mut lines = vec![Line::from(format!("{outcome:^TEXT_WIDTH$}")).bold()];
        lines.extend(self.summary(theme, context).map(Line::centered));
        if let Some((rank, _)) = context.profile.entry_of(&self.run) {
            let news = if rank == 1 { "A new best score!" } else { "" };
            lines.push(Line::styled(news, theme.accent()).centered());
            lines.extend(neighbours(context.profile.scores().table(self.run.table()), rank, theme));
            let hint = if let Phase::Renaming(_) = self.phase { "" } else { "n changes the name" };
            lines.push(Line::styled(hint, theme.muted()).centered());
        }
        let (title, style) = match game.ending() {
            _ if self.run.has_two_players() => ("Match over", theme.accent()),
            Some(Ending::Won) => ("You win!", theme.accent()),
            _ => ("Game over", theme.alarm()),
        };
        Dialog::new(title, lines, theme.charset).border_style(style.not_bold())
    }

    fn summary(&self, theme: Theme, context: &Context) -> [Line<'static>; 2] {
        let (game, snake) = (self.run.game(), self.run.game().snake());
        let level = game.ruleset().level();
        let muted = |text: String| Line::styled(text, theme.muted());
        let steps = count(game.ticks() as usize, "step");
        let result = match (game.duel(), level.and_then(Level::target)) {
            (Some(duel), _) => {
                let [left, right] = duel.wins();
                format!("{} rounds to {}", left.max(right), left.min(right)).into()
            }
            (_, Some(_)) if game.ending() == Some(Ending::Won) => {
                match level.and_then(|level| level.stars_for(game.ticks())) {
                    Some(stars) => {
                        Line::from_iter([theme.stars(stars), format!("  {steps}").into()])
                    }
                    None => steps.into(),
                }
            }
            (_, Some(target)) => format!("{} of {target} apples", snake.apples()).into(),
            _ => format!("Score {}, length {}", game.score(), snake.length()).into(),
        };
        let note = match (self.run.ghost(), self.run.table(), level.and_then(Level::star_steps)) {
            (Some(ghost), ..) => {
                match i64::from(game.score()) - i64::from(ghost.replay().result().score) {
                    0 => "A tie with the ghost".to_owned(),
                    lead @ 1.. => format!("You beat the ghost by {lead}"),
                    lead => format!("The ghost wins by {}", -lead),
                }
            }
            (_, &TableId::Daily(daily), _) => match context.profile.streak(daily) {
                0 => "One apple starts a streak".to_owned(),
                days => format!("Streak of {}", count(days, "day")),
            },
            (.., Some([three, _])) => format!("Three stars: {three} steps"),
            _ => format!("Seed {}", game.seed()),
        };
        [result, muted(note)]
    }
}

/// The entry at `rank`, highlighted among those next to it.
fn neighbours(scores: &Scoreboard, rank: usize, theme: Theme) -> Vec<Line<'static>> {
    let first = rank.saturating_sub(2).min(scores.len().saturating_sub(NEIGHBOURS));
    let columns = Columns::new(TEXT_WIDTH - 15, theme.charset);
    let nearby = scores.best_first().skip(first).take(NEIGHBOURS);
    let line = |(other, entry)| {
        let style = if other == rank { theme.selected() } else { Style::new() };
        Line::styled(text::pad(&columns.short_row(other, entry), TEXT_WIDTH), style)
    };
    nearby.map(line).collect()
}
