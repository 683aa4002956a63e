//! Each of `check`'s warnings must be true, and without its note none may be missing.

use super::answers::Wrong;
use super::{Specimen, Truth};
use crate::diagnostic::Code;
use crate::solver::by_searching;

pub(super) fn wrong_warnings(specimen: &Specimen, truth: &Truth) -> Wrong {
    let pack = specimen.tables();
    let written = crate::effects::Written::of(pack);
    let mut warnings = crate::lint::by_reading(pack, &written);
    warnings.extend(by_searching(pack, &written, &warnings));
    let has = |code| warnings.iter().any(|warning| warning.code == code);
    let (is_complete, mut wrong) = (!has(Code::SearchIncomplete), Wrong::new());
    let mut check = |question, is_warned: bool, may_be: bool, must_be: bool| {
        if is_warned && !may_be {
            wrong.push((question, "a false warning".to_owned()));
        } else if !is_warned && must_be && is_complete {
            wrong.push((question, "no warning and no note".to_owned()));
        }
    };
    let is_unwinnable = pack.has_win() && truth.shortest.is_none();
    check("winnable", has(Code::Unwinnable), is_unwinnable, is_unwinnable);
    for (ending, distance) in pack.endings.iter().zip(&truth.distances) {
        let mut at_ending = warnings.iter().filter(|it| it.span == Some(ending.key.span));
        let is_warned = at_ending.any(|warning| warning.code == Code::UnreachableEnding);
        check("endings", is_warned, distance.is_none(), distance.is_none());
    }
    let must_be = truth.has_certain_dead_end() && !truth.graph.sees_too_much;
    check("dead ends", has(Code::DeadEnd), truth.dead_end().is_some(), must_be);
    wrong
}
