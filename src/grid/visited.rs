//! The map that a player sees.

use super::{Connector, Link, Sheet, arrange, wrap};
use crate::pack::{Exit, Pack};
use crate::value::{DirectionId, OrderedSet, Thing};

const WIDTH: usize = 78;
/// The columns and rows that are shown at most.
const WINDOW: [i32; 2] = [4, 5];
/// How many rooms are looked at, which bounds the cost in a pack of any size.
const NEAREST: usize = 60;

/// The visited rooms around the player's, on its level. The player's room is the first.
pub(crate) struct Visited {
    pub(crate) rooms: Vec<VisitedRoom>,
    pub(crate) sheet: Sheet,
    /// One without a far end is an exit to a room not yet visited.
    pub(crate) connectors: Vec<Connector>,
}

pub(crate) struct VisitedRoom {
    #[cfg(feature = "page")]
    pub(crate) room: Thing,
    pub(crate) name: String,
    /// The exits that no line can show, such as `up: Attic`.
    pub(crate) notes: Vec<String>,
}

impl Visited {
    /// As text. `*` marks the player's room, and `?` an exit to a room not yet visited.
    pub(crate) fn draw(&self) -> String {
        let width = Sheet::text_width(self.sheet.size[0], WIDTH).min(24);
        let text = |(index, room): (usize, &VisitedRoom)| {
            let name = format!("{}{}", if index == 0 { "*" } else { "" }, room.name);
            let parts = [name].into_iter().chain(room.notes.iter().map(|note| format!("({note})")));
            parts.flat_map(|part| wrap(&part, width, 3)).collect()
        };
        let texts: Vec<_> = self.rooms.iter().enumerate().map(text).collect();
        self.sheet.draw(&texts, &self.connectors)
    }
}

/// `here` must be a room. `name` gives what the player knows a visited room as.
pub(crate) fn lay_out_visited(
    pack: &Pack,
    here: Thing,
    visited: &dyn Fn(Thing) -> bool,
    name: &dyn Fn(Thing) -> String,
    listed: &mut dyn FnMut(&Exit) -> bool,
) -> Visited {
    let mut rooms: OrderedSet<Thing> = [here].into_iter().collect();
    let mut exits: Vec<Vec<(DirectionId, Thing)>> = Vec::new();
    let mut links = Vec::new();
    while let Some(&room) = rooms.get_index(exits.len()) {
        let shown =
            pack.room(room).exits.iter().filter(|exit| !pack.room(room).maze && listed(exit));
        let shown: Vec<_> = shown.filter_map(|exit| Some((exit.direction, exit.to?))).collect();
        for &(direction, far) in &shown {
            if visited(far) && rooms.len() < NEAREST {
                rooms.insert(far);
            }
            let from = exits.len();
            links.extend(rooms.get_index_of(&far).map(|to| Link { from, to, direction }));
        }
        exits.push(shown);
    }
    let spots = arrange(rooms.len(), &links);
    // The window grows to take in each room that it can, nearest first.
    let (mut least, mut most) = (spots[0].cell, spots[0].cell);
    let mut drawn = OrderedSet::default();
    for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| spot.level == 0) {
        let low = [0, 1].map(|axis| least[axis].min(spot.cell[axis]));
        let high = [0, 1].map(|axis| most[axis].max(spot.cell[axis]));
        if (0..2).all(|axis| high[axis] - low[axis] < WINDOW[axis]) {
            (least, most) = (low, high);
            drawn.insert(index);
        }
    }
    let sheet = Sheet::new(drawn.iter().map(|&index| spots[index].cell));
    let (mut shown, mut connectors) = (Vec::new(), Vec::new());
    for (from, &index) in drawn.iter().enumerate() {
        let (room, mut notes) = (rooms[index], Vec::new());
        for &(direction, far) in &exits[index] {
            let known = far == here || visited(far);
            let to = rooms.get_index_of(&far).and_then(|index| drawn.get_index_of(&index));
            match (direction.step(), to) {
                (Some(step), Some(to)) if sheet.is_straight(from, to, step) => {
                    let one_way = !exits[drawn[to]].iter().any(|&(_, back)| back == room);
                    connectors.push(Connector { from, to: Some(to), step, one_way, mark: None });
                }
                (Some(step), _) if !known => {
                    connectors.push(Connector {
                        from,
                        to: None,
                        step,
                        one_way: false,
                        mark: Some('?'),
                    });
                }
                _ => {
                    let name = if known { name(far) } else { "?".to_owned() };
                    let way = &pack.directions[direction].words[0];
                    notes.push(format!("{way}: {name}"));
                }
            }
        }
        shown.push(VisitedRoom {
            #[cfg(feature = "page")]
            room,
            name: name(room),
            notes,
        });
    }
    Visited { rooms: shown, sheet, connectors }
}
