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
#[cfg(feature = "cli")]
pub(crate) mod schema;
mod speller;
mod toml;

pub(crate) use bundled::{bundled_names, bundled_pack};
pub(crate) use pipeline::{Refusal, load};
#[cfg(feature = "cli")]
pub(crate) use {
    bundled::{STANDARD, bundled_files, files_under},
    file::{File, is_pack_file},
    format::id::is_id,
    toml::overrides::Override,
};
#[cfg(test)]
pub(crate) use {compile::function_names, format::keys};
