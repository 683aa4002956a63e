//! The protocol's nearest word for each sort of thing, by which editors choose colours and icons.

use gen_lsp_types::{CompletionItemKind, SymbolKind};

use crate::ide::{Class, Sort};

/// Only the protocol's own types, since every theme has colours for those.
pub(super) const TOKEN_TYPES: [&str; 13] = [
    "variable",
    "parameter",
    "property",
    "function",
    "macro",
    "class",
    "type",
    "enumMember",
    "keyword",
    "number",
    "string",
    "operator",
    "comment",
];

/// The position in [`TOKEN_TYPES`].
pub(super) fn token_type(sort: Sort) -> u32 {
    TOKEN_TYPES.iter().position(|&name| name == words(sort).0).unwrap_or_default() as u32
}

pub(super) fn completion_kind(sort: Sort) -> CompletionItemKind {
    words(sort).1
}

pub(super) fn symbol_kind(sort: Sort) -> SymbolKind {
    words(sort).2
}

fn words(sort: Sort) -> (&'static str, CompletionItemKind, SymbolKind) {
    use {CompletionItemKind as Completion, SymbolKind as Symbol};
    match sort {
        Sort::Defined(class) => match class {
            Class::Stat => ("variable", Completion::Variable, Symbol::Variable),
            Class::Variable => ("parameter", Completion::Variable, Symbol::Variable),
            Class::Property => ("property", Completion::Property, Symbol::Property),
            Class::Formula
            | Class::Script
            | Class::Table
            | Class::Text
            | Class::Verb
            | Class::Rule => ("function", Completion::Function, Symbol::Function),
            Class::Room | Class::Scene => ("class", Completion::Class, Symbol::Class),
            Class::Kind => ("type", Completion::Struct, Symbol::Struct),
            Class::Item => ("enumMember", Completion::Constant, Symbol::Object),
            Class::Choice | Class::Row => {
                ("enumMember", Completion::EnumMember, Symbol::EnumMember)
            }
            Class::Ending => ("enumMember", Completion::Event, Symbol::Event),
        },
        Sort::Key => ("property", Completion::Field, Symbol::Key),
        Sort::Keyword => ("keyword", Completion::Keyword, Symbol::Key),
        Sort::Function => ("function", Completion::Function, Symbol::Function),
        Sort::BuiltIn => ("macro", Completion::Constant, Symbol::Constant),
        Sort::Word | Sort::Quoted => ("string", Completion::Value, Symbol::String),
        Sort::Number => ("number", Completion::Value, Symbol::Number),
        Sort::Operator => ("operator", Completion::Operator, Symbol::Operator),
        Sort::Comment => ("comment", Completion::Text, Symbol::String),
    }
}
