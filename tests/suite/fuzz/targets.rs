//! One target for each parser of our own. None may panic, hang, or let a control character through.
//! `cargo test` runs them on a few mutated seeds, and `.ci/fuzz` under a coverage-guided fuzzer.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::{Value, json};
use tallow::page::Workshop;
use tallow::{Game, Pack, Severity};

use super::invariants::{check_frame, is_printable, reloaded, try_out, without_hints};
use super::seeds;

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<String>,
    pub words: &'static str,
    /// Says whether the input was accepted, since a target that refuses everything tests little.
    pub check: fn(&[u8]) -> bool,
}

pub const TARGETS: [Target; 8] = [
    Target { name: "commands", seeds: command_seeds, words: seeds::COMMAND_WORDS, check: commands },
    Target {
        name: "scripts",
        seeds: || owned(&seeds::SCRIPTS),
        words: seeds::SCRIPT_WORDS,
        check: |script| load_and_play(&workbench("choices.run.do", script)),
    },
    Target {
        name: "text",
        seeds: || owned(&seeds::TEXTS),
        words: seeds::SCRIPT_WORDS,
        check: |text| load_and_play(&workbench("choices.run.say", text)),
    },
    Target {
        name: "outlines",
        seeds: || owned(&seeds::OUTLINES),
        words: seeds::OUTLINE_WORDS,
        check: |story| load_and_play(&workbench("story", story)),
    },
    Target { name: "packs", seeds: pack_seeds, words: seeds::PACK_WORDS, check: load_and_play },
    Target { name: "saves", seeds: save_seeds, words: seeds::SAVE_WORDS, check: saves },
    Target {
        name: "transcripts",
        seeds: || [owned(&seeds::MILL_TRANSCRIPTS), owned(&[seeds::MILL_WIN])].concat(),
        words: seeds::TRANSCRIPT_WORDS,
        check: transcripts,
    },
    Target { name: "editor", seeds: editor_seeds, words: seeds::PACK_WORDS, check: editor },
];

fn mill_files() -> impl Iterator<Item = (String, &'static str)> {
    (0..).map(|number| format!("{number}.toml")).zip(seeds::MILL)
}

/// The mill, a game with people, and a story.
static PACKS: LazyLock<[Pack; 3]> = LazyLock::new(|| {
    let one_file = |text| Pack::load([("pack.toml", text)]).unwrap();
    [Pack::load(mill_files()).unwrap(), one_file(seeds::PEOPLE), one_file(seeds::STORY)]
});

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn command_seeds() -> Vec<String> {
    let lines = seeds::MILL_TRANSCRIPTS.iter().flat_map(|text| text.lines());
    let typed: Vec<_> = lines.filter_map(|line| line.strip_prefix("> ")).collect();
    typed.chunks(6).map(|lines| lines.join("\n")).chain(owned(&seeds::COMMANDS)).collect()
}

fn pack_seeds() -> Vec<String> {
    let mut packs = owned(&seeds::SMALL_PACKS);
    packs.extend([seeds::MILL[..3].concat(), seeds::PEOPLE.into(), seeds::OBSERVATORY.into()]);
    packs
}

/// Short ones, as each input is loaded several times.
fn editor_seeds() -> Vec<String> {
    let benches = [
        workbench("choices.run.do", seeds::SCRIPTS[1].as_bytes()),
        workbench("choices.run.say", seeds::TEXTS[1].as_bytes()),
        workbench("story", seeds::OUTLINES[1].as_bytes()),
    ];
    let head = "pack = { format = 1, title = \"T\", start = \"lawn\" }\r\n";
    let sections = seeds::OBSERVATORY.split("\n\n").map(|section| format!("{head}{section}"));
    sections.chain(benches.map(|bench| String::from_utf8(bench).unwrap())).collect()
}

fn save_seeds() -> Vec<String> {
    let save_after = |pack: &Pack, line: &str| {
        let mut game = Game::start(pack, 1).unwrap().0;
        game.play(line);
        game.save()
    };
    let mut saves = owned(&seeds::MILL_SAVES);
    saves.push(save_after(&PACKS[1], "w. turn on switch. take all. e. sit on bench"));
    saves.push(save_after(&PACKS[2], "2"));
    saves
}

/// A small pack, in which one key of the scene `top` has this text.
fn workbench(key: &str, text: &[u8]) -> Vec<u8> {
    let text = json!(String::from_utf8_lossy(text));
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
        scenes.aside.choices.back.do = "return"
        scenes.top.{key} = {text}"#
    )
    .into()
}

/// A pack is refused with an error, or else it can be played, saved and undone.
fn load_and_play(bytes: &[u8]) -> bool {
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

/// Types the same lines at a prompt of each sort.
fn commands(lines: &[u8]) -> bool {
    let [mill, people, _] = &*PACKS;
    let restored = seeds::MILL_SAVES.map(|save| (mill, Game::restore(mill, save).unwrap().0));
    let mut understood = false;
    for (pack, mut game) in
        restored.into_iter().chain([(people, Game::start(people, 1).unwrap().0)])
    {
        for line in String::from_utf8_lossy(lines).lines().take(20) {
            let frame = game.play(&without_hints(line));
            check_frame(&frame);
            understood |= frame.understood;
        }
        reloaded(pack, &game);
    }
    understood
}

fn saves(save: &[u8]) -> bool {
    PACKS.iter().any(|pack| match Game::restore(pack, &String::from_utf8_lossy(save)) {
        Ok((mut game, frame)) => {
            check_frame(&frame);
            check_frame(&game.play("1"));
            try_out(pack, &mut game);
            true
        }
        Err(error) => {
            assert!(is_printable(&error.to_string()), "{error:?}");
            false
        }
    })
}

fn ask(workshop: &mut Workshop, request: &Value) -> Value {
    serde_json::from_str(&workshop.answer(request.to_string().as_bytes())).unwrap()
}

/// A workshop that has these files, and what it makes of them.
fn workshop_with(files: &[(String, &str)]) -> (Workshop, Value) {
    let mut workshop = Workshop::new(|| Duration::ZERO, |_| ());
    let found = ask(&mut workshop, &json!({ "edit": files }));
    (workshop, found["ok"].clone())
}

/// To publish a game, the workshop replays its transcripts, and keeps the routes that win.
fn transcripts(text: &[u8]) -> bool {
    let text = without_hints(&String::from_utf8_lossy(text));
    let mut files: Vec<(String, &str)> = mill_files().collect();
    files.push(("tests/one.txt".into(), &text));
    let request = json!({ "publish": { "runtime": { "engine": "", "script": "" } } });
    let page = ask(&mut workshop_with(&files).0, &request);
    page["ok"].as_str().unwrap_or_else(|| panic!("{page}")).contains("\"commands\"")
}

/// Asks every question at each mistake and at a few other places. An answer lies within the text.
fn editor(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let length = text.encode_utf16().count() as u64;
    let (mut workshop, found) = workshop_with(&[("pack.toml".into(), &text)]);
    let problems = found["problems"].as_array().unwrap();
    let mistakes = problems.iter().filter_map(|it| it["place"]["end"].as_u64()).take(4);
    let mut requests = vec![json!({ "highlights": 0 })];
    for offset in mistakes.chain((0..=8).map(|eighth| length * eighth / 8)) {
        let cursor = json!({ "file": 0, "offset": offset });
        let questions = ["completions", "hover", "definitions", "references", "renameable"];
        requests.extend(questions.map(|question| json!({ question: cursor })));
    }
    requests.push(json!({ "rename": [{ "file": 0, "offset": length * 3 / 4 }, "renamed"] }));
    for request in requests {
        check_places(&ask(&mut workshop, &request), length);
    }
    check_places(&found, length);
    found["title"].is_string()
}

fn check_places(answer: &Value, length: u64) {
    if let (Some(start), Some(end)) = (answer["start"].as_u64(), answer["end"].as_u64()) {
        assert!(start <= end && end <= length, "{answer}");
    }
    let members = answer.as_array().into_iter().flatten();
    let fields = answer.as_object().into_iter().flat_map(|object| object.values());
    members.chain(fields).for_each(|inner| check_places(inner, length));
}
