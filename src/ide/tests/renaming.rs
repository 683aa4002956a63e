use super::{OWN, after, real_packs, with};
use crate::ide::lexer::Kind;
use crate::ide::tree::Role;
use crate::ide::{Analysis, Class};
use crate::value::Span;

fn renamed(text: &str, new: &str) -> Result<String, String> {
    let (analysis, at) = with(text);
    analysis.rename(OWN, at, new).map(|edits| after(&analysis, &edits))
}

#[test]
fn the_old_id_is_kept_in_whichever_form_the_entry_has() {
    for (before, wanted) in [
        ("[rooms.‸a] # x\r\ntext = ''\r\n", "[rooms.b] # x\r\nwas = [\"a\"]\r\ntext = ''\r\n"),
        ("[rooms.‸a]\nwas = 'z'", "[rooms.b]\nwas = ['z', \"a\"]"),
        ("[rooms.‸a]\nwas = [\n  'z',\n]", "[rooms.b]\nwas = [\n  'z', \"a\",\n]"),
        ("[rooms.‸a]\nwas = []", "[rooms.b]\nwas = [\"a\"]"),
        ("[rooms.‸a]\nwas = ['a']", "[rooms.b]\nwas = ['a']"),
        ("[rooms]\n‸a = {}", "[rooms]\nb = { was = [\"a\"] }"),
        ("[rooms]\n‸a = { dark = true }", "[rooms]\nb = { dark = true, was = [\"a\"] }"),
        ("[rooms]\n  ‸a.dark = true", "[rooms]\n  b.was = [\"a\"]\n  b.dark = true"),
        ("rooms = { ‸a.dark = true }", "rooms = { b.was = [\"a\"], b.dark = true }"),
        ("[rooms.‸a.exits]\nup = 'a'", "[rooms.b]\nwas = [\"a\"]\n\n[rooms.b.exits]\nup = 'b'"),
        ("[stats]\n‸a = [1.5]", "[stats]\nb = { start = [1.5], was = [\"a\"] }"),
        (
            "[scenes.s.choices]\n‸a = '{chosen(s.a)}'",
            "[scenes.s.choices]\nb = { text = '{chosen(s.b)}', was = [\"a\"] }",
        ),
        ("[tables.t]\n‸a = 'A'", "[tables.t]\nb = { say = 'A', was = [\"a\"] }"),
        ("[formulas]\n‸a = 1\nc = 'a'", "[formulas]\nb = 1\nc = 'b'"),
        (
            "[scripts]\ns = 'let a = 1; gold = ‸a'\nt = 'let a = 2'",
            "[scripts]\ns = 'let b = 1; gold = b'\nt = 'let a = 2'",
        ),
    ] {
        assert_eq!(renamed(before, "b").as_deref(), Ok(wanted));
    }
}

#[test]
fn an_id_with_accents_gets_the_quotes_that_toml_needs() {
    let wanted = "[items.\"café\"]\nwas = [\"a\"]\ntext = '{café}'";
    assert_eq!(renamed("[items.a]\ntext = '{‸a}'", "cafe\u{301}").as_deref(), Ok(wanted));
}

#[test]
fn locals_that_one_text_names_are_renamed_together() {
    let scene = |id| {
        format!("[scenes.{id}]\nlocals.n = {{ start = 1 }}\ntext = '{{text.t}}'\nchoices.c = 'C'\n")
    };
    let text = format!("{}{}[text]\nt = '{{‸n}}'", scene("a"), scene("b"));
    assert_eq!(
        renamed(&text, "m").unwrap().matches("locals.m = { start = 1, was = [\"n\"] }").count(),
        2
    );
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    for (text, new, why) in [
        ("[stats]\n‸a = 1", "gold", "That would break the pack: `gold` is defined twice."),
        ("[stats]\n‸a = 1", "here", "That would break the pack: `here` is a reserved word."),
        ("[stats]\n‸a = 1", "a b", "`a b` cannot be an id, which is letters, digits and `_`."),
        (
            "[scripts]\ns = 'let a = 1; let ‸b = 2; gold = a'",
            "a",
            "`a` already means something else where this is used.",
        ),
        ("[verbs.‸take]\nmore_words = ['nab {item}']", "nab", "This pack does not define `take`."),
        ("[text]\nt = 'pro‸se'", "b", "There is no id of this pack here."),
        (
            "[stats]\n‸a = 1\n[text]\nt = '{a'",
            "b",
            "Mend the mistake at own.toml:4:6 first: it may hide a use of `a`.",
        ),
    ] {
        assert_eq!(renamed(text, new), Err(why.into()));
    }
    assert!(renamed("[stats]\n‸a = 1\n[text]\nt = '{c'", "b").is_ok());
}

/// `rename` loads the result, so a use that the loader fails to note makes it refuse.
#[test]
fn every_id_of_the_real_packs_can_be_renamed() {
    for analysis in real_packs().into_iter().map(Analysis::new) {
        // Each rename loads the pack again, so a few of each class stand for the rest.
        let mut tried = crate::value::HashMap::<Class, usize>::new();
        for (position, definition) in analysis.index.definitions.iter().enumerate() {
            let Some(place) = analysis.place(definition.at) else { continue };
            let count = tried.entry(definition.class).or_default();
            *count += 1;
            if *count <= 2 && analysis.renameable(place.file, place.start).is_ok() {
                let result =
                    analysis.rename(place.file, place.start, &format!("renamed_{position}"));
                assert!(result.is_ok(), "{definition:?}: {result:?}");
            }
        }
    }
}

#[test]
fn every_name_in_the_real_packs_is_resolved_or_built_in() {
    for analysis in real_packs().into_iter().map(Analysis::new) {
        let is_defined = |name: &str| analysis.index.definitions.iter().any(|it| it.name == name);
        for file in analysis.files() {
            for token in &analysis.tree(file).tokens {
                let Role::String(node) = token.role else { continue };
                let (string, path) =
                    (Span::new(file, token.at.clone()), analysis.tree(file).path(node));
                let is_pattern =
                    path[0] == Some("verbs") && path[2].is_some_and(|key| key.ends_with("words"));
                for word in analysis.words_in(string, node).iter().filter(|_| !is_pattern) {
                    let is_own = word.kind == Kind::Name && !word.follows_dot && !word.is_called;
                    let is_missed = is_own
                        && is_defined(analysis.written(word.at))
                        && analysis.mentions_at(word.at).is_empty();
                    assert!(!is_missed, "{}", analysis.partial.sources.locate(word.at));
                }
            }
        }
    }
}
