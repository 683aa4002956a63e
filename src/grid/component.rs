//! Lays out one connected component of the graph of compass exits.
//!
//! An exit says only that one room is in line with another, or beyond it, so each axis is a system
//! of difference constraints. The cells are kept a solution of it as exits are added, which
//! stretches the short side of a loop. An exit that contradicts the earlier ones is left out.

use std::collections::VecDeque;

use super::{Cell, between};
use crate::value::{HashMap, HashSet};

/// On an axis, `high` is at least `gap` beyond `low`.
#[derive(Clone, Copy)]
struct Constraint {
    axis: usize,
    low: usize,
    high: usize,
    gap: i32,
}

/// The lengths of `added` and `moves`, for `rewind` to go back to.
#[derive(Clone, Copy)]
struct Checkpoint(usize, usize);

/// Two rooms in one cell, or a room on the line between two others.
struct Overlap {
    room: usize,
    with: [usize; 2],
}

struct Component<'a> {
    cells: Vec<Cell>,
    /// For each room, the constraints that it is part of.
    constraints: Vec<Vec<Constraint>>,
    added: Vec<Constraint>,
    moves: Vec<(usize, Cell)>,
    lines: Vec<[usize; 2]>,
    /// The work left. When it runs out, further exits are drawn as notes instead of straight lines.
    budget: &'a mut usize,
}

/// A cell of its own for each room, and the pairs of rooms that lie as their exits say. Each exit
/// is `(from, to, step)`, and leaves room 0 or a room that an earlier one leads to. Rooms are
/// numbered in the order in which the exits reach them.
pub(super) fn lay_out(
    exits: &[(usize, usize, Cell)],
    budget: &mut usize,
) -> (Vec<Cell>, Vec<[usize; 2]>) {
    let mut component = Component {
        cells: vec![[0, 0]],
        constraints: vec![Vec::new()],
        added: Vec::new(),
        moves: Vec::new(),
        lines: Vec::new(),
        budget,
    };
    let mut joined = HashSet::new();
    for &(from, to, step) in exits {
        if to == component.cells.len() {
            component.cells.push([0, 1].map(|axis| component.cells[from][axis] + step[axis]));
            component.constraints.push(Vec::new());
        }
        let pair = [from.min(to), from.max(to)];
        if !joined.contains(&pair) && component.join(from, to, step) {
            joined.insert(pair);
            component.lines.push(pair);
        }
    }
    component.remove_overlaps();
    component.spread();
    (component.cells, component.lines)
}

impl Component<'_> {
    fn join(&mut self, from: usize, to: usize, step: Cell) -> bool {
        let checkpoint = self.checkpoint();
        let fits = [0, 1].into_iter().all(|axis| {
            let mut constraint =
                |low, high, gap| self.require(Constraint { axis, low, high, gap }, true);
            match step[axis] {
                0 => constraint(from, to, 0) && constraint(to, from, 0),
                1 => constraint(from, to, 1),
                _ => constraint(to, from, 1),
            }
        });
        if !fits {
            self.rewind(checkpoint);
        }
        fits
    }

    /// Makes a constraint hold, by pushing its high room onward or else its low room back, and then
    /// relaxing the constraints on each room that moved, as in Bellman-Ford. Fails if the other room
    /// would have to move too, since the constraints then form a positive cycle.
    fn require(&mut self, constraint: Constraint, onward: bool) -> bool {
        self.added.push(constraint);
        self.constraints[constraint.low].push(constraint);
        self.constraints[constraint.high].push(constraint);
        let (axis, fixed) =
            (constraint.axis, if onward { constraint.low } else { constraint.high });
        let mut queue = VecDeque::from([constraint]);
        while let Some(Constraint { low, high, gap, .. }) = queue.pop_front() {
            let lack = self.cells[low][axis] + gap - self.cells[high][axis];
            if lack <= 0 {
                continue;
            }
            let (room, shift) = if onward { (high, lack) } else { (low, -lack) };
            if room == fixed || !self.spend(self.constraints[room].len()) {
                return false;
            }
            self.moves.push((room, self.cells[room]));
            self.cells[room][axis] += shift;
            let follows = |next: &&Constraint| {
                next.axis == axis && room == if onward { next.low } else { next.high }
            };
            queue.extend(self.constraints[room].iter().filter(follows));
        }
        true
    }

    fn spend(&mut self, work: usize) -> bool {
        *self.budget = self.budget.saturating_sub(work);
        *self.budget > 0
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.added.len(), self.moves.len())
    }

    fn rewind(&mut self, Checkpoint(constraints, moves): Checkpoint) {
        for constraint in self.added.drain(constraints..) {
            self.constraints[constraint.low].pop();
            self.constraints[constraint.high].pop();
        }
        for (room, cell) in self.moves.drain(moves..).rev() {
            self.cells[room] = cell;
        }
    }

    /// The overlaps, and the length of all the lines.
    fn measure(&mut self) -> (Vec<Overlap>, usize) {
        let (mut overlaps, mut taken) = (Vec::new(), HashMap::new());
        for (room, &cell) in self.cells.iter().enumerate() {
            let first = *taken.entry(cell).or_insert(room);
            overlaps.extend((first != room).then_some(Overlap { room, with: [first; 2] }));
        }
        let mut length = 0;
        for &with in &self.lines {
            let [from, to] = with.map(|room| self.cells[room]);
            length += (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])) as usize;
            let crossed = between(from, to).find_map(|cell| taken.get(&cell));
            overlaps.extend(crossed.map(|&room| Overlap { room, with }));
        }
        self.spend(self.cells.len() + length);
        (overlaps, length)
    }

    /// Ends each overlap by the move that leaves the fewest others, and then the shortest lines.
    fn remove_overlaps(&mut self) {
        let mut tried = HashSet::new();
        while *self.budget > 0 {
            let mut overlaps = self.measure().0.into_iter();
            let Some(Overlap { room, with }) = overlaps.find(|it| tried.insert((it.room, it.with)))
            else {
                return;
            };
            let mut best = None;
            for way in 0..8 {
                let checkpoint = self.checkpoint();
                if self.step_aside(room, with, way) {
                    let (overlaps, length) = self.measure();
                    let cost = (overlaps.len(), length, way);
                    best = Some(best.map_or(cost, |best| cost.min(best)));
                }
                self.rewind(checkpoint);
            }
            let checkpoint = self.checkpoint();
            if best.is_some_and(|(.., way)| !self.step_aside(room, with, way)) {
                self.rewind(checkpoint);
            }
        }
    }

    /// The bits of `way` choose the axis, the side, and which room moves.
    fn step_aside(&mut self, room: usize, others: [usize; 2], way: usize) -> bool {
        others.into_iter().all(|other| {
            let (low, high) = if way & 2 == 0 { (other, room) } else { (room, other) };
            self.require(Constraint { axis: way & 1, low, high, gap: 1 }, way & 4 == 0)
        })
    }

    /// Moves each room that still shares a cell to a free one in its row.
    fn spread(&mut self) {
        let mut taken: HashSet<Cell> = self.cells.iter().copied().collect();
        let (mut kept, mut tried_to) = (HashSet::new(), HashMap::new());
        for cell in &mut self.cells {
            if !kept.insert(*cell) {
                let column = tried_to.entry(*cell).or_insert(cell[0]);
                while !taken.insert([*column, cell[1]]) {
                    *column += 1;
                }
                cell[0] = *column;
            }
        }
    }
}
