//! Puts rooms on a grid by the compass directions of their exits, and draws the grid in text.
//! The player's `map` and the author's `tallow map` share it. Rooms are numbered by the caller.
//! Imports `value` and `pack`.

mod arrange;
mod component;
mod sheet;
mod visited;
mod wrap;

pub(crate) use arrange::arrange;
pub(crate) use sheet::{Connector, Sheet};
pub(crate) use visited::{Visited, lay_out_visited};
pub(crate) use wrap::wrap;

use crate::value::DirectionId;

/// A column and a row. Columns grow eastward, and rows southward.
pub(crate) type Cell = [i32; 2];

/// An exit between two of the rooms that are being laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) direction: DirectionId,
}

/// Where a room is drawn. No two rooms have the same spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    /// How many flights up it is from the first room.
    pub(crate) level: i32,
    pub(crate) cell: Cell,
}

impl DirectionId {
    /// One cell this way, for the eight points of the compass.
    pub(crate) fn step(self) -> Option<Cell> {
        const STEPS: [Cell; 8] =
            [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, 1], [-1, -1], [1, 1]];
        STEPS.get(self.0 as usize).copied()
    }

    /// 1 for up, -1 for down, and 0 for any other way.
    pub(crate) fn climb(self) -> i32 {
        match crate::pack::COMPASS.get(self.0 as usize) {
            Some(&"up") => 1,
            Some(&"down") => -1,
            _ => 0,
        }
    }
}

/// The direction in which one cell lies from another.
pub(crate) fn bearing(from: Cell, to: Cell) -> Cell {
    [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()]
}

/// The cells strictly between two that share a row, a column or a diagonal. None for any others.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let [across, down] = [(to[0] - from[0]).abs(), (to[1] - from[1]).abs()];
    let length = if across == 0 || down == 0 || across == down { across.max(down) } else { 0 };
    let step = bearing(from, to);
    (1..length).map(move |n| [from[0] + n * step[0], from[1] + n * step[1]])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::HashSet;

    fn link((from, to, direction): (usize, usize, u32)) -> Link {
        Link { from, to, direction: DirectionId(direction) }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_two_rooms_share_a_spot(links in prop::collection::vec((0..20_usize, 0..20_usize, 0..14_u32), 0..60)) {
            let spots = arrange(20, &links.into_iter().map(link).collect::<Vec<_>>());
            let distinct: HashSet<_> = spots.iter().map(|spot| (spot.level, spot.cell)).collect();
            prop_assert_eq!(distinct.len(), 20);
        }

        #[test]
        fn exits_that_fit_a_grid_are_all_straight(kept in prop::collection::vec(prop::bool::weighted(0.7), 72)) {
            let (south, east) = (1, 2);
            let all = (0..36).flat_map(|room| [(room, room + 6, south), (room, room + 1, east)]);
            let inside = |&((_, to, way), kept): &(_, bool)| kept && to < 36 && (way == south || to % 6 != 0);
            let links: Vec<_> = all.zip(kept).filter(inside).map(|(it, _)| link(it)).collect();
            let sheet = Sheet::new(arrange(36, &links).iter().map(|spot| spot.cell));
            for Link { from, to, direction } in links {
                prop_assert!(sheet.is_straight(from, to, direction.step().unwrap()));
            }
        }
    }

    #[test]
    fn a_room_makes_way_for_one_that_would_share_its_cell() {
        // North, east, south and west again, which ends in a fifth room and not in the first.
        let links = [(0, 1, 0), (1, 2, 2), (2, 3, 1), (3, 4, 3)].map(link);
        let sheet = Sheet::new(arrange(5, &links).iter().map(|spot| spot.cell));
        assert!(links.iter().all(|it| sheet.is_straight(
            it.from,
            it.to,
            it.direction.step().unwrap()
        )));
    }
}
