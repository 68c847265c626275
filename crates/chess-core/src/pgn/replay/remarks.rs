//! Replaying comments, and whatever stands among the tags.

use super::{Replay, first_line};
use crate::pgn::header::{Header, Item};
use crate::pgn::{Event, Warning, tag_syntax};

impl<Observer: FnMut(Event<'_>)> Replay<'_, Observer> {
    pub(super) fn read_header_remarks(&mut self) {
        let mut header = Header::new(self.text);
        while let Some((offset, item)) = header.next() {
            let spelling = &self.text[offset..header.end];
            if item.is_damaged() {
                self.findings.warn(offset, Warning::DamagedTag(first_line(spelling)));
            }
            match item {
                Item::Comment(inside) => self.read_comment(offset, inside),
                Item::Unreadable => (self.observe)(Event::Unreadable(None, spelling)),
                Item::Tag(_) => {}
            }
        }
    }

    pub(super) fn read_comment(&mut self, offset: usize, inside: &str) {
        let bytes = inside.as_bytes();
        if self.text.as_bytes()[offset] == b'{'
            && memchr::memchr3(b'{', b'\n', b'\r', bytes).is_some()
        {
            if let Some(tags) = tag_syntax::next_tag_line(bytes) {
                let place = self.findings.place(offset).after(&bytes[..tags]);
                self.findings.warn(offset, Warning::TagsInComment(place.line));
            } else if inside.contains('{') {
                self.findings.warn(offset, Warning::BraceInComment);
            }
        }
        (self.observe)(Event::Comment(inside));
    }
}
