//! The verbs that help does not list, and how they leave alone a pack that was written without them.

use tallow::Pack;

use crate::player::Player;
use crate::support::Folder;

const HALL: &str = r#"
pack = { format = 1, title = "Hall", author = "The Makers", version = "2", start = "hall" }
stats.n = 0
rooms.hall = { text = "Bare boards.", exits.north = { to = "yard", door = "gate" } }
rooms.yard = { text = "Wet flags." }
items.gate.open = false
items.ball.at = "player"
items.cat.at = "hall"
items.cat.fixed = true
"#;

fn source(lines: &str) -> String {
    format!("{HALL}{lines}\n")
}

fn with(lines: &str) -> Player {
    Player::of(&source(lines))
}

#[track_caller]
fn replies(lines: &str, exchanges: &[(&str, &str)]) {
    for (typed, reply) in exchanges {
        assert_eq!(with(lines).reply(typed), *reply, "{typed}");
    }
}

#[test]
fn each_has_a_reply_that_fits() {
    replies(
        "",
        &[
            ("jump", "You jump, and land where you were."),
            ("kiss cat", "You think better of kissing the cat."),
            ("tie ball to cat", "There is nothing to gain by fastening the ball to the cat."),
            ("look under cat", "You find nothing under the cat."),
            ("look up mice in ball", "You learn nothing about that from the ball."),
            ("throw ball at cat", "You take aim at the cat, and think better of it."),
            ("turn off ball", "The ball has no switch."),
            ("climb cat", "Climbing the cat would get you nowhere."),
            ("enter ball", "You can't get into the ball."),
            ("rest", "You catch your breath."),
        ],
    );
}

#[test]
fn every_wording_of_every_extra_verb_reaches_a_rule_for_it() {
    let verbs: toml::Table =
        include_str!("../../content/standard/extra_verbs.toml").parse().unwrap();
    let verbs = verbs["verbs"].as_table().unwrap();
    for (id, verb) in verbs.iter().filter(|(_, verb)| verb.get("free").is_none()) {
        let pack = crate::player::pack(&source(&format!(
            "kinds.rooms.instead.{id} = 'Ruled.'\nitems.bed = {{ at = 'hall', enterable = true }}"
        )));
        for words in verb["words"].as_array().unwrap() {
            let typed = words.as_str().unwrap().replace("{item}", "ball").replace("{other}", "cat");
            let typed = typed.replace("{topic}", "rain");
            assert_eq!(Player::new(&pack, &[]).reply(&typed), "Ruled.", "{id}: {typed}");
        }
    }
}

#[test]
fn words_that_were_an_ordinary_verbs_still_reach_its_rules() {
    for (verb, typed) in [
        ("give", "show ball to cat"),
        ("give", "show cat ball"),
        ("ask", "tell cat about rain"),
        ("use", "turn on cat"),
        ("turn", "switch cat off"),
        ("search", "look under cat"),
        ("search", "look behind cat"),
        ("eat", "taste cat"),
        ("touch", "rub cat"),
        ("attack", "kick cat"),
        ("attack", "break cat with ball"),
    ] {
        replies(&format!("items.cat.instead.{verb} = 'Ruled.'"), &[(typed, "Ruled.")]);
        replies(&format!("verbs.{verb} = {{ say = 'Own.', do = 'n = 1' }}"), &[(typed, "Own.")]);
        let mut reworded =
            with(&format!("verbs.{verb} = {{ words = ['zap {{item}}'], say = 'Own.' }}"));
        assert!(!reworded.reply(typed).contains("Own."), "{typed}");
    }
}

#[test]
fn a_verb_of_its_own_falls_back_thing_by_thing() {
    let rules = "items.cat.instead.give = 'Given.'
        items.cat.instead.show = { if = 'n == 0', say = 'Shown.', do = 'n = 1' }";
    with(rules).play("give ball to cat").says("Given.");
    with(rules).play("show ball to cat").says("Shown.").play("again").says("Given.");
    replies(
        "items.cat.instead.give = 'Given.'\nitems.cat.after.show = 'Shown.'",
        &[("show ball to cat", "Shown."), ("give ball to cat", "Given.")],
    );
    replies(
        "items.cat.instead.tell = 'Told of {topic}.'\nverbs.ask.say = 'Hush.'",
        &[
            ("tell cat about rain", "Told of rain."),
            ("ask cat about rain", "Hush."),
            ("tell ball about rain", "Hush."),
        ],
    );
}

#[test]
fn throw_and_attack_each_see_the_things_in_their_own_order() {
    let rules = "items.cat.instead.attack = 'Hit {item} with {other}.'
        items.ball.instead.throw = { if = 'other == gate', say = 'Threw {item} at {other}.' }";
    replies(
        rules,
        &[
            ("throw ball at cat", "Hit cat with ball."),
            ("throw ball at gate", "Threw ball at gate."),
        ],
    );
}

#[test]
fn a_scene_that_allows_a_verb_allows_those_that_fall_back_on_it() {
    for rule in ["give", "show"] {
        let mut player = with(&format!(
            "items.cat.instead.{rule} = 'Ruled.'\nitems.cat.instead.talk.do = 'goto chat'
            scenes.chat = {{ verbs = ['give'], choices.bye.do = 'leave' }}"
        ));
        player.play("talk to cat; show ball to cat").says("Ruled.");
    }
}

#[test]
fn entering_a_door_goes_through_it_with_the_rules_for_going() {
    let going = "kinds.rooms.after.go = 'Went.'\nkinds.items.instead.any = { if = 'item != gate', say = 'Any.' }\n";
    for rules in ["", "items.gate.instead.enter = { if = 'n == 1', say = 'No.' }"] {
        let mut player = with(&format!("{going}{rules}"));
        assert_eq!(player.play("enter gate").says("Went.").place(), "yard");
        assert_eq!(player.play("climb gate").says("Went.").place(), "hall");
        assert_eq!(player.reply("enter cat"), "You can't get into the cat.");
        assert_eq!(player.frame.turns, 2);
    }
    replies("items.gate.instead.climb = 'Spikes.'", &[("climb gate", "Spikes.")]);
    replies("items.cat.after.climb = 'Up you go.'", &[("climb cat", "Up you go.")]);
}

#[test]
fn a_packs_own_verb_keeps_its_id_and_its_words() {
    let own = "verbs.jump = { words = ['vault {item}'] }\nitems.cat.instead.jump = 'Vaulted.'
        verbs.about = { words = ['about {item}'] }\nitems.cat.instead.about = 'A cat.'
        verbs.enter = { words = ['enter {number}'], say = 'Code {number}.' }
        verbs.show = { words = ['display {item}'], say = 'Displayed.' }\nitems.cat.instead.give = 'Given.'
        verbs.excavate = { words = ['dig {item}'], say = 'Dug.' }";
    replies(
        own,
        &[
            ("vault cat", "Vaulted."),
            ("vault ball", "Nothing happens."),
            ("about cat", "A cat."),
            ("enter 7", "Code 7."),
            ("show ball to cat", "Given."),
            ("dig", "Dig what?"),
        ],
    );
    assert_eq!(with(own).play("about cat").frame.turns, 1);
    assert_eq!(with(own).play("enter gate").place(), "yard");
    let mut player = with(own);
    player.reply("jump");
    assert!(!player.frame.understood);
}

#[test]
fn an_exit_keeps_its_word_in_every_room() {
    let mut player = with("rooms.loft.exits.jump = 'hall'");
    player.reply("jump");
    assert_eq!(player.frame.turns, 0, "{}", player.frame.text);
}

#[test]
fn standard_makes_the_words_those_of_the_extra_verb() {
    replies(
        "verbs.kiss = { standard = true, words = ['embrasser {item}'] }\nverbs.sing.more_words = ['chanter']",
        &[
            ("embrasser cat", "You think better of kissing the cat."),
            ("chanter", "You manage a few bars."),
        ],
    );
    let mistaken = source("verbs.kis = { standard = true, words = ['embrasser {item}'] }");
    let error = Pack::load([("game.toml", &*mistaken)]).unwrap_err().to_string();
    assert!(error.contains("there is no standard verb `kis`"), "{error}");
}

#[test]
fn help_and_the_actions_have_only_those_that_the_pack_has_a_rule_for() {
    let mut plain = with("");
    assert!(plain.reply("help").contains("listen, smell."), "{}", plain.frame.text);
    let mut ruled = with("items.cat.instead.kiss = 'Purr.'");
    assert!(ruled.reply("help").contains("listen, smell, kiss."), "{}", ruled.frame.text);
    let mut expected = plain.game.actions();
    expected.push("kiss cat".into());
    expected.sort();
    let mut actions = ruled.game.actions();
    actions.sort();
    assert_eq!(actions, expected);
}

#[test]
fn the_solver_knows_a_win_that_only_an_unnamed_extra_verb_reaches() {
    let old =
        ["wait", "listen", "smell"].map(|verb| format!("kinds.rooms.instead.{verb} = 'No.'\n"));
    let pack = source(&format!(
        "{}kinds.rooms.instead.any = {{ if = 'item == nothing', do = 'end won' }}
        kinds.rooms.instead.unequip = 'No.'\nendings.won.outcome = 'win'",
        old.concat()
    ));
    assert_eq!(Player::of(&pack).play("sing").place(), "won");
    let run = Folder::with_pack(&pack).run(&["solve", "game.toml", "--require", "winnable"]);
    assert_eq!(run.status, 0, "{run:#?}");
}

#[test]
fn about_names_the_game() {
    with("").play("about").says("Hall\nby The Makers\nVersion 2\n");
}

#[test]
fn brief_describes_a_room_once_and_is_saved() {
    let pack = crate::player::pack(&source(""));
    let mut player = Player::new(&pack, &[]);
    player.play("brief; north").says("Wet flags.");
    let mut player = Player::restored(&pack, &player.game.save());
    assert!(!player.reply("south").contains("Bare boards."));
    player
        .says("a cat")
        .play("look")
        .says("Bare boards.")
        .play("verbose; north")
        .says("Wet flags.");
}
