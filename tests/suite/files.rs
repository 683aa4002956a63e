//! Files as people save them give the same game, or an error that names the cause.

use crate::findings::hall;
use crate::support::{Folder, LIGHTHOUSE, edit};

fn pack() -> String {
    let long = "\"\"\"\nSpray blows\nthrough the café.\"\"\"";
    edit(LIGHTHOUSE, "\"Spray blows through the open side.\"", long)
}

fn game(folder: &Folder, path: &str) -> String {
    let run = folder.pipe(&["play", path, "--seed", "1"], "take all\neast\n");
    assert_eq!((run.status, &*run.err), (0, ""), "{path}");
    run.out
}

fn short(folder: &Folder, path: &str) -> (i32, String) {
    let run = folder.run(&["check", path, "--format", "short"]);
    (run.status, run.out)
}

#[test]
fn marks_line_ends_and_accents_make_no_difference() {
    let (pack, folder) = (pack(), Folder::with_pack(&pack()));
    let expected = game(&folder, "game.toml");
    assert!(expected.contains("Spray blows\nthrough the café."));
    let marked = format!("\u{feff}{}", pack.replace('\n', "\r\n"));
    let forms: [(&str, Vec<u8>); 9] = [
        ("mark.toml", marked.clone().into()),
        ("cr.toml", pack.replace('\n', "\r").into()),
        ("mixed.toml", pack.replace("\n\n", "\r\n\n").into()),
        ("little.toml", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("big.toml", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("unended.toml", pack.trim_end().into()),
        ("tabs.toml", pack.replace("\nat = ", "\n\tat\t=\t").into()),
        ("decomposed.toml", pack.replace('é', "e\u{301}").into()),
        ("Mon château/Le phare é.TOML", pack.clone().into()),
    ];
    for (name, bytes) in forms {
        folder.write(name, bytes);
        assert_eq!(game(&folder, name), expected, "{name}");
    }
    assert_eq!(game(&folder, "Mon château"), expected);
}

#[test]
fn leftovers_and_link_loops_in_a_folder_are_passed_over() {
    let (pack, folder) = (pack(), Folder::with_pack(&pack()));
    let (rooms, items) = pack.split_at(pack.find("[items.crate]").unwrap());
    folder.write("game/rooms.toml", rooms);
    folder.write("game/things/items.toml", items);
    for leftover in ["rooms.toml~", ".#rooms.toml", "._rooms.toml", "#rooms.toml#", ".git/x.toml"] {
        folder.write(&format!("game/{leftover}"), b"\0\xff");
    }
    #[cfg(unix)]
    for (link, to) in [("things/up", ".."), ("loop.toml", "loop.toml"), ("same.toml", "rooms.toml")]
    {
        std::os::unix::fs::symlink(to, folder.path().join("game").join(link)).unwrap();
    }
    assert_eq!(game(&folder, "game"), game(&folder, "game.toml"));
}

#[cfg(unix)]
#[test]
fn a_pack_reads_no_file_outside_itself() {
    let folder = Folder::with_pack("private = 1");
    folder.write("game/pack.toml", hall(""));
    std::os::unix::fs::symlink("../game.toml", folder.path().join("game/more.toml")).unwrap();
    let run = folder.run(&["check", "game"]);
    let expected = "error: `game/more.toml` is a link to a file outside the pack, and a pack reads none: copy the file in\n";
    assert_eq!((run.status, &*run.out, &*run.err), (2, "", expected));
}

#[test]
fn windows_1252_is_named_with_its_line() {
    let folder = Folder::new();
    folder.write("game.toml", [hall("name = \"Caf").as_bytes(), b"\xe9\"\n"].concat());
    let expected = "\
error[encoding]: line 8 is not UTF-8: the file seems to be saved as Windows-1252 (\"ANSI\")
   ╭─[game.toml:8:12]
 8 │ name = \"Caf�\"
   ·            ┬
   ·            ╰── this character
   ╰────
  help: save it as UTF-8: look for \"Encoding\" in your editor's Save As window

game.toml: 1 error. For an example, try `tallow explain encoding`.
";
    assert_eq!(folder.run(&["check", "game.toml"]).out, expected);
}

#[test]
fn what_is_not_a_pack_is_named_for_what_it_is() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "");
    let unmarked: Vec<_> = hall("").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8], &str); 4] = [
        (
            "a.png",
            b"\x89PNG\r\n\x1a\n\0\0",
            "a.png:1:1: error[encoding]: `a.png` is not a text file\n",
        ),
        (
            "b.toml",
            b"{\\rtf1",
            "b.toml:1:1: error[encoding]: `b.toml` is rich text, not plain text\n",
        ),
        (
            "c.toml",
            &unmarked,
            "c.toml:1:1: error[encoding]: `c.toml` is saved as UTF-16 without a byte-order mark\n",
        ),
        ("d.toml", b"", "d.toml:1:1: error[no-pack]: there is no `[pack]` section\n"),
    ];
    for (name, bytes, expected) in files {
        folder.write(name, bytes);
        assert_eq!(short(&folder, name), (1, expected.into()));
    }
    let expected = "\
error[no-pack]: there is no `.toml` file here
  help: a pack is a `.toml` file, or a folder of them: `tallow new my-game` starts one

empty: 1 error. For an example, try `tallow explain no-pack`.
";
    assert_eq!(folder.run(&["check", "empty"]).out, expected);
}
