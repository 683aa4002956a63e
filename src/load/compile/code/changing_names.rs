//! A `name` with `{…}` in it, which reads differently as the game goes on.

use super::compiler::Compiler;
use super::scope::Scope;
use crate::diagnostic::Code;
use crate::load::toml::node::Node;
use crate::script::parse_text;
use crate::script::syntax::Segment;
use crate::value::Thing;
use crate::words::markup::printable;

impl Compiler<'_> {
    /// Braces in a name are plain text, unless they open with `if`, `item` or an id of the pack.
    fn is_changing(&self, name: &str) -> bool {
        name.split('{').skip(1).any(|hole| {
            let word = hole.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
            word.is_some_and(|it| {
                it == "if" || it == "item" || self.names.globals.get(it).is_some()
            })
        })
    }

    /// For a changing name: how it reads when every `{if}` is false, and all the words that it has.
    pub(crate) fn plain_and_all_words(&self, name: &Node<'_>) -> Option<(String, String)> {
        let segments =
            parse_text(name.as_str().filter(|it| self.is_changing(it))?).unwrap_or_default();
        let words = |of_every_arm| {
            let mut prose = String::new();
            add_prose(&segments, of_every_arm, &mut prose);
            printable(&prose).split_whitespace().collect::<Vec<_>>().join(" ")
        };
        Some((words(false), words(true)))
    }

    pub(crate) fn changing_name(&mut self, thing: Thing, name: Option<&Node<'_>>, scope: &Scope) {
        let name = name.filter(|name| name.as_str().is_some_and(|it| self.is_changing(it)));
        let Some(text) = self.text(name, scope, "") else { return };
        if self.pack.texts[text].risky {
            let help = "a name is read everywhere, so it must never fail. It can compare and show values: keep a result in a stat, and use that";
            let message = "a name cannot calculate, index a list or use `lit`";
            self.report.error(Code::WrongValue, self.pack.texts[text].span, message, help);
        }
        self.pack.things[thing].changing_name = Some(text);
        self.pack.rarities.changing_names.push((thing, text));
    }
}

fn add_prose(segments: &[Segment<'_>], of_every_arm: bool, prose: &mut String) {
    for segment in segments {
        match segment {
            Segment::Prose(words) => prose.push_str(words),
            Segment::If(arms) => {
                for (_, body) in arms.iter().filter(|(test, _)| of_every_arm || test.is_none()) {
                    add_prose(body, of_every_arm, prose);
                    prose.extend(of_every_arm.then_some(' '));
                }
            }
            Segment::Preformatted(body) => add_prose(body, of_every_arm, prose),
            Segment::Value(_) | Segment::For(..) => {}
        }
    }
}
