//! Stories written as outlines: how they play, their mistakes, and what the tools say of them.

use crate::dialogue::plays;
use crate::player::Player;
use crate::support::{Folder, game};

const TALK: &str = include_str!("../packs/talk.toml");

/// A pack whose story starts on line 5.
pub fn story(outline: &str, rest: &str) -> String {
    format!(
        "pack = {{ format = 1, title = \"T\", start = \"talk\", allow = \"unused\" }}\n\
         stats = {{ n = 0, xs = [1, 2] }}\n[scenes.talk]\nstory = '''\n{outline}\n'''\n{rest}\n"
    )
}

/// The line, column and code of all that `check` finds.
pub fn found(pack: &str) -> Vec<String> {
    let run = Folder::with_pack(pack).run(&["check", "game.toml", "--format", "short"]);
    let lines = run.out.lines().filter_map(|line| line.strip_prefix("game.toml:"));
    lines.filter_map(|line| Some(format!("{}]", line.split_once(']')?.0))).collect()
}

const WIN: &str = "[endings.won]\noutcome = \"win\"";

#[test]
fn nested_choices_meet_again_and_the_last_line_ends_the_game() {
    let mut player = Player::of(TALK);
    assert_eq!(player.choices(), ["yes", "no", "say_nothing"]);
    assert_eq!(player.reply("yes"), "\"Then tell me.\"");
    assert_eq!(player.place(), "talk");
    player
        .play("log")
        .says("\"I hadn't mentioned the log.\"\n\nHe makes a note.\n\nHe sets down the tray.");
    assert_eq!(player.number("trust"), "-1");
    assert_eq!(player.frame.ending.as_ref().unwrap().outcome, tallow::Outcome::Neutral);
    assert_eq!(found(TALK), [""; 0]);
}

#[test]
fn the_conversation_takes_at_most_twice_the_markup_of_ink() {
    const PROSE: usize = 240;
    const MARKUP_IN_INK: usize = 99;
    assert!(TALK.replace('\r', "").len() - PROSE <= 2 * MARKUP_IN_INK);
}

#[test]
fn again_offers_the_innermost_menu_until_it_runs_out() {
    let outline = "Hello.\n* Tide\n  * High\n    ~ again\n  * Low\n    ~ again\n  Enough.\n  ~ again\n\
                   * [if xs[1] == n] Pilot\n  Drunk.\n  ~ again\n* Rain\n  ~ n = 1; again\nBye.\n+ Stay\n  ~ again";
    let mut player = Player::of(&story(outline, ""));
    assert_eq!(player.play("tide; low").choices(), ["high"]);
    assert_eq!(player.reply("high"), "Enough.");
    assert_eq!(player.choices(), ["rain"]);
    assert_eq!(player.play("rain").choices(), ["pilot"]);
    assert_eq!(player.reply("pilot"), "Drunk.\n\nBye.");
    assert_eq!(player.play("stay; stay").choices(), ["stay"]);
    assert_eq!(player.play("undo 3").choices(), ["pilot"]);
}

#[test]
fn looking_again_shows_the_line_before_the_menu() {
    plays(
        &story("First.\nWell?\n+ Shrug\n  Hm.\n  ~ again", ""),
        "> shrug\nHm.\n> look\nWell?\n> shrug\nHm.",
    );
}

#[test]
fn variables_last_as_long_as_the_manual_says() {
    let outline = "~ let a = 2\n~ if a == 2 {\n    left += a\n  } else {\n    left = 0\n}\n{a} and {left}.\n\
                   * On\n  * Further\n    ~ left += 1\n*So* it is {left}.\n{'* * *'}\n+ Stay\n  ~ again";
    let mut player = Player::of(&story(outline, "locals.left = 5"));
    player.says("2 and 7.");
    assert_eq!(player.play("on").reply("further"), "So it is 8.\n\n* * *");
    assert_eq!(found(&story("~ let a = 2\n* On\n  {a}", "")), ["7:4: error[unknown-name]"]);
}

#[test]
fn a_story_runs_on_into_its_own_menu_or_back_to_the_room() {
    let mut player = Player::of(&story("* Nod\nDone.", "choices.stay.say = \"Stayed.\""));
    assert_eq!(player.play("nod; stay").choices(), ["stay"]);
    let pack = "pack = { format = 1, title = \"T\", start = \"hall\" }\n\
                rooms.hall.instead.listen.do = \"goto talk\"\nscenes.talk.story = \"* Nod\\nDone.\"";
    let mut player = Player::of(pack);
    assert_eq!(player.play("listen; nod").says("Done.").place(), "hall");
    assert_eq!(player.play("listen").says("Done.").place(), "hall");
}

#[test]
fn a_mistake_points_at_its_line_and_column() {
    for (outline, expected) in [
        ("Hi.\n  There.\n  Again.\n~ end won", "6:3: error[bad-outline]"),
        ("* A\n    One.\n  Two.\n~ end won", "7:3: error[bad-outline]"),
        ("* A\n  One.\n\tTwo.\n~ end won", "7:2: error[bad-outline]"),
        ("*\n~ end won", "5:1: error[bad-outline]"),
        ("* [if n > 1 A\n~ end won", "5:3: error[bad-outline]"),
        ("* A\n  ** B\n     Under.\n~ end won", "6:3: error[bad-outline]"),
        ("* A\n~ again", "6:3: error[bad-outline]"),
        ("* A\n  * [if nn > 1] B\n~ end won", "6:9: error[unknown-name]"),
        ("* Été {nn}\n~ end won", "5:8: error[unknown-name]"),
        ("* A\n  ~ n = 'x'\n~ end won", "6:9: error[wrong-type]"),
        ("* A\n  So {if n > 1}far.\n~ end won", "6:6: error[unclosed-block]"),
        ("* A\n  ~ call tee\n~ end won", "6:10: error[unknown-scene]"),
        ("* A\n  ~ end won\n* B\n  Well.", "8:3: error[no-way-on]"),
        ("* A\n  ~ end won\n  Never.", "7:3: warning[never-runs]"),
        ("+ A\n  ~ end won\nNever.\n~ end won", "7:1: warning[never-runs]"),
        ("+ A\n+ A\n~ end won", "6:1: warning[same-words]"),
    ] {
        assert_eq!(found(&story(outline, WIN)), [expected], "{outline}");
    }
}

#[test]
fn a_mistake_is_found_through_the_escapes_of_a_string() {
    let pack = "pack = { format = 1, title = \"T\", start = \"t\" }\nscenes.t.story = \"\\\"Hi.\\\"\\n* {nn}\"";
    assert_eq!(found(pack), ["2:31: error[unknown-name]"]);
}

#[test]
fn no_outline_is_too_deep_or_too_long_to_be_answered() {
    let deep: Vec<_> = (0..300).map(|depth| format!("{}* A", " ".repeat(depth))).collect();
    assert_eq!(found(&story(&deep.join("\n"), ""))[0], "46:42: error[limit]");
    let brackets = format!("* [if {}] A", "[".repeat(50_000));
    assert_eq!(found(&story(&brackets, "")), ["5:3: error[bad-outline]"]);
    let long = story(&"~ call tea\n".repeat(2_000), "[scenes.tea]\ndo = \"n += 1; return\"");
    assert_eq!(Player::of(&long).number("n"), "2000");
    assert_eq!(Folder::with_pack(&long).run(&["map", "game.toml"]).status, 0);
}

#[test]
fn the_tools_speak_in_the_lines_that_were_written() {
    let outline = "Well?\n* \"I didn't, sir.\"\n  Go on.\n  * Confess\n    ~ end won\n  * Stall\n    Tick.\n    + Wait\n      ~ again\n\
                   * Leave\n  ~ end won";
    let folder = Folder::with_pack(&story(outline, WIN));
    let shows = |arguments: &[&str], typed: &str, lines: &[&str]| {
        let run = folder.pipe(arguments, typed);
        let shown = run.out + &run.err;
        assert!(lines.iter().all(|line| shown.contains(line)), "{lines:?} in\n{shown}");
    };
    shows(&["map", "game.toml"], "", &["talk: Well? (line 6)", "talk: Go on. (line 8)", "Confess"]);
    shows(&["check", "game.toml"], "", &["dead-end", "game.toml:10:3", "i didn't sir", "stall"]);
    shows(&["play", "game.toml"], "1\nhint\nhint\n", &["confess"]);
    shows(
        &["play", "game.toml", "--debug"],
        "/trace\n1\n/eval n + 7\n",
        &["game.toml:6: scenes.talk.story: * \"I didn't, sir.\"", "7\n"],
    );
    folder.pipe(&["play", "game.toml", "--record", "tests/leave.txt"], "leave\n");
    shows(
        &["test", "game.toml", "--coverage"],
        "",
        &[
            "game.toml:7:3: text not reached: scenes.talk.story: Go on.",
            "game.toml:8:3: choice not reached: scenes.talk.story: * Confess",
        ],
    );
}

#[test]
fn the_interview_checks_clean_and_reaches_every_ending() {
    let (folder, interview) = (Folder::new(), game("interview.toml"));
    let checked = folder.run(&["check", &interview, "--deny-warnings"]);
    assert_eq!(checked.status, 0, "{checked:#?}");
    let mut player = Player::of(include_str!("../games/interview.toml"));
    player.play("wait; yes; wreck; drink; palm; i did; all day; charge; brother; love");
    player.play("harbourmaster; no reason; tea").says("The pot has stewed.");
    player.play("leave").says("You have run out of questions.");
    player.play("walking; knock").says("Nothing.");
    player.play("knock; tomas").says("Edda says that Tomas is awake");
    player.play("love; good night; sleep; leave; shoe; dictated");
    assert_eq!(player.place(), "truth");
}

#[test]
fn a_sequence_stays_on_its_last_text_and_a_cycle_starts_again() {
    let pack = r#"
        pack = { format = 1, title = "T", start = "hall" }
        text.tick.cycle = ["Tick.", "Tock."]
        rooms.hall.instead.wait.say = { sequence = ["One.", "Two.", "Many."] }
        rooms.hall.instead.listen = "{text.tick}"
    "#;
    let mut player = Player::of(pack);
    let heard = ["wait", "wait", "wait", "wait", "listen", "listen", "listen"];
    let heard = heard.map(|line| player.reply(line).to_owned());
    assert_eq!(heard, ["One.", "Two.", "Many.", "Many.", "Tick.", "Tock.", "Tick."]);
    assert_eq!(player.play("undo 6").reply("wait"), "Two.");
    let mut restored = Player::restored(&crate::player::pack(pack), &player.game.save());
    assert_eq!(restored.reply("wait"), "Many.");
    let both = pack.replace("tick.cycle = [", "tick.sequence = [\"A\"]\ntext.tick.cycle = [");
    assert_eq!(found(&both), ["4:11: error[conflicting-keys]"]);
}
