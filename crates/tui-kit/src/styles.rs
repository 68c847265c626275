//! The look of the shared widgets.

use ratatui::style::Style;

use crate::charset::Charset;

/// The few styles that every widget draws with. Each program fills them in from its own theme.
#[derive(Clone, Copy, Debug)]
pub struct Styles {
    /// The characters to draw borders, arrows and ellipses with.
    pub charset: Charset,
    /// Keys, and whatever is live.
    pub accent: Style,
    /// Labels and asides.
    pub quiet: Style,
    /// Refusals, and questions about what cannot be undone.
    pub warning: Style,
    /// The selected row. It must show without colour too.
    pub selected: Style,
}

impl Default for Styles {
    /// Unicode, with no colour.
    fn default() -> Self {
        Self {
            charset: Charset::Unicode,
            accent: Style::new().bold(),
            quiet: Style::new(),
            warning: Style::new().bold(),
            selected: Style::new().reversed(),
        }
    }
}
