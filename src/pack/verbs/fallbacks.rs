//! Which extra verbs fall back on an ordinary one.

/// An extra verb whose words mean an ordinary verb wherever the pack does not tell the two apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fallback {
    verb: &'static str,
    /// The id of the ordinary verb.
    pub(crate) on: &'static str,
    /// Whether its `{item}` is the ordinary verb's `{other}`, and the other way round.
    pub(crate) swaps_things: bool,
    /// Whether its words are for orders, so that a pack without people does not get them.
    pub(crate) needs_people: bool,
}

impl Fallback {
    const ALL: &[Self] = &[
        Self::new("enter", "go"),
        Self::new("climb", "go"),
        Self::new("show", "give"),
        Self::new("tell", "ask"),
        Self { needs_people: true, ..Self::new("stay", "wait") },
        Self::new("switch_on", "use"),
        Self::new("switch_off", "turn"),
        Self { swaps_things: true, ..Self::new("throw", "attack") },
        Self::new("break", "attack"),
        Self::new("kick", "attack"),
        Self::new("look_under", "search"),
        Self::new("look_behind", "search"),
        Self::new("taste", "eat"),
        Self::new("rub", "touch"),
    ];

    const fn new(verb: &'static str, on: &'static str) -> Self {
        Self { verb, on, swaps_things: false, needs_people: false }
    }

    pub(crate) fn of(verb: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|fallback| fallback.verb == verb)
    }
}
