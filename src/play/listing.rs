//! Lists of items, in which those that cannot be told apart are counted: "five gold coins".

use super::narrate::Narrator;
use crate::game::{Fault, Reader};
use crate::pack::{Flag, Message, Pack, WordClass};
use crate::script::Article;
use crate::value::{OrderedMap, Thing, Type};

impl Narrator<'_> {
    /// "a lamp, two keys and a hat (worn)". `with_notes` says what is worn or equipped.
    pub(super) fn list_items(
        &mut self,
        reader: &mut Reader<'_>,
        items: &[Thing],
        with_notes: bool,
    ) -> Result<String, Fault> {
        let pack = reader.pack;
        // The first of each group and its size, by all that the list would show of it.
        let mut groups = OrderedMap::<_, (Thing, usize)>::default();
        for &item in items {
            let mut name = String::new();
            reader.write_value(item.value(), Type::ITEM, Article::Indefinite, &mut name)?;
            let notes = [reader.world().flag(Flag::Worn, item), reader.state.equipped() == item];
            let apart = (!is_countable(pack, item)).then_some(item);
            groups.entry((name, notes.map(|it| it && with_notes), apart)).or_insert((item, 0)).1 +=
                1;
        }
        let mut members = Vec::with_capacity(groups.len());
        for ((mut name, notes, _), (item, count)) in groups {
            if count > 1 {
                let number = pack.language.list(WordClass::Cardinal).get(count).cloned();
                let number = number.unwrap_or_else(|| count.to_string());
                let plural = pack.plural_name(item, &reader.name(item));
                name = self.words(reader, Message::Several.words(&number).list(&plural))?;
            }
            let notes = notes.into_iter().zip([Message::NoteWorn, Message::NoteEquipped]);
            for (_, note) in notes.filter(|(applies, _)| *applies) {
                name = self.words(reader, note.words(&name))?;
            }
            members.push(name);
        }
        self.list(reader, &members, Message::ListAnd)
    }
}

/// Two lots of "some salt" or "some matches" are not "two salts" or "two matches", unless the pack
/// says that they are copies or gives their plural.
fn is_countable(pack: &Pack, item: Thing) -> bool {
    let identity = &pack.things[item];
    identity.copies.is_some()
        || identity.plural_name.is_some()
        || !(identity.plural || identity.article.is_some() || pack.naming(item).proper)
}
