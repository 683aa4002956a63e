//! Which scripts and tables always stop whatever called them, and the statements that this strands.

use std::cell::OnceCell;

use crate::diagnostic::{Code, Diagnostic};
use crate::effects::visit;
use crate::pack::Pack;
use crate::script::Statement;
use crate::value::{IdVec, ScriptId, Span, TableId, Value};

/// Remembers each answer. Nothing calls itself, and the loader limits how deep calls go.
pub(super) struct Stopping<'p> {
    pack: &'p Pack,
    scripts: IdVec<ScriptId, OnceCell<bool>>,
    tables: IdVec<TableId, OnceCell<bool>>,
}

impl<'p> Stopping<'p> {
    pub(super) fn of(pack: &'p Pack) -> Self {
        let scripts = pack.scripts.iter().map(|_| OnceCell::new()).collect();
        Self { pack, scripts, tables: pack.tables.iter().map(|_| OnceCell::new()).collect() }
    }

    /// Whether every way through a block meets a `goto`, `leave`, `end` or `fail`.
    pub(super) fn stops(&self, block: &[(Statement, Span)]) -> bool {
        block.iter().any(|(statement, _)| self.stops_at(statement))
    }

    fn stops_at(&self, statement: &Statement) -> bool {
        match statement {
            Statement::Run(id, _) => {
                *self.scripts[*id].get_or_init(|| self.stops(&self.pack.scripts[*id].body))
            }
            Statement::Roll(id) => *self.tables[*id].get_or_init(|| {
                self.pack.tables[*id].rows.iter().all(|row| self.stops(&row.rule.body))
            }),
            Statement::If(arms) => {
                arms.last().is_some_and(|(condition, _)| condition.constant() == Some(Value::TRUE))
                    && arms.iter().all(|(_, block)| self.stops(block))
            }
            other => other.stops(),
        }
    }

    /// The loader has warned of what follows a plain stop. This is for one inside a call.
    pub(super) fn find_what_follows(&self, found: &mut Vec<Diagnostic>) {
        let named = self.pack.scripts.iter().map(|script| &script.body[..]);
        // The opening's last statement is the `start`, which a `do` may well override.
        let opening = self.pack.header.opening.split_last().map(|(_, written)| written);
        for body in visit::rules(self.pack).map(|rule| &rule.body[..]).chain(named).chain(opening) {
            found.extend(self.stranded(body));
            visit::statements_in(body, &mut |statement, _| match statement {
                Statement::If(arms) => {
                    found.extend(arms.iter().filter_map(|(_, block)| self.stranded(block)));
                }
                Statement::For(_, _, block) => found.extend(self.stranded(block)),
                _ => {}
            });
        }
    }

    fn stranded(&self, block: &[(Statement, Span)]) -> Option<Diagnostic> {
        let pair = block.windows(2).find(|pair| self.stops_at(&pair[0].0))?;
        let help = "`goto`, `leave`, `end` and `fail` also stop whatever called them: move this before that, or remove it";
        let warning = Diagnostic::new(Code::NeverRuns, pair[1].1, "this can never run", help);
        (!pair[0].0.stops()).then(|| warning.also(pair[0].1, "this always stops the script"))
    }
}
