//! The world model: every standard verb with its refusals, exits, light, and the order of rules.

use crate::dialogue::{frames, plays};
use crate::support::LIGHTHOUSE;

const HUNT: &str = include_str!("../packs/hunt.toml");

const HOUSE: &str = r#"
[pack]
format = 1
title = "T"
start = "hall"

[rooms.hall]
exits.north = { to = "den", door = "door" }
exits.down = "pit"

[rooms.den]

[rooms.pit]
dark = true
text = "Bones."

[items]
door = { key = "key", scenery = true }
key = { at = "hall" }
pin = { at = "player" }
chest = { at = "hall", container = true, key = "key", fixed = true }
gem = { at = "chest", text = "Red." }
table = { at = "hall", surface = true, scenery = true }
bag = { at = "table", container = true, open = true }
torch = { at = "table", light = true }
cloak = { worn = true }
skull = { at = "pit" }
"#;

#[test]
fn things_are_taken_and_dropped() {
    plays(
        HOUSE,
        r#"
        > look
        Hall
        You can see a key and a chest.
        On the table you can see a bag and a torch.
        Exits: north, down.
        > take key
        Taken.
        > take key
        You already have the key.
        > take table
        The table won't be carried off.
        > take chest
        The chest won't be carried off.
        > take gem
        You can't see any "gem" here.
        > drop key
        Dropped.
        > drop key
        You aren't carrying the key.
        > drop all
        pin: Dropped.
        > i
        You are carrying a cloak (worn).
        "#,
    );
}

#[test]
fn containers_and_surfaces_hold_things() {
    plays(
        HOUSE,
        "
        > put pin in bag
        You put the pin in the bag.
        > put pin in bag
        The pin is already there.
        > x table
        On the table you can see a bag and a torch.
        In the bag you can see a pin.
        > take bag
        Taken.
        > i
        You are carrying a bag and a cloak (worn).
        In the bag you can see a pin.
        > put bag in bag
        You can't put the bag inside itself.
        > put key on table
        (first taking the key)
        Taken.
        You put the key on the table.
        > put key in torch
        You can't put things in or on the torch.
        > put key in chest
        The chest is closed.
        > close bag
        You close the bag.
        > close bag
        The bag is already closed.
        > take pin
        The pin isn't here.
        > i
        You are carrying a bag and a cloak (worn).
        > search bag
        The bag is closed.
        > open bag
        You open the bag.
        In the bag you can see a pin.
        > open bag
        The bag is already open.
        > open torch
        The torch doesn't open or close.
        > drop pin
        Dropped.
        > x bag
        The bag is empty.
        > search bag
        You find nothing of interest.
        ",
    );
}

#[test]
fn a_lock_takes_its_key() {
    plays(
        HOUSE,
        "
        > open chest
        The chest is locked.
        > unlock chest
        You have no key that fits the chest.
        > unlock chest with pin
        The pin doesn't fit.
        > unlock bag
        The bag has no keyhole.
        > lock chest
        The chest is already locked.
        > unlock chest with key
        (first taking the key)
        Taken.
        You unlock the chest with the key.
        > unlock chest
        The chest isn't locked.
        > open chest
        You open the chest.
        In the chest you can see a gem.
        > lock chest
        You lock the chest.
        > x chest
        The chest is closed.
        > use key on chest
        You unlock the chest with the key.
        > lock chest with key
        You lock the chest.
        > open chest
        You unlock the chest with the key.
        You open the chest.
        In the chest you can see a gem.
        ",
    );
}

#[test]
fn a_door_stands_in_both_rooms_and_holds_the_lock() {
    plays(
        HOUSE,
        "
        > n
        The door is locked.
        > take key
        Taken.
        > n
        You unlock the door with the key.
        You open the door.

        Den
        Exits: south (Hall).
        > x door
        The door is open.
        > lock door
        You lock the door.
        > drop key
        Dropped.
        > s
        The door is locked.
        > take key
        Taken.
        > go through door
        You unlock the door with the key.
        You open the door.

        Hall
        You can see a chest.
        On the table you can see a bag and a torch.
        Exits: north (Den), down.
        > close door
        You close the door.
        > enter door
        You open the door.

        Den
        Exits: south (Hall).
        > take door
        The door won't be carried off.
        > enter key
        You can't get into the key.
        ",
    );
}

#[test]
fn things_are_worn_and_equipped() {
    plays(
        HOUSE,
        "
        > i
        You are carrying a pin and a cloak (worn).
        > wear cloak
        You are already wearing the cloak.
        > wear pin
        You can't wear the pin.
        > take off pin
        You aren't wearing the pin.
        > remove cloak
        You take off the cloak.
        > put cloak on
        You put on the cloak.
        > drop cloak
        You take off the cloak.
        Dropped.
        > wear cloak
        (first taking the cloak)
        Taken.
        You put on the cloak.
        > unequip
        You don't have anything equipped.
        > equip pin
        You equip the pin.
        > equip pin
        You already have the pin equipped.
        > i
        You are carrying a pin (equipped) and a cloak (worn).
        > stats
        Equipped: pin
        > unequip cloak
        You don't have the cloak equipped.
        > unequip
        You put away the pin.
        > equip pin
        You equip the pin.
        > drop pin
        Dropped.
        > stats
        This game keeps no stats.
        ",
    );
}

#[test]
fn in_the_dark_only_exits_and_carried_things_can_be_used() {
    plays(
        HOUSE,
        "
        > d
        Darkness
        It is too dark to see anything.
        Exits: up (Hall).
        > take skull
        It is too dark to see anything.
        > take all
        It is too dark to see anything.
        > x pin
        You see nothing special about the pin.
        > drop pin
        Dropped.
        > take pin
        It is too dark to see anything.
        > u
        Hall
        You can see a key and a chest.
        On the table you can see a bag and a torch.
        Exits: north, down.
        > take torch and bag
        torch: Taken.
        bag: Taken.
        > d
        Pit
        Bones.

        You can see a pin and a skull.
        Exits: up (Hall).
        > put torch in bag
        You put the torch in the bag.
        > x skull
        You see nothing special about the skull.
        > close bag
        You close the bag.

        Darkness
        It is too dark to see anything.
        Exits: up (Hall).
        > look
        Darkness
        It is too dark to see anything.
        Exits: up (Hall).
        > open bag
        You open the bag.
        In the bag you can see a torch.

        Pit
        Bones.

        You can see a pin and a skull.
        Exits: up (Hall).
        > drop bag
        Dropped.
        > take skull
        Taken.
        ",
    );
}

#[test]
fn the_other_verbs_answer_politely() {
    plays(
        HOUSE,
        "
        > read pin
        You see nothing special about the pin.
        > search pin
        You find nothing of interest.
        > use pin
        You can't see how to use the pin.
        > use pin on table
        You can't see how to use the pin on the table.
        > give pin to table
        The table shows no interest.
        > talk to table
        There is no reply.
        > ask table about legs
        There is no reply.
        > eat pin
        You think better of eating the pin.
        > drink pin
        You think better of drinking the pin.
        > push table
        You push the table. Nothing comes of it.
        > pull table
        You pull the table. Nothing comes of it.
        > turn table
        You try turning the table. Nothing comes of it.
        > attack table
        Force won't help with the table.
        > touch table
        You feel nothing unusual.
        > listen
        You hear nothing unusual.
        > smell pin
        You smell nothing unusual.
        > wait
        Time passes.
        > exits
        Exits: north, down.
        ",
    );
}

const WAYS: &str = r#"
[pack]
format = 1
title = "T"
start = "yard"

[stats]
found = false

[rooms.yard]
instead.search = { do = "found = true", say = "A hatch!" }

[rooms.yard.exits]
north = { to = "hall", key = "key", say = "Creak." }
up = { to = "roof", needs = "has(key)", else = "Too high." }
down = { to = "well", if = "found", one_way = true }
ladder = "roof"
south = { say = "Not yet." }

[rooms.hall]
[rooms.roof]
[rooms.well]

[items.key]
at = "yard"
"#;

#[test]
fn exits_lock_hide_refuse_and_imply_the_way_back() {
    plays(
        WAYS,
        "
        > exits
        Exits: north, up, ladder.
        > n
        The way is locked.
        > u
        Too high.
        > d
        You can't go that way.
        > s
        Not yet.
        > w
        You can't go that way.
        > climb the ladder
        Roof
        Exits: down (Yard).
        > d
        Yard
        You can see a key.
        Exits: north, up (Roof), ladder (Roof).
        > take key
        Taken.
        > n
        You unlock the way with the key.
        Creak.

        Hall
        Exits: south (Yard).
        > drop key
        Dropped.
        > s
        Yard
        Exits: north (Hall), up (Roof), ladder (Roof).
        > n
        Creak.

        Hall
        You can see a key.
        Exits: south (Yard).
        > take key. s. search key
        Taken.

        Yard
        Exits: north (Hall), up (Roof), ladder (Roof).

        A hatch!
        > d
        Well
        There is no obvious way out.
        > u
        You can't go that way.
        > back
        You don't know a way there.
        ",
    );
}

const RULES: &str = r#"
[pack]
format = 1
title = "T"
start = "hall"

[kinds]
tools = { instead.push = "Kind.", after.take = "After kind." }

[rooms.hall]
exits.north = { to = "den", say = "Exit." }
instead.push = "Room."
instead.use = "Room."
after.take = "After room."

[rooms.den]
enter = "Enter."
text = "Description."
after.go = "After go."

[tools]
saw = { at = "hall", after.take = "After item.", instead.push = { once = true, say = "Item." } }

[items]
rock = { at = "hall", instead.use = { once = true, say = "Other." } }
wasp = { at = "hall", instead.any = "Buzz.", instead.eat = { do = "fail 'No.'" } }
bell = { at = "hall", instead.pull = [{ if = "has(saw)", say = "First." }, "Second."] }

[each_turn]
drip = { if = "here == den", say = "Drip." }
"#;

#[test]
fn rules_are_tried_on_the_item_its_kind_the_other_item_then_the_room() {
    plays(
        RULES,
        "
        > push saw
        Item.
        > push saw
        Kind.
        > push rock
        Room.
        > use saw on rock
        Other.
        > use saw on rock
        Room.
        > pull bell
        Second.
        > take saw
        Taken.
        After item.

        After kind.

        After room.
        > pull bell
        First.
        ",
    );
}

#[test]
fn any_covers_the_verbs_that_take_a_turn() {
    plays(
        RULES,
        "
        > take wasp
        Buzz.
        > smell wasp
        Buzz.
        > x wasp
        You see nothing special about the wasp.
        > eat wasp then n
        No.
        ",
    );
}

#[test]
fn a_move_runs_the_exit_enter_the_description_after_and_each_turn() {
    plays(
        RULES,
        "
        > n
        Exit.

        Enter.

        Den
        Description.

        Exits: south (Hall).
        After go.

        Drip.
        > wait
        Time passes.
        Drip.
        > i
        You are carrying nothing.
        > e
        You can't go that way.
        ",
    );
}

#[test]
fn free_and_refused_commands_take_no_turn() {
    let lines = [
        "look",
        "x rock",
        "i",
        "stats",
        "exits",
        "e",
        "drop rock",
        "eat wasp",
        "push rock",
        "take saw, rock",
    ];
    let turns: Vec<_> = frames(RULES, &lines).iter().map(|frame| frame["turns"].clone()).collect();
    assert_eq!(turns, [0, 0, 0, 0, 0, 0, 0, 0, 1, 3]);
}

const SHOP: &str = r#"
[pack]
format = 1
title = "T"
start = "shop"

[rooms.shop]
enter = "Ding."
exits.out = "street"

[rooms.street]

[items]
jug = { at = "shop" }
fern = { at = "shop" }
wizard = { at = "shop", fixed = true, instead.talk = { do = "goto haggling" } }

[verbs]
pour = { words = ["pour {item} on {other}"], say = "{The(item)} wets {the(other)}." }
fly = { words = ["fly to {room}"], do = "goto room" }
count = { words = ["count to {number}"], say = "{number + 1} is next.", free = true }
chant = { words = ["chant {topic}"], say = "{if topic == 'rain'}It rains.{else}No {topic}.{end}" }
lift = { words = ["lift {item}"], say = "Mine, not take's." }
take.more_words = ["nab {item}"]

[scenes.haggling]
text = "He waits."
verbs = ["drop"]
choices.price = { text = "Ask the price", say = "Too much." }
choices.bye = { text = "Say goodbye", do = "leave" }

[each_turn]
tick = { if = "has(jug)", say = "Slosh." }
"#;

#[test]
fn a_packs_verbs_take_all_four_kinds_of_blank() {
    plays(
        SHOP,
        "
        > pour jug on fern
        The jug wets the fern.
        > pour jug
        Pour jug on what?
        > wizard
        The jug wets the wizard.
        > count to 2.5
        3.5 is next.
        > count to twelve
        13 is next.
        > count to fern
        That needs a number.
        > chant the RAIN!
        It rains.
        > chant {turns} up
        No {turns} up.
        > chant
        Chant what?
        > jump
        No jump.
        > lift jug
        Mine, not take's.
        > nab fern
        Taken.
        > fly to street
        Street
        Exits: in (Shop).
        > fly to moon
        You don't know a way there.
        ",
    );
}

#[test]
fn a_scene_is_entered_from_a_room_and_left_again() {
    plays(
        SHOP,
        "
        > take jug and fern
        jug: Taken.
        Slosh.
        fern: Taken.
        Slosh.
        > talk to wizard
        He waits.
        > price
        Too much.

        He waits.
        > out
        That isn't one of the choices.
        Type a number from 1 to 2, or: price, say goodbye.
        > i
        You are carrying a jug and a fern.

        He waits.
        > drop fern
        Dropped.

        He waits.
        > take fern
        You can't do that just now.
        Type a number from 1 to 2, or: price, say goodbye.
        > bye
        Shop
        You can see a fern and a wizard.
        Exits: out.
        > wait
        Time passes.
        Slosh.
        ",
    );
}

#[test]
fn the_lighthouse_is_won_in_ten_actions() {
    let line = "open crate, take lantern, down, take matches, take oil can, up, take brass key, up, up, light beacon";
    let last = &frames(LIGHTHOUSE, &[line])[0];
    assert_eq!((&last["ending"]["id"], &last["turns"]), (&"saved".into(), &10.into()));
}

#[test]
fn an_eight_room_hunt_fits_in_1800_bytes_and_can_be_won_and_lost() {
    assert!(HUNT.len() <= 1800);
    assert_eq!(HUNT.matches("[rooms.").count(), 8);
    let hunt = "w. get candle. n. get salt. n. get sage. go to hall. e. get flask. n. get horseshoe. go to hall. n. get mirror. n";
    let frames = frames(HUNT, &["n. n", "restart", hunt]);
    assert_eq!([&frames[0]["ending"]["id"], &frames[2]["ending"]["id"]], ["caught", "banished"]);
}
