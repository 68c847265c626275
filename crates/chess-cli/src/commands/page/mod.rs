//! Web pages that need no network and run no script.

mod chart;
mod sections;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) use self::sections::sections;

/// The whole document that the `command` writes, in the style that all pages share.
pub(super) fn document(command: &str, title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content={ "chess-cli " (command) };
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}
