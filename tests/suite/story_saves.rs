//! A save made inside a story still loads after the story has been edited.

use tallow::{Game, SaveErrorKind};

use crate::player::{Player, pack};
use crate::stories::story;
use crate::support::edit;

const INNER: &str = "  Then tell me.
  * The wreck
    Coroner.
    ~ again
  * The log
    Ah.
    ~ again
  * Tea
    ~ call tea
    Refreshed.
    ~ again
";
const NOTICE: &str = "The story has changed since then";

fn source() -> String {
    let outline = format!("Well?\n* Yes\n{INNER}* No\n  Hm.\nTray.\n+ Stay\n  ~ again");
    story(&outline, "[scenes.tea]\nstory = \"+ Drink\\n+ Refuse\"")
}

fn restored(lines: &str, edits: &[(&str, &str)]) -> Player {
    let save = Player::of(&source()).play(lines).game.save();
    let edited = edits.iter().fold(source(), |source, (from, to)| edit(&source, from, to));
    Player::restored(&pack(&edited), &save)
}

#[test]
fn a_save_is_at_the_same_menu_wherever_that_can_be_told() {
    let deeper = format!("  * Listen\n  {}", INNER.replace('\n', "\n  ").trim_end_matches(' '));
    for edits in [
        &[][..],
        &[("Well?", "Hello.\n* Sit\n* Stand\nWell?")],
        &[("* Yes\n", "* Maybe\n  * The log\n  * Nothing\n* Yes\n")],
        &[("* Yes", "* Certainly")],
        &[("Then tell me.", "Go on.")],
        &[("The wreck", "The shipwreck")],
        &[("Coroner.", "That is for the coroner.")],
        &[("  * The wreck\n    Coroner.\n    ~ again\n", ""), ("* No", "  * The wreck\n* No")],
        &[(INNER, &deeper)],
        &[("scenes.talk]", "scenes.chat]\nwas = \"talk\""), ("\"talk\", allow", "\"chat\", allow")],
    ] {
        let player = restored("yes; wreck", edits);
        assert_eq!(player.choices(), ["the_log", "tea"], "{edits:?}");
        assert!(!player.frame.text.contains("changed"), "{edits:?}: {}", player.frame.text);
    }
}

#[test]
fn a_menu_that_is_gone_gives_way_to_the_one_around_it() {
    for new in ["", "  Other.\n  * This\n  * That\n"] {
        let mut player = restored("yes", &[(INNER, new)]);
        assert_eq!(player.says(NOTICE).says("Well?").choices(), ["yes", "no"]);
    }
    let mut player = restored("no", &[("Tray.\n+ Stay\n  ~ again", "Cup.\n+ Sit\n+ Go")]);
    assert_eq!(player.says(NOTICE).choices(), ["sit", "go"]);
}

#[test]
fn a_call_comes_back_to_its_line_after_an_edit() {
    let mut player = restored("yes; tea", &[("Well?", "~ call tea\nWell?")]);
    assert_eq!(player.reply("drink"), "Refreshed.");
    let mut player = restored("yes; wreck; tea", &[("    ~ call tea\n", "")]);
    assert_eq!(player.says(NOTICE).choices(), ["the_log", "tea"]);
}

#[test]
fn a_menu_that_an_edit_has_emptied_goes_on() {
    let last = "  * Tea\n    ~ call tea\n    Refreshed.\n    ~ again\n";
    let mut player = restored("yes; wreck; log", &[(last, "")]);
    assert_eq!(player.says("Tray.").choices(), ["stay"]);
}

#[test]
fn a_story_with_no_menu_left_refuses_the_save() {
    let save = Player::of(&source()).play("yes").game.save();
    let refused = Game::restore(&pack(&story("Over.", "")), &save).unwrap_err();
    assert_eq!(refused.kind(), SaveErrorKind::Stranded);
}

#[test]
fn numbers_that_were_changed_in_a_save_do_no_harm() {
    let (source, pack) = (source(), pack(&source()));
    let save = Player::of(&source).play("yes; wreck; tea").save();
    for (pointer, value) in [
        ("/landmark", "99"),
        ("/calls/0/landmark", "0"),
        ("/calls/0/scene", "\"tea\""),
        ("/stories/talk/landmarks", "[]"),
        ("/stories/talk/landmarks/2/under", "[2, 7]"),
        ("/stories/talk/taken", "[[9, 9, \"x\"], [0, 9, \"y\"], [2, 0, \"z\"]]"),
    ] {
        let mut changed = save.clone();
        *changed.pointer_mut(pointer).unwrap() = serde_json::from_str(value).unwrap();
        let (_, frame) = Game::restore(&pack, &changed.to_string()).unwrap();
        assert!(!frame.choices.is_empty() && frame.fault.is_none(), "{pointer}: {frame:#?}");
    }
}

#[test]
fn the_place_where_a_save_stands_has_been_visited() {
    let source = story("Visit {visits(talk)}.\n+ Stay\n  Still {visits(talk)}.\n  ~ again", "");
    let mut save = Player::of(&source).save();
    save["visits"]["talk"] = 0.into();
    Player::restored(&pack(&source), &save.to_string()).play("stay").says("Still 1.");
}
