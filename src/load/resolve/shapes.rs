//! Checks the tree against [`keys`](crate::load::format::keys). A misspelt key is then read as the key that it
//! resembles and a wrong value is blanked, so that neither causes a second complaint.

use super::checker::{Checker, matching};
use super::kinds::declares_property;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::format::keys::{Group, ITEM, ITEM_KIND, ROOM, ROOM_KIND, ROOT, Shape, VALUE};
use crate::load::problems::Problems;
use crate::load::speller::{Speller, listing};
use crate::load::toml::node::{Data, Field, Node};
use crate::load::toml::repair::Damage;
use crate::value::{NumberError, Span, limits};
use crate::words::markup::is_unprintable;

pub(crate) fn check(
    root: &mut Node<'_>,
    damage: &mut Damage,
    speller: &Speller,
    problems: &mut Problems,
) {
    let mut checker = Checker { damage, speller, problems, lost: Vec::new() };
    let Data::Table(sections) = &mut root.data else { return };
    let exact = sections.iter().position(|section| section.key == "kinds");
    let slip = |section: &Field<'_>| crate::words::closest(&section.key, ["kinds"]).is_some();
    let kinds_at = exact.or_else(|| sections.iter().take(limits::KINDS).position(slip));
    let kinds: Vec<(String, Vec<String>)> = kinds_at
        .map_or(&[][..], |at| sections[at].node.fields())
        .iter()
        .map(properties_of)
        .collect();
    if let Some(section) = kinds_at.map(|at| &sections[at]) {
        checker.count("kinds", kinds.len(), limits::KINDS, section.span);
        for (kind, (_, properties)) in section.node.fields().iter().zip(&kinds) {
            checker.count("properties", properties.len(), limits::VARIABLES, kind.span);
        }
    }
    if checker.problems.has_given_up() {
        return;
    }
    let names: Vec<&str> = kinds.iter().map(|(name, _)| name.as_str()).collect();
    let properties = |name: &str| {
        kinds
            .iter()
            .find(|(kind, _)| kind == name)
            .into_iter()
            .flat_map(|(_, all)| all.iter().map(String::as_str))
    };

    let is_headless = !sections.iter().any(|section| section.key == "pack");
    if is_headless {
        // These are what the missing header would have held.
        sections.retain(|field| field.node.is_table() || !is_header_key(&field.key));
    }
    checker.rename_unknown(sections, &ROOT, &names);
    for section in &mut *sections {
        let (group, extra): (_, Vec<&str>) = match (&*section.key, ROOT.key(&section.key)) {
            ("rooms", _) => (&ROOM, properties("rooms").collect()),
            ("items", _) => (&ITEM, properties("items").collect()),
            (kind, None) => (&ITEM, properties("items").chain(properties(kind)).collect()),
            (_, Some(key)) => {
                checker.value(&mut section.node, key.shape, &section.key, section.span);
                continue;
            }
        };
        checker.things(section, group, &extra);
    }
    if !sections.iter().any(|section| section.key == "pack") && !checker.damage.mentions("pack") {
        let help = "begin with `[pack]`, then `format = 1`, `title = \"My Game\"` and `start = \"first_room\"`. `tallow new my-game` writes a whole example";
        checker.problems.push(Diagnostic::new(
            Code::NoPack,
            Span::default(),
            "there is no `[pack]` section",
            help,
        ));
    }
    for key in checker.lost {
        checker.damage.add(&key);
    }
}

fn is_header_key(name: &str) -> bool {
    matches!(ROOT.key("pack").map(|key| key.shape), Some(Shape::Group(header)) if header.key(name).is_some())
}

fn properties_of(kind: &Field<'_>) -> (String, Vec<String>) {
    let group = if kind.key == "rooms" { &ROOM_KIND } else { &ITEM_KIND };
    let declared = kind.node.fields().iter().filter(|field| declares_property(group, field));
    (kind.key.to_string(), declared.map(|field| field.key.to_string()).collect())
}

fn describe(shape: &Shape, all: &mut Vec<String>) {
    let description = match shape {
        Shape::Either(shapes) => return shapes.iter().for_each(|shape| describe(shape, all)),
        Shape::String(description) => (*description).to_owned(),
        Shape::Number => "a number".into(),
        Shape::Flag => "`true` or `false`".into(),
        Shape::Word(words) => listing(words.iter().copied(), "or"),
        Shape::List(_) => "a list in `[ … ]`".into(),
        Shape::Entries(_) | Shape::Group(_) => "a group of keys in `{ … }`".into(),
    };
    if !all.contains(&description) {
        all.push(description);
    }
}

impl Checker<'_> {
    fn count(&mut self, what: &str, found: usize, most: usize, at: Span) {
        if found > most {
            let message = format!("there are more than {most} {what} here");
            let help = "use fewer: one list can stand for many values, and one kind for many alike";
            self.problems.give_up(Diagnostic::new(Code::Limit, at, message, help));
        }
    }

    fn things(&mut self, section: &mut Field<'_>, group: &'static Group, extra: &[&str]) {
        const ANY: Shape = Shape::Entries(&VALUE);
        if !self.fits(&mut section.node, &ANY, &section.key) {
            return;
        }
        for entry in section.node.fields_mut() {
            self.id(entry);
            if !entry.node.is_table() && !entry.node.is_invalid() {
                let message = format!(
                    "`{}` should be {}, not {}",
                    entry.key,
                    group.noun,
                    entry.node.description()
                );
                let help = format!(
                    "give each its own header, as in `[{}.my_id]`, with its keys below",
                    section.key
                );
                self.problems.push(Diagnostic::new(Code::WrongValue, entry.span, message, help));
                entry.node.data = Data::Invalid;
            }
            self.group(&mut entry.node, group, extra, entry.span);
        }
    }

    /// Reports and blanks a value of the wrong sort.
    fn fits(&mut self, node: &mut Node<'_>, shape: &'static Shape, key: &str) -> bool {
        if matching(shape, &node.data).is_none() && !node.is_invalid() {
            let mut wanted = Vec::new();
            describe(shape, &mut wanted);
            let quoted = node
                .as_str()
                .filter(|text| ["true", "false"].contains(text) || text.parse::<f64>().is_ok());
            let help = match quoted {
                Some(text) => format!("leave out the quotes: `{key} = {text}`"),
                None if key == "exits" => {
                    "give each its direction, as in `exits = { north = \"hall\" }`".into()
                }
                None if key == "choices" => {
                    "give each an id, as in `choices.stay = { text = \"Stay\", do = \"…\" }`".into()
                }
                None if matches!(&node.data, Data::Array(all) if all.iter().any(Node::is_table)) => {
                    format!("give each its own name and single brackets, as in `[{key}.my_id]`")
                }
                None => format!("write {}", wanted.join(", or ")),
            };
            let message = format!("`{key}` should be {}, not {}", wanted[0], node.description());
            self.problems.push(Diagnostic::new(Code::WrongValue, node.span, message, help));
            self.forget(node);
        }
        !node.is_invalid()
    }

    fn value(&mut self, node: &mut Node<'_>, shape: &'static Shape, key: &str, key_span: Span) {
        if !self.fits(node, shape, key) {
            return;
        }
        let problem = match (matching(shape, &node.data), &mut node.data) {
            (Some(Shape::List(member)), Data::Array(members))
                if matching(member, &Data::Array(Vec::new())).is_none()
                    && members.iter().any(|it| matches!(it.data, Data::Array(_))) =>
            {
                let help = "write one long list. For a board, put row after row: with three columns, a cell is `board[(row - 1) * 3 + column]`";
                Some((Code::WrongValue, "a list cannot hold lists".into(), help.into()))
            }
            (Some(Shape::List(member)), Data::Array(members)) => {
                for node in members {
                    self.value(node, member, key, node.span);
                }
                None
            }
            (Some(Shape::Entries(shape)), Data::Table(entries)) => {
                self.nameless_entry(entries, shape);
                for entry in entries {
                    // An exit's name is typed by players and never by scripts, so it can be any words.
                    if key != "exits" && key != "directions" {
                        self.id(entry);
                    }
                    self.value(&mut entry.node, shape, &entry.key, entry.span);
                }
                None
            }
            (Some(Shape::Group(group)), _) => return self.group(node, group, &[], key_span),
            (Some(Shape::Word(words)), Data::String(word)) if !words.contains(&&**word) => {
                let help = self
                    .speller
                    .suggest(word, words.iter().copied())
                    .unwrap_or_else(|| "choose one of those".into());
                Some((
                    Code::WrongValue,
                    format!("`{key}` should be {}", listing(words.iter().copied(), "or")),
                    help,
                ))
            }
            (_, Data::Number(Err(error))) => Some(bad_number(*error, key)),
            (_, Data::String(text)) if text.len() > limits::STRING_BYTES => {
                let message = format!("this is longer than {} bytes", limits::STRING_BYTES);
                Some((
                    Code::Limit,
                    message,
                    "split it into entries of `[text]` or `[scripts]`".into(),
                ))
            }
            (_, Data::String(text)) if text.contains(|c| c != '\r' && is_unprintable(c)) => {
                let help = "it is shown as `�`. For emphasis write `*like this*`";
                self.problems.push(Diagnostic::new(
                    Code::ControlCharacter,
                    node.span,
                    "this text holds a control character",
                    help,
                ));
                None
            }
            _ => None,
        };
        if let Some((code, message, help)) = problem {
            self.problems.push(Diagnostic::new(code, node.span, message, help));
            node.data = Data::Invalid;
        }
    }

    fn group(&mut self, node: &mut Node<'_>, group: &'static Group, extra: &[&str], at: Span) {
        let Data::Table(fields) = &mut node.data else { return };
        match group.others {
            Some(shape) => self.nameless_entry(fields, shape),
            None => self.rename_unknown(fields, group, extra),
        }
        for field in &mut *fields {
            let is_property = extra.contains(&&*field.key)
                || group.others.is_some() && declares_property(group, field);
            let key = group.key(&field.key).filter(|key| !(key.newer && is_property));
            let shape = key.map_or_else(
                || {
                    if group.others.is_some() {
                        self.id(field);
                    }
                    group.others.unwrap_or(&VALUE)
                },
                |key| key.shape,
            );
            if ["params", "locals", "was"].contains(&&*field.key) {
                let found = field.node.fields().len().max(field.node.members().len());
                self.count(&format!("`{}`", field.key), found, limits::VARIABLES, field.span);
            }
            self.value(&mut field.node, shape, &field.key, field.span);
        }
        for key in group.all_keys().filter(|key| key.required) {
            if !fields.iter().any(|field| field.key == key.name) && !self.damage.mentions(key.name)
            {
                let mut wanted = Vec::new();
                describe(key.shape, &mut wanted);
                let help = format!("add `{} =` and {}. {}", key.name, wanted[0], key.about);
                self.problems.push(Diagnostic::new(
                    Code::MissingKey,
                    at,
                    format!("{} needs `{}`", group.noun, key.name),
                    help,
                ));
            }
        }
    }
}

fn bad_number(error: NumberError, key: &str) -> (Code, String, String) {
    let problem = match error {
        NumberError::Malformed => "is not a number",
        NumberError::TooLarge => "is too large",
        NumberError::TooPrecise => "has more than six decimal places",
    };
    let range = if key == "weight" {
        "a weight is a whole number, 0 or more"
    } else {
        "a number lies between -9000000000000 and 9000000000000, with at most six decimal places"
    };
    (Code::OutOfRange, format!("this {problem}"), range.into())
}
