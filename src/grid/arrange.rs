//! Gives every room a level and a cell, by fitting components together.

use std::collections::VecDeque;

use super::{Cell, Link, Spot, between, component};
use crate::value::{HashMap, HashSet};

/// How far from the room that leads to it a component may be put, before it goes under all the rest.
const REACH: i32 = 4;

/// A link as one of its two rooms sees it.
#[derive(Clone, Copy)]
struct Neighbour {
    to: usize,
    step: Option<Cell>,
    climb: i32,
}

#[derive(Default)]
struct Level {
    /// The cells of rooms, and of the lines between them.
    taken: HashSet<Cell>,
    /// The first row below all of those.
    bottom: i32,
}

/// A spot for each of `count` rooms. Room 0 is on level 0, and when not all links can be
/// straight, those nearest to it are preferred.
pub(crate) fn arrange(count: usize, links: &[Link]) -> Vec<Spot> {
    let ways = ways(count, links);
    let mut spots: Vec<Option<Spot>> = vec![None; count];
    let mut levels: HashMap<i32, Level> = HashMap::new();
    let (mut budget, mut latest) = (200_000 + 200 * count, Spot::default());
    for root in 0..count {
        let mut queue = VecDeque::from([(root, latest)]);
        while let Some((first, near)) = queue.pop_front() {
            if spots[first].is_some() {
                continue;
            }
            let (rooms, exits) = gather(first, &ways);
            let (cells, pairs) = component::lay_out(&exits, &mut budget);
            let mut shape = cells.clone();
            shape.extend(pairs.iter().flat_map(|&[from, to]| between(cells[from], cells[to])));
            // Each pull is the offset that would put a room on top of one that it is linked to.
            let pull = |spot: Spot, cell: Cell| [spot.cell[0] - cell[0], spot.cell[1] - cell[1]];
            let mut pulls = vec![pull(near, cells[0])];
            for (&room, &cell) in rooms.iter().zip(&cells) {
                let placed = ways[room].iter().filter_map(|way| spots[way.to]);
                pulls.extend(placed.map(|spot| pull(spot, cell)));
            }
            let offset = levels.entry(near.level).or_default().fit(&shape, &pulls);
            for (&room, cell) in rooms.iter().zip(cells) {
                let spot = Spot { level: near.level, cell: shifted(cell, offset) };
                spots[room] = Some(spot);
                if room == root {
                    latest = spot;
                }
                let onward = ways[room].iter().filter(|way| way.step.is_none());
                queue.extend(
                    onward.map(|way| (way.to, Spot { level: spot.level + way.climb, ..spot })),
                );
            }
        }
    }
    spots.into_iter().flatten().collect()
}

fn ways(count: usize, links: &[Link]) -> Vec<Vec<Neighbour>> {
    let mut ways = vec![Vec::new(); count];
    let links = links.iter().filter(|link| link.from != link.to);
    for &Link { from, to, direction } in links.clone() {
        ways[from].push(Neighbour { to, step: direction.step(), climb: direction.climb() });
    }
    for &Link { from, to, direction } in links {
        let step = direction.step().map(|[across, down]| [-across, -down]);
        ways[to].push(Neighbour { to: from, step, climb: -direction.climb() });
    }
    ways
}

/// The rooms of a component, nearest first, and its exits between their positions in that list.
fn gather(first: usize, ways: &[Vec<Neighbour>]) -> (Vec<usize>, Vec<(usize, usize, Cell)>) {
    let (mut rooms, mut exits) = (vec![first], Vec::new());
    let mut numbers: HashMap<usize, usize> = [(first, 0)].into_iter().collect();
    let mut from = 0;
    while let Some(&room) = rooms.get(from) {
        for way in &ways[room] {
            let Some(step) = way.step else { continue };
            let to = *numbers.entry(way.to).or_insert_with(|| {
                rooms.push(way.to);
                rooms.len() - 1
            });
            exits.push((from, to, step));
        }
        from += 1;
    }
    (rooms, exits)
}

fn shifted(cell: Cell, by: Cell) -> Cell {
    [cell[0] + by[0], cell[1] + by[1]]
}

impl Level {
    /// Reserves cells for a shape, and returns its offset: the free one with the least sum of
    /// squared distances to the offsets in `pulls`.
    fn fit(&mut self, shape: &[Cell], pulls: &[Cell]) -> Cell {
        let square = |[across, down]: Cell| i64::from(across).pow(2) + i64::from(down).pow(2);
        let cost = |at: Cell| -> i64 {
            pulls.iter().take(16).map(|pull| square([at[0] - pull[0], at[1] - pull[1]])).sum()
        };
        let around = || (-REACH..=REACH).rev();
        let near = around().flat_map(|down| around().map(move |across| [across, down]));
        let free = near
            .map(|by| shifted(pulls[0], by))
            .filter(|&at| shape.iter().all(|&cell| !self.taken.contains(&shifted(cell, at))));
        // Ties go to the middle column, as a page has more room downward than across.
        let offset = free.min_by_key(|&at| (cost(at), at[0].abs() / 2)).unwrap_or_else(|| {
            [0, self.bottom - shape.iter().map(|cell| cell[1]).min().unwrap_or_default()]
        });
        for &cell in shape {
            let cell = shifted(cell, offset);
            self.taken.insert(cell);
            self.bottom = self.bottom.max(cell[1] + 1);
        }
        offset
    }
}
