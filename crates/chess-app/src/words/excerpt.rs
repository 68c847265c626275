//! Cutting text down to what a screen could show, before any work is done on it.
//!
//! A comment or a tag may hold megabytes, and a screen is drawn afresh after every key.

use chess_core::tree::{Comment, Notes};

/// More characters than any one part of a screen shows.
const LONGEST: usize = 4_000;
/// More marks than anyone puts on one move.
const MOST_MARKS: usize = 50;

/// As much of `text` as a screen could show.
pub(crate) fn of_text(text: &str) -> &str {
    text.char_indices().nth(LONGEST).map_or(text, |(end, _)| &text[..end])
}

/// As much of `notes` as a screen could show in words. Their later commands are lost.
pub(crate) fn of_notes(notes: &Notes) -> Notes {
    Notes {
        before: of_comments(&notes.before),
        nags: notes.nags.iter().copied().take(MOST_MARKS).collect(),
        comments: of_comments(&notes.comments),
    }
}

fn of_comments(comments: &[Comment]) -> Vec<Comment> {
    let mut shown = Vec::new();
    let mut length = 0;
    for comment in comments {
        let start = of_text(comment.as_str());
        let is_cut = start.len() < comment.as_str().len();
        shown.push(if is_cut {
            Comment::new(without_open_command(start))
        } else {
            comment.clone()
        });
        // An empty comment counts too, since there may be any number of them.
        length += start.chars().count().max(1);
        if length >= LONGEST {
            shown.push(Comment::new("..."));
            break;
        }
    }
    shown
}

/// Half a command would pass for prose.
fn without_open_command(text: &str) -> &str {
    match text.rsplit_once("[%") {
        Some((before, command)) if !command.contains(']') => before,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::annotation::prose;

    fn shown(comments: &[&str]) -> String {
        let comments = comments.iter().copied().map(Comment::new).collect();
        prose(&of_notes(&Notes { comments, ..Notes::default() }))
    }

    #[test]
    fn short_comments_are_whole_and_long_ones_say_that_they_go_on() {
        assert_eq!(shown(&["one [%clk 0:01:00] two", "three"]), "one two three");
        assert_eq!(shown(&[&"é".repeat(5_000), "unseen"]), "é".repeat(4_000) + " ...");
        assert_eq!(shown(&vec!["word"; 5_000]), "word ".repeat(1_000) + "...");
    }

    #[test]
    fn a_command_that_is_cut_is_not_shown() {
        assert_eq!(shown(&[&format!("Plans [%cal {}]", "Ge2e4,".repeat(1_000))]), "Plans ...");
    }
}
