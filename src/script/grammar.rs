//! The parser that pest generates from `grammar/script.pest`, with its `Rule` for each production.

#[derive(pest_derive::Parser)]
#[grammar = "grammar/script.pest"]
pub(super) struct Grammar;

/// The name of each production that a script uses.
#[cfg(test)]
pub(crate) fn productions_in(script: &str) -> Vec<String> {
    let pairs = <Grammar as pest::Parser<Rule>>::parse(Rule::whole_script, script);
    let pairs = pairs.into_iter().flat_map(pest::iterators::Pairs::flatten);
    pairs.map(|pair| format!("{:?}", pair.as_rule())).collect()
}
