//! Describing the program to run.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use portable_pty::CommandBuilder;

use crate::Terminal;
use crate::terminal::STOPPED;

/// A program with its arguments, environment and window size.
#[derive(Clone, Debug)]
pub struct Launch {
    command: CommandBuilder,
    columns: u16,
    rows: u16,
}

impl Launch {
    /// Prepares `program` for an 80×24 window of 256 colours, whatever terminal the tests run in.
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        let mut command = CommandBuilder::new(program);
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        command.env_remove("COLORTERM");
        command.env_remove("NO_COLOR");
        command.cwd(std::env::current_dir().expect("a current folder"));
        Self { command, columns: 80, rows: 24 }
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Sets the folder to run in.
    pub fn current_dir(mut self, folder: &Path) -> Self {
        self.command.cwd(folder);
        self
    }

    /// Sets the window's size.
    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { columns, rows, ..self }
    }

    /// Runs the program as a shell's job, so that Ctrl-Z can stop it. [`Terminal::signal`] then
    /// reaches the shell.
    pub fn in_shell(mut self) -> Self {
        let script = format!(
            r#"set -m; "$0" "$@"; code=$?
            while [ $code -gt 128 ] && [ "$(kill -l $code)" = STOP ]; do
                echo "{STOPPED}"; read -r line; fg >/dev/null; code=$?
            done
            exit $code"#
        );
        self.command.get_argv_mut().splice(..0, ["sh", "-c", &script].map(OsString::from));
        self
    }

    /// Starts the program as the leader of a new terminal session.
    pub fn spawn(self) -> Terminal {
        Terminal::spawn(self.command, self.columns, self.rows)
    }
}
