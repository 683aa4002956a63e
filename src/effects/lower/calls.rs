//! Lowers `call` and `return`, which run the statements in the pack's `calls`.

use super::lowering::{Lowering, Shared};
use crate::effects::Stop;
use crate::script::Block;
use crate::value::TermId;

impl Lowering<'_> {
    /// What a `call` does before it goes to its scene. As written, it is only a `goto`.
    pub(super) fn push_caller(&mut self) {
        let calls = &self.pack.calls;
        if let Some(is_too_deep) = calls.is_too_deep.as_ref().filter(|_| !self.as_written) {
            let is_too_deep = self.term(is_too_deep);
            self.stop_if(is_too_deep, Stop::Fault);
            self.shared_statements(Shared::Calling, &calls.push);
        }
    }

    /// As written, it leaves the scene for somewhere that the lints need not follow.
    pub(super) fn return_to_caller(&mut self) {
        if self.as_written {
            return self.stop(Stop::Leave);
        }
        self.shared_statements(Shared::Returning, &self.pack.calls.pop);
        self.stop(Stop::Fault);
    }

    pub(super) fn forget_calls(&mut self) {
        self.shared_statements(Shared::ForgettingCalls, &self.pack.calls.forget);
    }

    fn shared_statements(&mut self, piece: Shared, block: &Block) {
        if block.is_empty() {
            return;
        }
        let span = self.span;
        let lowered = self.share(piece, |lowering| {
            lowering.statements(block);
            TermId::UNKNOWN
        });
        self.span = span;
        self.call(lowered);
    }
}
