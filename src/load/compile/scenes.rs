//! Scenes: their variables, choices, questions and timers.

use super::code::{Binding, Scope};
use super::compiler::Loader;

use super::code::rules::Owner;
use crate::diagnostic::Code;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Ask, Choice, Hotkey, Meaning, PointKind, Scene, Timer};
use crate::script::{Expr, Part, Text};
use crate::value::{Base, HashMap, OrderedSet, Register, SceneId, Slot, Type, Value};
use crate::words::markup::capitalise;

pub(crate) fn all<'a>(
    loader: &Loader<'a>,
) -> impl Iterator<Item = (SceneId, &'a Field<'a>)> + use<'a> {
    loader.pack.scenes.ids().zip(loader.root.entries("scenes"))
}

/// What other scenes and scripts need to know: parameters for `goto`, and choices for `chosen`.
pub(crate) fn declare(loader: &mut Loader<'_>) {
    for (id, entry) in all(loader) {
        for parameter in entry.node.entries("params") {
            let of = loader.named_type(&parameter.node);
            loader.pack.scenes[id].parameters.push(of);
            add_variable(loader, id, parameter, of);
        }
        for (position, choice) in entry.node.entries("choices").iter().enumerate() {
            let chosen = loader.slot(Meaning::Chosen(id, position), Type::CONDITION, Value::FALSE);
            loader.names.choices.insert((id, &choice.key), chosen);
        }
    }
}

fn add_variable(loader: &mut Loader<'_>, scene: SceneId, entry: &Field<'_>, of: Type) -> Slot {
    let variables = &loader.pack.scenes[scene].variables;
    let (position, earlier) = (
        variables.len(),
        variables.iter().find(|(key, _)| key.id == entry.key).map(|(key, _)| key.span),
    );
    loader.check_variable(&entry.key, entry.span, earlier);
    let (key, slot) =
        (loader.key(entry), loader.slot(Meaning::Variable(scene, position), of, Value::ZERO));
    loader.pack.scenes[scene].variables.push((key, slot));
    slot
}

fn scope_of(loader: &Loader<'_>, scene: SceneId) -> Scope {
    loader.pack.scenes[scene].variables.iter().fold(Scope::default(), |scope, (key, slot)| {
        scope.with(&key.id, Binding::Slot(*slot), loader.pack.slots[*slot].of)
    })
}

pub(crate) fn define_variables(loader: &mut Loader<'_>) {
    for (id, entry) in all(loader) {
        let mut scope = scope_of(loader, id).with_chance();
        for local in entry.node.entries("locals") {
            let wanted = local.node.get("type").map(|written| loader.named_type(written));
            let start = local.node.or_short("start");
            let (start, found) = start.map_or((Expr::Constant(Value::ZERO), Type::ANY), |start| {
                loader.expression(start, &scope, wanted.unwrap_or(Type::ANY))
            });
            loader.pack.scenes[id].locals.push(start);
            let of = wanted.unwrap_or_else(|| super::code::settled(found));
            scope = scope.with(&local.key, Binding::Slot(add_variable(loader, id, local, of)), of);
        }
    }
}

pub(crate) fn define(loader: &mut Loader<'_>) {
    for (id, entry) in all(loader) {
        let (node, scope) = (&entry.node, scope_of(loader, id));
        let owner = Owner::new("scenes", &loader.pack.scenes[id].key);
        let say = loader.text(node.get("say"), &scope, &owner.path("say"));
        let body = loader.script(node.get("do"), &scope, &owner.path(""));
        let point = node
            .field("do")
            .and_then(|field| loader.point(PointKind::Rule, &owner.path("do"), field.span));
        let entry_rule = crate::pack::Rule { say, body, point, ..Default::default() };

        loader.routines.facts.risky = false;
        let text = loader.text(node.get("text"), &scope, &owner.path("text"));
        let mut risky = loader.routines.facts.risky;
        let mut choices = Vec::new();
        for field in node.entries("choices") {
            choices.push(choice(loader, (id, choices.len()), field, &scope, &owner, &mut risky));
        }
        check_hotkeys(loader, &choices);
        let ask = node
            .field("ask")
            .filter(|field| field.node.is_table())
            .map(|field| ask(loader, field, &scope, &owner));
        risky |= ask.is_some();
        let timer =
            node.get("timer").and_then(|timer| self::timer(loader, timer, &choices, &scope));
        let mut verbs = OrderedSet::default();
        for (name, written) in node.strings("verbs") {
            match loader.names.verbs.get(name) {
                Some(&verb) if !loader.pack.verbs[verb].free => {
                    verbs.insert(verb);
                }
                Some(_) => {}
                None => loader.unknown_verb(name, loader.inside(written)),
            }
        }
        let scene = &mut loader.pack.scenes[id];
        *scene = Scene {
            entry: entry_rule,
            text,
            choices,
            ask,
            timer,
            verbs: verbs.into_iter().collect(),
            risky,
            ..std::mem::take(scene)
        };
    }
}

fn choice(
    loader: &mut Loader<'_>,
    (scene, position): (SceneId, usize),
    entry: &Field<'_>,
    scope: &Scope,
    owner: &Owner,
    risky: &mut bool,
) -> Choice {
    let (node, keys) = (&entry.node, format!("choices.{}", entry.key));
    let path = |key| owner.path(&format!("{keys}.{key}"));
    loader.routines.facts.risky = false;
    let each = node
        .get("each")
        .map(|each| loader.expression(each, scope, Type::list_of(Base::Item(None))));
    let scope = &match &each {
        Some((_, list)) => {
            scope.clone().with("item", Binding::Given(Register::ITEM), list.member())
        }
        None => scope.clone(),
    };
    let text = loader.text(node.or_short("text"), scope, &path("text")).unwrap_or_else(|| {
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
        loader.pack.texts.push(Text { variants: vec![parts], span: entry.span, ..Text::default() })
    });
    // Only what the menu itself works out counts here, so the condition is looked at on its own.
    loader.condition(node.get("if"), scope);
    *risky |= loader.routines.facts.risky;

    let empty = Node::default();
    let mut rule = loader.rule(
        if node.is_table() { node } else { &empty },
        scope,
        owner,
        &keys,
        (PointKind::Choice, entry.span),
    );
    loader.check_else(node);
    let chosen = loader.names.choices[&(scene, &*entry.key)];
    if node.is_set("once") && each.is_none() {
        rule.spent = Some(chosen);
    } else if node.is_set("once") && loader.has_room_for(loader.pack.layout.items) {
        rule.spent = Some(loader.pack.slots.next_id());
        for item in loader.pack.all_items() {
            loader.slot(Meaning::ChosenFor(scene, position, item), Type::CONDITION, Value::FALSE);
        }
    }
    let hotkey = node.get("hotkey").and_then(|written| {
        let hotkey = Hotkey::parse(written.as_str()?).filter(|_| each.is_none());
        if hotkey.is_none() {
            let help = "write one character, or `up`, `down`, `left`, `right`, `space` or `enter`, on a choice without `each`";
            loader.error(Code::WrongValue, written.span, "this cannot be a choice's hotkey", help);
        }
        hotkey
    });
    Choice {
        key: loader.key(entry),
        text,
        words: node
            .strings("words")
            .filter_map(|(_, words)| loader.text(Some(words), scope, ""))
            .collect(),
        rule,
        needs: loader.condition(node.get("needs"), scope),
        otherwise: loader.text(node.get("else"), scope, &path("else")),
        each: each.map(|(list, _)| list),
        chosen,
        free: node.is_set("free"),
        hotkey,
    }
}

fn check_hotkeys(loader: &mut Loader<'_>, choices: &[Choice]) {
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
            loader.problems.push(problem.also(first.key.span, "the key picks this one"));
        } else if choice.rule.condition.is_none() && choice.rule.spent.is_none() {
            always.insert(hotkey, choice);
        }
    }
}

fn ask(loader: &mut Loader<'_>, entry: &Field<'_>, scope: &Scope, owner: &Owner) -> Ask {
    let node = &entry.node;
    let of = match node.get("type").and_then(Node::as_str) {
        Some("number") => Type::NUMBER,
        Some(_) => Type::TEXT,
        None => Type::ANY,
    };
    let [min, max] = ["min", "max"]
        .map(|key| node.get(key).map(|bound| loader.expression(bound, scope, Type::NUMBER).0));
    if of == Type::NUMBER && max.is_none() {
        loader.error(
            Code::MissingKey,
            entry.span,
            "a question for a number needs `max`",
            "add the greatest answer, as in `max = 100` or `max = \"gold\"`",
        );
    }
    if let Some(bound) = node.field("min").or(node.field("max")).filter(|_| of == Type::TEXT) {
        loader.error(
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
        loader.error(
            Code::OutOfRange,
            written.span,
            "`max` is below `min`",
            "no answer could be right: raise `max` or lower `min`",
        );
    }
    let scope = &scope.clone().with("answer", Binding::Given(Register::ANSWER), of);
    Ask {
        bounds,
        needs: loader.condition(node.get("needs"), scope),
        otherwise: loader.text(node.get("else"), scope, &owner.path("ask.else")),
        rule: loader.rule(node, scope, owner, "ask", (PointKind::Rule, entry.span)),
        span: entry.span,
    }
}

fn timer(
    loader: &mut Loader<'_>,
    node: &Node<'_>,
    choices: &[Choice],
    scope: &Scope,
) -> Option<Timer> {
    let written = node.get("seconds")?;
    let (seconds, of) = loader.expression(written, scope, Type::NUMBER);
    if of != Type::ANY && seconds.constant().is_some_and(|seconds| seconds <= Value::ZERO) {
        loader.error(
            Code::OutOfRange,
            written.span,
            "a timer needs some time",
            "make `seconds` more than 0",
        );
    }
    let (name, written) = node.strings("choice").next()?;
    let plain = || choices.iter().enumerate().filter(|(_, choice)| choice.each.is_none());
    let found = plain().find(|(_, choice)| choice.key.id == name);
    if found.is_none() && !loader.damage.mentions(name) {
        let help = loader.speller.suggest(name, plain().map(|(_, choice)| &*choice.key.id));
        let help =
            help.unwrap_or_else(|| "name one of this scene's choices that has no `each`".into());
        loader.error(
            Code::UnknownChoice,
            loader.inside(written),
            format!("this scene has no choice called `{name}`"),
            help,
        );
    }
    found.map(|(choice, _)| Timer { seconds, choice })
}
