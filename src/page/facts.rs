//! What a page needs to know of a game before it starts.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::pack::{Message, Meta, Pack};
use crate::play::Session;
use crate::words::{Blank, Blanks, markup, slug};

/// Stands for a name that the page fills in.
const BLANK: &str = "{}";

#[derive(Debug, Serialize)]
pub(super) struct Facts {
    title: String,
    /// What its saves are filed under: the present name first, then earlier ones.
    identities: Vec<String>,
    /// The page's own words, in the pack's language.
    pub(super) words: BTreeMap<&'static str, String>,
    /// The pack's line for each verb that has a button, if the pack has that verb.
    verbs: BTreeMap<&'static str, String>,
}

impl Facts {
    pub(super) fn of(pack: &Arc<Pack>) -> Self {
        let (header, mut session) = (&pack.header, Session::new(Arc::clone(pack), 0, &[]));
        let earlier = header.key.was.iter().flat_map(|was| [was.clone(), slug(was)]);
        let own = Message::ALL
            .iter()
            .filter_map(|&(message, key)| Some((Message::page_key(key)?, message.into())));
        let words = own
            .chain([("game_kept", Message::GameKept.words(BLANK))])
            .map(|(key, sentence)| (key, markup::plain(&session.message(sentence))));
        Self {
            title: header.title.clone(),
            identities: header
                .ifid
                .iter()
                .chain([&header.key.id])
                .cloned()
                .chain(earlier)
                .collect(),
            words: words.collect(),
            verbs: Meta::ALL
                .iter()
                .filter_map(|&(verb, id)| Some((id, line(pack, verb)?)))
                .collect(),
        }
    }
}

fn line(pack: &Pack, verb: Meta) -> Option<String> {
    let has_hints = pack.header.hints && pack.has_win();
    let takes_name = matches!(verb, Meta::Save | Meta::Restore);
    let fits = |blanks: Blanks| {
        if takes_name { blanks.has(Blank::Topic) } else { blanks == Blanks::default() }
    };
    let written = Some(&pack.verbs[verb.id()]).filter(|it| {
        it.meta() == Some(verb) && !(it.off || it.secret) && (verb != Meta::Hint || has_hints)
    })?;
    let pattern = written.patterns.iter().find(|pattern| fits(pattern.blanks))?;
    Some(pattern.fill(|_| BLANK.into()))
}
