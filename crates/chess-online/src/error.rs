//! Why a site gave no answer that can be used.

use std::time::Duration;

use crate::site::{Site, UserName};

/// How a message about an unusable token ends. A caller that knows the profile can be more exact.
pub const LOGIN_ADVICE: &str = "run `chess-cli lichess login`";

/// A request that failed. It prints as a message that names the site and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{site} {cause}")]
pub struct Error {
    /// The site that was asked.
    pub site: Site,
    /// What went wrong.
    pub cause: Cause,
}

/// What went wrong, in words that follow the site's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// The address in this environment variable cannot be used.
    #[error("has no usable address: {0} must start with http:// or https:// and name a host")]
    BadAddress(&'static str),
    /// The address is plain HTTP and not on this machine, so a token could be read on the way.
    #[error("is not sent a token over plain HTTP: LICHESS_URL must start with https://")]
    Unencrypted,
    /// The token has expired, has been revoked, or does not allow playing.
    #[error(
        "refused the token, which has expired, was revoked or does not allow playing; \
         {LOGIN_ADVICE}"
    )]
    TokenRefused,
    /// The site understood the request, and gave this reason not to do it. It is printable.
    #[error("refused: {0}")]
    Refused(String),
    /// The game cannot be played from here, for this reason.
    #[error("has the game, but {0}")]
    Unplayable(String),
    /// No connection was made, for this reason.
    #[error("cannot be reached ({0}); check the network connection")]
    Unreachable(String),
    /// The connection stayed open, and nothing came for this long.
    #[error("did not answer: it was silent for {} seconds, and the request timed out", .0.as_secs())]
    Silent(Duration),
    /// The connection ended before the answer did.
    #[error("stopped in the middle of its answer: the connection was cut")]
    Cut,
    /// HTTP 429, and how long to leave the site alone.
    #[error("has had too many requests (HTTP 429), and asks us to wait {} seconds", .0.as_secs())]
    RateLimited(Duration),
    /// The account does not exist, or has been closed.
    #[error("has no user named {0}")]
    UnknownUser(UserName),
    /// The study of this id is not public, or does not exist. The site may not say which.
    #[error("has no public study {0}; if it is private, download its PGN there and add that file")]
    HiddenStudy(String),
    /// Any other status that is no success.
    #[error("{} (HTTP {})", status_words(*.0), .0)]
    Status(u16),
    /// A line or a body is over the limit of this many bytes.
    #[error("sent more in one piece than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    /// The answer is not what the specification says, for this reason. Untrusted text.
    #[error("sent an answer that cannot be read ({0})")]
    Malformed(String),
}

fn status_words(status: u16) -> &'static str {
    match status {
        300..400 => "pointed to another address, which is not followed",
        404 | 410 => "does not have what was asked for",
        500.. => "is out of service for now",
        _ => "refused the request",
    }
}

impl Error {
    /// Whether the request was surely not carried out. Otherwise only its answer may be lost.
    pub fn is_refusal(&self) -> bool {
        match self.cause {
            Cause::Unreachable(_)
            | Cause::Silent(_)
            | Cause::Cut
            | Cause::TooLarge(_)
            | Cause::Malformed(_)
            | Cause::Status(408 | 500..) => false,
            Cause::BadAddress(_)
            | Cause::Unencrypted
            | Cause::TokenRefused
            | Cause::Refused(_)
            | Cause::Unplayable(_)
            | Cause::RateLimited(_)
            | Cause::UnknownUser(_)
            | Cause::HiddenStudy(_)
            | Cause::Status(_) => true,
        }
    }

    pub(crate) fn lichess(cause: Cause) -> Self {
        Self { site: Site::Lichess, cause }
    }

    /// This error, for a request whose address is missing only if `user` is.
    pub(crate) fn about_user(self, user: &UserName) -> Self {
        match self.cause {
            Cause::Status(404 | 410) => Self { cause: Cause::UnknownUser(user.clone()), ..self },
            _ => self,
        }
    }
}
