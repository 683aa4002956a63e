//! A typed line becomes tokens, by `grammar/command.pest`. Knows the language's small words and
//! nothing of the state. Imports nothing else of `command`.

pub(super) mod line;
pub(super) mod token;
