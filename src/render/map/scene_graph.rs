//! Which scenes, tables and endings lead to which, read from the scripts' effects.

use super::figure::Style;
use super::labels::{self, choice_name, percent, row_odds};
use crate::effects::{Effect, Origin, Stop, Term, Terms, Written, each_effect};
use crate::pack::{Outcome, Pack, Reaction, Rule, Scene, Timing};
use crate::value::{
    EndingId, HashMap, HashSet, OrderedMap, SceneId, ScriptId, Span, TableId, TermId, Thing, Value,
};

/// The nodes. If the game starts in a scene, that is the first.
pub(super) struct SceneGraph(pub(super) Vec<Node>);

pub(super) struct Node {
    pub(super) name: String,
    pub(super) written: Option<Span>,
    pub(super) style: Style,
    pub(super) start: bool,
    pub(super) unreachable: bool,
    /// What sort of entry it is, and for an ending, its `when`.
    pub(super) remarks: Vec<String>,
    pub(super) branches: Vec<Branch>,
}

/// A choice, a row, or another script of a node.
pub(super) struct Branch {
    pub(super) label: String,
    /// The nodes that it can lead to, each with the odds of any `chance` on the way.
    pub(super) leads: Vec<(usize, Option<String>)>,
}

/// What a node stands for. Entries are known by their keys, since a table that is rolled from two
/// places may be compiled twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Entry(Span),
    Opening,
    EachTurn,
    AnyRoom,
    SameRoom,
    Caller,
}

struct Tracer<'a> {
    pack: &'a Pack,
    written: &'a Written,
    unreachable: &'a HashSet<Span>,
    numbers: HashMap<Subject, usize>,
    nodes: Vec<Node>,
}

/// Where one branch leads.
#[derive(Default)]
struct Trace {
    leads: OrderedMap<usize, Option<f64>>,
    followed: HashSet<ScriptId>,
    /// The pieces of a story that it runs through, each with its odds. They are no nodes of their own.
    pieces: OrderedMap<SceneId, Option<f64>>,
    /// Set when the odds would be wrong and must not be shown: a script is followed only once even
    /// if it is run twice, and a branch of several rules runs only one of them.
    odds_unknown: bool,
}

impl Trace {
    fn add_lead(&mut self, to: usize, odds: Option<f64>) {
        let sum = self.leads.entry(to).or_insert(Some(0.0));
        *sum = sum.zip(odds).map(|(sum, odds)| sum + odds);
    }

    fn branch(self, label: &str) -> Branch {
        let shown =
            |odds: Option<f64>| odds.filter(|&odds| !self.odds_unknown && odds < 1.0 - 1e-12);
        let leads = self.leads.iter().map(|(&to, &odds)| (to, shown(odds).map(percent)));
        Branch { label: label.into(), leads: leads.collect() }
    }
}

impl SceneGraph {
    pub(super) fn new(pack: &Pack, written: &Written, unreachable: &HashSet<Span>) -> Self {
        let mut tracer =
            Tracer { pack, written, unreachable, numbers: HashMap::new(), nodes: Vec::new() };
        tracer.opening();
        tracer.scenes();
        tracer.tables();
        tracer.rules_of_rooms();
        for id in pack.endings.ids() {
            tracer.ending(id);
        }
        Self(tracer.nodes)
    }
}

impl Node {
    pub(super) fn all_remarks(&self) -> Vec<String> {
        let marks = [(self.start, "start"), (self.unreachable, "unreachable")];
        let marks = marks.into_iter().filter(|&(holds, _)| holds).map(|(_, word)| word.into());
        self.remarks.iter().cloned().chain(marks).collect()
    }
}

impl Tracer<'_> {
    fn node(&mut self, subject: Subject, name: &str, style: Style, remarks: &[&str]) -> usize {
        *self.numbers.entry(subject).or_insert_with(|| {
            let written = if let Subject::Entry(key) = subject { Some(key) } else { None };
            self.nodes.push(Node {
                name: name.into(),
                written,
                style,
                start: false,
                unreachable: written.is_some_and(|key| self.unreachable.contains(&key)),
                remarks: remarks.iter().map(|&remark| remark.into()).collect(),
                branches: Vec::new(),
            });
            self.nodes.len() - 1
        })
    }

    fn thing(&mut self, thing: Thing) -> usize {
        let (identity, is_room) = (&self.pack.things[thing], self.pack.is_room(thing));
        let sort = if is_room { "room" } else { "item" };
        self.node(Subject::Entry(identity.key.span), &identity.name, Style::Room, &[sort])
    }

    fn scene(&mut self, id: SceneId) -> usize {
        let scene = &self.pack.scenes[id];
        if scene.story_menu().is_none() {
            return self.node(
                Subject::Entry(scene.key.span),
                &scene.key.id,
                Style::Scene,
                &["scene"],
            );
        }
        let remark = format!("line {}", self.pack.sources.locate(scene.key.span).line);
        let name = labels::brief(&scene.title());
        self.node(Subject::Entry(scene.key.span), &name, Style::Scene, &[&remark])
    }

    fn table(&mut self, id: TableId) -> usize {
        let key = &self.pack.tables[id].key;
        self.node(Subject::Entry(key.span), &key.id, Style::Table, &["table"])
    }

    fn ending(&mut self, id: EndingId) -> usize {
        let (pack, ending) = (self.pack, &self.pack.endings[id]);
        let (style, sort) = match ending.outcome {
            Outcome::Win => (Style::Win, "winning ending"),
            Outcome::Lose => (Style::Lose, "losing ending"),
            Outcome::Neutral => (Style::Neutral, "ending"),
        };
        let when = ending.when.as_ref().map(|it| format!("when {}", labels::written(pack, it.1)));
        let remarks: Vec<&str> = [sort].into_iter().chain(when.as_deref()).collect();
        self.node(Subject::Entry(ending.key.span), &ending.key.id, style, &remarks)
    }

    /// The node that a stop goes to, if it goes anywhere.
    fn target(&mut self, stop: Stop) -> Option<usize> {
        Some(match stop {
            Stop::Scene(id) => self.scene(id),
            Stop::End(id) => self.ending(id),
            Stop::Room(room) => match self.written.room(self.pack, room) {
                Some(room) => self.thing(room),
                None => self.node(Subject::AnyRoom, "some room", Style::Room, &[]),
            },
            Stop::Leave => self.node(Subject::SameRoom, "back to the room", Style::Room, &[]),
            Stop::Refuse | Stop::Fault => return None,
        })
    }

    /// Adds to `trace` each node that the block can go to. `odds` is the probability of reaching the
    /// block, or `None` once that depends on anything but a constant `chance`.
    fn follow(&mut self, block: &[(Effect, Span)], mut odds: Option<f64>, trace: &mut Trace) {
        let written = self.written;
        for (effect, span) in block {
            match effect {
                Effect::When(arms) => {
                    let (mut left, mut stopped) = (odds, Some(0.0));
                    for (condition, block) in arms {
                        let taken = left
                            .zip(likelihood(&written.terms, *condition))
                            .map(|(left, it)| left * it);
                        self.follow(block, taken, trace);
                        left = left.zip(taken).map(|(left, taken)| left - taken);
                        if block.iter().any(|(inner, _)| inner.stops_without_calls()) {
                            stopped = stopped.zip(taken).map(|(sum, taken)| sum + taken);
                        } else if may_stop(block) {
                            stopped = None;
                        }
                    }
                    odds = odds.zip(stopped).map(|(odds, stopped)| odds - stopped);
                }
                Effect::Repeat(_, block) => self.follow(block, None, trace),
                Effect::Call(routine) => match written.routines[*routine].origin {
                    Origin::Script(script) if trace.followed.insert(script) => {
                        self.follow(written.block(&self.pack.scripts[script].body), odds, trace);
                    }
                    Origin::Script(_) | Origin::Engine => trace.odds_unknown = true,
                    Origin::Table(table) => trace.add_lead(self.table(table), odds),
                },
                Effect::Stop(Stop::Scene(id)) if is_passed_through(&self.pack.scenes[*id]) => {
                    trace.odds_unknown |= trace.pieces.insert(*id, odds).is_some();
                }
                Effect::Stop(Stop::Leave) if self.pack.calls.returns.contains(span) => {
                    let caller = self.node(Subject::Caller, "back to the caller", Style::Room, &[]);
                    trace.add_lead(caller, odds);
                }
                Effect::Stop(stop) => {
                    if let Some(to) = self.target(*stop) {
                        trace.add_lead(to, odds);
                    }
                }
                Effect::Set(..) | Effect::Evaluate(_) | Effect::Reach(_) => {}
            }
            if matches!(effect, Effect::Repeat(..) | Effect::Call(_)) {
                odds = None;
            }
        }
    }

    fn branch<'r>(&mut self, label: &str, rules: impl IntoIterator<Item = &'r Rule>) -> Branch {
        let mut trace = Trace::default();
        for (position, rule) in rules.into_iter().enumerate() {
            trace.odds_unknown |= position > 0;
            self.follow(self.written.block(&rule.body), Some(1.0), &mut trace);
        }
        self.follow_pieces(&mut trace);
        trace.branch(label)
    }

    /// A piece that calls leads both to the scene that it calls and to the lines after the call.
    fn follow_pieces(&mut self, trace: &mut Trace) {
        let mut done = 0;
        while let Some((&id, &odds)) = trace.pieces.get_index(done) {
            let piece = &self.pack.scenes[id];
            self.follow(self.written.block(&piece.entry.body), odds, trace);
            if let Some(next) = piece.resume {
                let onward = (Effect::Stop(Stop::Scene(next)), piece.key.span);
                self.follow(&[onward], None, trace);
            }
            done += 1;
        }
    }

    fn opening(&mut self) {
        let opening = self.written.block(&self.pack.header.opening);
        if opening.split_last().is_some_and(|(_, script)| may_stop(script)) {
            let (node, mut trace) =
                (self.node(Subject::Opening, "pack.do", Style::Room, &[]), Trace::default());
            self.follow(opening, Some(1.0), &mut trace);
            self.nodes[node].branches.push(trace.branch(""));
        } else if let Some((Effect::Stop(start @ Stop::Scene(_)), _)) = opening.last() {
            self.target(*start);
        }
        self.nodes.iter_mut().take(1).for_each(|first| first.start = true);
    }

    fn scenes(&mut self) {
        let pack = self.pack;
        let mut written: Vec<_> =
            pack.scenes.entries().filter(|(_, scene)| !is_passed_through(scene)).collect();
        written
            .sort_by_key(|&(id, scene)| (pack.whole_of(id), scene.piece.is_some(), scene.key.span));
        for (id, scene) in written {
            let node = self.scene(id);
            let mut entry = self.branch(
                if pack.scenes[pack.menu_of(id)].waits() { "on entry" } else { "" },
                [&scene.entry],
            );
            if scene.own_menu.is_some() {
                entry.leads.retain(|&(to, _)| to != node);
            }
            if let Some(start) = scene
                .resume
                .filter(|&it| scene.piece.is_none() && is_passed_through(&pack.scenes[it]))
            {
                let mut trace =
                    Trace { pieces: [(start, None)].into_iter().collect(), ..Trace::default() };
                self.follow_pieces(&mut trace);
                entry.leads.extend(trace.branch("").leads);
            }
            let mut branches = Vec::from_iter(Some(entry).filter(|it| !it.leads.is_empty()));
            let can_run_out = scene.story_menu().is_none_or(|menu| menu.can_run_out);
            for choice in scene.choices.iter().filter(|choice| can_run_out || !choice.fallback) {
                branches.push(self.branch(&choice_name(pack, choice), [&choice.rule]));
            }
            branches.extend(scene.ask.as_ref().map(|ask| self.branch("an answer", [&ask.rule])));
            self.nodes[node].branches.extend(branches);
        }
    }

    fn tables(&mut self) {
        for (id, table) in self.pack.tables.entries() {
            let node = self.table(id);
            let rows = table.rows.iter().zip(row_odds(self.pack, table));
            let branches =
                rows.map(|(row, odds)| self.branch(&format!("{} ({odds})", row.id), [&row.rule]));
            self.nodes[node].branches = branches.collect();
        }
    }

    /// Rooms, items, kinds, verbs and `each_turn` are shown only where they lead somewhere.
    fn rules_of_rooms(&mut self) {
        let pack = self.pack;
        for (thing, identity) in pack.things.entries() {
            let mut branches = self.reactions(&identity.reactions);
            if pack.is_room(thing) {
                branches.push(self.branch("enter", &pack.room(thing).enter));
                branches.push(self.branch("also_enter", &pack.room(thing).also_enter));
                for exit in &pack.room(thing).exits {
                    let name = &pack.directions[exit.direction].words[0];
                    branches.push(self.branch(name, exit.rule.as_deref()));
                }
            }
            self.add(branches, |tracer| tracer.thing(thing));
        }
        for kind in pack.kinds.iter() {
            let (branches, key) = (self.reactions(&kind.reactions), &kind.key);
            self.add(branches, |it| {
                it.node(Subject::Entry(key.span), &key.id, Style::Room, &["kind"])
            });
        }
        for verb in pack.verbs.iter() {
            let (branches, key) = (vec![self.branch("", &verb.default)], &verb.key);
            self.add(branches, |it| {
                it.node(Subject::Entry(key.span), &key.id, Style::Room, &["verb"])
            });
        }
        let branches = vec![self.branch("", pack.each_turn.iter().flatten())];
        self.add(branches, |it| it.node(Subject::EachTurn, "each turn", Style::Room, &[]));
    }

    fn reactions(&mut self, reactions: &[Reaction]) -> Vec<Branch> {
        let verbs = &self.pack.verbs;
        let branches = reactions.iter().map(|reaction| {
            let verb = reaction.verb.map_or("any", |verb| &verbs[verb].key.id);
            let label = match reaction.timing {
                Timing::Topic => reaction.timing.key().to_owned(),
                timing => format!("{}.{verb}", timing.key()),
            };
            self.branch(&label, &reaction.rules)
        });
        branches.collect()
    }

    fn add(&mut self, mut branches: Vec<Branch>, node: impl FnOnce(&mut Self) -> usize) {
        branches.retain(|branch| !branch.leads.is_empty());
        if !branches.is_empty() {
            let node = node(self);
            self.nodes[node].branches.extend(branches);
        }
    }
}

/// Whether a scene is a piece of a story that has no menu, and so gets no node.
fn is_passed_through(scene: &Scene) -> bool {
    scene.piece.is_some() && !scene.waits()
}

/// Whether anything in a block might keep the script after it from running.
fn may_stop(block: &[(Effect, Span)]) -> bool {
    let mut found = false;
    each_effect(block, &mut |effect, _| {
        found |= matches!(effect, Effect::Stop(_) | Effect::Call(_));
    });
    found
}

/// How likely a condition is to hold, if it is a constant or a constant `chance`, or the
/// negation of one.
fn likelihood(terms: &Terms, condition: TermId) -> Option<f64> {
    match terms[condition] {
        Term::Constant(value) => Some(f64::from(u8::from(value.is_true()))),
        Term::Not(inner) => likelihood(terms, inner).map(|odds| 1.0 - odds),
        Term::Chance(numbers) => {
            let [hits, total] = numbers.map(|number| terms.value(number).map(Value::number));
            Some(hits?.to_f64() / total?.to_f64()).filter(|odds| (0.0..=1.0).contains(odds))
        }
        _ => None,
    }
}
