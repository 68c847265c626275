//! Tokens, their scopes, and how a client gets one by PKCE.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::message::{Request, Response};

const YEAR_IN_SECONDS: u32 = 31_536_000;

#[derive(Debug, Default)]
pub(crate) struct OAuth {
    /// The scopes of each valid token.
    pub(crate) tokens: BTreeMap<String, Vec<String>>,
    /// By their authorization codes.
    grants: BTreeMap<String, Grant>,
}

/// What the user agreed to.
#[derive(Debug)]
struct Grant {
    client_id: String,
    redirect_uri: String,
    code_challenge: String,
    scope: String,
}

impl OAuth {
    pub(crate) fn issue<'a>(&mut self, scopes: impl Iterator<Item = &'a str>) -> String {
        let token = secret("standin");
        self.tokens.insert(token.clone(), scopes.map(str::to_owned).collect());
        token
    }

    pub(super) fn has_unknown_token(&self, request: &Request) -> bool {
        request.header("Authorization").is_some() && self.scopes_of(request).is_none()
    }

    /// The answer to a request that has no token with one of `scopes`, if any are named.
    pub(super) fn refusal(&self, request: &Request, scopes: &[&str]) -> Option<Response> {
        let Some(held) = self.scopes_of(request) else {
            return Some(Response::error(401, "Login required"));
        };
        if scopes.is_empty() || held.iter().any(|scope| scopes.contains(&scope.as_str())) {
            return None;
        }
        Some(Response::error(403, &format!("Missing scope: {}", scopes.join(" || "))))
    }

    fn scopes_of(&self, request: &Request) -> Option<&Vec<String>> {
        self.tokens.get(bearer(request)?)
    }

    /// `oauth`, with a user who agrees at once.
    pub(super) fn authorize(&mut self, request: &Request) -> Result<Response, String> {
        let required = |name| request.field(name).ok_or(format!("{name} required"));
        if required("response_type")? != "code" || required("code_challenge_method")? != "S256" {
            return Err("response_type must be code, and code_challenge_method S256".to_owned());
        }
        let grant = Grant {
            client_id: required("client_id")?,
            redirect_uri: required("redirect_uri")?,
            code_challenge: required("code_challenge")?,
            scope: request.field("scope").unwrap_or_default(),
        };
        let code = secret("code");
        let separator = if grant.redirect_uri.contains('?') { '&' } else { '?' };
        let state = request.field("state").map_or_else(String::new, |state| {
            format!("&state={}", utf8_percent_encode(&state, NON_ALPHANUMERIC))
        });
        let address = format!("{}{separator}code={code}{state}", grant.redirect_uri);
        self.grants.insert(code, grant);
        Ok(Response::redirect(303, &address))
    }

    /// `apiToken`.
    pub(super) fn exchange(&mut self, request: &Request) -> Response {
        match self.redeem(request) {
            Ok(grant) => {
                let token = self.issue(grant.scope.split_whitespace());
                let body = json!({
                    "token_type": "Bearer",
                    "access_token": token,
                    "expires_in": YEAR_IN_SECONDS,
                });
                Response::json(200, &body)
            }
            Err(why) => {
                Response::json(400, &json!({ "error": "invalid_grant", "error_description": why }))
            }
        }
    }

    /// A code serves for one attempt.
    fn redeem(&mut self, request: &Request) -> Result<Grant, &'static str> {
        let field = |name| request.field(name).unwrap_or_default();
        if field("grant_type") != "authorization_code" {
            return Err("grant_type must be authorization_code");
        }
        let grant = self.grants.remove(&field("code")).ok_or("code invalid or expired")?;
        if field("client_id") != grant.client_id || field("redirect_uri") != grant.redirect_uri {
            return Err("code was issued for another client_id or redirect_uri");
        }
        let verifier = field("code_verifier");
        if !(43..=128).contains(&verifier.len()) {
            return Err("code_verifier must have from 43 to 128 characters");
        }
        if URL_SAFE_NO_PAD.encode(Sha256::digest(verifier)) != grant.code_challenge {
            return Err("hash of code_verifier does not match code_challenge");
        }
        Ok(grant)
    }

    /// `apiTokenDelete`.
    pub(super) fn revoke(&mut self, request: &Request) -> Response {
        match bearer(request).and_then(|token| self.tokens.remove(token)) {
            Some(_) => Response::new(204, "text/plain", Vec::new()),
            None => Response::error(401, "Login required"),
        }
    }
}

fn bearer(request: &Request) -> Option<&str> {
    request.header("Authorization")?.strip_prefix("Bearer ")
}

/// A text that no other stand-in gives, so that a test can search for it.
fn secret(prefix: &str) -> String {
    format!("{prefix}_{:016x}", RandomState::new().hash_one(prefix))
}
