//! Menus, tables, forms, popups and text boxes. All of them draw at any size, from 0×0.
//!
//! As in ratatui, a widget is made anew for each frame, and its state lasts. The state takes the
//! screen's [`Input`](crate::Input), and remembers where it was drawn, so it understands clicks too.
//! A widget makes the plain strings that it is given printable, so they may be untrusted text.

mod columns;
mod form;
mod menu;
mod paragraphs;
mod placement;
mod popup;
mod popup_frame;
mod selection;
mod table;
mod text_box;

pub use columns::Column;
pub use form::{Field, Form, FormEvent, FormState};
pub use menu::{Menu, MenuItem};
pub use placement::{centered, fits, too_small};
pub use popup::{Answer, Popup, PopupView};
pub use popup_frame::PopupFrame;
pub use selection::{Motion, Selection, cycle};
pub use table::{Table, TableEvent, TableState};
pub use text_box::{Edit, TextBox, TextBoxView};
