//! Ways through the rooms that the player has visited.

use crate::game::Reader;
use crate::pack::{Exit, Flag, Lock};
use crate::value::{DirectionId, OrderedMap, Thing, Value};

/// Each room reached, nearest first, with the room and the exit that first led to it.
type Tree = OrderedMap<Thing, (Thing, DirectionId)>;

fn search(reader: &mut Reader<'_>, goal: Thing) -> Tree {
    let pack = reader.pack;
    let mut tree = Tree::default();
    tree.extend(reader.state.here().some().map(|here| (here, Default::default())));
    let mut next = 0;
    while let Some((&room, _)) = tree.get_index(next).filter(|_| !tree.contains_key(&goal)) {
        for exit in pack.room(room).exits.iter().filter(|_| !pack.room(room).maze) {
            if let Some(to) = exit.to.filter(|&to| {
                reader.world().visited(to) && !tree.contains_key(&to) && is_passable(reader, exit)
            }) {
                tree.insert(to, (room, exit.direction));
            }
        }
        next += 1;
    }
    tree
}

fn is_passable(reader: &mut Reader<'_>, exit: &Exit) -> bool {
    let world = reader.world();
    let unlocked = match exit.lock {
        Some(Lock::Key { key, locked }) => !world.state.is(locked) || world.has(key),
        Some(Lock::Door(door)) => {
            !world.flag(Flag::Locked, door)
                || world.pack.item(door).key.is_some_and(|key| world.has(key))
        }
        None => true,
    };
    unlocked
        && reader.is_there(exit)
        && exit.needs.as_ref().is_none_or(|needs| reader.value(&needs.0) != Ok(Value::FALSE))
}

/// The fewest moves to a room, each with the room that it should arrive in.
pub(crate) fn route(reader: &mut Reader<'_>, goal: Thing) -> Option<Vec<(DirectionId, Thing)>> {
    let (tree, mut moves, mut room) = (search(reader, goal), Vec::new(), goal);
    while room != reader.state.here() {
        let &(from, direction) = tree.get(&room)?;
        moves.push((direction, room));
        room = from;
    }
    moves.reverse();
    Some(moves)
}

pub(super) fn known_rooms(reader: &mut Reader<'_>) -> impl Iterator<Item = Thing> + use<> {
    search(reader, Thing::NOTHING).into_keys()
}
