//! What a map says about each room and exit.

use super::items::Items;
use super::lists::shortened;
use crate::effects::{Effect, Stop, Written};
use crate::grid::{Link, Spot, arrange};
use crate::pack::{Exit, Flag, Lock, Pack};
use crate::value::{DirectionId, HashSet, OrderedSet, Span, Thing, Value};

const MOST_ITEMS: usize = 10;

pub(super) struct Rooms(pub(super) Vec<Room>);

pub(super) struct Room {
    pub(super) id: String,
    pub(super) written: Span,
    pub(super) name: String,
    pub(super) spot: Spot,
    pub(super) start: bool,
    pub(super) unreachable: bool,
    pub(super) dark: bool,
    maze: bool,
    /// What is there when the game begins, and what a rule brings there later.
    pub(super) items: Vec<String>,
    pub(super) ways: Vec<Passage>,
}

/// An exit that leads to a room.
pub(super) struct Passage {
    pub(super) to: usize,
    pub(super) direction: DirectionId,
    pub(super) name: String,
    /// Whether no exit of the far room leads back.
    pub(super) no_return: bool,
    pub(super) barrier: Option<Barrier>,
    /// The key, door or condition. A way back that is only implied does not repeat it.
    pub(super) detail: Option<String>,
}

/// What hinders an exit. The order matters: an exit with several shows the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Barrier {
    Door,
    Condition,
    Lock,
}

/// The pack's `start`, if that is a room.
fn start_room(pack: &Pack, written: &Written) -> Option<Thing> {
    let (Effect::Stop(Stop::Room(room)), _) = written.block(&pack.header.opening).last()? else {
        return None;
    };
    written.room(pack, *room)
}

impl Rooms {
    pub(super) fn new(pack: &Pack, written: &Written, unreachable: &HashSet<Span>) -> Self {
        let start = start_room(pack, written);
        let order: OrderedSet<Thing> = start.into_iter().chain(pack.all_rooms()).collect();
        let mut links = Vec::new();
        for (from, &room) in order.iter().enumerate() {
            links.extend(pack.room(room).exits.iter().filter_map(|exit| {
                Some(Link { from, to: order.get_index_of(&exit.to?)?, direction: exit.direction })
            }));
        }
        let joined: HashSet<_> = links.iter().map(|link| (link.from, link.to)).collect();
        let items = Items::new(pack, written);
        let spots = arrange(order.len(), &links).into_iter();
        let places = order.iter().zip(spots).enumerate().map(|(from, (&room, spot))| {
            let way = |exit: &Exit| {
                let to = order.get_index_of(&exit.to?)?;
                let (barrier, detail) = barrier(pack, exit);
                Some(Passage {
                    to,
                    direction: exit.direction,
                    name: pack.directions[exit.direction].words[0].clone(),
                    no_return: !joined.contains(&(to, from)),
                    barrier,
                    detail: detail.filter(|_| !exit.implied),
                })
            };
            Room {
                id: pack.id_of(room).into(),
                written: pack.things[room].key.span,
                name: pack.things[room].name.clone(),
                spot,
                start: start == Some(room),
                unreachable: unreachable.contains(&pack.things[room].key.span),
                maze: pack.room(room).maze,
                dark: pack
                    .room(room)
                    .dark
                    .as_ref()
                    .is_some_and(|dark| dark.constant() != Some(Value::FALSE)),
                items: shortened(items.list(pack, room), MOST_ITEMS),
                ways: pack.room(room).exits.iter().filter_map(way).collect(),
            }
        });
        Self(places.collect())
    }

    /// Each level with its rooms, from the top down.
    pub(super) fn levels(&self) -> Vec<(String, Vec<usize>)> {
        let level = |&room: &usize| self.0[room].spot.level;
        let mut all: Vec<usize> = (0..self.0.len()).collect();
        all.sort_by_key(|room| -level(room));
        let levels = all.chunk_by(|a, b| level(a) == level(b)).map(|rooms| {
            let name = match level(&rooms[0]) {
                0 if rooms.len() == all.len() => "Rooms".into(),
                0 => "Level 0".into(),
                level => format!("Level {level:+}"),
            };
            (name, rooms.to_vec())
        });
        levels.collect()
    }

    /// The exit that leads straight back along a passage, if there is one.
    pub(super) fn back(&self, from: usize, way: &Passage) -> Option<&Passage> {
        let opposite = way.direction.opposite()?;
        let back = |it: &&Passage| it.to == from && it.direction == opposite;
        self.0[way.to].ways.iter().find(back).filter(|_| way.to != from)
    }

    /// What has to be written beside a passage. One that is not drawn as a line says where it leads.
    pub(super) fn note(&self, way: &Passage, drawn: bool) -> Option<String> {
        let mut facts = Vec::new();
        if !drawn {
            facts.push(self.0[way.to].name.clone());
            facts.extend(way.no_return.then(|| "one-way".into()));
            let unsaid = way.detail.is_none() && way.barrier == Some(Barrier::Lock);
            facts.extend(unsaid.then(|| "locked".into()));
        }
        facts.extend(way.detail.clone());
        (!facts.is_empty()).then(|| format!("{}: {}", way.name, facts.join(", ")))
    }
}

impl Room {
    pub(super) fn remarks(&self) -> Vec<String> {
        let all = [
            (self.start, "start"),
            (self.dark, "dark"),
            (self.maze, "maze"),
            (self.unreachable, "unreachable"),
        ];
        all.into_iter().filter(|&(holds, _)| holds).map(|(_, word)| word.into()).collect()
    }
}

fn barrier(pack: &Pack, exit: &Exit) -> (Option<Barrier>, Option<String>) {
    let name = |thing: Thing| &pack.things[thing].name;
    let mut all = Vec::new();
    match exit.lock {
        Some(Lock::Key { key, .. }) => all.push((Barrier::Lock, format!("locked ({})", name(key)))),
        Some(Lock::Door(door))
            if pack.slots[pack.layout.flag(Flag::Locked, door)].start.is_true() =>
        {
            let key = pack.item(door).key.map(|key| format!(" ({})", name(key)));
            all.push((Barrier::Lock, format!("{}, locked{}", name(door), key.unwrap_or_default())));
        }
        Some(Lock::Door(door)) => all.push((Barrier::Door, name(door).clone())),
        None => {}
    }
    for (word, condition) in [("if", exit.condition()), ("needs", exit.needs.as_deref())] {
        let written = condition.map(|&(_, span)| super::labels::written(pack, span));
        all.extend(written.map(|written| (Barrier::Condition, format!("{word} {written}"))));
    }
    let worst = all.iter().map(|&(barrier, _)| barrier).max();
    let details: Vec<String> = all.into_iter().map(|(_, detail)| detail).collect();
    (worst, worst.map(|_| details.join(", ")))
}
