use super::code::routines::Routines;
use crate::diagnostic::{Code, Diagnostic, Severity, Sources};
use crate::load::problems::Problems;
use crate::load::resolve::names::Names;
use crate::load::speller::Speller;
use crate::load::toml::document::Documents;
use crate::load::toml::node::{Field, Node};
use crate::load::toml::repair::Damage;
use crate::pack::{Key, Meaning, Pack, Point, PointKind, SlotInfo};
use crate::value::{
    HashMap, HashSet, KindId, OrderedSet, PointId, Register, Slot, Span, Thing, Type, Value, limits,
};
use crate::words::markup::one_line;

/// What the passes share: the written tree, the pack so far, and the mistakes so far.
pub(crate) struct Loader<'a> {
    pub(crate) root: &'a Node<'a>,
    pub(crate) standard: &'a Node<'a>,
    pub(crate) damage: &'a Damage,
    pub(crate) pack: Pack,
    pub(crate) problems: Problems,
    pub(crate) speller: Speller,
    pub(crate) names: Names<'a>,
    pub(crate) routines: Routines<'a>,
    /// The entry of each item and room, in order.
    pub(crate) things: Vec<(Thing, &'a Field<'a>)>,
    /// The entry under `[kinds]` of each kind that has one.
    pub(crate) kinds: HashMap<KindId, &'a Field<'a>>,
    /// Every text that a script or a starting value spells out.
    pub(crate) literals: OrderedSet<Value>,
    /// Every number that a verb's `{number}` is compared with.
    pub(crate) numbers: Vec<Value>,
    /// A routine is compiled once for each scene that uses it, but has each point and mark once.
    points: HashMap<(Span, u8), PointId>,
    pub(crate) marks: HashMap<Span, Slot>,
    /// The thing whose own text or rules are being compiled.
    pub(crate) subject: Option<Thing>,
    /// The `allow` keys that have been read.
    allowed: HashSet<Span>,
    /// How many more bytes of code may be compiled.
    fuel: usize,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(
        sources: &Sources,
        documents: &'a Documents<'a>,
        speller: Speller,
        problems: Problems,
    ) -> Self {
        let written: usize = sources.0.iter().map(|source| source.text.len()).sum();
        Self {
            root: &documents.pack,
            standard: &documents.standard,
            damage: &documents.damage,
            pack: Pack {
                sources: sources.clone(),
                registers: Register::FIXED as usize,
                ..Pack::default()
            },
            problems,
            speller,
            names: Names::default(),
            routines: Routines::default(),
            things: Vec::new(),
            kinds: HashMap::new(),
            literals: OrderedSet::default(),
            numbers: Vec::new(),
            points: HashMap::new(),
            marks: HashMap::new(),
            subject: None,
            allowed: HashSet::new(),
            fuel: 2 * written + limits::REPEATED_BYTES,
        }
    }

    pub(crate) fn error(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.problems.push(Diagnostic::new(code, span, message, help));
    }

    /// The name of an entry. Also takes note of its `allow`.
    pub(crate) fn key(&mut self, entry: &Field<'_>) -> Key {
        self.allow(&entry.node, Some(entry.span));
        let was = entry.node.strings("was").map(|(id, _)| id.to_owned()).collect();
        Key { id: entry.key.to_string(), was, span: entry.span }
    }

    /// Takes note of a node's `allow`, which holds within it, or everywhere if `at` is `None`.
    pub(crate) fn allow(&mut self, node: &Node<'_>, at: Option<Span>) {
        if !node.field("allow").is_some_and(|field| self.allowed.insert(field.span)) {
            return;
        }
        let warnings = || Code::ALL.iter().filter(|code| code.severity() != Severity::Error);
        let names = || warnings().map(|code| code.name());
        let mut codes = OrderedSet::default();
        for (name, written) in node.strings("allow") {
            if let Some(&code) = warnings().find(|code| code.name() == name) {
                codes.insert(code);
                continue;
            }
            let message = match Code::named(name) {
                Some(_) => format!("`{name}` is an error, and only a warning can be allowed"),
                None => format!("`{name}` is not the code of a warning"),
            };
            let help = self.speller.suggest(name, names()).unwrap_or_else(|| {
                format!("the warnings are {}", crate::load::resolve::names::listing(names(), "and"))
            });
            self.error(Code::WrongValue, self.inside(written), message, help);
        }
        let Some(at) = at else {
            return codes.into_iter().for_each(|code| self.pack.allowances.add_everywhere(code));
        };
        let mut within = vec![at];
        node.cover(&mut within);
        for code in codes {
            self.pack.allowances.add_within(code, &within);
        }
    }

    /// Takes note that something other than a thing itself refers to it.
    pub(crate) fn mention(&mut self, thing: Thing) {
        self.pack.things[thing].named |=
            self.subject != Some(thing) || !self.routines.busy.is_empty();
    }

    /// Gives up now, and not after all the work, if this many bytes will be too many to compile.
    pub(crate) fn foresee(&mut self, bytes: usize) {
        if bytes > self.fuel {
            self.can_compile(bytes);
        }
    }

    /// Whether to go on and compile this many bytes. What a kind gives its members, and what
    /// borrows a scene's variables, is compiled for each, and so can far outgrow its files.
    pub(crate) fn can_compile(&mut self, bytes: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(bytes);
        if self.fuel == 0 && !self.problems.has_given_up() {
            let message = format!(
                "written out for every scene, item and room that shares it, this pack's code passes {} MiB",
                limits::REPEATED_BYTES >> 20
            );
            let help = "move a kind's long `text` or `enter` into `[text]` or `[scripts]`, and give shared scripts `params` in place of the variables of scenes";
            self.problems.give_up(Diagnostic::new(Code::Limit, None, message, help));
        }
        !self.problems.has_given_up()
    }

    /// A string's span without its quotes.
    pub(crate) fn inside(&self, node: &Node<'_>) -> Span {
        let raw = self.pack.sources.text(node.span);
        let quotes = if raw.len() > 6 && (raw.starts_with("\"\"\"") || raw.starts_with("'''")) {
            3
        } else {
            u32::from(raw.len() > 2 && raw.starts_with(['"', '\'']))
        };
        Span { start: node.span.start + quotes, end: node.span.end - quotes, ..node.span }
    }

    /// A short string that is shown as it stands, such as a name or a label.
    pub(crate) fn words(&mut self, node: Option<&Node<'_>>) -> Option<String> {
        let (node, text) = node.and_then(|node| Some((node, node.as_str()?)))?;
        if text.len() > limits::NAME_CHARS && text.chars().count() > limits::NAME_CHARS {
            let message = format!("this is longer than {} characters", limits::NAME_CHARS);
            self.error(
                Code::Limit,
                node.span,
                message,
                "shorten it: longer prose belongs in a `text`",
            );
            return None;
        }
        Some(one_line(text))
    }

    pub(crate) fn word_list(&mut self, node: Option<&Node<'_>>) -> Vec<String> {
        node.map_or(&[][..], Node::members)
            .iter()
            .filter_map(|member| self.words(Some(member)))
            .collect()
    }

    pub(crate) fn slot(&mut self, meaning: Meaning, of: Type, start: Value) -> Slot {
        self.pack.slots.push(SlotInfo::new(meaning, of, start))
    }

    /// Whether the state can take this many more values.
    pub(crate) fn has_room_for(&mut self, slots: usize) -> bool {
        let fits = self.pack.slots.len() + slots <= limits::SLOTS;
        if !fits {
            let message =
                format!("this pack has more than {} values that can change", limits::SLOTS);
            self.problems.give_up(Diagnostic::new(
                Code::Limit,
                None,
                message,
                "declare properties on the kinds that need them, not on every item or room",
            ));
        }
        fits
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
            .then(|| *self.points.entry((span, kind as u8)).or_insert_with(add))
    }
}
