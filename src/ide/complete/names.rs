//! The names that a pack defines or is given, as completions.

use super::completion::Completion;
use crate::ide::analysis::Analysis;
use crate::ide::manual::{self, BUILT_IN, Usage};
use crate::ide::sort::Sort;
use crate::load::index::{Class, Definition};
use crate::load::keys::ITEM;
use crate::load::{describe_type, function_usages, trait_names};
use crate::pack::Flag;
use crate::value::{Base, Type};

impl Analysis {
    pub(super) fn offer(&self, definition: &Definition) -> Completion {
        let detail = self.detail(definition).replace('`', "");
        Completion::new(&definition.name, Sort::Defined(definition.class), &detail, "")
    }

    pub(super) fn all_of<'a>(
        &'a self,
        classes: &'a [Class],
    ) -> impl Iterator<Item = Completion> + 'a {
        classes.iter().flat_map(|&class| self.defined(class)).map(|it| self.offer(it))
    }

    pub(super) fn choices_of(&self, scene: &str) -> Vec<Completion> {
        let own = self.defined(Class::Choice).filter(|it| it.owner.as_deref() == Some(scene));
        own.map(|choice| self.offer(choice)).collect()
    }

    /// The variables, then the pack's own values, then the built-in ones, that may have a type.
    pub(super) fn values(&self, locals: &[(String, Type)], wanted: Type) -> Vec<Completion> {
        let mut all = Vec::new();
        for (name, of) in locals.iter().rev().filter(|(_, of)| of.fits(wanted)) {
            let detail = describe_type(&self.partial, *of).replace('`', "");
            all.push(Completion::new(name, Sort::Defined(Class::Variable), &detail, ""));
        }
        let is_any = wanted == Type::ANY;
        let classes = [Class::Stat, Class::Formula, Class::Item, Class::Room, Class::Kind];
        let defined = classes.into_iter().flat_map(|class| self.defined(class));
        all.extend(
            defined
                .filter(|it| it.of.map_or(is_any, |of| of.fits(wanted)))
                .map(|it| self.offer(it)),
        );
        let exists = |name: &str| name != "within" || self.partial.seat.is_some();
        for (name, _) in BUILT_IN.iter().filter(|(name, of)| of.fits(wanted) && exists(name)) {
            let about = manual::about(name, Usage::Name).unwrap_or_default();
            all.push(Completion::new(name, Sort::BuiltIn, "", &about));
        }
        all
    }

    /// What can follow a dot after a value of a type.
    pub(super) fn properties(&self, of: Type) -> Vec<Completion> {
        let declared: Vec<_> = match of.base {
            _ if of.list => return Vec::new(),
            Base::Number | Base::Condition | Base::Text | Base::Nothing => return Vec::new(),
            Base::Room => self.properties_of("rooms").collect(),
            Base::Item(Some(kind)) => {
                self.properties_of(&self.partial.kinds[kind].key.id).collect()
            }
            Base::Item(None) | Base::Place | Base::Any => {
                let is_possible =
                    |it: &&Definition| of != Type::ITEM || it.owner.as_deref() != Some("rooms");
                self.defined(Class::Property).filter(is_possible).collect()
            }
        };
        let mut all: Vec<_> = declared.into_iter().map(|property| self.offer(property)).collect();
        let mut built_in = vec!["name"];
        if matches!(of.base, Base::Room | Base::Place | Base::Any) {
            built_in.push("visited");
        }
        if of.base != Base::Room {
            built_in
                .extend(["at"].into_iter().chain(Flag::ALL.map(Flag::name)).chain(trait_names()));
        }
        all.extend(built_in.into_iter().map(|name| {
            let about = ITEM.key(name).map_or("", |key| key.about);
            Completion::new(name, Sort::Defined(Class::Property), "", about)
        }));
        all
    }
}

pub(super) fn functions() -> impl Iterator<Item = Completion> {
    function_usages().map(|(name, usage)| {
        let about = manual::about(name, Usage::Function).unwrap_or_default();
        Completion::new(name, Sort::Function, usage, &about)
    })
}

pub(super) fn keywords<'a>(
    words: &'a [&str],
    usage: Option<Usage>,
) -> impl Iterator<Item = Completion> + 'a {
    words.iter().map(move |word| {
        let about = usage.and_then(|usage| manual::about(word, usage));
        Completion::new(word, Sort::Keyword, "", &about.unwrap_or_default())
    })
}
