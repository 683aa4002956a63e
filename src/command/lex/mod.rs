//! A typed line becomes tokens, by the tokenizer of `words`. Knows the language's small words and
//! nothing of the state. Imports nothing else of `command`.

pub(super) mod line;
pub(super) mod token;
