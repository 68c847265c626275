//! The places of a drawn screen that the mouse can use.

use std::fmt;

use crossterm::event::{KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::input::Input;

/// What lies where on the screen, as it was last drawn. Later additions cover earlier ones.
///
/// Menus, tables, forms and popups need no entry here: they remember where they were drawn.
pub struct Hotspots<T> {
    targets: Vec<(Rect, Locator<T>)>,
    keys: Vec<(Rect, KeyEvent)>,
}

type Locator<T> = Box<dyn Fn(Position) -> Option<T>>;

impl<T> Hotspots<T> {
    /// Makes `area` the place of `target`.
    pub fn add(&mut self, area: Rect, target: T)
    where
        T: Clone + 'static,
    {
        self.add_with(area, move |_| Some(target.clone()));
    }

    /// Makes `area` the place of many targets, such as a board's squares, which `locate` tells apart.
    pub fn add_with(&mut self, area: Rect, locate: impl Fn(Position) -> Option<T> + 'static) {
        self.targets.push((area, Box::new(locate)));
    }

    /// Makes a click in `area` act as `key`.
    pub fn add_key(&mut self, area: Rect, key: KeyEvent) {
        self.keys.push((area, key));
    }

    /// Forgets everything so far, as when a popup covers it.
    pub fn clear(&mut self) {
        self.targets.clear();
        self.keys.clear();
    }

    /// The target at `cell`.
    pub(crate) fn target(&self, cell: Position) -> Option<T> {
        let from_the_top = self.targets.iter().rev();
        from_the_top.filter(|(area, _)| area.contains(cell)).find_map(|(_, locate)| locate(cell))
    }

    /// What `mouse` means on this screen, if anything.
    pub(crate) fn input(&self, mouse: MouseEvent) -> Option<Input<T>> {
        let cell = Position::new(mouse.column, mouse.row);
        let target = self.target(cell);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let key = self.keys.iter().rfind(|(area, _)| area.contains(cell));
                Some(key.map_or(Input::Press { cell, target }, |&(_, key)| Input::Key(key)))
            }
            MouseEventKind::Drag(MouseButton::Left) => target.map(Input::Drag),
            MouseEventKind::Up(MouseButton::Left) => target.map(Input::Release),
            MouseEventKind::Down(MouseButton::Right) => target.map(Input::RightPress),
            MouseEventKind::Drag(MouseButton::Right) => target.map(Input::RightDrag),
            MouseEventKind::Up(MouseButton::Right) => Some(Input::RightRelease(target)),
            MouseEventKind::ScrollUp => Some(Input::Wheel(-1)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(1)),
            _ => None,
        }
    }
}

impl<T> Default for Hotspots<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), keys: Vec::new() }
    }
}

impl<T> fmt::Debug for Hotspots<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Hotspots").field("keys", &self.keys).finish_non_exhaustive()
    }
}
