//! `tallow lsp`, spoken to directly. `editors/check` also runs it under Neovim.

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::support::Folder;

const HEAD: &str = "[pack]\nformat = 1\ntitle = 'T'\nstart = 'hall'\n[stats]\ngold = 0\n";
const ROOMS: &str = "[rooms.hall]\ntext = '🕯é {gold}'\n";

fn start(folder: &Folder) -> Editor {
    Editor::start(folder.path(), &json!({}))
}

fn columns(range: &Value) -> [u64; 2] {
    ["start", "end"].map(|end| range[end]["character"].as_u64().unwrap())
}

#[test]
fn an_unsaved_edit_is_checked_against_the_files_on_disk() {
    let folder = Folder::new();
    folder.write("my game/pack.toml", HEAD);
    folder.write("my game/world/rooms.toml", ROOMS);
    let mut editor = start(&folder);
    editor.open("my game/pack.toml", HEAD);
    editor.edit("my game/pack.toml", [5, 0, 4], "silver");
    editor.wait_for("my game/world/rooms.toml", &["unknown-name"]);

    let closed = json!({ "textDocument": { "uri": editor.uri("my game/pack.toml") } });
    editor.notify("textDocument/didClose", closed);
    editor.wait_for("my game/world/rooms.toml", &[]);
    editor.finish();
}

#[test]
fn a_change_on_disk_is_noticed() {
    let folder = Folder::new();
    folder.write("pack.toml", HEAD);
    let mut editor = start(&folder);
    editor.open("pack.toml", HEAD);
    editor.wait_for("pack.toml", &["unknown-room"]);
    folder.write("rooms.toml", ROOMS);
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    editor.wait_for("pack.toml", &[]);
    editor.finish();
}

#[test]
fn columns_count_utf_16_unless_the_editor_asks_otherwise() {
    for (asked, start) in
        [(json!(null), 13), (json!(["utf-8", "utf-16"]), 16), (json!(["x", "utf-32"]), 12)]
    {
        let folder = Folder::new();
        let mut editor =
            Editor::start(folder.path(), &json!({ "general": { "positionEncodings": asked } }));
        editor.open("game.toml", &format!("{HEAD}{ROOMS}").replace('\n', "\r\n"));
        editor.edit("game.toml", [7, start + 1, start + 2], "");
        let found = editor.wait_for("game.toml", &["unknown-name"]);
        assert_eq!(columns(&found[0]["range"]), [start as u64, start as u64 + 3]);
        assert_eq!(
            found[0]["message"],
            "there is nothing called `gld`\nhelp: did you mean `gold`?"
        );
        editor.finish();
    }
}

#[test]
fn other_toml_files_are_left_alone() {
    let folder = Folder::new();
    let others = [
        ("Cargo.toml", "[package]\nname = 'x'\n[stats]\ngold = 1\n"),
        ("netlify.toml", "[build]\npublish = '.'\n"),
        ("site/config.toml", "title = 'x'\n"),
        ("mods/pack.toml", "name = 'x'\n[index]\nfile = 'index.toml'\n"),
    ];
    folder.write("game.toml", format!("{HEAD}{ROOMS}"));
    let mut editor = start(&folder);
    for (name, text) in others {
        folder.write(name, text);
        editor.open(name, text);
        assert_eq!(editor.ask("completion", name, [1, 0]), Value::Null, "{name}");
    }
    editor.open("game.toml", &format!("{HEAD}{ROOMS}"));
    editor.wait_for("game.toml", &[]);
    let game = editor.uri("game.toml");
    assert!(editor.finish().iter().all(|uri| *uri == game));
}

#[test]
fn packs_side_by_side_or_inside_another_are_kept_apart() {
    let (folder, pack) = (Folder::new(), format!("{HEAD}{ROOMS}"));
    let names = ["pack.toml", "drafts/one.toml", "drafts/two.toml"];
    for name in names {
        folder.write(name, &pack);
    }
    let mut editor = start(&folder);
    for name in names {
        editor.open(name, &pack);
        editor.wait_for(name, &[]);
        assert_eq!(editor.ask("definition", name, [7, 14])[0]["uri"], editor.uri(name));
    }
    editor.finish();
}

#[test]
fn a_pack_is_helped_from_its_first_line_and_while_its_header_is_retyped() {
    let folder = Folder::new();
    let mut editor = start(&folder);
    editor.open("new/pack.toml", "[");
    assert_eq!(editor.ask("completion", "new/pack.toml", [0, 1])[0]["label"], "pack");
    editor.open("game.toml", &format!("{HEAD}{ROOMS}"));
    editor.wait_for("game.toml", &[]);
    editor.edit("game.toml", [0, 4, 5], "");
    editor.wait_for("game.toml", &["unknown-section"]);
    editor.finish();
}

#[test]
fn the_solver_marks_what_the_latest_edit_has_made_unreachable() {
    let folder = Folder::new();
    let ending =
        "instead.wait.do = 'gold = 1'\n[endings.rich]\noutcome = 'win'\nwhen = 'gold == 1'\n";
    let mut editor = start(&folder);
    editor.open("game.toml", &format!("{HEAD}{ROOMS}{ending}"));
    editor.edit("game.toml", [11, 16, 17], "2");
    let found = editor.wait_for("game.toml", &["unreachable-ending", "unwinnable"]);
    assert_eq!(found[1]["range"]["start"]["line"], 11);
    editor.edit("game.toml", [11, 16, 17], "1");
    editor.wait_for("game.toml", &[]);
    editor.finish();
}

#[test]
fn tokens_are_counted_from_the_one_before() {
    let folder = Folder::new();
    let mut editor = start(&folder);
    editor.open("game.toml", &format!("{HEAD}{ROOMS}"));
    let tokens = editor.ask("semanticTokens/full", "game.toml", [0, 0]);
    let numbers: Vec<u64> = serde_json::from_value(tokens["data"].clone()).unwrap();
    let places: Vec<_> = numbers.chunks(5).map(|token| &token[..3]).collect();
    assert_eq!(places, [[3, 9, 4], [2, 0, 4], [1, 7, 4], [1, 12, 1], [0, 1, 4], [0, 4, 1]]);
    editor.finish();
}

#[test]
fn a_wrong_request_is_refused_and_the_server_goes_on() {
    let folder = Folder::new();
    let mut editor = start(&folder);
    editor.open("game.toml", &format!("{HEAD}{ROOMS}"));
    assert_eq!(editor.request("x", json!({})).unwrap_err(), "Tallow does not answer `x`");
    assert!(editor.request("textDocument/hover", json!({ "position": 1 })).is_err());
    editor.notify("textDocument/didChange", json!(3));
    editor.edit("game.toml", [99, 9, 0], "# The end.");
    assert_eq!(editor.ask("hover", "game.toml", [999, 999]), Value::Null);
    assert_eq!(
        editor.request("workspace/symbol", json!({ "query": "HL" })).unwrap()[0]["name"],
        "hall"
    );
    editor.finish();
}

#[test]
fn input_that_is_not_the_protocol_ends_the_server_with_an_error() {
    let run = Folder::new().pipe(&["lsp"], "look\n");
    assert_eq!((run.status, &*run.out), (2, ""));
    assert!(run.err.starts_with("error: the connection to the editor failed"), "{}", run.err);
}
