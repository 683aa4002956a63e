//! The small words: the standard ones, with whatever the pack replaces.

use super::reporter::Reporter;
use crate::load::toml::document::Documents;
use crate::pack::{Language, WordClass};
use crate::words::split;

pub(super) fn read(documents: &Documents<'_>, report: &mut Reporter) -> Language {
    let keys: Vec<_> = WordClass::ALL.iter().map(|&(_, key, _)| key).collect();
    report.check_replaced_keys(&documents.pack, "words", &keys);
    let folded = |written: String| {
        if written.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return written;
        }
        Some(split(&written).join(" ")).filter(|words| !words.is_empty()).unwrap_or(written)
    };
    let lists = keys.iter().map(|key| {
        report.word_list(documents.overlaid("words", key)).into_iter().map(folded).collect()
    });
    Language::new(lists.collect())
}
