//! Answers: judged by their status, and then read up to a limit.

use std::io::{BufRead, BufReader, Read};
use std::marker::PhantomData;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::{Body, BodyReader, http};

use super::peer::{Peer, Privacy};
use crate::error::{Cause, Error};

pub(crate) const LONGEST_PAUSE: Duration = Duration::from_secs(15 * 60);
/// An analysed game of 300 moves takes under a tenth of this.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// Enough for a month of some 25,000 games on chess.com.
const MAX_BODY_BYTES: u64 = 128 << 20;

/// An answer whose status is good, and whose body is yet to be read.
#[derive(Debug)]
pub(crate) struct Response {
    inner: http::Response<Body>,
    peer: Peer,
}

impl Response {
    pub(super) fn checked(inner: http::Response<Body>, peer: Peer) -> Result<Self, Error> {
        let response = Self { inner, peer };
        let is_confidential = response.peer.privacy != Privacy::Public;
        let cause = match response.inner.status().as_u16() {
            200..300 => return Ok(response),
            304 if !is_confidential => return Ok(response),
            429 => {
                let seconds = response.header("Retry-After").and_then(|value| value.parse().ok());
                let asked = Duration::from_secs(seconds.unwrap_or(0));
                Cause::RateLimited(asked.max(response.peer.rate_limit_pause).min(LONGEST_PAUSE))
            }
            401 | 403 if response.peer.token().is_some() => Cause::TokenRefused,
            status @ 400..500 if is_confidential => return Err(response.refusal(status)),
            status => Cause::Status(status),
        };
        Err(response.peer.error(cause))
    }

    /// The reason that the body gives, or only the `status` if it is a page or the like.
    fn refusal(self, status: u16) -> Error {
        let body = self.inner.into_body().into_with_config().limit(MAX_LINE_BYTES).read_to_vec();
        let json = body.ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        let json = json.unwrap_or_default();
        let reason = phrases(json.get("error_description").unwrap_or(&json["error"])).join("; ");
        if reason.is_empty() {
            return self.peer.error(Cause::Status(status));
        }
        self.peer.error(Cause::Refused(self.peer.quote(&reason)))
    }

    /// The value of a header, if it is there and is ASCII.
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.inner.headers().get(name)?.to_str().ok()
    }

    /// Whether the `If-None-Match` header named what the site still has, so that there is no body.
    pub(crate) fn is_not_modified(&self) -> bool {
        self.inner.status() == http::StatusCode::NOT_MODIFIED
    }

    /// The whole body, unless it is cut short or too large.
    pub(crate) fn bytes(self) -> Result<Vec<u8>, Error> {
        self.read_up_to(MAX_BODY_BYTES)
    }

    fn read_up_to(self, max_bytes: u64) -> Result<Vec<u8>, Error> {
        let body = self.inner.into_body().into_with_config().limit(max_bytes);
        body.read_to_vec().map_err(|error| self.peer.transport_error(error))
    }

    /// The body as one small JSON value. Parsing can take many times the memory of its text.
    pub(crate) fn json<T: DeserializeOwned>(self) -> Result<T, Error> {
        let peer = self.peer.clone();
        peer.parse(&self.read_up_to(MAX_LINE_BYTES)?)
    }

    /// The body as one JSON value that may hold thousands of games.
    pub(crate) fn large_json<T: DeserializeOwned>(self) -> Result<T, Error> {
        let peer = self.peer.clone();
        peer.parse(&self.bytes()?)
    }

    /// The body as ND-JSON: a value on each line, read as it comes.
    pub(crate) fn json_lines<T: DeserializeOwned>(self) -> JsonLines<T> {
        let source = Some(BufReader::new(self.inner.into_body().into_reader()));
        JsonLines { source, peer: self.peer, item: PhantomData }
    }
}

/// The texts in an `error`, which is a string, or an object with the complaints about each field.
fn phrases(error: &Value) -> Vec<&str> {
    match error {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(phrases).collect(),
        Value::Object(fields) => fields.values().flat_map(phrases).collect(),
        _ => Vec::new(),
    }
}

/// The values of an ND-JSON stream. Empty lines are passed over, and an error is the last item.
pub(crate) struct JsonLines<T> {
    source: Option<BufReader<BodyReader<'static>>>,
    peer: Peer,
    item: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> JsonLines<T> {
    fn read(&self, source: &mut impl BufRead) -> Result<Option<T>, Error> {
        loop {
            // A `LineReader` would skip to the end of a long line, and this one may have none.
            let mut line = Vec::new();
            let outcome = source.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
            let len = outcome.map_err(|error| self.peer.transport_error(error.into()))?;
            if len == 0 {
                return Ok(None);
            }
            if len as u64 > MAX_LINE_BYTES {
                return Err(self.peer.error(Cause::TooLarge(MAX_LINE_BYTES)));
            }
            if !line.trim_ascii().is_empty() {
                return self.peer.parse(&line).map(Some);
            }
        }
    }
}

impl<T: DeserializeOwned> Iterator for JsonLines<T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut source = self.source.take()?;
        let item = self.read(&mut source).transpose()?;
        if item.is_ok() {
            self.source = Some(source);
        }
        Some(item)
    }
}
