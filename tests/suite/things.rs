//! Limits, parts, backdrops, glass, seats, vehicles, switches, changing names, copies and mazes.

use serde_json::Value;

use crate::player::{Player, pack};
use crate::support::Folder;

fn source(lines: &str) -> String {
    format!(
        "pack.format = 1\npack.title = 'Things'\npack.start = 'hall'\n\
         rooms.hall.exits.north = 'yard'\nrooms.yard.name = 'Yard'\n{lines}\n"
    )
}

/// Plays a transcript in which each `> line` is followed by its exact reply. Each line is also played
/// in a game that was saved and restored just before it.
#[track_caller]
fn plays(lines: &str, transcript: &str) {
    let pack = pack(&source(lines));
    let mut player = Player::new(&pack, &[]);
    let tidy = |text: &str| {
        text.lines().map(str::trim).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
    };
    for exchange in transcript.split("> ").skip(1) {
        let (typed, reply) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let mut restored = Player::restored(&pack, &player.game.save());
        assert_eq!(tidy(player.reply(typed)), tidy(reply), "{typed}");
        // A save holds no history.
        if typed != "undo" {
            assert_eq!(tidy(restored.reply(typed)), tidy(reply), "{typed}, after restoring");
        }
    }
}

fn solved(lines: &str) -> Value {
    Folder::with_pack(&source(lines)).run(&["solve", "game.toml", "--format", "json"]).json()
}

#[test]
fn every_way_of_picking_up_obeys_the_carrying_limit_but_give() {
    plays(
        r#"pack.carry = 2
        verbs.pray = { words = ["pray"], do = "give gem", say = "Granted." }
        verbs.nab = { words = ["nab {item}"], do = "try take(item)" }
        [items]
        hat.worn = true
        bag = { at = "player", container = true }
        pen.at = "bag"
        cup.at = "hall"
        jug.at = "hall"
        gem = {}"#,
        "> take cup\nTaken.
        > take jug\nYou can't carry any more.
        > take pen\nYou can't carry any more.
        > nab jug\nYou can't carry any more.
        > put jug in bag\n(first taking the jug)\nYou can't carry any more.
        > take off hat\nYou can't carry any more.
        > put cup in bag\nYou put the cup in the bag.
        > take jug\nTaken.
        > pray\nGranted.
        > drop gem\nDropped.",
    );
}

#[test]
fn a_holder_takes_no_more_than_its_capacity() {
    plays(
        r#"[items]
        shelf = { at = "hall", fixed = true, surface = true, capacity = 1 }
        bracket.part_of = "shelf"
        cup.at = "player"
        jug.at = "player""#,
        "> put cup on shelf\nYou put the cup on the shelf.
        > put jug on shelf\nThere is no more room on the shelf.
        > take cup\nTaken.
        > put jug on shelf\nYou put the jug on the shelf.",
    );
}

#[test]
fn an_initial_lasts_until_the_item_is_first_moved() {
    plays(
        r#"items.bow = { at = "hall", initial = "A bow leans by the door." }
        items.owl.initial = "An owl has flown in."
        verbs.hoot = { words = ["hoot"], say = "Hoo.", do = "move owl to here" }"#,
        "> look\nHall\nA bow leans by the door.\nExits: north.
        > take bow\nTaken.
        > undo\nUndone: take bow\nHall\nA bow leans by the door.\nExits: north.
        > take bow\nTaken.
        > drop bow\nDropped.
        > hoot\nHoo.
        > look\nHall\nAn owl has flown in.\nYou can see a bow.\nExits: north.",
    );
}

#[test]
fn a_part_goes_with_its_whole_and_is_reached_though_that_is_closed() {
    plays(
        r#"verbs.tally = { words = ["tally"], say = "{contents(box)}" }
        [items]
        box = { at = "hall", container = true, open = false }
        drawer = { part_of = "box", container = true, open = false }
        pin.at = "drawer"
        gem.at = "box""#,
        "> look\nHall\nYou can see a box.\nExits: north.
        > take drawer\nThe drawer is part of the box.
        > take box\nTaken.
        > north\nYard\nExits: south (Hall).
        > open drawer\nYou open the drawer.\nIn the drawer you can see a pin.
        > take pin\nTaken.
        > take gem\nYou can't see any \"gem\" here.
        > tally\ngem",
    );
}

#[test]
fn a_backdrop_is_in_all_its_rooms_until_it_is_moved() {
    plays(
        r#"items.moon = { at = ["hall", "yard"], text = "Full.", instead.push = { say = "It sets.", do = "remove moon" } }"#,
        "> x moon\nFull.
        > north\nYard\nExits: south (Hall).
        > x moon\nFull.
        > push moon\nIt sets.
        > x moon\nThe moon isn't here.",
    );
}

#[test]
fn what_is_behind_glass_is_seen_and_shines_but_is_not_reached() {
    plays(
        r#"rooms.hall.dark = true
        items.case = { at = "hall", fixed = true, container = true, open = false, transparent = true }
        items.gem = { at = "case", light = true, text = "It glows.", instead.push = "It rolls." }"#,
        "> look\nHall\nYou can see a case.\nIn the case you can see a gem.\nExits: north.
        > x gem\nIt glows.
        > x case\nIn the case you can see a gem.\nThe case is closed.
        > take gem\nThe case is in the way.
        > push gem\nThe case is in the way.
        > open case\nYou open the case.\nIn the case you can see a gem.
        > take gem\nTaken.",
    );
}

const BENCH: &str = r#"items.bench = { at = "hall", enterable = true, surface = true }"#;

#[test]
fn the_player_sits_stands_and_gets_up_to_walk() {
    plays(
        BENCH,
        "> exit\nYou aren't in or on anything.
        > sit\nYou sit on the bench.
        > look\nHall\nYou are sitting on the bench.\nExits: north.
        > get on bench\nYou are already on the bench.
        > stand on bench\nYou stand on the bench.
        > look\nHall\nYou are standing on the bench.\nExits: north.
        > stand\nYou get off the bench.
        > stand\nYou are already on your feet.
        > climb bench\nYou get on the bench.
        > get down\nYou get off the bench.
        > get in\nYou get on the bench.
        > leave bench\nYou get off the bench.
        > enter bench\nYou get on the bench.
        > north\nYou get off the bench.\nYard\nExits: south (Hall).",
    );
}

#[test]
fn a_seats_rules_answer_every_way_in_and_out() {
    plays(
        r#"stats.stuck = true
        [items.bench]
        at = "hall"
        enterable = true
        after.enter = "It creaks."
        instead.exit = { if = "stuck", say = "Wet paint holds you.", do = "stuck = false" }"#,
        "> sit on bench\nYou sit on the bench.\nIt creaks.
        > north\nWet paint holds you.
        > north\nYou get off the bench.\nYard\nExits: south (Hall).",
    );
}

#[test]
fn shut_in_a_container_the_player_reaches_only_what_is_there() {
    plays(
        r#"items.wardrobe = { at = "hall", enterable = true, container = true, open = false }
        items.coat.at = "wardrobe"
        items.cup.at = "hall""#,
        "> enter wardrobe\nThe wardrobe is closed.
        > open wardrobe\nYou open the wardrobe.\nIn the wardrobe you can see a coat.
        > get in wardrobe\nYou get into the wardrobe.
        > close wardrobe\nYou close the wardrobe.
        > look\nHall\nYou are in the wardrobe.\nThe wardrobe is closed.\nIn the wardrobe you can see a coat.
        > take cup\nThe cup isn't here.
        > take coat\nTaken.
        > north\nThe wardrobe is closed.
        > open wardrobe\nYou open the wardrobe.
        > out\nYou get out of the wardrobe.",
    );
}

#[test]
fn a_vehicle_travels_with_the_player_and_their_things() {
    plays(
        r#"items.cart = { at = "hall", vehicle = true, fixed = false }
        items.cup.at = "player"
        verbs.crash = { words = ["crash"], say = "Splinters.", do = "remove cart" }"#,
        "> ride cart\nYou get into the cart.
        > take cart\nNot while you are in the cart.
        > drop cup\nDropped.
        > north\nYard\nYou are in the cart.\nIn the cart you can see a cup.\nExits: south (Hall).
        > crash\nSplinters.
        > look\nYard\nExits: south (Hall).",
    );
}

#[test]
fn a_light_with_a_switch_shines_only_while_on_and_its_name_follows() {
    plays(
        r#"rooms.hall.dark = true
        verbs.peer = { words = ["peer"], say = "{lit(hall)} {lit(yard)}" }
        [items]
        torch = { at = "hall", light = true, on = false, in_dark = true, name = "{if torch.on}lit{else}unlit{end} torch" }
        cup.at = "hall""#,
        "> take cup\nIt is too dark to see anything.
        > peer\nno yes
        > turn off torch\nThe unlit torch is already off.
        > turn on torch\nYou switch on the unlit torch.\nHall\nYou can see a lit torch and a cup.\nExits: north.
        > turn on cup\nThe cup has no switch.
        > north\nYard\nExits: south (Hall).
        > peer\nyes yes
        > south\nHall\nYou can see a lit torch and a cup.\nExits: north (Yard).
        > take lit torch\nTaken.
        > switch torch off\nYou switch off the lit torch.\nDarkness\nIt is too dark to see anything.\nExits: north (Yard).
        > i\nYou are carrying an unlit torch.",
    );
}

#[test]
fn a_script_means_any_copy_or_a_suitable_one() {
    plays(
        r#"verbs.tally = { words = ["tally"], say = "{count(coin)} {has(coin)} {coin.at == yard} {length(coin)}" }
        verbs.earn = { words = ["earn"], say = "Earned.", do = "give coin" }
        verbs.spend = { words = ["spend"], say = "Spent.", do = "move coin to yard" }
        items.coin = { at = "hall", name = "gold coin", copies = 5, after.take = { once = true, if = "item == coin", say = "Shiny." } }
        items.die = { at = "hall", copies = 2, plural_name = "dice" }"#,
        "> look\nHall\nYou can see five gold coins and two dice.\nExits: north.
        > take #coin_4\nTaken.\nShiny.
        > take #coin\nTaken.
        > earn\nEarned.
        > i\nYou are carrying three gold coins.
        > tally\n3 yes no 5
        > spend\nSpent.
        > tally\n2 yes yes 5",
    );
}

#[test]
fn a_loop_visits_every_copy() {
    plays(
        r#"verbs.sweep = { words = ["sweep"], say = "Swept.", do = "for c in coin { give c }" }
        items.coin = { at = "hall", name = "gold coin", copies = 3 }"#,
        "> sweep\nSwept.
        > i\nYou are carrying three gold coins.",
    );
}

#[test]
fn separate_items_with_one_name_are_counted_together() {
    plays(
        r#"[items]
        knife1 = { at = "hall", name = "knife" }
        salt1 = { at = "hall", name = "salt", article = "some" }
        knife2 = { at = "hall", name = "knife" }
        salt2 = { at = "hall", name = "salt", article = "some" }"#,
        "> look\nHall\nYou can see two knives, some salt and some salt.\nExits: north.",
    );
}

#[test]
fn a_maze_does_not_solve_itself() {
    plays(
        r#"rooms.yard.maze = true
        rooms.yard.exits.east = "nook"
        rooms.nook = { maze = true, exits.north = "yard" }"#,
        "> north\nYard\nExits: east, south.
        > east\nNook\nExits: north.
        > back\nYou can't go back from here.
        > go to hall\nYou don't know a way there.
        > north\nYard\nExits: east, south.",
    );
}

#[test]
fn a_packs_own_names_win_over_the_new_words() {
    plays(
        r#"stats.within = 3
        formulas.lit = { params = { x = "number" }, value = "x + 1" }
        kinds.items = { on = 2, capacity = 0, copies = 1, enterable = false, initial = "", transparent = 0 }
        kinds.rooms.maze = true
        items.cup = { at = "hall", on = 5, capacity = 9, copies = 4, enterable = true, initial = "C", name = "{odd} cup" }
        verbs.sit = { words = ["sit"], say = "{lit(within)} {cup.on} {cup.capacity} {cup.copies} {cup.initial}" }"#,
        "> look\nHall\nYou can see an {odd} cup.\nExits: north.
        > sit\n4 5 9 4 C
        > enter cup\nYou can't get into the {odd} cup.
        > exit\nYou can't go that way.
        > north\nYard\nExits: south (Hall).",
    );
}

#[test]
fn each_mistake_is_named() {
    for (lines, code, words) in [
        ("pack.carry = 1.5", "out-of-range", "`carry` cannot be 1.5"),
        ("pack.carry = 2.001", "out-of-range", "`carry` cannot be 2.001"),
        ("items.a = { at = 'hall', copies = 101 }", "out-of-range", "from 1 to 100"),
        ("items.a = { at = 'hall', capacity = 1 }", "conflicting-keys", "nothing can be put in"),
        (
            "items.a.at = 'hall'\nitems.b = { at = 'hall', part_of = 'a' }",
            "conflicting-keys",
            "wherever its whole is",
        ),
        ("items.a.part_of = 'a'", "inside-itself", "inside itself"),
        ("items.a.part_of = 'hall'", "unknown-item", "is a room"),
        ("items.a.at = []", "wrong-value", "list of rooms is empty"),
        (
            "items.a = { at = ['hall', 'yard'], enterable = true }",
            "conflicting-keys",
            "only scenery",
        ),
        (
            "items.a = { at = 'hall', copies = 2 }\nitems.b = { at = 'hall', key = 'a' }",
            "conflicting-keys",
            "several copies",
        ),
        ("items.a = { at = 'hall', text = '{a.on}' }", "unknown-property", "has no switch"),
        (
            "items.a = { at = 'hall', name = '{if 1 / turns > 1}b{end}' }",
            "wrong-value",
            "a name cannot calculate",
        ),
        ("formulas.dim = 'not lit(yard)'\nrooms.hall.dark = 'dim'", "cycle", "cannot use `lit`"),
        ("rooms.hall.text = '{within}'", "unknown-name", "nothing here can be entered"),
        (
            "items.a = { at = 'hall', enterable = true, after.take.do = 'within = a' }",
            "cannot-change",
            "try enter",
        ),
        ("pack.carry = 1\nitems.a = { at = 'player', copies = 2 }", "overfull", "has room for 1"),
        ("items.a = { at = 'hall', in_dark = true }", "unused", "no room is ever dark"),
        ("kinds.chairs.enterable = true\nchairs.a.at = 'hall'", "unused", "write it on each item"),
    ] {
        let run =
            Folder::with_pack(&source(lines)).run(&["check", "game.toml", "--format", "json"]);
        let said = run.out + &run.err;
        assert!(said.contains(code) && said.contains(words), "{lines}\n{said}");
    }
}

#[test]
fn the_solver_knows_what_the_hands_can_hold() {
    let game = |carry| {
        format!(
            "pack.carry = {carry}\nitems.cup.at = 'hall'\nitems.jug.at = 'hall'\n\
             endings.won = {{ outcome = 'win', when = 'has(cup) and has(jug)' }}"
        )
    };
    assert_eq!(solved(&game(1))["winnable"], false);
    assert_eq!(solved(&game(2))["winnable"], true);
}

#[test]
fn the_solver_tries_only_one_of_the_copies_that_lie_together() {
    // Told apart, thirty coins would make a thousand million states.
    let verdict = solved(
        "pack.carry = 29\nitems.coin = { at = 'hall', copies = 30 }\nrooms.hall.instead.go = 'No.'\n\
         endings.won = { outcome = 'win', when = 'count(coin) == 30' }",
    );
    assert_eq!(verdict["winnable"], false, "{verdict}");
}

#[test]
fn the_solver_tells_copies_apart_where_a_formula_lists_them() {
    let verdict = solved(
        "kinds.coins = {}\ncoins.coin = { at = 'hall', copies = 2 }\nformulas.all = 'coins'\n\
         rooms.hall.instead.go = 'No.'\n\
         endings.won = { outcome = 'win', when = 'length(all) == 2 and has(all[2]) and not has(all[1])' }",
    );
    assert_eq!(verdict["winnable"], true, "{verdict}");
}

#[test]
fn a_list_of_texts_does_not_make_copies_interchangeable() {
    // The texts "b" and "c" are stored as the same numbers as the two coins.
    let verdict = solved(
        r#"pack.carry = 1
        rooms.hall.instead.drop = "No."
        rooms.hall.instead.go = "No."
        stats.word = "a"
        items.coin = { at = "hall", copies = 2 }
        endings.won = { outcome = "win", when = "has(coin[2]) and not contains(['b', 'c'], word)" }"#,
    );
    assert_eq!(verdict["winnable"], true, "{verdict}");
}

#[test]
fn things_that_cannot_be_told_apart_raise_no_question() {
    let lines = r#"
        items.gold = { at = "hall", name = "gold coin", copies = 3 }
        items.silver = { at = "hall", name = "silver coin", copies = 2 }
        items.goose = { at = "hall", copies = 2, plural_name = "geese" }
    "#;
    let mut player = Player::of(&source(lines));
    assert_eq!(player.reply("take gold coin"), "Taken.");
    assert_eq!(player.reply("take coin"), "Which do you mean: (1) gold coin or (2) silver coin?");
    assert_eq!(player.reply("silver"), "Taken.");
    player.reply("take two gold coins. take geese");
    assert_eq!(
        player.reply("i"),
        "You are carrying three gold coins, a silver coin and two geese."
    );
}

#[test]
fn copies_that_get_the_same_reply_get_it_once() {
    plays(
        r#"items.coin = { at = "hall", copies = 3 }
        [items.slot]
        at = "hall"
        fixed = true
        container = true
        instead.put = { if = "count(coin) >= 2", say = "Clunk.", do = "remove coin; remove coin" }"#,
        "> take all\nthree coins: Taken.
        > drop coin\nDropped.
        > put two coins in slot\ncoin: Clunk.",
    );
}

#[test]
fn a_changing_name_is_typed_as_it_now_reads() {
    let lines = r#"
        items.torch = { at = "hall", on = false, name = "{if torch.on}lit{else}cold{end} torch" }
    "#;
    let mut player = Player::of(&source(lines));
    assert_eq!(player.reply("take cold torch"), "Taken.");
    player.reply("turn it on");
    assert_ne!(player.reply("drop cold torch"), "Dropped.");
    assert_eq!(player.reply("drop lit torch"), "Dropped.");
}

#[test]
fn dropping_a_thing_cannot_put_it_inside_itself() {
    let mut player = Player::of(
        r#"pack = { format = 1, title = "Bath", start = "hall" }
        rooms.hall = {}
        items.tub = { at = "hall", enterable = true, container = true }
        [items.cloak]
        at = "player"
        wearable = true
        worn = true
        after.take_off.do = "move cloak to hall; move tub to cloak"
        "#,
    );
    player.play("enter tub; drop cloak");
    assert_eq!(player.save()["things"]["cloak"]["at"], "hall");
}
