//! Words that can be about a seat or about the room, such as "get out" and "get in". Where the action
//! that they were read as could only be refused, play takes the other.

use smallvec::SmallVec;

use crate::game::{Action, Invocation, Reader, World};
use crate::pack::{Pack, Standard};
use crate::value::{DirectionId, Thing};

pub(super) fn intended(reader: &mut Reader<'_>, action: Action) -> Action {
    if reader.pack.seat.is_none() || reader.state.here() == Thing::NOTHING {
        return action;
    }
    let lit = reader.lit();
    alternative(reader.world(), lit, action).unwrap_or(action)
}

fn alternative(world: World<'_>, lit: bool, action: Action) -> Option<Action> {
    let (pack, here, seat) = (world.pack, world.state.here(), world.seat());
    let on = |verb, item| Some(Action::Do(Invocation::standard(verb, item)));
    match action {
        Action::Go(way) if pack.room(here).exit(way).is_none() => match &*pack.directions[way].id {
            "out" | "down" => on(Standard::Exit, seat?),
            "in" => on(Standard::Enter, only_enterable(world, lit)?),
            _ => None,
        },
        Action::Do(Invocation { verb, item, .. }) => {
            let is_ruled = [item, here].iter().any(|&it| pack.reactions(it, verb).next().is_some());
            let is = |standard| pack.verbs[verb].is(standard) && !is_ruled;
            match (item.some(), seat) {
                (None, None) if is(Standard::Exit) => way_out(pack, here).map(Action::Go),
                (None, None) if is(Standard::Sit) => on(Standard::Sit, only_enterable(world, lit)?),
                // "leave boat" is one of the ways to type `drop`.
                (Some(item), Some(seat)) if item == seat && is(Standard::Drop) => {
                    on(Standard::Exit, seat)
                }
                _ => None,
            }
        }
        Action::Go(_) | Action::Choose(..) | Action::Answer(_) => None,
    }
}

fn way_out(pack: &Pack, room: Thing) -> Option<DirectionId> {
    let mut ways = pack.room(room).exits.iter().map(|exit| exit.direction);
    ways.find(|&way| pack.directions[way].id == "out")
}

fn only_enterable(world: World<'_>, lit: bool) -> Option<Thing> {
    let mut things = SmallVec::<[Thing; 16]>::new();
    world.scope(lit, &mut things);
    things.retain(|thing| world.pack.item(*thing).enterable);
    things.pop().filter(|_| things.is_empty())
}
