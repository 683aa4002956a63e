//! What the game shows while it waits: the lines of a menu, a question's bounds, and the exits.

use super::Reader;
use crate::pack::{Ask, Exit};
use crate::value::{Number, Thing, Value};
use crate::words::as_typed;

/// A line of a menu: a choice by position, and its item if it has `each`.
pub(crate) type Entry = (u32, Thing);

/// These ignore faults, as the step reports any that the same conditions have.
impl Reader<'_> {
    #[inline]
    pub(super) fn visit_menu(&mut self, keeps_hidden: bool, mut visit: impl FnMut(Entry)) {
        let Some(scene) = self.state.scene().map(|scene| &self.pack.scenes[scene]) else { return };
        let _ = self.read(|machine| {
            scene.choices.iter().zip(0..).try_for_each(|(choice, position)| {
                machine.each_item(choice, |machine, item| {
                    if keeps_hidden || machine.shows(choice, item)? {
                        visit((position, item));
                    }
                    Ok(())
                })
            })
        });
    }

    /// The lines of the waiting scene's menu. None once the game has ended.
    pub(crate) fn menu(&mut self) -> Vec<Entry> {
        let mut menu = Vec::new();
        if self.state.ending().is_none() {
            self.visit_menu(false, |entry| menu.push(entry));
        }
        menu
    }

    /// Adds a text as a player would type it, unless one that says the same is already there.
    pub(crate) fn add_typeable(&mut self, text: Value, texts: &mut Vec<Value>) {
        let heap = &mut self.state.heap;
        let Some(typed) = as_typed(heap.text(text)) else { return };
        let is_known =
            texts.iter().any(|&it| self.pack.language.is_same_answer(heap.text(it), &typed));
        if !is_known {
            texts.push(heap.add_text(&typed));
        }
    }

    pub(crate) fn is_there(&mut self, exit: &Exit) -> bool {
        self.read(|machine| machine.is_there(exit)).unwrap_or(true)
    }

    pub(crate) fn bounds(&mut self, ask: &Ask) -> Option<[Number; 2]> {
        if ask.options.is_some() {
            return ask.bounds.is_some().then(|| self.span_of_options(ask));
        }
        self.read(|machine| machine.bounds(ask)).unwrap_or(Some([Number::ONE, Number(0)]))
    }
}
