//! The rows of a table, and their weights.

use super::compiler::Compiler;
use super::instances::Compiled;
use super::owner::Owner;
use super::scope::Scope;
use crate::diagnostic::Code;
use crate::load::toml::node::Node;
use crate::pack::{Key, PointKind, Row, Table};
use crate::value::{Number, Span, Type, Value};

impl Compiler<'_> {
    pub(crate) fn table(&mut self, key: Key, node: &Node<'_>, scope: &Scope) -> Compiled {
        let mut written: Vec<(Key, &Node<'_>)> = Vec::new();
        for entry in node.fields().iter().filter(|entry| entry.key != "allow" && entry.key != "was")
        {
            written.push((self.report.key(entry), &entry.node));
        }
        for (row, number) in node.members().iter().zip(1_u32..).filter(|_| !node.is_table()) {
            self.report.allow(row, Some(row.span));
            written.push((Key { id: number.to_string(), was: Vec::new(), span: row.span }, row));
        }
        let (table, mistakes) = (Owner::new("tables", &key), self.report.problems.len());
        let mut rows = Vec::new();
        for (row_key, row) in &written {
            let owner = table.inner(row_key);

            let weight = row.get("weight").map_or(
                (crate::script::Expr::Constant(Number::ONE.value()), row_key.span),
                |weight| self.weight(weight, scope),
            );
            let mut rule = self.rule(row, scope, &owner, "", (PointKind::Row, row_key.span));
            self.mark_once(&mut rule, row, &owner, "", 0);
            rows.push(Row { id: row_key.id.clone(), weight, rule });
        }
        self.facts.drew = Some(key.span);
        let unreadable = node.is_invalid()
            || written.iter().any(|(_, row)| row.get("weight").is_some_and(Node::is_invalid));
        if mistakes == self.report.problems.len()
            && !unreadable
            && rows.iter().all(|row| row.weight.0.constant() == Some(Value::ZERO))
        {
            let message = if rows.is_empty() {
                "this table has no rows"
            } else {
                "every weight in this table is 0, so no row can come up"
            };
            self.report.error(
                Code::OutOfRange,
                key.span,
                message,
                "at least one row needs a weight of 1 or more",
            );
        }
        let fixed = |row: &Row| {
            let always = row.rule.condition.is_none() && row.rule.spent.is_none();
            row.weight
                .0
                .constant()
                .filter(|_| always)?
                .number()
                .as_whole()
                .map(|weight| weight as u64)
        };
        let fixed_weights = rows.iter().map(fixed).collect();
        Compiled::Table(self.pack.tables.push(Table { key, rows, fixed_weights }))
    }

    fn weight(&mut self, node: &Node<'_>, scope: &Scope) -> (crate::script::Expr, Span) {
        let (weight, _) = self.expression(node, scope, Type::NUMBER);
        if let Some(number) = weight
            .constant()
            .map(Value::number)
            .filter(|number| number.as_whole().is_none_or(|whole| whole < 0))
        {
            let help = "a weight is a whole number, 0 or more. For finer odds, make all the weights larger";
            self.report.error(
                Code::OutOfRange,
                node.span,
                format!("{} cannot be a weight", number.exact()),
                help,
            );
        }
        (weight, self.report.inside(node))
    }
}
