//! Lays out one patch: rooms that are joined by points of the compass.
//!
//! An exit says only that one room is in line with another, or beyond it, so each axis is a system
//! of difference constraints. The cells are kept a solution of it as exits are added, which
//! stretches the short side of a loop. An exit that contradicts the earlier ones is left out.

use std::collections::VecDeque;

use super::{Cell, between};
use crate::value::{HashMap, HashSet};

/// On an axis, `high` is at least `gap` beyond `low`.
#[derive(Clone, Copy)]
struct Order {
    axis: usize,
    low: usize,
    high: usize,
    gap: i32,
}

/// How much of the orders and of the moves there was, to go back to.
#[derive(Clone, Copy)]
struct Mark(usize, usize);

/// Two rooms in one cell, or a room on the line between two others.
struct Clash {
    room: usize,
    with: [usize; 2],
}

struct Patch<'a> {
    cells: Vec<Cell>,
    /// For each room, the orders that it is part of.
    orders: Vec<Vec<Order>>,
    added: Vec<Order>,
    moves: Vec<(usize, Cell)>,
    lines: Vec<[usize; 2]>,
    /// Runs out on a huge tangle, which then keeps more crooked exits instead of taking long.
    effort: &'a mut usize,
}

/// A cell of its own for each room, and the pairs of rooms that lie as their exits say. Each exit
/// is `(from, to, step)`, and leaves room 0 or a room that an earlier one leads to. Rooms are
/// numbered in the order in which the exits reach them.
pub(super) fn lay_out(
    exits: &[(usize, usize, Cell)],
    effort: &mut usize,
) -> (Vec<Cell>, Vec<[usize; 2]>) {
    let mut patch = Patch {
        cells: vec![[0, 0]],
        orders: vec![Vec::new()],
        added: Vec::new(),
        moves: Vec::new(),
        lines: Vec::new(),
        effort,
    };
    let mut joined = HashSet::new();
    for &(from, to, step) in exits {
        if to == patch.cells.len() {
            patch.cells.push([0, 1].map(|axis| patch.cells[from][axis] + step[axis]));
            patch.orders.push(Vec::new());
        }
        let pair = [from.min(to), from.max(to)];
        if !joined.contains(&pair) && patch.join(from, to, step) {
            joined.insert(pair);
            patch.lines.push(pair);
        }
    }
    patch.untangle();
    patch.spread();
    (patch.cells, patch.lines)
}

impl Patch<'_> {
    fn join(&mut self, from: usize, to: usize, step: Cell) -> bool {
        let mark = self.mark();
        let fits = [0, 1].into_iter().all(|axis| {
            let mut order = |low, high, gap| self.require(Order { axis, low, high, gap }, true);
            match step[axis] {
                0 => order(from, to, 0) && order(to, from, 0),
                1 => order(from, to, 1),
                _ => order(to, from, 1),
            }
        });
        if !fits {
            self.rewind(mark);
        }
        fits
    }

    /// Makes an order hold, by pushing its high room onward or else its low room back, along with
    /// all that must follow. Fails if that comes round to the other room.
    fn require(&mut self, order: Order, onward: bool) -> bool {
        self.added.push(order);
        self.orders[order.low].push(order);
        self.orders[order.high].push(order);
        let (axis, fixed) = (order.axis, if onward { order.low } else { order.high });
        let mut queue = VecDeque::from([order]);
        while let Some(Order { low, high, gap, .. }) = queue.pop_front() {
            let lack = self.cells[low][axis] + gap - self.cells[high][axis];
            if lack <= 0 {
                continue;
            }
            let (room, shift) = if onward { (high, lack) } else { (low, -lack) };
            if room == fixed || !self.spend(self.orders[room].len()) {
                return false;
            }
            self.moves.push((room, self.cells[room]));
            self.cells[room][axis] += shift;
            let follows = |next: &&Order| {
                next.axis == axis && room == if onward { next.low } else { next.high }
            };
            queue.extend(self.orders[room].iter().filter(follows));
        }
        true
    }

    fn spend(&mut self, work: usize) -> bool {
        *self.effort = self.effort.saturating_sub(work);
        *self.effort > 0
    }

    fn mark(&self) -> Mark {
        Mark(self.added.len(), self.moves.len())
    }

    fn rewind(&mut self, Mark(orders, moves): Mark) {
        for order in self.added.drain(orders..) {
            self.orders[order.low].pop();
            self.orders[order.high].pop();
        }
        for (room, cell) in self.moves.drain(moves..).rev() {
            self.cells[room] = cell;
        }
    }

    /// The clashes, and the length of all the lines.
    fn survey(&mut self) -> (Vec<Clash>, usize) {
        let (mut clashes, mut taken) = (Vec::new(), HashMap::new());
        for (room, &cell) in self.cells.iter().enumerate() {
            let first = *taken.entry(cell).or_insert(room);
            clashes.extend((first != room).then_some(Clash { room, with: [first; 2] }));
        }
        let mut length = 0;
        for &with in &self.lines {
            let [from, to] = with.map(|room| self.cells[room]);
            length += (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])) as usize;
            let crossed = between(from, to).find_map(|cell| taken.get(&cell));
            clashes.extend(crossed.map(|&room| Clash { room, with }));
        }
        self.spend(self.cells.len() + length);
        (clashes, length)
    }

    /// Ends each clash by the move that leaves the fewest others, and then the shortest lines.
    fn untangle(&mut self) {
        let mut tried = HashSet::new();
        while *self.effort > 0 {
            let mut clashes = self.survey().0.into_iter();
            let Some(Clash { room, with }) = clashes.find(|it| tried.insert((it.room, it.with)))
            else {
                return;
            };
            let mut best = None;
            for way in 0..8 {
                let mark = self.mark();
                if self.step_aside(room, with, way) {
                    let (clashes, length) = self.survey();
                    let cost = (clashes.len(), length, way);
                    best = Some(best.map_or(cost, |best| cost.min(best)));
                }
                self.rewind(mark);
            }
            let mark = self.mark();
            if best.is_some_and(|(.., way)| !self.step_aside(room, with, way)) {
                self.rewind(mark);
            }
        }
    }

    /// The bits of `way` choose the axis, the side, and who gives way.
    fn step_aside(&mut self, room: usize, others: [usize; 2], way: usize) -> bool {
        others.into_iter().all(|other| {
            let (low, high) = if way & 2 == 0 { (other, room) } else { (room, other) };
            self.require(Order { axis: way & 1, low, high, gap: 1 }, way & 4 == 0)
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
