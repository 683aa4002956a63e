//! What the tests of several folders share. Imports `game` and what it imports.

mod random_pack;

pub(crate) use random_pack::random_pack;
