//! Compiles a story to ordinary scenes.
//!
//! Each menu becomes a scene. So does each run of lines that play can come to from more than one
//! place, and each that ends in a `call`. Any other run is the `do` of the choice that it is under.

use super::compiler::{Compiler, StoryEnd};
use super::finder::Finder;
use super::outline_errors;
use super::rules::checksum;
use super::scope::Scope;
use super::unit::Unit;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::resolve::slots::add_slot;
use crate::load::toml::node::Field;
use crate::load::toml::source_map::SourceMap;
use crate::pack::{Choice, Key, Landmark, Meaning, PointKind, Rule, RuleName, Story, StoryMenu};
use crate::script::outline::{Branch, Passage, parse_outline};
use crate::script::syntax::At;
use crate::script::{Block, Part, Statement, SyntaxError, Text};
use crate::script::{parse_expression, parse_script, parse_text};
use crate::value::{HashSet, SceneId, Span, TextId, Type, Value};
use crate::words::markup::{one_line, plain};

struct Weaver<'w, 'c, 'a> {
    unit: Unit<'c, 'a>,
    source: &'w str,
    whole: SceneId,
    /// Whether the scene's `text`, which every menu shows, can fault.
    has_risky_text: bool,
    story: Story,
    end: StoryEnd,
    /// The pieces that some run of lines may go on to.
    joined: HashSet<SceneId>,
    stops: Finder,
}

/// Where some passages stand in their outline.
#[derive(Clone, Copy)]
struct Setting {
    /// Where play goes after the last of them.
    next: SceneId,
    /// The landmark and the choice that they are under.
    under: Option<[usize; 2]>,
}

/// Lines that follow each other with no menu or call between them.
#[derive(Default)]
struct Run {
    /// The piece that they are the entry of. `None` for those that a choice itself runs.
    piece: Option<SceneId>,
    statements: Vec<(Statement, Span)>,
    /// The line that play never gets past, if there is one.
    stop: Option<Span>,
}

impl Compiler<'_> {
    /// Compiles a scene's `story`, once the rest of the scene is compiled.
    pub(crate) fn story(&mut self, whole: SceneId, field: &Field<'_>, scope: &Scope, path: &str) {
        let Some(source) = field.node.as_str().filter(|source| self.can_compile(source.len()))
        else {
            return;
        };
        let (outline, source_map) =
            (parse_outline(source), SourceMap::new(&self.pack.sources, &field.node));
        for (mistake, at) in &outline.mistakes {
            self.report.problems.push(outline_errors::explain(*mistake, source_map.span(at)));
        }
        let has_own_menu = self.pack.scenes[whole].waits();
        let next = if has_own_menu {
            self.split_off_menu(whole)
        } else {
            let last = outline.passages.last().map(|last| source_map.span(last.line()));
            self.add_piece(whole, last.unwrap_or(field.span))
        };
        let start = self.add_piece(whole, field.span);
        if self.calls.finds(self.pack, &self.pack.scenes[whole].entry.body) {
            self.pack.scenes[whole].resume = Some(start);
        }
        self.lead_on(whole, start);
        let mut weaver = Weaver {
            has_risky_text: self.pack.scenes[whole]
                .text
                .is_some_and(|it| self.pack.texts[it].risky),
            unit: Unit { compiler: self, source_map, scope: scope.clone(), path, menu: None },
            source,
            whole,
            story: Story::default(),
            joined: HashSet::new(),
            stops: Finder::of_stops(),
            end: StoryEnd { piece: next, key: field.span, is_reached: false, last_line: None },
        };
        weaver.passages(&outline.passages, Some(start), field.span, Setting { next, under: None });
        let Weaver { story, end, .. } = weaver;
        self.pack.scenes[whole].story = story;
        self.uses.story_ends.extend((!has_own_menu).then_some(end));
    }
}

/// The id of a choice is its own words, so that a route or a hint that types it reads well.
fn id_of(label: &Text, written: &str) -> String {
    let prose = label.variants[0].iter().map(|part| match part {
        Part::Prose(prose) => plain(prose).to_lowercase(),
        _ => " ".into(),
    });
    let prose: String = prose.collect();
    let words = prose.split(|c: char| c.is_whitespace() || ".,;…—_".contains(c));
    let words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { one_line(written) } else { words.join("_") }
}

impl<'w, 'c, 'a> Weaver<'w, 'c, 'a> {
    /// Compiles passages into `piece`. Without one, returns what their choice is to run. `from` is
    /// the line that they follow.
    fn passages(
        &mut self,
        passages: &[Passage],
        piece: Option<SceneId>,
        mut from: Span,
        setting: Setting,
    ) -> Block {
        let names = self.unit.scope.count();
        let (mut first, mut run) = (Block::default(), Run { piece, ..Run::default() });
        let mut said = None;
        self.unit.compiler.facts.drew = None;
        for (position, passage) in passages.iter().enumerate() {
            if self.unit.compiler.report.problems.has_given_up() {
                break;
            }
            from = self.unit.span(passage.line());
            self.check_is_reached(&mut run, from);
            let lead = said.take();
            let [before, after] =
                [position.wrapping_sub(1), position + 1].map(|at| passages.get(at));
            let lines = [before, after].into_iter().flatten().map(|it| self.mark(it.line()));
            let mut landmark =
                Landmark { under: setting.under, lines: lines.collect(), choices: Vec::new() };
            match passage {
                Passage::Text(at) => {
                    let text = self.text(at, true);
                    run.statements.push((Statement::Say(text), from));
                    said = Some((text, at));
                    continue;
                }
                Passage::Script(at) if !self.script(at, &mut run) => continue,
                Passage::Script(_) | Passage::Menu(_) => self.unit.scope.truncate(names),
            }
            let next = after.map_or(setting.next, |after| self.add_piece(after.line()));
            let is_reached = if let Passage::Menu(branches) = passage {
                let menu = self.add_piece(passage.line());
                self.close(run, menu, from, &mut first);
                self.menu(menu, branches, (landmark, lead), next)
            } else {
                // A call is made from a piece of its own, by which `return` knows where to go on.
                let caller = run.piece.unwrap_or_else(|| self.add_piece(passage.line()));
                if run.piece.replace(caller).is_none() {
                    first = [(self.unit.compiler.goto_piece(caller), from)].into();
                }
                self.unit.compiler.pack.scenes[caller].resume = Some(next);
                landmark.lines.push(self.mark(passage.line()));
                self.add_landmark(landmark, caller);
                self.close(run, next, from, &mut first);
                self.note_join(next, Some(from));
                true
            };
            if after.is_none() {
                return first;
            }
            run = Run { piece: Some(next), stop: (!is_reached).then_some(from), ..Run::default() };
            self.unit.compiler.facts.drew = None;
        }
        if run.stop.is_none() {
            let may_leave = self.stops.finds(self.unit.compiler.pack, &run.statements);
            self.note_join(setting.next, (!may_leave).then_some(from));
        }
        self.close(run, setting.next, from, &mut first);
        self.unit.scope.truncate(names);
        first
    }

    /// Ends a run by going on to `next`, and puts it in its piece, or else in `first`.
    fn close(&mut self, mut run: Run, next: SceneId, from: Span, first: &mut Block) {
        if !run.statements.last().is_some_and(|(last, _)| last.stops()) {
            run.statements.push((self.unit.compiler.goto_piece(next), from));
        }
        let scenes = &mut self.unit.compiler.pack.scenes;
        *run.piece.map_or(first, |piece| &mut scenes[piece].entry.body) = run.statements.into();
    }

    /// Takes note that play may go on to `next`, and of the line from which it is certain to.
    fn note_join(&mut self, next: SceneId, last_line: Option<Span>) {
        self.joined.insert(next);
        if next == self.end.piece {
            self.end.is_reached = true;
            self.end.last_line = self.end.last_line.or(last_line);
        }
    }

    fn check_is_reached(&mut self, run: &mut Run, line: Span) {
        if let Some(stop) = run.stop.take() {
            let help = "`goto`, `again`, `return`, `leave` and `end` do not come back: move this before that, or remove it";
            let problem = Diagnostic::new(Code::NeverRuns, line, "play never gets here", help);
            self.unit.compiler.report.problems.push(problem.also(stop, "it goes elsewhere here"));
        }
    }

    fn add_piece(&mut self, at: &At) -> SceneId {
        let span = self.unit.span(at);
        self.unit.compiler.add_piece(self.whole, span)
    }

    fn add_landmark(&mut self, landmark: Landmark, piece: SceneId) {
        self.story.landmarks.push(landmark);
        self.story.pieces.push(piece);
    }

    fn mark(&self, at: &At) -> u32 {
        checksum(&self.source[at.clone()])
    }

    /// A line as coverage and traces name it.
    fn path_of(&self, line: &At) -> String {
        format!("{}: {}", self.unit.path, one_line(&self.source[line.clone()]))
    }

    /// Parses and compiles some of the outline, or reports why it cannot be parsed.
    fn compile<S, T>(
        &mut self,
        (at, is_text): (&At, bool),
        parse: fn(&'w str) -> Result<S, SyntaxError>,
        compile: impl FnOnce(&mut Unit<'c, 'a>, S) -> T,
    ) -> Option<T> {
        let source = &self.source[at.clone()];
        self.unit.source_map.origin = at.start;
        let compiled = self.unit.parse_and_compile(source, is_text, parse, compile);
        self.unit.source_map.origin = 0;
        compiled
    }

    fn text(&mut self, at: &At, is_line: bool) -> TextId {
        let path = self.path_of(at);
        let text = self.compile((at, true), parse_text, |unit, segments| {
            unit.inline_text(&(0..at.len()), false, |unit| unit.prose(&segments))
        });
        let text = text.unwrap_or_else(|| self.unit.inline_text(at, false, |_| Vec::new()));
        let (span, compiler) = (self.unit.span(at), &mut *self.unit.compiler);
        if is_line {
            compiler.pack.texts[text].point = compiler.point(PointKind::Text, &path, span);
        }
        text
    }

    /// Adds a `~` line to a run, and says whether it may `call`.
    fn script(&mut self, at: &At, run: &mut Run) -> bool {
        self.unit.scope.chance = true;
        let block = self.compile((at, false), parse_script, |unit, lines| unit.lines(&lines));
        self.unit.scope.chance = false;
        let (block, compiler) = (block.unwrap_or_default(), &mut *self.unit.compiler);
        let may_call = compiler.calls.finds(compiler.pack, &block);
        run.stop = block.iter().find(|(statement, _)| statement.stops()).map(|&(_, span)| span);
        run.statements.extend(block);
        may_call
    }

    /// Fills in a menu's piece, and says whether play can go on from it to `next`.
    fn menu(
        &mut self,
        menu: SceneId,
        branches: &[Branch],
        (mut landmark, lead): (Landmark, Option<(TextId, &At)>),
        next: SceneId,
    ) -> bool {
        let stays = |branch: &Branch| !branch.once && branch.condition.is_none();
        let needs_fallback = !branches.iter().any(stays);
        let marks = |branch: &Branch| {
            let reply = branch.passages.first().map(|first| self.mark(first.line()));
            [self.mark(&branch.label), reply.unwrap_or(RuleName::ABSENT)]
        };
        landmark.choices.extend(branches.iter().map(marks));
        landmark.choices.extend(needs_fallback.then_some([RuleName::ABSENT; 2]));
        let number = self.story.landmarks.len();
        self.add_landmark(landmark, menu);

        let pack = &mut *self.unit.compiler.pack;
        let about = StoryMenu {
            line: one_line(&self.source[lead.map_or(&branches[0].line, |(_, at)| at).clone()]),
            reminder: lead.map(|(text, _)| text).filter(|&text| !pack.texts[text].risky),
            can_run_out: branches.iter().all(|branch| branch.condition.is_some()),
        };
        pack.scenes[menu].piece.as_mut().expect("a menu is a piece").menu = Some(about);

        let (outer, mut risky) = (self.unit.menu.replace(menu), self.has_risky_text);
        let mut choices = Vec::with_capacity(branches.len() + 1);
        for (position, branch) in branches.iter().enumerate() {
            let setting = Setting { next, under: Some([number, position]) };
            choices.push(self.choice((menu, position), branch, setting, &mut risky));
        }
        self.unit.menu = outer;
        if needs_fallback {
            self.joined.insert(next);
            choices.push(self.fallback((menu, choices.len()), &branches[0].line, next));
        }

        let scenes = &mut self.unit.compiler.pack.scenes;
        let (text, verbs) = (scenes[self.whole].text, scenes[self.whole].verbs.clone());
        let scene = &mut scenes[menu];
        (scene.choices, scene.has_fallback) = (choices, needs_fallback);
        (scene.text, scene.verbs, scene.risky) = (text, verbs, risky);
        if needs_fallback && scene.story_menu().is_some_and(|about| about.can_run_out) {
            let line = scene.key.span;
            self.note_join(next, Some(line));
        }
        self.joined.contains(&next)
    }

    fn choice(
        &mut self,
        (menu, position): (SceneId, usize),
        branch: &Branch,
        setting: Setting,
        risky: &mut bool,
    ) -> Choice {
        let span = self.unit.span(&branch.line);
        self.unit.compiler.facts.risky = false;
        let text = self.text(&branch.label, false);
        let condition = branch.condition.as_ref().and_then(|at| {
            self.compile((at, false), parse_expression, |unit, syntax| {
                (unit.expect(&syntax, Type::CONDITION), unit.span(&syntax.at))
            })
        });
        *risky |= self.unit.compiler.facts.risky;
        let path = self.path_of(&branch.line);
        let point = self.unit.compiler.point(PointKind::Choice, &path, span);
        let body = self.passages(&branch.passages, None, span, setting);
        let pack = &mut *self.unit.compiler.pack;
        let chosen = add_slot(pack, Meaning::Chosen(menu, position), Type::CONDITION, Value::FALSE);
        let id = id_of(&pack.texts[text], &self.source[branch.label.clone()]);
        let rule = Rule { condition, spent: branch.once.then_some(chosen), say: None, body, point };
        Choice::plain(Key { id, was: Vec::new(), span }, text, rule, chosen)
    }

    /// The choice, with no id and no text, that goes on when the others have run out.
    fn fallback(&mut self, (menu, position): (SceneId, usize), at: &At, next: SceneId) -> Choice {
        let (span, text) = (self.unit.span(at), self.unit.inline_text(at, false, |_| Vec::new()));
        let compiler = &mut *self.unit.compiler;
        let rule = Rule { body: [(compiler.goto_piece(next), span)].into(), ..Rule::default() };
        let meaning = Meaning::Chosen(menu, position);
        let chosen = add_slot(compiler.pack, meaning, Type::CONDITION, Value::FALSE);
        Choice {
            fallback: true,
            ..Choice::plain(Key { span, ..Key::default() }, text, rule, chosen)
        }
    }
}
