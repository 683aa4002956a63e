//! Scenes and rooms that hand over to each other for ever, whatever their conditions.

use super::flow::{self, Flow, Spot};
use super::stopping::Stopping;
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::visit;
use crate::pack::{Outcome, Pack, Rule};
use crate::script::{Block, Statement, Target};

pub(super) fn find(pack: &Pack, stopping: &Stopping<'_>, found: &mut Vec<Diagnostic>) {
    let (flow, free) = ways_out(pack, stopping);
    for group in flow.groups_outside(&free) {
        let members = flow::entries(pack, &group);
        let Some(&(first, noun, key)) = members.first() else { continue };
        let message = match members.len() {
            1 if group.len() == 1 && !flow.links(first, first) => continue,
            1 => format!("the {noun} `{}` leads to itself without ever waiting", key.id),
            _ => format!("{} lead to each other without ever waiting", flow::names(&members)),
        };
        let help =
            "the player never gets a turn. Move a `goto` into a choice, or put it inside an `if`";
        let warning = Diagnostic::new(Code::NeverWaits, key.span, message, help);
        let others = members.iter().skip(1).take(3);
        found.push(others.fold(warning, |all, (.., key)| all.also(key.span, "part of the circle")));
    }
}

/// What arriving somewhere leads to, and the spots from which the game may come to rest.
fn ways_out(pack: &Pack, stopping: &Stopping<'_>) -> (Flow, fixedbitset::FixedBitSet) {
    // A losing ending is tested at every `goto`, so a circle that changes anything may meet one.
    let may_lose = pack.watched_endings.iter().any(|&id| pack.endings[id].outcome == Outcome::Lose);
    let mut flow = Flow::new(pack);
    let mut follow = |from: Spot, block: &Block, mut rests: bool| {
        visit::statements_in(block, &mut |statement, _| match (
            statement,
            Spot::after(pack, statement),
        ) {
            (Statement::Leave | Statement::Fail(_), _)
            | (_, Some(Spot::Ending(_) | Spot::SomeRoom)) => rests = true,
            (_, Some(to)) => flow.link(from, to),
            (
                Statement::Assign(Target::Slot(_) | Target::Property(..), ..)
                | Statement::Move(..)
                | Statement::Equip(_),
                _,
            ) => rests |= may_lose,
            _ => {}
        });
        if rests {
            flow.link(from, Spot::Start);
        }
    };
    for (id, scene) in pack.scenes.entries() {
        follow(Spot::Scene(id), &scene.entry.body, !stopping.stops(&scene.entry.body));
    }
    for id in pack.all_rooms() {
        let enter = &pack.room(id).enter;
        let is_certain = |rule: &Rule| rule.condition.is_none() && rule.spent.is_none();
        follow(Spot::Room(id), &Block::default(), !enter.iter().any(is_certain));
        for rule in enter {
            follow(Spot::Room(id), &rule.body, !stopping.stops(&rule.body));
        }
    }
    for (id, script) in pack.scripts.entries() {
        follow(Spot::Script(id), &script.body, false);
    }
    for (id, table) in pack.tables.entries() {
        table.rows.iter().for_each(|row| follow(Spot::Table(id), &row.rule.body, false));
    }
    // Here the start stands for coming to rest.
    flow.reverse();
    let mut free = flow.nothing_seen();
    flow.flood(Spot::Start, &mut free);
    (flow, free)
}
