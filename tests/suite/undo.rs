//! `undo` and `redo`, and saves made by typing.

use crate::fixtures::mill;
use crate::player::{Player, pack};
use crate::support::{FERRY, LIGHTHOUSE, edit};

const DESK: &str = r#"
pack = { format = 1, title = "Desk", start = "desk" }
stats = { pages = 0, sizes = [1] }
[scenes.desk.choices]
write = { do = "pages += 1" }
glance = { free = true, say = "Paper." }
peek = { free = true, once = true, say = "A note." }
doodle = { free = true, do = "sizes += random(1, 1000)" }
blot = { do = "pages += random(1, 6); sizes += 7; fail 'Ruined.'" }
divide = { do = "sizes += random(1, 6); pages /= 0 * pages" }
"#;

fn desk() -> Player {
    Player::of(DESK)
}

#[test]
fn undo_goes_back_through_every_turn_to_the_opening_and_redo_comes_forward_again() {
    let lines = "take all from bench; unlock chest with brass key; open chest; take lamp; sweep; down; \
        take rye; up; open door; north; wear apron; ladder; wait; wait; down; talk to miller; name; Ada; \
        buy wheat; dice; order; 0; turn millstones";
    let mut player = Player::new(mill(), &[6, 7]);
    let mut worlds = vec![player.world()];
    worlds.extend(lines.split(';').map(|line| player.play(line).world()));
    assert_eq!(player.place(), "turning");
    for world in worlds.iter().rev().skip(1) {
        assert_eq!(&player.play("undo").world(), world);
    }
    assert_eq!(player.game.save(), Player::new(mill(), &[6, 7]).game.save());
    assert_eq!(player.reply("undo"), "There is nothing to undo.");
    for world in &worlds[1..] {
        assert_eq!(&player.play("redo").world(), world);
    }
    assert_eq!(player.reply("redo"), "There is nothing to redo.");
}

#[test]
fn the_same_commands_after_an_undo_or_a_restore_draw_the_same_dice() {
    let mut player = Player::of(&edit(FERRY, "start = 3", "start = 5"));
    let bets = |player: &mut Player| [(); 4].map(|()| player.reply("bet one").to_owned());
    let first = bets(player.play("save"));
    assert_eq!(bets(player.play("undo 4")), first);
    assert_eq!(bets(player.play("restore")), first);
}

#[test]
fn a_count_goes_as_far_as_there_are_turns_and_a_new_turn_ends_redo() {
    let mut player = desk();
    assert_eq!(player.play(&"write;".repeat(3)).reply("undo 2"), "Undone: write, write");
    assert_eq!(player.play("redo 999999999").number("pages"), "3");
    assert_eq!(player.play("undo 999999999; write").reply("redo"), "There is nothing to redo.");
    assert_eq!(player.number("pages"), "1");
}

#[test]
fn there_is_no_limit_to_undo() {
    let mut player = desk();
    player.play(&"write;".repeat(2000));
    assert_eq!(player.play("undo 1999").number("pages"), "1");
}

#[test]
fn looking_refusals_and_faults_are_no_turns_and_do_not_end_redo() {
    for line in ["glance", "blot", "divide", "xyzzy", "help", "stats", "save"] {
        let mut player = desk();
        player.play("write; write; undo").reply(line);
        assert_eq!(player.play("redo").number("pages"), "2", "{line}");
        player.reply(line);
        assert_eq!(player.play("undo 2").world(), desk().world(), "{line}");
    }
}

#[test]
fn a_free_choice_that_changes_the_game_or_its_menu_can_be_undone() {
    for line in ["peek", "doodle"] {
        let mut player = desk();
        assert_eq!(player.play(line).reply("undo"), format!("Undone: {line}"));
        assert_eq!(player.world(), desk().world());
    }
}

#[test]
fn each_command_of_a_chain_is_a_turn_and_all_is_one() {
    let mut player = Player::of(LIGHTHOUSE);
    assert_eq!(player.play("east. take all").frame.inventory, ["key_ring", "iron_key"]);
    assert_eq!((player.play("undo").frame.inventory.len(), player.place()), (0, "shed"));
    assert_eq!(player.play("undo").place(), "porch");
}

#[test]
fn undo_forgets_what_was_seen_and_what_it_means() {
    let mut player = Player::of(LIGHTHOUSE);
    let before = player.play("examine brass key").game.save();
    assert_eq!(player.play("east; take ring; undo 2").game.save(), before);
    assert_eq!(player.play("take it").frame.inventory, ["brass_key"]);
}

#[test]
fn a_refusal_takes_back_the_taking_that_prepared_for_it_and_does_not_tell_of_it() {
    let mut player = Player::of(
        r#"pack = { format = 1, title = "Hat", start = "hall" }
        rooms.hall = {}
        items.hat = { at = "hall", wearable = true, instead.wear.do = "fail 'Too small.'" }"#,
    );
    let before = player.world();
    assert_eq!(player.reply("wear hat"), "Too small.");
    assert_eq!(player.world(), before);
}

#[test]
fn an_ending_offers_undo_restore_restart_and_quit() {
    for (line, coins) in [("undo", "4"), ("restore", "4"), ("restart", "3")] {
        let mut player = Player::new(&pack(FERRY), &[5]);
        player.play("sing; save; bold").says("You can undo, restore, restart or quit.");
        assert_eq!((&*player.play(line).number("coins"), player.place()), (coins, "quay"));
    }
}

#[test]
fn a_save_is_named_and_a_name_is_never_a_path() {
    let mut player = Player::of(LIGHTHOUSE);
    assert_eq!(player.reply("saves"), "There are no saved games.");
    assert_eq!(player.reply("save Before  the Shed"), "Saved as \"before the shed\".");
    for name in ["../x", "/tmp/x", "a\\b", "c:x", &"x".repeat(61)] {
        player.reply(&format!("save {name}"));
        player.says("The game was not saved: a name is at most 60");
    }
    assert_eq!(
        player.play("east; save").reply("saves"),
        "Saved games: before the shed and default."
    );
    assert_eq!(player.play("restore BEFORE the shed").place(), "porch");
    assert_eq!(
        player.reply("restore x"),
        "Nothing was restored: there is no save called \"x\".\nSaved games: before the shed and default."
    );
}

#[test]
fn a_save_holds_a_question_that_the_parser_has_asked() {
    let mut player = Player::of(LIGHTHOUSE);
    player.play("take brass key; east; take iron key").reply("drop key");
    player.says("Which do you mean").play("save; west; restore");
    assert_eq!(player.play("iron").frame.inventory, ["brass_key"]);
}

#[test]
fn a_choice_that_was_made_by_its_number_is_undone_by_its_name() {
    let mut player = Player::new(&tallow::Pack::bundled("spooky-camping").unwrap(), &[]);
    player.play("3; undo").says("Undone: Eat an Eggo Waffle");
    player.play("redo").says("Redone: Eat an Eggo Waffle");
}

#[test]
fn a_free_choice_can_be_undone_if_a_script_asks_whether_it_was_chosen() {
    let mut player = Player::of(
        r#"pack = { format = 1, title = "Cards", start = "a" }
        endings.won.outcome = "win"
        [scenes.a.choices]
        peek = { free = true, say = "You peek." }
        play = { if = "not chosen(a.peek)", do = "end won" }
        "#,
    );
    player.play("peek; undo").says("Undone: peek");
    assert_eq!(player.play("play").frame.ending.as_ref().unwrap().id, "won");
}
