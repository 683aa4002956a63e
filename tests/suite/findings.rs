//! Small packs, and what `tallow check` finds in them.

use std::fmt::Write as _;

use serde_json::Value;

use crate::support::Folder;

/// A pack with the stat `gold` and the room `hall`. `rest` goes on under the room's header, on line 8.
pub fn hall(rest: &str) -> String {
    let head = "[pack]\nformat = 1\ntitle = \"Hall\"\nstart = \"hall\"\n";
    format!("{head}[stats]\ngold = {{ start = 0, label = \"Gold\" }}\n[rooms.hall]\n{rest}")
}

/// That pack, in which `wait` runs a script.
pub fn script(script: &str) -> String {
    hall(&format!("after.wait.do = '''{script} '''\n"))
}

/// The diagnostics of several packs, from one run. What only a search finds is left out.
pub fn diagnostics(packs: &[String]) -> Vec<Vec<Value>> {
    let folder = Folder::new();
    let names: Vec<_> = (0..packs.len()).map(|number| format!("{number}.toml")).collect();
    for (name, pack) in names.iter().zip(packs) {
        folder.write(name, pack);
    }
    let arguments =
        ["check", "--format", "json"].into_iter().chain(names.iter().map(String::as_str));
    let json = folder.run(&arguments.collect::<Vec<_>>()).json();
    let searched = |one: &Value| {
        matches!(one["code"].as_str(), Some("unwinnable" | "dead-end" | "search-incomplete"))
    };
    let all = json["diagnostics"].as_array().unwrap();
    let of = |name: &String| {
        all.iter().filter(|one| one["pack"] == **name && !searched(one)).cloned().collect()
    };
    names.iter().map(of).collect()
}

/// The characters that a diagnostic marks on its first line.
pub fn marked(pack: &str, one: &Value) -> String {
    let number = |key: &str| one[key].as_u64().unwrap() as usize;
    let line = pack.split('\n').nth(number("line") - 1).unwrap();
    let end = if one["end_line"] == one["line"] { number("end_column") - 1 } else { usize::MAX };
    line.chars().take(end).skip(number("column") - 1).collect()
}

/// `expected` starts with a line break, for the sake of its alignment.
#[track_caller]
pub fn assert_found(packs: impl AsRef<[String]>, expected: &str) {
    let mut found = String::from("\n");
    for (pack, all) in packs.as_ref().iter().zip(diagnostics(packs.as_ref())) {
        assert!(!all.is_empty(), "nothing is found in:\n{pack}");
        for one in all {
            let [code, message, help] =
                ["code", "message", "help"].map(|key| one[key].as_str().unwrap());
            writeln!(found, "{code} at «{}»: {message}\n  {help}", marked(pack, &one)).unwrap();
        }
    }
    assert_eq!(found, expected);
}

#[track_caller]
pub fn assert_sound(packs: impl AsRef<[String]>) {
    for (pack, all) in packs.as_ref().iter().zip(diagnostics(packs.as_ref())) {
        assert!(all.is_empty(), "{pack}\ngives {all:#?}");
    }
}

/// The lines `line(0)` to `line(count - 1)`.
pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}
