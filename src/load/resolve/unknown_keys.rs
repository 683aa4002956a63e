//! Keys and ids that are not what they should be, and what was probably meant.

use super::checker::{Checker, matching};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::format::id::is_id;
use crate::load::format::keys::{Group, ITEM, ROOM, ROOT, Shape, VALUE};
use crate::load::speller::listing;
use crate::load::toml::node::{Data, Field};
use crate::script::{parse_expression, parse_script};
use crate::value::limits;

/// Words that authors bring from other engines, and what they are called here.
const SYNONYMS: [(&str, &str); 14] = [
    ("description", "text"),
    ("desc", "text"),
    ("location", "at"),
    ("room", "at"),
    ("in", "at"),
    ("synonyms", "aliases"),
    ("condition", "if"),
    ("when", "if"),
    ("if", "when"),
    ("options", "choices"),
    ("variables", "stats"),
    ("objects", "items"),
    ("game", "pack"),
    ("name", "title"),
];

/// Keys that authors expect and that are done another way here: where, which, and what to write.
const OTHER_WAYS: [(&[&str], &[&str], &str); 4] = [
    (
        &[ITEM.noun, ROOM.noun],
        &["items", "objects", "contains", "contents"],
        "each item says where it starts: give it `at = \"…\"`",
    ),
    (
        &[ITEM.noun],
        &["takeable", "takable", "portable", "gettable", "movable"],
        "every item can be taken, unless it has `fixed = true` or `scenery = true`",
    ),
    (
        &["a rule"],
        &["else"],
        "write a list of rules, of which the first that holds applies: `[{ if = \"…\", say = \"…\" }, { say = \"…\" }]`",
    ),
    (
        &["an exit"],
        &["locked", "lock"],
        "lock it with `key = \"item_id\"`, or with a condition in `needs`",
    ),
];

impl Checker<'_> {
    /// Reports each unknown key, and then reads it as the key that it resembles, or drops it.
    pub(crate) fn rename_unknown(
        &mut self,
        fields: &mut Vec<Field<'_>>,
        group: &'static Group,
        extra: &[&str],
    ) {
        let known = || group.all_keys().map(|key| key.name).chain(extra.iter().copied());
        let is_known = |name: &str| known().any(|known| known == name);
        if fields.iter().all(|field| is_known(&field.key)) {
            return;
        }
        let (mut kept, unknown): (Vec<_>, Vec<_>) =
            std::mem::take(fields).into_iter().partition(|field| is_known(&field.key));
        let mut joined = false;
        for mut field in unknown {
            if self.problems.has_given_up() {
                break;
            }
            let synonym =
                SYNONYMS.iter().find(|(theirs, ours)| *theirs == field.key && is_known(ours));
            let meant = synonym
                .map(|(_, ours)| *ours)
                .or_else(|| self.speller.closest(&field.key, known()));
            // Only a kind or a property can have been declared on a line that was lost.
            let is_declared = [ROOT.noun, ITEM.noun, ROOM.noun].contains(&group.noun);
            if meant.is_none_or(|meant| extra.contains(&meant)) {
                self.lost.push(field.key.to_string());
            }
            if !(is_declared && self.damage.mentions(&field.key)) || meant.is_some() {
                self.problems.push(unknown_key(&field, group, meant, known()));
            }
            match (meant, kept.iter().position(|other| Some(&*other.key) == meant)) {
                (Some(meant), None)
                    if matching(
                        group.key(meant).map_or(&VALUE, |key| key.shape),
                        &field.node.data,
                    )
                    .is_some()
                        || group.noun == ROOT.noun =>
                {
                    kept.push(Field { key: meant.to_owned().into(), ..field });
                }
                (_, Some(position)) if group.noun == ROOT.noun && field.node.is_table() => {
                    if let (Data::Table(all), Data::Table(more)) =
                        (&mut kept[position].node.data, field.node.data)
                    {
                        all.extend(more);
                        joined = true;
                    }
                }
                _ => {
                    self.lost.extend(meant.map(str::to_owned));
                    self.forget(&mut field.node);
                }
            }
        }
        for section in kept.iter_mut().filter(|_| joined) {
            section.node.fields_mut().sort_by_key(|field| field.span);
        }
        *fields = kept;
    }

    /// Reports the keys of a rule, a choice or a row that are written without its id, as `do = …`
    /// directly under `[each_turn]`. Each would be read as an entry, and shown to the player.
    pub(crate) fn nameless_entry(&mut self, entries: &mut [Field<'_>], shape: &'static Shape) {
        let Some(Shape::Group(group)) = matching(shape, &Data::Table(Vec::new())) else { return };
        let is_key = |entry: &Field<'_>| !entry.node.is_table() && group.key(&entry.key).is_some();
        // `do` and `if` are valid ids too, so they are keys only if their values parse as code.
        let holds_code = |entry: &&Field<'_>| match (&*entry.key, entry.node.as_str()) {
            ("if", Some(code)) => is_key(entry) && parse_expression(code).is_ok(),
            ("do", Some(code)) => {
                group.key("say").is_some() && !code.is_empty() && parse_script(code).is_ok()
            }
            _ => false,
        };
        let Some(stray) = entries.iter().find(holds_code) else { return };
        let message =
            format!("`{}` is a key of {}, which needs an id first", stray.key, group.noun);
        let help =
            format!("gather its keys under one, as in `my_id = {{ {} = \"…\" }}`", stray.key);
        self.problems.push(Diagnostic::new(Code::WrongValue, stray.span, message, help));
        for entry in entries.iter_mut().filter(|entry| is_key(entry)) {
            self.forget(&mut entry.node);
        }
    }

    pub(crate) fn id(&mut self, entry: &mut Field<'_>) {
        if entry.key.len() > limits::NAME_CHARS && entry.key.chars().count() > limits::NAME_CHARS {
            let message = format!("this id is longer than {} characters", limits::NAME_CHARS);
            self.problems.push(Diagnostic::new(
                Code::Limit,
                entry.span,
                message,
                "choose a shorter one",
            ));
        } else if !is_id(&entry.key) {
            let mended: String =
                entry.key.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
            let why = if entry.key.contains('-') {
                "an id takes `_`, since `-` subtracts"
            } else {
                "an id is letters, digits and `_`"
            };
            let help = format!(
                "write `{}`. What players see and type can be anything",
                if mended.is_empty() { "my_id" } else { &mended }
            );
            self.problems.push(Diagnostic::new(
                Code::BadId,
                entry.span,
                format!("`{}` cannot be an id: {why}", entry.key),
                help,
            ));
            self.damage.add_name(&entry.key);
            entry.key = mended.into();
        }
    }
}

fn unknown_key<'k>(
    field: &Field<'_>,
    group: &Group,
    meant: Option<&str>,
    known: impl Iterator<Item = &'k str>,
) -> Diagnostic {
    let (name, is_section) = (&field.key, group.noun == ROOT.noun);
    let is_thing = group.noun == ITEM.noun || group.noun == ROOM.noun;
    let other_way = OTHER_WAYS
        .iter()
        .find(|(nouns, keys, _)| nouns.contains(&group.noun) && keys.contains(&&**name));
    // As in `items.lantern = { … }`, added at the end of a file.
    let stray_entry = field
        .node
        .fields()
        .first()
        .filter(|entry| entry.node.is_table() && ROOT.key(name).is_some());
    let help = match meant {
        _ if let Some(Field { key: id, .. }) = stray_entry => {
            format!("a line belongs to the header above it, so give this its own: `[{name}.{id}]`")
        }
        _ if let Some(&(.., help)) = other_way => help.into(),
        Some(meant) => format!("did you mean `{meant}`?"),
        None if is_section && !field.node.is_table() => {
            "a key belongs below a header, such as `[pack]` or `[stats]`".into()
        }
        None if is_section => format!(
            "for a new sort of item, add `{name} = {{}}` under `[kinds]`. The sections are {}",
            listing(known, "and")
        ),
        None if group.noun == ROOM.noun && crate::pack::COMPASS.contains(&&**name) => {
            format!("write `exits.{name}`")
        }
        None if name == "goto" => "going somewhere is a script: write `do = \"goto …\"`".into(),
        None if is_thing => format!(
            "declare a property of your own under `[kinds]` first. The keys here are {}",
            listing(known, "and")
        ),
        None => format!("the keys here are {}", listing(known, "and")),
    };
    if is_section {
        Diagnostic::new(
            Code::UnknownSection,
            field.span,
            format!("there is no section called `{name}`"),
            help,
        )
    } else {
        Diagnostic::new(
            Code::UnknownKey,
            field.span,
            format!("{} has no key called `{name}`", group.noun),
            help,
        )
    }
}
