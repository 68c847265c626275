//! Every version of the accounts' file opens whole.

use chess_online::accounts::Accounts;
use cli_support::{Document, Store};

#[test]
fn the_first_version_opens_whole() {
    let json = include_str!("../../../../fixtures/chess-accounts/version-1.json");
    let accounts = Accounts::from_json(json).unwrap();
    let names: Vec<_> = accounts.list().iter().map(ToString::to_string).collect();
    assert_eq!(names, ["OdilePike on lichess", "Odile-P on chess.com"]);
    assert_eq!(accounts.to_json(), json);
}

#[test]
fn every_kind_of_pending_change_opens() {
    let folder = tempfile::tempdir().unwrap();
    let pending = include_str!("../../../../fixtures/chess-accounts/pending-1.json");
    std::fs::write(folder.path().join("chess-accounts.pending-1.json"), pending).unwrap();
    let mut store = Store::<Accounts>::in_folder(folder.path());
    store.refresh().unwrap();
    let expected = include_str!("../../../../fixtures/chess-accounts/version-1.json");
    assert_eq!(store.get().to_json(), expected);
}
