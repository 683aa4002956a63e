//! Sends a subcommand's result to standard output or to the file that `-o` names, and finds out
//! what the terminal can show.

use std::fs;
use std::io::{self, IsTerminal, Write as _};
use std::path::Path;

use super::failure::{Done, Failure};
use crate::render::Look;
use crate::words::markup::printable;

pub(super) fn deliver(path: Option<&Path>, result: &str) -> Done {
    let Some(path) = path else { return Ok(io::stdout().write_all(result.as_bytes())?) };
    check(path)?;
    fs::write(path, result).map_err(Failure::io("write", path))?;
    let _ = writeln!(io::stderr(), "Wrote {}", printable(&path.to_string_lossy()));
    Ok(())
}

/// The width of the terminal, if standard output is one.
pub(super) fn columns() -> Option<u16> {
    let (columns, _) = io::stdout().is_terminal().then(crossterm::terminal::size)?.ok()?;
    (columns > 0).then_some(columns)
}

/// Whether to write colours to this stream.
pub(super) fn wants_colour(stream: &impl IsTerminal) -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// How to render what is written to this stream.
pub(super) fn look(stream: &impl IsTerminal) -> Look {
    Look { colour: wants_colour(stream), columns: columns() }
}

/// Writes to standard error, after which there is nowhere left to report a failure.
pub(super) fn remark(remarks: &str) {
    if !remarks.is_empty() {
        let _ = io::stderr().write_all(remarks.as_bytes());
    }
}

/// Refuses a slip such as `-o game.toml`, which would destroy the author's work.
pub(super) fn check(path: &Path) -> Done {
    if crate::load::is_pack_file(&path.to_string_lossy()) {
        let path = path.display();
        return Err(Failure::Call(format!(
            "`{path}` is named like a pack's file: choose another name"
        )));
    }
    Ok(())
}

/// For a subcommand whose exit status is its verdict, which a reader who leaves early must not change.
pub(super) fn write(text: &str) -> Done {
    match deliver(None, text) {
        Err(Failure::PipeClosed) => Ok(()),
        other => other,
    }
}
