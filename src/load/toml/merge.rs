//! Joins the tables of several files, and finds what is defined twice.

use super::node::{Data, Field};
use crate::diagnostic::Sources;
use crate::load::problems::{Problems, defined_twice};
use crate::value::HashMap;

pub(crate) struct Merger<'m> {
    pub(crate) sources: &'m Sources,
    pub(crate) problems: &'m mut Problems,
}

impl Merger<'_> {
    /// Makes one field of those that share a key. Sections always join. An entry may go on in
    /// another file, as `[scenes.quay.choices]` does for `[scenes.quay]`, but be opened only once.
    pub(crate) fn merge<'a>(&mut self, fields: Vec<Field<'a>>, depth: usize) -> Vec<Field<'a>> {
        let (mut merged, mut seen) = (Vec::<(Field<'a>, bool)>::new(), HashMap::new());
        for field in fields {
            let position = *seen.entry(field.key.clone()).or_insert(merged.len());
            let Some((first, joined)) = merged.get_mut(position) else {
                merged.push((field, false));
                continue;
            };
            let opened = self.is_opened(&field);
            let twice = depth == 1 && opened && self.is_opened(first);
            match (&mut first.node.data, field.node.data) {
                (Data::Table(all), Data::Table(more)) if !twice => {
                    all.extend(more);
                    *joined = true;
                    if opened && depth > 0 {
                        (first.span, first.node.span) = (field.span, field.node.span);
                    }
                }
                _ => self.problems.push(defined_twice(&field.key, field.span, first.span)),
            }
        }
        let finish = |(mut field, joined): (Field<'a>, bool)| {
            if let (Data::Table(inner), true) = (&mut field.node.data, joined) {
                *inner = self.merge(std::mem::take(inner), depth + 1);
            }
            field
        };
        merged.into_iter().map(finish).collect()
    }

    /// Whether a table has a header or braces of its own, and is not just implied by a longer key.
    fn is_opened(&self, field: &Field<'_>) -> bool {
        self.sources.text(field.node.span).starts_with(['[', '{'])
    }
}
