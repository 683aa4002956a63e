//! Telling the player what can be typed, and where they have been.

use super::Session;
use super::narrate::Gap;
use crate::command::{line_to_show, menu_lines};
use crate::game::Reader;
use crate::grid;
use crate::pack::{Ask, Message, Meta, Standard, Verb};
use crate::words::markup::PREFORMATTED;

impl Session {
    pub(super) fn say_what_is_valid(&mut self) {
        let pack = std::sync::Arc::clone(&self.pack);
        let Some(scene) = self.state.scene().map(|scene| &pack.scenes[scene]) else { return };
        let bounds = scene.ask.as_ref().map(|ask| self.reader().bounds(ask));
        match bounds {
            _ if let Some(ask) = scene.ask.as_ref().filter(|ask| ask.options.is_some()) => {
                self.say_options(ask);
            }
            Some(Some([min, max])) if min <= max => {
                self.say(Message::ValidNumber.words(&min.to_string()).list(&max.to_string()));
            }
            Some(None) => self.say(Message::ValidText),
            _ => {}
        }
        let menu = menu_lines(&mut self.reader());
        let lines: Vec<_> = menu
            .iter()
            .take(12)
            .map(|line| line_to_show(&mut self.reader(), line.action()))
            .collect();
        let list =
            self.narrate(|narrator, reader| narrator.list(reader, &lines, Message::ListComma));
        match (menu.len(), bounds) {
            (0, _) => {}
            (count, None) => self.say(Message::ValidChoices.number(count).list(&list)),
            (_, Some(_)) => self.say(Message::HelpVerbs.list(&list)),
        }
    }

    /// A long list loses its middle.
    fn say_options(&mut self, ask: &Ask) {
        const ENDS: usize = 6;
        let mut options = self.reader().written_options(ask);
        if options.len() > 2 * ENDS {
            options.splice(ENDS..options.len() - ENDS, ["…".to_owned()]);
        }
        if !options.is_empty() {
            let list = self
                .narrate(|narrator, reader| narrator.list(reader, &options, Message::ListComma));
            self.say(Message::ValidOptions.list(&list));
        }
    }

    pub(super) fn help(&mut self) {
        let pack = std::sync::Arc::clone(&self.pack);
        let (in_room, is_over) = (self.state.scene().is_none(), self.state.ending().is_some());
        if in_room && !is_over {
            self.say(Message::HelpRooms);
            if pack.verbs.iter().any(|verb| verb.order.is_some_and(|order| order.is_ruled)) {
                self.say(Message::HelpOrders);
            }
        } else if !is_over {
            self.say_what_is_valid();
        }
        let is_among = |verb: &Verb, these: &[Standard]| these.iter().any(|&own| verb.is(own));
        let useful = |verb: &&Verb| {
            let is_about_rooms = matches!(verb.meta(), Some(Meta::Map | Meta::Back))
                || is_among(verb, &[Standard::Exits, Standard::Look]);
            let is_about_items = is_among(verb, &[Standard::Inventory, Standard::Examine]);
            !(is_about_rooms && pack.rooms.is_empty()
                || is_about_items && pack.items.is_empty()
                || verb.meta() == Some(Meta::Hint) && !pack.header.hints)
        };
        let here = pack
            .verbs
            .entries()
            .filter(|(id, verb)| !is_over && !verb.free && pack.allows_verb(&self.state, *id));
        let is_listed = |verb: &&Verb| verb.is_advertised();
        let here: Vec<_> = here.map(|(_, verb)| verb).filter(is_listed).collect();
        let always: Vec<_> = pack
            .verbs
            .iter()
            .filter(|verb| verb.free && (!is_over || verb.is_meta()))
            .filter(useful)
            .filter(is_listed)
            .collect();
        for (message, verbs) in [(Message::HelpVerbs, here), (Message::HelpAlways, always)] {
            let shown = |verb: &&Verb| {
                verb.patterns
                    .iter()
                    .find(|pattern| pattern.words().next().is_some())
                    .map(|pattern| pattern.fill(|_| "…".into()))
            };
            let words: Vec<_> = verbs
                .iter()
                .filter_map(shown)
                .map(|words| words.trim_end_matches([' ', '…']).to_owned())
                .collect();
            if !words.is_empty() {
                let list = self
                    .narrate(|narrator, reader| narrator.list(reader, &words, Message::ListComma));
                self.say(message.list(&list));
            }
        }
    }

    pub(super) fn about(&mut self) {
        self.narrate(|narrator, reader| {
            let header = &reader.pack.header;
            narrator.heading(&header.title);
            if let Some(author) = &header.author {
                narrator.line(reader, Message::Byline.words(author))?;
            }
            if let Some(version) = &header.version {
                narrator.line(reader, Message::Version.words(version))?;
            }
            narrator.line(reader, Message::AboutGame)
        });
    }

    /// The rooms that the player's map shows, unless they are in none.
    pub(crate) fn visited(&mut self) -> Option<grid::Visited> {
        let here = self.state.here().some().filter(|&here| self.pack.is_room(here))?;
        let darkness = crate::words::markup::plain(&self.message(Message::Darkness));
        let (pack, memory) = (&*self.pack, &self.memory);
        let reader = std::cell::RefCell::new(Reader { pack, state: &mut self.state });
        let name = |room| {
            if memory.knows_name(pack, room) {
                pack.things[room].name.clone()
            } else {
                darkness.clone()
            }
        };
        Some(grid::lay_out_visited(
            pack,
            here,
            &|room| reader.borrow().world().visited(room),
            &name,
            &mut |exit| reader.borrow_mut().is_there(exit),
        ))
    }

    pub(super) fn map(&mut self) {
        let Some(map) = self.visited().map(|visited| visited.draw()) else {
            return self.say(Message::NoMap);
        };
        self.narrate(|narrator, reader| {
            narrator.piece(Gap::Line, |narrator| {
                narrator.out.extend(
                    [PREFORMATTED].into_iter().chain(map.trim_end().chars()).chain([PREFORMATTED]),
                );
                Ok(())
            })?;
            narrator.line(reader, Message::MapKey)
        });
    }
}
