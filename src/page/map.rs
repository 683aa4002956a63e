//! The player's map, for a page to draw.

use serde::Serialize;

use crate::grid::Cell;
use crate::play::Session;

#[derive(Debug, Serialize)]
pub(super) struct RoomMap {
    /// The player's room is the first.
    rooms: Vec<Room>,
    ways: Vec<Link>,
}

#[derive(Debug, Serialize)]
struct Room {
    name: String,
    cell: Cell,
    notes: Vec<String>,
    /// The line that walks there.
    line: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Link {
    from: usize,
    /// `None` for a room not yet visited.
    to: Option<usize>,
    step: Cell,
    one_way: bool,
}

impl RoomMap {
    pub(super) fn of(session: &mut Session) -> Option<Self> {
        let visited = session.visited()?;
        let rooms = visited.rooms.into_iter().zip(visited.sheet.cells).enumerate();
        let rooms = rooms.map(|(index, (room, cell))| Room {
            line: (index > 0).then(|| session.line_to(room.room)).flatten(),
            name: room.name,
            cell,
            notes: room.notes,
        });
        let ways = visited.connectors.iter().map(|it| Link {
            from: it.from,
            to: it.to,
            step: it.step,
            one_way: it.one_way,
        });
        Some(Self { rooms: rooms.collect(), ways: ways.collect() })
    }
}
