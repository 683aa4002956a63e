//! The pack format: every section and key, and the JSON Schema that is made from them.
//! Imports nothing else of `load`.

pub(crate) mod id;
pub(crate) mod keys;
#[cfg(feature = "page")]
pub(crate) mod schema;
