//! Sends a subcommand's result to standard output or to the file that `-o` names, and finds out
//! what the terminal can show.

use std::io::{self, IsTerminal as _, Write as _};
use std::path::Path;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};

use super::failure::{Done, Failure};
use super::files;
use crate::render::Look;
use crate::words::markup::printable;

pub(super) fn deliver(path: Option<&Path>, result: &str) -> Done {
    let Some(path) = path else { return Ok(io::stdout().write_all(result.as_bytes())?) };
    check(path)?;
    files::replace(path, result.as_bytes()).map_err(Failure::io("write", path))?;
    let _ = writeln!(io::stderr(), "Wrote {}", printable(&path.to_string_lossy()));
    Ok(())
}

/// The width of the terminal, if standard output is one.
pub(super) fn columns() -> Option<u16> {
    let (columns, _) = io::stdout().is_terminal().then(crossterm::terminal::size)?.ok()?;
    (columns > 0).then_some(columns)
}

/// Whether `TERM` names a terminal that shows escape codes as text. The line editor has the same list.
pub(super) fn is_dumb_terminal() -> bool {
    let names = ["dumb", "emacs", "cons25"];
    std::env::var_os("TERM")
        .is_some_and(|term| names.iter().any(|it| term.eq_ignore_ascii_case(it)))
}

/// `anstream` decides on colour, for `--help` too. This tells it of the dumb terminals that it
/// does not know, and must come before any output.
pub(super) fn settle_colour() {
    let is_forced = || AutoStream::choice(&Vec::new()) != ColorChoice::Never;
    if is_dumb_terminal() && !is_forced() {
        ColorChoice::Never.write_global();
    }
}

/// Whether to write colours to this stream.
pub(super) fn wants_colour(stream: &impl RawStream) -> bool {
    #[cfg(windows)]
    if stream.is_terminal() && !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    AutoStream::choice(stream) != ColorChoice::Never
}

/// How to render what is written to this stream.
pub(super) fn look(stream: &impl RawStream) -> Look {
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
    let is_pack_file = |path: &Path| crate::load::is_pack_file(&path.to_string_lossy());
    let (target, shown) = (files::target_of(path), path.display());
    if is_pack_file(path) {
        return Err(Failure::Call(format!(
            "`{shown}` is named like a pack's file: choose another name"
        )));
    } else if is_pack_file(&target) {
        return Err(Failure::Call(format!(
            "`{shown}` is a link to `{}`, which is named like a pack's file: choose another name",
            target.display()
        )));
    }
    Ok(())
}

/// The same for a web page, which is also of no use in a terminal. `what` names it.
pub(super) fn check_page(path: Option<&Path>, what: &str) -> Done {
    if path.is_none() && io::stdout().is_terminal() {
        return Err(Failure::Call(format!("the {what} is a web page: add `-o {what}.html`")));
    }
    path.map_or(Ok(()), check)
}

/// Writes to standard output and ignores a closed pipe, so that a subcommand whose exit status is
/// its verdict still runs to its end.
pub(super) fn write(text: &str) -> Done {
    match deliver(None, text) {
        Err(Failure::PipeClosed) => Ok(()),
        other => other,
    }
}
