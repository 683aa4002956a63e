//! Compiles the sections of a pack.

pub(crate) mod code;
pub(crate) mod compiler;
pub(crate) mod endings;
pub(crate) mod exits;
pub(crate) mod header;
pub(crate) mod offered;
pub(crate) mod scenes;
pub(crate) mod stats;
pub(crate) mod stuck_scenes;
pub(crate) mod things;
