//! The compiled forms of each routine. One that uses a scene's variables has an instance for each
//! scene that calls it, as a generic function has one for each type.

use super::scope::Local;
use crate::value::{FormulaId, ScriptId, Span, TableId, TextId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Compiled {
    Formula(FormulaId),
    Script(ScriptId),
    Table(TableId),
    Text(TextId),
}

/// What has been learnt of the code compiled since these were last reset.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts {
    /// The greatest depth of calculation reached.
    pub(crate) deepest: usize,
    /// Whether it calculates or indexes, and so can fault.
    pub(crate) risky: bool,
    /// Whether it uses `lit`.
    pub(crate) asks_light: bool,
    /// Where it first draws.
    pub(crate) drew: Option<Span>,
}

pub(super) struct Instance {
    /// The names that it took from where it was used.
    pub(super) borrowed: Vec<Local>,
    pub(super) compiled: Option<Compiled>,
    /// With its depth counted from its own top.
    pub(super) facts: Facts,
}

pub(super) struct Instances {
    pub(super) of_routine: Vec<Vec<Instance>>,
    /// The routines being compiled, outermost first, each with the names that it has borrowed so far.
    pub(super) in_progress: Vec<(usize, Vec<Local>)>,
}

impl Instances {
    pub(super) fn new(routines: usize) -> Self {
        Self { of_routine: (0..routines).map(|_| Vec::new()).collect(), in_progress: Vec::new() }
    }

    /// Notes that the routine being compiled, and those around it, use a name from outside.
    pub(crate) fn borrow(&mut self, local: &Local) {
        for (_, borrowed) in self.in_progress.iter_mut().skip(local.level) {
            if !borrowed.contains(local) {
                borrowed.push(local.clone());
            }
        }
    }
}
