//! Exits as written, then the ways back that they imply.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::problems::defined_twice;
use crate::load::resolve::lookup::Wanted;
use crate::load::resolve::slots::add_slot;
use crate::load::toml::document::Documents;
use crate::load::toml::node::Field;
use crate::pack::{COMPASS, Exit, Lock, Meaning, PointKind};
use crate::value::{DirectionId, HashMap, HashSet, Slot, Thing, Type, Value};
use crate::words::split;

#[derive(Default)]
struct Known<'a> {
    /// A key's lock between two rooms is one lock, from whichever side it is written.
    locks: HashMap<[Thing; 3], Slot>,
    /// The position of each room's exit in each direction.
    exit_positions: HashMap<(Thing, DirectionId), usize>,
    /// The rooms, from and to, that a written exit joins.
    joined: HashSet<[Thing; 2]>,
    /// Each room with each of its doors.
    doors: HashSet<[Thing; 2]>,
    /// The keys of `[directions]`.
    renamed: HashSet<&'a str>,
}

pub(super) fn compile<'a>(documents: &'a Documents<'a>, compiler: &mut Compiler<'a>) {
    let renamed = [&documents.standard, &documents.pack]
        .into_iter()
        .flat_map(|root| root.entries("directions"));
    let renamed = renamed.map(|entry| &*entry.key).collect();
    let mut known = Known { renamed, ..Known::default() };
    let rooms = &compiler.names.things[compiler.pack.layout.items..];
    for &(room, entry) in rooms {
        for field in entry.node.entries("exits") {
            let exit = exit(compiler, &mut known, room, field);
            if let Some(&first) = known.exit_positions.get(&(room, exit.direction)) {
                let first = compiler.pack.room(room).exits[first].span;
                compiler.report.problems.push(defined_twice(&field.key, field.span, first));
            }
            known.joined.extend(exit.to.map(|far| [room, far]));
            add(compiler, &mut known, room, exit);
        }
    }
    for &(room, _) in rooms {
        for position in 0..compiler.pack.room(room).exits.len() {
            imply_way_back(compiler, &mut known, room, position);
        }
    }
}

/// The direction that an exit's name is, but for a gap in it, or one letter swapped, doubled or
/// left out. A changed letter is not counted: `town`, `mouth` and `nest` are fine exits.
fn misspelt_compass_point(name: &str) -> Option<&'static str> {
    if name.len() < 4 || name.len() > 12 || COMPASS.iter().any(|id| id.eq_ignore_ascii_case(name)) {
        return None;
    }
    let name = name.to_lowercase().replace(['_', '-', ' '], "");
    COMPASS.into_iter().find(|id| {
        let same_letters = name.chars().all(|letter| id.contains(letter))
            && (name.len() < id.len() || id.chars().all(|letter| name.contains(letter)));
        same_letters && strsim::osa_distance(&name, id) <= 1
    })
}

fn exit<'a>(
    compiler: &mut Compiler<'a>,
    known: &mut Known<'a>,
    room: Thing,
    field: &'a Field<'a>,
) -> Exit {
    let node = &field.node;
    let direction = compiler.direction(&field.key).unwrap_or_default();
    if split(&compiler.pack.directions[direction].words[0]).is_empty() {
        compiler.report.error(
            Code::BadWords,
            field.span,
            "this exit has no word that a player could type",
            "name it with letters, as in `north` or `ladder`",
        );
    }
    if let Some(meant) =
        misspelt_compass_point(&field.key).filter(|_| !known.renamed.contains(&*field.key))
    {
        let message =
            format!("`{}` is not a compass direction, so this exit has no way back", field.key);
        compiler.report.error(
            Code::MisspeltExit,
            field.span,
            message,
            format!("did you mean `{meant}`?"),
        );
    }
    let to = node.or_short("to").and_then(|to| compiler.lookup().thing(to, Wanted::Room));
    let mut exit = Exit {
        direction,
        to,
        lock: None,
        rule: None,
        needs: None,
        otherwise: None,
        implied: false,
        one_way: compiler.pack.room(room).maze,
        span: field.span,
    };
    if !node.is_table() {
        return exit;
    }
    compiler.report.allow(node, Some(field.span));
    let [key, door] = ["key", "door"]
        .map(|key| node.get(key).and_then(|item| compiler.lookup().thing(item, Wanted::Item)));
    for item in key.into_iter().chain(door) {
        compiler.mention(item);
    }
    exit.lock = match (key, door, node.field("key")) {
        (Some(_), Some(_), Some(written)) => {
            compiler.report.error(
                Code::ConflictingKeys,
                written.span,
                "an exit with a `door` has no `key` of its own",
                "move `key` to the door's item, which holds the lock",
            );
            None
        }
        (_, Some(door), _) => Some(Lock::Door(door)),
        (Some(key), ..) => {
            let far = to.unwrap_or_default();
            let name = [room.min(far), room.max(far), key];
            let locked = *known.locks.entry(name).or_insert_with(|| {
                add_slot(compiler.pack, Meaning::Lock(name), Type::CONDITION, Value::TRUE)
            });
            Some(Lock::Key { key, locked })
        }
        _ => None,
    };
    let (scope, owner, path) =
        (Scope::default(), Owner::of_thing(compiler.pack, room), format!("exits.{}", field.key));
    if ["if", "say", "do"].iter().any(|key| node.get(key).is_some()) {
        exit.rule = Some(Box::new(compiler.rule(
            node,
            &scope,
            &owner,
            &path,
            (PointKind::Rule, field.span),
        )));
    } else if node.get("to").is_none() && !compiler.report.damage.mentions("to") {
        compiler.report.error(
            Code::MissingKey,
            field.span,
            "this exit leads nowhere and says nothing",
            "add `to = \"room_id\"`, or a `say`",
        );
    }
    exit.needs = compiler.condition(node.get("needs"), &scope).map(Box::new);
    exit.otherwise = compiler.text(node.get("else"), &scope, &owner.path(&format!("{path}.else")));
    compiler.check_else(node);
    exit.one_way |= node.is_set("one_way");
    exit
}

fn add(compiler: &mut Compiler<'_>, known: &mut Known<'_>, room: Thing, exit: Exit) {
    if let Some(Lock::Door(door)) = exit.lock {
        let item = &mut compiler.pack.items[door.item_index()];
        (item.door, item.fixed) = (true, true);
        for side in [room].into_iter().chain(exit.to) {
            if known.doors.insert([side, door]) {
                compiler.pack.room_mut(side).shared.push(door);
            }
        }
    }
    let exits = &mut compiler.pack.room_mut(room).exits;
    known.exit_positions.entry((room, exit.direction)).or_insert(exits.len());
    exits.push(exit);
}

fn imply_way_back(
    compiler: &mut Compiler<'_>,
    known: &mut Known<'_>,
    room: Thing,
    position: usize,
) {
    let pack = &compiler.pack;
    let exit = &pack.room(room).exits[position];
    let (Some(far), Some(back), false) =
        (exit.to, exit.direction.opposite(), exit.one_way || exit.implied)
    else {
        return;
    };
    // In a maze, an exit that leads elsewhere than back is meant, and gets no warning.
    let is_twisted = pack.room(far).maze && known.exit_positions.contains_key(&(far, back));
    if far == room || is_twisted || known.joined.contains(&[far, room]) {
        return;
    }
    if let Some(taken) = known.exit_positions.get(&(far, back)).map(|&at| &pack.room(far).exits[at])
    {
        let (way, here, there) = (&pack.directions[back].id, pack.id_of(room), pack.id_of(far));
        let elsewhere = taken.to.map_or("nowhere".into(), |to| format!("to `{}`", pack.id_of(to)));
        let message = format!("the way back from `{there}` leads {elsewhere}, not to `{here}`");
        let help = format!(
            "choose another direction, give `{there}` an exit to `{here}`, or add `one_way = true` if this is meant"
        );
        let taken_by = if taken.implied {
            format!("this already makes `{way}` from `{there}` lead {elsewhere}")
        } else {
            format!("`{way}` from `{there}`")
        };
        return compiler.report.problems.push(
            Diagnostic::new(Code::CrookedExit, exit.span, message, help).also(taken.span, taken_by),
        );
    }
    let way_back = Exit {
        direction: back,
        to: Some(room),
        implied: true,
        rule: None,
        needs: None,
        otherwise: None,
        ..*exit
    };
    add(compiler, known, far, way_back);
}
