//! Finding, keeping and revoking a profile's token.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::token_file::{Login, TokenFile};
use crate::board::BoardClient;
use crate::error::{Cause, Error, LOGIN_ADVICE};
use crate::http::Network;
use crate::site::{Site, UserName};
use crate::token::Token;

/// The environment variable whose token is used in place of the stored one, and is never stored.
pub const TOKEN_VARIABLE: &str = "LICHESS_TOKEN";
/// It allows games, seeks and challenges, and nothing else is needed.
pub(super) const SCOPE: &str = "board:play";

/// The page where a user can revoke a token by hand.
pub const SECURITY_PAGE: &str = "https://lichess.org/account/security";

/// A login that has been stored.
#[derive(Debug)]
pub struct LoggedIn {
    /// Whose it is.
    pub user: UserName,
    /// Set if the token that it replaces may still work.
    pub warning: Option<NotRevoked>,
}

/// A token that was replaced, and could not be revoked. It prints as advice to the user.
#[derive(Debug, thiserror::Error)]
#[error("The earlier token is replaced, but not revoked: {0}. Revoke it at {SECURITY_PAGE}")]
pub struct NotRevoked(Error);

/// A client with the token of [`TOKEN_VARIABLE`] or else of `data_folder`; `None` if neither has
/// one. No request is made.
///
/// # Errors
///
/// If the token cannot be read, or must not be sent to lichess's address in `network`.
pub fn client(network: &Network, data_folder: &Path) -> Result<Option<BoardClient>> {
    let Some(token) = find_token(network, data_folder)? else { return Ok(None) };
    Ok(Some(BoardClient::new(network, token)?.sharing_pauses(data_folder)))
}

fn find_token(network: &Network, data_folder: &Path) -> Result<Option<Token>> {
    if let Some(text) = text_in_environment() {
        let token = text.parse().with_context(|| format!("{TOKEN_VARIABLE} holds no token"))?;
        return Ok(Some(token));
    }
    let Some(login) = TokenFile::in_folder(data_folder).read()? else { return Ok(None) };
    let address = network.address(Site::Lichess);
    if login.address != address {
        bail!(
            "the stored token is from {}, and is not sent to {address}; \
             {LOGIN_ADVICE} to log in there",
            login.address
        );
    }
    Ok(Some(login.token))
}

/// Whether [`TOKEN_VARIABLE`] is set, so that the stored token is not used.
pub fn is_token_in_environment() -> bool {
    text_in_environment().is_some()
}

fn text_in_environment() -> Option<String> {
    let text = env::var_os(TOKEN_VARIABLE)?.to_string_lossy().into_owned();
    (!text.trim().is_empty()).then_some(text)
}

/// Whether the user has come by SSH, so that their browser cannot reach this machine's loopback.
pub fn is_remote() -> bool {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set)
}

/// The page where a user makes a token to paste, with our one scope already ticked.
pub fn token_page(network: &Network) -> String {
    let address = network.address(Site::Lichess);
    format!("{address}/account/oauth/token/create?scopes[]={SCOPE}&description=linked-games")
}

/// Asks lichess whose `token` it is and whether it may play, and then stores it.
///
/// # Errors
///
/// If lichess refuses it or does not answer, or if it cannot be stored.
pub fn with_token(network: &Network, data_folder: &Path, token: Token) -> Result<LoggedIn> {
    let client = BoardClient::new(network, token.clone())?;
    let user = client.account()?;
    client.check_scope()?;
    store(network, data_folder, token, user)
}

/// Stores the `token` of `user`, and revokes the one that it replaces, which no logout could reach any more.
pub(super) fn store(
    network: &Network,
    data_folder: &Path,
    token: Token,
    user: UserName,
) -> Result<LoggedIn> {
    let file = TokenFile::in_folder(data_folder);
    let earlier = file.read();
    let login = Login { address: network.address(Site::Lichess).to_owned(), token };
    file.write(&login)?;
    let mut warning = None;
    if let Ok(Some(earlier)) = earlier
        && earlier.address == login.address
        && earlier.token != login.token
    {
        // The new login stands, whatever becomes of the old.
        warning = revoke(earlier).err().map(NotRevoked);
    }
    Ok(LoggedIn { user, warning })
}

/// What logging out came to. In every case no token is stored any longer.
#[derive(Debug)]
pub enum Logout {
    /// None was stored.
    NotLoggedIn,
    /// lichess no longer accepts it.
    Revoked,
    /// It could not be revoked, for this reason, so a copy of it would still work.
    OnlyRemoved(anyhow::Error),
}

/// Revokes the token of `data_folder` at the address that issued it, and removes it.
///
/// # Errors
///
/// If its file cannot be removed, or is from a later release.
pub fn log_out(data_folder: &Path) -> Result<Logout> {
    let file = TokenFile::in_folder(data_folder);
    file.ensure_not_newer()?;
    let Some(login) = file.read().transpose() else { return Ok(Logout::NotLoggedIn) };
    let outcome = login.and_then(|login| Ok(revoke(login)?));
    file.remove()?;
    Ok(outcome.map_or_else(Logout::OnlyRemoved, |()| Logout::Revoked))
}

fn revoke(login: Login) -> Result<(), Error> {
    match BoardClient::new(&Network::at(&login.address), login.token)?.revoke() {
        Err(Error { cause: Cause::TokenRefused, .. }) => Ok(()),
        outcome => outcome,
    }
}
