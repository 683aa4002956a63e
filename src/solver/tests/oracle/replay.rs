use super::Specimen;
use super::typist::draws_of;
use crate::Game;
use crate::game::State;
use crate::solver::Route;

/// One of the solver's routes, typed into a new game.
pub(super) struct Replay {
    /// After the opening, and after each command. There are none if the opening faults.
    pub(super) states: Vec<State>,
    /// The place of the fault that the last command met, or else the opening.
    pub(super) fault: Option<String>,
    /// Whether every command was understood, and none before the last met a fault for nothing.
    pub(super) is_faithful: bool,
}

impl Replay {
    pub(super) fn of(specimen: &Specimen, route: &Route) -> Self {
        // No draw can give 0, so one that the route does not provide for is a fault.
        let rolls: Vec<_> = route.rolls.iter().copied().chain([0]).collect();
        let Ok((mut game, mut frame)) = Game::start_with_rolls(&specimen.pack, 0, &rolls) else {
            let pack = specimen.tables();
            let fault = crate::play::Session::new(pack.clone(), 0, &rolls).begin().err();
            let fault = fault.map(|fault| pack.sources.locate(fault.span).to_string());
            return Self { states: Vec::new(), fault, is_faithful: route.commands.is_empty() };
        };
        let (mut states, mut is_faithful) = (vec![game.session().state.clone()], true);
        for command in &route.commands {
            game.session().trace = Some(Vec::new());
            frame = game.play(command);
            // A fault on the way is part of a route only for the draws that it shows.
            let is_last = states.len() == route.commands.len();
            is_faithful &= frame.understood
                && (frame.fault.is_none() || is_last || !draws_of(game.session()).is_empty());
            states.push(game.session().state.clone());
        }
        let fault = frame.fault.map(|fault| super::truth::place_of(&fault).to_owned());
        Self { states, fault, is_faithful }
    }
}
