//! The sections of a report of progress, as HTML.

use chess_app::progress::report::{Block, Row, Section, Step, Table};
use maud::{Markup, html};

use super::chart::chart;

pub(crate) fn sections<'a>(sections: impl IntoIterator<Item = &'a Section>) -> Markup {
    html! {
        @for section in sections {
            "\n"
            section.figures {
                h2 { (section.heading) }
                @for block in &section.blocks {
                    @match block {
                        Block::Text(text) => p { (text) },
                        Block::Note(text) => p.quiet { (text) },
                        Block::Command(line) => p { code { (line) } },
                        Block::Table(it) => (table(it)),
                        Block::Chart(it) => (chart(it, &section.heading)),
                        Block::Step(it) => (step(it)),
                    }
                }
            }
        }
    }
}

fn step(step: &Step) -> Markup {
    html! {
        div.step {
            h3 { @if step.key.is_ascii_digit() { (step.key) ". " } (step.title) }
            @if !step.detail.is_empty() { p { (step.detail) } }
            @if let Some((_, command)) = &step.action { code { (command) } }
        }
    }
}

fn table(table: &Table) -> Markup {
    let has_bars = table.rows.iter().any(|row| row.bar.is_some());
    let row = |row: &Row| {
        html! {
            tr {
                th { (row.label) }
                @for cell in &row.cells { td { (cell) } }
                @if has_bars {
                    td.bar { @if let Some(length) = row.bar { div { div style=(format!("width: {:.0}%", 100.0 * length)) {} } } }
                }
            }
        }
    };
    html! {
        table {
            thead { tr { th {} @for column in table.columns { th { (column) } } @if has_bars { th {} } } }
            tbody { @for it in &table.rows { (row(it)) } }
            @if let Some(total) = &table.total { tfoot { (row(total)) } }
        }
    }
}
