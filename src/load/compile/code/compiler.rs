use super::finder::Finder;
use super::instances::{Facts, Instances};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::resolve::lookup::Lookup;
use crate::load::resolve::names::Names;
use crate::load::resolve::reporter::Reporter;
use crate::load::toml::node::{Field, Node};
use crate::pack::{COMPASS, Counted, Pack, Point, PointKind};
use crate::value::{
    DirectionId, FormulaId, HashMap, HashSet, KindId, OrderedSet, PointId, PropertyId, Register,
    SceneId, Slot, Span, Thing, Value, limits,
};

/// What the compiled code mentions, for the passes that follow compilation.
#[derive(Default)]
pub(crate) struct Uses {
    /// Every text that a script or a starting value spells out.
    pub(crate) literals: OrderedSet<Value>,
    /// Every number that a verb's `{number}` is compared with.
    pub(crate) numbers: Vec<Value>,
    /// The stats that some script or text names.
    pub(crate) stats: HashSet<Slot>,
    pub(crate) properties: HashSet<PropertyId>,
    /// Each list of a kind's members or of copies, with how many of its uses may depend on its order.
    pub(super) ordered_lists: HashMap<Value, usize>,
    /// The scenes that are called, each with one of its calls.
    pub(crate) called: HashMap<SceneId, Span>,
    pub(crate) story_ends: Vec<StoryEnd>,
}

/// The end of a story whose scene has no menu of its own to go on to.
pub(crate) struct StoryEnd {
    /// The piece that play then goes to, which is still empty.
    pub(crate) piece: SceneId,
    /// Where `story` is written.
    pub(crate) key: Span,
    /// Whether some line may run off the end.
    pub(crate) is_reached: bool,
    /// The first line that is certain to.
    pub(crate) last_line: Option<Span>,
}

/// What `visits` reads. Each pair is the exact count, then the capped one.
#[derive(Default)]
pub(super) struct Counters {
    pub(super) slots: HashMap<Counted, [Slot; 2]>,
    /// These take a room that is known only in play.
    pub(super) formulas: Option<[FormulaId; 2]>,
    /// The least that the capped counter of every room can reach.
    pub(super) cap_of_rooms: Value,
}

/// Compiles expressions, scripts, texts and rules, and adds the texts, routines and slots that they
/// need to the pack. It knows the pack's names, but none of its sections.
pub(crate) struct Compiler<'a> {
    pub(crate) names: &'a Names<'a>,
    pub(crate) pack: &'a mut Pack,
    pub(crate) report: &'a mut Reporter,
    pub(crate) uses: Uses,
    pub(crate) facts: Facts,
    /// The thing whose own text or rules are being compiled.
    pub(crate) subject: Option<Thing>,
    /// By the names that exits and `try go` may use.
    pub(crate) directions: HashMap<&'a str, DirectionId>,
    pub(super) instances: Instances,
    /// The levels of calculation around the code being compiled.
    pub(super) depth: usize,
    pub(super) interned: Interned,
    pub(super) counters: Counters,
    /// Finds the code that may `call`.
    /// Finds the places in a scene that a `return` may come back to.
    pub(crate) calls: Finder,
    /// How many more bytes of code may be compiled.
    fuel: usize,
}

/// What is made only once, however often the code that needs it is compiled.
#[derive(Default)]
pub(super) struct Interned {
    points: HashMap<(Span, u8), PointId>,
    /// The slot of each `once` key.
    pub(super) once_slots: HashMap<Span, Slot>,
    /// The list of each kind's members.
    pub(super) kind_lists: HashMap<KindId, Value>,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(names: &'a Names<'a>, pack: &'a mut Pack, report: &'a mut Reporter) -> Self {
        let written: usize = pack.sources.0.iter().map(|source| source.text.len()).sum();
        Self {
            names,
            pack,
            report,
            uses: Uses::default(),
            facts: Facts::default(),
            subject: None,
            directions: HashMap::new(),
            instances: Instances::new(names.routines.all.len()),
            depth: 0,
            interned: Interned::default(),
            counters: Counters::default(),
            calls: Finder::of_calls(),
            fuel: 2 * written + limits::REPEATED_BYTES,
        }
    }

    pub(crate) fn lookup(&mut self) -> Lookup<'_> {
        Lookup { names: self.names, pack: self.pack, report: self.report }
    }

    /// A key of a thing, or else its kind's default.
    pub(crate) fn inherited(
        &self,
        thing: Thing,
        entry: &'a Field<'a>,
        key: &str,
    ) -> Option<&'a Node<'a>> {
        self.names.kinds.inherited(self.pack, thing, entry, key)
    }

    /// A compass point may be written in any case.
    pub(crate) fn direction(&self, name: &str) -> Option<DirectionId> {
        let lower = COMPASS.into_iter().find(|compass| compass.eq_ignore_ascii_case(name));
        self.directions.get(lower.unwrap_or(name)).copied()
    }

    pub(crate) fn unknown_direction(&mut self, code: Code, name: &str, at: Span) {
        let help = self.report.speller.suggest(name, self.directions.keys().copied());
        let help = help.unwrap_or_else(|| {
            "name a compass direction in English, or an exit of one of the rooms".into()
        });
        self.report.error(code, at, format!("there is no direction called `{name}`"), help);
    }

    /// Whether any code has used a routine so far.
    pub(crate) fn has_compiled(&self, routine: usize) -> bool {
        !self.instances.of_routine[routine].is_empty()
    }

    /// Marks a thing as `named`, unless the reference is in its own text or rules. A reference in
    /// a routine always counts, as other code may use that routine.
    pub(crate) fn mention(&mut self, thing: Thing) {
        let is_own = self.subject.map(|it| self.pack.original(it)) == Some(thing);
        self.pack.things[thing].named |= !is_own || !self.instances.in_progress.is_empty();
    }

    /// Gives up now, and not after all the work, if this many bytes will be too many to compile.
    pub(crate) fn check_will_fit(&mut self, bytes: usize) {
        if bytes > self.fuel {
            self.can_compile(bytes);
        }
    }

    /// Takes this many bytes from `fuel`, and says whether to go on. A kind's code is compiled for
    /// each member, and a routine for each scene whose variables it uses, so the work can far
    /// outgrow the files.
    pub(crate) fn can_compile(&mut self, bytes: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(bytes);
        if self.fuel == 0 && !self.report.problems.has_given_up() {
            let message = format!(
                "written out for every scene, item and room that shares it, this pack's code passes {} MiB",
                limits::REPEATED_BYTES >> 20
            );
            let help = "move a kind's long `text` or `enter` into `[text]` or `[scripts]`, and give shared scripts `params` in place of the variables of scenes";
            self.report.problems.give_up(Diagnostic::new(Code::Limit, None, message, help));
        }
        !self.report.problems.has_given_up()
    }

    pub(crate) fn register(&mut self) -> Register {
        self.pack.registers += 1;
        Register(self.pack.registers as u32 - 1)
    }

    /// `None` in the standard words, which are not the author's to cover.
    pub(crate) fn point(&mut self, kind: PointKind, path: &str, span: Span) -> Option<PointId> {
        let points = &mut self.pack.points;
        let add = || points.push(Point { kind, path: path.to_owned(), span });
        (!self.pack.sources.file(span).standard)
            .then(|| *self.interned.points.entry((span, kind as u8)).or_insert_with(add))
    }

    pub(crate) fn too_deep(&mut self, at: Span) {
        let message = format!("this calculation is more than {} levels deep", limits::DEPTH);
        let help = "each formula, script, table and text that uses another adds levels: use fewer in a row";
        self.report.problems.give_up(Diagnostic::new(Code::Limit, at, message, help));
    }
}
