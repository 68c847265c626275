//! A report as lines of text, for the screen and for a pipe alike.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tui_kit::text::{fit, width, wrap};

use super::chart;
use super::report::{Block, Row, Section, Step, Table};
use crate::bar::bar;
use crate::theme::Theme;

/// The size of printed text, and of a chart in it.
const TEXT_WIDTH: usize = 78;
const TEXT_CHART_HEIGHT: usize = 6;

/// What stands before a step's words.
const STEP_INDENT: usize = 4;
/// Labels get this many columns if they need them, before the gaps of a table get two.
const USUAL_LABEL: usize = 24;
/// The labels of all tables get this many where there is room, so that their figures line up.
const ROOMY_LABEL: usize = 32;
const SHORTEST_BAR: usize = 6;
const LONGEST_BAR: usize = 24;

/// How a step says to take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prompt {
    Key,
    Command,
}

/// A line, with the key of the step that it is part of.
pub(super) type KeyedLine = (Line<'static>, Option<char>);

pub(super) struct PageLayout<'a> {
    pub(super) width: usize,
    pub(super) chart_height: usize,
    pub(super) prompt: Prompt,
    pub(super) theme: &'a Theme,
}

/// `sections` as text with no styles. Each step gives its command line.
pub fn plain_text<'a>(sections: impl IntoIterator<Item = &'a Section>, theme: &Theme) -> String {
    let prompt = Prompt::Command;
    let layout = PageLayout { width: TEXT_WIDTH, chart_height: TEXT_CHART_HEIGHT, prompt, theme };
    let lines = layout.sections(sections).into_iter();
    lines.map(|(line, _)| line.to_string().trim_end().to_owned() + "\n").collect()
}

impl PageLayout<'_> {
    pub(super) fn sections<'a>(
        &self,
        sections: impl IntoIterator<Item = &'a Section>,
    ) -> Vec<KeyedLine> {
        let mut lines = Vec::new();
        for section in sections {
            if !lines.is_empty() {
                lines.push((Line::default(), None));
            }
            lines.push((self.heading(&section.heading), None));
            for (index, block) in section.blocks.iter().enumerate() {
                if index > 0 && stand_apart(&section.blocks[index - 1], block) {
                    lines.push((Line::default(), None));
                }
                let key = if let Block::Step(step) = block { Some(step.key) } else { None };
                lines.extend(self.block(block).into_iter().map(|line| (line, key)));
            }
        }
        lines
    }

    /// A rule follows it, since bold alone is lost in a pipe.
    fn heading(&self, heading: &str) -> Line<'static> {
        let rule = self.theme.charset.pick("─", "-");
        let rule = rule.repeat(self.width.saturating_sub(width(heading) + 1));
        Line::from(vec![format!("{heading} ").bold(), Span::styled(rule, self.theme.quiet)])
    }

    fn block(&self, block: &Block) -> Vec<Line<'static>> {
        match block {
            Block::Text(text) => self.paragraph(text, 0, Style::new()),
            Block::Note(text) => self.paragraph(text, 0, self.theme.quiet),
            // A line break of ours would make two commands of it.
            Block::Command(line) if matches!(self.prompt, Prompt::Command) => {
                vec![format!("{:STEP_INDENT$}{line}", "").into()]
            }
            Block::Command(line) => self.paragraph(line, STEP_INDENT, Style::new()),
            Block::Table(table) => self.table(table),
            Block::Chart(chart) => chart::lines(chart, self.width, self.chart_height, self.theme),
            Block::Step(step) => self.step(step),
        }
    }

    fn paragraph(&self, text: &str, indent: usize, style: Style) -> Vec<Line<'static>> {
        let lines = wrap(text, self.width - indent).into_iter();
        lines.map(|line| Line::styled(format!("{:indent$}{line}", ""), style)).collect()
    }

    fn step(&self, step: &Step) -> Vec<Line<'static>> {
        let marker = match (self.prompt, &step.action) {
            (Prompt::Key, Some(_)) => Span::styled(format!("[{}] ", step.key), self.theme.accent),
            _ if step.key.is_ascii_digit() => format!(" {}. ", step.key).into(),
            _ => "  - ".into(),
        };
        let title = fit(&step.title, self.width - STEP_INDENT, self.theme.charset);
        let mut lines = vec![Line::from(vec![marker, title.bold()])];
        lines.extend(self.paragraph(&step.detail, STEP_INDENT, Style::new()));
        if let (Prompt::Command, Some((_, command))) = (self.prompt, &step.action) {
            lines.push(format!("{:STEP_INDENT$}{command}", "").into());
        }
        lines
    }

    fn table(&self, table: &Table) -> Vec<Line<'static>> {
        let rows = || table.rows.iter().chain(&table.total);
        let column_width = |(index, title): (usize, &&str)| {
            rows().map(|row| width(&row.cells[index])).fold(title.len(), usize::max)
        };
        let widths: Vec<usize> = table.columns.iter().enumerate().map(column_width).collect();
        let widest_label = rows().map(|row| width(&row.label)).max().unwrap_or(0);
        let room_with = |gap| self.width.saturating_sub(widths.iter().map(|it| it + gap).sum());
        let gap = if room_with(2) >= widest_label.min(USUAL_LABEL) { 2 } else { 1 };
        let label_width = widest_label.max(ROOMY_LABEL).min(room_with(gap));
        let bar_width = (room_with(gap) - label_width).saturating_sub(gap).min(LONGEST_BAR);

        let line = |row: &Row, style: Style| {
            let mut spans = vec![fit(&row.label, label_width, self.theme.charset)];
            let cells = row.cells.iter().zip(&widths);
            spans.extend(cells.map(|(cell, width)| format!("{cell:>0$}", width + gap)));
            let mut line = Line::from(Span::styled(spans.concat(), style));
            if let Some(length) = row.bar.filter(|_| bar_width >= SHORTEST_BAR) {
                line.push_span(" ".repeat(gap));
                line.extend(bar(length, bar_width, self.theme));
            }
            line
        };
        let titles: Vec<String> = table.columns.iter().map(ToString::to_string).collect();
        let mut lines = vec![line(&Row::new("", titles), self.theme.quiet)];
        lines.extend(table.rows.iter().map(|row| line(row, Style::new())));
        lines.extend(table.total.iter().map(|row| line(row, Style::new().bold())));
        lines
    }
}

/// Whether a blank line parts two blocks: around a step, and between a table and its finding.
fn stand_apart(above: &Block, below: &Block) -> bool {
    matches!(
        (above, below),
        (Block::Step(_), _) | (_, Block::Step(_)) | (Block::Table(_), Block::Text(_))
    )
}
