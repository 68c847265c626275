//! The lobby's list: a new game, the games in progress, and the challenges.

use chess_online::board::{Challenge, GameId, GameSummary};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use tui_kit::widgets::{Column, Motion, Table, TableEvent, TableState};

use super::session::Lobby;
use super::words;
use crate::target::Input;
use crate::theme::Theme;

#[derive(Clone, Debug, Default)]
pub(super) enum Row {
    #[default]
    NewGame,
    Game(GameSummary),
    Challenge(Challenge),
}

impl Row {
    fn id(&self) -> Option<&GameId> {
        match self {
            Self::NewGame => None,
            Self::Game(game) => Some(&game.id),
            Self::Challenge(challenge) => Some(&challenge.id),
        }
    }

    /// What it is, against whom, and on what terms.
    fn cells(&self, theme: &Theme) -> [Span<'static>; 3] {
        let (kind, opponent, terms) = match self {
            Self::NewGame => ("New game", "anyone or a friend".to_owned(), String::new()),
            Self::Game(game) => {
                (words::turn(game), game.opponent.to_string(), words::game_terms(game))
            }
            Self::Challenge(challenge) => {
                ("Challenge", challenge.challenger.to_string(), words::challenge_terms(challenge))
            }
        };
        let (kind_style, opponent_style) = match self {
            Self::NewGame => (Style::new(), theme.quiet),
            Self::Game(game) if !game.is_my_turn => (Style::new(), Style::new()),
            Self::Game(_) | Self::Challenge(_) => (theme.accent, Style::new()),
        };
        [
            Span::styled(format!(" {kind}"), kind_style),
            Span::styled(opponent, opponent_style),
            Span::styled(terms, theme.quiet),
        ]
    }
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    shown: Vec<Row>,
    table: TableState,
    /// Whether the user has moved the selection. Until then it goes to a game whose clock runs.
    has_user_selected: bool,
}

impl Rows {
    pub(super) fn len(&self) -> usize {
        self.shown.len()
    }

    pub(super) fn selected(&self) -> Row {
        self.shown.get(self.table.selection.index()).cloned().unwrap_or_default()
    }

    /// Lists what `lobby` has now. The selection keeps to its row, and never slides to another
    /// challenge, which Enter would accept unread.
    pub(super) fn refresh(&mut self, lobby: &Lobby) {
        let selected = self.selected();
        let games = lobby.games.all().iter().cloned().map(Row::Game);
        let challenges = lobby.challenges.iter().cloned().map(Row::Challenge);
        self.shown = [Row::NewGame].into_iter().chain(games).chain(challenges).collect();
        let is_urgent = |row: &Row| matches!(row, Row::Game(game) if !game.is_correspondence());
        let index = if selected.id().is_none() && !self.has_user_selected {
            self.shown.iter().position(is_urgent)
        } else {
            self.shown.iter().position(|row| row.id() == selected.id())
        };
        self.table.selection.select(index.unwrap_or(0));
    }

    pub(super) fn step(&mut self, step: isize) {
        self.has_user_selected = true;
        self.table.selection.go(Motion::Rows(step), self.shown.len());
    }

    /// Takes the mouse and the keys that scroll, and says whether a row was clicked.
    pub(super) fn update(&mut self, input: &Input) -> bool {
        let before = self.table.selection.index();
        let event = self.table.update(input, self.shown.len());
        self.has_user_selected |= self.table.selection.index() != before;
        matches!(event, Some(TableEvent::Row(_)))
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let columns = vec![
            Column::new("", 11),
            Column::new("", 26).shrinking_to(18),
            Column::new("", 42).shrinking_to(24),
        ];
        let cell = |row: usize, column: usize| self.shown[row].cells(theme)[column].clone();
        let table = Table::new(columns, self.shown.len(), cell, theme.styles());
        frame.render_stateful_widget(table, area, &mut self.table);
    }
}
