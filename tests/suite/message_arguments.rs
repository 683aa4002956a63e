//! The arguments that each of the engine's messages is given.

use crate::findings::{assert_found, assert_sound, hall};
use crate::support::Folder;

fn with_messages(messages: &str) -> String {
    hall(&format!("[items.lamp]\nat = \"hall\"\n[messages]\n{messages}\n"))
}

#[test]
fn an_argument_that_a_message_lacks_is_warned_of() {
    let packs = [
        r#"taken = "{Words}""#,
        r#"waited = "{if number > 1}Ages pass.{end}""#,
        r#"put_in = "Into {room}.""#,
        "taken = '{text.it}'\nwaited = '{text.it}'\n[text]\nit = '{the(item)}'",
    ];
    let expected = "
message-argument at «Words»: the message `taken` has no `{words}`
  leave it out: this message has only `{item}`
message-argument at «number»: the message `waited` has no `{number}`
  leave it out: the engine gives this message nothing to show
message-argument at «room»: the message `put_in` has no `{room}`
  leave it out: this message has only `{item}` and `{other}`
message-argument at «it»: the message `waited` has no `{item}`
  leave it out: the engine gives this message nothing to show
";
    assert_found(packs.map(with_messages), expected);
}

#[test]
fn a_message_may_use_its_own_arguments_stats_and_loop_variables() {
    let packs = [
        r#"taken = "You take {the(item)}, and have {gold} gold.""#,
        r#"locked = "You lock {the(item)} with {the(other)}.""#,
        r#"waited = "{for item in carried}{item}{end}""#,
    ];
    assert_sound(packs.map(with_messages));
}

#[test]
fn a_pack_with_the_warning_still_plays() {
    let pack = with_messages("taken = 'Got [{words}] it.'\nwaited = 'You wait for {item}.'");
    let run = Folder::with_pack(&pack).pipe(&["play", "game.toml"], "take lamp\nwait\n");
    assert_eq!(run.status, 0);
    assert!(run.out.contains("Got [] it.\n"), "{run:#?}");
    assert!(run.out.contains("You wait for nothing.\n"), "{run:#?}");
}
