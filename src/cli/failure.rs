use std::io::{self, Write as _};
use std::path::Path;
use std::process::ExitCode;

use crate::words::markup::printable;

/// Why a subcommand did not succeed.
#[derive(Debug)]
pub(super) enum Failure {
    /// The pack or its tests are at fault, which has already been shown. Exit status 1.
    Pack,
    /// A wrong call, or a file that could not be read or written. Exit status 2.
    Call(String),
    /// Whoever was reading the output has gone, which is no failure.
    PipeClosed,
}

pub(super) type Done<T = ()> = Result<T, Failure>;

impl Failure {
    /// For `map_err`: `Failure::io("read", path)`.
    pub(super) fn io<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Self + 'a {
        move |error| Self::Call(format!("cannot {verb} `{}`: {error}", path.display()))
    }

    pub(super) fn report(self) -> ExitCode {
        match self {
            Self::Pack => ExitCode::from(1),
            Self::Call(message) => {
                // There is nowhere left to report a failure to report.
                let _ = writeln!(io::stderr(), "error: {}", printable(&message));
                ExitCode::from(2)
            }
            Self::PipeClosed => ExitCode::SUCCESS,
        }
    }
}

/// An error on standard input or output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Call(error.to_string()),
        }
    }
}
