//! Every rule of Spooky Camping, with scripted rolls.

use tallow::{Outcome, Pack};

use crate::player::Player;
use crate::support::{Folder, edit};

/// The draws of a walk.
const FOOD: u64 = 1;
const SHED: u64 = 3;
const TRENCH: u64 = 5;
const FIGHT: u64 = 7;
const QUIET: u64 = 10;
/// The draws of a stay.
const REST: u64 = 8;
/// The draws of a shed.
const SWORD: u64 = 1;
const BICYCLE: u64 = 2;
const HI_C: u64 = 3;
const HEELYS: u64 = 4;
const WALKMAN: u64 = 5;
const CANNON: u64 = 6;
/// The draws of a flight.
const AWAY: u64 = 1;
const CAUGHT: u64 = 10;

fn camp(rolls: &[u64], lines: &str) -> Player {
    static PACK: std::sync::LazyLock<Pack> =
        std::sync::LazyLock::new(|| Pack::bundled("spooky-camping").unwrap());
    let mut player = Player::new(&PACK, rolls);
    player.play(lines);
    player
}

fn standing(player: &Player) -> String {
    let [day, health, miles] = ["day", "health", "miles"].map(|stat| player.number(stat));
    format!("{}: day {day}, health {health}, {miles} miles", player.place())
}

fn monster(player: &Player) -> String {
    player.save()["variables"]["left"].to_string()
}

#[test]
fn it_opens_with_the_goal_the_monster_and_two_things_in_the_backpack() {
    let mut player = camp(&[], "");
    player.says("The Demogorgon").says("7 days").says("150 miles");
    assert_eq!(standing(&player), "morning: day 1, health 100, 0 miles");
    assert_eq!(player.frame.inventory, ["walkie_talkie", "flashlight"]);
    assert_eq!(player.frame.equipped, None);
    assert_eq!(player.frame.status.unwrap(), "Day 1 of 7 | Health 100 | 0 of 150 miles");
}

#[test]
fn staying_is_a_fight_on_1_to_7_and_a_full_rest_on_8_to_10() {
    for roll in 1..=10 {
        let player = camp(&[1, AWAY, roll], "done; stay; fight; flee; done; stay");
        let expected = match roll {
            1..=7 => "fight: day 2, health 80, 0 miles",
            _ => "morning: day 3, health 100, 0 miles",
        };
        assert_eq!(standing(&player), expected, "{roll}");
    }
}

#[test]
fn each_draw_of_a_walk_has_its_event() {
    for roll in 1..=10 {
        let player = camp(&[roll, 1], "done; walk");
        let expected = match roll {
            1..=2 => ("food: day 1, health 100, 0 miles", 2),
            3..=4 => ("morning: day 2, health 100, 30 miles", 3),
            5..=6 => ("morning: day 3, health 100, 15 miles", 2),
            7..=9 => ("fight: day 1, health 100, 0 miles", 2),
            _ => ("morning: day 2, health 100, 30 miles", 2),
        };
        assert_eq!((&*standing(&player), player.frame.inventory.len()), expected, "{roll}");
    }
}

#[test]
fn each_food_has_its_effect_which_shows_only_once_it_is_eaten() {
    let foods = [
        ("Reese's Pieces", 30),
        ("Pop Rocks", 55),
        ("Ovaltine", 75),
        ("Wonder Bread", 85),
        ("Twinkies", 90),
    ];
    for ((name, health), roll) in foods.into_iter().zip(1..) {
        let mut player = camp(&[1, AWAY, FOOD, roll], "done; stay; fight; fight; flee; done; walk");
        assert!(!player.says(name).frame.text.contains(|c: char| c.is_ascii_digit()));
        player.play("eat it").says(&format!("Health 60 → {health}."));
        assert_eq!(standing(&player), format!("morning: day 3, health {health}, 20 miles"));
        assert_eq!(player.frame.inventory.len(), 2, "food is never carried");
    }
}

#[test]
fn food_that_is_put_back_does_nothing() {
    let player = camp(&[FOOD, 1], "done; walk; put it back");
    assert_eq!(standing(&player), "morning: day 2, health 100, 30 miles");
    assert_eq!(player.frame.inventory.len(), 2);
}

#[test]
fn food_can_kill() {
    let player = camp(
        &[1, AWAY, FOOD, 1],
        "done; stay; fight; fight; fight; fight; flee; done; walk; eat it",
    );
    assert_eq!(standing(&player), "dead: day 2, health 0, 0 miles");
}

#[test]
fn each_shed_item_goes_in_the_backpack_and_deals_its_damage_when_equipped() {
    let gear = [
        ("sword", "sword", "250"),
        ("bicycle", "bicycle", "300"),
        ("hi_c", "hi-c", "150"),
        ("heelys", "heelys", "300"),
        ("walkman", "walkman", "300"),
        ("laser_cannon", "laser cannon", "200"),
        ("rubber_band", "rubber band", "275"),
    ];
    for ((id, name, left), roll) in gear.into_iter().zip(1..) {
        let player =
            camp(&[SHED, roll, 1], &format!("done; walk; equip {name}; done; stay; fight"));
        assert_eq!(player.frame.inventory, ["walkie_talkie", "flashlight", id]);
        assert_eq!(player.frame.equipped.as_deref(), Some(id));
        assert_eq!(monster(&player), left, "{id}");
    }
}

#[test]
fn only_the_equipped_item_deals_damage() {
    for (morning, left) in [
        ("", "300"),
        ("equip flashlight", "295"),
        ("equip walkie talkie", "290"),
        ("equip sword; equip flashlight", "295"),
        ("equip sword; unequip", "300"),
        ("inventory; 3", "250"),
        ("inventory; 3; inventory; unequip", "300"),
    ] {
        let player = camp(&[SHED, SWORD, 1], &format!("done; walk; {morning}; done; stay; fight"));
        assert_eq!(monster(&player), left, "{morning}");
    }
}

#[test]
fn equipment_changes_in_the_morning_only() {
    for lines in ["done", "done; stay", "done; walk"] {
        let mut player = camp(&[1, 1], &format!("equip flashlight; {lines}"));
        let before = player.world();
        player.reply("equip walkie talkie");
        player.reply("unequip");
        assert_eq!(player.world(), before, "{lines}");
    }
}

#[test]
fn finding_an_item_twice_changes_nothing() {
    let player = camp(&[SHED, HEELYS, SHED, HEELYS, QUIET], &"done; walk;".repeat(3));
    assert_eq!(player.frame.inventory, ["walkie_talkie", "flashlight", "heelys"]);
    assert_eq!(player.number("miles"), "105");
}

#[test]
fn wheels_help_from_the_next_day_and_the_bicycle_wins_over_the_heelys() {
    for (first, second, miles) in
        [(HEELYS, BICYCLE, ["30", "67.5", "112.5"]), (BICYCLE, HEELYS, ["30", "75", "120"])]
    {
        let mut player = camp(&[SHED, first, SHED, second, QUIET], "");
        assert_eq!(miles.map(|_| player.play("done; walk").number("miles")), miles);
    }
}

#[test]
fn a_walk_is_fixed_as_you_set_out_and_is_added_after_a_fight() {
    let mut player = camp(&[FIGHT, AWAY, QUIET], "done; walk; fight; fight; flee");
    assert_eq!(standing(&player), "morning: day 2, health 60, 30 miles");
    assert_eq!(standing(player.play("done; walk")), "morning: day 3, health 60, 50 miles");
}

#[test]
fn a_trench_on_day_3_at_health_80_gives_12_and_a_half_miles_and_day_5() {
    let player = camp(&[REST, 1, AWAY, TRENCH], "done; stay; done; stay; fight; flee; done; walk");
    assert_eq!(standing(&player), "morning: day 5, health 80, 12.5 miles");
}

#[test]
fn a_trench_on_day_6_or_7_ends_the_week() {
    for (rests, expected) in [
        (4, "morning: day 7, health 100, 15 miles"),
        (5, "survived: day 7, health 100, 15 miles"),
        (6, "survived: day 7, health 100, 15 miles"),
    ] {
        let rolls = [vec![REST; rests], vec![TRENCH]].concat();
        let player = camp(&rolls, &("done; stay;".repeat(rests) + "done; walk"));
        assert_eq!(standing(&player), expected);
    }
}

#[test]
fn hi_c_halves_the_monster_just_by_being_carried() {
    let mut player = camp(&[SHED, HI_C, 1], "done; walk; done; stay");
    player.says("You: 100 health. The Demogorgon: 150 health.");
}

#[test]
fn with_the_walkman_the_monster_hits_for_15_and_for_7_and_a_half() {
    let mut player = camp(&[SHED, WALKMAN, 1, CAUGHT], "done; walk; done; stay; fight");
    assert_eq!(player.number("health"), "85");
    assert_eq!(player.play("flee").number("health"), "77.5");
}

#[test]
fn the_monster_hits_in_the_round_in_which_it_falls_and_comes_back_whole() {
    let mut player =
        camp(&[SHED, CANNON, 1, 1], "done; walk; equip laser cannon; done; stay; fight; fight");
    player.says("You: 60 health. The Demogorgon: 100 health.");
    assert_eq!(standing(player.play("fight")), "morning: day 3, health 40, 30 miles");
    player.play("done; stay").says("You: 40 health. The Demogorgon: 300 health.");
}

#[test]
fn its_last_blow_can_kill() {
    let player = camp(
        &[SHED, CANNON, 1, CAUGHT, CAUGHT, CAUGHT, CAUGHT],
        "done; walk; equip laser cannon; done; stay; flee; flee; flee; flee; fight; fight; fight",
    );
    assert_eq!(standing(&player), "dead: day 2, health 0, 30 miles");
}

#[test]
fn fleeing_works_on_1_to_3_and_otherwise_costs_half_a_blow() {
    for roll in 1..=10 {
        let expected = match roll {
            1..=3 => "morning: day 2, health 100, 0 miles",
            _ => "fight: day 1, health 90, 0 miles",
        };
        assert_eq!(standing(&camp(&[1, roll], "done; stay; flee")), expected, "{roll}");
    }
}

#[test]
fn flailing_loses_and_the_final_stats_are_shown() {
    let mut player = camp(&[1], "equip flashlight; done; stay; flail");
    player.says("Day: 1. Health: 0. Distance: 0 of 150 miles. Equipped: Flashlight.");
    assert_eq!(player.frame.ending.unwrap().outcome, Outcome::Lose);
}

#[test]
fn there_is_one_waffle_a_morning() {
    let mut player = camp(&[1, AWAY, 1, AWAY], "done; stay; fight; fight; flee; eat waffle");
    assert_eq!(player.number("health"), "70");
    let before = player.world();
    assert_eq!(player.play("eat waffle").says("one waffle a morning").world(), before);
    assert_eq!(player.play("inventory; eat waffle; back").number("health"), "70");
    assert_eq!(player.play("done; stay; flee; eat waffle").number("health"), "80");
}

#[test]
fn health_stops_at_100() {
    assert_eq!(camp(&[], "eat waffle").says("Health stays at 100.").number("health"), "100");
    let player = camp(&[1, AWAY, FOOD, 5], "done; stay; fight; flee; done; walk; eat it");
    assert_eq!(player.number("health"), "100");
}

#[test]
fn exactly_150_miles_wins_when_the_day_ends() {
    let mut player = camp(&[QUIET, QUIET, QUIET, QUIET, FIGHT, AWAY], &"done; walk;".repeat(5));
    assert_eq!(standing(&player), "fight: day 5, health 100, 120 miles");
    assert_eq!(standing(player.play("flee")), "city: day 5, health 100, 150 miles");
    assert_eq!(player.frame.ending.unwrap().outcome, Outcome::Win);
}

#[test]
fn death_on_the_day_that_would_reach_the_city_loses() {
    let mut player = camp(&[QUIET, QUIET, QUIET, QUIET, FIGHT], &"done; walk;".repeat(5));
    assert_eq!(standing(player.play(&"fight;".repeat(5))), "dead: day 5, health 0, 120 miles");
}

#[test]
fn having_day_7_behind_you_wins() {
    let mut player = camp(&[REST; 7], &"done; stay;".repeat(6));
    assert_eq!(standing(&player), "morning: day 7, health 100, 0 miles");
    assert_eq!(standing(player.play("done; stay")), "survived: day 7, health 100, 0 miles");
    assert_eq!(player.frame.ending.unwrap().outcome, Outcome::Win);
}

#[test]
fn looking_and_asking_for_help_cost_nothing() {
    let mut player = camp(&[1], "stats");
    player.says("Health: 100. Distance: 0 of 150 miles. Equipped: nothing.");
    assert_eq!(player.frame.turns, 0);
    let before = player.play("done; stay").world();
    player.play("inventory").says("Walkie Talkie").play("stats; help").says("fight, flail, flee");
    assert_eq!(player.world(), before);
    assert!(player.play("quit").frame.quit);
}

#[test]
fn anything_else_says_what_is_valid_and_costs_no_turn_and_no_draw() {
    for lines in ["", "inventory", "done", "done; walk", "done; stay"] {
        let mut player = camp(&[1, 1], lines);
        let before = player.world();
        for wrong in ["0", "9", "-1", "1.5", "99999999999999999999999", "xyzzy", "", "?!*", "北"] {
            assert!(player.reply(wrong).contains("Type a number from 1 to "), "{lines}: {wrong}");
            assert!(!player.frame.understood, "{lines}: {wrong}");
            assert_eq!(player.world(), before, "{lines}: {wrong}");
        }
    }
}

#[test]
fn a_copy_with_attack_30_hits_for_30_with_no_rebuild() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "copy", "--from", "spooky-camping"]).status, 0);
    let fights = edit(&folder.read("copy/fights.toml"), "attack = 20", "attack = 30");
    folder.write("copy/fights.toml", fights);
    let run = folder.pipe(&["play", "copy", "--rolls", "1,10"], "done\nstay\nfight\nflee\n");
    assert!(run.out.contains("You: 70 health.") && run.out.contains("You: 55 health."), "{run:#?}");
}

#[test]
fn a_fight_never_denies_its_monster_and_says_when_a_verb_must_wait() {
    let mut player = Player::new(&tallow::Pack::bundled("spooky-camping").unwrap(), &[1]);
    player.play("done; stay");
    for line in ["x demogorgon", "equip flashlight", "take flashlight"] {
        assert!(player.reply(line).starts_with("You can't do that just now."), "{line}");
    }
    assert!(player.reply("kick demogorgon").starts_with("That isn't one of the choices."));
}

#[test]
fn walking_or_staying_ends_the_morning() {
    for (rolls, choice) in [([QUIET], "walk"), ([REST], "stay"), ([REST], "rest")] {
        let spelt_out = camp(&rolls, &format!("done; {choice}")).world();
        assert_eq!(camp(&rolls, choice).world(), spelt_out, "{choice}");
    }
    assert_eq!(
        standing(&camp(&[QUIET], "inventory; walk")),
        "morning: day 2, health 100, 30 miles"
    );
    let mut player = camp(&[], "");
    player.reply("fly to the moon");
    assert_eq!((player.place(), player.frame.turns), ("morning", 0));
}
