//! The JSON Schemas that `tallow schema` prints.

pub(crate) use super::format::schema::{for_pack, known_entries};

const BLANK_PACK: &str = "[pack]\nformat = 1\ntitle = 'x'\nstart = 'x'\n[rooms.x]";

/// The schema for any pack. A section or a property that it does not know may be a pack's own.
pub(crate) fn for_any() -> serde_json::Value {
    let blank = super::load(vec![("pack.toml".into(), BLANK_PACK.into())], &[])
        .expect("the standard words load");
    super::format::schema::generic(&blank)
}
