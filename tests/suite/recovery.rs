//! A script with several mistakes has each one reported, on its own line.

use crate::support::Folder;

/// Each diagnostic as its line in the script, its code and its message.
fn reported(script: &str) -> Vec<String> {
    let pack = format!(
        "pack = {{ format = 1, title = 'T', start = 'hall' }}\nstats.gold = 0\nitems.lamp = {{}}\n\
         rooms.hall.enter.do = '''\n{script}\n'''\n"
    );
    let run = Folder::with_pack(&pack).run(&["check", "game.toml", "--format", "json"]);
    let line = |one: &serde_json::Value| {
        let (code, message) = (one["code"].as_str().unwrap(), one["message"].as_str().unwrap());
        format!("{} {code}: {message}", one["line"].as_u64().unwrap() - 4)
    };
    run.json()["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn three_mistakes_are_three_errors() {
    assert_eq!(
        reported("gold +=\ngive lamp\nif gold = 1 {\n  say \"Rich.\n}\ngive lmap\nsay \"Done.\""),
        [
            "1 script-syntax: something is missing after `=`",
            "3 single-equals: a single `=` sets a value, and cannot test one",
            "4 script-syntax: this quote is never closed",
            "6 unknown-item: there is no item called `lmap`",
        ]
    );
}

#[test]
fn statements_on_one_line_are_read_apart() {
    assert_eq!(reported("gold++; if has(lamp) { gve lamp } else { gold = (1 }; leave").len(), 3);
}

#[test]
fn one_mistake_causes_no_others() {
    for (script, line) in [
        ("let n = 1 +* 2\ngold = n", 1),
        ("for x in items, {\n  give x\n}", 1),
        ("if gold >> 1 {\n  leave\n} else if gold > 0 {\n  leave\n} else {\n  leave\n}", 1),
        ("if gold > 1 {\n  leave\n} elif gold > 0 {\n  leave\n} else {\n  leave\n}", 3),
        ("if {\n  leave\n}\ngold = 1", 1),
        ("if gold > 1 {\n  gold = 1\ngold = 2", 1),
        ("gold = 1\n}\ngold = 2", 2),
        ("gold = min(1,\n  2\ngive lamp", 1),
        (
            "gold = 1 + # more.\n\n  2\nsay \"Two\nlines.\" # done.\nif gold > 1\n{ leave } else { leave }\ngive",
            8,
        ),
        ("say \"It is\n{gold +} now\nand more.\"\ngold = 1", 2),
        ("gold = if gold > 1\n  then 1\n  else 2\nelse {\n  leave\n}\nleave", 4),
    ] {
        let all = reported(script);
        assert!(all.len() == 1 && all[0].starts_with(&format!("{line} ")), "{script}: {all:#?}");
    }
}

#[test]
fn a_string_that_is_no_script_gets_twenty_errors_at_most() {
    assert_eq!(reported(&"Is this prose?\n".repeat(2_000)).len(), 20);
}
