//! The `topics` of items: what `ask` and `tell` get for an answer.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::toml::node::{Field, Node};
use crate::pack::{Meta, Reaction, Rule, Timing, Topic};
use crate::script::Expr;
use crate::value::{Register, Span, Thing};
use crate::words::Blank;

/// A topic with its rules, before they are made to test its phrases.
struct Entry<'a> {
    field: &'a Field<'a>,
    /// None for `any`.
    phrases: Vec<String>,
    /// The words of each phrase.
    words: Vec<Vec<String>>,
    rules: Vec<Rule>,
}

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    for &(thing, entry) in &compiler.names.things {
        let tables = compiler.names.kinds.layers(compiler.pack, thing, entry, "topics");
        if compiler.pack.is_item(thing) && tables.iter().any(Option::is_some) {
            compiler.subject = Some(thing);
            of_item(compiler, thing, &tables);
        }
    }
    compiler.subject = None;
}

/// `tables` are the item's own, then its kind's. Every `any` comes after all the other topics.
fn of_item<'a>(compiler: &mut Compiler<'a>, item: Thing, tables: &[Option<&'a Node<'a>>]) {
    let (mut named, mut rest) = (Vec::<Entry<'_>>::new(), Vec::new());
    for (layer, table) in tables.iter().enumerate() {
        for field in table.iter().flat_map(|table| table.fields()) {
            if !compiler.can_compile(named.len() / 8) {
                return;
            }
            let entry = read(compiler, item, field, layer);
            if field.key == "any" {
                rest.push(entry);
            } else if !entry.phrases.is_empty() {
                let position = position_among(&named, &entry);
                // An item may well hide a topic of its kind.
                if layer == 0 {
                    check_not_hidden(compiler, &named[..position], &entry);
                }
                named.insert(position, entry);
            }
        }
    }
    let ask = compiler.names.verbs["ask"];
    (compiler.pack.verbs[ask].authored, compiler.pack.verbs[ask].named) = (true, true);
    let command = &mut compiler.pack.verbs[Meta::Topics.id()];
    command.named |= !named.is_empty() && !command.key.id.is_empty();
    let mut topics = Vec::new();
    for Entry { field, phrases, words, mut rules } in named.into_iter().chain(rest) {
        let reaction = compiler.pack.things[item].reactions.len();
        if !phrases.is_empty() {
            let test = mentions_any(compiler, &phrases);
            for rule in &mut *rules {
                require(rule, test.clone(), field.span);
            }
            let positions = words.into_iter().map(|words| compiler.pack.topics.add_phrase(words));
            let phrases = phrases.into_iter().zip(positions).collect();
            topics.push((field.span, Topic { owner: item, phrases, reaction }));
        }
        let (timing, verb, rules) = (Timing::Topic, Some(ask), rules.into());
        let reaction = Reaction { timing, verb, rules, not_for: Vec::new(), span: field.span };
        compiler.pack.things[item].reactions.push(reaction);
    }
    topics.sort_by_key(|&(written_at, _)| written_at);
    if let Some(&(at, _)) = topics.first().filter(|_| !compiler.pack.verbs[ask].takes(Blank::Topic))
    {
        let message = "this topic can never answer, as the words of `ask` have no `{topic}`";
        let help = "add `\"ask {item} about {topic}\"` to the `words` of `[verbs.ask]`";
        compiler.report.error(Code::NeverRuns, at, message, help);
    }
    compiler.pack.topics.all.extend(topics.into_iter().map(|(_, topic)| topic));
}

fn read<'a>(
    compiler: &mut Compiler<'a>,
    item: Thing,
    field: &'a Field<'a>,
    layer: usize,
) -> Entry<'a> {
    let phrases = phrases(compiler, field);
    let scope = Scope::of_verb(Some(&compiler.pack.verbs[compiler.names.verbs["ask"]]));
    let keys = Owner::layered_keys("topics", &field.key, layer);
    let owner = Owner::of_thing(compiler.pack, item);
    let rules = compiler.rules(Some(&field.node), &scope, &owner, &keys).into();
    let words = phrases.iter().map(|phrase| compiler.pack.phrase_words(phrase)).collect();
    Entry { field, phrases, words, rules }
}

/// The `words` of all a topic's rules, or else its id.
fn phrases(compiler: &mut Compiler<'_>, field: &Field<'_>) -> Vec<String> {
    let mut phrases = Vec::new();
    for words in field.node.members().iter().filter_map(|rule| rule.field("words")) {
        if field.key == "any" {
            let message = "`topics.any` answers whatever no other topic does, and takes no `words`";
            let help = "remove `words`, or give this topic another id";
            compiler.report.error(Code::ConflictingKeys, words.span, message, help);
            continue;
        }
        for node in words.node.members() {
            match compiler.report.words(Some(node)) {
                Some(phrase) if compiler.pack.phrase_words(&phrase).is_empty() => {
                    let message = "this has no words, so no topic can hold it";
                    let help = "write what a player would ask about, as in `\"red hat\"`";
                    compiler.report.error(Code::BadWords, node.span, message, help);
                }
                phrase => phrases.extend(phrase),
            }
        }
    }
    let from_id = field.key.replace('_', " ");
    if phrases.is_empty() && field.key != "any" && !compiler.pack.phrase_words(&from_id).is_empty()
    {
        phrases.push(from_id);
    }
    phrases
}

/// Whether a text with these words mentions one of the topic's phrases.
fn matches(topic: &Entry<'_>, text: &[String]) -> bool {
    topic.words.iter().any(|phrase| text.windows(phrase.len()).any(|words| words == phrase))
}

/// Topics are tried in written order, except that "red hat" goes ahead of a plain "hat".
fn position_among(earlier: &[Entry<'_>], topic: &Entry<'_>) -> usize {
    let takes_from =
        |one: &Entry<'_>, other: &Entry<'_>| other.words.iter().any(|phrase| matches(one, phrase));
    let first_free = earlier.iter().rposition(|it| takes_from(topic, it)).map_or(0, |at| at + 1);
    (first_free..earlier.len()).find(|&at| takes_from(&earlier[at], topic)).unwrap_or(earlier.len())
}

fn check_not_hidden(compiler: &mut Compiler<'_>, earlier: &[Entry<'_>], topic: &Entry<'_>) {
    let always_answers = |it: &&Entry<'_>| {
        it.rules.iter().any(|rule| rule.condition.is_none() && rule.spent.is_none())
    };
    let hider =
        |phrase: &Vec<String>| earlier.iter().filter(always_answers).find(|it| matches(it, phrase));
    if let Some(hiders) = topic.words.iter().map(hider).collect::<Option<Vec<_>>>() {
        let message = format!("the topic `{}` can never answer", topic.field.key);
        let help = "only the first topic that matches answers: give this one other `words`, or give the earlier one an `if`";
        let problem = Diagnostic::new(Code::NeverRuns, topic.field.span, message, help);
        let label = "this one answers to those words first";
        compiler.report.problems.push(problem.also(hiders[0].field.span, label));
    }
}

fn mentions_any(compiler: &mut Compiler<'_>, phrases: &[String]) -> Expr {
    let mentions = |phrase: &String| {
        let phrase = Expr::Constant(compiler.text_literal(phrase));
        Expr::Mentions(Box::new([Expr::Register(Register::TOPIC), phrase]))
    };
    Expr::Or(phrases.iter().map(mentions).collect())
}

/// Puts a test in front of a rule's own condition.
fn require(rule: &mut Rule, test: Expr, span: Span) {
    rule.condition = Some(match rule.condition.take() {
        Some((own, span)) => (Expr::And(Box::new([test, own])), span),
        None => (test, span),
    });
}
