//! Collecting a game's faults and warnings, each with its place in the file.

use std::ops::Range;

use super::{Fault, Finding, MAX_WARNINGS, Warning};
use crate::text::excerpt;
use crate::{Place, Position};

/// A value, or the fault that ends the reading. That is boxed, so that the path without faults
/// moves little data.
pub(super) type Fallible<T = ()> = Result<T, Box<Finding<Fault>>>;

/// The findings of one game, apart from the fault that ends its reading.
#[derive(Debug)]
pub(super) struct Findings<'a> {
    text: &'a str,
    start: Place,
    /// The offset last turned into a place. Counting on from there keeps many findings linear.
    located: (usize, Place),
    pub(super) warnings: Vec<Finding<Warning>>,
    pub(super) side_faults: Vec<Finding<Fault>>,
}

impl<'a> Findings<'a> {
    /// For `text`, which is at `start` in its file.
    pub(super) fn new(text: &'a str, start: Place) -> Self {
        Self { text, start, located: (0, start), warnings: Vec::new(), side_faults: Vec::new() }
    }

    #[cold]
    pub(super) fn fault(&mut self, offset: usize, cause: Fault) -> Box<Finding<Fault>> {
        Box::new(Finding { place: self.place(offset), at_move: None, cause })
    }

    /// A finding about the token at `span`, which stands where a move is due in `position`.
    #[cold]
    pub(super) fn at_move<Cause>(
        &mut self,
        position: &Position,
        span: Range<usize>,
        cause: Cause,
    ) -> Box<Finding<Cause>> {
        let place = self.place(span.start);
        let at_move = Some((position.move_number(), excerpt(self.text[span].as_bytes())));
        Box::new(Finding { place, at_move, cause })
    }

    #[cold]
    pub(super) fn warn(&mut self, offset: usize, cause: Warning) {
        if self.warnings.len() <= MAX_WARNINGS {
            let place = self.place(offset);
            self.keep_warning(Finding { place, at_move: None, cause });
        }
    }

    #[cold]
    pub(super) fn keep_warning(&mut self, warning: Finding<Warning>) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(warning),
            MAX_WARNINGS => {
                self.warnings.push(Finding { at_move: None, cause: Warning::More, ..warning });
            }
            _ => {}
        }
    }

    #[cold]
    pub(super) fn keep_side_fault(&mut self, fault: Finding<Fault>) {
        if self.side_faults.len() < MAX_WARNINGS {
            self.side_faults.push(fault);
        }
    }

    /// Where in the file this `offset` of the text is.
    pub(super) fn place(&mut self, offset: usize) -> Place {
        let (from, known) = if self.located.0 <= offset { self.located } else { (0, self.start) };
        self.located = (offset, known.after(&self.text.as_bytes()[from..offset]));
        self.located.1
    }
}
