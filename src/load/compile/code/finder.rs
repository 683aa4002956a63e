//! Looks for a sort of statement in a block, and in the scripts and tables that it runs.

use crate::pack::Pack;
use crate::script::Statement;
use crate::value::{HashMap, ScriptId, Span, TableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Callee {
    Script(ScriptId),
    Table(TableId),
}

impl Callee {
    pub(crate) fn of(statement: &Statement) -> Option<Self> {
        if let Statement::Run(script, _) = statement {
            Some(Self::Script(*script))
        } else if let Statement::Roll(table) = statement {
            Some(Self::Table(*table))
        } else {
            None
        }
    }

    pub(crate) fn blocks(self, pack: &Pack) -> Vec<&[(Statement, Span)]> {
        match self {
            Self::Script(id) => vec![&pack.scripts[id].body],
            Self::Table(id) => pack.tables[id].rows.iter().map(|row| &*row.rule.body).collect(),
        }
    }
}

pub(crate) struct Finder {
    is_wanted: fn(&Statement) -> bool,
    /// The answer for each script and table so far.
    known: HashMap<Callee, bool>,
}

impl Finder {
    /// Finds whatever may stop a script.
    pub(crate) fn of_stops() -> Self {
        Self { is_wanted: |it| it.stops() || is_try(it), known: HashMap::new() }
    }

    pub(crate) fn of_calls() -> Self {
        Self { is_wanted: |it| matches!(it, Statement::Call(..)), known: HashMap::new() }
    }

    /// Also finds a `try`, if it could lead to a call. The rules of commands must be compiled.
    pub(crate) fn of_calls_by_any_way(pack: &Pack) -> Self {
        let mut direct = Self::of_calls();
        if !pack.rules_of_commands().any(|rule| direct.finds(pack, &rule.body)) {
            return direct;
        }
        let is_wanted = |it: &Statement| matches!(it, Statement::Call(..)) || is_try(it);
        Self { is_wanted, known: HashMap::new() }
    }

    pub(crate) fn finds(&mut self, pack: &Pack, block: &[(Statement, Span)]) -> bool {
        block.iter().any(|(statement, _)| {
            (self.is_wanted)(statement)
                || statement.blocks().into_iter().any(|inner| self.finds(pack, inner))
                || Callee::of(statement).is_some_and(|callee| self.finds_in(pack, callee))
        })
    }

    fn finds_in(&mut self, pack: &Pack, callee: Callee) -> bool {
        if let Some(&answer) = self.known.get(&callee) {
            return answer;
        }
        let answer = callee.blocks(pack).into_iter().any(|block| self.finds(pack, block));
        self.known.insert(callee, answer);
        answer
    }
}

fn is_try(statement: &Statement) -> bool {
    matches!(statement, Statement::Try(..) | Statement::TryGo(_))
}
