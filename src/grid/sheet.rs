//! Draws the rooms of one level as boxes of plain text.

use unicode_width::UnicodeWidthStr as _;

use super::{Cell, bearing, between};
use crate::value::{HashMap, OrderedSet};

/// The characters between two columns of boxes.
const GUTTER: usize = 5;
/// What a box adds to the width of its text.
const FRAME: usize = 4;

/// Rooms in their cells, with the empty rows and columns closed up.
pub(crate) struct Sheet {
    pub(crate) cells: Vec<Cell>,
    /// How many columns and rows there are.
    pub(crate) size: [usize; 2],
    taken: HashMap<Cell, usize>,
}

/// A line that leaves a room.
pub(crate) struct Connector {
    pub(crate) from: usize,
    /// Without a room at its far end, it is a stub that ends in its mark.
    pub(crate) to: Option<usize>,
    pub(crate) step: Cell,
    pub(crate) one_way: bool,
    pub(crate) mark: Option<char>,
}

impl Sheet {
    pub(crate) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let size = [0, 1].map(|axis| {
            let mut used: OrderedSet<i32> = cells.iter().map(|cell| cell[axis]).collect();
            used.sort_unstable();
            for cell in &mut cells {
                cell[axis] = used.get_index_of(&cell[axis]).unwrap_or_default() as i32;
            }
            used.len()
        });
        Self { taken: cells.iter().copied().zip(0..).collect(), cells, size }
    }

    /// Whether a line that leaves one room by this step comes straight to the other.
    pub(crate) fn is_straight(&self, from: usize, to: usize, step: Cell) -> bool {
        let (from, to) = (self.cells[from], self.cells[to]);
        let slanted = step[0] != 0 && step[1] != 0;
        bearing(from, to) == step
            && (!slanted || (from[0] - to[0]).abs() == (from[1] - to[1]).abs())
            && self.is_clear(from, to)
    }

    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        between(from, to).all(|cell| !self.taken.contains_key(&cell))
    }

    /// The widest text with which this many columns fit in a width.
    pub(crate) fn text_width(columns: usize, width: usize) -> usize {
        ((width + 1) / columns.max(1)).saturating_sub(FRAME + GUTTER)
    }

    /// Draws a box around each room's lines. Every connector with a far end must be straight.
    pub(crate) fn draw(&self, texts: &[Vec<String>], connectors: &[Connector]) -> String {
        let mut extents = self.size.map(|count| vec![0; count]);
        for (cell, lines) in self.cells.iter().zip(texts) {
            let widest = lines.iter().map(|line| line.width()).max().unwrap_or_default();
            for (axis, extent) in [widest + FRAME, lines.len() + 2].into_iter().enumerate() {
                let most = &mut extents[axis][cell[axis] as usize];
                *most = extent.max(*most);
            }
        }
        // The gap before each row: a plain line needs less of one than a slant, a stub or a mark.
        let mut gaps = vec![1; self.size[1] + 1];
        for connector in connectors.iter().filter(|connector| connector.step[1] != 0) {
            if connector.step[0] != 0 || connector.one_way || connector.mark.is_some() {
                gaps[self.cells[connector.from][1] as usize + usize::from(connector.step[1] > 0)] =
                    3;
            }
        }
        let edges = [0, 1].map(|axis| {
            let mut end = 0;
            let spans = extents[axis].iter().enumerate().map(|(index, extent)| {
                let start = end + if axis == 0 { GUTTER } else { gaps[index] };
                end = start + extent;
                [start as i32, end as i32 - 1]
            });
            spans.collect::<Vec<_>>()
        });
        let frame = |cell: Cell| [0, 1].map(|axis| edges[axis][cell[axis] as usize]);
        let mut canvas = Canvas::default();
        for connector in connectors {
            canvas.connect(
                frame(self.cells[connector.from]),
                connector.to.map(|to| frame(self.cells[to])),
                connector,
            );
        }
        for (&cell, lines) in self.cells.iter().zip(texts) {
            canvas.room(frame(cell), lines);
        }
        canvas.finish()
    }
}

/// The first and last character of a box, across and down.
type Frame = [[i32; 2]; 2];

/// One string for each place on a screen. It is empty where the text before it reaches over.
#[derive(Default)]
struct Canvas(Vec<Vec<std::borrow::Cow<'static, str>>>);

impl Canvas {
    fn at(&mut self, [across, down]: Cell) -> &mut std::borrow::Cow<'static, str> {
        let (across, down) = (across.max(0) as usize, down.max(0) as usize);
        self.0.resize(self.0.len().max(down + 1), Vec::new());
        let row = &mut self.0[down];
        row.resize(row.len().max(across + 1), " ".into());
        &mut row[across]
    }

    fn room(&mut self, [[left, right], [top, bottom]]: Frame, lines: &[String]) {
        let inner = (right - left - 1) as usize;
        for down in top..=bottom {
            let line = lines.get((down - top - 1) as usize).map_or("", String::as_str);
            *self.at([left, down]) = if down == top || down == bottom {
                format!("+{}+", "-".repeat(inner)).into()
            } else {
                format!("| {line}{}|", " ".repeat(inner - 1 - line.width())).into()
            };
            (left + 1..=right).for_each(|across| *self.at([across, down]) = "".into());
        }
    }

    fn connect(&mut self, from: Frame, to: Option<Frame>, connector: &Connector) {
        let step = connector.step;
        let outside = |frame: Frame, sign: i32| {
            [0, 1].map(|axis| match step[axis] * sign {
                0 if axis == 0 => frame[0][0].midpoint(frame[0][1]),
                0 => frame[1][0] + 1,
                1 => frame[axis][1] + 1,
                _ => frame[axis][0] - 1,
            })
        };
        let start = outside(from, 1);
        let reach = if step[1] == 0 { 1 } else { 2 };
        let end = to.map_or([start[0] + reach * step[0], start[1] + step[1]], |to| outside(to, -1));
        let length = if step[1] == 0 { end[0] - start[0] } else { end[1] - start[1] }.abs();
        let point =
            |n: i32| [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * n / length.max(1));
        let (stroke, head) = match step {
            [across, 0] => ("-", if across > 0 { ">" } else { "<" }),
            [across, down] => {
                (["/", "|", "\\"][(across * down + 1) as usize], if down > 0 { "v" } else { "^" })
            }
        };
        for n in 0..=length {
            let place = self.at(point(n));
            *place = match (&**place, stroke) {
                (" ", _) => stroke,
                ("-", "|") | ("|", "-") => "+",
                ("/", "\\") | ("\\", "/") => "X",
                _ => continue,
            }
            .into();
        }
        if let Some(mark) = connector.mark {
            *self.at(point(if to.is_some() { length / 2 } else { length })) =
                mark.to_string().into();
        }
        if connector.one_way {
            *self.at(end) = head.into();
        }
    }

    fn finish(self) -> String {
        let rows: Vec<String> = self.0.iter().map(|row| row.concat()).collect();
        let rows = || rows.iter().map(|row| row.trim_end()).skip_while(|row| row.is_empty());
        let indent = |row: &str| row.bytes().position(|byte| byte != b' ');
        let margin = rows().filter_map(indent).min().unwrap_or_default();
        rows().map(|row| row.get(margin..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
    }
}
