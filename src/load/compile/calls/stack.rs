//! Writes the statements behind `call` and `return`. Without recursion no scene is on the stack
//! twice, so the stack is a few slots, and each variable of a caller needs one more to be kept in.

use crate::load::compile::code::compiler::Compiler;
use crate::load::resolve::slots::add_slot;
use crate::pack::{Caller, Meaning};
use crate::script::{Block, Comparison, Expr, Statement, Target};
use crate::value::{OrderedMap, SceneId, Slot, Span, Type, Value, limits};

/// `span` stands for all the statements, none of which can fault.
pub(super) fn build(compiler: &mut Compiler<'_>, span: Span) {
    let pack = &mut *compiler.pack;
    let mut callers = OrderedMap::<SceneId, Vec<SceneId>>::default();
    for (id, _) in pack.scenes.entries().filter(|(_, scene)| scene.resume.is_some()) {
        callers.entry(pack.whole_of(id)).or_default().push(id);
    }
    for &whole in callers.keys() {
        for (_, variable) in pack.scenes[whole].variables.clone() {
            let kept = add_slot(pack, Meaning::Calling, pack.slots[variable].of, Value::ZERO);
            pack.scenes[whole].kept.push(kept);
        }
    }
    // Only the first caller can be one that does not return itself.
    let inner = callers.keys().filter(|&&whole| !pack.scenes[whole].ends_calls).count();
    for _ in 0..inner.min(limits::CALLS - 1) {
        let slot = add_slot(pack, Meaning::Calling, Type::NUMBER, Value::ZERO);
        pack.calls.stack.push(slot);
    }
    let stack = pack.calls.stack.clone();
    let mut writer = Writer { compiler, stack, callers, span };
    let (push, pop, forget) = (writer.push(), writer.pop(), writer.forget());
    let is_too_deep = Some(writer.is_too_deep());
    let calls = &mut compiler.pack.calls;
    (calls.push, calls.pop, calls.forget, calls.is_too_deep) = (push, pop, forget, is_too_deep);
}

struct Writer<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    stack: Vec<Slot>,
    /// For each written scene, those of itself and its pieces in which a call can be made.
    callers: OrderedMap<SceneId, Vec<SceneId>>,
    span: Span,
}

const ZERO: Expr = Expr::Constant(Value::ZERO);

fn holds(slot: Slot, value: Value) -> Expr {
    Expr::Compare(Comparison::Equal, Box::new([Expr::Slot(slot), Expr::Constant(value)]))
}

pub(super) fn is_set(slot: Slot) -> Expr {
    Expr::Not(Box::new(holds(slot, Value::ZERO)))
}

fn is_in(scene: SceneId) -> Expr {
    holds(Slot::SCENE, SceneId::stored(Some(scene)))
}

fn set(slot: Slot, value: Expr) -> Statement {
    Statement::Assign(Target::Slot(slot), None, value)
}

impl Writer<'_, '_> {
    fn block(&self, statements: impl IntoIterator<Item = Statement>) -> Block {
        statements.into_iter().map(|statement| (statement, self.span)).collect()
    }

    fn push(&self) -> Block {
        let on_top = |caller| set(self.stack[0], Expr::Constant(Caller(caller).stored()));
        let mut arms = Vec::new();
        for (&whole, callers) in &self.callers {
            let scene = &self.compiler.pack.scenes[whole];
            for &caller in callers {
                let pairs = scene.kept.iter().zip(&scene.variables);
                let keep = pairs.map(|(&kept, &(_, variable))| set(kept, Expr::Slot(variable)));
                arms.push((is_in(caller), self.block(keep.chain([on_top(Some(caller))]))));
            }
        }
        arms.push((Expr::TRUE, self.block([on_top(None)])));
        let shift = self.stack.windows(2).rev().map(|pair| set(pair[1], Expr::Slot(pair[0])));
        self.block(shift.chain([Statement::If(arms.into())]))
    }

    fn pop(&mut self) -> Block {
        let below = self.stack.iter().skip(1).map(|&slot| Expr::Slot(slot)).chain([ZERO]);
        let shift: Vec<_> = self.stack.iter().zip(below).map(|(&to, from)| set(to, from)).collect();
        let arm = |this: &Self, caller, rest: Vec<Statement>| {
            let is_on_top = holds(this.stack[0], Caller(caller).stored());
            (is_on_top, this.block(shift.iter().cloned().chain(rest)))
        };
        let mut arms = Vec::new();
        for (&whole, callers) in &self.callers {
            let (mut take_back, mut arguments) = (Vec::new(), Vec::new());
            for kept in self.compiler.pack.scenes[whole].kept.clone() {
                let register = self.compiler.register();
                take_back.push(Statement::Assign(
                    Target::Register(register),
                    None,
                    Expr::Slot(kept),
                ));
                take_back.push(set(kept, ZERO));
                arguments.push(Expr::Register(register));
            }
            for &caller in callers {
                let resume = self.compiler.pack.scenes[caller].resume;
                let go_on = resume.map(|it| Statement::GotoScene(it, arguments.clone().into()));
                arms.push(arm(
                    self,
                    Some(caller),
                    take_back.iter().cloned().chain(go_on).collect(),
                ));
            }
        }
        if !self.compiler.pack.rooms.is_empty() {
            arms.push(arm(self, None, vec![Statement::Leave]));
        }
        self.block([Statement::If(arms.into())])
    }

    fn forget(&self) -> Block {
        let kept = self.callers.keys().flat_map(|&whole| &self.compiler.pack.scenes[whole].kept);
        let clear = self.block(self.stack.iter().chain(kept).map(|&slot| set(slot, ZERO)));
        self.block([Statement::If([(is_set(self.stack[0]), clear)].into())])
    }

    /// The loader finds recursion among scenes. This finds what goes through the rule of a verb.
    fn is_too_deep(&self) -> Expr {
        let scenes = &self.compiler.pack.scenes;
        let inner = self.callers.iter().filter(|(whole, _)| !scenes[**whole].ends_calls);
        let twice = inner.map(|(_, callers)| {
            let is_waiting = callers.iter().flat_map(|&caller| {
                self.stack.iter().map(move |&slot| holds(slot, Caller(Some(caller)).stored()))
            });
            let is_calling = callers.iter().map(|&caller| is_in(caller));
            Expr::And([Expr::Or(is_calling.collect()), Expr::Or(is_waiting.collect())].into())
        });
        Expr::Or(self.stack.last().map(|&last| is_set(last)).into_iter().chain(twice).collect())
    }
}
