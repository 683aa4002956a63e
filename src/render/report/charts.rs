//! Charts as inline SVG. The page's styles give them their colours.

use maud::{Markup, html};

use crate::render::phrases::grouped;

const SIZE: [f64; 2] = [480.0, 210.0];
/// The plot's left and right edges, then its bottom and top.
const PLOT: [[f64; 2]; 2] = [[52.0, 462.0], [172.0, 10.0]];
const MOST_COLUMNS: usize = 40;

/// The least, mean and greatest of a stat after each number of actions.
pub(super) struct Curve {
    pub(super) class: &'static str,
    pub(super) points: Vec<[f64; 3]>,
}

/// A range that starts and ends on a round number.
#[derive(Debug, PartialEq)]
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    /// Ticks are 1, 2 or 5 times a power of ten apart, and never closer than `finest`.
    fn covering(low: f64, high: f64, finest: f64) -> Self {
        let high = if high > low { high } else { low + 1.0 };
        let rough = ((high - low) / 5.0).max(finest);
        let power = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= rough).unwrap_or(10.0) * power;
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let count = ((self.high - self.low) / self.step).round() as u32;
        (0..=count)
            .map(|n| self.low + f64::from(n) * self.step)
            .map(|tick| (tick, self.label(tick)))
    }

    fn label(&self, tick: f64) -> String {
        let sign = if tick < -self.step / 2.0 { "-" } else { "" };
        let units = [(1e12_f64, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
        let unit = units.into_iter().find(|&(unit, _)| self.step >= unit.max(5e4) / 10.0);
        let (unit, suffix) = unit.filter(|_| tick != 0.0).unwrap_or((1.0, ""));
        let (size, places) = (tick.abs() / unit, (-(self.step / unit).log10()).ceil().max(0.0));
        match places as usize {
            0 => format!("{sign}{}{suffix}", grouped(size.round() as u64)),
            places => format!("{sign}{size:.places$}{suffix}"),
        }
    }
}

struct Plot([Axis; 2]);

impl Plot {
    fn at(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let (Axis { low, high, .. }, [from, to]) = (&self.0[axis], PLOT[axis]);
            from + (to - from) * (point[axis] - low) / (high - low)
        })
    }

    /// The axes with their labels and grid lines, and `marks` on top.
    fn draw(&self, about: &str, unit: &str, marks: &Markup) -> Markup {
        let ([width, height], [[left, right], [bottom, _]]) = (SIZE, PLOT);
        let label = |[x, y]: [f64; 2], anchor: &str, words: &str| {
            html! { text x=(tenths(x)) y=(tenths(y)) text-anchor=(anchor) { (words) } }
        };
        let level = |tick: f64| self.at([0.0, tick])[1];
        html! {
            svg class="chart" role="img" aria-label=(about) viewBox={ "0 0 " (width) " " (height) } {
                @for (tick, words) in self.0[0].ticks() {
                    (label([self.at([tick, 0.0])[0], bottom + 16.0], "middle", &words))
                }
                (label([left.midpoint(right), height - 6.0], "middle", "actions"))
                @for (tick, words) in self.0[1].ticks() {
                    (label([left - 6.0, level(tick) + 4.0], "end", &(words + unit)))
                }
                path class="grid" d={
                    @for (tick, _) in self.0[1].ticks() {
                        "M" (left) " " (tenths(level(tick))) "H" (right)
                    }
                } {}
                (marks)
            }
        }
    }
}

fn tenths(number: f64) -> String {
    format!("{number:.1}")
}

pub(super) fn bar(share: f64) -> Markup {
    html! {
        svg aria-hidden="true" { rect width={ (tenths(share * 100.0)) "%" } height="100%" rx="2" {} }
    }
}

/// `counts` has how many of the games took each number of actions.
pub(super) fn histogram(about: &str, class: &str, counts: &[u64], games: u64) -> Markup {
    let width = counts.len().div_ceil(MOST_COLUMNS).max(1);
    let shares =
        counts.chunks(width).map(|bin| 100.0 * bin.iter().sum::<u64>() as f64 / games as f64);
    let shares: Vec<f64> = shares.collect();
    let plot = Plot([
        Axis::covering(0.0, (shares.len() * width) as f64, 1.0),
        Axis::covering(0.0, shares.iter().copied().fold(0.0, f64::max), 0.1),
    ]);
    let marks = html! {
        @for (bin, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            @let (first, last) = (bin * width, (bin + 1) * width - 1);
            @let [x, y] = plot.at([(first as f64 - 0.5).max(0.0), share]);
            @let [right, bottom] = plot.at([last as f64 + 0.5, 0.0]);
            rect class={ "column " (class) } x=(tenths(x)) y=(tenths(y))
                width=(tenths(right - x - 1.0)) height=(tenths(bottom - y)) {
                title { (first) @if width > 1 { " to " (last) } ": " (tenths(share)) "%" }
            }
        }
    };
    plot.draw(about, "%", &marks)
}

/// A line for each curve's mean, in a band from its least to its greatest value.
pub(super) fn course(about: &str, curves: &[Curve]) -> Markup {
    let values = || curves.iter().flat_map(|curve| curve.points.as_flattened()).copied();
    let longest = curves.iter().map(|curve| curve.points.len()).max().unwrap_or_default();
    let plot = Plot([
        Axis::covering(0.0, longest.saturating_sub(1) as f64, 1.0),
        Axis::covering(values().fold(0.0, f64::min), values().fold(0.0, f64::max), 0.01),
    ]);
    let trace = |curve: &Curve, which: usize| {
        let points = curve.points.iter().enumerate();
        let points = points.map(|(step, point)| plot.at([step as f64, point[which]]));
        points.map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>()
    };
    let marks = html! {
        @for curve in curves.iter().filter(|curve| !curve.points.is_empty()) {
            @let [least, mean, greatest] = [0, 1, 2].map(|which| trace(curve, which));
            @let band = least.into_iter().chain(greatest.into_iter().rev()).collect::<Vec<_>>();
            g class=(curve.class) {
                polygon class="band" points=(band.join(" ")) {}
                polyline class="curve" points=(mean.join(" ")) {}
            }
        }
    };
    plot.draw(about, "", &marks)
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn ticks_are_round_and_short_for_any_range() {
        for (low, high, labels) in [
            (0.0, 100.0, "0 20 40 60 80 100"),
            (0.0, 0.0, "0.0 0.2 0.4 0.6 0.8 1.0"),
            (-30.0, 7.0, "-30 -20 -10 0 10"),
            (0.0, 9_000.0, "0 2,000 4,000 6,000 8,000 10,000"),
            (0.0, 150_000.0, "0 50k 100k 150k"),
            (-9e12, 9e12, "-10T -5T 0 5T 10T"),
        ] {
            let ticks: Vec<_> =
                Axis::covering(low, high, 0.01).ticks().map(|(_, label)| label).collect();
            assert_eq!(ticks.join(" "), labels);
        }
    }
}
