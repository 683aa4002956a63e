//! The manual's examples are real: each pack loads, and each session gives the output shown.

use std::path::{Path, PathBuf};

use crate::support::Folder;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root().join("README.md")])
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each fenced block, with the words after its opening fence.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap_or((block, "")))
        .collect()
}

/// Runs the `tallow` commands of a `console` block. Lines after `> ` are typed into the game, and
/// what is shown must appear in the output in that order, where `…` alone on a line skips some.
fn run_session(folder: &Folder, session: &str, page: &Path) {
    for exchange in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let Some(arguments) = command.strip_prefix("tallow") else { continue };
        let typed: Vec<_> = shown.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        let run = folder.pipe(&arguments.split_whitespace().collect::<Vec<_>>(), typed.join("\n"));
        assert!(run.status < 2, "{}: `{command}` is refused: {}", page.display(), run.err);
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let output = squeezed(&(run.out.clone() + &run.err));
        let mut rest = output.as_str();
        for passage in format!("\n{shown}\n").split("\n…\n").map(squeezed) {
            let found = rest.find(&passage).unwrap_or_else(|| {
                panic!(
                    "{}: `{command}` does not show\n{passage}\nbut\n{}{}",
                    page.display(),
                    run.out,
                    run.err
                )
            });
            rest = &rest[found + passage.len()..];
        }
    }
}

/// A `toml` block is a whole pack, and becomes `game.toml`. One marked `more` is added to the end
/// of it, one marked `wrong` may have mistakes, and one marked `fragment` need only be TOML.
#[test]
fn every_example_in_the_manual_does_what_it_says() {
    let mut packs = 0;
    // The examples of mistakes are run by the tests of `explain`.
    for (path, page) in pages().into_iter().filter(|(path, _)| !path.ends_with("diagnostics.md")) {
        let (folder, mut pack) = (Folder::new(), String::new());
        folder.write("tests/packs/lighthouse.toml", crate::support::LIGHTHOUSE);
        for (label, text) in blocks(&page) {
            match label {
                "toml fragment" => drop(
                    toml::de::DeTable::parse(text)
                        .unwrap_or_else(|error| panic!("{}: {error}", path.display())),
                ),
                "toml" | "toml more" | "toml wrong" => {
                    pack = if label == "toml more" {
                        format!("{pack}\n{text}\n")
                    } else {
                        format!("{text}\n")
                    };
                    folder.write("game.toml", &pack);
                    let run = folder.run(&["check", "game.toml"]);
                    assert!(
                        label == "toml wrong"
                            || run.status == 0 && !run.out.contains("fault-in-play"),
                        "{}:\n{}",
                        path.display(),
                        run.out
                    );
                    packs += 1;
                }
                "console" => run_session(&folder, text, &path),
                other => assert!(
                    !other.starts_with("toml"),
                    "{}: unknown label `{other}`",
                    path.display()
                ),
            }
        }
    }
    assert!(packs > 15, "only {packs} packs were found");
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "")
            .trim()
            .replace(' ', "-")
    };
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let linked = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(linked.exists(), "{}: there is no `{target}`", path.display());
            let has_heading = || {
                std::fs::read_to_string(&linked)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                heading.is_empty() || has_heading(),
                "{}: there is no heading for `{target}`",
                path.display()
            );
        }
    }
}

#[test]
fn the_manual_opens_with_the_small_hunt() {
    let tutorial = std::fs::read_to_string(root().join("docs/world.md")).unwrap();
    assert_eq!(blocks(&tutorial)[0].1.trim(), include_str!("../packs/hunt.toml").trim());
}
