//! A bar that is filled as far as a share goes.

use ratatui::text::{Line, Span};

use crate::theme::Theme;

/// A bar of two or more `columns` for a `share` from 0 to 1. It is empty only at 0, and full only at 1.
pub(crate) fn bar(share: f64, columns: usize, theme: &Theme) -> Line<'static> {
    let fewest = usize::from(share > 0.0);
    let most = columns - usize::from(share < 1.0);
    let filled = ((share * columns as f64).round() as usize).clamp(fewest, most);
    let [full, empty] = theme.charset.pick(["■", "·"], ["#", "."]);
    Line::from(vec![
        Span::styled(full.repeat(filled), theme.accent),
        Span::styled(empty.repeat(columns - filled), theme.quiet),
    ])
}

#[cfg(test)]
mod tests {
    use tui_kit::ColorDepth;

    use super::*;
    use crate::testing::theme;

    #[test]
    fn a_little_is_not_nothing_and_nearly_all_is_not_all() {
        let theme = theme(&["--ascii"], ColorDepth::None);
        let bars = [0.0, 0.01, 0.5, 0.99, 1.0].map(|share| bar(share, 4, &theme).to_string());
        assert_eq!(bars, ["....", "#...", "##..", "###.", "####"]);
    }
}
