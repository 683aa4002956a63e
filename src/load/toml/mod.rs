//! Bytes become one tree of TOML values that know their place in the source. A file that is not
//! valid TOML is repaired, so that the rest of it can be checked. May import `format`.

pub(crate) mod decode;
pub(crate) mod document;
pub(crate) mod merge;
pub(crate) mod mistake;
pub(crate) mod node;
pub(crate) mod overrides;
pub(crate) mod repair;
pub(crate) mod source_map;
