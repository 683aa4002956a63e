//! Turns what is known about a pack into text, pictures and pages. Strings come out, and nothing
//! is written to a disk or a terminal. Imports everything but `api` and `cli`.

pub(crate) mod map;
