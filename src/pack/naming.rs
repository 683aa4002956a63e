use super::dictionary::is_in_dictionary;
use super::{Identity, Language, WordClass};
use crate::words::{split, split_finely};

/// The words that a thing answers to, and what its name says about its article.
#[derive(Debug, Default)]
pub(crate) struct Naming {
    /// Its name and each alias, as written.
    pub(crate) written: Vec<String>,
    /// The folded words of each of those, and then of its id.
    pub(crate) names: Vec<Vec<String>>,
    /// The main word of its name and of each alias.
    pub(crate) heads: Vec<String>,
    /// Every word of those, and the parts of words that have a hyphen or an apostrophe.
    pub(crate) words: Vec<String>,
    /// Whether its name comes with a title, an owner or an article of its own.
    pub(crate) proper: bool,
    /// Whether its name starts with a number, which stands in place of "some".
    pub(crate) counted: bool,
    /// Whether its name is spoken with a vowel first.
    pub(crate) vowel: bool,
}

impl Naming {
    /// `name` is the thing's name as it now reads.
    pub(crate) fn of(name: &str, identity: &Identity, language: &Language) -> Self {
        let mut naming = Self::default();
        for written in std::iter::once(name).chain(identity.aliases.iter().map(String::as_str)) {
            let words = split(written);
            naming.heads.extend(language.head(&words).cloned());
            naming.words.extend(words.iter().cloned());
            naming.words.extend(split_finely(written).into_iter().filter(|it| !words.contains(it)));
            naming.names.push(words);
            naming.written.push(written.to_owned());
        }
        let words = &naming.names[0];
        naming.proper = language.is_proper(words)
            || language.has_owner(name)
            || (words.len() > 1 && language.is(WordClass::Article, &words[0]));
        naming.counted = language.is_counted(words);
        naming.vowel = language.starts_with_vowel(name, is_in_dictionary);
        // An id can give away what the name hides, so its words count only all together.
        naming.names.push(split(&identity.key.id));
        naming
    }
}
