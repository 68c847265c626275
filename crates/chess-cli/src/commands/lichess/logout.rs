//! `lichess logout`: revoking the stored token, and removing it.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use chess_app::profile::Profile;
use chess_online::login::{self, Logout, SECURITY_PAGE, TOKEN_VARIABLE};

pub(crate) fn run(profile: &Profile) -> Result<ExitCode> {
    let outcome = login::log_out(&profile.data_folder()?)?;
    if login::is_token_in_environment() {
        writeln!(io::stderr(), "{TOKEN_VARIABLE} is still set, and its token is left alone.").ok();
    }
    let message = match outcome {
        Logout::NotLoggedIn => "No login is stored.",
        Logout::Revoked => "Logged out. The token is revoked and removed.",
        Logout::OnlyRemoved(error) => {
            bail!("the token is removed, but not revoked: {error:#}. Revoke it at {SECURITY_PAGE}")
        }
    };
    writeln!(io::stdout(), "{message}")?;
    Ok(ExitCode::SUCCESS)
}
