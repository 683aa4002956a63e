//! Writes a map for a terminal.

use std::fmt::Write as _;

use super::lists::{shortened, wrapped};
use super::rooms::{Barrier, Rooms};
use super::scene_graph::SceneGraph;
use crate::grid::{Connector, Sheet, wrap};
use crate::value::OrderedSet;

/// The least and the most characters in a line of a room's box.
const TEXT: [usize; 2] = [14, 28];

const MARKS: [(Barrier, char, &str); 3] = [
    (Barrier::Lock, '#', "locked"),
    (Barrier::Door, 'D', "door"),
    (Barrier::Condition, '?', "has a condition"),
];

pub(super) fn write(
    title: &str,
    all_rooms: Option<&Rooms>,
    graph: Option<&SceneGraph>,
    width: usize,
) -> String {
    let mut out = wrap(title, width, 3).join("\n") + "\n";
    if let Some(all) = all_rooms {
        rooms(&mut out, all, width);
    }
    if let Some(graph) = graph {
        scenes(&mut out, graph, width);
    }
    out
}

fn rooms(out: &mut String, rooms: &Rooms, width: usize) {
    let (mut marks, mut one_way) = (OrderedSet::default(), false);
    let most = (2..width).take_while(|&it| Sheet::text_width(it, width) >= TEXT[0]).last();
    for (name, members) in rooms.levels() {
        // A level that is too wide is drawn in strips, from west to east.
        let whole = Sheet::new(members.iter().map(|&room| rooms.0[room].spot.cell));
        let count = whole.size[0].div_ceil(most.unwrap_or(1));
        let mut strips = vec![OrderedSet::default(); count];
        for (&room, cell) in members.iter().zip(&whole.cells) {
            strips[cell[0] as usize * count / whole.size[0]].insert(room);
        }
        for (number, strip) in (1..).zip(&strips) {
            let (picture, connectors) = draw(rooms, strip, width);
            marks.extend(connectors.iter().filter_map(|it| it.mark));
            one_way |= connectors.iter().any(|it| it.one_way);
            let _ = match count {
                1 => writeln!(out, "\n{name}\n{picture}"),
                _ => writeln!(out, "\n{name}, part {number} of {count} from the west\n{picture}"),
            };
        }
    }
    let used = MARKS.iter().filter(|(_, mark, _)| marks.contains(mark));
    let mut legend: Vec<String> =
        used.map(|(_, mark, words)| format!("-{mark}- {words}")).collect();
    legend.extend(one_way.then(|| "--> one way".into()));
    if !legend.is_empty() {
        let _ = writeln!(out, "\n{}", legend.join("   "));
    }
}

fn draw(rooms: &Rooms, members: &OrderedSet<usize>, width: usize) -> (String, Vec<Connector>) {
    let sheet = Sheet::new(members.iter().map(|&room| rooms.0[room].spot.cell));
    let width = Sheet::text_width(sheet.size[0], width).clamp(TEXT[0], TEXT[1]);
    let (mut texts, mut connectors) = (Vec::new(), Vec::new());
    for (from, &room) in members.iter().enumerate() {
        let (place, mut notes) = (&rooms.0[room], Vec::new());
        for way in &place.ways {
            let line = members.get_index_of(&way.to).zip(way.direction.step());
            let line = line.filter(|&(to, step)| sheet.is_straight(from, to, step));
            notes.extend(rooms.note(way, line.is_some()));
            let back = rooms.back(room, way);
            if let Some((to, step)) = line.filter(|_| back.is_none() || room < way.to) {
                let barrier = way.barrier.max(back.and_then(|back| back.barrier));
                let mark = MARKS.iter().find(|it| Some(it.0) == barrier).map(|it| it.1);
                connectors.push(Connector {
                    from,
                    to: Some(to),
                    step,
                    one_way: back.is_none(),
                    mark,
                });
            }
        }
        let mut entries: Vec<String> = place.remarks().iter().map(|it| format!("({it})")).collect();
        entries.extend(place.items.iter().map(|item| format!("- {item}")));
        entries.extend(shortened(notes, 16));
        texts.push([wrap(&place.name, width, 4), wrapped(&entries, width)].concat());
    }
    (sheet.draw(&texts, &connectors), connectors)
}

fn scenes(out: &mut String, graph: &SceneGraph, width: usize) {
    out.push('\n');
    let mut line = |text: &str, indent: usize| {
        for (number, line) in wrap(text, width - indent - 2, usize::MAX).iter().enumerate() {
            let _ = writeln!(out, "{}{line}", " ".repeat(indent + 2 * number.min(1)));
        }
    };
    for node in graph.0.iter().filter(|node| !node.remarks.is_empty() || !node.branches.is_empty())
    {
        match node.all_remarks().join(", ") {
            remarks if remarks.is_empty() => line(&node.name, 0),
            remarks => line(&format!("{} ({remarks})", node.name), 0),
        }
        for branch in &node.branches {
            let leads = branch.leads.iter().map(|(to, odds)| match odds {
                Some(odds) => format!("{} ({odds})", graph.0[*to].name),
                None => graph.0[*to].name.clone(),
            });
            let arrow = if branch.leads.is_empty() { "" } else { "->" };
            line(&format!("{} {arrow} {}", branch.label, leads.collect::<Vec<_>>().join(", ")), 2);
        }
    }
}
