//! The files that Tallow writes, its colours, and how it gets on with other tools.

use std::os::unix::fs::{PermissionsExt as _, symlink};
use std::process::Command;

use crate::findings::{assert_found, assert_sound, hall, lines};
use crate::player::pack;
use crate::support::{Folder, LIGHTHOUSE};

/// Runs `tallow` where no file can grow past 512 bytes, as on a disk that fills up.
fn on_a_full_disk(folder: &Folder, arguments: &str) -> Option<i32> {
    let script = format!("trap '' XFSZ; ulimit -f 1; \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_tallow")]).current_dir(folder.path());
    shell.output().unwrap().status.code()
}

#[test]
fn a_file_that_cannot_be_written_whole_is_left_as_it_was() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    folder.write("old.svg", "old");
    for command in ["map game.toml", "schema", "report game.toml --games 1"] {
        assert_eq!(on_a_full_disk(&folder, &format!("{command} -o old.svg")), Some(2));
        assert_eq!(folder.read("old.svg"), "old");
    }
    assert_eq!(on_a_full_disk(&folder, "test game.toml --generate"), Some(2));
    let count = |name| std::fs::read_dir(folder.path().join(name)).unwrap().count();
    assert_eq!((count("."), count("tests")), (3, 0));
}

#[test]
fn a_recording_that_fills_the_disk_keeps_its_whole_replies() {
    let folder =
        Folder::with_pack(&hall("text = 'A long and echoing hall, with nothing in it.'\n"));
    folder.write("typed", "look\n".repeat(40));
    folder.write("tests/a.txt", "");
    assert_eq!(on_a_full_disk(&folder, "play game.toml --record tests/a.txt <typed"), Some(2));
    assert!(folder.read("tests/a.txt").contains("> look"));
    assert_eq!(folder.run(&["test", "game.toml"]).status, 0);
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let real = folder.write("real.txt", "old");
    std::fs::set_permissions(&real, std::fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path().join("link.txt")).unwrap();
    assert_eq!(folder.run(&["map", "game.toml", "-o", "link.txt"]).status, 0);
    assert!(folder.read("real.txt").contains("Porch"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    let piped = folder.run(&["map", "game.toml", "--format", "text", "-o", "/dev/stdout"]);
    assert_eq!(piped.out, folder.read("real.txt"));
}

#[test]
fn a_pack_is_not_overwritten_through_a_link() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    symlink("game.toml", folder.path().join("step")).unwrap();
    symlink("step", folder.path().join("link.txt")).unwrap();
    for [command, option] in [["play", "--record"], ["map", "-o"], ["report", "-o"]] {
        let run = folder.run(&[command, "game.toml", option, "link.txt"]);
        let expected = "error: `link.txt` is a link to `./game.toml`, which is named like a pack's file: choose another name\n";
        assert_eq!((run.status, &*run.err), (2, expected));
    }
    std::fs::hard_link(folder.path().join("game.toml"), folder.path().join("hard.txt")).unwrap();
    folder.pipe(&["play", "game.toml", "--record", "hard.txt"], "look\n");
    assert_eq!(folder.read("game.toml"), LIGHTHOUSE);
}

#[test]
fn the_settings_of_other_tools_are_no_part_of_a_pack() {
    let folder = Folder::with_pack(&hall(""));
    folder.write("taplo.toml", "[formatting]\nalign_entries = true\n");
    folder.write("tombi.toml", "toml-version = 'v1.1.0'\n");
    assert_eq!(folder.run(&["check", ".", "--deny-warnings"]).status, 0);
}

#[test]
fn an_order_that_a_formatter_would_change_is_warned_of() {
    let menu = |choices: &str| hall(&format!("after.wait.do = 'goto menu'\n{choices}"));
    let (child, parent) =
        ("[scenes.menu.choices.a]\ndo = 'leave'\n", "[scenes.menu.choices]\nb.do = 'leave'\n");
    let expected = r"
fragile-order at «b»: a formatter may move `b` ahead of `a`, and their order counts
  give `b` a `[header]` of its own too, or move its table up
";
    assert_found([menu(&[child, parent].concat())], expected);
    assert_sound([
        menu(&[parent, child].concat()),
        menu(&[child, "[scenes.menu]\ntext = 'Hm.'"].concat()),
    ]);
}

#[test]
fn a_transcript_may_end_its_lines_with_bare_carriage_returns() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    folder.write("tests/a.txt", "");
    folder.pipe(&["play", "game.toml", "--record", "tests/a.txt"], "look\neast\n");
    let recorded = folder.read("tests/a.txt").replace('\n', "\r");
    folder.write("tests/a.txt", &recorded);
    assert_eq!(folder.run(&["test", "game.toml"]).status, 0);
    folder.write("tests/a.txt", recorded.replace("Nets", "Hats"));
    assert_eq!(folder.run(&["test", "game.toml"]).status, 1);
    folder.run(&["test", "game.toml", "--update"]);
    assert_eq!(folder.read("tests/a.txt"), recorded);
}

#[test]
fn a_save_past_the_limit_is_called_too_large() {
    let error = tallow::Game::restore(&pack(&hall("")), &" ".repeat(65 << 20)).err().unwrap();
    assert_eq!(error.to_string(), "the save is too large: the most is 64 MiB.");
}

#[test]
fn a_large_map_suits_graphviz_and_warns_of_mermaid() {
    let rooms = lines(520, |it| format!("[rooms.r{it}]\nexits.east = 'r{}'", it + 1));
    let large = Folder::with_pack(&hall(&format!("exits.east = 'r0'\n{rooms}[rooms.r520]")));
    let small = Folder::with_pack(LIGHTHOUSE);
    let map = |folder: &Folder, format| folder.run(&["map", "game.toml", "--format", format]);
    assert!(
        map(&small, "dot").out.contains("splines") && !map(&large, "dot").out.contains("splines")
    );
    assert_eq!(map(&small, "mermaid").err, "");
    assert_eq!(
        map(&large, "markdown").err,
        "warning: this chart has 521 edges, and Mermaid refuses more than 500 unless its `maxEdges` is raised. `--format svg` draws a map of any size\n"
    );
}

#[test]
fn mermaid_reads_no_name_as_a_statement_or_as_maths() {
    let folder = Folder::with_pack(&hall("name = 'direction LR $$y$$'\n"));
    let chart = folder.run(&["map", "game.toml", "--format", "mermaid"]).out;
    let name = "direction LR #36;#36;y#36;#36;";
    assert!(chart.replace('\u{2060}', "").contains(name), "{chart}");
    assert!(!chart.contains("direction LR") && !chart.contains("#36;#36;"), "{chart}");
}

#[test]
fn help_and_diagnostics_follow_one_rule_for_colour() {
    let folder = Folder::with_pack(&hall("exits.up = 'nowhere'\n"));
    let settings: [(&[_], _); 4] = [
        (&[], false),
        (&[("CLICOLOR_FORCE", "1")], true),
        (&[("CLICOLOR_FORCE", "1"), ("TERM", "emacs")], true),
        (&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], false),
    ];
    for (variables, has_colour) in settings {
        for arguments in [&["--help"][..], &["check", "game.toml"]] {
            let out =
                folder.command(arguments).envs(variables.iter().copied()).output().unwrap().stdout;
            assert_eq!(out.contains(&0x1b), has_colour, "{variables:?} {arguments:?}");
        }
    }
}
