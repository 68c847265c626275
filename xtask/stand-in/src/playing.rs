//! How a test logs its client in to lichess, and gets it a game.

use std::sync::Arc;

use crate::lichess::board::site::OfferKind;
use crate::lichess::board::terms::Terms;
use crate::opponent::Opponent;
use crate::server::visit;
use crate::stand_in::StandIn;

impl StandIn {
    /// A new token of the user's, with these `scopes`.
    pub fn token(&self, scopes: &[&str]) -> String {
        self.shared.lock().lichess.oauth.issue(scopes.iter().copied())
    }

    /// The tokens that are valid now.
    pub fn tokens(&self) -> Vec<String> {
        self.shared.lock().lichess.oauth.tokens.keys().cloned().collect()
    }

    /// Agrees to a login at `address`, and gives the address to which the browser is then sent.
    ///
    /// # Panics
    ///
    /// If `address` is not a valid request to this stand-in.
    pub fn authorize(&self, address: &str) -> String {
        assert!(address.starts_with(&format!("{}/oauth?", self.address())), "{address}");
        let answer = visit(address).expect("the stand-in answers");
        let location = answer.lines().find_map(|line| line.strip_prefix("Location: "));
        location.unwrap_or_else(|| panic!("the login was refused: {answer}")).to_owned()
    }

    /// Starts a game at once.
    pub fn start_game(&self, terms: Terms) -> Opponent {
        let id = self.shared.change(|state| {
            let board = &mut state.lichess.board;
            let id = board.new_id();
            board.start(&id, terms, "friend");
            id
        });
        self.opponent(id)
    }

    /// Challenges the user, and gives the challenge's id.
    pub fn challenge(&self, terms: Terms) -> String {
        self.shared
            .change(|state| state.lichess.board.offer(OfferKind::Incoming, terms, None).id.clone())
    }

    /// Withdraws a challenge to the user.
    pub fn cancel_challenge(&self, id: &str) {
        self.shared.change(|state| state.lichess.board.cancel(id));
    }

    /// Waits for the user's seek, and joins it.
    pub fn accept_seek(&self) -> Opponent {
        self.accept(OfferKind::Seek)
    }

    /// Waits for the user's challenge, and accepts it.
    pub fn accept_challenge(&self) -> Opponent {
        self.accept(OfferKind::Outgoing)
    }

    /// Waits for the user's challenge, and declines it.
    pub fn decline_challenge(&self) {
        self.shared.wait_for("a challenge", |state| {
            let id = state.lichess.board.first_offer(OfferKind::Outgoing)?;
            state.lichess.board.decline(&id, "generic");
            Some(())
        });
    }

    /// Waits for a game that the user starts, against the computer or by accepting a challenge.
    pub fn next_game(&self) -> Opponent {
        let id = self.shared.wait_for("a game", |state| {
            let ids = &mut state.lichess.board.unattended;
            (!ids.is_empty()).then(|| ids.remove(0))
        });
        self.opponent(id)
    }

    /// Waits until the user has just `count` seeks.
    pub fn wait_for_seeks(&self, count: usize) {
        self.shared.wait_for(&format!("{count} seeks"), |state| {
            let offers = state.lichess.board.offers.iter();
            (offers.filter(|offer| offer.kind == OfferKind::Seek).count() == count).then_some(())
        });
    }

    /// Does at once what a simple opponent would: accepts whatever is offered, and moves.
    ///
    /// Flags fall and challenges expire by themselves only here, so that no test depends on time.
    pub fn respond(&self) {
        let ids: Vec<_> = self.shared.change(|state| {
            let board = &mut state.lichess.board;
            board.expire();
            for kind in [OfferKind::Seek, OfferKind::Outgoing] {
                if let Some(id) = board.first_offer(kind) {
                    board.accept(&id);
                }
            }
            board.rounds.iter().map(|round| round.id.clone()).collect()
        });
        for id in ids {
            self.opponent(id).respond();
        }
    }

    fn accept(&self, kind: OfferKind) -> Opponent {
        let id = self.shared.wait_for(&format!("an offer of the kind {kind:?}"), |state| {
            let id = state.lichess.board.first_offer(kind)?;
            state.lichess.board.accept(&id);
            Some(id)
        });
        self.opponent(id)
    }

    fn opponent(&self, id: String) -> Opponent {
        Opponent::new(Arc::clone(&self.shared), id)
    }
}
