//! Turns what is known about a pack into text, pictures and pages. Strings come out, and nothing
//! is written to a disk or a terminal. Imports `simulate` and the folders above it.
//!
//! What a terminal can show arrives as a [`Look`], and elapsed time as an argument.

#[cfg(feature = "cli")]
pub(crate) mod diagnostics;
mod html;
#[cfg(feature = "cli")]
mod look;
pub(crate) mod map;
pub(crate) mod phrases;
#[cfg(feature = "cli")]
pub(crate) mod report;
#[cfg(feature = "cli")]
pub(crate) mod simulation;
#[cfg(feature = "cli")]
pub(crate) mod solution;

#[cfg(feature = "cli")]
pub(crate) use look::Look;
