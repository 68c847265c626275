//! From a program's result to its exit code.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::text::printable;

/// The exit code for `result`. An error is reported on standard error after the `program`'s name
/// and gives 2, except that a closed pipe ends quietly with 0.
pub fn exit_code(program: &str, result: anyhow::Result<ExitCode>) -> ExitCode {
    match result {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // Errors quote paths and files. `eprintln!` would panic on a closed terminal.
            writeln!(io::stderr(), "{program}: {}", printable(&format!("{error:#}"))).ok();
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use anyhow::Context;

    use super::*;

    #[test]
    fn only_a_closed_pipe_is_no_failure() {
        let failure = |kind| Err(io::Error::from(kind)).context("cannot write");
        assert_eq!(exit_code("test", failure(io::ErrorKind::BrokenPipe)), ExitCode::SUCCESS);
        assert_eq!(exit_code("test", failure(io::ErrorKind::StorageFull)), ExitCode::from(2));
        assert_eq!(exit_code("test", Ok(ExitCode::FAILURE)), ExitCode::FAILURE);
    }
}
