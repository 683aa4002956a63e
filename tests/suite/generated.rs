//! Large packs, made to order. The benchmark uses them too.

use std::fmt::Write as _;

const WORDS: &str = "the a dark mossy stone path wall tree old narrow wind cold light falls across under \
                     broken door river quiet distant leaves shadow lies beyond damp wooden arch and of";
pub const NAMES: [&str; 6] = ["lamp", "key", "rope", "coin", "book", "knife"];

/// About 150 characters of description.
pub fn prose(seed: usize) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    let (mut text, mut state) = (String::from("The"), seed);
    while text.len() < 145 {
        state = (state * 7_919 + 104_729) % 1_000_003;
        write!(text, " {}", words[state % words.len()]).unwrap();
    }
    text + "."
}

/// The width of a square grid.
pub fn width(rooms: usize) -> usize {
    (rooms - 1).isqrt() + 1
}

/// Rooms in a square grid, with items spread among them.
pub fn grid(rooms: usize, items: usize) -> String {
    let (mut pack, width) =
        (String::from("[pack]\nformat = 1\ntitle = \"Grid\"\nstart = \"room0\"\n"), width(rooms));
    for room in 0..rooms {
        let ways = [("east", room + 1, (room + 1) % width != 0), ("south", room + width, true)];
        let exits: Vec<_> = ways
            .iter()
            .filter(|(_, to, fits)| *fits && *to < rooms)
            .map(|(way, to, _)| format!("{way} = \"room{to}\""))
            .collect();
        writeln!(
            pack,
            "[rooms.room{room}]\ntext = \"{}\"\nexits = {{ {} }}",
            prose(room),
            exits.join(", ")
        )
        .unwrap();
    }
    for item in 0..items {
        let id = NAMES.get(item).map_or_else(|| format!("item{item}"), |name| (*name).to_owned());
        writeln!(
            pack,
            "[items.{id}]\nat = \"room{}\"\ntext = \"{}\"",
            item * (rooms / items),
            prose(rooms + item)
        )
        .unwrap();
    }
    pack
}

/// A grid in which every item must be brought to the last room.
pub fn hunt(rooms: usize, items: usize) -> String {
    let goal = format!("here == room{} and count(items) == {items}", rooms - 1);
    format!("{}[endings.done]\noutcome = \"win\"\nwhen = \"{goal}\"\n", grid(rooms, items))
}

/// A tree of rooms with a lock on every tenth exit, and each key somewhere before its door. With
/// `flawed`, one key lies behind its own door.
pub fn locked_maze(rooms: usize, flawed: bool) -> String {
    let mut pack = String::from("[pack]\nformat = 1\ntitle = \"Locks\"\nstart = \"room0\"\n");
    let doors = rooms / 10;
    for room in 0..rooms {
        // Even rooms form a corridor, and odd ones open off it.
        writeln!(pack, "[rooms.room{room}]").unwrap();
        if room % 2 == 0 {
            let lock = if room % 10 == 8 {
                format!(", key = \"key{}\"", room / 10)
            } else {
                String::new()
            };
            writeln!(
                pack,
                "exits.north = \"room{}\"\nexits.east = {{ to = \"room{}\"{lock} }}",
                room + 1,
                room + 2
            )
            .unwrap();
        }
    }
    writeln!(
        pack,
        "[rooms.room{rooms}]\n[endings.out]\noutcome = \"win\"\nwhen = \"here == room{rooms}\""
    )
    .unwrap();
    for door in 0..doors {
        let at = if flawed && door == doors / 2 {
            10 * door + 11
        } else {
            (door * 7_919 + 3) % (10 * door + 9)
        };
        writeln!(pack, "[items.key{door}]\nat = \"room{at}\"").unwrap();
    }
    pack
}
