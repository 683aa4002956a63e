//! The form in which a standard verb is defined. The step runs it, the list of actions and the
//! parser consult it, and `effects` lowers it.

use crate::pack::{Flag, Message, Posture};
use crate::script::Trait;
use crate::words::Blank;

/// All that the engine knows about one standard verb, except its words.
#[derive(Debug)]
pub(crate) struct Definition {
    /// Its key under `[verbs]`.
    pub(crate) id: &'static str,
    /// What the player must be carrying first. Play picks it up for them.
    pub(crate) carried: Option<Carried>,
    /// Tested in order, once no `instead` rule has applied. The first that holds refuses the verb.
    pub(crate) refusals: &'static [Refusal],
    /// What it does. Unless a step stops it, the `after` rules run next.
    pub(crate) steps: &'static [Step],
    pub(crate) listing: Listing,
    /// A blank that only spells out what the verb's shorter words already mean.
    pub(crate) redundant: Option<Blank>,
    /// Whether `{other}` only says where the item is, as in "take key from box". The parser
    /// checks it and leaves it out of the action.
    pub(crate) other_is_source: bool,
    /// What the parser prefers for `{item}` and for `{other}`, when a name fits several things.
    pub(crate) prefers: [Preference; 2],
}

impl Definition {
    /// A verb that needs nothing and does nothing. Each definition says how it differs from this.
    pub(super) const PLAIN: Self = Self {
        id: "",
        carried: None,
        refusals: &[],
        steps: &[],
        listing: Listing::WithRules,
        redundant: None,
        other_is_source: false,
        prefers: [Preference::Unrefused, Preference::Anything],
    };
}

/// A thing that must be carried, if it is portable and `only_if` holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carried {
    pub(crate) noun: Noun,
    pub(crate) only_if: Test,
}

impl Carried {
    pub(super) const fn always(noun: Noun) -> Self {
        Self { noun, only_if: Test::All(&[]) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub(crate) when: Test,
    pub(crate) message: Message,
    /// The message's `item`.
    pub(crate) about: Noun,
    /// The message's `other`.
    pub(crate) with: Noun,
    /// Whether it also makes picking up the carried thing pointless.
    pub(crate) before_taking: bool,
}

impl Refusal {
    /// For a verb that cannot do without its `{item}`.
    pub(super) const NO_ITEM: Self =
        Self { with: Noun::Nothing, ..Self::new(Test::Missing(Noun::Item), Message::Refused) };

    /// For a verb that would meddle with its `{item}`, if that is a person's.
    pub(super) const NOT_YOURS: Self =
        Self { with: Noun::Owner, ..Self::new(Test::Owned(Noun::Item), Message::NotYours) };

    pub(super) const fn new(when: Test, message: Message) -> Self {
        Self { when, message, about: Noun::Item, with: Noun::Other, before_taking: false }
    }
}

/// A thing that a definition speaks of. Any of them can be `nothing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Noun {
    Item,
    Other,
    /// What locks and unlocks the item.
    ItemKey,
    /// What locks and unlocks the other thing.
    OtherKey,
    /// The person who has the item, or else the one who has the other thing.
    Owner,
    /// What was equipped when the verb began.
    Equipped,
    /// What the player is in or on.
    Seat,
    Here,
    Player,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Not(&'static Self),
    All(&'static [Self]),
    Any(&'static [Self]),
    Same(Noun, Noun),
    /// It is `nothing`.
    Missing(Noun),
    Trait(Noun, Trait),
    Openable(Noun),
    Flag(Noun, Flag),
    /// The first is directly in or on the second.
    At(Noun, Noun),
    /// The first is in or on the second, at any depth.
    Within(Noun, Noun),
    /// The player can use it as a key.
    KeyAtHand(Noun),
    /// A person has it, at any depth.
    Owned(Noun),
    /// Something other than a part of it is in or on it.
    Occupied(Noun),
    /// It holds as much as its `capacity` allows.
    Full(Noun),
    /// The hands hold as much as the pack's `carry` allows.
    HandsFull,
    /// It is a part of something.
    Attached(Noun),
    On(Noun),
    /// It is the door of one of this room's exits.
    LeadsOut(Noun),
}

impl Test {
    /// Whether the answer can depend on the command's `{item}`.
    pub(crate) fn mentions_item(&self) -> bool {
        let is_item = |noun: &Noun| matches!(noun, Noun::Item | Noun::ItemKey | Noun::Owner);
        match self {
            Self::HandsFull => false,
            Self::Not(test) => test.mentions_item(),
            Self::All(tests) | Self::Any(tests) => tests.iter().any(Self::mentions_item),
            Self::Same(a, b) | Self::At(a, b) | Self::Within(a, b) => is_item(a) || is_item(b),
            Self::Missing(noun)
            | Self::Trait(noun, _)
            | Self::Full(noun)
            | Self::Attached(noun)
            | Self::On(noun)
            | Self::Openable(noun)
            | Self::Flag(noun, _)
            | Self::KeyAtHand(noun)
            | Self::Owned(noun)
            | Self::LeadsOut(noun)
            | Self::Occupied(noun) => is_item(noun),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// The test, the steps if it holds, and the steps if it does not.
    If(Test, &'static [Self], &'static [Self]),
    /// Moves the first to the second.
    Move(Noun, Noun),
    Set(Noun, Flag, bool),
    /// Switches the item on or off.
    Switch(bool),
    /// Puts the player in or on a thing, or with `nothing` back on the floor.
    Seat(Noun, Posture),
    /// Says and does what the verb's own entry has, for a thing that the engine can do nothing with.
    Reply,
    Equip(Noun),
    /// Says a message, with these as its `item` and `other`.
    Tell(Message, Noun, Noun),
    Show(View),
    /// Carries out another verb, with its rules, on an item and another.
    Perform(&'static Definition, Noun, Noun),
    /// Takes the first of this room's exits that has the item as its door, with the rules for `go`.
    GoThrough,
    /// Refuses the whole command with a message about the item.
    Refuse(Message),
    /// Ends the verb without its `after` rules. The turn still counts.
    Stop,
    /// Runs the `after` rules, and these steps only if none applied. Then it ends the verb.
    AfterRulesOr(&'static [Self]),
}

impl Step {
    /// What a pack's verb does when it has no `say` or `do`.
    pub(crate) const UNANSWERED: &[Self] =
        &[Self::AfterRulesOr(&[Self::Tell(Message::NothingHappens, Noun::Nothing, Noun::Nothing)])];

    /// The steps directly inside this one.
    fn inner(&self) -> impl Iterator<Item = &'static Self> {
        let blocks: [&[Self]; 2] = match *self {
            Self::If(_, yes, no) => [yes, no],
            Self::AfterRulesOr(steps) => [steps, &[]],
            Self::Move(..)
            | Self::Switch(_)
            | Self::Seat(..)
            | Self::Reply
            | Self::Set(..)
            | Self::Equip(_)
            | Self::Tell(..)
            | Self::Show(_)
            | Self::Perform(..)
            | Self::GoThrough
            | Self::Refuse(_)
            | Self::Stop => [&[], &[]],
        };
        blocks.into_iter().flatten()
    }

    /// Whether the steps after it may be skipped though the command is not refused.
    pub(crate) fn may_end_verb(&self) -> bool {
        matches!(self, Self::Stop | Self::AfterRulesOr(_)) || self.inner().any(Self::may_end_verb)
    }

    /// Whether it may take an exit.
    pub(crate) fn may_go(&self) -> bool {
        matches!(self, Self::GoThrough) || self.inner().any(Self::may_go)
    }

    /// Whether it may perform a verb that passes the test.
    pub(crate) fn performs(&self, test: &dyn Fn(&Definition) -> bool) -> bool {
        matches!(self, Self::Perform(verb, ..) if test(verb))
            || self.inner().any(|step| step.performs(test))
    }
}

/// Something that play describes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum View {
    Room,
    Item,
    /// What is in or on the item.
    Contents,
    Inventory,
    Stats,
    Exits,
}

/// When the list of actions shows a verb that takes a turn. It always does where a rule covers it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Listing {
    WithRules,
    /// Wherever it would not be refused.
    Unrefused,
    /// Wherever this holds.
    Passing(Test),
    /// Only where `wait` cannot pass a turn in its place, since it gives just a polite answer.
    Polite,
    /// As `Polite`, and also where this holds, since it then does something.
    PoliteUnless(Test),
    /// As `Polite`, and also where a rule covers this other verb, which it performs.
    PoliteLike(&'static Definition),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Preference {
    Anything,
    /// What the player has. `all` then means what is in their hands.
    Carried,
    /// What has an `instead` for the verb, or would not be refused.
    Unrefused,
    /// What has an `instead` for the verb, or passes this test as its item.
    Passing(Test),
}
