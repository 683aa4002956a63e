use super::memory::Memory;
use super::narrate::{Gap, Narrator};
use crate::game::{Event, Fault, Sink, State};
use crate::pack::Pack;
use crate::value::limits;

/// Narrates a step and throws the text away, so that a search or a simulation meets the faults in a
/// pack's `[messages]` just where a player would. The step itself meets those in any other text.
#[derive(Debug)]
pub(crate) struct Proofreader {
    text: String,
    memory: Memory,
}

impl Proofreader {
    /// `None` if no message can fault.
    pub(crate) fn for_pack(pack: &Pack) -> Option<Box<Self>> {
        pack.has_risky_messages()
            .then(|| Box::new(Self { text: String::new(), memory: Memory::new(pack) }))
    }

    #[cold]
    pub(crate) fn event(
        &mut self,
        pack: &Pack,
        state: &mut State,
        event: Event,
    ) -> Result<(), Fault> {
        self.text.clear();
        let mut narrator = Narrator {
            out: &mut self.text,
            gap: &mut Gap::default(),
            memory: &mut self.memory,
            trace: None,
            draws: &mut Vec::new(),
            seed: 0,
            advance_variants: false,
            passing: false,
            rules_spoke: false,
            tries: Vec::new(),
            steps_left: limits::STEPS,
        };
        narrator.event(pack, state, event)
    }
}
