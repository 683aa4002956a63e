//! Which things, directions and rooms some tokens name, given what is in scope.
//! May import `lex` and the types at the top of `command`, but not `parse`.

pub(super) mod fit;
pub(super) mod groups;
pub(super) mod nouns;
pub(super) mod places;
