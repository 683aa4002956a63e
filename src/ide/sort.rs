use crate::load::index::Class;

/// What a piece of source is, for choosing its colour or its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sort {
    /// A key of the pack format.
    Key,
    Keyword,
    Function,
    /// A name such as `here`.
    BuiltIn,
    /// One of the fixed values that a key takes.
    Word,
    Number,
    /// A text inside a script or an expression.
    Quoted,
    Operator,
    Comment,
    #[serde(untagged)]
    Defined(Class),
}

/// What the manual calls one of a class.
pub(super) fn noun(class: Class) -> &'static str {
    match class {
        Class::Stat => "stat",
        Class::Formula => "formula",
        Class::Item => "item",
        Class::Room => "room",
        Class::Kind => "kind",
        Class::Property => "property",
        Class::Scene => "scene",
        Class::Choice => "choice",
        Class::Table => "table",
        Class::Row => "row",
        Class::Script => "script",
        Class::Text => "text",
        Class::Ending => "ending",
        Class::Verb => "verb",
        Class::Rule => "rule",
        Class::Variable => "variable",
    }
}
