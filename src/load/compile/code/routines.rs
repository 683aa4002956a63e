//! Formulas, scripts, tables and named texts.
//!
//! Each is compiled when it is first used, and may then use the names in force there, such as a
//! scene's locals. One that does is compiled again wherever those names mean something else.

use super::{Binding, Local, Scope};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::compile::compiler::Loader;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Formula, Key, Parameter, Script};
use crate::value::{FormulaId, ScriptId, Span, TableId, TextId, Type, limits};

/// How many of a routine's latest forms are tried before it is compiled again.
const RECENT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Formula,
    Script,
    Table,
    Text,
}

impl Sort {
    fn noun(self) -> &'static str {
        ["formula", "script", "table", "text"][self as usize]
    }
}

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
    /// Whether it divides or indexes by something that is not a constant.
    pub(crate) risky: bool,
    /// Where it first draws.
    pub(crate) drew: Option<Span>,
}

struct Instance {
    /// The names that it took from where it was used.
    borrowed: Vec<Local>,
    compiled: Option<Compiled>,
    /// With its depth counted from its own top.
    facts: Facts,
}

struct Routine<'a> {
    sort: Sort,
    entry: &'a Field<'a>,
    instances: Vec<Instance>,
}

#[derive(Default)]
pub(crate) struct Routines<'a> {
    all: Vec<Routine<'a>>,
    /// Those being compiled, outermost first, each with the names that it has borrowed so far.
    pub(crate) busy: Vec<(usize, Vec<Local>)>,
    pub(crate) facts: Facts,
    pub(crate) depth: usize,
}

impl<'a> Routines<'a> {
    pub(crate) fn declare(&mut self, sort: Sort, entry: &'a Field<'a>) -> usize {
        self.all.push(Routine { sort, entry, instances: Vec::new() });
        self.all.len() - 1
    }

    pub(crate) fn has_parameters(&self, routine: usize) -> bool {
        self.all[routine].entry.node.get("params").is_some()
    }

    pub(crate) fn span(&self, routine: usize) -> Span {
        self.all[routine].entry.span
    }

    /// Notes that the routine being compiled, and those around it, use a name from outside.
    pub(crate) fn borrow(&mut self, local: &Local) {
        for (_, borrowed) in self.busy.iter_mut().skip(local.level) {
            if !borrowed.contains(local) {
                borrowed.push(local.clone());
            }
        }
    }
}

impl Loader<'_> {
    /// The routine as it is for this scope. `None` if a mistake has been reported.
    pub(crate) fn routine(&mut self, routine: usize, scope: &Scope, at: Span) -> Option<Compiled> {
        if let Some(first) = self.routines.busy.iter().position(|(busy, _)| *busy == routine) {
            self.report_cycle(first, at);
            return None;
        }
        let scope = scope.for_routine(
            self.routines.all[routine].sort == Sort::Text,
            self.routines.busy.len() + 1,
        );
        let same = |local: &Local| {
            scope
                .find(&local.name)
                .is_some_and(|here| (here.binding, here.of) == (local.binding, local.of))
        };
        let instances = &self.routines.all[routine].instances;
        let mut recent = (0..instances.len()).rev().take(RECENT);
        let known = recent.find(|&at| instances[at].borrowed.iter().all(same));
        let position = known.or_else(|| self.compile_routine(routine, &scope, at))?;
        let Instance { borrowed, compiled, facts } =
            &self.routines.all[routine].instances[position];
        let (compiled, own) = (*compiled, *facts);
        for local in
            borrowed.iter().filter_map(|local| scope.find(&local.name)).cloned().collect::<Vec<_>>()
        {
            self.routines.borrow(&local);
        }
        let facts = &mut self.routines.facts;
        facts.risky |= own.risky;
        facts.drew = facts.drew.or(own.drew.map(|_| at));
        if self.routines.depth + own.deepest > limits::DEPTH {
            self.too_deep(at);
            return None;
        }
        facts.deepest = facts.deepest.max(self.routines.depth + own.deepest);
        compiled
    }

    pub(crate) fn too_deep(&mut self, at: Span) {
        let message = format!("this calculation is more than {} levels deep", limits::DEPTH);
        let help = "each formula, script, table and text that uses another adds levels: use fewer in a row";
        self.problems.give_up(Diagnostic::new(Code::Limit, at, message, help));
    }

    fn compile_routine(&mut self, routine: usize, scope: &Scope, at: Span) -> Option<usize> {
        // The loader's own stack grows more for a routine than for one level of an expression.
        const LEVELS: usize = 3;
        let again = !self.routines.all[routine].instances.is_empty();
        if !self.can_compile(if again { 100 + 20 * scope.count() } else { 0 }) {
            return None;
        }
        if self.routines.depth + LEVELS > limits::DEPTH {
            self.too_deep(at);
            return None;
        }
        let Routine { sort, entry, .. } = self.routines.all[routine];
        let outer = std::mem::take(&mut self.routines.facts);
        self.routines.busy.push((routine, Vec::new()));
        self.routines.depth += LEVELS;
        let key = self.key(entry);
        let compiled = match sort {
            Sort::Formula => self.formula(&entry.node, scope),
            Sort::Script => {
                let (parameters, scope) = self.parameters(&entry.node, scope);
                let body =
                    self.script(entry.node.or_short("do"), &scope, &format!("scripts.{}", key.id));
                Some(Compiled::Script(self.pack.scripts.push(Script { key, parameters, body })))
            }
            Sort::Table => Some(self.table(key, &entry.node, scope)),
            Sort::Text => self
                .text(entry.node.or_short("text"), scope, &format!("text.{}", key.id))
                .map(Compiled::Text),
        };
        self.routines.depth -= LEVELS;
        let mut facts = std::mem::replace(&mut self.routines.facts, outer);
        facts.deepest = facts.deepest.saturating_sub(self.routines.depth).max(LEVELS);
        let borrowed = self.routines.busy.pop().map(|(_, borrowed)| borrowed).unwrap_or_default();
        let instances = &mut self.routines.all[routine].instances;
        instances.push(Instance { borrowed, compiled, facts });
        Some(instances.len() - 1)
    }

    fn report_cycle(&mut self, first: usize, at: Span) {
        let members: Vec<_> = self.routines.busy[first..]
            .iter()
            .map(|&(routine, _)| &self.routines.all[routine])
            .collect();
        let names: Vec<_> = members
            .iter()
            .chain(members.first())
            .map(|routine| format!("`{}`", routine.entry.key))
            .collect();
        let help = match members[0].sort {
            Sort::Formula => {
                "a formula is worked out afresh at each use, and remembers nothing. For a value that changes, use a stat"
            }
            Sort::Text => "write the repeated part out, or use `{for …}`",
            _ => "to repeat something, use `for`, or `goto` a scene that runs it again",
        };
        let message = format!(
            "the {} {} uses itself: {}",
            members[0].sort.noun(),
            names[0],
            names.join(" → ")
        );
        let problem = Diagnostic::new(Code::Cycle, at, message, help)
            .label("used here")
            .also(members[0].entry.span, "defined here");
        self.problems.push(problem);
    }

    fn parameters(&mut self, node: &Node<'_>, scope: &Scope) -> (Vec<Parameter>, Scope) {
        let (mut parameters, mut scope) = (Vec::new(), scope.clone());
        for entry in node.entries("params") {
            self.check_variable(&entry.key, entry.span, None);
            let (of, register) = (self.named_type(&entry.node), self.register());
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

/// Checks what nothing has used, and warns of it.
pub(crate) fn leftovers(loader: &mut Loader<'_>) {
    // Formulas come last: one that only an unused script or text uses may rely on its names.
    let mut order: Vec<_> = (0..loader.routines.all.len()).collect();
    order.sort_by_key(|&routine| loader.routines.all[routine].sort == Sort::Formula);
    for routine in order {
        let Routine { sort, entry, instances } = &loader.routines.all[routine];
        let (sort, entry) = (*sort, *entry);
        if instances.is_empty() {
            loader.routine(routine, &Scope::default(), entry.span);
            let (name, usage) = (&entry.key, ["", "run ", "roll ", "say "][sort as usize]);
            let help = format!("use it, as in `{usage}{name}`, or remove it");
            loader.error(
                Code::Unused,
                entry.span,
                format!("the {} `{name}` is never used", sort.noun()),
                help,
            );
        }
    }
    let unused = loader
        .pack
        .stats
        .iter()
        .filter(|stat| stat.label.is_none() && !loader.names.used_stats.contains(&stat.slot));
    let warning = |key: &Key| {
        Diagnostic::new(
            Code::Unused,
            key.span,
            format!("the stat `{}` is never used", key.id),
            "use it in a script or a text, or remove it",
        )
    };
    loader.problems.extend(unused.map(|stat| warning(&stat.key)));
}
