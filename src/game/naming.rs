//! Names with their articles.

use super::machine::{Machine, Run};
use super::render::Page;
use super::{Dice, Sink};
use crate::pack::Message;
use crate::script::{Article, Part};
use crate::value::Thing;

impl<'a, D: Dice, S: Sink> Machine<'a, D, S> {
    pub(super) fn write_name(&mut self, thing: Thing, article: Article, out: &mut String) -> Run {
        let name = &self.pack.things[thing].name;
        match (thing, self.article(thing, article)) {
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

    fn article(&self, thing: Thing, wanted: Article) -> &'a str {
        let pack = self.pack;
        let identity = &pack.things[thing];
        let message = match (wanted, identity.article.as_deref(), identity.definite.as_deref()) {
            (Article::Definite, _, Some(own)) | (Article::Indefinite, Some(own), _) => return own,
            (Article::None, ..) | (Article::Definite, Some(""), _) => return "",
            (_, None, _) if pack.naming(thing).proper => return "",
            (Article::Definite, ..) if identity.plural => Message::DefinitePlural,
            (Article::Definite, ..) => Message::Definite,
            _ if pack.naming(thing).counted => return "",
            _ if identity.plural => Message::ArticlePlural,
            _ if pack.naming(thing).vowel => Message::ArticleBeforeVowel,
            _ => Message::Article,
        };
        match pack.texts[pack.message(message)].variants[0].first() {
            Some(Part::Prose(article)) => article,
            _ => "",
        }
    }
}
