//! Requests and responses, apart from how they travel.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::streams::Feed;

pub(crate) const NDJSON: &str = "application/x-ndjson";

/// What a client asked.
#[derive(Clone, Debug)]
pub struct Request {
    /// `GET`, `POST` and so on.
    pub method: String,
    /// The path and the query, as they were sent.
    pub target: String,
    /// A form, or nothing.
    pub body: String,
    /// By their names in lower case.
    pub(crate) headers: BTreeMap<String, String>,
}

impl Request {
    /// The value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(&name.to_ascii_lowercase()).map(String::as_str)
    }

    /// The value of a parameter of the query, as it was sent.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let (_, query) = self.target.split_once('?')?;
        value_in(query, name)
    }

    /// The decoded value of a field of the form, or else of the query.
    pub fn field(&self, name: &str) -> Option<String> {
        let content_type = self.header("Content-Type").unwrap_or_default();
        if content_type.starts_with("application/json") {
            // lichess reads a JSON object as it reads a form.
            let object: Value = serde_json::from_str(&self.body).ok()?;
            return match &object[name] {
                Value::Null => None,
                Value::String(text) => Some(text.clone()),
                other => Some(other.to_string()),
            };
        }
        let is_form = content_type.starts_with("application/x-www-form-urlencoded");
        let posted = if is_form { value_in(&self.body, name) } else { None };
        let encoded = posted.or_else(|| self.parameter(name))?.replace('+', " ");
        Some(percent_decode_str(&encoded).decode_utf8_lossy().into_owned())
    }

    /// A field that is `true` or `false`.
    pub(crate) fn flag(&self, name: &str) -> Option<bool> {
        self.field(name).map(|text| text.eq_ignore_ascii_case("true") || text == "1")
    }

    /// The parts of the path between its slashes.
    pub(crate) fn segments(&self) -> Vec<&str> {
        let path = self.target.split('?').next().unwrap_or_default();
        path.split('/').skip(1).collect()
    }
}

fn value_in<'a>(pairs: &'a str, name: &str) -> Option<&'a str> {
    pairs.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// An answer, whose body is sent piece by piece.
#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) headers: Vec<(&'static str, String)>,
    pub(crate) pieces: Vec<String>,
    /// What follows the pieces, in a stream that stays open.
    pub(crate) feed: Option<Feed>,
}

impl Response {
    pub(crate) fn new(status: u16, content_type: &str, pieces: Vec<String>) -> Self {
        Self {
            status,
            headers: vec![("Content-Type", content_type.to_owned())],
            pieces,
            feed: None,
        }
    }

    pub(crate) fn json(status: u16, body: &Value) -> Self {
        Self::new(status, "application/json; charset=utf-8", vec![body.to_string()])
    }

    pub(crate) fn ok() -> Self {
        Self::json(200, &json!({ "ok": true }))
    }

    pub(crate) fn error(status: u16, reason: &str) -> Self {
        Self::json(status, &json!({ "error": reason }))
    }

    pub(crate) fn not_found() -> Self {
        Self::error(404, "Not found.")
    }

    /// A stream that begins with `lines`, and ends there if it has no `feed`.
    pub(crate) fn stream(lines: &[Value], feed: Option<Feed>) -> Self {
        let pieces = lines.iter().map(|line| format!("{line}\n")).collect();
        Self { feed, ..Self::new(200, NDJSON, pieces) }
    }

    pub(crate) fn redirect(status: u16, address: &str) -> Self {
        let mut response = Self::html(status);
        response.headers.push(("Location", address.to_owned()));
        response
    }

    /// A page such as a proxy sends.
    pub(crate) fn html(status: u16) -> Self {
        let page = format!("<!DOCTYPE html>\n<html><body><h1>{status}</h1></body></html>\n");
        Self::new(status, "text/html", vec![page])
    }
}
