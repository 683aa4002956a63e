//! Which things, directions and rooms some tokens name, given what is in scope.
//! May import `lex`, `syntax` and the types at the top of `command`, but not `parse`.

pub(super) mod fit;
pub(super) mod groups;
mod misreadings;
pub(super) mod nouns;
pub(super) mod places;
mod pronouns;
