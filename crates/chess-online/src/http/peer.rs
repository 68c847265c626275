//! The other end of a connection, and how what it sends becomes a value or an error.

use std::io;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Timeout;

use crate::error::{Cause, Error};
use crate::site::Site;
use crate::token::Token;
use crate::untrusted::shown;

/// What a client's requests carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Privacy {
    /// Nothing that others may not read.
    Public,
    /// The secrets that obtain a token.
    SigningIn,
    /// This token.
    SignedIn(Token),
}

/// What reading an answer has to know about the other end.
#[derive(Clone, Debug)]
pub(super) struct Peer {
    pub(super) site: Site,
    pub(super) privacy: Privacy,
    pub(super) silence_timeout: Duration,
    pub(super) rate_limit_pause: Duration,
}

impl Peer {
    pub(super) fn token(&self) -> Option<&Token> {
        match &self.privacy {
            Privacy::SignedIn(token) => Some(token),
            Privacy::Public | Privacy::SigningIn => None,
        }
    }

    pub(super) fn error(&self, cause: Cause) -> Error {
        Error { site: self.site, cause }
    }

    /// The site's `text` as a message may hold it: short, printable, and without the token.
    pub(super) fn quote(&self, text: &str) -> String {
        match self.token() {
            Some(token) => shown(&token.hide_in(text)),
            None => shown(text),
        }
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T, Error> {
        let parsed = match self.token() {
            Some(token) => serde_json::from_slice(json).and_then(|mut value: Value| {
                token.hide_in_json(&mut value);
                serde_json::from_value(value)
            }),
            None => serde_json::from_slice(json),
        };
        parsed.map_err(|error| {
            if error.is_eof() {
                return self.error(Cause::Cut);
            }
            self.error(Cause::Malformed(self.quote(&error.to_string())))
        })
    }

    pub(super) fn transport_error(&self, error: ureq::Error) -> Error {
        use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};

        self.error(match error {
            ureq::Error::Timeout(Timeout::Resolve | Timeout::Connect) => {
                Cause::Unreachable("the attempt timed out".to_owned())
            }
            ureq::Error::Timeout(_) => Cause::Silent(self.silence_timeout),
            ureq::Error::BodyExceedsLimit(limit) => Cause::TooLarge(limit),
            ureq::Error::Protocol(error) => Cause::Malformed(self.quote(&error.to_string())),
            ureq::Error::Io(error) => match error.kind() {
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => Cause::Cut,
                _ => Cause::Unreachable(error.to_string()),
            },
            other => Cause::Unreachable(self.quote(&other.to_string())),
        })
    }
}
