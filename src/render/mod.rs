//! Turns what is known about a pack into text, pictures and pages. Strings come out, and nothing
//! is written to a disk or a terminal. Imports everything but `api` and `cli`.
//!
//! What a terminal can show arrives as a [`Look`], and elapsed time as an argument.

pub(crate) mod diagnostics;
mod html;
mod look;
pub(crate) mod map;
pub(crate) mod phrases;
pub(crate) mod report;
pub(crate) mod simulation;
pub(crate) mod solution;

pub(crate) use look::Look;
