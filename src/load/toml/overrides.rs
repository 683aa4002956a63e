//! `--set demogorgon.attack=30`: one value is replaced before the pack is checked.

use super::node::{Data, Field, Node};
use crate::load::format::keys::ROOT;
use crate::load::speller::Speller;

/// A value to use in place of the one in the pack's files.
#[derive(Clone, Debug)]
pub(crate) struct Override {
    path: String,
    value: String,
}

impl Override {
    /// The name under which diagnostics show the value.
    pub(crate) const FILE: &str = "--set";

    pub(crate) fn as_toml(&self) -> String {
        let is_toml = toml::de::DeValue::parse(&self.value).is_ok();
        let value = if is_toml {
            self.value.clone()
        } else {
            serde_json::Value::from(&*self.value).to_string()
        };
        format!("{} = {value}", serde_json::Value::from(&*self.path))
    }
}

impl std::str::FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=').map(|(path, value)| (path.trim(), value.trim())) {
            Some((path, value)) if !path.is_empty() && !value.is_empty() => {
                Ok(Self { path: path.into(), value: value.into() })
            }
            _ => Err("write NAME=VALUE, such as troll.attack=30 or gold=5".into()),
        }
    }
}

impl std::fmt::Display for Override {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}={}", self.path, self.value)
    }
}

/// Writes each override's parsed value into the tree.
pub(crate) fn apply<'a>(
    root: &mut Node<'a>,
    overrides: &[Override],
    values: Vec<Option<Node<'a>>>,
) -> Result<(), String> {
    for (set, value) in overrides.iter().zip(values) {
        let value = value.ok_or_else(|| format!("`{}` cannot be read as a value", set.value))?;
        let path = full_path(root, &set.path)?;
        let mut node = &mut *root;
        for key in &path {
            let Data::Table(fields) = &mut node.data else {
                return Err(format!("`{}` names no value in this pack", set.path));
            };
            let position = fields.iter().position(|field| field.key == *key).unwrap_or_else(|| {
                fields.push(Field {
                    key: key.clone().into(),
                    span: value.span,
                    node: Node::default(),
                });
                fields.len() - 1
            });
            node = &mut fields[position].node;
        }
        *node = value;
    }
    Ok(())
}

/// The keys from the top of the pack. The section may be left out, and so may the last key of a
/// stat, a formula or a row.
fn full_path(root: &Node<'_>, short: &str) -> Result<Vec<String>, String> {
    let mut path: Vec<String> = short.split('.').map(str::to_owned).collect();
    let holds_numbers = |section: &&Field<'_>| {
        ROOT.key(&section.key).is_none()
            || ["stats", "formulas", "items", "rooms", "tables"].contains(&&*section.key)
    };
    let sections = || root.fields().iter().filter(holds_numbers);
    let find = |path: &[String]| path.iter().try_fold(root, |node, key| node.get(key));
    if path.len() < 2 || find(&path[..2]).is_none() {
        let fits = |section: &&Field<'_>| {
            section.node.get(&path[0]).is_some_and(|entry| {
                section.key != "tables" || path.get(1).is_some_and(|row| entry.get(row).is_some())
            })
        };
        let Some(section) = sections().filter(fits).min_by_key(|section| section.key != "tables")
        else {
            let known =
                sections().flat_map(|section| section.node.fields()).map(|entry| &*entry.key);
            let hint = Speller::default()
                .suggest(&path[0], known.filter(|name| *name != path[0]))
                .map(|hint| format!(": {hint}"));
            return Err(format!(
                "`{short}` names no stat, formula, property or table row in this pack{}",
                hint.unwrap_or_default()
            ));
        };
        path.insert(0, section.key.to_string());
    }
    let found = find(&path);
    if found.is_some_and(Node::is_table) {
        path.push(match (path[0].as_str(), path.len()) {
            ("stats", 2) | ("kinds", 3) => "start".into(),
            ("formulas", 2) => "value".into(),
            ("tables", 3) => "weight".into(),
            _ => {
                return Err(format!(
                    "`{short}` is a whole entry: name one of its keys, as in `{short}.KEY`"
                ));
            }
        });
    } else if found.is_none() && !is_declared(root, &path) {
        return Err(format!("`{short}` names no value in this pack"));
    }
    Ok(path)
}

/// Whether the last key may be added: a property left at its default, a bound or a weight.
fn is_declared(root: &Node<'_>, path: &[String]) -> bool {
    let declares =
        |kind: &str, key| root.get("kinds").and_then(|kinds| kinds.get(kind)?.get(key)).is_some();
    match path {
        [section, _, key] => {
            declares(section, key)
                || declares("items", key)
                || section == "stats" && ["min", "max", "start"].contains(&&**key)
        }
        [_, _, _, key] => key == "weight",
        _ => false,
    }
}
