//! Which stats are dead while a scene waits: certain to be set before they are next read.
//!
//! It also finds a stat that is only *owed* to the accumulator, as a day's miles are until
//! nightfall: added to it once, before either is looked at. Adding it at once makes no difference,
//! and takes it out of the key.

use super::relevance::Relevance;
use crate::effects::visit;
use crate::pack::{Meaning, Pack, Rule, Scene};
use crate::script::{Arithmetic, Expr, Statement, Target};
use crate::value::{HashMap, Id, IdVec, SceneId, Slot, Span, TextId, Value};

const MOST_STATS: usize = 63;
/// Set where it is too soon, or too late, to pay what is owed.
const NOT_OWED: u64 = 1 << MOST_STATS;
const MOST_PASSES: usize = 50;

#[derive(Debug, Default)]
pub(crate) struct Liveness {
    stats: Vec<Slot>,
    /// For each scene, a bit for each of the stats that is live while it waits. Empty if unknown.
    live: IdVec<SceneId, u64>,
    owed: Option<Slot>,
}

/// What is live before some code: `reads`, and what is live after it and in `passes`.
#[derive(Clone, Copy)]
struct Flow {
    reads: u64,
    passes: u64,
}

impl Flow {
    const NOTHING: Self = Self::reading(0);

    const fn reading(reads: u64) -> Self {
        Self { reads, passes: u64::MAX }
    }

    const fn stopping(reads: u64) -> Self {
        Self { reads, passes: 0 }
    }

    fn then(self, next: Self) -> Self {
        Self { reads: self.before(next.reads), passes: self.passes & next.passes }
    }

    fn or(self, other: Self) -> Self {
        Self { reads: self.reads | other.reads, passes: self.passes | other.passes }
    }

    fn before(self, after: u64) -> u64 {
        self.reads | after & self.passes
    }
}

struct Analysis<'a> {
    pack: &'a Pack,
    bits: HashMap<Slot, u64>,
    /// The accumulator and what is owed to it.
    debt: Option<[Slot; 2]>,
    on_entry: IdVec<SceneId, u64>,
    at_goto: u64,
    /// What each script, table, formula and text does, by sort and index, once this pass has looked.
    known: HashMap<(u8, usize), Flow>,
}

impl Liveness {
    pub(super) fn new(
        pack: &Pack,
        found: &Relevance<'_>,
        keyed: &[Slot],
        accumulator: Option<Slot>,
    ) -> Self {
        let is_stat = |slot: &Slot| {
            matches!(pack.slots[*slot].meaning, Meaning::Stat(_)) && found.opaque[slot.index()]
        };
        let stats: Vec<_> = keyed.iter().copied().filter(is_stat).take(MOST_STATS).collect();
        let mut debt = None;
        visit::statements(pack, |statement, _| {
            if let Statement::Assign(Target::Slot(total), Some(Arithmetic::Add), Expr::Slot(part)) =
                statement
                && Some(*total) == accumulator
                && stats.contains(part)
            {
                debt = debt.or(Some([*total, *part]));
            }
        });
        let mut bits: HashMap<_, _> =
            stats.iter().zip(0..).map(|(&slot, bit)| (slot, 1 << bit)).collect();
        debt.iter().flatten().for_each(|&slot| *bits.entry(slot).or_default() |= NOT_OWED);
        let nothing = || pack.scenes.iter().map(|_| 0).collect::<IdVec<_, _>>();
        let (mut analysis, mut live) = (
            Analysis { pack, bits, debt, on_entry: nothing(), at_goto: 0, known: HashMap::new() },
            nothing(),
        );
        for _ in 0..MOST_PASSES {
            if !analysis.pass(&mut live) {
                return Self { stats, live, owed: debt.map(|[_, owed]| owed) };
            }
        }
        Self::default()
    }

    pub(crate) fn dead_in(&self, scene: SceneId) -> impl Iterator<Item = Slot> {
        let live = self.live.get(scene.index()).copied().unwrap_or(u64::MAX);
        self.stats
            .iter()
            .zip(0..)
            .filter(move |(_, bit)| live & 1 << bit == 0)
            .map(|(&slot, _)| slot)
    }

    /// The stat that can be added to the first accumulator at once while this scene waits.
    pub(crate) fn owed_in(&self, scene: SceneId) -> Option<Slot> {
        self.owed.filter(|&owed| {
            self.live[scene] & NOT_OWED == 0 && self.dead_in(scene).all(|dead| dead != owed)
        })
    }
}

impl Analysis<'_> {
    /// Says whether anything changed. In a room, every stat counts as live.
    fn pass(&mut self, live: &mut IdVec<SceneId, u64>) -> bool {
        let pack = self.pack;
        self.known.clear();
        let whens = pack
            .endings
            .iter()
            .filter_map(|ending| Some((ending.outcome, &ending.when.as_ref()?.0)));
        let (mut at_wait, mut at_goto) = (self.said(pack.header.status), 0);
        for (outcome, when) in whens {
            at_wait |= self.reads(when);
            at_goto |= if outcome == crate::pack::Outcome::Lose { self.reads(when) } else { 0 };
        }
        // Any ending's text may be the next thing to be worked out.
        let at_end = pack.endings.iter().fold(0, |reads, ending| reads | self.said(ending.text));
        self.at_goto = at_goto | at_end;
        let mut changed = false;
        for id in pack.scenes.ids().rev() {
            let scene = &pack.scenes[id];
            let waiting = at_wait | at_end | live[id] | self.menu(scene);
            let locals = scene.locals.iter().fold(0, |reads, start| reads | self.reads(start));
            let on_entry = locals
                | self.rule(&scene.entry).before(if scene.waits() {
                    waiting
                } else {
                    at_wait | at_end
                });
            changed |= (live[id], self.on_entry[id]) != (waiting, on_entry);
            (live[id], self.on_entry[id]) = (waiting, on_entry);
        }
        changed
    }

    fn menu(&mut self, scene: &Scene) -> u64 {
        let pack = self.pack;
        let has_rules =
            |&verb: &crate::value::VerbId| pack.verbs[verb].authored || !pack.rooms.is_empty();
        if scene.verbs.iter().chain(&pack.offered.free_with_rules).any(has_rules)
            || pack
                .items
                .iter()
                .zip(pack.all_items())
                .any(|(_, item)| self.said(pack.things[item].text) != 0)
        {
            return u64::MAX;
        }
        let mut reads = self.said(scene.text);
        for choice in &scene.choices {
            reads |= self.rule(&choice.rule).reads
                | self.said(Some(choice.text))
                | self.said(choice.otherwise);
            reads |= choice
                .each
                .iter()
                .chain(choice.needs.iter().map(|(needs, _)| needs))
                .fold(0, |reads, expr| reads | self.reads(expr));
        }
        if let Some(ask) = &scene.ask {
            reads |= self.rule(&ask.rule).reads | self.said(ask.otherwise);
            reads |= ask
                .bounds
                .iter()
                .flatten()
                .chain(ask.needs.iter().map(|(needs, _)| needs))
                .fold(0, |reads, expr| reads | self.reads(expr));
        }
        reads
    }

    fn remembered(&mut self, key: (u8, usize), work_out: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.known.get(&key).copied().unwrap_or_else(|| {
            let flow = work_out(self);
            self.known.insert(key, flow);
            flow
        })
    }

    fn reads(&mut self, expr: &Expr) -> u64 {
        let pack = self.pack;
        let own = match expr {
            Expr::Slot(slot) => self.bits.get(slot).copied().unwrap_or(0),
            Expr::Formula(id, ..) => {
                self.remembered((0, id.index()), |analysis| {
                    Flow::reading(analysis.reads(&pack.formulas[*id].value))
                })
                .reads
            }
            Expr::Text(text) => self.holes(*text),
            _ => 0,
        };
        expr.children().fold(own, |reads, child| reads | self.reads(child))
    }

    fn holes(&mut self, text: TextId) -> u64 {
        let variants = &self.pack.texts[text].variants;
        let flow = self.remembered((1, text.index()), |analysis| {
            let mut reads = 0;
            for parts in variants {
                visit::holes(parts, &mut |hole| reads |= analysis.reads(hole));
                visit::parts_in(parts, &mut |part| {
                    if let crate::script::Part::Text(inner) = part {
                        reads |= analysis.holes(*inner);
                    }
                });
            }
            Flow::reading(reads)
        });
        flow.reads
    }

    fn said(&mut self, text: Option<TextId>) -> u64 {
        text.filter(|&text| self.pack.texts[text].risky).map_or(0, |text| self.holes(text))
    }

    fn rule(&mut self, rule: &Rule) -> Flow {
        let condition = rule.condition.as_ref().map_or(0, |(condition, _)| self.reads(condition));
        Flow::reading(condition | self.said(rule.say)).then(self.block(&rule.body))
    }

    fn block(&mut self, block: &[(Statement, Span)]) -> Flow {
        block
            .iter()
            .rev()
            .fold(Flow::NOTHING, |rest, (statement, _)| self.statement(statement, rest).then(rest))
    }

    /// `rest` is what follows it in its own block.
    fn statement(&mut self, statement: &Statement, rest: Flow) -> Flow {
        let pack = self.pack;
        let operands = visit::operands(statement)
            .into_iter()
            .fold(0, |reads, operand| reads | self.reads(operand));
        let own = match statement {
            Statement::Assign(Target::Slot(slot), operator, value) => {
                let bit = self.bits.get(slot).copied().unwrap_or(0);
                match (self.debt, operator, value) {
                    (Some([total, owed]), Some(Arithmetic::Add), Expr::Slot(part))
                        if [total, owed] == [*slot, *part] =>
                    {
                        let owed = operands & !NOT_OWED;
                        let is_settled = (rest.reads | rest.passes) & owed == 0;
                        return if is_settled {
                            Flow { reads: owed, passes: !NOT_OWED }
                        } else {
                            Flow::reading(operands)
                        };
                    }
                    // Sums can be made in any order.
                    (Some([total, _]), ..) if total == *slot => Flow::NOTHING,
                    (_, Some(_), _) => Flow::reading(bit),
                    (_, None, _) => Flow { reads: bit & NOT_OWED, passes: !bit },
                }
            }
            Statement::If(arms) => {
                let has_else = arms
                    .last()
                    .is_some_and(|(condition, _)| condition.constant() == Some(Value::TRUE));
                arms.iter().fold(
                    if has_else { Flow::stopping(0) } else { Flow::NOTHING },
                    |flow, (_, block)| flow.or(self.block(block)),
                )
            }
            Statement::For(_, _, block) => Flow::reading(self.block(block).reads),
            Statement::Say(text) => Flow::reading(self.said(Some(*text))),
            // The game goes back to where it waited, and the values from there are all that count.
            Statement::Fail(text) => Flow::stopping(self.said(*text)),
            Statement::Run(script, _) => self.remembered((2, script.index()), |analysis| {
                analysis.block(&pack.scripts[*script].body)
            }),
            Statement::Roll(table) => self.remembered((3, table.index()), |analysis| {
                pack.tables[*table].rows.iter().fold(Flow::stopping(0), |flow, row| {
                    flow.or(Flow::stopping(analysis.reads(&row.weight.0)))
                        .or(analysis.rule(&row.rule))
                })
            }),
            Statement::GotoScene(scene, _) => Flow::stopping(self.at_goto | self.on_entry[*scene]),
            Statement::GotoRoom(_) | Statement::Leave => Flow::stopping(u64::MAX),
            Statement::End(_) => Flow::stopping(self.at_goto),
            Statement::Assign(..) | Statement::Move(..) | Statement::Equip(_) => Flow::NOTHING,
        };
        Flow::reading(operands).then(own)
    }
}
