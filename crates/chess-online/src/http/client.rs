//! Requests.

use std::time::Duration;

use ureq::{Agent, Body, RequestBuilder, http};

use super::peer::Peer;
use super::response::Response;
use crate::error::Error;

/// Makes requests of one site. Clones share their connections.
#[derive(Clone, Debug)]
pub(crate) struct Client {
    agent: Agent,
    address: String,
    peer: Peer,
    /// The wait for an answer to begin.
    answer_timeout: Duration,
}

impl Client {
    pub(super) fn new(agent: Agent, address: &str, peer: Peer) -> Self {
        Self { agent, address: address.to_owned(), answer_timeout: peer.silence_timeout, peer }
    }

    /// Asks for `path`, which starts with a slash and may have a query. Whatever a user has typed
    /// goes into it as a type that is safe there, such as [`UserName`](crate::UserName).
    ///
    /// # Errors
    ///
    /// If no answer comes, or its status is neither a success nor "not modified".
    pub(crate) fn get(&self, path: &str, headers: &[(&str, &str)]) -> Result<Response, Error> {
        let mut request = self.prepare(self.agent.get(self.url(path)));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        self.answer(request.call())
    }

    pub(crate) fn post(&self, path: &str, form: &[(&str, String)]) -> Result<Response, Error> {
        let request = self.prepare(self.agent.post(self.url(path)));
        self.answer(request.send_form(form.iter().map(|(name, value)| (name, value))))
    }

    pub(crate) fn delete(&self, path: &str) -> Result<Response, Error> {
        self.answer(self.prepare(self.agent.delete(self.url(path))).call())
    }

    /// What it makes of an answer that is already in memory.
    pub(super) fn receive(&self, status: u16, body: &[u8]) -> Result<Response, Error> {
        let answer = http::Response::builder().status(status).body(Body::builder().data(body));
        self.answer(answer.map_err(ureq::Error::from))
    }

    /// The same client with connections of its own, so that it can be shut down alone.
    pub(crate) fn separate(&self) -> Self {
        Self { agent: self.agent.config().clone().into(), ..self.clone() }
    }

    /// The same client, but an answer that has begun may then be silent for `silence`.
    pub(crate) fn allowing_silence(&self, silence: Duration) -> Self {
        let mut client = self.clone();
        client.peer.silence_timeout = silence;
        client
    }

    /// Ends the requests of this client and its clones at once, whatever thread waits for them.
    pub(crate) fn shut_down(self) {
        self.agent.shutdown();
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address)
    }

    fn prepare<Kind>(&self, mut request: RequestBuilder<Kind>) -> RequestBuilder<Kind> {
        if let Some(token) = self.peer.token() {
            request = request.header("Authorization", format!("Bearer {}", token.secret()));
        }
        request
            .config()
            .timeout_recv_response(Some(self.answer_timeout))
            .timeout_per_read(Some(self.peer.silence_timeout))
            .build()
    }

    fn answer(
        &self,
        outcome: Result<http::Response<Body>, ureq::Error>,
    ) -> Result<Response, Error> {
        let waiting = Peer { silence_timeout: self.answer_timeout, ..self.peer.clone() };
        let inner = outcome.map_err(|error| waiting.transport_error(error))?;
        Response::checked(inner, self.peer.clone())
    }
}
