//! The loopback port to which lichess sends the browser back.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use percent_encoding::percent_decode_str;

/// Browsers open connections that they never use.
const READ_TIMEOUT: Duration = Duration::from_secs(30);
/// A browser adds the cookies of every other program that has used the loopback address.
const MAX_REQUEST_BYTES: u64 = 1 << 16;

/// A browser's request, which waits for its page.
pub(super) struct Visit {
    stream: TcpStream,
    query: Query,
}

impl Visit {
    /// `None` for anything but a whole GET request.
    pub(super) fn read(stream: TcpStream) -> Option<Self> {
        stream.set_read_timeout(Some(READ_TIMEOUT)).ok()?;
        let query = Query::read(&stream)?;
        Some(Self { stream, query })
    }

    pub(super) fn parameter(&self, name: &str) -> Option<String> {
        self.query.parameter(name)
    }

    /// The page is plain text, so nothing in `text` can be taken for markup.
    pub(super) fn answer(mut self, status: &str, text: &str) {
        let page = format!(
            "HTTP/1.1 {status}\r\n\
             Content-Type: text/plain; charset=utf-8\r\n\
             X-Content-Type-Options: nosniff\r\n\
             Cache-Control: no-store\r\n\
             Content-Length: {}\r\n\
             Connection: close\r\n\r\n{text}",
            text.len()
        );
        // The terminal says the same, if the browser has gone.
        self.stream.write_all(page.as_bytes()).ok();
    }
}

/// What follows the `?` in the address that a browser asks for. It is public for the fuzzer.
#[derive(Debug)]
pub struct Query(String);

impl Query {
    /// `None` for anything but a whole GET request.
    pub fn read(request: impl Read) -> Option<Self> {
        let mut lines = BufReader::new(request.take(MAX_REQUEST_BYTES)).split(b'\n');
        let first = String::from_utf8(lines.next()?.ok()?).ok()?;
        // Closing with headers unread would reset the connection, and lose the page.
        lines.map_while(Result::ok).find(|line| line.trim_ascii().is_empty())?;
        let target = first.strip_prefix("GET ")?.split(' ').next()?;
        let query = target.split_once('?').map_or("", |(_, query)| query).to_owned();
        Some(Self(query))
    }

    /// The first value of `name`, decoded.
    pub fn parameter(&self, name: &str) -> Option<String> {
        let mut pairs = self.0.split('&').filter_map(|pair| pair.split_once('='));
        let (_, value) = pairs.find(|&(key, _)| key == name)?;
        Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned())
    }
}
