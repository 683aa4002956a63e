//! Files become either diagnostics or a [`Pack`], in three stages: `toml` reads them into one tree,
//! `resolve` gives every id its meaning, and `compile` makes the code. `format` defines the keys.
//! Imports `pack` and what it imports. Reads no disk: its caller hands it the bytes.

mod bundled;
mod compile;
mod file;
mod format;
mod pipeline;
mod problems;
mod resolve;
pub(crate) mod schema;
mod speller;
mod toml;

pub(crate) use bundled::{STANDARD, bundled_files, bundled_names, bundled_pack, files_under};
pub(crate) use file::{File, is_pack_file};
pub(crate) use format::id::is_id;
pub(crate) use pipeline::{Refusal, load};
pub(crate) use toml::overrides::Override;
