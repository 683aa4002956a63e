//! The parser's view of one state. `parse` and `resolve` add its methods.

use smallvec::SmallVec;

use super::lex::line::Line;
use super::menu::MenuLine;
use crate::game::Reader;
use crate::pack::Pack;
use crate::value::Thing;

/// What the parser is told of the conversation so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) it: Thing,
    pub(crate) them: &'a [Thing],
    pub(crate) seen: &'a dyn Fn(Thing) -> bool,
}

impl Context<'_> {
    pub(crate) const NONE: Self = Self { it: Thing::NOTHING, them: &[], seen: &|_| false };
}

/// Reads commands in one state.
pub(crate) struct Parser<'p, 'l> {
    pub(super) pack: &'p Pack,
    pub(super) reader: Reader<'p>,
    pub(super) context: Context<'p>,
    pub(super) line: &'p Line<'l>,
    pub(super) lit: bool,
    pub(super) scope: SmallVec<[Thing; 16]>,
    /// Worked out when first needed: a number or an id needs no labels.
    pub(super) menu: Option<Vec<MenuLine>>,
}

impl<'p, 'l> Parser<'p, 'l> {
    pub(crate) fn new(mut reader: Reader<'p>, context: Context<'p>, line: &'p Line<'l>) -> Self {
        let (lit, mut scope) = (reader.lit(), SmallVec::new());
        reader.world().scope(lit, &mut scope);
        Self { pack: reader.pack, reader, context, line, lit, scope, menu: None }
    }
}
