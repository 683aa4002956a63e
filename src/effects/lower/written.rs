//! Lowers each of a pack's scripts alone, as it is written, for the lints and the maps.

use super::lowering::Lowering;
use crate::effects::{Block, Effect, Routine, Terms};
use crate::pack::Pack;
use crate::script;
use crate::value::{HashMap, IdVec, RoutineId, TermId, Thing};

/// The effects of every `do`, with nothing filled in and nothing left out. Formulas and texts are
/// opaque, so this takes time in proportion to the pack's size.
///
/// Each statement gives at least one effect, all with the statement's span, and only the last of
/// them can stop. Each `When` is an author's `if`. The engine's own checks are left out, and so is
/// what follows from a statement, such as a moved item no longer being worn.
#[derive(Debug)]
pub(crate) struct Written {
    pub(crate) terms: Terms,
    pub(crate) routines: IdVec<RoutineId, Routine>,
    /// By the address of the compiled block, which a loaded pack never moves.
    blocks: HashMap<usize, Block>,
    empty: Block,
}

impl Written {
    pub(crate) fn of(pack: &Pack) -> Self {
        let mut lowering = Lowering::new(pack, true, usize::MAX);
        let scripts = pack.scripts.iter().map(|script| &script.body);
        let all = pack.rules().map(|rule| &rule.body).chain(scripts).chain([&pack.header.opening]);
        let lower = |body: &script::Block| {
            let ((block, _), _) = lowering.frame(|it| it.block(|it| it.statements(body)));
            (body.as_ptr().addr(), block)
        };
        let blocks = all.filter(|body| !body.is_empty()).map(lower).collect();
        Self { terms: lowering.terms, routines: lowering.routines, blocks, empty: Block::default() }
    }

    /// The effects of a rule's body, a script's body or the opening, of the pack that was lowered.
    pub(crate) fn block(&self, body: &script::Block) -> &Block {
        self.blocks.get(&body.as_ptr().addr()).unwrap_or(&self.empty)
    }

    /// Whether every way through an effect, and through what it calls, meets a `goto`, `leave`,
    /// `end` or `fail`.
    pub(crate) fn always_stops(&self, effect: &Effect) -> bool {
        effect.always_stops(&|routine| self.routines[routine].always_stops)
    }

    /// The room that a `goto` names outright.
    pub(crate) fn room(&self, pack: &Pack, term: TermId) -> Option<Thing> {
        self.terms.thing(term).filter(|&thing| pack.is_room(thing))
    }
}
