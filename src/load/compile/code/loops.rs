//! The bodies of `for` and `while`, and `break`.

use super::unit::Unit;
use crate::diagnostic::{Code, Diagnostic};
use crate::script::syntax::{At, Line};
use crate::script::{Block, Statement};
use crate::value::Span;

impl Unit<'_, '_> {
    pub(super) fn loop_body(&mut self, lines: &[Line<'_>]) -> Block {
        let outer = std::mem::replace(&mut self.scope.in_loop, true);
        let body = self.block(lines);
        self.scope.in_loop = outer;
        self.check_after_break(&body);
        body
    }

    pub(super) fn break_loop(&mut self, at: &At) -> Option<Statement> {
        if !self.scope.in_loop {
            let help = "`break` leaves a `for` or a `while` of the same script. To skip some statements, put them inside an `if`";
            self.error(Code::ScriptSyntax, at, "there is no loop here to break out of", help);
        }
        self.scope.in_loop.then_some(Statement::Break)
    }

    /// Warns of a statement that stands straight after a `break`.
    fn check_after_break(&mut self, block: &[(Statement, Span)]) {
        if let Some(pair) = block.windows(2).find(|pair| matches!(pair[0].0, Statement::Break)) {
            let help = "move this before the `break`, or after the loop";
            let problem = Diagnostic::new(Code::NeverRuns, pair[1].1, "this can never run", help);
            self.compiler.report.problems.push(problem.also(pair[0].1, "the loop is left here"));
        }
        for (statement, _) in block {
            if let Statement::If(arms) = statement {
                arms.iter().for_each(|(_, inner)| self.check_after_break(inner));
            }
        }
    }
}
