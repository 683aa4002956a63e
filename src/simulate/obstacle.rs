//! Tells a game that the simulator could not play from one that is stuck or too long.

use std::collections::BTreeMap;

use crate::game::{self, Action, Offers, Reader, SeededDice, Sink, State, Step};
use crate::pack::Pack;
use crate::script::Expr;
use crate::value::{Register, Span, VerbId};

/// What kept the simulator from playing a game that a person might have gone on with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Obstacle {
    pub(crate) span: Span,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Opening,
    TextQuestion,
    /// One whose range is too wide to try whole.
    NumberQuestion,
    Verb(VerbId),
}

impl Obstacle {
    pub(super) fn opening(span: Span) -> Self {
        Self { span, kind: Kind::Opening }
    }

    /// Where an unfinished game stopped: a question or a verb that accepts nothing on offer, but
    /// might accept something else. The state is left as it was.
    pub(super) fn find(pack: &Pack, state: &mut State, dice: &SeededDice) -> Option<Self> {
        let mut offers = Offers::turns_only();
        offers.list(&mut Reader { pack, state });
        let mut attempts: BTreeMap<Self, Vec<Action>> = BTreeMap::new();
        for &action in &offers.actions {
            if let Some(obstacle) = Self::met_by(action, pack, state, offers.abridged) {
                attempts.entry(obstacle).or_default().push(action);
            }
        }
        attempts.into_iter().find_map(|(obstacle, actions)| {
            let mut input = Input::default();
            let is_accepted = actions.into_iter().any(|action| {
                let mark = state.journal().len();
                let step = game::step(pack, state, action, &mut dice.clone(), &mut input);
                state.rewind(mark);
                step == Step::Done
            });
            let tried = if obstacle.kind == Kind::NumberQuestion { 0 } else { input.comparisons };
            (!is_accepted && input.reads > tried).then_some(obstacle)
        })
    }

    /// `None` for an action whose every alternative is on offer too.
    fn met_by(action: Action, pack: &Pack, state: &State, is_abridged: bool) -> Option<Self> {
        match action {
            Action::Answer(_) if action.picks_option(pack, state) => None,
            Action::Answer(_) => {
                let ask = pack.scenes[state.scene()?].ask.as_ref()?;
                let kind = match ask.bounds {
                    None => Kind::TextQuestion,
                    Some(_) => is_abridged.then_some(Kind::NumberQuestion)?,
                };
                Some(Self { span: ask.span, kind })
            }
            Action::Do(invocation) if invocation.topic.or(invocation.number).is_some() => {
                let verb = &pack.verbs[invocation.verb];
                let room = state.here().some().filter(|_| !verb.own_default);
                let owner = invocation.item.some().or(room);
                let span = owner.map_or(verb.key.span, |thing| pack.things[thing].key.span);
                Some(Self { span, kind: Kind::Verb(invocation.verb) })
            }
            Action::Do(_) | Action::Choose(..) | Action::Go(_) => None,
        }
    }

    pub(crate) fn reason(self, pack: &Pack) -> String {
        match self.kind {
            Kind::Opening => "the opening has a fault".into(),
            Kind::TextQuestion => "the simulator found no answer that this question accepts".into(),
            Kind::NumberQuestion => {
                "this question has too many numbers to try, and accepted none that was tried".into()
            }
            Kind::Verb(verb) => format!(
                "the simulator found no topic or number that `{}` accepts here",
                pack.verbs[verb].key.id
            ),
        }
    }
}

/// Counts how steps use what was typed. If they only compare it with constants, then what is on
/// offer stands for everything that could be typed.
#[derive(Default)]
struct Input {
    reads: usize,
    /// The reads that were comparisons with a constant.
    comparisons: usize,
}

impl Sink for Input {
    fn evaluating(&mut self, expr: &Expr) {
        let is_typed = |expr: &Expr| {
            matches!(expr, Expr::Register(Register::ANSWER | Register::TOPIC | Register::NUMBER))
        };
        if let Expr::Compare(_, sides) | Expr::SameText(sides) = expr
            && let [typed, Expr::Constant(_)] | [Expr::Constant(_), typed] = &**sides
        {
            self.comparisons += usize::from(is_typed(typed));
        }
        self.reads += usize::from(is_typed(expr));
    }
}
