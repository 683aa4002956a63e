//! Names with their articles.

use std::borrow::Cow;

use super::machine::{Machine, Run};
use super::render::Page;
use super::{Dice, Reader, Sink};
use crate::pack::{Message, Naming};
use crate::script::{Article, Part};
use crate::value::Thing;

impl<'a> Reader<'a> {
    /// A thing's name as it now reads, without an article.
    pub(crate) fn name(&mut self, thing: Thing) -> Cow<'a, str> {
        let identity = &self.pack.things[thing];
        let read = |_| self.read(|machine| machine.name(thing).map(Cow::into_owned)).ok();
        identity.changing_name.and_then(read).map_or(Cow::Borrowed(&*identity.name), Cow::Owned)
    }
}

impl<'a, D: Dice, S: Sink> Machine<'a, D, S> {
    /// A name inside a changing name is its plain one, so that no name can lead back to itself.
    fn name(&mut self, thing: Thing) -> Run<Cow<'a, str>> {
        let identity = &self.pack.things[thing];
        let Some(text) = identity.changing_name.filter(|_| !self.is_naming) else {
            return Ok(Cow::Borrowed(&identity.name));
        };
        // The name may use a formula that is being worked out around it.
        let (registers, mut name) = (self.state.registers.clone(), String::new());
        self.is_naming = true;
        let written = self.write(text, &mut Page::new(&mut name));
        (self.is_naming, self.state.registers) = (false, registers);
        written?;
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(if name.is_empty() { Cow::Borrowed(&identity.name) } else { Cow::Owned(name) })
    }

    pub(super) fn write_name(&mut self, thing: Thing, article: Article, out: &mut String) -> Run {
        let (pack, name) = (self.pack, self.name(thing)?);
        let changed = matches!(name, Cow::Owned(_))
            .then(|| Naming::of(&name, &pack.things[thing], &pack.language));
        let name = &*name;
        match (thing, self.article(thing, changed.as_ref(), article)) {
            (Thing::NOTHING, _) => self.write_word(Message::Nothing, out)?,
            (Thing::PLAYER, _) => self.write_word(Message::Player, out)?,
            // An article that is elided, as in "l'épée", takes no space.
            (_, article) if article.is_empty() || article.ends_with(['\'', '’']) => {
                out.extend([article, name]);
            }
            (_, article) => {
                let page = &mut Page { words: article, list: name, ..Page::new(out) };
                self.write(self.pack.message(Message::WithArticle), page)?;
            }
        }
        Ok(())
    }

    fn article(&self, thing: Thing, changed: Option<&Naming>, wanted: Article) -> &'a str {
        let pack = self.pack;
        let naming = || changed.unwrap_or_else(|| pack.naming(thing));
        let identity = &pack.things[thing];
        let message = match (wanted, identity.article.as_deref(), identity.definite.as_deref()) {
            (Article::Definite, _, Some(own)) | (Article::Indefinite, Some(own), _) => return own,
            (Article::None, ..) | (Article::Definite, Some(""), _) => return "",
            (_, None, _) if naming().proper => return "",
            (Article::Definite, ..) if identity.plural => Message::DefinitePlural,
            (Article::Definite, ..) => Message::Definite,
            _ if naming().counted => return "",
            _ if identity.plural => Message::ArticlePlural,
            _ if naming().vowel => Message::ArticleBeforeVowel,
            _ => Message::Article,
        };
        match pack.texts[pack.message(message)].variants[0].first() {
            Some(Part::Prose(article)) => article,
            _ => "",
        }
    }
}
