use crate::ide::place::Place;
use crate::ide::sort::Sort;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Completions {
    /// The word that each would replace, which may be empty.
    pub(crate) place: Place,
    pub(crate) items: Vec<Completion>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Completion {
    pub(crate) label: String,
    /// The label, with any quotes that it needs.
    pub(crate) insert: String,
    pub(crate) sort: Sort,
    /// A few words to show beside it.
    pub(crate) detail: String,
    /// Markdown.
    pub(crate) about: String,
}

impl Completion {
    pub(super) fn new(label: &str, sort: Sort, detail: &str, about: &str) -> Self {
        Self {
            label: label.into(),
            insert: label.into(),
            sort,
            detail: detail.into(),
            about: about.into(),
        }
    }

    pub(super) fn word(label: &str) -> Self {
        Self::new(label, Sort::Word, "", "")
    }
}
