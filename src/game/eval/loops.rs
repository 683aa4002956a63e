//! `for`, `while` and `break`.

use crate::game::machine::{Halt, Machine, Run, Stop};
use crate::game::{Dice, Sink};
use crate::script::{Block, Expr};
use crate::value::{Register, Span};

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    #[inline(never)]
    pub(super) fn repeat(
        &mut self,
        member: Register,
        list: &Expr,
        body: &Block,
        span: Span,
    ) -> Run {
        let list = self.value(list)?;
        let run = self.state.heap.list(list).clone().iter().try_for_each(|&value| {
            self.spend(1, span)?;
            self.state.registers[member] = value;
            self.run(body)
        });
        self.catch_break(run)
    }

    #[inline(never)]
    pub(super) fn repeat_while(&mut self, condition: &Expr, body: &Block, span: Span) -> Run {
        let mut run = Ok(());
        while run.is_ok() && self.test(condition)? {
            self.spend(1, span)?;
            run = self.run(body);
        }
        self.catch_break(run)
    }

    fn catch_break(&self, run: Run) -> Run {
        match (run, self.stop) {
            (Err(Halt), Stop::Break) => Ok(()),
            (run, _) => run,
        }
    }
}
