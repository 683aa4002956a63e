//! The engine's sentences: the standard ones, with whatever the pack replaces.

use super::code::compiler::Compiler;
use super::code::scope::Scope;
use crate::diagnostic::Code;
use crate::load::toml::document::Documents;
use crate::pack::Message;
use crate::script::{Part, Text};
use crate::value::{HashMap, TextId};

pub(super) fn compile(documents: &Documents<'_>, compiler: &mut Compiler<'_>) -> Vec<TextId> {
    let mut texts = Vec::new();
    let keys: Vec<_> = Message::ALL.iter().map(|&(_, key)| key).collect();
    compiler.report.check_replaced_keys(&documents.pack, "messages", &keys);
    let written: HashMap<_, _> = [&documents.standard, &documents.pack]
        .into_iter()
        .flat_map(|root| root.entries("messages"))
        .map(|entry| (&*entry.key, &entry.node))
        .collect();
    for &(message, key) in Message::ALL {
        let text = compiler.text(
            written.get(key).copied(),
            &Scope::of_message(message),
            &["messages.", key].concat(),
        );
        let text = text.unwrap_or_else(|| {
            compiler.pack.texts.push(Text { variants: vec![Vec::new()], ..Text::default() })
        });
        texts.push(text);
        let plain = |part: &Part| matches!(part, Part::Prose(_) | Part::Argument(_));
        if message.is_part_of_values()
            && !compiler.pack.texts[text].variants.iter().flatten().all(plain)
        {
            let message =
                format!("`{key}` is part of every name and list, so it cannot work anything out");
            compiler.report.error(
                Code::WrongValue,
                compiler.pack.texts[text].span,
                message,
                "use plain words. An item can have its own `article` and `definite`",
            );
        }
    }
    texts
}
