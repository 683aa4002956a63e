//! Lowers the step from a verb's `before` rules to the verb, as `game::perform` takes it.

use super::lowering::Lowering;
use super::rules::Command;
use crate::effects::{Block, Effect, Target, Term, each_effect};
use crate::pack::{Layout, Message};
use crate::script::Comparison;
use crate::value::{HashSet, TermId, Thing};

impl Lowering<'_> {
    /// Runs the `before` rules, and then `rest` unless they took away a thing that the verb needs.
    pub(super) fn before_then(&mut self, command: Command, rest: impl FnOnce(&mut Self)) {
        if !self.pack.has_before {
            return rest(self);
        }
        let (rules, _) = self.block(|lowering| lowering.before_rules(command));
        let things = [command.item, command.other].map(|it| self.terms.thing(it)?.some());
        let mut moves = Vec::new();
        for item in things.into_iter().flatten() {
            if self.may_move(&rules, item) {
                let (variable, place) =
                    (self.new_variable(), self.terms.add(Term::Slot(Layout::place(item))));
                self.emit(Effect::Set(Target::Variable(variable), place));
                let old = self.terms.add(Term::Variable(variable));
                moves.push(self.terms.compare(Comparison::NotEqual, old, place));
            }
        }
        let span = self.span;
        for (effect, own) in rules {
            self.span = own;
            self.emit(effect);
        }
        self.span = span;
        if moves.is_empty() {
            return rest(self);
        }
        let has_moved = self.terms.any(&moves);
        self.when(has_moved, Self::meet_darkness);
        let needs = self.prerequisites(command);
        let is_able = self.terms.all(&needs);
        let parts = [has_moved, self.terms.not(is_able)];
        let (is_gone, mut arms) = (self.terms.all(&parts), self.arms());
        self.arm(&mut arms, is_gone, |lowering| lowering.tell(Message::NotHereNow));
        self.arm(&mut arms, TermId::TRUE, rest);
        self.close(arms);
    }

    /// Whether a block, or what it calls, may change where an item is.
    fn may_move(&mut self, block: &Block, item: Thing) -> bool {
        let (place, mut found, mut work) = (self.built_in(None), false, 0);
        let (mut blocks, mut seen) = (vec![block], HashSet::new());
        while let Some(block) = blocks.pop() {
            each_effect(block, &mut |effect, _| {
                work += 1;
                match *effect {
                    Effect::Set(Target::Slot(slot), _) => found |= slot == Layout::place(item),
                    Effect::Set(Target::Property(property, _), _) => found |= property == place,
                    Effect::Call(routine) if seen.insert(routine) => {
                        blocks.push(&self.routines[routine].body);
                    }
                    _ => {}
                }
            });
        }
        self.spend(work / 16);
        found
    }
}
