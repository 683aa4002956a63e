//! No reply gives away what the player has not seen.

use crate::player::{Player, pack};

const HOUSE: &str = r#"
pack = { format = 1, title = "T", start = "hall" }
rooms.hall.exits = { north = "yard", east = "shed", west = "crypt" }
rooms.yard = {}
rooms.shed = {}
rooms.crypt = { name = "Torture Chamber", dark = true, exits.west = "garden" }
rooms.garden = {}
items.ring.at = "hall"
items.cursed_cup = { at = "shed", name = "cup", text = "Dull." }
items.holy_cup = { at = "shed", name = "cup", text = "Bright." }
each_turn.thief = { if = "here == yard and ring.at == hall", do = "move ring to shed" }
"#;

#[test]
fn find_walks_to_where_a_thing_was_last_seen() {
    let pack = pack(HOUSE);
    let mut player = Player::new(&pack, &[]);
    let restored = Player::restored(&pack, &player.play("e; w; n").game.save());
    for mut player in [player, restored] {
        assert_eq!(player.play("find ring").place(), "hall");
        assert_eq!(player.reply("find ring"), "The ring isn't here.");
        assert_eq!(player.play("e; w; find ring").place(), "shed");
        assert_eq!(player.play("undo 3; n; find ring").place(), "hall");
    }
}

#[test]
fn a_room_that_has_only_been_darkness_is_not_named() {
    let mut player = Player::of(HOUSE);
    for line in ["w", "map", "w", "map", "go to chamber", "go to tortrue", "go to hall", "exits"] {
        let reply = player.reply(line);
        assert!(!reply.to_lowercase().contains("torture"), "{line}: {reply}");
    }
    assert_eq!(player.play("map").says("Darkness").place(), "hall");
}

#[test]
fn undo_shows_a_name_in_place_of_an_id() {
    Player::of(HOUSE).play("e; take #cursed_cup; undo").says("Undone: take cup\n");
}
