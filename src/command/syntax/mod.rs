//! Tags become trees, by `grammar/command.pest`. A tree refers to tokens by their positions, and
//! knows no word and no state. Imports nothing else of `command`.

mod grammar;
pub(super) mod noun_phrases;
pub(super) mod sentence;
pub(super) mod tags;
