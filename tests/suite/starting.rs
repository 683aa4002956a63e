//! `tallow new`, `tallow list` and `tallow completions`

use crate::support::{Folder, edit};

fn assert_succeeds(folder: &Folder, arguments: &[&str]) {
    let run = folder.run(arguments);
    assert_eq!(run.status, 0, "{arguments:?}: {run:#?}");
}

#[test]
fn each_template_checks_clean_and_is_won_by_its_transcript() {
    for template in ["rooms", "choices", "story", "people", "survival"] {
        let folder = Folder::new();
        assert_succeeds(&folder, &["new", "games/the-old_mill", "--template", template]);
        assert_succeeds(&folder, &["check", "games/the-old_mill", "--deny-warnings"]);
        assert_succeeds(&folder, &["test", "games/the-old_mill"]);
        assert!(folder.read("games/the-old_mill/tests/win.txt").contains("You have won."));
        let pack = folder.read("games/the-old_mill/pack.toml");
        assert!(
            pack.starts_with("#:schema ./schema.json\n")
                && pack.contains("title = \"The Old Mill\"\n")
        );
        let schema = folder.run(&["schema", "games/the-old_mill"]).out;
        assert!(folder.read("games/the-old_mill/schema.json") == schema);
    }
}

#[test]
fn any_folder_name_gives_a_pack_that_loads_and_commands_that_can_be_pasted() {
    for (name, title, typed) in [
        ("it's {odd}", "It S Odd", r"'it'\''s {odd}'"),
        ("été", "Été", "été"),
        ("+++", "My Game", "'+++'"),
    ] {
        let folder = Folder::new();
        assert!(folder.run(&["new", name]).out.contains(&format!("tallow check {typed} ")));
        assert!(folder.run(&["map", name]).out.starts_with(&format!("{title}\n")));
    }
}

#[test]
fn new_never_overwrites_anything() {
    let folder = Folder::new();
    folder.write("mine/pack.toml", "my work");
    for (name, why) in [("mine", "already has files in it"), ("mine/pack.toml", "is a file")] {
        let run = folder.run(&["new", name]);
        let message = format!("error: `{name}` {why}, so nothing was written: name a new folder\n");
        assert_eq!((run.status, run.err), (2, message));
    }
    assert_eq!(folder.read("mine/pack.toml"), "my work");
    assert_eq!(std::fs::read_dir(folder.path().join("mine")).unwrap().count(), 1);
}

#[test]
fn a_folder_of_hidden_files_counts_as_empty() {
    let folder = Folder::new();
    folder.write(".git/HEAD", "kept");
    assert_succeeds(&folder, &["new", "."]);
    assert_succeeds(&folder, &["check", "."]);
    assert_eq!(folder.read(".git/HEAD"), "kept");
}

#[test]
fn the_standard_words_come_with_a_game_to_try_them_in() {
    let folder = Folder::new();
    assert_succeeds(&folder, &["new", "welsh", "--from", "standard"]);
    assert_succeeds(&folder, &["check", "welsh", "--deny-warnings"]);
    assert!(!folder.path().join("welsh/dictionary.txt").exists());
    let verbs = edit(&folder.read("welsh/verbs.toml"), "\"open {item}\"", "\"agor {item}\"");
    folder.write("welsh/verbs.toml", verbs);
    let messages = edit(&folder.read("welsh/messages.toml"), "You have won.", "Da iawn.");
    folder.write("welsh/messages.toml", messages);
    let run = folder.pipe(&["play", "welsh"], "agor box\ntake key\nnorth\neat apple\n");
    assert!(run.out.contains("Da iawn."), "{run:#?}");
}

#[test]
fn each_listed_game_can_be_copied_out_and_plays_the_same() {
    let folder = Folder::new();
    let list = folder.run(&["list"]).out;
    let first = "spooky-camping   Spooky Camping (the default)\nhaunted-mansion  ";
    assert!(list.starts_with(first), "{list}");
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let copy = format!("my-{name}");
        assert_succeeds(&folder, &["new", &copy, "--from", name]);
        let play = |pack| folder.pipe(&["play", pack, "--seed", "1"], "1\nlook\n").out;
        assert_eq!(play(&copy), play(name));
    }
    let run = folder.run(&["new", "other", "--from", "spooky"]);
    assert!(run.status == 2 && run.err.contains("spooky-camping"), "{run:?}");
    assert!(!folder.path().join("other").exists());
}

#[test]
fn completions_name_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().run(&["completions", shell]).out;
        assert!(
            ["schema", "template", "deny-warnings"].iter().all(|it| script.contains(it)),
            "{shell}"
        );
    }
    assert_eq!(Folder::new().run(&["completions", "dos"]).status, 2);
}
