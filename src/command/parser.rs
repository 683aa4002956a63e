//! The parser's view of one state. `parse` and `resolve` add its methods.

use smallvec::SmallVec;

use super::lex::line::Line;
use super::menu::MenuLine;
use crate::game::Reader;
use crate::pack::{Naming, Pack};
use crate::value::Thing;

/// What the parser is told of the conversation so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) it: Thing,
    /// The things that were named before `it`, the latest first.
    pub(crate) earlier: &'a [Thing],
    pub(crate) them: &'a [Thing],
    pub(crate) seen: &'a dyn Fn(Thing) -> bool,
    /// The room in which an item was last seen, or the player if it was carried.
    pub(crate) last_place: &'a dyn Fn(Thing) -> Thing,
}

impl Context<'_> {
    pub(crate) const NONE: Self = Self {
        it: Thing::NOTHING,
        earlier: &[],
        them: &[],
        seen: &|_| false,
        last_place: &|_| Thing::NOTHING,
    };
}

/// Reads commands in one state.
pub(crate) struct Parser<'p, 'l> {
    pub(super) pack: &'p Pack,
    pub(super) reader: Reader<'p>,
    pub(super) context: Context<'p>,
    pub(super) line: &'p Line<'l>,
    pub(super) lit: bool,
    pub(super) scope: SmallVec<[Thing; 16]>,
    /// The things whose names change, by the names that they have now.
    pub(super) renamed: Vec<(Thing, Naming)>,
    /// Whether the words are an order to someone, to whom "me" can be given things.
    pub(super) is_order: bool,
    /// Whether a noun phrase may say where its thing is, as "the key in the box" does.
    pub(super) reads_places: bool,
    /// Worked out when first needed: a number or an id needs no labels.
    pub(super) menu: Option<Vec<MenuLine>>,
}

impl<'p, 'l> Parser<'p, 'l> {
    pub(crate) fn new(mut reader: Reader<'p>, context: Context<'p>, line: &'p Line<'l>) -> Self {
        let (lit, mut scope) = (reader.lit(), SmallVec::new());
        reader.world().scope(lit, &mut scope);
        let pack = reader.pack;
        let renamed = pack.rarities.changing_names.iter().map(|&(thing, _)| {
            (thing, Naming::of(&reader.name(thing), &pack.things[thing], &pack.language))
        });
        Self {
            pack,
            renamed: renamed.collect(),
            is_order: false,
            reader,
            context,
            line,
            lit,
            scope,
            reads_places: false,
            menu: None,
        }
    }
}
