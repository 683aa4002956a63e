//! Which written scenes run, go to and call which: enough to tell where a `return` can be reached
//! from, and to find recursion. Conditions are ignored.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef as _, Reversed, Walker as _};

use crate::diagnostic::{Code, Diagnostic};
use crate::load::compile::code::finder::Callee;
use crate::load::resolve::reporter::Reporter;
use crate::pack::Pack;
use crate::script::Statement;
use crate::value::{HashMap, HashSet, SceneId, Span};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Scene(SceneId),
    Routine(Callee),
    /// The rules of things, rooms and verbs.
    Commands,
    Return,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Runs,
    GoesTo,
    Calls(Span),
}

#[derive(Default)]
pub(super) struct CallGraph {
    graph: DiGraph<Node, Edge>,
    nodes: HashMap<Node, NodeIndex>,
    /// The nodes from which a `return` can be reached without a further `call`.
    returning: HashSet<NodeIndex>,
}

impl CallGraph {
    pub(super) fn of(pack: &Pack) -> Self {
        let mut this = Self::default();
        for id in pack.scenes.ids() {
            for rule in pack.scenes[id].rules() {
                this.add_block(pack, Node::Scene(pack.whole_of(id)), &rule.body);
            }
        }
        for rule in pack.rules_of_commands() {
            this.add_block(pack, Node::Commands, &rule.body);
        }
        let scripts = pack.scripts.ids().map(Callee::Script);
        for callee in scripts.chain(pack.tables.ids().map(Callee::Table)) {
            for block in callee.blocks(pack) {
                this.add_block(pack, Node::Routine(callee), block);
            }
        }
        // A verb that itself returns can do so from any menu.
        let commands = this.node(Node::Commands);
        if this.leading_to_return(|edge| edge == Edge::Runs).contains(&commands) {
            for (id, _) in pack.scenes.entries().filter(|(_, scene)| scene.waits()) {
                this.add_edge(Node::Scene(pack.whole_of(id)), Node::Return, Edge::Runs);
            }
        }
        this.returning = this.leading_to_return(|edge| !matches!(edge, Edge::Calls(_)));
        this
    }

    fn node(&mut self, node: Node) -> NodeIndex {
        *self.nodes.entry(node).or_insert_with(|| self.graph.add_node(node))
    }

    fn add_edge(&mut self, from: Node, to: Node, edge: Edge) {
        let (from, to) = (self.node(from), self.node(to));
        self.graph.add_edge(from, to, edge);
    }

    fn add_block(&mut self, pack: &Pack, from: Node, block: &[(Statement, Span)]) {
        for (statement, span) in block {
            if let Statement::GotoScene(scene, _) = *statement {
                self.add_edge(from, Node::Scene(pack.whole_of(scene)), Edge::GoesTo);
            } else if let Statement::Call(scene, _) = *statement {
                self.add_edge(from, Node::Scene(scene), Edge::Calls(*span));
            } else if let Statement::Return = statement {
                self.add_edge(from, Node::Return, Edge::Runs);
            } else if let Some(callee) = Callee::of(statement) {
                self.add_edge(from, Node::Routine(callee), Edge::Runs);
            }
            statement.blocks().into_iter().for_each(|inner| self.add_block(pack, from, inner));
        }
    }

    fn leading_to_return(&mut self, follows: impl Fn(Edge) -> bool) -> HashSet<NodeIndex> {
        let start = self.node(Node::Return);
        let edges = EdgeFiltered::from_fn(Reversed(&self.graph), |edge| follows(*edge.weight()));
        Dfs::new(&edges, start).iter(&edges).collect()
    }

    pub(super) fn can_return(&self, scene: SceneId) -> bool {
        self.nodes.get(&Node::Scene(scene)).is_some_and(|node| self.returning.contains(node))
    }

    /// Reports recursion, and a call that cannot come back.
    pub(super) fn report_mistakes(&self, pack: &Pack, report: &mut Reporter) {
        // Going to a scene that cannot return ends every call, and so breaks a circle.
        let keeps_calls = |id, edge: &Edge| {
            let (_, to) = self.graph.edge_endpoints(id)?;
            (*edge != Edge::GoesTo || self.returning.contains(&to)).then_some(())
        };
        let kept = self.graph.filter_map(|_, _| Some(()), keeps_calls);
        let mut component_of = vec![0; kept.node_count()];
        for (number, component) in petgraph::algo::kosaraju_scc(&kept).into_iter().enumerate() {
            for node in component {
                component_of[node.index()] = number;
            }
        }
        for edge in self.graph.edge_references() {
            let (Edge::Calls(span), Node::Scene(scene)) =
                (*edge.weight(), self.graph[edge.target()])
            else {
                continue;
            };
            let key = &pack.scenes[scene].key;
            let problem = if component_of[edge.source().index()]
                == component_of[edge.target().index()]
            {
                let message =
                    format!("`{}` can lead back to this `call` before it returns", key.id);
                let help = "a scene cannot be called from within itself: go back with `return`, or go on with `goto` in place of this `call`";
                Diagnostic::new(Code::Cycle, span, message, help)
            } else if !self.can_return(scene) {
                let message = format!("`{}` never returns, so play never comes back here", key.id);
                let help = format!("write `return` in it, or `goto {}` here", key.id);
                Diagnostic::new(Code::NeverRuns, span, message, help)
            } else {
                continue;
            };
            report.problems.push(problem.also(key.span, "the scene that is called"));
        }
    }
}
