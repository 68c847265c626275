//! The streams that are open, and what each of them follows.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use serde_json::Value;

/// What happens to a stream that is open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disturbance {
    /// Half of its next line is sent, and the connection is closed.
    CutNextLine,
    /// The connection is closed.
    Close,
    /// Nothing more is sent, not even empty lines, and the connection stays open.
    Silence,
    /// Its last line is sent again.
    RepeatLine,
    /// This line is sent.
    Line(String),
}

/// What a stream follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// The user's events, for the token in this `Authorization` header.
    Events(String),
    /// The game with this id.
    Game(String),
    /// The seek or the challenge with this id, which lasts as long as its stream.
    Offer(String),
}

/// The connection's end of a stream, which is over when the other end is dropped.
#[derive(Debug)]
pub(crate) struct Feed {
    pub(crate) number: u32,
    /// An ordinary line comes as [`Disturbance::Line`] too.
    pub(crate) receiver: Receiver<Disturbance>,
    pub(crate) keep_alive: Duration,
}

#[derive(Debug)]
struct Stream {
    number: u32,
    topic: Topic,
    target: String,
    sender: Sender<Disturbance>,
    /// False once it is bound to break, though the client may not know yet.
    is_sound: bool,
}

#[derive(Debug)]
pub(crate) struct Streams {
    open: Vec<Stream>,
    opened: u32,
    pub(crate) keep_alive: Duration,
}

impl Default for Streams {
    fn default() -> Self {
        Self { open: Vec::new(), opened: 0, keep_alive: Duration::from_secs(7) }
    }
}

impl Streams {
    pub(crate) fn open(&mut self, topic: Topic, target: &str) -> Feed {
        let (sender, receiver) = mpsc::channel();
        self.opened += 1;
        let number = self.opened;
        self.open.push(Stream { number, topic, target: target.to_owned(), sender, is_sound: true });
        Feed { number, receiver, keep_alive: self.keep_alive }
    }

    pub(crate) fn send(&self, topic: &Topic, line: &Value) {
        self.send_where(line, |followed| followed == topic);
    }

    /// Sends `line` on the event stream of every token.
    pub(crate) fn send_event(&self, line: &Value) {
        self.send_where(line, |topic| matches!(topic, Topic::Events(_)));
    }

    fn send_where(&self, line: &Value, is_wanted: impl Fn(&Topic) -> bool) {
        for stream in self.open.iter().filter(|stream| is_wanted(&stream.topic)) {
            stream.sender.send(Disturbance::Line(line.to_string())).ok();
        }
    }

    /// Ends the streams of `topic` in good order.
    pub(crate) fn end(&mut self, topic: &Topic) {
        self.open.retain(|stream| stream.topic != *topic);
    }

    /// Forgets a stream whose connection has closed, and says what it followed.
    pub(crate) fn remove(&mut self, number: u32) -> Option<Topic> {
        let index = self.open.iter().position(|stream| stream.number == number)?;
        Some(self.open.remove(index).topic)
    }

    pub(crate) fn mark_unsound(&mut self, number: u32) {
        for stream in self.open.iter_mut().filter(|stream| stream.number == number) {
            stream.is_sound = false;
        }
    }

    /// How many sound streams have `text` in their path.
    pub(crate) fn count(&self, text: &str) -> usize {
        self.open.iter().filter(|stream| stream.is_sound && stream.target.contains(text)).count()
    }

    /// Disturbs the sound streams that have `text` in their path, and says whether there were any.
    pub(crate) fn disturb(&mut self, text: &str, disturbance: &Disturbance) -> bool {
        let any = self.count(text) > 0;
        for stream in &mut self.open {
            if stream.is_sound && stream.target.contains(text) {
                stream.sender.send(disturbance.clone()).ok();
                stream.is_sound =
                    matches!(disturbance, Disturbance::RepeatLine | Disturbance::Line(_));
            }
        }
        any
    }
}
