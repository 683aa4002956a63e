//! The endings' ids and outcomes.

use super::reporter::Reporter;
use crate::load::toml::node::Node;
use crate::pack::{Ending, Outcome, Pack, Point, PointKind};
use crate::value::{EndingId, HashMap};

pub(super) fn declare<'a>(
    root: &'a Node<'a>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> HashMap<&'a str, EndingId> {
    let mut ids = HashMap::new();
    for entry in root.entries("endings") {
        let outcome = match entry.node.get("outcome").and_then(Node::as_str) {
            Some("win") => Outcome::Win,
            Some("lose") => Outcome::Lose,
            _ => Outcome::Neutral,
        };
        let path = format!("endings.{}", entry.key);
        let point = pack.points.push(Point { kind: PointKind::Ending, path, span: entry.span });
        let ending = Ending { key: report.key(entry), outcome, text: None, when: None, point };
        ids.insert(&*entry.key, pack.endings.push(ending));
    }
    ids
}
