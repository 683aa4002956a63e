//! Finds the terms that may draw or fault, which a slice must keep even where their value is unused.
//!
//! Overflow is judged by a bound on the size of each number. A sum has no bound of its own, so it is
//! taken to be added to for at most [`HORIZON`] turns.

use fixedbitset::FixedBitSet;

use super::relaxation::Relaxation;
use super::values::Values;
use crate::effects::{Effect, Opaque, Target, Term, Terms, each_effect};
use crate::script::Arithmetic;
use crate::value::{Id, Number, Slot, TermId, Value};

const HORIZON: f64 = 10_000.0;
/// A bound that still grows after this many passes feeds on itself, and is taken to be infinite.
const PASSES_BEFORE_WIDENING: usize = 8;

/// For each term, whether working it out may draw or fault.
pub(super) fn eventful_terms(relaxation: &mut Relaxation<'_>) -> FixedBitSet {
    let terms = &relaxation.effects.terms;
    let has_arithmetic = terms.ids().any(|term| matches!(terms[term], Term::Arithmetic(..)));
    let sizes = if has_arithmetic { sizes(relaxation) } else { Vec::new() };
    let mut eventful = FixedBitSet::with_capacity(terms.len());
    for id in terms.ids().filter(|&id| !terms.is_pure(id)) {
        let own = match terms[id] {
            Term::Arithmetic(operator, [_, right]) => {
                sizes[id.index()] > Number::MAX.to_f64()
                    || operator.divides() && relaxation.values(right).contains(Value::ZERO)
            }
            Term::Opaque(sort, _) => matches!(sort, Opaque::MayFault | Opaque::Narration),
            ref term => term.is_draw(),
        };
        eventful.set(id.index(), own || terms[id].children().any(|child| eventful[child.index()]));
    }
    eventful
}

/// What an effect adds to its target, if that is all it does to it.
pub(super) fn addend(terms: &Terms, target: Target, value: TermId) -> Option<TermId> {
    let Term::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, [old, added]) = terms[value]
    else {
        return None;
    };
    let own = match target {
        Target::Slot(slot) => Term::Slot(slot),
        Target::Variable(variable) => Term::Variable(variable),
        Target::Property(property, thing) => Term::Property(property, thing),
    };
    (terms[old] == own).then_some(added)
}

/// The cells that cannot be accumulators. A search gives an accumulator values that play never
/// does, far below zero among them, and the step also runs what is outside the slice. There such a
/// value could overflow, be a divisor of zero, or turn a guard that always goes one way.
pub(super) fn fragile_cells(relaxation: &mut Relaxation<'_>, sliced: &FixedBitSet) -> FixedBitSet {
    let effects = relaxation.effects;
    let (terms, mut waiting) = (&effects.terms, Vec::<TermId>::new());
    for id in terms.ids().filter(|id| !sliced[id.index()]) {
        let Term::Arithmetic(operator, [left, right]) = terms[id] else { continue };
        let enlarges = match operator {
            Arithmetic::Multiply => true,
            Arithmetic::Divide => least_size(&relaxation.values(right)) < 1.0,
            _ => false,
        };
        waiting.extend(enlarges.then_some(left));
        waiting.extend((enlarges || operator.divides()).then_some(right));
    }
    let mut assigned: Vec<Vec<TermId>> = vec![Vec::new(); relaxation.cells().len()];
    for block in effects.blocks() {
        each_effect(block, &mut |effect, _| {
            if let Effect::Set(target, value) = *effect {
                waiting.extend(addend(terms, target, value));
                for cell in relaxation.cells_of(target) {
                    assigned[cell].push(value);
                }
            } else if let Effect::When(_) = effect {
                waiting.extend(effect.terms().filter(|&it| relaxation.values(it).is_single()));
            }
        });
    }
    let mut fragile = FixedBitSet::with_capacity(assigned.len());
    let mut visited = FixedBitSet::with_capacity(terms.len());
    while let Some(id) = waiting.pop() {
        let cells = match terms[id] {
            _ if visited.put(id.index()) => continue,
            Term::Slot(slot) => vec![slot.index()],
            // In the slice, an accumulator is only compared, and a search follows that exactly.
            _ if sliced[id.index()] => continue,
            Term::Variable(variable) => vec![relaxation.cell_of(variable)],
            Term::Property(property, thing) => {
                relaxation.cells_of(Target::Property(property, thing))
            }
            _ => Vec::new(),
        };
        for cell in cells {
            fragile.insert(cell);
            waiting.append(&mut assigned[cell]);
        }
        waiting.extend(terms[id].children());
    }
    fragile
}

fn size(values: &Values) -> f64 {
    let size = |end: Value| match end {
        Value::MIN | Value::MAX => f64::INFINITY,
        _ => end.number().to_f64().abs(),
    };
    values.ends().map_or(0.0, |(low, high)| size(low).max(size(high)))
}

/// For each term that is a number, a bound on its distance from zero.
fn sizes(relaxation: &mut Relaxation<'_>) -> Vec<f64> {
    let (pack, effects) = (relaxation.pack, relaxation.effects);
    let (terms, additions) = (&effects.terms, HORIZON * effects.most_steps.max(100.0));
    let mut cells: Vec<_> = relaxation.cells().iter().map(size).collect();
    let is_open: Vec<_> = cells.iter().map(|size| size.is_infinite()).collect();
    let mut assignments = Vec::new();
    for block in effects.blocks() {
        each_effect(block, &mut |effect, _| {
            if let Effect::Set(target, value) = *effect {
                let open = relaxation.cells_of(target).into_iter().filter(|&cell| is_open[cell]);
                assignments.extend(open.map(|cell| (cell, value, addend(terms, target, value))));
            }
        });
    }
    let at_origin = |cell: usize| {
        let slot = (cell < pack.slots.len()).then(|| Slot::new(cell));
        let held = slot.map_or(0.0, |slot| size(&Values::one(relaxation.origin.get(slot))));
        held + if slot == Some(Slot::TURNS) { HORIZON } else { 0.0 }
    };
    let open_cells: Vec<_> =
        (0..cells.len()).filter(|&cell| is_open[cell]).map(|it| (it, at_origin(it))).collect();
    for &(cell, size) in &open_cells {
        cells[cell] = size;
    }
    let (mut sizes, mut bases, mut steps) = (Vec::new(), cells.clone(), vec![0.0_f64; cells.len()]);
    for pass in 0.. {
        sizes.clear();
        for id in terms.ids() {
            sizes.push(size_of_term(relaxation, id, &cells, &sizes));
        }
        for &(cell, value, added) in &assignments {
            let (bound, term) =
                added.map_or((&mut bases[cell], value), |added| (&mut steps[cell], added));
            *bound = bound.max(sizes[term.index()]);
        }
        let mut has_grown = false;
        for &(cell, _) in &open_cells {
            let size = bases[cell] + additions * steps[cell];
            if size > cells[cell] {
                cells[cell] = if pass < PASSES_BEFORE_WIDENING { size } else { f64::INFINITY };
                has_grown = true;
            }
        }
        if pass == 4 * PASSES_BEFORE_WIDENING {
            for &(cell, _) in &open_cells {
                cells[cell] = f64::INFINITY;
            }
        } else if !has_grown {
            break;
        }
    }
    sizes
}

fn size_of_term(relaxation: &mut Relaxation<'_>, id: TermId, cells: &[f64], sizes: &[f64]) -> f64 {
    let of = |term: TermId| sizes[term.index()];
    match relaxation.effects.terms[id] {
        Term::Slot(slot) => cells[slot.index()],
        Term::Variable(variable) => cells[relaxation.cell_of(variable)],
        Term::Property(property, thing) => {
            let default = size(&Values::one(relaxation.pack.properties[property].default()));
            let slots = relaxation.cells_of(Target::Property(property, thing));
            slots.into_iter().map(|cell| cells[cell]).fold(default, f64::max)
        }
        Term::Arithmetic(operator, [left, right]) => match operator {
            Arithmetic::Add | Arithmetic::Subtract => of(left) + of(right),
            Arithmetic::Multiply if of(left) == 0.0 || of(right) == 0.0 => 0.0,
            Arithmetic::Multiply => of(left) * of(right),
            Arithmetic::Divide => of(left) / least_size(&relaxation.values(right)),
            Arithmetic::Remainder => of(right).min(Number::MAX.to_f64()),
            Arithmetic::Min | Arithmetic::Max => of(left).max(of(right)).min(Number::MAX.to_f64()),
        },
        Term::Round(_, inner) => of(inner) + 1.0,
        Term::Select([_, a, b]) | Term::Answer([a, b]) | Term::Random([a, b]) => of(a).max(of(b)),
        Term::Then([_, value]) => of(value),
        Term::Constant(value) => size(&Values::one(value)),
        Term::Count(ref conditions) => conditions.len() as f64,
        Term::Member(_) | Term::Draw(_) | Term::Opaque(..) | Term::TypedNumber => {
            size(&relaxation.values(id))
        }
        Term::TypedText
        | Term::Not(_)
        | Term::All(_)
        | Term::Any(_)
        | Term::Compare(..)
        | Term::SameText(_)
        | Term::Mentions(_)
        | Term::Within(_)
        | Term::InReach(_)
        | Term::LockedIn(_)
        | Term::InView(_)
        | Term::HasLight
        | Term::LightIn(_)
        | Term::Contents(_)
        | Term::Filtered(_)
        | Term::Chance(_) => 0.0,
    }
}

/// The least distance from zero of a divisor that is not zero.
fn least_size(values: &Values) -> f64 {
    let smallest_number = Number(1).to_f64();
    let of = |value: Value| size(&Values::one(value));
    match *values {
        Values::Set(ref all) => {
            all.iter().map(|&it| of(it)).filter(|&it| it > 0.0).fold(1.0, f64::min)
        }
        Values::Interval(..) if values.contains(Value::ZERO) => smallest_number,
        Values::Interval(low, high) => of(low).min(of(high)).min(1.0),
    }
}
