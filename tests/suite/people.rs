//! People: their belongings, their topics, and the orders that they take.

use crate::player::{Player, pack};
use crate::support::{Folder, edit};

const GATE: &str = r#"
pack = { format = 1, title = "Gate", start = "square" }
stats.n = { start = 0, max = 2, label = "N" }
rooms.square.text = "A hat hangs on a pole."
rooms.square.exits.north = "lane"
rooms.square.exits.east = { to = "quay", door = "gate" }
rooms.lane.text = "A notice about the toll."
rooms.quay = {}
items.gate.open = false
items.gate.locked = true
items.pass.at = "player"
items.pike.at = "guard"
items.guard.at = "square"
items.guard.person = "he"
"#;

fn source(lines: &str) -> String {
    format!("{GATE}{lines}\n")
}

fn with(lines: &str) -> Player {
    Player::of(&source(lines))
}

/// Plays the lines one after another.
#[track_caller]
fn converse(lines: &str, exchanges: &[(&str, &str)]) -> Player {
    let mut player = with(lines);
    for (typed, reply) in exchanges {
        assert_eq!(player.reply(typed), *reply, "{typed}");
    }
    player
}

fn run(command: &str, lines: &str) -> String {
    let run = Folder::with_pack(&source(lines)).run(&[command, "game.toml"]);
    run.out + &run.err
}

#[test]
fn what_a_person_has_is_seen_and_is_theirs() {
    let lines = "items.purse = { at = 'guard', container = true, open = true }
        items.coin = { at = 'purse', text = 'Bright.' }";
    with(lines).says("The guard has a pike and a purse.\nIn the purse you can see a coin.");
    converse(
        lines,
        &[
            ("x coin", "Bright."),
            ("take pike", "The pike belongs to the guard."),
            ("take coin", "The coin belongs to the guard."),
            ("close purse", "The purse belongs to the guard."),
            ("put pass in purse", "The purse belongs to the guard."),
            ("put pass in guard", "You can't put things in or on the guard."),
            ("take guard", "The guard would not care to be picked up."),
            ("talk to guard", "The guard has nothing to say just now."),
        ],
    );
}

#[test]
fn a_person_with_a_capital_has_no_article_and_may_be_carried() {
    let lines = "items.agnes = { name = 'Agnes', person = 'they', at = 'square', fixed = false }
        items.rattle.at = 'agnes'";
    with(lines).says("You can see a guard, Agnes and a gate.").says("Agnes has a rattle.");
    converse(lines, &[("take agnes", "Taken."), ("drop rattle", "The rattle belongs to Agnes.")]);
}

const TOPICS: &str = r#"
items.guard.topics.hat = { words = ["hat", "red cap"], say = "HAT" }
items.guard.topics.old_hat = "OLD"
items.guard.topics.toll = [{ once = true, say = "FIRST", do = "n += 1" }, "AGAIN"]
items.guard.topics.pole = { if = "n > 0", say = "POLE" }
items.guard.topics.any = "What {topic}?"
"#;

#[test]
fn a_topic_answers_when_the_question_holds_one_of_its_phrases() {
    converse(
        TOPICS,
        &[
            ("ask guard about hat", "HAT"),
            ("ask guard about that RED CAP of his", "HAT"),
            ("tell guard about the hat", "HAT"),
            ("ask guard about hatred", "What hatred?"),
            ("ask guard about red", "What red?"),
            ("ask guard about his old hat", "OLD"),
            ("ask guard about pole", "What pole?"),
            ("ask guard about toll", "FIRST"),
            ("ask guard about toll", "AGAIN"),
            ("ask guard about pole", "POLE"),
        ],
    );
}

#[test]
fn a_kind_shares_its_topics_and_a_members_own_come_first() {
    let lines = r#"
        kinds.folk = { topics.rain = "{The(item)} shrugs.", topics.any = "Eh?" }
        folk.cook = { at = "square", person = "she", topics.any = "Busy." }
        folk.boy = { at = "square", person = "he", topics.rain = "Wet!" }"#;
    converse(
        lines,
        &[
            ("ask cook about rain", "The cook shrugs."),
            ("ask cook about fish", "Busy."),
            ("ask boy about rain", "Wet!"),
            ("ask boy about fish", "Eh?"),
            ("ask guard about rain", "The guard has nothing to say about that."),
        ],
    );
}

#[test]
fn show_and_tell_take_rules_of_their_own() {
    let lines = r#"
        items.guard.topics.hat = "HAT"
        items.guard.instead.tell = { if = "mentions(topic, 'the plot')", say = "TOLD" }
        items.guard.instead.show = "SHOWN"
        items.guard.instead.give = "GIVEN""#;
    converse(
        lines,
        &[
            ("tell guard about a dark plot", "TOLD"),
            ("ask guard about a dark plot", "The guard has nothing to say about that."),
            ("tell guard about hat", "HAT"),
            ("show pass to guard", "SHOWN"),
            ("give pass to guard", "GIVEN"),
        ],
    );
}

#[test]
fn topics_lists_only_what_has_been_heard_of_and_would_be_answered() {
    let mut player = converse(TOPICS, &[("topics", "You could ask the guard about: hat.")]);
    // The parser repeats these words, which is not hearing of them.
    player.reply("examine toll");
    player.play("topics").says("about: hat.");
    player.play("north; topics").says("about: hat, toll.");
    player.play("undo; topics").says("about: hat.");
    player.play("redo; south; ask guard about toll; topics").says("about: hat, toll, pole.");
    player.play("ask guard about old hat; topics").says("about: hat, old hat, toll, pole.");

    let edited = pack(&edit(&source(TOPICS), "items.guard.topics.old_hat = \"OLD\"", ""));
    Player::restored(&edited, &player.game.save()).play("topics").says("about: hat, toll, pole.");
    converse("", &[("topics", "You haven't heard of anything to ask about.")]);
}

#[test]
fn a_spent_topic_stays_spent_in_a_save() {
    let mut player = with(TOPICS);
    player.play("ask guard about toll");
    let mut restored = Player::restored(&pack(&source(TOPICS)), &player.game.save());
    assert_eq!(restored.reply("ask guard about toll"), "AGAIN");
    assert_eq!(player.play("undo").reply("ask guard about toll"), "FIRST");
}

const ORDERS: &str = r#"
items.guard.orders.open = { if = "item == gate and n > 0", say = "OPENED", do = "gate.locked = false" }
items.guard.orders.go = { say = "He marches to {the(room)}.", do = "move actor to room" }
items.guard.orders.give = { if = "item.at == actor and other == nothing", say = "YOURS", do = "give item" }
items.guard.topics.toll = { say = "Paid.", do = "n = 1" }
items.gate.instead.open = { if = "gate.locked", do = "fail 'Not by you.'" }
endings.out = { outcome = "win", when = "here == quay" }
"#;

#[test]
fn a_person_obeys_their_orders_and_declines_the_rest() {
    let declines = "The guard makes no move to do that.";
    converse(
        ORDERS,
        &[
            ("guard, open gate", declines),
            ("guard, stay", declines),
            ("tell the guard to jump", declines),
            ("guard, open moon", "You can't see any \"moon\" here."),
            ("guard, west", "You can't go that way."),
            ("guard, tell me about the toll", "Paid."),
            ("ask him to open the gate, please", "OPENED"),
            ("guard, give me your pike", "YOURS"),
            ("guard, north", "He marches to the Lane."),
        ],
    );
}

#[test]
fn an_order_can_be_finished_or_corrected_like_any_command() {
    let mut player =
        converse(ORDERS, &[("guard, toll", "Paid."), ("guard, open", "Guard, open what?")]);
    assert_eq!(player.reply("gate"), "OPENED");
    assert_eq!(player.reply("guard, giev me the pike"), "(guard, give pike to me)\nYOURS");
}

#[test]
fn him_and_her_are_the_people_with_those_pronouns() {
    let cook =
        "items.cook = { at = 'square', person = 'she', text = 'COOK' }\nitems.guard.text = 'GUARD'";
    let mut player =
        converse(cook, &[("x her", "COOK"), ("x pass", "You see nothing special about the pass.")]);
    assert!(player.reply("x him").starts_with("GUARD"));
    assert_eq!(player.reply("x her"), "COOK");
    assert_eq!(player.reply("drop it"), "Dropped.");
}

#[test]
fn the_solver_asks_and_gives_orders() {
    let lines = edit(ORDERS, "move actor to room", "n = n");
    let solved = run("solve", &lines);
    assert!(
        solved.contains("ask guard about toll") && solved.contains("guard, open gate"),
        "{solved}"
    );
    let never = run("solve", &edit(&lines, "do = \"n = 1\"", "do = \"n = 0\""));
    assert!(never.contains("Winnable     no"), "{never}");
    // Sent away to the quay behind the locked gate, he can never open it.
    assert!(run("check", ORDERS).contains("dead-end"));
}

#[test]
fn the_solver_finds_a_question_that_needs_two_phrases_and_lacks_a_third() {
    let asking = |test: &str| {
        let rule = format!("items.guard.instead.ask = {{ if = \"{test}\", do = 'end won' }}");
        run("solve", &format!("{rule}\nendings.won.outcome = 'win'"))
    };
    let both = "mentions(topic, 'red hat') and mentions(topic, 'pole')";
    assert!(
        asking(&format!("{both} and not mentions(topic, 'toll')")).contains("Winnable     yes")
    );
    assert!(asking(&format!("{both} and not mentions(topic, 'hat')")).contains("Winnable     no"));
}

#[test]
fn each_mistake_is_named() {
    for (lines, told) in [
        ("items.cat = { at = 'lane', person = 'cat' }", "`she`"),
        ("items.cat = { at = 'lane', orders.go = 'No.' }", "`cat` is not a person"),
        ("items.guard.container = true", "a person cannot be a `container`"),
        ("items.guard.orders.opne = 'No.'", "did you mean `open`?"),
        ("items.guard.orders.undo = 'No.'", "cannot be ordered"),
        ("items.guard.topics.any = { words = ['a'], say = 'No.' }", "takes no `words`"),
        ("items.guard.topics.what = { words = ['?'], say = 'No.' }", "has no words"),
        ("items.guard.topics = { hat = 'A.', cap = { words = 'hat' } }", "`cap` can never answer"),
        ("items.guard.topics.hat = 'A.'\nverbs.ask.words = ['ask {item}']", "have no `{topic}`"),
        ("items.guard.instead.ask.if = \"mentions(topic, '!')\"", "no text can mention it"),
        (
            "kinds.folk.person = 'she'\nfolk.cook = { at = 'lane', topics.rain = 'Wet.' }",
            "write it on each item",
        ),
    ] {
        let checked = run("check", lines);
        assert!(checked.contains(told), "{lines}\n{checked}");
    }
}

#[test]
fn a_pack_without_people_keeps_its_own_use_of_their_words() {
    let old = r#"
        pack = { format = 1, title = "Old", start = "hall" }
        kinds.items = { person = "he", topics = 2, orders = 3 }
        formulas.mentions = { params = { x = "number" }, value = "x + 1" }
        rooms = { hall.exits = { stay = "inn", topics = "inn" }, inn = {} }
        items.doll = { at = "hall", person = "she", text = "{doll.person} {mentions(doll.topics)}" }"#;
    let mut player = Player::of(old);
    assert_eq!(player.reply("x doll"), "she 3");
    assert_eq!(player.reply("talk to doll"), "There is no reply.");
    assert_eq!(player.reply("take doll"), "Taken.");
    for exit in ["stay", "topics"] {
        assert_eq!(Player::of(old).play(exit).place(), "inn");
    }
}

#[test]
fn the_map_and_the_schema_know_people() {
    let folder = Folder::with_pack(&source(ORDERS));
    let map = folder.run(&["map", "game.toml", "--format", "dot"]).out;
    assert!(map.contains("pike (with guard)"), "{map}");
    let schema = folder.run(&["schema", "game.toml"]).out;
    assert!(schema.contains("when told to `open`") && !schema.contains("guard_open"));
}

#[test]
fn an_order_to_go_somewhere_is_refused_before_there_is_a_room() {
    let mut player = Player::of(
        r#"pack = { format = 1, title = "Parrot", start = "deck" }
        items.parrot = { at = "player", person = "it" }
        scenes.deck = { verbs = ["go"], choices.idle.say = "Hm." }"#,
    );
    player.reply("parrot, north");
    player.says("You can't go that way.");
}
