//! Games against the stand-in for lichess.

mod screen;
mod session;

use chess_online::board::BoardClient;
use chess_online::http::Network;
use stand_in::StandIn;

fn client(site: &StandIn, network: &Network) -> BoardClient {
    BoardClient::new(network, site.token(&["board:play"]).parse().unwrap()).unwrap()
}
