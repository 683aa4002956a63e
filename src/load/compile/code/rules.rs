//! `{ if, once, say, do }`, wherever it stands.

use super::compiler::Compiler;
use super::owner::Owner;
use super::scope::Scope;
use crate::diagnostic::Code;
use crate::load::resolve::slots::add_slot;
use crate::load::toml::node::Node;
use crate::pack::{Meaning, PointKind, Rule, RuleName, Rules};
use crate::value::{Span, Type, Value};

/// FNV-1a. It is part of the save format, and must never change.
pub(super) fn checksum(text: &str) -> u32 {
    let marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    marks.fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Compiler<'_> {
    /// A rule without its `once`, which choices and questions handle in their own ways.
    pub(crate) fn rule(
        &mut self,
        node: &Node<'_>,
        scope: &Scope,
        owner: &Owner,
        keys: &str,
        (kind, at): (PointKind, Span),
    ) -> Rule {
        let path = owner.path(keys);
        // Even an empty rule takes memory, so it costs fuel.
        self.can_compile(6);
        Rule {
            condition: self.condition(node.get("if"), scope),
            spent: None,
            say: self.text(node.or_short("say"), scope, &format!("{path}.say")),
            body: self.script(node.get("do"), scope, &path),
            point: self.point(kind, &path, at),
        }
    }

    /// Gives a `once` rule the slot that remembers it.
    pub(crate) fn mark_once(
        &mut self,
        rule: &mut Rule,
        node: &Node<'_>,
        owner: &Owner,
        keys: &str,
        position: usize,
    ) {
        let Some(once) = node.field("once").filter(|_| node.is_set("once")) else { return };
        self.can_compile(16 + owner.ids.iter().map(|id| 1 + id.len() / 16).sum::<usize>());
        let heading = owner.saved_under.unwrap_or(&owner.section);
        let name = RuleName {
            owner: owner.ids.iter().map(|id| format!("{heading}.{id}")).collect(),
            path: keys.to_owned(),
            position,
            marks: ["if", "say", "do"]
                .map(|key| checksum(&node.strings(key).map(|(text, _)| text).collect::<String>())),
        };
        // A kind's `enter` is compiled for every room, and is spent for each on its own.
        let shared = self.interned.once_slots.get(&once.span).copied().filter(|&slot| {
            matches!(&self.pack.slots[slot].meaning, Meaning::Spent(other) if **other == name)
        });
        let slot = shared.unwrap_or_else(|| {
            add_slot(self.pack, Meaning::Spent(Box::new(name)), Type::CONDITION, Value::FALSE)
        });
        self.interned.once_slots.insert(once.span, slot);
        rule.spent = Some(slot);
    }

    /// A string, a rule, or an array of those.
    pub(crate) fn rules(
        &mut self,
        node: Option<&Node<'_>>,
        scope: &Scope,
        owner: &Owner,
        keys: &str,
    ) -> Rules {
        let (mut rules, mut onces) = (Vec::<Rule>::new(), 0);
        let mut certain = None;
        for member in node.map_or(&[][..], Node::members) {
            if self.report.problems.has_given_up() {
                break;
            }
            self.report.allow(member, Some(member.span));
            self.check_is_prose(member);
            if let Some(earlier) = certain.take() {
                let help = "only the first rule that holds applies: give the earlier one an `if`, or move it last";
                let problem = crate::diagnostic::Diagnostic::new(
                    Code::NeverRuns,
                    member.span,
                    "this rule can never apply",
                    help,
                );
                self.report.problems.push(problem.also(earlier, "this one always does"));
            }
            let mut rule = self.rule(member, scope, owner, keys, (PointKind::Rule, member.span));
            self.mark_once(&mut rule, member, owner, keys, onces);
            onces += usize::from(rule.spent.is_some());
            let always = rule.condition.is_none() || member.is_set("if");
            certain = (always && rule.spent.is_none()).then_some(member.span);
            rules.push(rule);
        }
        rules.into()
    }

    /// Warns of an `else` that nothing can lead to.
    pub(crate) fn check_else(&mut self, node: &Node<'_>) {
        let can_refuse = node.get("needs").or(node.get("key")).is_some();
        if let Some(otherwise) = node.field("else").filter(|_| !can_refuse) {
            let help = "`else` is said when `needs` is false: add `needs = \"…\"`. An `if` hides the whole entry";
            self.report.error(Code::NeverRuns, otherwise.span, "this is never said", help);
        }
    }

    /// A bare string is a rule's `say`, which is easily forgotten as `[scripts]` takes bare scripts.
    fn check_is_prose(&mut self, node: &Node<'_>) {
        let Some(text) =
            node.as_str().filter(|text| text.trim_start().starts_with(char::is_lowercase))
        else {
            return;
        };
        if crate::script::parse_script(text).is_ok() {
            let help = "a rule that is only a string says it. To run it, write `{ do = \"…\" }`";
            self.report.error(
                Code::NeverRuns,
                self.report.inside(node),
                "this script is shown to the player, and never runs",
                help,
            );
        }
    }
}
