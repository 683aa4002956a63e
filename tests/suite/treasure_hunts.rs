//! Treasure hunts with no puzzles, made from a seed. The benchmark uses them too.

use std::fmt::Write as _;

const WIDTH: usize = 10;
const ROOMS: usize = WIDTH * WIDTH;
const TREASURES: usize = 20;

/// A grid of 100 rooms with 20 treasures, to be brought to the corner where the game starts.
/// `limit` is the most that the player can carry.
pub fn treasure_hunt(seed: u64, limit: Option<usize>) -> String {
    let mut pack = String::from(
        "[pack]\nformat = 1\ntitle = \"Treasure Hunt\"\nstart = \"room_0\"\n\n[kinds.treasures]\n",
    );
    if let Some(limit) = limit {
        let is_full = format!("length(carried) >= {limit} and not has(item) and not item.fixed");
        let rule = format!("{{ if = \"{is_full}\", do = \"fail 'Your arms are full.'\" }}");
        writeln!(pack, "\n[kinds.items]\ninstead.take = {rule}").unwrap();
    }
    pack.push_str("\n[rooms]\n");
    for room in 0..ROOMS {
        let east = ((room + 1) % WIDTH != 0).then(|| format!("east = \"room_{}\"", room + 1));
        let south = (room + WIDTH < ROOMS).then(|| format!("south = \"room_{}\"", room + WIDTH));
        let exits: Vec<_> = east.into_iter().chain(south).collect();
        writeln!(pack, "room_{room}.exits = {{ {} }}", exits.join(", ")).unwrap();
    }
    pack.push_str("\n[treasures]\n");
    let (mut empty, mut state) = ((1..ROOMS).collect::<Vec<_>>(), seed);
    for gem in 0..TREASURES {
        // A linear congruential generator, so that a seed means the same pack for good.
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let room = empty.swap_remove((state >> 33) as usize % empty.len());
        writeln!(pack, "gem_{gem}.at = \"room_{room}\"").unwrap();
    }
    let goal = format!("length(filter(treasures, it.at == room_0)) == {TREASURES}");
    format!("{pack}\n[endings.rich]\nwhen = \"{goal}\"\noutcome = \"win\"\n")
}
