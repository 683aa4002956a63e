//! Parses every file, and joins them into one tree for the pack and one for the standard words.

use toml::de::DeTable;

use super::merge::Merger;
use super::node::{Data, Node};
use super::overrides::Override;
use super::repair;
use super::repair::Damage;
use crate::diagnostic::Sources;
use crate::load::problems::Problems;

pub(crate) struct Documents<'a> {
    pub(crate) pack: Node<'a>,
    pub(crate) standard: Node<'a>,
    /// The value of each [`Override`], in order.
    pub(crate) overrides: Vec<Option<Node<'a>>>,
    pub(crate) damage: Damage,
}

impl<'a> Documents<'a> {
    /// The pack's value for a key, or else the standard one.
    pub(crate) fn overlaid(&self, section: &str, key: &str) -> Option<&Node<'a>> {
        [&self.pack, &self.standard].into_iter().find_map(|root| root.get(section)?.get(key))
    }
}

pub(crate) fn parse_all<'a>(sources: &'a Sources, problems: &mut Problems) -> Documents<'a> {
    let (mut pack, mut standard, mut overrides) = (Vec::new(), Vec::new(), Vec::new());
    let mut damage = Damage::default();
    for (source, file) in sources.0.iter().zip(0..) {
        let parsed = DeTable::parse(&source.text)
            .map(|table| Node::fields_from_toml(table.into_inner(), file));
        if source.name == Override::FILE {
            overrides.push(parsed.ok().and_then(|mut fields| fields.pop()).map(|field| field.node));
            continue;
        }
        let fields =
            parsed.unwrap_or_else(|_| repair::salvage(&source.text, file, &mut damage, problems));
        if source.standard { &mut standard } else { &mut pack }.extend(fields);
    }
    let mut merger = Merger { sources, problems };
    let mut join = |fields| Node { data: Data::Table(merger.merge(fields, 0)), ..Node::default() };
    Documents { pack: join(pack), standard: join(standard), overrides, damage }
}
