//! `tallow export`, and the keys that are for a game's page. `web/tests` plays the pages.

use crate::support::{Folder, LIGHTHOUSE, edit};

fn with_key(key: &str) -> Folder {
    Folder::with_pack(&edit(LIGHTHOUSE, "format = 1\n", &format!("format = 1\n{key}\n")))
}

#[test]
fn the_mansion_is_one_page_of_under_one_and_a_half_megabytes() {
    let folder = Folder::new();
    let run = folder.run(&["export", "haunted-mansion", "-o", "game.html"]);
    assert_eq!((run.status, run.err.as_str()), (0, "Wrote game.html\n"));
    let bytes = folder.read("game.html").len();
    assert!(bytes < 1_500_000, "{bytes}");
}

#[test]
fn a_pack_that_cannot_be_played_is_refused_as_play_refuses_it() {
    let wrong_name = "pack = { format = 1, title = 'A', start = 'nowhere' }";
    let faulty = "pack = { format = 1, title = 'A', start = 'a', do = 'n = 1 / n' }\n\
        stats.n = 0\nrooms.a.text = 'A.'";
    for pack in [wrong_name, faulty] {
        let folder = Folder::with_pack(pack);
        let run = folder.run(&["export", "game.toml", "-o", "game.html"]);
        assert_eq!((run.status, run.err), (1, folder.run(&["play", "game.toml"]).err));
        assert!(!folder.path().join("game.html").exists());
    }
}

#[test]
fn the_language_sets_the_direction_and_the_ifid_is_a_meta_tag() {
    for (key, expected) in [
        ("", r#"<html lang="en" dir="ltr">"#),
        ("language = 'ar-EG'", r#"<html lang="ar-EG" dir="rtl">"#),
        ("language = 'az-Arab'", r#"dir="rtl""#),
        ("language = 'ks-Deva'", r#"dir="ltr""#),
        ("ifid = 'abcd-1234'", r#"<meta property="ifiction:ifid" content="ABCD-1234">"#),
    ] {
        assert!(with_key(key).run(&["export", "game.toml"]).out.contains(expected), "{key}");
    }
    for (key, expected) in
        [("language = 'English'", "not a language code"), ("ifid = 'my game!'", "not an IFID")]
    {
        let run = with_key(key).run(&["export", "game.toml"]);
        assert!(run.status == 1 && run.err.contains(expected), "{run:#?}");
    }
}

#[test]
fn each_new_game_has_an_ifid_of_its_own_which_carries_its_saves_across_a_new_title() {
    let folder = Folder::new();
    let ifids = ["one", "two"].map(|name| {
        folder.run(&["new", name]);
        let pack = folder.read(&format!("{name}/pack.toml"));
        pack.lines().find_map(|line| line.strip_prefix("ifid = ")).unwrap().to_owned()
    });
    assert_ne!(ifids[0], ifids[1]);
    folder.pipe(&["play", "one", "--save-dir", "."], "save kept\n");
    folder.write("kept.json", folder.read("one/kept.json"));
    folder.write("one/pack.toml", edit(&folder.read("one/pack.toml"), "\"One\"", "\"Uno\""));
    let status = |pack| folder.run(&["play", pack, "--save-dir", ".", "--load", "kept"]).status;
    assert_eq!(["one", "two"].map(status), [0, 2]);
}

#[test]
fn the_page_does_not_say_where_the_pack_lay() {
    let folder = Folder::new();
    let file = folder.write("private-folder/parts/game.toml", LIGHTHOUSE);
    for pack in [file.to_str().unwrap(), "private-folder"] {
        let page = folder.run(&["export", pack]).out;
        assert!(page.contains("game.toml") && !page.contains("private-folder"));
    }
}

#[test]
fn a_style_sheet_is_never_written_over_and_must_be_text() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    folder.write("my.css", "p {}");
    folder.write("old.css", b"/* caf\xe9 */");
    for (style, page, why) in [
        ("my.css", "./my.css", "would be written over"),
        ("old.css", "game.html", "is not UTF-8"),
        ("none.css", "game.html", "cannot read"),
    ] {
        let run = folder.run(&["export", "game.toml", "--style", style, "-o", page]);
        assert!(run.status == 2 && run.err.contains(why), "{run:#?}");
    }
    assert_eq!(folder.read("my.css"), "p {}");
}
