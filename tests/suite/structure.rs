//! The imports of `src/` point one way: up the list of folders in `lib.rs`, and never in a circle.
//! Paths are read from the text, so a call to a method that another file defines is not seen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

/// The segments of a path from the crate's root, such as `["render", "map"]`.
type Segments = Vec<String>;

/// For each file, the others that it imports, by names such as `render::map`.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// What one file names.
#[derive(Default)]
struct Module {
    /// Each name that `use` brings in, and its path.
    aliases: BTreeMap<String, Segments>,
    /// The paths that its code uses. A re-export that nothing else in the file names is not one.
    imports: Vec<Segments>,
}

fn source() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
}

/// Words and single marks, without comments or the tests at the end of the file.
fn tokens(text: &str) -> Vec<&str> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in code.lines() {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
            let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            let length = if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Consumes a path, or a tree such as `a::{b, c as d}`. Gives each path with its local name.
fn expand(tokens: &mut &[&str], mut path: Segments) -> Vec<(String, Segments)> {
    loop {
        match *tokens.split_off_first().unwrap() {
            "{" => {
                let mut paths = Vec::new();
                while tokens[0] != "}" {
                    paths.extend(expand(tokens, path.clone()));
                    *tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
                }
                *tokens = &tokens[1..];
                return paths;
            }
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.into()),
        }
        match *tokens {
            ["::", rest @ ..] => *tokens = rest,
            ["as", name, rest @ ..] => {
                *tokens = rest;
                return vec![((*name).into(), path)];
            }
            _ => return vec![(path.last().cloned().unwrap_or_default(), path)],
        }
    }
}

fn scan(text: &str, here: &Segments) -> Module {
    let all = tokens(text);
    let is_child = |name: &str| all.windows(2).any(|pair| pair == ["mod", name]);
    let (mut module, mut rest) = (Module::default(), &all[..]);
    let mut words = BTreeSet::new();
    while let [first, next, ..] = *rest {
        let before = &all[..all.len() - rest.len()];
        if next != "::" || !(matches!(first, "crate" | "super" | "self") || is_child(first)) {
            words.extend((!before.ends_with(&["mod"])).then_some(first));
            rest = &rest[1..];
            continue;
        }
        let paths = expand(&mut rest, here.clone());
        if before.ends_with(&["use"]) {
            module.aliases.extend(paths.iter().cloned());
        }
        let is_export = matches!(before, [.., ")" | "pub", "use"]);
        // `pub(in crate::a)` is a visibility, and no import.
        if !is_export && !before.ends_with(&["(", "in"]) {
            module.imports.extend(paths.into_iter().map(|(_, path)| path));
        }
    }
    let used = module.aliases.iter().filter(|(name, _)| words.contains(name.as_str()));
    module.imports.extend(used.map(|(_, path)| path.clone()));
    module
}

fn read_folder(folder: &Path, here: &Segments, modules: &mut BTreeMap<Segments, Module>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = here.clone();
        module.extend((name != "mod" && (name, here.len()) != ("lib", 0)).then(|| name.into()));
        if path.is_dir() && name != "tests" {
            read_folder(&path, &module, modules);
        } else if path.extension().is_some_and(|it| it == "rs") && !matches!(name, "main" | "tests")
        {
            let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
            modules.insert(module.clone(), scan(&text, &module));
        }
    }
}

/// The module that defines what a path names, through any re-exports.
fn definer(modules: &BTreeMap<Segments, Module>, path: &[String]) -> Segments {
    let depth = (0..=path.len()).rev().find(|&depth| modules.contains_key(&path[..depth])).unwrap();
    let (module, rest) = path.split_at(depth);
    match rest.first().and_then(|name| modules[module].aliases.get(name)) {
        Some(target) => definer(modules, &[target, &rest[1..]].concat()),
        None => module.to_vec(),
    }
}

fn imports() -> Graph {
    let mut modules = BTreeMap::new();
    read_folder(source(), &Vec::new(), &mut modules);
    let mut graph = BTreeMap::new();
    for (name, module) in &modules {
        let others = module.imports.iter().map(|path| definer(&modules, path));
        graph.insert(
            name.join("::"),
            others.filter(|it| it != name).map(|it| it.join("::")).collect(),
        );
    }
    graph
}

#[test]
fn a_folder_imports_only_those_above_it() {
    let library = std::fs::read_to_string(source().join("lib.rs")).unwrap();
    let library = tokens(&library);
    let rank = |module: &str| {
        let folder = module.split("::").next().unwrap();
        library.windows(2).position(|pair| pair == ["mod", folder]).unwrap_or(usize::MAX)
    };
    let mut wrong = Vec::new();
    for (file, others) in imports() {
        let below = others.iter().filter(|other| rank(other) > rank(&file));
        wrong.extend(below.map(|other| format!("{file} imports {other}")));
    }
    assert!(wrong.is_empty(), "see the order in src/lib.rs:\n{}", wrong.join("\n"));
}

/// The shortest chain of imports from a file back to itself, by breadth-first search.
fn circle_through<'a>(graph: &'a Graph, file: &'a str) -> Option<Vec<&'a str>> {
    let (mut chains, mut seen) = (VecDeque::from([vec![file]]), BTreeSet::new());
    while let Some(chain) = chains.pop_front() {
        for next in &graph[chain[chain.len() - 1]] {
            if next == file {
                return Some(chain);
            }
            chains.extend(seen.insert(next).then(|| [&chain[..], &[next]].concat()));
        }
    }
    None
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let graph = imports();
    let circles = graph.keys().filter_map(|file| circle_through(&graph, file)).map(|mut circle| {
        // Starting at the least name lists each circle once.
        let least = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap();
        circle.rotate_left(least);
        format!("{} -> {}", circle.join(" -> "), circle[0])
    });
    let circles = Vec::from_iter(circles.collect::<BTreeSet<_>>());
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn an_import_is_followed_to_the_file_that_defines_it() {
    let graph = imports();
    assert!(graph["api::errors"].contains("diagnostic::record"));
    assert!(!graph["diagnostic"].contains("diagnostic::record"), "that is only a re-export");
}
