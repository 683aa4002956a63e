//! Choices, and verbs, that the same words would pick.

use crate::diagnostic::{Code, Diagnostic};
use crate::pack::{Choice, Pack, Scene};
use crate::script::Part;
use crate::value::{HashMap, TextId};

pub(super) fn find(pack: &Pack, found: &mut Vec<Diagnostic>) {
    for scene in pack.scenes.iter().filter(|scene| scene.choices.len() > 1) {
        let text = |choice: &Choice| vec![wording(pack, choice.text)];
        let words = |choice: &Choice| {
            let mut all: Vec<_> = choice.words.iter().map(|&words| wording(pack, words)).collect();
            all.sort_unstable();
            all
        };
        choices(pack, scene, "text", text, found);
        choices(pack, scene, "words", words, found);
    }
    verbs(pack, found);
}

/// What a text says or, if it has holes, how it is written. Symbols count: `+1` is not `-1`.
fn wording(pack: &Pack, text: TextId) -> String {
    let text = &pack.texts[text];
    let said = match text.variants[0].as_slice() {
        [Part::Prose(prose)] => prose,
        _ => pack.sources.text(text.span),
    };
    let words: Vec<_> = said.trim_end_matches(['.', '!']).split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Two different conditions may never hold together, so only choices that are sure to share a
/// menu count: those with the same condition, or where one is always shown.
fn choices(
    pack: &Pack,
    scene: &Scene,
    key: &str,
    said: impl Fn(&Choice) -> Vec<String>,
    found: &mut Vec<Diagnostic>,
) {
    #[derive(Default)]
    struct Earlier<'p> {
        any: Option<&'p Choice>,
        always: Option<&'p Choice>,
        by_condition: HashMap<&'p str, &'p Choice>,
    }
    let mut seen: HashMap<_, Earlier<'_>> = HashMap::new();
    for choice in scene.choices.iter().filter(|choice| choice.each.is_none() && !choice.fallback) {
        let said = said(choice);
        if said.is_empty() {
            continue;
        }
        let condition = choice.rule.condition.as_ref().map_or("", |(_, at)| pack.sources.text(*at));
        let always = condition.is_empty() && choice.rule.spent.is_none();
        let earlier = seen.entry(said).or_default();
        let alike = earlier.by_condition.get(condition).copied();
        if let Some(twin) = alike.or(if always { earlier.any } else { earlier.always }) {
            let message = match scene.story_menu() {
                Some(_) => "two choices of this menu have the same text".into(),
                None => format!(
                    "the choices `{}` and `{}` have the same `{key}`",
                    twin.key.id, choice.key.id
                ),
            };
            let help = "reword one, or give them conditions that never hold together";
            let warning = Diagnostic::new(Code::SameWords, choice.key.span, message, help);
            found.push(warning.also(twin.key.span, "on the same menu as this"));
        }
        earlier.any.get_or_insert(choice);
        earlier.always = earlier.always.or(always.then_some(choice));
        earlier.by_condition.entry(condition).or_insert(choice);
    }
}

/// A pack's words are meant to win over the standard ones, so only its own new verbs can clash.
fn verbs(pack: &Pack, found: &mut Vec<Diagnostic>) {
    let mut seen = HashMap::new();
    for verb in pack.verbs.iter().filter(|verb| verb.own_default) {
        for pattern in &verb.patterns {
            let first = *seen.entry(pattern.written.to_lowercase()).or_insert(&verb.key);
            if first.span != verb.key.span {
                let message = format!(
                    "`{}` is a way to type both `{}` and `{}`",
                    pattern.written, first.id, verb.key.id
                );
                let warning = Diagnostic::new(
                    Code::SameWords,
                    verb.key.span,
                    message,
                    "remove these words from one of the verbs",
                );
                found.push(warning.also(first.span, "the other verb"));
            }
        }
    }
}
