//! What the pack format allows at a path of keys.

use super::analysis::Analysis;
use crate::load::index::{Class, Definition};
use crate::load::keys::{Group, Key, ROOT, Shape, VALUE};
use crate::load::schema;

/// What may stand at one path.
#[derive(Default)]
pub(super) struct Allowed {
    /// The key of the format that the path ends in, or whose list it is a member of.
    pub(super) key: Option<&'static Key>,
    /// The alternatives, none of which is an `Either`.
    pub(super) shapes: Vec<&'static Shape>,
}

impl Allowed {
    fn new(key: Option<&'static Key>, shape: &'static Shape) -> Self {
        let (mut shapes, mut rest) = (Vec::new(), vec![shape]);
        while let Some(shape) = rest.pop() {
            match shape {
                Shape::Either(alternatives) => rest.extend(alternatives.iter().rev()),
                one => shapes.push(one),
            }
        }
        Self { key, shapes }
    }

    pub(super) fn group(&self) -> Option<&'static Group> {
        self.shapes.iter().find_map(|shape| match shape {
            Shape::Group(group) => Some(*group),
            _ => None,
        })
    }

    /// How the loader describes the string that may stand here, as in "a script in quotes".
    pub(super) fn string(&self) -> Option<&'static str> {
        self.shapes.iter().find_map(|shape| match shape {
            Shape::String(description) => Some(*description),
            _ => None,
        })
    }

    /// One step down: to a key, or with `None` to a member of a list.
    fn inner(&self, step: Option<&str>) -> Self {
        let found = self.shapes.iter().find_map(|shape| match (shape, step) {
            (Shape::List(member), None) => Some(Self::new(self.key, member)),
            (Shape::Entries(entry), Some(_)) => Some(Self::new(None, entry)),
            (Shape::Group(group), Some(name)) => match group.key(name) {
                Some(key) => Some(Self::new(Some(key), key.shape)),
                None => group.others.map(|shape| Self::new(None, shape)),
            },
            _ => None,
        });
        found.unwrap_or_default()
    }
}

impl Analysis {
    pub(super) fn allowed_at(&self, path: &[Option<&str>]) -> Allowed {
        const TOP: Shape = Shape::Group(&ROOT);
        let mut allowed = Allowed::new(None, &TOP);
        for (depth, &step) in path.iter().enumerate() {
            allowed = match (depth, path[0], step) {
                (0, _, Some(kind)) if ROOT.key(kind).is_none() && self.is_kind(kind) => {
                    Allowed { key: None, ..allowed.inner(Some("items")) }
                }
                (2, Some(kind), Some(key)) if self.properties_of(kind).any(|it| it.name == key) => {
                    Allowed::new(None, &VALUE)
                }
                _ => allowed.inner(step),
            };
        }
        allowed
    }

    fn is_kind(&self, name: &str) -> bool {
        self.partial.kinds.iter().any(|kind| kind.key.id == name)
    }

    /// The properties that the members of a kind have. Empty if `kind` names no kind.
    pub(super) fn properties_of<'a>(
        &'a self,
        kind: &'a str,
    ) -> impl Iterator<Item = &'a Definition> {
        let all = if self.is_kind(kind) { &self.properties[..] } else { &[] };
        let is_owner = move |owner: &str| owner == kind || owner == "items" && kind != "rooms";
        let all = all.iter().map(|&position| &self.index.definitions[position]);
        all.filter(move |it| it.owner.as_deref().is_some_and(is_owner))
    }

    pub(super) fn defined(&self, class: Class) -> impl Iterator<Item = &Definition> {
        self.index.definitions.iter().filter(move |definition| definition.class == class)
    }

    /// The names that the entries at a path are known to take, such as the verbs under `instead`,
    /// each with what it means.
    pub(super) fn known_entries(&self, path: &[Option<&str>]) -> Vec<(String, String)> {
        // The messages are compiled last, so without them the loader gave up on the way.
        let key = self.allowed_at(path).key.filter(|_| !self.partial.messages.is_empty());
        let mut all = key.map(|key| schema::known_entries(&self.partial, key)).unwrap_or_default();
        all.retain(|(name, _)| !name.is_empty());
        all
    }
}
