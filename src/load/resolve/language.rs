//! The small words and the engine's sentences: the standard ones, with whatever the pack replaces.

use crate::load::compile::code::Scope;
use crate::load::compile::compiler::Loader;

use crate::diagnostic::Code;
use crate::load::toml::node::Node;
use crate::pack::{Language, Message, WordClass};
use crate::script::{Part, Text};
use crate::words::split;

impl<'a> Loader<'a> {
    /// The pack's value for a key, or else the standard one.
    pub(crate) fn overlaid(&self, section: &str, key: &str) -> Option<&'a Node<'a>> {
        [self.root, self.standard].into_iter().find_map(|root| root.get(section)?.get(key))
    }

    fn check_overrides(&mut self, section: &str, known: &[&str]) {
        for entry in self.root.entries(section).iter().filter(|entry| !known.contains(&&*entry.key))
        {
            let help = self.speller.suggest(&entry.key, known.iter().copied());
            let help = help.unwrap_or_else(|| "`tallow new words --from standard` copies out all that can be replaced. Your own text goes under `[text]`".into());
            self.error(
                Code::UnknownKey,
                entry.span,
                format!("`[{section}]` has no key called `{}`", entry.key),
                help,
            );
        }
    }
}

pub(crate) fn words(loader: &mut Loader<'_>) {
    let keys: Vec<_> = WordClass::ALL.iter().map(|&(_, key, _)| key).collect();
    loader.check_overrides("words", &keys);
    let folded = |written: String| {
        if written.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return written;
        }
        Some(split(&written).join(" ")).filter(|words| !words.is_empty()).unwrap_or(written)
    };
    let lists = keys.iter().map(|key| {
        loader.word_list(loader.overlaid("words", key)).into_iter().map(folded).collect()
    });
    loader.pack.language = Language::new(lists.collect());
}

pub(crate) fn messages(loader: &mut Loader<'_>) {
    let keys: Vec<_> = Message::ALL.iter().map(|&(_, key)| key).collect();
    loader.check_overrides("messages", &keys);
    let (scope, standard) = (Scope::of_messages(), loader.standard.entries("messages"));
    for (position, &(message, key)) in Message::ALL.iter().enumerate() {
        // The standard ones are written in this order, which saves looking each one up.
        let own = loader.root.get("messages").and_then(|messages| messages.get(key));
        let node = own.or_else(|| {
            standard.get(position).filter(|entry| entry.key == key).map(|entry| &entry.node)
        });
        let text = loader.text(node, &scope, &["messages.", key].concat());
        let text = text.unwrap_or_else(|| {
            loader.pack.texts.push(Text { variants: vec![Vec::new()], ..Text::default() })
        });
        loader.pack.messages.push(text);
        let plain = |part: &Part| matches!(part, Part::Prose(_) | Part::Argument(_));
        if message <= Message::No && !loader.pack.texts[text].variants.iter().flatten().all(plain) {
            let message =
                format!("`{key}` is part of every name and list, so it cannot work anything out");
            loader.error(
                Code::WrongValue,
                loader.pack.texts[text].span,
                message,
                "use plain words. An item can have its own `article` and `definite`",
            );
        }
    }
}
