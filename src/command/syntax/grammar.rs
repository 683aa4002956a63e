#[derive(pest_derive::Parser)]
#[grammar = "grammar/command.pest"]
pub(super) struct Grammar;
