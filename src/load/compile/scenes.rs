//! Scenes: their variables, choices, questions and timers.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::{Binding, Scope, settled};
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::resolve::scenes::add_variable;
use crate::load::resolve::slots::{add_slot, has_room_for};
use crate::load::resolve::types::named_type;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Ask, Choice, Hotkey, Meaning, PointKind, Scene, Timer};
use crate::script::{Expr, Part, Text};
use crate::value::{Base, HashMap, Heap, Number, OrderedSet, Register, SceneId, Type, Value};
use crate::words::markup::capitalise;

fn scope_of(compiler: &Compiler<'_>, scene: SceneId) -> Scope {
    compiler.pack.scenes[scene].variables.iter().fold(Scope::default(), |scope, (key, slot)| {
        scope.with(&key.id, Binding::Slot(*slot), compiler.pack.slots[*slot].of)
    })
}

/// The type of each local comes from its starting value, so this comes before any code that uses it.
pub(super) fn compile_locals(entries: &[Field<'_>], compiler: &mut Compiler<'_>) {
    for (id, entry) in compiler.pack.scenes.ids().zip(entries) {
        let mut scope = scope_of(compiler, id).with_chance();
        for local in entry.node.entries("locals") {
            let wanted = local
                .node
                .get("type")
                .map(|written| named_type(written, &compiler.names.kinds, compiler.report));
            let start = local.node.or_short("start");
            let (start, found) = start.map_or((Expr::Constant(Value::ZERO), Type::ANY), |start| {
                compiler.expression(start, &scope, wanted.unwrap_or(Type::ANY))
            });
            compiler.pack.scenes[id].locals.push(start);
            let of = wanted.unwrap_or_else(|| settled(found));
            let slot = add_variable(
                id,
                local,
                of,
                &compiler.names.globals,
                compiler.pack,
                compiler.report,
            );
            scope = scope.with(&local.key, Binding::Slot(slot), of);
        }
    }
}

pub(super) fn compile(entries: &[Field<'_>], compiler: &mut Compiler<'_>) {
    for (id, entry) in compiler.pack.scenes.ids().zip(entries) {
        let (node, scope) = (&entry.node, scope_of(compiler, id));
        let owner = Owner::new("scenes", &compiler.pack.scenes[id].key);
        let say = compiler.text(node.get("say"), &scope, &owner.path("say"));
        let body = compiler.script(node.get("do"), &scope, &owner.path(""));
        let point = node
            .field("do")
            .and_then(|field| compiler.point(PointKind::Rule, &owner.path("do"), field.span));
        let entry_rule = crate::pack::Rule { say, body, point, ..Default::default() };

        compiler.facts.risky = false;
        let text = compiler.text(node.get("text"), &scope, &owner.path("text"));
        let mut risky = compiler.facts.risky;
        let mut choices = Vec::new();
        for field in node.entries("choices") {
            choices.push(choice(compiler, (id, choices.len()), field, &scope, &owner, &mut risky));
        }
        check_hotkeys(compiler, &choices);
        let ask = node
            .field("ask")
            .filter(|field| field.node.is_table())
            .map(|field| ask(compiler, field, &scope, &owner));
        risky |= ask.is_some();
        let timer =
            node.get("timer").and_then(|timer| self::timer(compiler, timer, &choices, &scope));
        let mut verbs = OrderedSet::default();
        for (name, written) in node.strings("verbs") {
            compiler.report.notes.name(written.span, &[Class::Verb]);
            match compiler.names.verbs.get(name) {
                Some(&verb) if !compiler.pack.verbs[verb].free => {
                    verbs.insert(verb);
                    compiler.pack.verbs[verb].named = true;
                }
                Some(_) => {}
                None => {
                    let span = compiler.report.inside(written);
                    compiler.lookup().unknown_verb(name, span);
                }
            }
        }
        let scene = &mut compiler.pack.scenes[id];
        *scene = Scene {
            entry: entry_rule,
            text,
            has_fallback: choices.iter().any(|choice| choice.fallback),
            choices,
            ask,
            timer,
            verbs: verbs.into_iter().collect(),
            risky,
            ..std::mem::take(scene)
        };
        if let Some(story) = node.field("story") {
            compiler.story(id, story, &scope, &owner.path("story"));
        }
    }
}

fn choice(
    compiler: &mut Compiler<'_>,
    (scene, position): (SceneId, usize),
    entry: &Field<'_>,
    scope: &Scope,
    owner: &Owner,
    risky: &mut bool,
) -> Choice {
    let (node, keys) = (&entry.node, format!("choices.{}", entry.key));
    let path = |key| owner.path(&format!("{keys}.{key}"));
    compiler.facts.risky = false;
    let each = node
        .get("each")
        .map(|each| compiler.expression(each, scope, Type::list_of(Base::Item(None))));
    let scope = &match &each {
        Some((_, list)) => {
            scope.clone().with("item", Binding::Given(Register::ITEM), list.member())
        }
        None => scope.clone(),
    };
    let fallback = is_fallback(compiler, node);
    // The text of a fallback is never shown, so coverage does not wait for it.
    let text_path = if fallback { String::new() } else { path("text") };
    let text = compiler.text(node.or_short("text"), scope, &text_path).unwrap_or_else(|| {
        let mut label = entry.key.replace('_', " ");
        capitalise(&mut label, 0);
        let mut parts = vec![Part::Prose(label.into())];
        if each.is_some() {
            let item = Part::Value {
                value: Expr::Register(Register::ITEM),
                of: Type::ITEM,
                article: crate::script::Article::None,
            };
            parts.extend([Part::Prose(" ".into()), item]);
        }
        compiler.pack.texts.push(Text {
            variants: vec![parts],
            span: entry.span,
            ..Text::default()
        })
    });
    // `risky` covers what showing the menu works out, and not the choice's `do`. So the condition
    // is compiled here for its facts alone, and again below with the rule.
    compiler.condition(node.get("if"), scope);
    *risky |= compiler.facts.risky;

    let empty = Node::default();
    let mut rule = compiler.rule(
        if node.is_table() { node } else { &empty },
        scope,
        owner,
        &keys,
        (PointKind::Choice, entry.span),
    );
    compiler.check_else(node);
    let chosen = compiler.names.choices[scene][&*entry.key];
    if node.is_set("once") && each.is_none() {
        rule.spent = Some(chosen);
    } else if node.is_set("once")
        && has_room_for(compiler.pack, compiler.pack.layout.items, compiler.report)
    {
        rule.spent = Some(compiler.pack.slots.next_id());
        for item in compiler.pack.all_items() {
            add_slot(
                compiler.pack,
                Meaning::ChosenFor(scene, position, item),
                Type::CONDITION,
                Value::FALSE,
            );
        }
    }
    let hotkey = node.get("hotkey").and_then(|written| {
        let hotkey = Hotkey::parse(written.as_str()?).filter(|_| each.is_none());
        if hotkey.is_none() {
            let help = "write one character, or `up`, `down`, `left`, `right`, `space` or `enter`, on a choice without `each`";
            compiler.report.error(Code::WrongValue, written.span, "this cannot be a choice's hotkey", help);
        }
        hotkey
    });
    Choice {
        key: compiler.report.key(entry),
        text,
        words: node
            .strings("words")
            .filter_map(|(_, words)| compiler.text(Some(words), scope, ""))
            .collect(),
        rule,
        needs: compiler.condition(node.get("needs"), scope),
        otherwise: compiler.text(node.get("else"), scope, &path("else")),
        each: each.map(|(list, _)| list),
        chosen,
        free: node.is_set("free"),
        implied: node.is_set("implied"),
        hotkey,
        fallback,
    }
}

/// Reports the keys of a fallback that only make sense for a choice that a player picks.
fn is_fallback(compiler: &mut Compiler<'_>, node: &Node<'_>) -> bool {
    let keys = ["each", "needs", "hotkey", "words", "free", "implied"];
    let is_fallback = node.is_set("fallback");
    for field in keys.iter().filter(|_| is_fallback).filter_map(|key| node.field(key)) {
        compiler.report.error(
            Code::ConflictingKeys,
            field.span,
            format!("a fallback is never on the menu, so it cannot have `{}`", field.key),
            "remove it. To take a fallback only at times, give it an `if`",
        );
    }
    is_fallback
}

fn check_hotkeys(compiler: &mut Compiler<'_>, choices: &[Choice]) {
    let mut always: HashMap<_, &Choice> = HashMap::new();
    for choice in choices.iter().filter(|choice| choice.hotkey.is_some()) {
        let hotkey = choice.hotkey.map(Hotkey::name);
        if let Some(first) = always.get(&hotkey) {
            let message =
                format!("`{}` and `{}` have the same hotkey", first.key.id, choice.key.id);
            let problem = crate::diagnostic::Diagnostic::new(
                Code::SameWords,
                choice.key.span,
                message,
                "give one of them another",
            );
            compiler.report.problems.push(problem.also(first.key.span, "the key picks this one"));
        } else if choice.rule.condition.is_none() && choice.rule.spent.is_none() {
            always.insert(hotkey, choice);
        }
    }
}

fn ask(compiler: &mut Compiler<'_>, entry: &Field<'_>, scope: &Scope, owner: &Owner) -> Ask {
    let node = &entry.node;
    let of = match node.get("type").and_then(Node::as_str) {
        Some("number") => Type::NUMBER,
        Some(_) => Type::TEXT,
        None => Type::ANY,
    };
    let [min, max] = ["min", "max"]
        .map(|key| node.get(key).map(|bound| compiler.expression(bound, scope, Type::NUMBER).0));
    let options = node
        .get("options")
        .map(|options| compiler.expression(options, scope, Type::list_of(of.base)).0);
    if let (Some(Expr::Constant(Heap::EMPTY)), Some(written)) = (&options, node.get("options"))
        && written.as_str().is_none()
        && written.members().is_empty()
    {
        let help = "no answer could be right: list some, or remove `options`";
        compiler.report.error(Code::WrongValue, written.span, "this list is empty", help);
    }
    // A question with `options` needs no bounds, so those that it lacks are the widest.
    let widest =
        |end: i64| (of == Type::NUMBER && options.is_some()).then_some(Expr::Constant(Value(end)));
    let (min, max) = (min.or(widest(-Number::MAX.0)), max.or(widest(Number::MAX.0)));
    if of == Type::NUMBER && max.is_none() {
        compiler.report.error(
            Code::MissingKey,
            entry.span,
            "a question for a number needs `max`",
            "add the greatest answer, as in `max = 100` or `max = \"gold\"`",
        );
    }
    if let Some(bound) = node.field("min").or(node.field("max")).filter(|_| of == Type::TEXT) {
        compiler.report.error(
            Code::ConflictingKeys,
            bound.span,
            format!("a question for text has no `{}`", bound.key),
            "remove it, or write `type = \"number\"`",
        );
    }
    let bounds = max.map(|max| [min.unwrap_or(Expr::Constant(Value::ZERO)), max]);
    if let (Some([Expr::Constant(min), Expr::Constant(max)]), Some(written)) =
        (&bounds, node.get("max"))
        && min > max
    {
        compiler.report.error(
            Code::OutOfRange,
            written.span,
            "`max` is below `min`",
            "no answer could be right: raise `max` or lower `min`",
        );
    }
    let scope = &scope.clone().with("answer", Binding::Given(Register::ANSWER), of);
    Ask {
        bounds,
        options,
        needs: compiler.condition(node.get("needs"), scope),
        otherwise: compiler.text(node.get("else"), scope, &owner.path("ask.else")),
        rule: compiler.rule(node, scope, owner, "ask", (PointKind::Rule, entry.span)),
        span: entry.span,
    }
}

fn timer(
    compiler: &mut Compiler<'_>,
    node: &Node<'_>,
    choices: &[Choice],
    scope: &Scope,
) -> Option<Timer> {
    let written = node.get("seconds")?;
    let (seconds, of) = compiler.expression(written, scope, Type::NUMBER);
    if of != Type::ANY && seconds.constant().is_some_and(|seconds| seconds <= Value::ZERO) {
        compiler.report.error(
            Code::OutOfRange,
            written.span,
            "a timer needs some time",
            "make `seconds` more than 0",
        );
    }
    let (name, written) = node.strings("choice").next()?;
    let plain = || choices.iter().enumerate().filter(|(_, it)| it.each.is_none() && !it.fallback);
    let found = plain().find(|(_, choice)| choice.key.id == name);
    if found.is_none() && !compiler.report.damage.mentions(name) {
        let help =
            compiler.report.speller.suggest(name, plain().map(|(_, choice)| &*choice.key.id));
        let help = help.unwrap_or_else(|| {
            "name one of this scene's choices that has no `each`, and is no fallback".into()
        });
        compiler.report.error(
            Code::UnknownChoice,
            compiler.report.inside(written),
            format!("this scene has no choice called `{name}`"),
            help,
        );
    }
    let condition = compiler.condition(node.get("if"), scope).map(|(condition, _)| condition);
    found.map(|(choice, _)| Timer { seconds, condition, choice, steady: node.is_set("steady") })
}
