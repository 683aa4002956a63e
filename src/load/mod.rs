//! Files become either diagnostics or a [`Pack`], in three stages: `toml` reads them into one tree,
//! `resolve` gives every id its meaning, and `compile` makes the code. `format` defines the keys.
//! Imports `pack` and what it imports. Reads no disk: its caller hands it the bytes.

mod bundled;
mod compile;
mod file;
mod format;
pub(crate) mod index;
mod indexing;
mod pipeline;
mod problems;
mod resolve;
#[cfg(feature = "page")]
pub(crate) mod schema;
mod speller;
mod toml;

pub(crate) use bundled::{bundled_names, bundled_pack};
#[cfg(test)]
pub(crate) use compile::function_names;
pub(crate) use pipeline::{Refusal, load};
#[cfg(feature = "page")]
pub(crate) use {
    bundled::{STANDARD, bundled_files, files_under},
    compile::{function_usages, trait_names},
    file::{File, is_pack_file},
    format::{
        id::{RESERVED, is_id},
        keys,
    },
    pipeline::{inspect, load_text},
    resolve::types::describe_type,
    toml::decode::decode_file,
    toml::overrides::Override,
    toml::repair::{starts_header, starts_key},
    toml::source_map::SourceMap,
};
