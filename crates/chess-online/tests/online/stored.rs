//! Every version of the accounts' file opens whole.

use chess_online::accounts::Accounts;
use cli_support::Document;

#[test]
fn the_first_version_opens_whole() {
    let json = include_str!("../../../../fixtures/chess-accounts/version-1.json");
    let accounts = Accounts::from_json(json).unwrap();
    let names: Vec<_> = accounts.list().iter().map(ToString::to_string).collect();
    assert_eq!(names, ["OdilePike on lichess", "Odile-P on chess.com"]);
    assert_eq!(accounts.to_json(), json);
}
