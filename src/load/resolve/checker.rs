use crate::load::format::keys::Shape;
use crate::load::problems::Problems;
use crate::load::speller::Speller;
use crate::load::toml::node::{Data, Node};
use crate::load::toml::repair::Damage;

/// What the checks of keys and of values share.
pub(crate) struct Checker<'c> {
    pub(crate) damage: &'c mut Damage,
    pub(crate) speller: &'c Speller,
    /// The keys that were dropped or renamed, which scripts may still name.
    pub(crate) lost: Vec<String>,
    pub(crate) problems: &'c mut Problems,
}

impl Checker<'_> {
    /// Blanks a value, and remembers the names that it may have been meant to define.
    pub(crate) fn forget(&mut self, node: &mut Node<'_>) {
        for member in node.members() {
            self.lost.extend(member.fields().iter().map(|field| field.key.to_string()));
            ["id", "name"]
                .iter()
                .filter_map(|key| member.get(key)?.as_str())
                .for_each(|name| self.lost.push(name.to_owned()));
        }
        node.data = Data::Invalid;
    }
}

/// The shape, or the alternative within it, that is the same sort of TOML value as the data.
pub(crate) fn matching(shape: &'static Shape, data: &Data<'_>) -> Option<&'static Shape> {
    match (shape, data) {
        (Shape::Either(shapes), _) => shapes.iter().find_map(|shape| matching(shape, data)),
        (Shape::String(_) | Shape::Word(_), Data::String(_))
        | (Shape::Number, Data::Number(_))
        | (Shape::Flag, Data::Boolean(_))
        | (Shape::List(_), Data::Array(_))
        | (Shape::Entries(_) | Shape::Group(_), Data::Table(_)) => Some(shape),
        _ => None,
    }
}
