//! Gives every entry its index.

pub(crate) mod language;
pub(crate) mod names;
pub(crate) mod shapes;
pub(crate) mod things;
pub(crate) mod unknown_keys;
pub(crate) mod verbs;
