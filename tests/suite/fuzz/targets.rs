//! One target for each parser of our own. None may panic, hang, or let a control character through.

use proptest::prelude::*;
use tallow::{Game, Pack, Severity};

use super::fuzz;
use super::mutation::mutated;
use super::playing::{check_frame, is_printable, reloaded, try_out, without_hints};
use crate::fixtures::{FILES, SAVES, TRANSCRIPTS, mill};
use crate::support::{FERRY, Folder, LIGHTHOUSE};

const COMMAND_WORDS: &str = "take|drop|put|in|on|from|with|to|all|but|except|and|then|it|them|the|my|go|go to|n|up|\
    undo|redo|again|oops|save|restore|please|second|two|key|keys|lamp|chest|miller|ask|about|#chest|#2|x|lanturn|. |, ";
const SCRIPT_WORDS: &str = "if|then|else|and|or|not|let|for|in|say|fail|roll|run|move|to|give|remove|equip|unequip|goto|\
    leave|end|n|flag|name|bag|pet|ox|box|hall|yard|beasts|items|rooms|carried|here|player|nothing|equipped|turns|item|it|\
    top|luck|pay|twice|.at|.size|.open|[1]|[]|+=|/=|==|<|+|-|*|/|%|..|min|floor|has|count|draw|random|chance|length|slice|\
    add|filter|sort|sum|first|contents|adjacent|999999999999|{|}|{if flag}|{else}|{end}|{pre}|{for k in bag}|{{|the|plural";
const PACK_WORDS: &str = "[|]|[[|{|}|=|\"\"\"|'''|true|false|[]|{}|\"\"|1979-05-27|inf|0x10|if|once|say|do|text|name|at|to|key|\
    door|exits|was|each|needs|else|type|start|min|max|params|locals|choices|ask|words|instead|after|any|kinds|items|rooms|\
    scenes|tables|verbs|scripts|formulas|messages|directions|player|here|nothing|take|go|north|{item}|{other}|list of items";
const SAVE_WORDS: &str = "null|true|[]|{}|player|yard|cellar|chest|lantern|wheat|door|stall|naming|ordering|turning|at|open|\
    worn|price|gold|old_key|counter|undo|again|0|4294967295|18446744073709551615|\\u001b|\\ud800";
const TRANSCRIPT_WORDS: &str = "\n> |\n@|\n#|\n\\|\n!|transcript|seed|rolls|set|from|typed|saved|found|not-found|hint|saves|\
    new-seed|undo|restart|restore|quit|coins=x|null|\\u001b|1e308";

const SCRIPTS: [&str; 10] = [
    "n += 1; flag = not flag; name = \"a {n} b\"",
    "let k = random(1, 6) * 2 - n % 3\nif k > 2 and flag { say k } else if k == 0 { fail 'No.' } else { n /= k }",
    "for k in 1..n { bag += k }; bag = slice(sort(bag), 1, length(bag)); bag[1] = sum(bag)",
    "pet = draw(beasts, it.size > 0); give pet; equip pet; pet.size *= 2",
    "move ox to box; box.open = true; move box to yard; remove ox",
    "roll luck; run pay(twice(n)); goto top",
    "if chance(1, 2) { goto yard }; leave",
    "for thing in contents(here) { if has(thing) or thing.at == hall { say the(thing) } }",
    "n = if visited(yard) then min(n, 2) else round(abs(n) / 3); say filter(bag, it > 1)",
    "if contains(bag, n) or chosen(top.run) { end over }",
];
const TEXTS: [&str; 6] = [
    "You have {n} {plural(n, 'coin', \"coins\")}, *{name}*.",
    "{if flag}Yes{else if n > 1}{The(ox)} and {a(box)}{else}No{end} {{braces}}",
    "{pre}{for k in 1..3}{for j in bag}{k * j} {end}\n{end}{end}",
    "{if flag then 'a {n}' else \"b\"} {bag[1]} {ox.size / n} {text.line}",
    "{carried} {here} {pet} {equipped.at} {twice(n)}",
    "**bold** * star *a* \\* {A(pet)}",
];

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// A small pack with a choice whose `say` and `do` are given.
fn workbench(say: &str, script: &str) -> String {
    let [say, script] = [say, script].map(|text| serde_json::Value::from(text).to_string());
    format!(
        r#"pack = {{ format = 1, title = "Bench", start = "hall" }}
        each_turn.back.do = "goto top"
        stats = {{ n = 3, flag = false, name = "Ann", bag = [1, 2], pet = {{ type = "beasts" }} }}
        kinds.beasts.size = 1
        beasts.ox.at = "hall"
        items.box = {{ at = "player", container = true, open = false }}
        rooms = {{ hall.exits.east = "yard", yard = {{}} }}
        formulas.twice = {{ params = {{ k = "number" }}, value = "2 * k" }}
        scripts.pay = {{ params = {{ k = "number" }}, do = "n -= k" }}
        tables.luck = {{ good = {{ weight = "n" }}, bad = "Bad." }}
        text.line = ["One.", "Two {{n}}."]
        endings.over.outcome = "win"
        scenes.top.choices.run = {{ say = {say}, do = {script} }}"#
    )
}

/// A pack is refused with an error, or else it can be played, saved and undone.
fn load_and_play(bytes: Vec<u8>) -> bool {
    let loaded = Pack::load([("game.toml", bytes)]);
    let found = loaded.as_ref().map_or_else(|error| error.diagnostics().to_vec(), Pack::warnings);
    assert_eq!(found.iter().any(|one| one.severity() == Severity::Error), loaded.is_err());
    assert!(
        found.iter().all(|one| is_printable(&one.to_string()) && is_printable(one.help())),
        "{found:?}"
    );
    let Ok(pack) = loaded else { return false };
    if let Ok((mut game, frame)) = Game::start(&pack, 1) {
        check_frame(&frame);
        check_frame(&game.play("wait"));
        try_out(&pack, &mut game);
    }
    true
}

#[test]
fn commands() {
    let typed = TRANSCRIPTS
        .iter()
        .flat_map(|(_, text)| text.lines())
        .filter_map(|line| line.strip_prefix("> "));
    let more = [
        "take all but the iron key then go to yard",
        "put lamp and rye on bench",
        "ask miller about \"rye\"",
    ];
    let lines = prop::collection::vec(
        mutated(typed.chain(more).map(str::to_owned).collect(), COMMAND_WORDS),
        1..20,
    );
    fuzz("commands", 30, &(0..SAVES.len(), lines), |(save, lines)| {
        let (mut game, mut frame) = Game::restore(mill(), SAVES[save].1).unwrap();
        let mut understood = false;
        for line in lines {
            frame = game.play(&without_hints(&line));
            check_frame(&frame);
            understood |= frame.understood;
        }
        assert!(frame.fault.is_none(), "{frame:?}");
        reloaded(mill(), &game);
        understood
    });
}

#[test]
fn scripts() {
    fuzz("scripts", 30, &mutated(owned(&SCRIPTS), SCRIPT_WORDS), |script| {
        load_and_play(workbench("", &script).into())
    });
}

#[test]
fn text() {
    fuzz("text", 30, &mutated(owned(&TEXTS), SCRIPT_WORDS), |text| {
        load_and_play(workbench(&text, "n -= 1").into())
    });
}

#[test]
fn every_seed_of_a_script_or_a_text_is_sound() {
    for source in SCRIPTS
        .map(|script| workbench("", script))
        .into_iter()
        .chain(TEXTS.map(|text| workbench(text, "")))
    {
        crate::player::pack(&source);
    }
}

#[test]
fn packs() {
    let whole_mill: String = FILES[1..].iter().map(|(_, text)| *text).collect();
    let seeds =
        owned(&[LIGHTHOUSE, FERRY, &whole_mill, include_str!("../../packs/every-key.toml")]);
    let stray_byte = prop::option::weighted(0.05, any::<(prop::sample::Index, u8)>());
    fuzz("packs", 30, &(mutated(seeds, PACK_WORDS), stray_byte), |(text, stray)| {
        let mut bytes = text.into_bytes();
        if let Some((place, byte)) = stray {
            bytes.insert(place.index(bytes.len() + 1), byte);
        }
        load_and_play(bytes)
    });
}

#[test]
fn saves() {
    fuzz("saves", 40, &mutated(owned(&SAVES.map(|(_, save)| save)), SAVE_WORDS), |save| {
        match Game::restore(mill(), &save) {
            Ok((mut game, frame)) => {
                check_frame(&frame);
                check_frame(&game.play("1"));
                try_out(mill(), &mut game);
                true
            }
            Err(error) => {
                assert!(is_printable(&error.to_string()), "{error:?}");
                false
            }
        }
    });
}

/// Ten to a case, as each case runs the binary. Whatever `--update` writes must then pass.
#[test]
fn transcripts() {
    let batch = prop::collection::vec(
        mutated(owned(&TRANSCRIPTS.map(|(_, text)| text)), TRANSCRIPT_WORDS),
        10,
    );
    fuzz("transcripts", 1, &batch, |texts| {
        let folder = Folder::new();
        for (name, text) in FILES {
            folder.write(name, text);
        }
        for (number, text) in texts.iter().enumerate() {
            folder.write(&format!("tests/{number}.txt"), text);
        }
        let runs = [&["--coverage"][..], &["--update"], &[]]
            .map(|options| folder.run(&[&["test", "."], options].concat()));
        assert!(
            runs.iter()
                .all(|run| run.status < 2 && is_printable(&run.out) && is_printable(&run.err)),
            "{runs:#?}"
        );
        let [_, updating, after] = runs.map(|run| run.out);
        assert_eq!(
            after.matches("FAILED  ").count(),
            updating.matches("FAILED  ").count(),
            "{after}"
        );
        after.contains("passed")
    });
}
