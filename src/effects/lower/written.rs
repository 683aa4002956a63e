//! Lowers each of a pack's scripts alone, as it is written, for the lints and the maps.

use super::lowering::Lowering;
use crate::effects::{Block, Routine, Terms};
use crate::pack::Pack;
use crate::script;
use crate::value::{HashMap, IdVec, RoutineId};

/// The effects of every `do`, with nothing filled in and nothing left out. Formulas and texts are
/// opaque, so this takes time in proportion to the pack's size.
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

    /// Whether every way through a block meets a `goto`, `leave`, `end` or `fail`.
    pub(crate) fn always_stops(&self, block: &Block) -> bool {
        let call_stops = |routine| self.routines[routine].always_stops;
        block.iter().any(|(effect, _)| effect.always_stops(&call_stops))
    }
}
