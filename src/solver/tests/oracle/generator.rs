//! Writes a tiny pack from a few of the features in `features.txt`, which explains its own form.
//! With only a few in each pack, they meet each other often (swarm testing).

use std::sync::LazyLock;

use crate::game::{Dice as _, SeededDice};

/// Past this depth a symbol gets its first meaning, which must not lead back to it.
const DEEPEST: usize = 6;

struct Feature {
    name: &'static str,
    needs: Vec<&'static str>,
    lines: Vec<&'static str>,
    /// Each symbol with one thing that it can stand for.
    meanings: Vec<(&'static str, &'static str)>,
}

static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    let mut features: Vec<Feature> = Vec::new();
    let lines = include_str!("features.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix("== ") {
            let mut words = heading.split([' ', ':']).filter(|word| !word.is_empty());
            let (name, needs) = (words.next().unwrap(), words.collect());
            features.push(Feature { name, needs, lines: Vec::new(), meanings: Vec::new() });
            continue;
        }
        let feature = features.last_mut().unwrap();
        match line.strip_prefix('$').and_then(|rest| rest.split_once(" -> ")) {
            Some(meaning) => feature.meanings.push(meaning),
            None => feature.lines.push(line),
        }
    }
    features
});

/// A pack has one of these, and a feature that needs another is left out.
const WORLDS: [&str; 6] = ["rooms", "rooms", "rooms", "scenes", "scenes", "journey"];

struct Writer {
    dice: SeededDice,
    chosen: Vec<&'static Feature>,
}

pub(super) fn random_pack(seed: u64) -> String {
    let mut writer = Writer { dice: SeededDice::new(seed, &[]), chosen: Vec::new() };
    let world = *writer.pick(&WORLDS);
    writer.choose(named("common"));
    writer.choose(named(world));
    let optional: Vec<_> =
        FEATURES.iter().filter(|it| fits(it, world) && !writer.has(it.name)).collect();
    for _ in 0..*writer.pick(&[2, 2, 3, 3, 4, 5]) {
        let feature = *writer.pick(&optional);
        writer.choose(feature);
    }
    // Odds go wrong in more ways than anything else, so dice are in more than their share of packs.
    if *writer.pick(&[true, false, false, false]) {
        writer.choose(named("chance"));
        if world == "rooms" && *writer.pick(&[true, false]) {
            writer.choose(named("hazard"));
        }
    }
    writer.write()
}

fn named(name: &str) -> &'static Feature {
    FEATURES.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("no feature `{name}`"))
}

fn fits(feature: &Feature, world: &str) -> bool {
    (feature.name == world || !WORLDS.contains(&feature.name))
        && feature.needs.iter().all(|need| fits(named(need), world))
}

fn key_of(line: &str) -> &str {
    line.split_once(" = ").map_or(line, |(key, _)| key)
}

impl Writer {
    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.dice.uniform(options.len() as u64).unwrap() as usize - 1]
    }

    fn has(&self, name: &str) -> bool {
        self.chosen.iter().any(|feature| feature.name == name)
    }

    fn choose(&mut self, feature: &'static Feature) {
        if !self.has(feature.name) {
            feature.needs.iter().for_each(|need| self.choose(named(need)));
            self.chosen.push(feature);
        }
    }

    /// A later line replaces an earlier one with the same key.
    fn write(&mut self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for line in self.chosen.clone().into_iter().flat_map(|feature| &feature.lines) {
            let template = line.trim_start_matches("? ");
            if template == *line || *self.pick(&[true, false]) {
                let line = self.expand(template, 0) + "\n";
                lines.retain(|earlier| key_of(earlier) != key_of(&line));
                lines.push(line);
            }
        }
        lines.retain(|line| !line.ends_with(" = none\n"));
        lines.concat()
    }

    fn expand(&mut self, template: &str, depth: usize) -> String {
        let Some(at) = template.find(['$', '«']) else { return template.to_owned() };
        let (before, rest) = template.split_at(at);
        let (chosen, after) = if let Some(rest) = rest.strip_prefix('«') {
            let (options, after) = rest.split_once('»').expect("a closing »");
            (*self.pick(&options.split('|').collect::<Vec<_>>()), after)
        } else {
            let length = rest[1..].find(|c: char| !c.is_ascii_lowercase() && c != '_');
            let (symbol, after) = rest[1..].split_at(length.unwrap_or(rest.len() - 1));
            (self.meaning(symbol, depth), after)
        };
        format!("{before}{}{}", self.expand(chosen, depth + 1), self.expand(after, depth))
    }

    fn meaning(&mut self, symbol: &str, depth: usize) -> &'static str {
        let all = self.chosen.iter().flat_map(|feature| &feature.meanings);
        let meanings: Vec<_> = all.filter(|it| it.0 == symbol).map(|it| it.1).collect();
        assert!(!meanings.is_empty(), "`${symbol}` means nothing in this pack");
        if depth > DEEPEST { meanings[0] } else { self.pick::<&str>(&meanings) }
    }
}
