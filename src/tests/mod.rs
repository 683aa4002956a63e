//! Tests that span several folders and need their private items. The tests of the command and of
//! the public API are in the top-level `tests/`.

mod mutated_packs;
mod offers;
