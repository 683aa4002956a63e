//! What a pack's rules can read and change. Imports `game` and what it imports.

pub(crate) mod visit;
