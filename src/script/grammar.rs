//! The parser that pest generates from `grammar/script.pest`, with its `Rule` for each production.

#[derive(pest_derive::Parser)]
#[grammar = "grammar/script.pest"]
pub(super) struct Grammar;
