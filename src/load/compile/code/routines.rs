//! Formulas, scripts, tables and named texts.
//!
//! Each is compiled when it is first used, and may then use the names in force there, such as a
//! scene's locals. One that does is compiled again wherever those names mean something else.

use super::compiler::Compiler;
use super::instances::{Compiled, Instance};
use super::scope::{Binding, Local, Scope};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::resolve::routines::{Routine, RoutineKind};
use crate::load::resolve::types::named_type;
use crate::load::toml::node::Node;
use crate::pack::{Formula, Parameter, Script};
use crate::value::{Span, Type, limits};

/// How many of a routine's latest instances are tried before it is compiled again.
const RECENT: usize = 32;

impl Compiler<'_> {
    /// The routine as it is for this scope. `None` if a mistake has been reported.
    pub(crate) fn routine(&mut self, routine: usize, scope: &Scope, at: Span) -> Option<Compiled> {
        if let Some(first) =
            self.instances.in_progress.iter().position(|(other, _)| *other == routine)
        {
            self.report_cycle(first, at);
            return None;
        }
        let scope = scope.for_routine(
            self.names.routines.all[routine].kind == RoutineKind::Text,
            self.instances.in_progress.len() + 1,
        );
        let same = |local: &Local| {
            scope
                .find(&local.name)
                .is_some_and(|here| (here.binding, here.of) == (local.binding, local.of))
        };
        let instances = &self.instances.of_routine[routine];
        let mut recent = (0..instances.len()).rev().take(RECENT);
        let known = recent.find(|&at| instances[at].borrowed.iter().all(same));
        let position = known.or_else(|| self.compile_routine(routine, &scope, at))?;
        let Instance { borrowed, compiled, facts } = &self.instances.of_routine[routine][position];
        let (compiled, own) = (*compiled, *facts);
        for local in
            borrowed.iter().filter_map(|local| scope.find(&local.name)).cloned().collect::<Vec<_>>()
        {
            self.instances.borrow(&local);
            self.check_argument_is_given(&local, at);
        }
        let facts = &mut self.facts;
        facts.risky |= own.risky;
        facts.asks_light |= own.asks_light;
        facts.drew = facts.drew.or(own.drew.map(|_| at));
        if self.depth + own.deepest > limits::DEPTH {
            self.too_deep(at);
            return None;
        }
        facts.deepest = facts.deepest.max(self.depth + own.deepest);
        compiled
    }

    fn compile_routine(&mut self, routine: usize, scope: &Scope, at: Span) -> Option<usize> {
        // The compiler's own stack grows more for a routine than for one level of an expression.
        const LEVELS: usize = 3;
        // Another instance costs a copy of the scope, besides its code.
        let again = !self.instances.of_routine[routine].is_empty();
        if !self.can_compile(if again { 100 + 20 * scope.count() } else { 0 }) {
            return None;
        }
        if self.depth + LEVELS > limits::DEPTH {
            self.too_deep(at);
            return None;
        }
        let Routine { kind, entry } = self.names.routines.all[routine];
        let outer = std::mem::take(&mut self.facts);
        self.instances.in_progress.push((routine, Vec::new()));
        self.depth += LEVELS;
        let key = self.report.key(entry);
        let compiled = match kind {
            RoutineKind::Formula => self.formula(&entry.node, scope),
            RoutineKind::Script => {
                let (parameters, scope) = self.parameters(&entry.node, scope);
                let body =
                    self.script(entry.node.or_short("do"), &scope, &format!("scripts.{}", key.id));
                Some(Compiled::Script(self.pack.scripts.push(Script { key, parameters, body })))
            }
            RoutineKind::Table => Some(self.table(key, &entry.node, scope)),
            RoutineKind::Text => {
                self.text(Some(&entry.node), scope, &format!("text.{}", key.id)).map(Compiled::Text)
            }
        };
        self.depth -= LEVELS;
        let mut facts = std::mem::replace(&mut self.facts, outer);
        facts.deepest = facts.deepest.saturating_sub(self.depth).max(LEVELS);
        let borrowed =
            self.instances.in_progress.pop().map(|(_, borrowed)| borrowed).unwrap_or_default();
        let instances = &mut self.instances.of_routine[routine];
        instances.push(Instance { borrowed, compiled, facts });
        Some(instances.len() - 1)
    }

    fn report_cycle(&mut self, first: usize, at: Span) {
        let members: Vec<_> = self.instances.in_progress[first..]
            .iter()
            .map(|&(routine, _)| &self.names.routines.all[routine])
            .collect();
        let names: Vec<_> = members
            .iter()
            .chain(members.first())
            .map(|routine| format!("`{}`", routine.entry.key))
            .collect();
        let help = match members[0].kind {
            RoutineKind::Formula => {
                "a formula is worked out afresh at each use, and remembers nothing. For a value that changes, use a stat"
            }
            RoutineKind::Text => "write the repeated part out, or use `{for …}`",
            RoutineKind::Script | RoutineKind::Table => {
                "to repeat something, use `for`, or `goto` a scene that runs it again"
            }
        };
        let message = format!(
            "the {} {} uses itself: {}",
            members[0].kind.noun(),
            names[0],
            names.join(" → ")
        );
        let problem = Diagnostic::new(Code::Cycle, at, message, help)
            .label("used here")
            .also(members[0].entry.span, "defined here");
        self.report.problems.push(problem);
    }

    fn parameters(&mut self, node: &Node<'_>, scope: &Scope) -> (Vec<Parameter>, Scope) {
        let (mut parameters, mut scope) = (Vec::new(), scope.clone());
        for entry in node.entries("params") {
            self.names.globals.check_variable(&entry.key, entry.span, None, self.report);
            let (of, register) =
                (named_type(&entry.node, &self.names.kinds, self.report), self.register());
            self.report.notes.variable(entry.span, register, of);
            scope = scope.with(&entry.key, Binding::Variable(register), of);
            parameters.push(Parameter { name: entry.key.to_string(), of, register });
        }
        (parameters, scope)
    }

    fn formula(&mut self, node: &Node<'_>, scope: &Scope) -> Option<Compiled> {
        let ((parameters, scope), written) =
            (self.parameters(node, scope), node.or_short("value")?);
        let (value, of) = self.expression(written, &scope, Type::ANY);
        let cost = 1 + written.as_str().map_or(0, str::len) / 50;
        Some(Compiled::Formula(self.pack.formulas.push(Formula { parameters, value, cost, of })))
    }
}
