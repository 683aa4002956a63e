use super::{Key, Piece, Rule, Story, StoryMenu};
use crate::script::{Block, Expr};
use crate::value::{SceneId, Slot, Span, TextId, Thing, Type, VerbId};

#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub(crate) key: Key,
    /// Its parameters, then its locals.
    pub(crate) variables: Vec<(Key, Slot)>,
    pub(crate) parameters: Vec<Type>,
    /// What each local is set to on entry.
    pub(crate) locals: Vec<Expr>,
    pub(crate) entry: Rule,
    pub(crate) text: Option<TextId>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) ask: Option<Ask>,
    pub(crate) timer: Option<Timer>,
    /// The verbs allowed here besides the free ones.
    pub(crate) verbs: Vec<VerbId>,
    /// Whether showing its menu can meet a fault.
    pub(crate) risky: bool,
    pub(crate) has_fallback: bool,
    /// Counts a visit, if any code asks for the count.
    pub(crate) counting: Block,
    pub(crate) story: Story,
    /// `None` for a scene that the author wrote.
    pub(crate) piece: Option<Piece>,
    /// The piece that its `choices` and `ask` have been moved to, if they have.
    pub(crate) own_menu: Option<SceneId>,
    /// If a `call` can be made in it, the piece that `return` goes back to.
    pub(crate) resume: Option<SceneId>,
    /// Where its variables are kept during a call.
    pub(crate) kept: Vec<Slot>,
    /// Whether no `return` can be reached from it, so that entering it ends every call.
    pub(crate) ends_calls: bool,
}

impl Scene {
    /// Its entry, then its choices and its question.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        let choices = self.choices.iter().map(|choice| &choice.rule);
        std::iter::once(&self.entry).chain(choices).chain(self.ask.iter().map(|ask| &ask.rule))
    }

    pub(crate) fn story_menu(&self) -> Option<&StoryMenu> {
        self.piece.as_ref()?.menu.as_ref()
    }

    /// Its id. For a menu of a story, also the line that leads up to it.
    #[cfg(feature = "page")]
    pub(crate) fn title(&self) -> String {
        let id = &self.key.id;
        self.story_menu().map_or_else(|| id.clone(), |menu| format!("{id}: {}", menu.line))
    }

    pub(crate) fn has_hotkeys(&self) -> bool {
        self.choices.iter().any(|choice| choice.hotkey.is_some())
    }

    pub(crate) fn waits(&self) -> bool {
        !self.choices.is_empty() || self.ask.is_some()
    }
}

#[derive(Debug)]
pub(crate) struct Choice {
    pub(crate) key: Key,
    pub(crate) text: TextId,
    pub(crate) words: Vec<TextId>,
    /// Its condition hides the choice. For a choice with `each`, `spent` is the first of a slot
    /// for every item.
    pub(crate) rule: Rule,
    pub(crate) needs: Option<(Expr, Span)>,
    pub(crate) otherwise: Option<TextId>,
    /// The list of items that it is repeated for.
    pub(crate) each: Option<Expr>,
    pub(crate) chosen: Slot,
    pub(crate) free: bool,
    /// Whether play takes it for a player who types a choice of the menu that it leads to.
    pub(crate) implied: bool,
    pub(crate) hotkey: Option<Hotkey>,
    /// Whether it is never shown, and is taken when no other is.
    pub(crate) fallback: bool,
}

impl Choice {
    /// A choice that has only a text and a rule.
    pub(crate) fn plain(key: Key, text: TextId, rule: Rule, chosen: Slot) -> Self {
        Self {
            key,
            text,
            words: Vec::new(),
            rule,
            needs: None,
            otherwise: None,
            each: None,
            chosen,
            free: false,
            implied: false,
            hotkey: None,
            fallback: false,
        }
    }

    /// The slot that is true once a `once` choice has been taken, for this item if it has `each`.
    #[inline]
    pub(crate) fn spent(&self, item: Thing) -> Option<Slot> {
        let offset = if self.each.is_some() { item.item_index() } else { 0 };
        self.rule.spent.map(|first| first.plus(offset))
    }
}

/// A question that takes a number or a line of text.
#[derive(Debug)]
pub(crate) struct Ask {
    /// The least and the greatest answer. `None` asks for text.
    pub(crate) bounds: Option<[Expr; 2]>,
    /// The list that the answer must be in.
    pub(crate) options: Option<Expr>,
    pub(crate) needs: Option<(Expr, Span)>,
    pub(crate) otherwise: Option<TextId>,
    pub(crate) rule: Rule,
    pub(crate) span: Span,
}

/// In a terminal, takes a choice for a player who waits too long.
#[derive(Debug)]
#[cfg_attr(not(feature = "page"), expect(dead_code))]
pub(crate) struct Timer {
    pub(crate) seconds: Expr,
    /// The clock runs only while this holds.
    pub(crate) condition: Option<Expr>,
    pub(crate) choice: usize,
    /// Whether the clock runs on through the turns that other choices take.
    pub(crate) steady: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hotkey {
    Up,
    Down,
    Left,
    Right,
    Enter,
    /// In lower case.
    Character(char),
}

impl Hotkey {
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("up", Self::Up),
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("enter", Self::Enter),
        ("space", Self::Character(' ')),
    ];

    pub(crate) fn parse(written: &str) -> Option<Self> {
        let written = written.to_lowercase();
        let mut letters = written.chars();
        match (letters.next(), letters.next()) {
            (Some(only), None) if !only.is_control() => Some(Self::Character(only)),
            _ => Self::NAMED.iter().find(|(name, _)| *name == written).map(|&(_, key)| key),
        }
    }

    pub(crate) fn name(self) -> String {
        match (Self::NAMED.iter().find(|(_, key)| *key == self), self) {
            (None, Self::Character(letter)) => letter.to_string(),
            (named, _) => named.map_or("", |(name, _)| name).to_owned(),
        }
    }
}
