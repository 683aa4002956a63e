//! Verbs: the rules around them, and what the standard ones do.

use super::machine::{Machine, Run};
use super::{Dice, Event, Invocation, Sink, State, World};
use crate::pack::{Flag, Message, Pack, Standard, Timing};
use crate::value::{Heap, Register, Slot, Thing, VerbId};

const NONE: Thing = Thing::NOTHING;

impl Pack {
    /// Whether a verb can be used where the game now waits.
    pub(crate) fn allows_verb(&self, state: &State, verb: VerbId) -> bool {
        self.verbs[verb].free
            || state.scene().is_none_or(|scene| self.scenes[scene].verbs.contains(&verb))
    }
}

impl World<'_> {
    /// Why the engine would refuse an invocation if no rule stepped in, and the things to name.
    pub(crate) fn obstacle(self, invocation: Invocation) -> Option<(Message, Thing)> {
        let Invocation { item, other, .. } = invocation;
        let verb = self.pack.verbs[invocation.verb].standard?;
        if verb == Standard::Unequip {
            let equipped = self.state.equipped();
            return (equipped == NONE || item != NONE && item != equipped)
                .then_some((Message::NotEquipped, item));
        }
        let facts = self.pack.item(item.some()?);
        let flag = |flag| self.flag(flag, item);
        let message = match verb {
            Standard::Take if self.state.place(item) == Thing::PLAYER => Message::AlreadyHave,
            Standard::Take | Standard::Put | Standard::Drop if facts.fixed => Message::FixedInPlace,
            Standard::Wear if !facts.wearable => Message::CannotWear,
            Standard::Drop | Standard::Wear | Standard::Equip if !self.has(item) => {
                Message::NotCarrying
            }
            Standard::Drop if self.state.here() == NONE => Message::NotNow,
            Standard::Put if other == NONE || !self.pack.item(other).holds_things() => {
                Message::NotAHolder
            }
            Standard::Put
                if other == item || self.surroundings(other).any(|outer| outer == item) =>
            {
                Message::InsideItself
            }
            Standard::Put if self.state.place(item) == other => Message::AlreadyPlaced,
            Standard::Put if !self.shows_contents(other) => {
                return Some((Message::IsClosed, other));
            }
            Standard::Open | Standard::Close if !facts.openable => Message::CannotOpen,
            Standard::Open if flag(Flag::Open) => Message::AlreadyOpen,
            Standard::Close if !flag(Flag::Open) => Message::AlreadyClosed,
            Standard::Lock if flag(Flag::Locked) => Message::AlreadyLocked,
            Standard::Lock | Standard::Unlock if facts.key.is_none() && !flag(Flag::Locked) => {
                Message::NoLock
            }
            Standard::Unlock if !flag(Flag::Locked) => Message::NotLocked,
            Standard::Lock | Standard::Unlock if other != NONE && Some(other) != facts.key => {
                Message::WrongKey
            }
            Standard::Lock | Standard::Unlock if !self.has_key_of(item) => Message::NoKey,
            Standard::Open if flag(Flag::Locked) && !self.has_key_of(item) => Message::IsLocked,
            Standard::Wear if flag(Flag::Worn) => Message::AlreadyWorn,
            Standard::TakeOff if !flag(Flag::Worn) => Message::NotWorn,
            Standard::Equip if self.state.equipped() == item => Message::AlreadyEquipped,
            _ => return None,
        };
        Some((message, item))
    }

    /// Whether an invocation would put something where it is, so that picking it up first is no use.
    pub(crate) fn is_already_placed(self, invocation: Invocation) -> bool {
        matches!(self.obstacle(invocation), Some((Message::AlreadyPlaced, _)))
    }

    fn has_key_of(self, item: Thing) -> bool {
        self.pack.item(item).key.is_some_and(|key| self.has(key))
    }
}

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    pub(super) fn act(&mut self, invocation: Invocation) -> Run {
        if !self.pack.allows_verb(self.state, invocation.verb) {
            return self.refuse(Message::NotNow, NONE, NONE);
        }
        for item in [invocation.item, invocation.other] {
            if item != NONE && !self.world().reaches(item, false) {
                let lit = self.lit()?;
                if !self.world().reaches(item, lit) {
                    return self.refuse(
                        if lit { Message::NotHereNow } else { Message::TooDark },
                        item,
                        NONE,
                    );
                }
            }
        }
        match invocation.must_carry(self.pack).filter(|&item| !self.world().has(item)) {
            Some(item) if self.world().is_already_placed(invocation) => {
                self.refuse(Message::AlreadyPlaced, item, NONE)
            }
            Some(item) => self.refuse(Message::NotCarrying, item, NONE),
            None => self.perform(invocation),
        }
    }

    /// An invocation with its rules. The engine also performs one on the way to another.
    pub(super) fn perform(&mut self, invocation: Invocation) -> Run {
        if self.react(Timing::Instead, invocation)? {
            return Ok(());
        }
        let verb = &self.pack.verbs[invocation.verb];
        if let Some((message, item)) = self.world().obstacle(invocation) {
            return self.refuse(message, item, invocation.other);
        }
        let succeeded = if let Some(standard) = verb.standard {
            self.carry_out(standard, invocation)?
        } else {
            self.bind(invocation);
            self.fire_first(&verb.default)? || self.unanswered(invocation)?
        };
        if succeeded {
            self.react(Timing::After, invocation)?;
        }
        Ok(())
    }

    /// A verb without a `say` or `do` of its own must still not leave the player with silence.
    fn unanswered(&mut self, invocation: Invocation) -> Run<bool> {
        if !self.react(Timing::After, invocation)? {
            self.tell(Message::NothingHappens, NONE, NONE)?;
        }
        Ok(false)
    }

    fn bind(&mut self, invocation: Invocation) {
        self.state.bind(Register::ITEM, invocation.item.value());
        self.state.bind(Register::OTHER, invocation.other.value());
        self.state.bind(Register::ROOM, invocation.room.value());
        self.state.bind(Register::NUMBER, invocation.number.unwrap_or_default());
        self.state.bind(Register::TOPIC, invocation.topic.unwrap_or(Heap::EMPTY));
    }

    /// Tries the rules of the item, the other item and the room. The first `instead` that applies
    /// is the only one, but every `after` gets its turn. Says whether any applied.
    pub(super) fn react(&mut self, timing: Timing, invocation: Invocation) -> Run<bool> {
        let (pack, mut applied) = (self.pack, false);
        if !pack.verbs[invocation.verb].authored {
            return Ok(false);
        }
        let other = if invocation.other == invocation.item { NONE } else { invocation.other };
        for thing in [invocation.item, other, self.state.here()] {
            for reaction in
                pack.reactions(thing, invocation.verb).filter(|reaction| reaction.timing == timing)
            {
                self.bind(invocation);
                applied |= self.fire_first(&reaction.rules)?;
                if applied && timing == Timing::Instead {
                    return Ok(true);
                }
            }
        }
        Ok(applied)
    }

    /// Says whether the verb did what it is for, which a rule met on the way can prevent.
    fn carry_out(&mut self, verb: Standard, invocation: Invocation) -> Run<bool> {
        let Invocation { item, other, .. } = invocation;
        match verb {
            Standard::Look => self.look(Event::Look)?,
            Standard::Inventory => self.emit(Event::Inventory)?,
            Standard::Stats => self.emit(Event::Stats)?,
            Standard::Exits => self.emit(Event::Exits)?,
            Standard::Wait => self.tell(Message::Waited, NONE, NONE)?,
            Standard::Unequip => {
                let equipped = self.state.equipped();
                self.state.set(Slot::EQUIPPED, NONE.value());
                self.tell(Message::Unequipped, equipped, NONE)?;
            }
            _ if item == NONE => self.refuse(Message::Refused, NONE, NONE)?,
            Standard::Examine => {
                self.proofread(self.pack.things[item].text)?;
                self.emit(Event::Examine(item))?;
            }
            Standard::Read => self.perform(Invocation::standard(Standard::Examine, item))?,
            Standard::Use if other != NONE && self.pack.item(other).key == Some(item) => {
                self.perform(Invocation::new(Standard::Unlock.id(), other, item))?;
            }
            Standard::Use | Standard::Give | Standard::Search => {
                return self.answer_politely(verb, invocation);
            }
            _ => return self.handle(verb, item, other),
        }
        Ok(true)
    }

    /// The polite answer is left out when an `after` rule has something better to say.
    fn answer_politely(&mut self, verb: Standard, invocation: Invocation) -> Run<bool> {
        let Invocation { item, other, .. } = invocation;
        let (closed, shows) = (self.world().is_closed(item), self.world().shows_contents(item));
        let listed = verb == Standard::Search && shows && !self.state.contents(item).is_empty();
        if listed {
            self.emit(Event::Contents(item))?;
        }
        if !self.react(Timing::After, invocation)? && !listed {
            let message = match verb {
                Standard::Use => Message::NoUse,
                Standard::Give => Message::NotWanted,
                _ if closed => Message::IsClosed,
                _ => Message::NothingFound,
            };
            self.tell(message, item, other)?;
        }
        Ok(false)
    }

    fn handle(&mut self, verb: Standard, item: Thing, mut other: Thing) -> Run<bool> {
        if matches!(verb, Standard::Drop | Standard::Put) && self.world().flag(Flag::Worn, item) {
            self.perform(Invocation::standard(Standard::TakeOff, item))?;
            if self.world().flag(Flag::Worn, item) {
                return Ok(false);
            }
        }
        if verb == Standard::Open && !self.unlock_first(item)? {
            return Ok(false);
        }
        let message = match verb {
            Standard::Take => self.moved(item, Thing::PLAYER, Message::Taken),
            Standard::Drop => self.moved(item, self.state.here(), Message::Dropped),
            Standard::Put if self.world().surroundings(other).any(|outer| outer == item) => {
                return Ok(false);
            }
            Standard::Put if self.pack.item(other).container => {
                self.moved(item, other, Message::PutIn)
            }
            Standard::Put => self.moved(item, other, Message::PutOn),
            Standard::Open => self.flagged(Flag::Open, item, true, Message::Opened),
            Standard::Close => self.flagged(Flag::Open, item, false, Message::Closed),
            Standard::Lock => {
                self.flagged(Flag::Open, item, false, Message::Closed);
                self.flagged(Flag::Locked, item, true, Message::Locked)
            }
            Standard::Unlock => {
                other = self.pack.item(item).key.unwrap_or_default();
                self.flagged(Flag::Locked, item, false, Message::Unlocked)
            }
            Standard::Wear => {
                self.relocate(item, Thing::PLAYER);
                self.flagged(Flag::Worn, item, true, Message::Worn)
            }
            Standard::TakeOff => self.flagged(Flag::Worn, item, false, Message::TakenOff),
            Standard::Equip => {
                self.state.set(Slot::EQUIPPED, item.value());
                Message::Equipped
            }
            _ => return self.refuse(Message::Refused, NONE, NONE).map(|()| false),
        };
        self.tell(message, item, other)?;
        if verb == Standard::Open {
            self.emit(Event::Contents(item))?;
        }
        Ok(true)
    }

    fn moved(&mut self, item: Thing, place: Thing, message: Message) -> Message {
        self.relocate(item, place);
        message
    }

    fn flagged(&mut self, flag: Flag, item: Thing, value: bool, message: Message) -> Message {
        self.state.set(self.pack.layout.flag(flag, item), value.into());
        message
    }

    /// Unlocks something locked with its key, which must be carried. Says whether it is unlocked.
    pub(super) fn unlock_first(&mut self, item: Thing) -> Run<bool> {
        if self.world().flag(Flag::Locked, item) {
            match self.pack.item(item).key.filter(|&key| self.world().has(key)) {
                Some(key) => self.perform(Invocation::new(Standard::Unlock.id(), item, key))?,
                None => self.refuse(Message::IsLocked, item, NONE)?,
            }
        }
        Ok(!self.world().flag(Flag::Locked, item))
    }
}
