use super::luck::Unwished;

/// How one attempt searches. No one style suits every game, so restarts go through several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// What an action costs in the heuristic, where a step from room to room costs 1.
    pub(super) action_cost: u32,
    /// How many actions the heuristic would take to avoid a room that seems fatal.
    pub(super) risk: u32,
    /// Whether the clocks that the goal does not need are kept from running down. The route is then
    /// shortened until it fits the real ones.
    pub(super) freezes_clocks: bool,
    /// Whether states differ by every tick of a clock, and not only by which alarms have rung.
    pub(super) counts_ticks: bool,
    /// Whether a step whose draws make a difference may be taken.
    pub(super) allows_luck: bool,
    pub(super) unwished: Unwished,
    /// Whether ties are broken at random.
    pub(super) is_shuffled: bool,
    /// Whether a state's novelty is judged only among states with a like estimate.
    pub(super) ranks_novelty: bool,
    /// Whether the heuristic looks for another way, where the short one means putting something down.
    pub(super) keeps_items: bool,
    /// Whether it sets out for other facts, where the search for an ending stalls.
    pub(super) takes_detours: bool,
    /// The states after which it gives up.
    pub(super) most_states: usize,
}

impl Style {
    pub(super) const WITHOUT_LUCK: Self = Self {
        action_cost: 8,
        risk: 30,
        freezes_clocks: false,
        counts_ticks: true,
        allows_luck: false,
        unwished: Unwished::Quiet,
        is_shuffled: false,
        ranks_novelty: true,
        keeps_items: false,
        takes_detours: false,
        most_states: 20_000,
    };

    /// The style of an attempt, by its number. The states allowed follow the sequence of Luby,
    /// Sinclair and Zuckerman, so that short and long attempts get about the same time in all.
    pub(super) fn of_attempt(number: usize) -> Self {
        const FIRST_STATES: usize = 2_500;
        const MOST_STATES: usize = 200_000;
        let takes_detours = number >= 4 && (number % 13).is_multiple_of(3);
        let factor = if takes_detours { 2 } else { 1 };
        Self {
            takes_detours,
            action_cost: [8, 8, 3, 16, 5][number % 5],
            risk: [30, 300][number % 2],
            freezes_clocks: number % 3 != 2,
            counts_ticks: number % 7 == 6,
            allows_luck: true,
            unwished: if number % 11 == 4 { Unwished::High } else { Unwished::Quiet },
            is_shuffled: number >= 2,
            ranks_novelty: number / 4 % 3 != 1,
            keeps_items: number / 2 % 2 == 1,
            most_states: (factor * FIRST_STATES * luby(number / 4 + 1)).min(MOST_STATES),
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, …
fn luby(position: usize) -> usize {
    let power = (position + 1).next_power_of_two();
    if power == position + 1 { power / 2 } else { luby(position + 1 - power / 2) }
}
