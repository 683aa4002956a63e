//! The warnings for rules that never run, that replace their kind's, or that a player can get around.

use crate::findings::{assert_found, assert_sound, hall};
use crate::player::Player;

fn boat(keys: &str) -> String {
    hall(&format!("[items.boat]\nat = 'hall'\n{keys}\n"))
}

#[test]
fn a_rule_that_no_command_can_run_is_warned_of() {
    let packs = [
        boat("instead.go = 'You climb in.'"),
        boat("instead.push = 'No.'\n[verbs]\npush.off = true"),
        boat("instead.push = 'No.'\nafter.push = 'Yes.'"),
        boat("after.push = 'Yes.'\n[kinds.items]\ninstead.any = 'No.'"),
        boat("before.push.do = 'fail'\ninstead.push = 'Yes.'"),
        boat("scenery = true\nafter.take = 'Yes.'"),
        boat("after.open = 'Yes.'"),
        boat("after.push = { if = '1 > 2', say = 'Yes.' }"),
        hall("instead.go = 'Stay.'\n"),
        hall("after.wait.do = 'goto attic'\n[rooms.attic]\nafter.go = 'Dust.'\n"),
        "pack = { format = 1, title = 'T', start = 'a' }\nscenes.a.choices.on = 'On.'\neach_turn.tick = 'Tick.'".into(),
    ];
    let expected = r#"
never-runs at «go»: this rule can never run, as `go` runs only the rules of rooms
  for getting into a thing, write `instead.enter`. For leaving a room, write the rule on the room or its exit
never-runs at «push»: this rule can never run, as `push` is off
  remove the rule, or the verb's `off`
never-runs at «push»: this rule can never run, as an `instead` always takes the verb's place
  give that rule an `if`, or move what this one does into it
never-runs at «push»: this rule can never run, as an `instead` always takes the verb's place
  give that rule an `if`, or move what this one does into it
never-runs at «push»: this rule can never run, as a `before` always stops the command
  give that rule an `if`, or move what this one does into it
never-runs at «take»: this rule can never run, as `take` is always refused for this item
  `after` follows only a success. Write `instead.take`, or change the item's keys so that the verb works
never-runs at «open»: this rule can never run, as `open` is always refused for this item
  `after` follows only a success. Write `instead.open`, or change the item's keys so that the verb works
never-runs at «1 > 2»: this rule can never run, as its `if` never holds
  change the `if`, or remove the rule
never-runs at «go»: this rule can never run, as this room has no exits
  only an exit runs the rules for `go`. To answer a way that leads nowhere, write `exits.north = { say = "…" }`
never-runs at «go»: this rule can never run, as no exit leads to this room
  `after.go` follows a walk into the room. For any arrival, write `enter`
never-runs at «'Tick.'»: this rule can never run, as the game has no rooms
  `each_turn` follows only the turns taken in a room. In a scene, use its `do`, or a script that each choice runs
"#;
    assert_found(packs, expected);
}

#[test]
fn a_rule_that_some_command_can_run_is_not() {
    assert_sound([
        boat("instead.enter = 'You climb in.'"),
        boat("instead.push = { once = true, say = 'No.' }\nafter.push = 'Yes.'"),
        boat("instead.take.do = 'try take(boat)'\nafter.take = 'Yes.'"),
        boat("instead.any = 'No.'\nafter.examine = 'Yes.'"),
        boat("before.push = 'First.'\nafter.push = 'Yes.'"),
        boat("fixed = true\ncontainer = true\nafter.put = 'Yes.'"),
        boat("after.examine = 'Yes.'\n[verbs]\nexamine.off = true"),
        boat("after.push = { if = 'cheats', say = 'Yes.' }\n[formulas]\ncheats = false"),
        hall("exits.up = 'attic'\n[rooms.attic]\ninstead.go = 'Stay.'\nafter.go = 'Dust.'\n"),
    ]);
}

const TRAY: &str = "\n[items.tray]\nat = 'hall'\nsurface = true";

#[test]
fn a_ban_that_another_verb_gets_around_is_warned_of() {
    let packs = [
        boat(&format!("instead.drop = 'It sticks.'{TRAY}")),
        boat(&format!("before.drop.do = 'fail'{TRAY}")),
        boat("instead.unequip = 'It sticks.'"),
    ];
    let expected = r#"
bypassed-rule at «drop»: `put` gets rid of the item `boat` without running this rule
  write the same rule under `instead.put`. If that way is meant to be open, add `allow = ["bypassed-rule"]`
bypassed-rule at «drop»: `put` gets rid of the item `boat` without running this rule
  write the same rule under `before.put`. If that way is meant to be open, add `allow = ["bypassed-rule"]`
bypassed-rule at «unequip»: `drop` unequips the item `boat` without running this rule
  write the same rule under `instead.drop`. If that way is meant to be open, add `allow = ["bypassed-rule"]`
"#;
    assert_found(packs, expected);
    assert_sound([
        boat("instead.drop = 'It sticks.'\ncontainer = true"),
        boat(&format!("instead.drop = 'It sticks.'\ninstead.put = 'It sticks.'{TRAY}")),
        boat(&format!("instead.drop = {{ say = 'It breaks.', do = 'remove boat' }}{TRAY}")),
        boat(&format!("instead.drop = 'It sticks.'{TRAY}\ninstead.put = 'It is too hot.'")),
        boat(&format!("instead.drop = 'It sticks.'\nallow = ['bypassed-rule']{TRAY}")),
    ]);
}

fn attic(keys: &str) -> String {
    hall(&format!(
        "exits.up = 'attic'\n[kinds.rooms]\nenter = 'Every room.'\n[rooms.attic]\n{keys}\n"
    ))
}

#[test]
fn an_enter_that_replaces_its_kinds_is_warned_of() {
    let expected = r#"
replaced-rule at «enter»: this replaces the `enter` of `[kinds.rooms]`, which does not run here
  to run both, call this `also_enter`. To run only this, add `allow = ["replaced-rule"]` to the room
"#;
    assert_found([attic("enter = 'Own.'")], expected);
    assert_sound(
        ["also_enter = 'Own.'", "enter = []", "enter = 'Own.'\nallow = ['replaced-rule']"]
            .map(attic),
    );
}

#[test]
fn also_enter_follows_the_kinds_enter() {
    let mut player = Player::of(&attic("also_enter = { once = true, say = 'Own.' }"));
    player.play("up").says("Every room.\n\nOwn.\n\nAttic");
    player.play("down; up").says("Every room.\n\nAttic");
}
