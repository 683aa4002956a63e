//! The puzzle dependency chart in words, as rows of cards and as text.

use std::fmt::Write as _;

use super::figure::{Arrow, COLUMNS, Card, Figure, Route, Style};
use super::labels::choice_name;
use super::layers;
use super::lists::{shortened, wrapped};
use crate::game::Action;
use crate::grid::wrap;
use crate::pack::Pack;
use crate::solver::{Act, Chart, Puzzle};
use crate::value::{OrderedMap, Thing};
use crate::words::markup::{plain, printable};

const KEY: &str =
    "An arrow means \"must be done before\". What is side by side can be done in any order.";
const MOST_LINES: usize = 24;

/// The steps in an order that wins. The last is the win.
pub(super) struct Puzzles(Vec<Step>);

struct Step {
    name: String,
    place: Option<String>,
    /// Its commands, if it has several that can come in any order.
    members: Vec<String>,
    reply: Option<String>,
    after: Vec<usize>,
}

impl Puzzles {
    pub(super) fn new(pack: &Pack, chart: &Chart) -> Self {
        let mut steps: Vec<_> = chart.puzzles.iter().map(|it| Step::new(pack, it)).collect();
        if let Some(win) = steps.last_mut() {
            win.name = format!("Win: {}", pack.endings[chart.ending].key.id);
        }
        Self(steps)
    }

    /// For each step, the row just below all that it needs.
    fn earliest_rows(&self) -> Vec<usize> {
        let mut rows = Vec::new();
        for step in &self.0 {
            rows.push(step.after.iter().map(|&need| rows[need] + 1).max().unwrap_or(0));
        }
        rows
    }

    /// The same, but a step sinks to just above what needs it wherever that shortens the arrows.
    fn rows(&self) -> Vec<usize> {
        let (mut rows, mut onward) = (self.earliest_rows(), vec![Vec::new(); self.0.len()]);
        for (number, step) in self.0.iter().enumerate().rev() {
            let lowest = onward[number].iter().map(|&later: &usize| rows[later] - 1).min();
            if onward[number].len() >= step.after.len() {
                rows[number] = lowest.unwrap_or(rows[number]);
            }
            step.after.iter().for_each(|&need| onward[need].push(number));
        }
        rows
    }

    pub(super) fn add_to(&self, figure: &mut Figure) {
        let mut cards: Vec<_> = self.0.iter().map(Step::card).collect();
        if let Some(win) = cards.last_mut() {
            win.style = Style::Win;
        }
        let pairs = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(to, it)| it.after.iter().map(move |&from| (from, to)));
        let arrows = pairs.map(|(from, to)| Arrow {
            from,
            to,
            label: Vec::new(),
            both_ways: false,
            barrier: None,
            route: Route::Indirect,
        });
        layers::add_rows(figure, "Puzzles", cards, arrows.collect(), &self.rows());
        figure.key = Some(KEY);
    }

    pub(super) fn write(&self, out: &mut String, width: usize) {
        let (rows, mut order) = (self.earliest_rows(), (0..self.0.len()).collect::<Vec<_>>());
        order.sort_by_key(|&step| rows[step]);
        let mut numbers = vec![0; order.len()];
        (1..).zip(&order).for_each(|(number, &step)| numbers[step] = number);
        let indent = order.len().to_string().len() + 4;
        for (stage, steps) in (1..).zip(order.chunk_by(|&a, &b| rows[a] == rows[b])) {
            let _ = writeln!(
                out,
                "\nStage {stage}{}",
                if steps.len() > 1 { ", in any order" } else { "" }
            );
            for &step in steps {
                let mut label = format!("{}. ", numbers[step]);
                for line in wrapped(&self.0[step].entries(&numbers), width - indent) {
                    let _ = writeln!(out, "{:>indent$}{line}", std::mem::take(&mut label));
                }
            }
        }
        out.push_str("\n<- must come after these steps\n");
    }
}

impl Step {
    fn new(pack: &Pack, puzzle: &Puzzle) -> Self {
        let name_of = |room: Thing| plain(&pack.things[room].name);
        let first_room = puzzle.acts.iter().find_map(|act| act.room);
        let is_one_place =
            puzzle.acts.iter().all(|act| act.room.is_none() || act.room == first_room);
        let words = |act: &Act| {
            let to = act.to.map(|to| format!(" to {}", name_of(to))).unwrap_or_default();
            let room = act.room.filter(|_| !is_one_place).map(|it| format!(" ({})", name_of(it)));
            format!("{}{to}{}", wording(pack, act), room.unwrap_or_default())
        };
        let mut commands: Vec<_> = puzzle.acts.iter().map(words).collect();
        if puzzle.is_any_order {
            let mut counts = OrderedMap::<_, usize>::default();
            commands.drain(..).for_each(|command| *counts.entry(command).or_default() += 1);
            commands = counts.iter().map(|(command, &count)| times(command, count)).collect();
        } else {
            commands =
                commands.chunk_by(|a, b| a == b).map(|run| times(&run[0], run.len())).collect();
        }
        let scene =
            puzzle.acts.first().and_then(|act| act.scene).map(|it| pack.scenes[it].key.id.clone());
        let is_list = puzzle.is_any_order && commands.len() > 1;
        let reply =
            puzzle.acts.last().filter(|_| !puzzle.is_any_order).and_then(|it| it.reply.as_ref());
        Self {
            name: if is_list {
                format!("{} steps, in any order", puzzle.acts.len())
            } else {
                commands.join(", ")
            },
            place: first_room.filter(|_| is_one_place).map(name_of).or(scene),
            members: if is_list { commands } else { Vec::new() },
            reply: reply.and_then(|reply| first_sentence(&plain(reply))),
            after: puzzle.after.clone(),
        }
    }

    fn card(&self) -> Card {
        let members = shortened(self.members.clone(), MOST_LINES);
        let mut lines =
            wrapped(&members.iter().map(|it| format!("• {it}")).collect::<Vec<_>>(), 2 * COLUMNS);
        lines.extend(self.reply.iter().flat_map(|reply| wrap(reply, COLUMNS + 4, 3)));
        let mut card = Card {
            id: String::new(),
            written: None,
            style: if self.after.is_empty() { Style::Scene } else { Style::Room },
            start: false,
            unreachable: false,
            title: wrap(&self.name, COLUMNS, 4),
            remarks: self.place.iter().flat_map(|place| wrap(place, COLUMNS + 4, 3)).collect(),
            lines,
            notes: Vec::new(),
            centre: [0.0; 2],
            size: [0.0; 2],
        };
        card.fit();
        card
    }

    /// Its lines in a text, in which each step has one of these numbers.
    fn entries(&self, numbers: &[usize]) -> Vec<String> {
        let mut after: Vec<_> = self.after.iter().map(|&need| numbers[need]).collect();
        after.sort_unstable();
        let after: Vec<_> = after.iter().map(usize::to_string).collect();
        let place = self.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        let needs =
            if after.is_empty() { String::new() } else { format!(" <- {}", after.join(", ")) };
        let reply = self.reply.iter().map(|reply| format!("\"{reply}\""));
        let members = self.members.iter().map(|member| format!("- {member}"));
        [format!("{}{place}{needs}", self.name)].into_iter().chain(members).chain(reply).collect()
    }
}

/// A choice goes by its text, unless that changes in play. Anything else goes by its command.
fn wording(pack: &Pack, act: &Act) -> String {
    let text = match (act.action, act.scene) {
        (Action::Choose(choice, _), Some(scene)) => {
            Some(choice_name(pack, &pack.scenes[scene].choices[choice as usize]))
        }
        _ => None,
    };
    text.filter(|text| !text.contains("...")).unwrap_or_else(|| printable(&act.command).to_string())
}

fn times(command: &str, count: usize) -> String {
    if count == 1 { command.into() } else { format!("{command} ({count} times)") }
}

fn first_sentence(text: &str) -> Option<String> {
    let end = [". ", "! ", "? "].iter().filter_map(|stop| text.find(stop)).min();
    let sentence = end.map_or(text, |end| &text[..=end]).trim();
    (!sentence.is_empty()).then(|| sentence.into())
}
